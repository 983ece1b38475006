"""A card in words."""

from collections.abc import Sequence
from datetime import UTC

from ledger.model.cards import FOLLOWING, UNDECIDED, UNDO, UNDO_AS_SHOWN, CardState, StoredCard
from ledger.model.dates import format_date
from ledger.model.operation import Operation
from ledger.model.plans import has_steps
from ledger.model.states import State
from ledger.receipts.plans import step_receipts, word_answers
from ledger.receipts.plans import word_answer as word_answer
from ledger.receipts.receipt import as_receipt
from trueup.cards import CardReceipt
from trueup.cleaning import without_controls

_ENDINGS = {
    "too_old": "The answer ({answer}) was too old to act on. Nothing was changed.",
    "approval_lapsed": "The approval no longer holds. Nothing was changed.",
    "bad_params": "The answer ({answer}) can no longer be carried out. Nothing was changed.",
    "held": "The answer was taken back before it was carried out. Nothing was changed.",
    "replaced": "This was replaced by a new question. Nothing was changed.",
    "discarded": "The imported answer ({answer}) was set aside, and will not be acted on.",
    "request_ended": "The request has ended, so this needs no answer.",
    "step_failed": "This was withdrawn, because an earlier step has since failed. Nothing else was changed.",
    "dropped": "This was dropped, and will not be asked again. Nothing was changed.",
}
_IN_FORCE = (CardState.RECORDED, CardState.EXECUTED)


def as_card_receipt(
    card: StoredCard, operation: Operation | None, earlier: Sequence[Operation] = ()
) -> CardReceipt:
    """`earlier` are the operations of the card's `earlier_steps`."""
    operations = [*earlier, operation] if operation else []
    given = {
        "text": _under_question(card, " ".join(sentences_now(card, operations))),
        "question": without_controls(card.question),
        "operation": operation and as_receipt(operation),
        "steps": step_receipts(card, operations) if has_steps(card) else (),
        "note": card.answer_note or card.note,
        "answer": UNDO_AS_SHOWN if card.answer == UNDO else card.answer,
        "remark": None,
    }
    return CardReceipt.model_validate(
        {name: getattr(card, name) for name in CardReceipt.model_fields.keys() - given} | given
    )


def card_lines(card: StoredCard, operations: Sequence[Operation]) -> list[str]:
    """A text for each change, each under the card's question."""
    return [_under_question(card, each) for each in sentences_now(card, operations)]


def sentences_now(card: StoredCard, operations: Sequence[Operation]) -> list[str]:
    """A card catches up after its operations. Until then its own sentence could call a paid refund unsent."""
    if not operations:
        return [card.sentence]
    if has_steps(card) or card.also:
        return _in_context(card, _changes(card, operations))
    operation = operations[-1]
    follows = card.state in FOLLOWING and card.reason not in _ENDINGS
    is_behind = operation.unseen and card.sentence != word_card(card, operations)
    if follows or is_behind or (operation.attempts and not card.approves):
        return _in_context(card, [operation.text])
    return [card.sentence]


def card_text(card: StoredCard) -> str:
    """As a list shows it. An open card is only its question there."""
    return _under_question(card, "" if card.state is CardState.OPEN else card.sentence)


def _under_question(card: StoredCard, words: str) -> str:
    why = f" ({sentence(card.why)})" if card.why and card.state is CardState.OPEN else ""
    return without_controls(f"{card.question}{why} — {words}" if words else f"{card.question}{why}")


def word_card(card: StoredCard, operations: Sequence[Operation]) -> str:
    """What became of a card. While it follows operations, their own sentences say so."""
    return " ".join(_in_context(card, _changes(card, operations)))


def _changes(card: StoredCard, operations: Sequence[Operation]) -> list[str]:
    if card.state in UNDECIDED or not (operations and (has_steps(card) or card.also)):
        return [_outcome(card, operations[-1] if operations else None)]
    never_sent = all(
        each.state is State.FAILED and not (each.attempts or each.unchecked) for each in operations
    )
    if card.state not in FOLLOWING and never_sent:
        return [_outcome(card, operations[-1])]
    rulings = [each for each in card.answers if (option := card.option_for(each)) and not option.writes]
    return [
        *(step.text for step in step_receipts(card, operations)),
        *(f"The answer ({word_answer(card, each)}) was recorded." for each in rulings),
    ]


def _in_context(card: StoredCard, sentences: list[str]) -> list[str]:
    """Adds who decided, if a delegate did, and how the decision stands to an earlier or a later one."""
    added = {
        f"This was answered by {card.answered_by}.": card.answered_by not in (None, card.decider),
        f"This {'undoes' if card.answer == UNDO else 'takes the place of'} the earlier decision.": (
            card.amends and card.state in _IN_FORCE
        ),
        "A later decision has been made about this.": card.amended_by,
    }
    *most, last = sentences
    return [*most, " ".join([last, *(one_line(words) for words, fits in added.items() if fits)]).strip()]


def _while_open(card: StoredCard) -> str:
    parts = [f"This is with {one_line(card.delegated_to)} to decide."] if card.delegated_to else []
    if card.snoozed_until:
        until = card.snoozed_until.astimezone(UTC)
        parts.append(f"This is put off until {format_date(until)}, {until:%H:%M} UTC.")
    return " ".join(parts)


def _outcome(card: StoredCard, operation: Operation | None) -> str:
    answer = word_answers(card)
    if card.state is CardState.OPEN:
        return _while_open(card)
    if card.state is CardState.ANSWERED and card.awaits_release:
        return f"The answer ({answer}) was imported. It will not be acted on until an operator releases it."
    if card.state is CardState.ANSWERED:
        return f"The answer ({answer}) is stored. Nothing has been changed yet."
    if operation and not card.approves and (operation.unchecked or operation.attempts):
        return operation.text  # however the card ended, it cannot say that nothing was changed
    if card.state is CardState.RECORDED:
        ending = "The request was turned down." if card.approves else "Nothing else was changed."
        return f"The answer ({answer}) was recorded. {ending}"
    if card.state is CardState.EXPIRED:
        return "This expired with no answer. Nothing was changed."
    if card.reason in _ENDINGS:
        return _ENDINGS[card.reason].format(answer=answer)
    if card.state is CardState.WITHDRAWN or operation is None:
        return "This was withdrawn. Nothing was changed."
    return operation.text


def sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:].rstrip('.')}."


def one_line(text: str) -> str:
    """A line break in stored text could pass for the next numbered item."""
    return " ".join(text.split())


def plain_line(text: str) -> str:
    """One line to show. What is stored keeps its control characters, since it is compared with a repeat."""
    return one_line(without_controls(text))
