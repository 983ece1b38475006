"""What one answer, or one "wait", does to a card in whatever state it finds it."""

from dataclasses import replace

from ledger.actions import Refused
from ledger.cards.editor import CardEditor
from ledger.cards.records import money_to_approve
from ledger.cards.transition import operation_of
from ledger.model.cards import CardState, StoredCard
from ledger.model.money import format_money
from ledger.model.operation import Json
from trueup.cards import Answer, Option

ALREADY = "This was no longer open, so this message changed nothing."
TOO_LATE = "This message came too late to stop or change that."

_SENT = (CardState.EXECUTING, CardState.EXECUTED)


def take_answer(
    editor: CardEditor,
    card: StoredCard,
    answer: Answer,
    *,
    corrected: bool,
    shown: Json,
    words: str | None,
    conversation: str | None,
) -> tuple[StoredCard, str | None]:
    """Returns the card, and a remark if the answer was not taken."""
    option = card.option_for(answer)
    acts = option is not None and option.action is not None
    # Stopping is safe, so it needs no word of correction. Doing something else does.
    changes = answer != card.answer and (corrected or not acts or answer.kind == "reject")
    if card.state is CardState.OPEN or (card.state is CardState.ANSWERED and changes):
        return editor.answer(card, answer, shown=shown, words=words, conversation=conversation), None
    if changes and editor.can_stop(card):
        return (hold(editor, card)[0] if acts else editor.overrule(card, answer)), None
    return card, TOO_LATE if changes and card.state in _SENT else ALREADY


def take_doubt(editor: CardEditor, card: StoredCard) -> tuple[StoredCard, str | None]:
    """Words about an answered card that were not understood. They may be an objection."""
    if not editor.can_stop(card):
        return card, ALREADY
    if card.answer and editor.is_irreversible(card, card.answer):
        return hold(editor, card)
    return card, 'This message changed nothing. To stop it, say "hold" and its number.'


def hold(editor: CardEditor, card: StoredCard) -> tuple[StoredCard, str | None]:
    """Takes an answer back, if nothing has been sent. The question is then asked on a new card."""
    if card.state is CardState.OPEN:
        return card, None
    if not editor.can_stop(card):
        return card, TOO_LATE if card.state in _SENT else ALREADY
    if card.approves:
        editor.recall_approval(card)
    else:
        editor.end_request(card)
    ended = replace(card, state=CardState.WITHDRAWN, reason="held")
    return editor.ask_again(card, ended, "asked again, because the earlier answer was taken back"), None


def lower_amount(editor: CardEditor, card: StoredCard, amount: int) -> StoredCard:
    """ "Yes, but only $80" is a different question. The old one is closed, so that both cannot be paid."""
    option, money = card.option_for(Answer("approve")), money_to_approve(editor.context, card)
    if not (option and money):
        return card
    new, old = format_money(amount, money[1]), format_money(*money)
    params = option.params | {editor.context.registry.roles_of(option.action).money: amount}
    editor.end_request(card, Refused("replaced", f"{card.decider} is considering {new} in its place"))
    request = operation_of(editor.tx, card)
    return editor.ask_again(
        card,
        replace(
            card,
            state=CardState.WITHDRAWN,
            reason="replaced",
            also_tell=[request.conversation] if request and card.approves else card.also_tell,
        ),
        f"the earlier question was: {card.question}",
        question=f"Approve {new} in place of {old}?",
        options=(option.model_copy(update={"params": params}), Option(kind="reject")),
    )
