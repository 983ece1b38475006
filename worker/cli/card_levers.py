"""The `cards` commands with which an operator steps in."""

import json
from datetime import timedelta

import click

from ledger import CardState
from ledger.admin import Keys
from ledger.admin.card_levers import CardRuled
from ledger.admin.release import AnswerPreview
from ledger.admin.status import span
from ledger.model.acts import Who
from ledger.model.operation import Json
from ledger.model.section import parse_duration
from worker.cli import output
from worker.cli.choosing import who_options
from worker.cli.common import open_ledger, yes_option
from worker.cli.output import WithJson
from worker.cli.step_in import seen_options, tally

UNDER_WAY = (CardState.ANSWERED, CardState.EXECUTING)
_COMMANDS = {"withdraw": "cancel"}  # `cards withdraw` is the bot's, and takes no reason


@click.command(cls=WithJson)
@click.argument("key")
def levers(key: str) -> None:
    """Show what an operator can do to a card, and what operators have done."""
    found = open_ledger().admin.card_levers(key)
    output.result(found, f"{found.card.text}\nRevision {found.card.revision}.")
    rows = ((_COMMANDS.get(lever, lever), why or "It applies.") for lever, why in found.refusals.items())
    output.table(("Command", "Now"), rows)
    if found.acts:
        done = ((act.at, act.kind, act.operator, act.reason) for act in found.acts)
        output.table(("At", "Act", "By", "Reason"), done)


@click.command(cls=WithJson)
@seen_options
@who_options
def cancel(named: Keys, dry_run: bool, who: Who) -> None:
    """Withdraw cards as an operator, with a reason. An imported answer is discarded."""
    _report(open_ledger().admin.withdraw_cards(who, named, dry_run=dry_run), "Withdrawn", dry_run)


@click.command(cls=WithJson)
@seen_options
@who_options
def retry(named: Keys, dry_run: bool, who: Who) -> None:
    """Carry out stuck or waiting answers now. Exits 3 if one is still not done."""
    results = open_ledger().admin.retry_cards(who, named, dry_run=dry_run)
    _report(results, "Tried", dry_run)
    left = [each for each in results if each.card and (each.card.stuck or each.card.state in UNDER_WAY)]
    output.exit_if_unresolved(left and not dry_run)


@click.command(cls=WithJson)
@seen_options
@who_options
def note(named: Keys, dry_run: bool, who: Who) -> None:
    """Leave a note, given as --reason, for the next operator."""
    _report(open_ledger().admin.note_cards(who, named, dry_run=dry_run), "Noted", dry_run)


@click.command(cls=WithJson)
@click.argument("keys", nargs=-1)
@click.option("--decider", help="Only this person's answers.")
@click.option(
    "--max-age", type=parse_duration, metavar="AGE", help="Only those known to be this recent: 14d."
)
@who_options
@click.option("--discard", is_flag=True, help="Withdraw the cards instead.")
@click.option("--dry-run", is_flag=True, help="Only show what each answer would do.")
@yes_option
def release(
    keys: tuple[str, ...],
    decider: str | None,
    max_age: timedelta | None,
    who: Who,
    discard: bool,
    dry_run: bool,
    yes: bool,
) -> None:
    """Preview imported answers, all or those under KEYS, and let the worker carry them out."""
    admin = open_ledger().admin
    shown: dict[str, Json] = {}
    for page in admin.preview_release(keys, decider=decider, max_age=max_age):
        output.as_json(*page)
        headers = ("Key", "Decider", "Answer", "Age", "On release", "Mind")
        output.table(headers, map(_preview_row, page), show_header=not shown)
        shown |= {each.key: each.records for each in page}
    if not shown:
        output.aside("No imported answer awaits release.")
    if dry_run or not shown:
        return
    if not yes:
        question = "Discard these answers" if discard else "Carry out these answers, whatever their age"
        click.confirm(f"{question} ({len(shown):,})?", abort=True, err=True)
    done = admin.release(who, shown, discard=discard)
    outcome = (
        "Discarded: {:,}." if discard else "Released: {:,}. The worker, or `trueup sweep`, carries them out."
    )
    output.aside(outcome.format(done))
    if done < len(shown):
        output.aside(f"Changed since the preview, and left alone: {len(shown) - done:,}.")


def _report(results: list[CardRuled], verb: str, dry_run: bool) -> None:
    for each in results:
        output.as_json(
            (each.card.model_dump() if each.card else {"key": each.key}) | {"refusal": each.refusal}
        )
    if done := [each.card for each in results if each.card and not each.refusal]:
        output.table(("Key", "State", "Stuck", "Card"), ((c.key, c.state, c.stuck, c.text) for c in done))
    tally(verb, len(done), [(each.key, each.refusal) for each in results if each.refusal], dry_run)


def _preview_row(each: AnswerPreview) -> tuple[str, ...]:
    age = "?" if each.age is None else span(each.age)
    now = "".join(f" Now: {json.dumps(record, ensure_ascii=False)}" for record in each.records.values())
    answer, effect = f"{each.question} — {each.answer}", f"{each.effect}.{now}"
    return each.key, each.decider, answer, age, effect, "; ".join(each.warnings)


LEVERS = (levers, cancel, retry, note, release)
