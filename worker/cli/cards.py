"""The `cards` commands."""

import itertools
import json
import re
from collections.abc import Iterable
from datetime import timedelta
from typing import IO, Any, get_args

import click

from ledger import CardReceipt, CardState, InvalidRequest
from ledger.admin import Keys
from ledger.admin.card_levers import CardRuled
from ledger.admin.release import AnswerPreview
from ledger.admin.status import span
from ledger.model.acts import Who
from ledger.model.operation import Json
from ledger.model.section import parse_duration
from trueup.cards import Kind
from trueup.cleaning import escape
from worker.cli import output
from worker.cli.choosing import who_options
from worker.cli.common import csv_option, decode_input, defer_option, open_ledger, yes_option
from worker.cli.output import WithJson
from worker.cli.step_in import seen_options, tally
from worker.oncall.export import cards_as_csv

_NOT_SPACE = re.compile(r"\S")
_UNDER_WAY = (CardState.ANSWERED, CardState.EXECUTING)
_COMMANDS = {"withdraw": "cancel"}  # `cards withdraw` is the bot's, and takes no reason
_SHOWN = ("key", "decider", "state", "reason", "stuck", "note", "replaced_by", "reviewed_by", "review_reason")


@click.group()
def cards() -> None:
    """Add, list and answer decision cards, and step in on them."""


@cards.command(cls=WithJson)
@click.argument("file", type=click.File("rb"))
def add(file: IO[bytes]) -> None:
    """Add the cards in FILE: one JSON object, a list, or one a line. "-" reads standard input."""
    ledger, valid = open_ledger(create=True), []
    for number, card in enumerate(_read_cards(file.read()), 1):
        try:
            valid.append(ledger.cards.validate(card))
        except InvalidRequest as error:
            raise click.ClickException(escape(f"Card {number}: {error} No card was added.")) from None
    added = []
    try:
        for card in valid:
            added.append(ledger.cards.add(card))
    finally:  # a key that names another card stops it, and the user must see how far it got
        if added:
            _print_cards([added])


@cards.command("list", cls=WithJson)
@click.option("--state", "states", multiple=True, type=click.Choice([state.value for state in CardState]))
@click.option("--decider", help="Only this person's cards.")
@click.option("--stuck", is_flag=True, help="Only those flagged for a person.")
@click.option("--search", metavar="TEXT", help="Part of a key, decider or conversation.")
@csv_option
def list_(states: tuple[str, ...], decider: str | None, stuck: bool, search: str | None, csv: bool) -> None:
    """List cards, oldest first."""
    wanted = [CardState(state) for state in states]
    pages = open_ledger().admin.cards(states=wanted, decider=decider, stuck=stuck, search=search)
    if csv and not output.wants_json():
        output.csv(cards_as_csv(itertools.chain.from_iterable(pages)))
    else:
        _print_cards(pages)


@cards.command(cls=WithJson)
@click.argument("key")
def show(key: str) -> None:
    """Show one card."""
    _print_card(open_ledger().cards.get(key))


@cards.command(cls=WithJson)
@click.argument("key")
@click.argument("kind", type=click.Choice(get_args(Kind)))
@click.argument("value", required=False)
@click.option("--sender", required=True, help="Who answered. It must be the card's decider.")
@click.option("--conversation", help="Where announcements belong.")
@defer_option
def answer(
    key: str, kind: str, value: str | None, sender: str, conversation: str | None, defer: bool
) -> None:
    """Store an answer and carry it out. VALUE is a date, a person's key, or a choice's label."""
    card = open_ledger().cards.answer(key, kind, value, sender=sender, conversation=conversation, defer=defer)
    _print_card(card)
    taken = card.answer and (card.answer.kind, str(card.answer.value)) == (kind, str(value))
    if not taken or card.state in (CardState.REFUSED, CardState.FAILED):
        raise SystemExit(1)
    output.exit_if_unresolved(card.state in _UNDER_WAY and not defer)


@cards.command(cls=WithJson)
@click.argument("key")
@click.option("--by", default="bot", show_default=True, help="Who withdraws it.")
def withdraw(key: str, by: str) -> None:
    """Close a card. Exits 1 if it is too late."""
    card = open_ledger().cards.withdraw(key, by=by)
    _print_card(card)
    if card.state is not CardState.WITHDRAWN:
        raise SystemExit(1)


@cards.command(cls=WithJson)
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


@cards.command(cls=WithJson)
@seen_options
@who_options
def cancel(named: Keys, dry_run: bool, who: Who) -> None:
    """Withdraw cards as an operator, with a reason. An imported answer is discarded."""
    _report(open_ledger().admin.withdraw_cards(who, named, dry_run=dry_run), "Withdrawn", dry_run)


@cards.command(cls=WithJson)
@seen_options
@who_options
def retry(named: Keys, dry_run: bool, who: Who) -> None:
    """Carry out stuck or waiting answers now. Exits 3 if one is still not done."""
    results = open_ledger().admin.retry_cards(who, named, dry_run=dry_run)
    _report(results, "Tried", dry_run)
    left = [each for each in results if each.card and (each.card.stuck or each.card.state in _UNDER_WAY)]
    output.exit_if_unresolved(left and not dry_run)


@cards.command(cls=WithJson)
@seen_options
@who_options
def note(named: Keys, dry_run: bool, who: Who) -> None:
    """Leave a note, given as --reason, for the next operator."""
    _report(open_ledger().admin.note_cards(who, named, dry_run=dry_run), "Noted", dry_run)


@cards.command(cls=WithJson)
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


def _read_cards(raw: bytes) -> list[Any]:
    text, decoder, position, found = decode_input(raw).rstrip(), json.JSONDecoder(), 0, []
    try:
        while start := _NOT_SPACE.search(text, position):
            value, position = decoder.raw_decode(text, start.start())
            found += value if isinstance(value, list) else [value]
    except (ValueError, RecursionError) as error:
        raise click.ClickException(f"The cards are not valid JSON: {error}. No card was added.") from None
    if not found:
        raise click.ClickException("The input holds no card.")
    return found


def _print_cards(pages: Iterable[list[CardReceipt]]) -> None:
    columns = {"Key": "key", "Decider": "decider", "State": "state", "Stuck": "stuck", "Card": "text"}
    output.listing(pages, columns, "No cards.")


def _print_card(card: CardReceipt) -> None:
    output.result(card, card.text)
    fields = {name.replace("_", " "): getattr(card, name) for name in _SHOWN}
    output.fields(fields | {"operation": card.operation and card.operation.key})


def _preview_row(each: AnswerPreview) -> tuple[str, ...]:
    age = "?" if each.age is None else span(each.age)
    now = "".join(f" Now: {json.dumps(record, ensure_ascii=False)}" for record in each.records.values())
    answer, effect = f"{each.question} — {each.answer}", f"{each.effect}.{now}"
    return each.key, each.decider, answer, age, effect, "; ".join(each.warnings)
