"""Reading the record: `list`, `show` and `events`. None of these calls a provider."""

import contextlib
import itertools
import time
from collections.abc import Iterable

import click

from ledger import Event, NotFound, Receipt
from ledger.admin import Selection
from ledger.admin.timeline import Story, TimelineEntry
from ledger.model.operation import Operation
from worker.cli.choosing import as_selection, limit_option, provider_option, state_option, stuck_option
from worker.cli.common import (
    csv_option,
    escape,
    json_option,
    open_ledger,
    print_csv,
    print_fields,
    print_json,
    print_table,
)
from worker.oncall.export import operations_as_csv

_FOLLOW_SECONDS = 0.25
_STORIES = 5
PAGE = 500


@click.command("list")
@state_option
@provider_option
@click.option("--conversation", help="Only this conversation's.")
@stuck_option
@limit_option
@csv_option
@json_option
@as_selection
def list_(selection: Selection, csv: bool, as_json: bool) -> None:
    """List operations, oldest first."""
    chosen = open_ledger().admin.operations(selection)
    if as_json:
        for operation in itertools.chain.from_iterable(chosen):
            print_json(Receipt.of(operation))
    elif csv:
        print_csv(operations_as_csv(itertools.chain.from_iterable(chosen)))
    else:
        _print_list(chosen)


@click.command()
@click.argument("name")
@json_option
def show(name: str, as_json: bool) -> None:
    """Tell an operation's story. NAME is its key, reference, subject or conversation."""
    admin = open_ledger().admin
    if not (found := admin.find(name, _STORIES + 1)):
        raise NotFound(f"No operation has the key {name!r}, or that reference, subject or conversation.")
    if len(found) > _STORIES and not as_json:
        _print_list(admin.operations(Selection(matching=name)))
        click.echo("\nFor one's story, give its key.")
        return
    chosen = admin.operations(Selection(matching=name)) if len(found) > _STORIES else [found]
    for operation in itertools.chain.from_iterable(chosen):
        story = admin.story(operation)
        print_json(story) if as_json else _print_story(story)


@click.command("events")
@click.option("--after", metavar="CURSOR", help="The `sequence` of the last event that you have.")
@click.option("--follow", is_flag=True, help="Keep printing events as they come.")
@click.option("--dead", is_flag=True, help="Only events that a receiver never took.")
@json_option
def events_(after: str | None, follow: bool, dead: bool, as_json: bool) -> None:
    """Print the announcements, oldest first."""
    ledger = open_ledger()
    read = ledger.admin.dead_events if dead else ledger.events
    with contextlib.suppress(*([KeyboardInterrupt] if follow else [])):
        while (page := read(after, limit=PAGE)) or follow:
            if not page:
                time.sleep(_FOLLOW_SECONDS)
            for event in page:
                after = event.sequence
                if as_json:
                    print_json(event)
                else:
                    click.echo(escape(_event_line(event)))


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


def _entry_text(entry: TimelineEntry) -> str:
    return entry.text + (
        f" ({entry.times} times, until {entry.last_at:%Y-%m-%d %H:%M:%S}Z)" if entry.last_at else ""
    )


def _event_line(event: Event) -> str:
    receipt, kind = event.data.receipt, event.type.removeprefix("trueup.")
    detail = receipt["stuck"] if kind == "notice.stuck" else receipt.text
    return f"{int(event.sequence):>6}  {event.time:%Y-%m-%d %H:%M:%S}Z  {kind:<20}  {event.subject}  {detail}"
