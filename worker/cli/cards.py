"""The `cards` commands."""

import itertools
import json
import re
from collections.abc import Iterable
from typing import IO, Any, cast, get_args

import click

from ledger import Answer, CardReceipt, CardState, InvalidRequest
from trueup.cards import Kind
from trueup.cleaning import escape
from worker.cli import output
from worker.cli.card_levers import LEVERS, UNDER_WAY
from worker.cli.common import csv_option, decode_input, defer_option, open_ledger
from worker.cli.output import WithJson
from worker.oncall.export import cards_as_csv

_NOT_SPACE = re.compile(r"\S")
_SHOWN = (
    "key", "decider", "state", "reason", "stuck", "note", "answered_by", "delegated_to", "snoozed_until",
    "amends", "amended_by", "replaced_by", "reviewed_by", "review_reason",
)  # fmt: skip
_sender_option = click.option("--sender", required=True, help="Who says so: the decider, or a delegate.")


@click.group(commands=LEVERS)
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
@click.option("--decider", help="Only this person's cards, and those delegated to them.")
@click.option("--stuck", is_flag=True, help="Only those flagged for a person.")
@click.option("--search", metavar="TEXT", help="Part of a key, decider or conversation.")
@csv_option
def list_(states: tuple[str, ...], decider: str | None, stuck: bool, search: str | None, csv: bool) -> None:
    """List cards, oldest first."""
    wanted = [CardState(state) for state in states]
    admin = open_ledger().admin
    if other := decider and admin.other_spelling(decider):
        click.echo(escape(f"Open cards wait for {other!r}, which differs only in letter case."), err=True)
    pages = admin.cards(states=wanted, person=decider, stuck=stuck, search=search)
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
@_sender_option
@click.option("--conversation", help="Where announcements belong.")
@click.option("--note", help="The person's words, for an action that takes them.")
@click.option("--amend", is_flag=True, help="Change an earlier decision, as a new one linked to it.")
@defer_option
def answer(key: str, kind: str, value: str | None, **options: Any) -> None:
    """Store an answer and carry it out. VALUE is a date, a person's key, or a choice's label."""
    card = open_ledger().cards.answer(key, kind, value, **options)
    taken = any(each == Answer(cast(Kind, kind), value) for each in (card.answer, *card.also))
    _finish(card, taken, deferred=options["defer"])


@cards.command(cls=WithJson)
@click.argument("key")
@_sender_option
def undo(key: str, sender: str) -> None:
    """Take a decision back. Exits 1 if it cannot be undone."""
    card = open_ledger().cards.undo(key, sender=sender)
    _finish(card, not card.remark)


@cards.command(cls=WithJson)
@click.argument("key")
@click.argument("until")
@_sender_option
def snooze(key: str, until: str, sender: str) -> None:
    """Put an open card off. UNTIL is a date, an ISO 8601 time, or a span such as 3d."""
    card = open_ledger().cards.snooze(key, until, sender=sender)
    _finish(card, card.state is CardState.OPEN and not card.remark)


@cards.command(cls=WithJson)
@click.argument("key")
@click.argument("to")
@click.option("--sender", required=True, help="Who hands it on. It must be the card's decider.")
def delegate(key: str, to: str, sender: str) -> None:
    """Hand an open card to one of its delegates."""
    card = open_ledger().cards.delegate(key, to, sender=sender)
    _finish(card, card.state is CardState.OPEN and not card.remark)


@cards.command(cls=WithJson)
@click.argument("key")
@click.option("--by", default="bot", show_default=True, help="Who withdraws it.")
def withdraw(key: str, by: str) -> None:
    """Close a card. Exits 1 if it is too late."""
    card = open_ledger().cards.withdraw(key, by=by)
    _print_card(card)
    if card.state is not CardState.WITHDRAWN:
        raise SystemExit(1)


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
    fields["delegates"] = ", ".join(card.delegates) or None
    output.fields(fields | {"operation": card.operation and card.operation.key})
    if card.steps:
        steps = enumerate(card.steps, 1)
        rows = ((n, step.action, step.state, step.operation and step.operation.key) for n, step in steps)
        output.table(("Step", "Action", "State", "Operation"), rows)


def _finish(card: CardReceipt, taken: bool, *, deferred: bool = False) -> None:
    _print_card(card)
    if not taken or card.state in (CardState.REFUSED, CardState.FAILED):
        raise SystemExit(1)
    output.exit_if_unresolved(card.state in UNDER_WAY and not deferred)
