"""Reads a message to a list in the light of what came just before: a question back, or an answer."""

from collections.abc import Set
from dataclasses import dataclass, replace
from datetime import timedelta

from ledger.cards.reading import Message, Routed, narrowed, question, read
from ledger.model.checkins import Entry, StoredCheckin
from ledger.operations.context import Context
from ledger.store import Transaction, checkins

_MOST_TO_CORRECT = 5  # after a message about more items than this, a correction needs its number


@dataclass(frozen=True)
class Previous:
    """The sender's latest message about a list in this conversation, if it is a recent one."""

    root_id: int | None = None
    numbers: frozenset[int] = frozenset()  # those that got a line
    back_id: int | None = None


def previous_of(tx: Transaction, conversation: str, sender: str, within: timedelta) -> Previous:
    for response in checkins.responses_since(tx, conversation, sender, tx.now - within):
        if response["root"] and (response["lines"] or response["questions"] or response.get("rest")):
            numbers = frozenset(line["number"] for line in response["lines"])
            return Previous(response["root"], numbers, response["checkin"])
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
    whole = replace(read(context, root, entries, shown, message), back=back)
    reading = whole.reading
    if not reading.unnumbered or reading.ignored:
        return whole
    if back and len(back.entries) == 1 and not reading.held:
        if back.entries[0] not in entries:
            whole = replace(read(context, root, _entries(root, back), shown, message), back=back)
        return replace(narrowed(whole, back.entries[0].number), answers_back=True)
    if whole.acted_on or whole.may_stop:
        return whole
    return _as_correction(whole, previous.numbers & whole.entries.keys()) or whole


def _as_correction(whole: Routed, numbers: Set[int]) -> Routed | None:
    """Words such as "reopen it" and "sorry, Jan 15" are about what the previous message was about."""
    each = {number: narrowed(whole, number) for number in numbers} if len(numbers) <= _MOST_TO_CORRECT else {}
    fits = {number: routed for number, routed in each.items() if routed.corrects}
    if not fits:
        return None
    first, *others = fits.values()
    # A date fits only a task, but a "no" may be about any of them.
    if len(numbers) == 1 or (not others and any(answer.value for answer in first.reading.answers.values())):
        return first
    which = " or ".join(map(str, sorted(numbers)))
    return question(f"Do you mean {which}? Nothing was changed. Please send it again with its number.")


def _entries(root: StoredCheckin, back: StoredCheckin | None, *, new_cards: bool = True) -> list[Entry]:
    """A question asked back keeps the numbers. A new card under an old number is answered only through it."""
    entries = {entry.number: entry for entry in root.entries}
    for entry in back.entries if back else ():
        old = entries.get(entry.number)
        if new_cards or (old and old.card_id == entry.card_id):
            entries[entry.number] = entry
    return list(entries.values())
