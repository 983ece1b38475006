"""What became of a card, as sentences that no voice has worded yet."""

from collections.abc import Sequence
from datetime import UTC
from typing import NamedTuple

from ledger.model.cards import FOLLOWING, UNDECIDED, UNDO, CardState, StoredCard
from ledger.model.operation import Operation
from ledger.model.plans import has_steps
from ledger.model.states import RESTORED, State
from ledger.receipts.plans import steps_of, word_answer, word_answers
from ledger.wording import id_of, in_turn, same, say

# By the card's reason.
ENDINGS = {
    "too_old": "card.too_old",
    "approval_lapsed": "card.approval_lapsed",
    "bad_params": "card.impossible",
    "held": "card.taken_back",
    "replaced": "card.replaced",
    "discarded": "card.discarded",
    "request_ended": "card.request_ended",
    "step_failed": "card.step_failed",
    "dropped": "card.dropped",
}
_IN_FORCE = (CardState.RECORDED, CardState.EXECUTED)


class Told(NamedTuple):
    text: str
    operation: Operation | None = None  # whose sentence it is, if it is not the card's own


def changes(card: StoredCard, operations: Sequence[Operation]) -> list[Told]:
    """One for each change. While a card follows operations, their own sentences say what became of it."""
    if card.state in UNDECIDED or not (operations and (has_steps(card) or card.also)):
        return [_outcome(card, operations[-1] if operations else None)]
    never_sent = all(
        each.state is State.FAILED and not (each.attempts or each.unchecked) for each in operations
    )
    if card.state not in FOLLOWING and never_sent:
        return [_outcome(card, operations[-1])]
    return step_by_step(card, operations)


def step_by_step(card: StoredCard, operations: Sequence[Operation]) -> list[Told]:
    rulings = [each for each in card.answers if (option := card.option_for(each)) and not option.writes]
    return [
        *(Told(step.text, step.operation) for step in steps_of(card, operations)),
        *(Told(say("card.recorded_beside_steps", answer=word_answer(card, each))) for each in rulings),
    ]


def postscript(card: StoredCard) -> str:
    """Who decided, if a delegate did, and how the decision stands to an earlier or a later one."""
    parts = []
    if card.answered_by and card.answered_by != card.decider:
        parts.append(say("card.answered_by", delegate=card.answered_by))
    if card.amends and card.state in _IN_FORCE:
        parts.append(say("card.undoes") if card.answer == UNDO else say("card.amends"))
    if card.amended_by:
        parts.append(say("card.amended"))
    return in_turn(*parts)


def has_news(before: StoredCard, after: StoredCard, operations: Sequence[Operation]) -> bool:
    """Whether there is something else to say of it now. Other words for the same thing are no news."""
    now = _meaning(after, operations)
    if id_of(before.sentence):
        return not same(before.sentence, now)
    # An old row has only its text, so its fields show what that stood for.
    return not same(_meaning(before, operations), now) or is_behind(before, operations)


def is_behind(card: StoredCard, operations: Sequence[Operation]) -> bool:
    """Whether an operation has news that the card's sentence lacks."""
    if card.state in UNDECIDED or not any(each.unseen for each in operations):
        return False
    return not same(card.sentence, _meaning(card, operations))


def _meaning(card: StoredCard, operations: Sequence[Operation]) -> str:
    *most, last = (each.text for each in changes(card, operations))
    return in_turn(*most, in_turn(last, postscript(card)))


def _outcome(card: StoredCard, operation: Operation | None) -> Told:
    if card.state is CardState.OPEN:
        return Told(_while_open(card))
    if card.state is CardState.ANSWERED and card.reason == RESTORED:
        name = "card.recorded_beside_steps"
    elif card.state is CardState.ANSWERED:
        name = "card.imported" if card.awaits_release else "card.answered"
    elif operation and not card.approves and (operation.unchecked or operation.attempts):
        return Told(operation.text, operation)  # however it ended, it cannot say that nothing was changed
    elif card.state is CardState.RECORDED:
        name = "card.turned_down" if card.approves else "card.recorded"
    elif card.state is CardState.EXPIRED:
        name = "card.expired"
    elif card.approves and card.reason == "too_old":
        name = "card.approval_too_old"  # nobody has looked yet whether a lost commit sent its request
    elif card.reason in ENDINGS:
        name = ENDINGS[card.reason]
    elif card.state is CardState.WITHDRAWN or operation is None:
        name = "card.withdrawn"
    else:
        return Told(operation.text, operation)
    return Told(say(name, answer=word_answers(card)))


def _while_open(card: StoredCard) -> str:
    # To the minute, as it is shown: a second press of the button is no news.
    until = card.snoozed_until and card.snoozed_until.astimezone(UTC).replace(second=0, microsecond=0)
    return in_turn(
        card.delegated_to and say("card.delegated", delegate=card.delegated_to),
        say("card.snoozed", until=until) if until else None,
    )
