"""Reads a message to a list in the light of what came just before: a question back, or an answer."""

from collections.abc import Set
from dataclasses import dataclass, field, replace
from datetime import timedelta

from ledger.cards.reading import Message, Routed, narrowed, read
from ledger.language import Ask, Reading
from ledger.model.checkins import Entry, StoredCheckin
from ledger.operations.context import Context
from ledger.store import Transaction, checkins
from ledger.wording import any_of, say

_MOST_TO_CORRECT = 5  # after a message about more items than this, a correction needs its number
_LONGEST_VALUE = 200  # characters


@dataclass(frozen=True)
class Previous:
    """The sender's latest message about a list in this conversation, if it is a recent one."""

    root_id: int | None = None
    numbers: frozenset[int] = frozenset()  # those that got a line
    back_id: int | None = None
    unplaced: str | None = field(default=None, repr=False)  # its words, if they were asked which they meant
    put_aside: frozenset[int] = frozenset()  # the open items that it held, or put off in vain


def previous_of(tx: Transaction, conversation: str, sender: str, within: timedelta) -> Previous:
    for text, response in checkins.replies_since(tx, conversation, sender, tx.now - within):
        if response["root"] and (response["lines"] or response["questions"] or response.get("rest")):
            which = response.get("which")
            numbers = frozenset(which or (line["number"] for line in response["lines"]))
            aside = frozenset(line["number"] for line in response["lines"] if line.get("put_aside"))
            return Previous(response["root"], numbers, response["checkin"], text if which else None, aside)
    return Previous()


def read_in_turn(
    context: Context, thread: StoredCheckin, message: Message, previous: Previous, *, guessed: bool = False
) -> Routed:
    root = context.store.read(checkins.get, thread.root_id) or thread
    if previous.root_id != root.id:
        previous = Previous()
    back_id = root.asked_back_id if message.sender == root.decider else previous.back_id
    back = thread if thread.root_id else context.store.read(checkins.get, back_id)
    entries = _entries(root, back, new_cards=guessed or back is thread)
    shown = f"{root.text}\n\n{back.text}" if back else root.text
    numbers = previous.numbers & {entry.number for entry in entries}

    def against(listed: list[Entry]) -> Routed:
        routed = read(context, root, listed, shown, message)
        return replace(routed, back=back, previous=numbers, put_aside=previous.put_aside)

    whole = against(entries)
    reading = whole.reading
    if previous.unplaced and (picked := whole.language.picks(whole.text, whole.sent)) in numbers:
        return _as_correction(replace(whole, text=previous.unplaced), {picked or 0}) or whole
    if reading.ignored:
        return whole
    asked = back.entries[0] if back and len(back.entries) == 1 else None
    if not reading.unnumbered:
        return _as_value(whole, numbers or ({asked.number} if asked in entries and asked else set())) or whole
    if asked and not reading.held:
        if asked not in entries:
            whole = against(_entries(root, back))
        return replace(narrowed(whole, asked.number), answers_back=True)
    if whole.acted_on or whole.may_stop:
        return whole
    return _as_correction(whole, numbers) or whole


def _as_correction(whole: Routed, numbers: Set[int]) -> Routed | None:
    """Words such as "reopen it" and "sorry, Jan 15" are about what the previous message was about."""
    if not 0 < len(numbers) <= _MOST_TO_CORRECT:
        return None
    each = {number: narrowed(whole, number) for number in numbers}
    corrects = whole.language.corrects(whole.text, whole.sent)
    fits = [
        routed
        for routed in each.values()
        if routed.corrects or (_has_value(routed.reading) and (corrects or _was_put_off(routed)))
    ]
    if not fits:
        return _as_value(whole, numbers) if corrects else None
    # A date fits only a task, but a "no" may be about any of them.
    if len(numbers) == 1 or (len(fits) == 1 and _has_value(fits[0].reading)):
        return fits[0]
    return _which(whole, numbers)


def _as_value(whole: Routed, numbers: Set[int]) -> Routed | None:
    """In "actually 2 Feb", a figure that leads nowhere as a number may be in a date for the last item."""
    reading, language = whole.reading, whole.language
    asked = {ask.number for ask in reading.asks if not (ask.proposal or ask.about or ask.amount)}
    if not asked or not asked >= whole.mentioned.keys() or not 0 < len(numbers) <= _MOST_TO_CORRECT:
        return None
    said = language.own_words(whole.text, whole.sent)
    if len(said) > _LONGEST_VALUE or "\n" in said:
        return None
    corrects = language.corrects(whole.text, whole.sent)
    tried = {n: narrowed(replace(whole, text=f"{n}. {said}"), n) for n in numbers}
    fits = [
        routed
        for number, routed in tried.items()
        if all(ask.number == number and ask.why == "ambiguous" for ask in routed.reading.asks)
        and (corrects or whole.cards[number].answer or number not in whole.previous)
        and (
            _has_value(routed.reading)
            or (corrects and number not in asked and _asks_for_a_date(routed, number))
        )
    ]
    return _which(whole, numbers) if len(fits) > 1 else next(iter(fits), None)


def _has_value(reading: Reading) -> bool:
    """Whether it gives a date, a name or a choice, which few items can take."""
    answers = (*reading.answers.values(), *(ask.proposal for ask in reading.asks))
    puts_off = reading.snoozes or reading.delegations or any(ask.about for ask in reading.asks)
    return bool(puts_off) or any(answer and answer.value for answer in answers)


def _asks_for_a_date(routed: Routed, number: int) -> bool:
    moved = any(answer.kind == "reschedule" for answer in routed.cards[number].answers)
    return moved and bool(routed.reading.asks)


def _was_put_off(routed: Routed) -> bool:
    return any(item.put_off for item in routed.sent.items if item.number in routed.mentioned)


def _which(whole: Routed, numbers: Set[int]) -> Routed:
    which = tuple(sorted(numbers))
    text = say("ask.which_number", numbers=any_of(map(str, which)))
    return replace(whole, reading=Reading(asks=(Ask(None, text),), unnumbered=True), which=which)


def _entries(root: StoredCheckin, back: StoredCheckin | None, *, new_cards: bool = True) -> list[Entry]:
    """A question asked back keeps the numbers. A new card under an old number is answered only through it."""
    entries = {entry.number: entry for entry in root.entries}
    for entry in back.entries if back else ():
        old = entries.get(entry.number)
        if new_cards or (old and old.card_id == entry.card_id):
            entries[entry.number] = entry
    return list(entries.values())
