"""Has the grammar read a message against one list, as its cards stand now."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo

from ledger.cards import amending, records
from ledger.language import Ask, Item, Language, Reading, SentList, get_language
from ledger.model.cards import CardState, StoredCard
from ledger.model.checkins import Deferral, Entry, StoredCheckin
from ledger.model.dates import date_of
from ledger.operations.context import Context
from ledger.store import Transaction, cards
from ledger.wording import ENGLISH, Wording
from trueup.cards import Answer

UNSENT = (CardState.ANSWERED, CardState.EXECUTING)  # the states in which an answer may not have been sent


@dataclass(frozen=True)
class Message:
    text: str = field(repr=False)
    sender: str
    sent_at: datetime | None
    automatic: bool = False
    sender_name: str | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Routed:
    reading: Reading
    root: StoredCheckin | None = None  # None: the reply belongs to no list, and the reading says why
    entries: Mapping[int, Entry] = field(default_factory=dict)
    cards: Mapping[int, StoredCard] = field(default_factory=dict)  # by number; if amended, the amendment
    sent: SentList = field(default=SentList((), ""), repr=False)
    text: str = field(default="", repr=False)  # the message, without the id of a check-in
    today: date = date.min
    back: StoredCheckin | None = None  # the questions that the sender was last asked back
    answers_back: bool = False  # it was a bare answer to the one question of `back`
    unsure: frozenset[int] = frozenset()  # with no thread: the items that it may not be about at all
    previous: frozenset[int] = frozenset()  # the items that the sender's previous message was about
    which: tuple[int, ...] = ()  # it corrects one of these, and they are asked which
    put_aside: frozenset[int] = frozenset()  # the open items which that message held, or put off in vain

    @property
    def language(self) -> Language:
        return get_language(self.sent.locale)

    @property
    def mentioned(self) -> dict[int, int]:
        """The card behind each number that the reply is about."""
        r = self.reading
        numbers = {*self.acted_on, *r.held, *r.queries, *r.remarks, *(ask.number for ask in r.asks)}
        return {number: card.id for number, card in self.cards.items() if number in numbers}

    @property
    def acted_on(self) -> set[int]:
        r = self.reading
        return {*r.answers, *r.undone, *r.dropped, *r.snoozes, *r.delegations}

    @property
    def corrects(self) -> frozenset[int]:
        return self.reading.corrected | self.reading.undone

    @property
    def may_stop(self) -> bool:
        return any(self.cards[number].state in UNSENT for number in self.reading.held)

    @property
    def lowered(self) -> list[StoredCard]:
        """The cards that were approved only for a lower amount."""
        numbers = {ask.number for ask in self.reading.asks if ask.amount}
        return [card for number, card in self.cards.items() if number in numbers]

    @property
    def still_open(self) -> dict[int, int]:
        return {number: card.id for number, card in self.cards.items() if card.state is CardState.OPEN}

    @property
    def meaning(self) -> dict[int, object]:
        """What it says of each card, whichever number that has here."""
        return {card_id: _about(self.reading, number) for number, card_id in self.mentioned.items()}


def read(
    context: Context, root: StoredCheckin, listed: Iterable[Entry], shown: str, message: Message
) -> Routed:
    entries = {entry.number: entry for entry in listed}

    def load(tx: Transaction) -> tuple[dict[int, StoredCard], datetime]:
        found = {card.id: card for card in cards.get(tx, [entry.card_id for entry in entries.values()])}
        return {n: amending.latest(tx, found[entry.card_id]) for n, entry in entries.items()}, tx.now

    latest, now = context.store.read(load)
    moment = message.sent_at or now
    today = (moment.astimezone(ZoneInfo(root.timezone)) if moment.tzinfo else moment).date()
    items = tuple(_item(context, entry, latest[number], message.sender) for number, entry in entries.items())
    names = tuple(filter(None, (message.sender, message.sender_name)))
    sent = SentList(items, shown, root.date_order, names, root.locale or ENGLISH)
    reading = get_language(sent.locale).read_reply(message.text, sent, today)
    return Routed(reading, root, entries, latest, sent, message.text, today)


def narrowed(routed: Routed, number: int) -> Routed:
    """Reads the message again, as if the list held only this item."""
    sent = replace(routed.sent, items=tuple(item for item in routed.sent.items if item.number == number))
    return replace(routed, reading=routed.language.read_reply(routed.text, sent, routed.today))


def question(text: str, about: StoredCheckin | None = None) -> Routed:
    """It is in the locale of the list that it is `about`, or else in the setting's."""
    locale = (about.locale or ENGLISH) if about else None
    return Routed(Reading(asks=(Ask(None, text),)), sent=SentList((), "", locale=locale))


def worded(routed: Routed, wording: Wording) -> Reading:
    """The reading, with its questions and caveats in the list's locale."""
    reading, voice = routed.reading, wording.voice(wording.locale(routed.sent.locale))
    return replace(
        reading,
        asks=tuple(replace(ask, text=voice(ask.text)) for ask in reading.asks),
        caveats={number: voice(caveat) for number, caveat in reading.caveats.items()},
    )


def without(reading: Reading, numbers: Collection[int]) -> Reading:
    """The reading, with nothing said of these items."""
    kept: dict[str, Any] = {"asks": tuple(ask for ask in reading.asks if ask.number not in numbers)}
    for name, value in _by_number(reading).items():
        if isinstance(value, dict):
            kept[name] = {number: each for number, each in value.items() if number not in numbers}
        else:
            kept[name] = value.difference(numbers)
    return replace(reading, **kept)


def _by_number(reading: Reading) -> dict[str, dict[int, Any] | frozenset[int]]:
    values = {each.name: getattr(reading, each.name) for each in fields(reading)}
    return {name: value for name, value in values.items() if isinstance(value, dict | frozenset)}


def _about(reading: Reading, number: int) -> object:
    said = {name: value for name, value in _by_number(reading).items() if number in value}
    return (
        {name: value[number] if isinstance(value, dict) else True for name, value in said.items()},
        [replace(ask, number=None) for ask in reading.asks if ask.number == number],
    )


def _item(context: Context, entry: Entry, card: StoredCard, sender: str) -> Item:
    moves = [step.action for option in card.options if option.kind == "reschedule" for step in option.writes]
    role = context.registry.roles_of(moves[0] if moves else None).date
    dates = {date_of(record.get(role)) for record in entry.shown.values()}
    # After a move, "two days later" could count from the date that was shown, or from the new one.
    moved = card.id != entry.card_id or any(answer.kind == "reschedule" for answer in card.answers)
    put_off: dict[Deferral, object] = {
        "snooze": card.snoozed_until,
        "delegate": card.delegated_to and sender == card.decider,
    }
    is_open = card.state is CardState.OPEN
    return Item(
        entry.number,
        card.question,
        card.options,
        due=dates.pop() if len(dates) == 1 and not moved else None,
        proposal=entry.proposal,
        money=records.money_to_approve(context, card),
        proposal_also=entry.proposal_also,
        proposal_note=entry.proposal_note,
        irreversible=tuple(option for option in card.options if records.is_irreversible(context, option)),
        answer=card.answer or (Answer("reject") if card.reason == "dropped" else None),  # it can be undone
        delegates=card.delegates,
        about=entry.about if is_open else None,
        delegate=entry.delegate,
        put_off=tuple(way for way, holds in put_off.items() if holds and is_open),
    )
