"""Looking at the ledger: status, stuck, list, show, events. None of these calls a provider."""

import contextlib
import itertools
import time
from collections.abc import Iterable
from datetime import timedelta

import click

from ledger import Event, Ledger, NotFound, Receipt, State, Stuck
from ledger.events import feed
from ledger.model.money import format_totals
from ledger.model.operation import Operation
from ledger.operations.pauses import name_of
from ledger.operations.request import is_key
from ledger.store import operations, overview
from ledger.store.operations import Choice
from worker.cli.choosing import limit_option, provider_option, state_option, stuck_option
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
    require_provider,
)
from worker.oncall.export import as_csv, operations_as_csv
from worker.oncall.status import ProviderStatus, is_sweeping, read_status, span
from worker.oncall.stuck import SOON, read_groups
from worker.oncall.timeline import Entry, Story, read_story

_FOLLOW_SECONDS = 0.25
_STORIES = 5

_csv_option = click.option(
    "--csv", "csv", is_flag=True, help="Print CSV that is safe to open in a spreadsheet."
)


@click.command()
@click.option("--sweeping", is_flag=True, help="For health checks: only whether a sweep finished recently.")
@json_option
def status(sweeping: bool, as_json: bool) -> None:
    """Say whether the trouble is ours or a provider's, and count what is unresolved."""
    ledger = open_ledger()
    if sweeping:
        alive = ledger.context.store.read(
            lambda tx: is_sweeping(overview.last_sweep(tx), tx.now, ledger.settings)
        )
        print_json({"sweeping": alive}) if as_json else click.echo(
            "Sweeping." if alive else "No recent sweep."
        )
        raise SystemExit(0 if alive else UNRESOLVED_EXIT)
    found = read_status(ledger)
    if as_json:
        print_json(found)
    else:
        click.echo("\n".join([found.verdict, *(f"  {escape(problem)}" for problem in found.problems), ""]))
        oldest, snoozed = found.oldest_unresolved, f" ({found.snoozed} snoozed)" if found.snoozed else ""
        print_fields(
            {
                "last sweep": f"{span(found.now - found.last_sweep)} ago" if found.last_sweep else "never",
                "operations": ", ".join(f"{n} {state}" for state, n in found.states.items() if n) or "none",
                "unresolved": f"{found.unresolved}"
                + (f", the oldest for {span(found.now - oldest)}" if oldest else ""),
                "cards": ", ".join(f"{n} {state}" for state, n in found.cards.items() if n) or None,
                "stuck": (", ".join(f"{n} {reason}" for reason, n in found.stuck.items()) or "0") + snoozed,
            }
            | {f"provider {escape(name)}": _provider_line(each) for name, each in found.providers.items()}
            | {
                f"receiver {name}": f"{r.undelivered} undelivered, {r.dead} dead"
                for name, r in found.receivers.items()
            }
            | {f"paused {escape(name_of(p.lane))}": f"by {p.operator}: {p.reason}" for p in found.pauses}
        )
    if found.unresolved or not found.healthy:
        raise SystemExit(UNRESOLVED_EXIT)


@click.command()
@provider_option
@_csv_option
@json_option
def stuck(provider: str | None, csv: bool, as_json: bool) -> None:
    """Group what is stuck by provider and reason, each group with its next command."""
    ledger = open_ledger()
    require_provider(ledger, provider)
    context = ledger.context
    now, groups = context.store.read(lambda tx: (tx.now, read_groups(tx, context)))
    groups = [group for group in groups if provider in (None, group.provider)]
    if as_json:
        for group in groups:
            print_json(vars(group) | {"count": group.count})
    elif csv:
        names = (
            "provider",
            "reason",
            "operations",
            "cards",
            "snoozed",
            "oldest",
            "keys_expiring",
            "keys_expired",
        )
        rows = ([*(getattr(group, name) for name in names), format_totals(group.totals)] for group in groups)
        _print_csv(as_csv((*names, "money"), rows))
    else:
        for group in groups:
            click.secho(escape(f"{group.provider} {group.reason}: {group.count}. {group.meaning}"), bold=True)
            expiry = f"{group.keys_expiring} expire within {span(SOON)}, {group.keys_expired} have expired"
            print_fields(
                {
                    "  oldest": group.oldest and span(now - group.oldest),
                    "  money": format_totals(group.totals) or None,
                    "  keys": expiry if group.keys_expiring or group.keys_expired else None,
                    "  cards": f"{group.cards}. See `trueup cards list --stuck`." if group.cards else None,
                    "  snoozed": f"{group.snoozed} more" if group.snoozed else None,
                    "  next": group.next_command,
                }
            )
        if not groups:
            click.echo("Nothing is stuck.")
    if any(group.count for group in groups):
        raise SystemExit(UNRESOLVED_EXIT)


@click.command("list")
@state_option
@provider_option
@click.option("--conversation", help="Only this conversation's.")
@stuck_option
@limit_option
@_csv_option
@json_option
def list_(
    states: list[State],
    provider: str | None,
    conversation: str | None,
    stuck: list[Stuck],
    limit: int | None,
    csv: bool,
    as_json: bool,
) -> None:
    """List operations, oldest first."""
    choice = Choice(states=states, provider=provider, conversation=conversation, stuck=stuck)
    ledger = open_ledger()
    require_provider(ledger, provider)
    chosen = pages(ledger, choice, limit)
    if as_json:
        for operation in itertools.chain.from_iterable(chosen):
            print_json(Receipt.of(operation))
    elif csv:
        _print_csv(operations_as_csv(itertools.chain.from_iterable(chosen)))
    else:
        _print_list(chosen)


@click.command()
@click.argument("name")
@json_option
def show(name: str, as_json: bool) -> None:
    """Tell an operation's story. NAME is its key, reference, subject or conversation."""
    ledger = open_ledger()
    store = ledger.context.store
    feed.publish(store)
    if not (found := _find(ledger, name)):
        raise NotFound(f"No operation has the key {name!r}, or that reference, subject or conversation.")
    if len(found) > _STORIES and not as_json:
        _print_list(pages(ledger, Choice(matching=name)))
        click.echo("\nFor one's story, give its key.")
        return
    chosen = pages(ledger, Choice(matching=name)) if len(found) > _STORIES else [found]
    for operation in itertools.chain.from_iterable(chosen):
        story = store.read(read_story, operation, ledger.settings)
        print_json(story) if as_json else _print_story(story)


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


def _find(ledger: Ledger, name: str) -> list[Operation]:
    store = ledger.context.store
    if is_key(name) and (found := store.read(operations.find, name)):
        return [found]
    return store.read(operations.page, Choice(matching=name), limit=_STORIES + 1)


def _provider_line(each: ProviderStatus) -> str:
    parts = (
        each.standing,
        each.unresolved and f"{each.unresolved} unresolved",
        each.lookup_errors and f"{each.lookup_errors} with lookup errors",
        each.lag >= 5 and f"work due for {span(timedelta(seconds=each.lag))}",
    )
    return ", ".join(part for part in parts if part)


def _print_csv(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(line.encode(), nl=False)


def _print_list(chosen: Iterable[list[Operation]]) -> None:
    first = True
    for page in chosen:
        rows = ((each.key, each.state, each.outcome, each.stuck, each.text) for each in page)
        print_table(("Key", "State", "Outcome", "Stuck", "Sentence"), rows, show_header=first)
        first = False
    if first:
        click.echo("No operations.")


def _print_story(story: Story) -> None:
    click.echo(escape(story.receipt.text) + "\n")
    shown = ("subject", "conversation", "submitted", "attempts", "attested_by", "snoozed_until")
    fields = [*story.receipt, *((name, story.record[name]) for name in shown)]
    print_fields({name.replace("_", " "): value for name, value in fields if name != "text"})
    click.echo()
    print_table(("When", "What", "By", ""), ((e.at, e.what, e.by, _entry_text(e)) for e in story.timeline))
    click.echo()


def _entry_text(entry: Entry) -> str:
    return entry.text + (
        f" ({entry.times} times, until {entry.last_at:%Y-%m-%d %H:%M:%S}Z)" if entry.last_at else ""
    )


def _event_line(event: Event) -> str:
    receipt, kind = event.data.receipt, event.type.removeprefix("trueup.")
    detail = receipt["stuck"] if kind == "notice.stuck" else receipt.text
    return f"{int(event.sequence):>6}  {event.time:%Y-%m-%d %H:%M:%S}Z  {kind:<20}  {event.subject}  {detail}"
