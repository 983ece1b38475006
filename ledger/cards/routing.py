"""Which list a reply is about, and what it says of that list. No transaction is open while it reads."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from ledger.cards.records import money_to_approve
from ledger.language import Ask, Item, Reading, SentList, get_language
from ledger.model.cards import UNDECIDED, CardState, StoredCard
from ledger.model.checkins import Entry, StoredCheckin
from ledger.model.dates import date_of
from ledger.model.errors import NotFound
from ledger.operations.context import Context
from ledger.store import Store, Transaction, cards, checkins, restores

_RECENT_LISTS = 10
_BARE_ANSWER_AGE = timedelta(days=1)  # later than this, an "ok" with no thread may be about anything
_NAMED = re.compile(r"\s{0,20}(?:check-?in )?(K\d{1,18})\b[:,.]?", re.IGNORECASE)


@dataclass(frozen=True)
class Message:
    text: str = field(repr=False)
    sender: str
    sent_at: datetime | None
    automatic: bool = False


@dataclass(frozen=True)
class Routed:
    reading: Reading
    root: StoredCheckin | None = None  # None: the reply belongs to no list, and the reading says why
    entries: Mapping[int, Entry] = field(default_factory=dict)
    cards: Mapping[int, StoredCard] = field(default_factory=dict)
    asked_back: StoredCheckin | None = None  # the single question back that a bare answer was read against

    @property
    def mentioned(self) -> dict[int, int]:
        """The card behind each number that the reply is about."""
        r = self.reading
        numbers = {*r.answers, *r.held, *r.queries, *r.remarks, *(ask.number for ask in r.asks)}
        return {number: entry.card_id for number, entry in self.entries.items() if number in numbers}

    @property
    def lowered(self) -> list[StoredCard]:
        """The cards that were approved only for a lower amount."""
        numbers = {ask.number for ask in self.reading.asks if ask.amount}
        return [self.cards[card_id] for number, card_id in self.mentioned.items() if number in numbers]

    @property
    def still_open(self) -> dict[int, int]:
        listed = {number: self.cards[entry.card_id] for number, entry in self.entries.items()}
        return {number: card.id for number, card in listed.items() if card.state is CardState.OPEN}


def require_checkin(tx: Transaction, name: str) -> StoredCheckin:
    named = _NAMED.fullmatch(name) if isinstance(name, str) else None
    if found := named and checkins.named(tx, int(named[1][1:])):
        return found
    raise NotFound(f"There is no check-in {name!r}. An id looks like 'K748213'.")


def route(
    context: Context, thread: StoredCheckin | None, conversation: str | None, message: Message
) -> Routed:
    if message.automatic:
        return Routed(Reading(ignored=True))
    if named := _NAMED.match(message.text):
        chosen = context.store.read(checkins.named, int(named[1][1:]))
        if not chosen or chosen.decider != message.sender:
            return _question(f"You have no check-in {named[1].upper()}. Nothing was changed.")
        thread, message = chosen, replace(message, text=message.text[named.end() :])
    if thread is None:
        return _unless_restored_since(context.store, _unthreaded(context, conversation, message))
    routed = _threaded(context, thread, message, prefer_asked_back=False)
    if message.sender == thread.decider or routed.reading.ignored:
        return routed
    return _question(f"Only {thread.decider} can answer this check-in. Nothing was changed.")


def _threaded(
    context: Context, thread: StoredCheckin, message: Message, *, prefer_asked_back: bool
) -> Routed:
    root = context.store.read(checkins.get, thread.root_id) or thread
    back = thread if thread.root_id else context.store.read(checkins.get, root.asked_back_id)
    if back is None:
        return _read(context, root, root.entries, root.text, message)
    # A question asked back keeps the numbers. A new card under an old number is answered only through it.
    entries = (*root.entries, *back.entries) if thread.root_id or prefer_asked_back else root.entries
    text = f"{root.text}\n\n{back.text}"
    whole = _read(context, root, entries, text, message)
    if whole.reading.unnumbered and not whole.reading.held and len(back.entries) == 1:
        return replace(_read(context, root, back.entries, text, message), asked_back=back)
    return whole


def _unthreaded(context: Context, conversation: str | None, message: Message) -> Routed:
    recent = context.store.read(checkins.newest, message.sender, conversation, _RECENT_LISTS)
    read = [
        _threaded(context, checkin, message, prefer_asked_back=True) for checkin in recent if checkin.entries
    ]
    if not read:
        return _question("No check-in is waiting for you here. Nothing was changed.")
    # The newest list counts even when it is all answered: "sorry, 1 should be no" is about that one.
    open_lists = [r for r in read if r is read[0] or any(c.state in UNDECIDED for c in r.cards.values())]
    if read[0].reading.unnumbered:
        if read[0].reading.held:
            return max(read, key=_last_unsent)
        # A bare answer is for what was asked last.
        best = max(open_lists, key=lambda routed: _last_asked(routed).id)
        if not best.reading.answers:
            return best
        rivals, asked = open_lists, _last_asked(best)
        if context.store.read(lambda tx: tx.now) - asked.created_at > _BARE_ANSWER_AGE:
            return _is_it_about(asked)
        if asked.root_id or all(
            {*r.still_open.values()} <= {*best.mentioned.values()} for r in rivals if r is not best
        ):
            return best
    else:
        rivals = [routed for routed in open_lists if routed.mentioned] or open_lists[:1]
        best = max(rivals, key=lambda routed: len(routed.mentioned))
        if all(routed.mentioned.items() <= best.mentioned.items() for routed in rivals):
            return best
    meanings = (
        f'In {routed.root.name}, {number} is "{routed.cards[card_id].question}".'
        for routed in reversed(rivals)
        if routed.root
        for number, card_id in (routed.mentioned or routed.still_open).items()
    )
    names = " or ".join(routed.root.name for routed in reversed(rivals) if routed.root)
    return _question(
        f"Which check-in do you mean? {' '.join(meanings)} Nothing was changed. "
        f"Please send your answer again, starting with {names}."
    )


def _unless_restored_since(store: Store, routed: Routed) -> Routed:
    """The reply may be to a list that the restore has lost, even if a new one has been sent since."""
    if not (routed.root and routed.reading.answers and (restore := store.read(restores.last))):
        return routed
    asked = _last_asked(routed)
    in_doubt_until = restore.at if asked.root_id else restore.at + _BARE_ANSWER_AGE
    return _is_it_about(asked) if asked.created_at <= in_doubt_until else routed


def _is_it_about(asked: StoredCheckin) -> Routed:
    return _question(
        f"Is that about check-in {asked.name}? If so, send it again, starting with {asked.name}."
    )


def _last_asked(routed: Routed) -> StoredCheckin:
    asked = routed.asked_back or routed.root
    assert asked is not None  # noqa: S101 - it was read against a list
    return asked


def _last_unsent(routed: Routed) -> float:
    """When the list's latest answer that might still be stopped was given."""
    waiting = (CardState.ANSWERED, CardState.EXECUTING)
    return max(
        (c.answered_at.timestamp() for c in routed.cards.values() if c.answered_at and c.state in waiting),
        default=0,
    )


def _read(
    context: Context, root: StoredCheckin, listed: tuple[Entry, ...], text: str, message: Message
) -> Routed:
    entries = {entry.number: entry for entry in listed}
    found = {
        card.id: card for card in context.store.read(cards.get, [entry.card_id for entry in entries.values()])
    }
    items = tuple(_item(context, entry, found[entry.card_id]) for entry in entries.values())
    moment, zone = message.sent_at or context.store.read(lambda tx: tx.now), ZoneInfo(root.timezone)
    today = (moment.astimezone(zone) if moment.tzinfo else moment).date()
    reading = get_language().read_reply(message.text, SentList(items, text, root.date_order), today)
    return Routed(reading, root, entries, found)


def _item(context: Context, entry: Entry, card: StoredCard) -> Item:
    moves = next((option.action for option in card.options if option.kind == "reschedule"), None)
    dates = {date_of(record.get(context.registry.roles_of(moves).date)) for record in entry.shown.values()}
    due = dates.pop() if len(dates) == 1 else None
    return Item(
        entry.number, card.question, card.options, due, entry.proposal, money_to_approve(context, card)
    )


def _question(text: str) -> Routed:
    return Routed(Reading(asks=(Ask(None, text),)))
