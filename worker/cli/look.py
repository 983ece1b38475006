"""Looking at the ledger: status, list, show, events. None of these calls a provider."""

import contextlib
import time
from typing import Any

import click

from ledger import Event, Receipt, State
from ledger.events import feed
from ledger.events.format import topic_of
from ledger.model.operation import Evidence, Operation
from ledger.store import Transaction, events, operations
from worker.cli.common import (
    PAGE,
    UNRESOLVED_EXIT,
    escape,
    json_option,
    open_ledger,
    pages,
    print_fields,
    print_json,
    print_table,
    state_option,
)
from worker.status import read_status, span

_FOLLOW_SECONDS = 0.25
_RECORD = (
    "conversation", "actor", "subject", "asked", "proposed", "confirmation", "authorised_by", "authorised_at",
    "submitted", "attempts", "created_at", "first_sent_at", "next_check_at",
)  # fmt: skip


@click.command()
@json_option
def status(as_json: bool) -> None:
    """Count what is unresolved, and say whether sweeps are running."""
    found = read_status(open_ledger())
    if as_json:
        print_json(found)
    else:
        oldest = found.oldest_unresolved
        print_fields(
            {
                "last sweep": f"{span(found.now - found.last_sweep)} ago" if found.last_sweep else "never",
                "operations": ", ".join(f"{n} {state}" for state, n in found.states.items() if n) or "none",
                "unresolved": f"{found.unresolved}, the oldest for {span(found.now - oldest)}"
                if oldest
                else found.unresolved,
                "cards": ", ".join(f"{n} {state}" for state, n in found.cards.items() if n) or None,
                "stuck": ", ".join(f"{n} {reason}" for reason, n in found.stuck.items()) or 0,
            }
            | {f"provider {name}": word for name, word in found.providers.items()}
            | {
                f"receiver {name}": f"{r.undelivered} undelivered, {r.dead} dead"
                for name, r in found.receivers.items()
            }
        )
        for problem in found.problems:
            click.echo(escape(problem))
    if found.unresolved or not found.healthy:
        raise SystemExit(UNRESOLVED_EXIT)


@click.command("list")
@state_option
@click.option("--provider", help="Only this provider's operations.")
@click.option("--conversation", help="Only this conversation's.")
@click.option("--stuck", is_flag=True, help="Only those flagged for a person.")
@json_option
def list_(
    states: tuple[str, ...], provider: str | None, conversation: str | None, stuck: bool, as_json: bool
) -> None:
    """List operations, oldest first."""
    wanted = [State(state) for state in states]
    first = True
    for page in pages(
        open_ledger(), states=wanted, provider=provider, conversation=conversation, stuck=stuck
    ):
        if as_json:
            for operation in page:
                print_json(Receipt.of(operation))
        else:
            rows = ((each.key, each.state, each.outcome, each.stuck, each.text) for each in page)
            print_table(("Key", "State", "Outcome", "Stuck", "Sentence"), rows, show_header=first)
        first = False
    if first and not as_json:
        click.echo("No operations.")


@click.command()
@click.argument("key")
@json_option
def show(key: str, as_json: bool) -> None:
    """Show one operation: its receipt, its transitions and its evidence."""
    ledger = open_ledger()
    operation = ledger.operation(key)
    happened, evidence = ledger.context.store.read(_history, operation)
    receipt = Receipt.of(operation)
    record = {name: getattr(operation, name) for name in _RECORD}
    if as_json:
        transitions = [each for each in happened if each["type"].startswith("trueup.operation.")]
        notices = [each for each in happened if each["type"].startswith("trueup.notice.")]
        print_json(
            {
                "receipt": receipt,
                "record": record,
                "transitions": transitions,
                "notices": notices,
                "evidence": evidence,
            }
        )
        return
    click.echo(escape(receipt.text) + "\n")
    print_fields(
        {name.replace("_", " "): value for name, value in [*receipt, *record.items()] if name != "text"}
    )
    click.echo()
    rows = (
        (e["at"], e["revision"], e["type"].rpartition(".")[2], e["by"], e["stuck"], e["text"])
        for e in happened
    )
    print_table(("When", "Revision", "Event", "By", "Stuck", "Sentence"), rows)
    if evidence:
        click.echo()
        print_table(("When", "Step", "Finding", "By", "Requests"), map(_evidence_row, evidence))


@click.command("events")
@click.option("--after", metavar="CURSOR", help="The `sequence` of the last event that you have.")
@click.option("--follow", is_flag=True, help="Keep printing events as they come.")
@click.option("--dead", is_flag=True, help="Only events that a receiver never took.")
@json_option
def events_(after: str | None, follow: bool, dead: bool, as_json: bool) -> None:
    """Print the announcements, oldest first."""
    store, read = open_ledger().context.store, feed.read_dead if dead else feed.read
    with contextlib.suppress(*([KeyboardInterrupt] if follow else [])):
        while (page := read(store, after, PAGE)) or follow:
            if not page:
                time.sleep(_FOLLOW_SECONDS)
            for event in page:
                after = event.sequence
                if as_json:
                    print_json(event)
                else:
                    click.echo(escape(_event_line(event)))


def _history(tx: Transaction, operation: Operation) -> tuple[list[dict[str, Any]], list[Evidence]]:
    happened = [
        {"type": row.type, "at": row.time}
        | {name: row.data[name] for name in ("revision", "from", "to", "by", "notify")}
        | {name: row.data["receipt"][name] for name in ("stuck", "text")}
        for row in events.on_topic(tx, topic_of(operation))
    ]
    return happened, operations.evidence_of(tx, operation)


def _evidence_row(entry: Evidence) -> tuple[object, ...]:
    reason = entry.detail.get("reason")
    finding = entry.finding + (f" ({reason})" if reason else "") + (", too late" if entry.late else "")
    requests = (
        f"{e.get('request')}: {e.get('error') or e.get('status') or 'answered'}" for e in entry.exchanges
    )
    return entry.at, entry.step, finding, entry.by, "; ".join(requests)


def _event_line(event: Event) -> str:
    receipt, kind = event.data.receipt, event.type.removeprefix("trueup.")
    detail = receipt["stuck"] if kind == "notice.stuck" else receipt.text
    return f"{int(event.sequence):>6}  {event.time:%Y-%m-%d %H:%M:%S}Z  {kind:<20}  {event.subject}  {detail}"


COMMANDS = (status, list_, show, events_)
