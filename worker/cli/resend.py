"""The `resend` command."""

from collections import Counter, defaultdict

import click

from ledger import Receipt, State, Stuck
from ledger.actions import runtime
from ledger.admin import resend as resending
from ledger.admin.resend import Previewed
from ledger.admin.rulings import Named, Ruled
from ledger.model.acts import Who
from ledger.model.money import format_totals
from ledger.model.states import SETTLED
from ledger.store.operations import Choice
from worker.cli.choosing import choose, key_options, limit_option, provider_option, stuck_option, who_options
from worker.cli.common import (
    UNRESOLVED_EXIT,
    escape,
    json_option,
    needs_attention,
    open_ledger,
    print_json,
    progress,
)

_NAMED = 10


@click.command()
@key_options
@provider_option
@stuck_option
@limit_option
@click.option("--despite-others", is_flag=True, help="Even where the payment has other refunds.")
@click.option("--dry-run", is_flag=True, help="Only look up and preview. Nothing is stored.")
@click.option("--yes", is_flag=True, help="Do not ask.")
@who_options
@json_option
def resend(
    named: Named,
    provider: str | None,
    stuck: list[Stuck],
    limit: int | None,
    despite_others: bool,
    dry_run: bool,
    yes: bool,
    who: Who,
    as_json: bool,
) -> None:
    """Send unknown operations again under their own keys, where the provider still remembers keys.

    It looks each one up, previews count and money, asks, and then looks up once more before it sends.
    """
    if not (named or provider):
        raise click.UsageError("Give keys, --file or --provider.")
    ledger = open_ledger()
    context, choice = (
        ledger.context,
        Choice(states=() if named else [State.UNKNOWN], provider=provider, stuck=stuck),
    )
    total, batches = choose(ledger, list(named), choice, limit)
    previews = []
    with progress() as bar:
        task = bar.add_task("Looking up", total=total)
        for batch in batches:
            looking = resending.preview(context, batch, despite_others=despite_others, dry_run=dry_run)
            previews.append(runtime.run(looking))
            bar.advance(task, len(batch))
    everything = [each for batch in previews for each in batch]
    cleared = sum(not each.refusal for each in everything)
    _print_preview(everything, err=as_json)

    results: dict[str, Ruled] = {}
    if cleared and not dry_run:
        if not (yes or click.confirm(f"Send these {cleared} again?", err=True)):
            raise click.ClickException("Nothing was sent.")
        with progress() as bar:
            task = bar.add_task("Sending", total=len(everything))
            for previewed in previews:
                results |= {each.key: each for each in runtime.run(resending.resend(context, who, previewed))}
                bar.advance(task, len(previewed))
        _print_results(list(results.values()), err=as_json)

    left = refused = False
    for each in everything:
        result = results.get(each.operation.key) or Ruled(each.operation.key, each.operation, each.refusal)
        now = result.operation or each.operation
        left |= needs_attention(now)
        refused |= bool(named and result.refusal and now.state is State.UNKNOWN)
        if as_json:
            sent = not (dry_run or result.refusal)
            print_json(
                Receipt.of(now).model_dump()
                | {"sent": sent, "refusal": result.refusal, "others": each.others}
            )
    if left:
        raise SystemExit(1 if refused and not dry_run else UNRESOLVED_EXIT)


def _print_preview(previews: list[Previewed], *, err: bool) -> None:
    cleared, totals = [each.operation for each in previews if not each.refusal], Counter[str]()
    for operation in cleared:
        if operation.currency and operation.amount:
            totals[operation.currency] += operation.amount
    lines = [f"Can be sent again: {len(cleared)}" + (f", for {format_totals(totals)}." if totals else ".")]
    lines += _by_reason([Ruled(each.operation.key, each.operation, each.refusal) for each in previews])
    for each in previews:
        lines += [
            f"  {each.operation.key}: {each.operation.subject} also has {o['reference']} ({o['summary']})"
            for o in each.others
        ]
    if any(each.refusal == resending.OTHERS for each in previews):
        lines.append("If one of those is it, use `trueup resolve --reference`. If not, add --despite-others.")
    click.echo("\n".join(map(escape, lines)), err=err)


def _print_results(results: list[Ruled], *, err: bool) -> None:
    states = Counter(each.operation.state for each in results if each.operation and not each.refusal)
    tally = ", ".join(f"{number} {state}" for state, number in states.most_common())
    lines = [f"Sent again: {states.total()}" + (f" ({tally})." if tally else "."), *_by_reason(results)]
    click.echo("\n".join(map(escape, lines)), err=err)


def _by_reason(results: list[Ruled]) -> list[str]:
    keys: dict[str, list[str]] = defaultdict(list)
    for each in results:
        if each.refusal:
            settled = (
                each.operation and each.operation.state in SETTLED and f"Settled as {each.operation.state}."
            )
            keys[settled or each.refusal].append(each.key)
    return [
        f"Not sent: {len(some)}. {why} ({', '.join(some[:_NAMED])}{', ...' if some[_NAMED:] else ''})"
        for why, some in keys.items()
    ]
