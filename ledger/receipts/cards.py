"""A card in words."""

from dataclasses import replace
from datetime import date

from ledger.model.cards import FOLLOWING, CardState, StoredCard
from ledger.model.dates import format_date
from ledger.model.operation import Operation
from ledger.receipts.receipt import as_receipt
from trueup.cards import Answer, CardReceipt
from trueup.cleaning import without_controls

_ENDINGS = {
    "too_old": "The answer ({answer}) was too old to act on. Nothing was changed.",
    "approval_lapsed": "The approval no longer holds. Nothing was changed.",
    "bad_params": "The answer ({answer}) can no longer be carried out. Nothing was changed.",
    "held": "The answer was taken back before it was carried out. Nothing was changed.",
    "replaced": "This was replaced by a new question. Nothing was changed.",
    "discarded": "The imported answer ({answer}) was set aside, and will not be acted on.",
    "request_ended": "The request has ended, so this needs no answer.",
}


def as_card_receipt(card: StoredCard, operation: Operation | None) -> CardReceipt:
    follows = card.state in FOLLOWING and card.reason not in _ENDINGS
    is_behind = operation and operation.unseen and card.sentence != word_card(card, operation)
    if operation and (follows or is_behind or (operation.attempts and not card.approves)):
        # A card catches up after its operation. Until then it could say that a paid refund is unsent.
        card = replace(card, sentence=operation.text)
    given = {
        "text": card_text(card),
        "question": without_controls(card.question),
        "operation": operation and as_receipt(operation),
        "steps": (),
        "remark": None,
    }
    return CardReceipt.model_validate(
        {name: getattr(card, name) for name in CardReceipt.model_fields.keys() - given} | given
    )


def card_text(card: StoredCard) -> str:
    if card.state is CardState.OPEN:
        return without_controls(f"{card.question} ({sentence(card.why)})" if card.why else card.question)
    return without_controls(f"{card.question} — {card.sentence}")


def word_card(card: StoredCard, operation: Operation | None) -> str:
    """What became of a card. While it follows an operation, that operation's own sentence says so."""
    answer = card.answer and word_answer(card, card.answer)
    if card.state is CardState.OPEN:
        return ""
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


def word_answer(card: StoredCard, answer: Answer) -> str:
    if isinstance(answer.value, date):
        return f"move to {format_date(answer.value)}"
    if answer.kind == "reassign" and (option := card.option_for(answer)):
        return f"give to {one_line(option.people[str(answer.value)])}"
    return one_line(answer.value or {"approve": "yes", "reject": "no", "complete": "done"}[answer.kind])


def sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:].rstrip('.')}."


def one_line(text: str) -> str:
    """A line break in stored text could pass for the next numbered item."""
    return " ".join(text.split())


def plain_line(text: str) -> str:
    """One line to show. What is stored keeps its control characters, since it is compared with a repeat."""
    return one_line(without_controls(text))
