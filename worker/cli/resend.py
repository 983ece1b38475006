"""The `resend` command."""

from collections import Counter, defaultdict
from dataclasses import replace

import click

from ledger import State
from ledger.admin import Selection, Who
from ledger.admin.resend import OTHERS, ResendResult
from ledger.model.money import format_totals
from ledger.model.states import SETTLED
from ledger.receipts import as_receipt
from worker.cli import output
from worker.cli.choosing import filter_options, key_options, who_options
from worker.cli.common import needs_attention, open_ledger, yes_option
from worker.cli.output import WithJson

_NAMED = 10


@click.command(cls=WithJson)
@key_options
@filter_options("provider", "search", "stuck", "limit")
@click.option("--despite-others", is_flag=True, help="Even where the payment has other refunds.")
@click.option("--dry-run", is_flag=True, help="Only look up and preview. Nothing is stored.")
@yes_option
@who_options
def resend(selection: Selection, despite_others: bool, dry_run: bool, yes: bool, who: Who) -> None:
    """Send unknown operations again under their own keys, where the provider still remembers keys.

    It looks each one up, previews count and money, asks, and then looks up once more before it sends.
    """
    if not (selection.keys or selection.provider):
        raise click.UsageError("Give keys, --file or --provider.")
    if not selection.keys:
        selection = replace(selection, states=[State.UNKNOWN])
    bar, cleared = output.progress(), set[str]()

    def confirm(previews: list[ResendResult]) -> bool:
        bar.stop()
        _print_preview(previews)
        cleared.update(each.operation.key for each in previews if not (each.refusal or dry_run))
        if cleared and not (yes or click.confirm(f"Send these {len(cleared)} again?", err=True)):
            raise click.ClickException("Nothing was sent.")
        bar.start()
        return True

    with bar:
        results = open_ledger().admin.resend(
            who,
            selection,
            despite_others=despite_others,
            dry_run=dry_run,
            confirm=confirm,
            on_progress=output.progress_by_step(bar),
        )
    if cleared:
        _print_results([each for each in results if each.operation.key in cleared])
    for each in results:
        facts = {"sent": each.sent, "refusal": each.refusal, "others": each.others, "trouble": each.trouble}
        output.as_json(as_receipt(each.operation).model_dump() | facts)
    if any(needs_attention(each.operation) for each in results):
        refused = any(each.refusal and each.operation.state is State.UNKNOWN for each in results)
        raise SystemExit(1 if selection.keys and refused and not dry_run else output.UNRESOLVED_EXIT)


def _print_preview(previews: list[ResendResult]) -> None:
    cleared, totals = [each.operation for each in previews if not each.refusal], Counter[str]()
    for operation in cleared:
        if operation.currency and operation.amount:
            totals[operation.currency] += operation.amount
    lines = [f"Can be sent again: {len(cleared)}" + (f", for {format_totals(totals)}." if totals else ".")]
    lines += {each.operation.provider: each.warning for each in previews if each.warning}.values()
    lines += _by_reason(previews)
    for each in previews:
        lines += [
            f"  {each.operation.key}: {each.operation.subject} also has {o['reference']} ({o['summary']})"
            for o in each.others
        ]
    if any(each.refusal == OTHERS for each in previews):
        lines.append("If one of those is it, use `trueup resolve --reference`. If not, add --despite-others.")
    output.aside(*lines)


def _print_results(results: list[ResendResult]) -> None:
    states = Counter(each.operation.state for each in results if each.sent)
    tally = ", ".join(f"{number} {state}" for state, number in states.most_common())
    lines = [f"Sent again: {states.total()}" + (f" ({tally})." if tally else "."), *_by_reason(results)]
    troubles = Counter(each.trouble for each in results if each.trouble)
    output.aside(*lines, *(f"No clear answer ({why}): {number}." for why, number in troubles.most_common()))


def _by_reason(results: list[ResendResult]) -> list[str]:
    keys: dict[str, list[str]] = defaultdict(list)
    for each in results:
        if each.refusal:
            settled = each.operation.state in SETTLED and f"Settled as {each.operation.state}."
            keys[settled or each.refusal].append(each.operation.key)
    return [
        f"Not sent: {len(some)}. {why} ({', '.join(some[:_NAMED])}{', ...' if some[_NAMED:] else ''})"
        for why, some in keys.items()
    ]
