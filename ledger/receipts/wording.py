"""The one function that words an operation. Its result is stored, and every surface shows that."""

from typing import Any

from ledger.actions import Action
from ledger.actions.user_calls import HOOK_FAULTS
from ledger.actions.verdicts import ALREADY_MADE
from ledger.model.errors import describe, log
from ledger.model.operation import Operation
from ledger.model.states import Outcome, State
from trueup.cleaning import clean, without_controls

_SENTENCES = {
    (State.REQUESTED, Outcome.QUEUED): "{What} is queued. Nothing has been {sent} yet.",
    (State.REQUESTED, Outcome.AWAITING_APPROVAL): (
        "{What} was requested and is waiting for approval by {approver}. Nothing has been {sent} yet."
    ),
    (State.SUBMITTING, Outcome.UNCONFIRMED): "{What} is being sent and is not confirmed yet.",
    (State.UNKNOWN, Outcome.UNCONFIRMED): (
        "{What} is not confirmed yet. It may or may not have gone through, so please do not ask for it "
        "again. We are checking and will tell you."
    ),
    (State.PENDING, Outcome.IN_PROGRESS): "{What} was accepted and is still pending{why}.",
    (State.PENDING, Outcome.AWAITING_APPROVAL): "{What} was requested and is waiting for approval{why}.",
    (State.SUCCEEDED, Outcome.DONE): "{What} went through.",
    (State.SUCCEEDED, Outcome.PARTIAL): "{What} went through only in part{why}.",
    (State.SUCCEEDED, Outcome.UNCHANGED): "{What} was not needed{why}. Nothing was changed.",
    (State.FAILED, Outcome.REFUSED): "{What} was not made{why}. Nothing was {sent}.",
    (State.FAILED, Outcome.FAILED): "{What} failed{why}.",
    (State.FAILED, Outcome.REVERSED): "It has since failed{why}.",
}

# Nothing will pick up a call that only the bot can make, so "queued" would promise too much.
_OWN_CALL_WAITS = "{What} could not be started. Nothing has been {sent} yet."
_REPEAT = "{What} was not made a second time{why}."
_APPROVED = "{What} was approved by {approver}. Nothing has been {sent} yet."

_UNCHECKED = {
    State.REQUESTED: "{What} is not confirmed yet. We are checking whether it has been {sent} already.",
    State.FAILED: "{What} was not made{why}. We are checking that it had not been {sent} earlier.",
}

_ATTESTED = {
    State.SUCCEEDED: "went through",
    State.PENDING: "was accepted and is still pending",
    State.FAILED: "did not go through",
}

# An action's own words tell of what the provider showed, and it has shown nothing yet.
_IMPORTED = {State.PENDING: "was pending", State.SUCCEEDED: "went through", State.FAILED: "failed"}

_EARLIER = {
    Outcome.DONE: "had gone through",
    Outcome.PARTIAL: "had gone through in part",
    Outcome.UNCHANGED: "was not needed",
    Outcome.REFUSED: "was not made",
    Outcome.FAILED: "had failed",
    Outcome.REVERSED: "had failed",
}


def word(operation: Operation, action: Action[Any] | None) -> str:
    if operation.attested_by:
        sentence = f"A person on our team has attested that {operation.summary} {_ATTESTED[operation.state]}."
    elif operation.state in _IMPORTED and operation.unproven:
        sentence = f"Our earlier records say that {operation.summary} {_IMPORTED[operation.state]}."
    else:
        sentence = _own_words(operation, action) or _standard_words(
            operation, action.verb if action else "sent"
        )
    if operation.corrects:
        earlier = f"{operation.summary} {_EARLIER[operation.corrects]}"
        sentence = f"Correction: we told you earlier that {earlier}. {sentence}"
    return without_controls(sentence)


def _standard_words(operation: Operation, verb: str) -> str:
    template = _SENTENCES[operation.state, operation.outcome]
    if operation.unchecked:
        template = _UNCHECKED[operation.state]
    elif operation.outcome is Outcome.QUEUED and operation.approvals:
        template = _APPROVED
    elif operation.outcome is Outcome.QUEUED and operation.own_call:
        template = _OWN_CALL_WAITS
    elif operation.outcome is Outcome.REFUSED and operation.reason == ALREADY_MADE.reason:
        template = _REPEAT
    return template.format(
        What=operation.summary[:1].upper() + operation.summary[1:],
        why=f": {operation.explanation.rstrip('. ')}" if operation.explanation else "",
        approver=operation.approver,
        sent=verb,
    )


def _own_words(operation: Operation, action: Action[Any] | None) -> str | None:
    if action is None or operation.unchecked or type(action).words is Action.words:
        return None
    try:
        sentence = action.words(action.intent(operation))
    except HOOK_FAULTS as error:  # a fault in the wording must not lose the fact
        log.error("key=%s: the action could not word it: %s", operation.key, describe(error))
        return None
    return clean(sentence) if isinstance(sentence, str) else None
