"""Turns a stored answer into an operation, in one transaction. From there it takes the ordinary path."""

from dataclasses import replace
from datetime import datetime, timedelta

from ledger.cards.editor import CardEditor, operation_key
from ledger.cards.records import name_of, params_for
from ledger.cards.transition import operation_of
from ledger.model.cards import CardState, StoredCard
from ledger.model.errors import InvalidRequest, KeyConflict
from ledger.model.operation import LONG_WAIT, Operation
from ledger.model.states import RESTORED, Stuck
from ledger.operations import intake, judge
from ledger.operations.context import Context
from ledger.operations.request import Request
from ledger.operations.schedule import awaits_approver
from ledger.operations.transition import Change, transition
from ledger.store import Transaction, restores
from trueup.cards import Option

TOO_OLD = "asked again, because the earlier answer was too old to act on"
_TIME_TO_ACT = timedelta(minutes=1)  # on an answer that was given just before its card expired
_WITHOUT_EXECUTOR = timedelta(seconds=10)


def advance(editor: CardEditor, card: StoredCard) -> StoredCard:
    """Does what is due for a locked card: expires it, or acts on its answer."""
    card = editor.current(card)
    now = editor.tx.now
    if card.awaits_release:
        return card
    if card.state is not CardState.ANSWERED or not card.answer or (card.next_check_at or now) > now:
        return card
    option = card.option_for(card.answer)
    if option is None or option.action is None:
        editor.end_request(card, editor.refusal(card))
        return editor.write(card, replace(card, state=CardState.RECORDED), notify=not card.approves)
    if not editor.context.registry.find(option.action):
        return editor.write(
            card, replace(card, stuck=Stuck.NO_EXECUTOR, next_check_at=now + _WITHOUT_EXECUTOR)
        )
    settings = editor.context.settings.cards
    # An operator who releases an imported answer has seen its age, and vouches for it from then on.
    not_after = max(filter(None, (card.answered_at, card.reviewed_at)), default=now) + settings.answer_max_age
    if card.expires_at:
        not_after = min(not_after, card.expires_at + settings.grace + _TIME_TO_ACT)
    if card.approves and now >= not_after:
        return editor.ask_again(card, replace(card, state=CardState.REFUSED, reason="too_old"), TOO_OLD)
    if card.approves:
        return _release(editor, card, not_after)
    try:
        # Even an answer that is too old becomes an operation: that is looked up before it is refused.
        return start(editor, card, not_after=not_after, in_doubt=is_overdue(editor.tx, card))[0]
    except (InvalidRequest, KeyConflict):
        return editor.write(
            card, replace(card, state=CardState.FAILED, reason="bad_params", stuck=None), notify=True
        )


def draft_of(context: Context, card: StoredCard) -> Operation:
    """The operation that a card's answer asks for. Raises `InvalidRequest` if there can be none."""
    option = (card.answer and card.option_for(card.answer)) or Option(kind="reject")
    request = Request(
        action=option.action or "",
        params=params_for(context, option, card.answer),
        key=operation_key(card.key),
        actor=card.decider,
        conversation=card.conversation or card.decider,
        asked=card.question,
        confirmation=card.words,
        metadata=card.metadata,
    )
    draft = request.draft(context.registry)
    return replace(
        draft,
        expected=card.shown.get(name_of(draft)),
        also_tell=card.also_tell,
        target=(card.targets or {}).get(draft.provider, draft.target),
        waiting_since=card.first_asked_at or card.created_at,  # a lost commit may have held the answer too
    )


def is_overdue(tx: Transaction, card: StoredCard) -> bool:
    """Whether its answer has waited so long that lost commits may have carried it out.

    Within its grace, nothing can have been sent, and a "hold" must not wait for a provider.
    """
    if card.state is not CardState.ANSWERED or card.approves or not card.next_check_at:
        return False
    restore = restores.last(tx)
    return card.next_check_at < tx.now - LONG_WAIT or bool(restore and card.next_check_at <= restore.at)


def start(
    editor: CardEditor, card: StoredCard, *, not_after: datetime, in_doubt: bool
) -> tuple[StoredCard, Operation]:
    """An operation that is `in_doubt` does not say that nothing was sent, until it has been looked up."""
    draft = replace(
        draft_of(editor.context, card), not_after=not_after, reason=RESTORED if in_doubt else None
    )
    operation = intake.take_derived(editor.tx, editor.context, draft, by=editor.by.name)
    executing = replace(card, state=CardState.EXECUTING, operation_id=operation.id, stuck=None)
    return editor.write(card, executing), operation


def _release(editor: CardEditor, card: StoredCard, not_after: datetime) -> StoredCard:
    operation = operation_of(editor.tx, card)
    if not (operation and awaits_approver(operation) and operation.approver == card.decider):
        return editor.write(
            card, replace(card, state=CardState.WITHDRAWN, reason="request_ended", stuck=None)
        )
    rules = editor.context.rules(operation, editor.tx.now)
    released = judge.approved(operation, card.shown.get(name_of(operation)), not_after, rules)
    by = replace(editor.by.towards_operation(card.approves), name=card.decider)
    transition(editor.tx, editor.context, [Change(operation, released)], by=by)
    return editor.write(card, replace(card, state=CardState.EXECUTING, stuck=None))
