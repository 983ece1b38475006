"""The `cards` commands."""

import json
from collections.abc import Sequence
from typing import IO, Any, get_args

import click

from ledger import CardReceipt, CardState, InvalidRequest
from ledger.model.answers import Kind
from worker.cli.common import (
    UNRESOLVED_EXIT,
    decode_input,
    defer_option,
    escape,
    json_option,
    open_ledger,
    print_fields,
    print_json,
    print_lines,
    print_table,
)
from worker.cli.release import release


@click.group()
def cards() -> None:
    """Add, list, answer, release and withdraw decision cards."""


cards.add_command(release)


@cards.command()
@click.argument("file", type=click.File("rb"))
@json_option
def add(file: IO[bytes], as_json: bool) -> None:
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
            _print_cards(added, as_json)


@cards.command("list")
@click.option("--state", "states", multiple=True, type=click.Choice([state.value for state in CardState]))
@click.option("--decider", help="Only this person's cards.")
@click.option("--stuck", is_flag=True, help="Only those flagged for a person.")
@json_option
def list_(states: tuple[str, ...], decider: str | None, stuck: bool, as_json: bool) -> None:
    """List cards, oldest first."""
    first, wanted = True, [CardState(state) for state in states]
    for page in open_ledger().admin.cards(states=wanted, decider=decider, stuck=stuck):
        _print_cards(page, as_json, first=first)
        first = False
    if first and not as_json:
        click.echo("No cards.")


@cards.command()
@click.argument("key")
@json_option
def show(key: str, as_json: bool) -> None:
    """Show one card."""
    _print_card(open_ledger().cards.get(key), as_json)


@cards.command()
@click.argument("key")
@click.argument("kind", type=click.Choice(get_args(Kind)))
@click.argument("value", required=False)
@click.option("--sender", required=True, help="Who answered. It must be the card's decider.")
@click.option("--conversation", help="Where announcements belong.")
@defer_option
@json_option
def answer(
    key: str, kind: str, value: str | None, sender: str, conversation: str | None, defer: bool, as_json: bool
) -> None:
    """Store an answer and carry it out. VALUE is a date, a person's key, or a choice's label."""
    card = open_ledger().cards.answer(key, kind, value, sender=sender, conversation=conversation, defer=defer)
    _print_card(card, as_json)
    taken = card.answer and (card.answer.kind, str(card.answer.value)) == (kind, str(value))
    if not taken or card.state in (CardState.REFUSED, CardState.FAILED):
        raise SystemExit(1)
    if card.state in (CardState.ANSWERED, CardState.EXECUTING) and not defer:
        raise SystemExit(UNRESOLVED_EXIT)


@cards.command()
@click.argument("key")
@click.option("--by", default="bot", show_default=True, help="Who withdraws it.")
@json_option
def withdraw(key: str, by: str, as_json: bool) -> None:
    """Close a card. Exits 1 if it is too late."""
    card = open_ledger().cards.withdraw(key, by=by)
    _print_card(card, as_json)
    if card.state is not CardState.WITHDRAWN:
        raise SystemExit(1)


def _read_cards(raw: bytes) -> list[Any]:
    text, decoder, position, found = decode_input(raw).rstrip(), json.JSONDecoder(), 0, []
    try:
        while position < len(text):
            if text[position].isspace():
                position += 1
                continue
            value, position = decoder.raw_decode(text, position)
            found += value if isinstance(value, list) else [value]
    except (ValueError, RecursionError) as error:
        raise click.ClickException(f"The cards are not valid JSON: {error}. No card was added.") from None
    if not found:
        raise click.ClickException("The input holds no card.")
    return found


def _print_cards(receipts: Sequence[CardReceipt], as_json: bool, *, first: bool = True) -> None:
    if as_json:
        for receipt in receipts:
            print_json(receipt)
    else:
        rows = ((card.key, card.decider, card.state, card.stuck, card.text) for card in receipts)
        print_table(("Key", "Decider", "State", "Stuck", "Card"), rows, show_header=first)


def _print_card(card: CardReceipt, as_json: bool) -> None:
    if as_json:
        print_json(card)
        return
    print_lines(card.text)
    names = (
        "key",
        "decider",
        "state",
        "reason",
        "stuck",
        "note",
        "replaced_by",
        "reviewed_by",
        "review_reason",
    )
    fields = {name.replace("_", " "): getattr(card, name) for name in names}
    print_fields(fields | {"operation": card.operation and card.operation.key})
