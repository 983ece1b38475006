"""Which earlier writes a new answer displaces, and the writes that take them back."""

from collections.abc import Sequence

from ledger.actions.user_calls import HOOK_FAULTS
from ledger.cards.history import Effect
from ledger.model.cards import UNDO, Reversal
from ledger.model.errors import describe, log
from ledger.model.operation import Operation
from ledger.operations.context import Context
from ledger.operations.request import parse_params
from trueup.cards import Answer


def displaces(answers: Sequence[Answer], effect: Effect) -> bool:
    """A date or an owner stands until it is named again, or the answer is no. So does the rest of an answer
    of which only a part is corrected.
    """
    kinds, kind = {each.kind for each in answers}, effect.answer.kind
    if effect.answer == UNDO:
        return False
    if kinds & {kind, "reject"}:
        return True
    return kind not in ("reschedule", "reassign") and not kinds <= {each.kind for each in effect.card.answers}


def overwrites(context: Context, answers: Sequence[Answer], effect: Effect) -> bool:
    """Whether the new answer sets the very field that the earlier one set, so that one write is enough."""
    operation, kind = effect.operation, effect.answer.kind
    roles = context.registry.roles_of(operation.action)
    name = {"reschedule": roles.date, "reassign": roles.person}.get(kind, "")
    return (
        any(each.kind == kind for each in answers)
        and not is_final(context, operation)
        and name in (operation.before or {})
        and isinstance(operation.requested.get(name), str | int)  # a list is added to
    )


def is_final(context: Context, operation: Operation) -> bool:
    configured = context.registry.find(operation.action, operation.requested)
    return configured is None or configured.action.irreversible


def reversal_of(context: Context, operation: Operation) -> Reversal | None:
    if not (configured := context.registry.find(operation.action, operation.requested)):
        return None
    try:
        if not (inverse := configured.action.inverse(configured.action.intent(operation))):
            return None
        action = f"{configured.provider.name}.{inverse.verb}"
        return Reversal(operation.id, action, parse_params(context.registry, action, inverse.params)[1])
    except HOOK_FAULTS as error:
        log.error("key=%s: its action could not say how to undo it: %s", operation.key, describe(error))
        return None
