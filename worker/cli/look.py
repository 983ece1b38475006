"""Reading the record: `list`, `show` and `events`. None of these calls a provider."""

import contextlib
import itertools
import time
from collections.abc import Iterable

import click

from ledger import Event
from ledger.admin import Selection
from ledger.admin.concerns import Concern
from ledger.admin.entries import TimelineEntry
from ledger.admin.readable import as_line
from ledger.admin.timeline import Story
from ledger.model.acts import name_of
from ledger.model.operation import Operation
from ledger.receipts import as_receipt
from worker.cli import output
from worker.cli.choosing import filter_options
from worker.cli.common import csv_option, open_ledger
from worker.cli.output import WithJson
from worker.oncall.export import operations_as_csv

_FOLLOW_SECONDS = 0.25
_STORIES = 5
PAGE = 500


@click.command("list", cls=WithJson)
@filter_options("states", "provider", "conversation", "search", "stuck", "limit")
@csv_option
def list_(selection: Selection, csv: bool) -> None:
    """List operations, oldest first."""
    chosen = open_ledger().admin.operations(selection)
    if csv and not output.wants_json():
        output.csv(operations_as_csv(itertools.chain.from_iterable(chosen)))
    else:
        _print_list(chosen)


@click.command(cls=WithJson)
@click.argument("name")
def show(name: str) -> None:
    """Tell an operation's story. NAME is its key, reference, subject or conversation."""
    admin = open_ledger().admin
    found = admin.find(name)
    if admin.count(found) > _STORIES and not output.wants_json():
        _print_list(admin.operations(found))
        output.lines("", "For one's story, give its key.")
    else:
        for operation in itertools.chain.from_iterable(admin.operations(found)):
            _print_story(admin.story(operation))


@click.command("events", cls=WithJson)
@click.option("--after", metavar="CURSOR", help="The `sequence` of the last event that you have.")
@click.option("--follow", is_flag=True, help="Keep printing events as they come.")
@click.option("--dead", is_flag=True, help="Only events that a receiver never took.")
def events_(after: str | None, follow: bool, dead: bool) -> None:
    """Print the announcements, oldest first."""
    ledger = open_ledger()
    read = ledger.admin.dead_events if dead else ledger.events
    with contextlib.suppress(*([KeyboardInterrupt] if follow else [])):
        while (page := read(after, limit=PAGE)) or follow:
            if not page:
                time.sleep(_FOLLOW_SECONDS)
            for event in page:
                after = event.sequence
                output.as_json(event)
                output.lines(_event_line(event))


def _print_list(chosen: Iterable[list[Operation]]) -> None:
    columns = {"Key": "key", "State": "state", "Outcome": "outcome", "Stuck": "stuck", "Sentence": "text"}
    output.listing(([as_receipt(each) for each in page] for page in chosen), columns, "No operations.")


def _print_story(story: Story) -> None:
    output.as_json(story)
    output.lines(story.receipt.text, "")
    if story.concern:
        _print_concern(story.concern)
    documents = {each.name: as_line(each.items) for each in story.documents}
    shown = ("subject", "conversation", "attempts", "attested_by", "snoozed_until")
    fields = [*story.receipt, *((name, story.record[name]) for name in shown)]
    plain = {n.replace("_", " "): v for n, v in fields if n != "text" and not isinstance(v, dict)}
    output.fields(plain | documents | {name: "; ".join(each) or None for name, each in _ties(story).items()})
    output.lines("")
    output.table(("When", "What", "By", ""), ((e.at, e.title, e.by, _entry_text(e)) for e in story.timeline))
    output.lines("")


def _print_concern(concern: Concern) -> None:
    output.lines(f"Flagged {concern.flag}. {concern.headline}", bold=True)
    if concern.sides:
        rows = ((each.name, each.ours, each.theirs, "differs" * each.differs) for each in concern.compared)
        output.table(("", *concern.sides, ""), rows)
    if concern.records:
        seen = ((r.reference, r.seen_at, r.summary, "on the receipt" * r.on_receipt) for r in concern.records)
        output.table(("Record", "First seen", "", ""), seen)
    if concern.answer:
        output.lines(f"It answered: {as_line(concern.answer)}")
    output.lines(concern.advice, "")


def _ties(story: Story) -> dict[str, list[str]]:
    related, last = story.related, story.last_lookup
    return {
        "last lookup": [f"{last.last_at or last.at:%Y-%m-%d %H:%M:%S}Z {last.summary}"] if last else [],
        "also at the provider": [f"{each.reference} {each.summary}" for each in story.others],
        "also in the ledger": [f"{each.key} {each.outcome}" for each in related.same_subject],
        "held by": [f"{each.operator}'s pause of {name_of(each.lane)}" for each in story.held_by],
        "aliases": [f"{each.key} in {each.conversation}" for each in related.aliases],
        "also told": related.conversations,
        "cards": related.cards,
        "follows": list(filter(None, [related.follows])),
        "follow-up": list(filter(None, [related.follow_up])),
        "jobs": list(map(str, related.jobs)),
    }


def _entry_text(entry: TimelineEntry) -> str:
    told = f"{entry.telling.sentence} [{entry.telling.ways}]" if entry.telling else ""
    asked = [each.name for each in entry.details if entry.what != "proposed" and ": " in each.name]
    until = f"({entry.times} times, until {entry.last_at:%Y-%m-%d %H:%M:%S}Z)" if entry.last_at else ""
    summary = entry.summary + (":" if entry.summary and told else "")
    given = as_line(entry.details) if entry.what in ("proposed", "webhook") else ""
    return " ".join(filter(None, (summary, told, given, "; ".join(dict.fromkeys(asked)), until)))


def _event_line(event: Event) -> str:
    receipt, kind = event.data.receipt, event.type.removeprefix("trueup.")
    detail = receipt["stuck"] if kind == "notice.stuck" else receipt.text
    return f"{int(event.sequence):>6}  {event.time:%Y-%m-%d %H:%M:%S}Z  {kind:<20}  {event.subject}  {detail}"
