"""Acting on operations: submit, reconcile."""

from collections.abc import Iterable
from typing import Any

import click

from ledger import Ledger, Outcome, Receipt, State
from ledger.actions import runtime
from ledger.model.operation import Operation
from ledger.model.states import IN_FLIGHT
from ledger.operations.reconcile import Reconciled, Reconciler
from ledger.store import operations
from worker.cli.common import (
    UNRESOLVED_EXIT,
    escape,
    json_object,
    json_option,
    needs_attention,
    open_ledger,
    pages,
    print_fields,
    print_json,
    print_table,
    progress,
    require_provider,
    state_option,
)


@click.command()
@click.argument("action")
@click.option("--key", required=True, help="Names this intent for good. Repeat it to retry safely.")
@click.option(
    "--params", required=True, type=json_object, metavar="JSON", help="The action's parameters, as an object."
)
@click.option("--actor", required=True, help="Who is acting.")
@click.option("--conversation", required=True, help="Where announcements belong.")
@click.option("--asked", help="The person's own words.")
@click.option("--confirmation", help="The words with which they agreed.")
@click.option("--defer", is_flag=True, help="Only record it. The worker sends it.")
@click.option(
    "--distinct", is_flag=True, help="A second intent, though another on its subject is unresolved."
)
@json_option
def submit(
    action: str,
    key: str,
    params: dict[str, Any],
    actor: str,
    conversation: str,
    asked: str | None,
    confirmation: str | None,
    defer: bool,
    distinct: bool,
    as_json: bool,
) -> None:
    """Record an operation and send it. Exits 1 if it was refused or failed."""
    receipt = open_ledger().submit(
        action,
        params,
        key=key,
        actor=actor,
        conversation=conversation,
        asked=asked,
        confirmation=confirmation,
        defer=defer,
        distinct=distinct,
    )
    if as_json:
        print_json(receipt)
    else:
        click.echo(escape(receipt.text))
        print_fields(
            {name: getattr(receipt, name) for name in ("key", "state", "reason", "reference", "stuck")}
        )
    if receipt.state is State.FAILED:
        raise SystemExit(1)
    if needs_attention(receipt) and not (defer and receipt.outcome is Outcome.QUEUED):
        raise SystemExit(UNRESOLVED_EXIT)


@click.command()
@click.argument("keys", metavar="[KEY]...", nargs=-1)
@click.option("--provider", help="Only this provider's operations.")
@state_option
@click.option("--dry-run", is_flag=True, help="Look up and show what would change, but store nothing.")
@json_option
def reconcile(
    keys: tuple[str, ...], provider: str | None, states: tuple[str, ...], dry_run: bool, as_json: bool
) -> None:
    """Ask the provider now, whatever the schedule. Never sends.

    With no KEY and no --state, it takes all that was sent and is not settled.
    """
    ledger = open_ledger()
    registry = ledger.context.registry
    require_provider(ledger, provider)
    total, chosen = _choose(ledger, keys, provider, [State(state) for state in states])
    reconciler, looked, changed, open_ended = Reconciler(ledger.context, dry_run=dry_run), 0, 0, 0
    with progress() as bar:
        task = bar.add_task("Looking up", total=total)
        for batch in (batch for page in chosen for batch in reconciler.batches(page)):
            if configured := registry.providers.get(batch[0].provider):
                configured.prepare()
            results = runtime.run(reconciler.run(batch))
            _print_results(results, as_json, first=not bar.tasks[0].completed)
            looked += sum(result.finding is not None for result in results)
            changed += sum(result.after.state is not result.before.state for result in results)
            open_ended += sum(needs_attention(r.after) or r.finding == "inconclusive" for r in results)
            bar.advance(task, len(results))
    if not as_json:
        verb = "Would change" if dry_run else "Changed"
        click.echo(f"Looked up: {looked}. {verb}: {changed}. Unresolved, unanswered or stuck: {open_ended}.")
    if open_ended:
        raise SystemExit(UNRESOLVED_EXIT)


def _choose(
    ledger: Ledger, keys: tuple[str, ...], provider: str | None, states: list[State]
) -> tuple[int, Iterable[list[Operation]]]:
    if not keys:
        filters = {"states": states or IN_FLIGHT, "provider": provider}
        return ledger.context.store.read(operations.count, states or IN_FLIGHT, provider), pages(
            ledger, **filters
        )
    named = {operation.id: operation for operation in map(ledger.operation, keys)}.values()
    kept = [
        each for each in named if provider in (None, each.provider) and (not states or each.state in states)
    ]
    return len(kept), [kept]


def _print_results(results: list[Reconciled], as_json: bool, *, first: bool) -> None:
    if as_json:
        for result in results:
            print_json(
                Receipt.of(result.after).model_dump()
                | {"was": result.before.state, "finding": result.finding}
            )
        return
    rows = (
        (r.after.key, r.before.state, r.after.state, r.finding or "not asked", r.after.stuck, r.after.text)
        for r in results
    )
    print_table(("Key", "Was", "Now", "Finding", "Stuck", "Sentence"), rows, show_header=first)


COMMANDS = (submit, reconcile)
