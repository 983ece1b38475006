"""A turn's steps in words: for the person, for a screen, and for the model."""

from ledger.actions.verdicts import ABANDONED
from ledger.model.operation import Operation
from ledger.model.states import APPROVED, NEVER_CHECKED, SEEMS_REFUSED, STILL_ABSENT, Outcome
from ledger.model.turns import KEY_CONFLICT, StoredStep
from ledger.receipts.cards import plain_line, sentence
from ledger.receipts.receipt import as_receipt
from trueup.cleaning import without_controls
from trueup.turns import Step

MAX_FOR_MODEL = 499

_NOT_AGAIN = "Do NOT call it again, and do not say that it worked or that it failed."
_NOT_DONE = "Do not say that it was done."
_FOR_MODEL = {
    Outcome.DONE: ("DONE", ""),
    Outcome.UNCHANGED: ("NO CHANGE NEEDED", ""),
    Outcome.PARTIAL: ("ONLY PARTLY DONE", "Do not say that it was done in full, and do not call it again."),
    Outcome.QUEUED: ("NOT DONE YET (QUEUED)", _NOT_AGAIN),
    Outcome.AWAITING_APPROVAL: (
        "NOT DONE YET (AWAITING APPROVAL)",
        f"Say that it was requested. {_NOT_AGAIN}",
    ),
    Outcome.IN_PROGRESS: ("NOT DONE YET (PENDING)", _NOT_AGAIN),
    Outcome.UNCONFIRMED: ("UNCONFIRMED", _NOT_AGAIN),
    Outcome.REFUSED: ("NOT DONE (REFUSED)", _NOT_DONE),
    Outcome.FAILED: ("NOT DONE (FAILED)", _NOT_DONE),
    Outcome.REVERSED: ("NOT DONE (REVERSED)", _NOT_DONE),
}
_UNCONFIRMED = {
    "unrecorded": "no result was recorded",
    "empty": "its result was empty",
    "truncated": "its result was cut short",
    "raised": "it was interrupted",
    "unclear_error": "it ended in an error, and may have gone through all the same",
    "unverified": "its result was not verified",
    "unacknowledged": "your device has not confirmed it",
}


def as_step(step: StoredStep, operation: Operation | None) -> Step:
    source = operation or step
    return Step(
        id=step.id,
        kind=step.kind,
        name=step.name,
        outcome=source.outcome or Outcome.UNCONFIRMED,
        text=without_controls(operation.text if operation else _word(step)),
        reason=source.reason,
        reference=source.reference,
        url=source.url,
        receipt=as_receipt(operation) if operation else None,
    )


def as_fact(step: Step, room: int = 400) -> str:
    """State, reference and link come first, so that whatever cuts it short cuts only the sentence."""
    head = [_orders(step)[0], step.name]
    head += [f"ref {step.reference}"] if step.reference else []
    head += [step.url] if step.url and len(step.url) <= room // 2 else []
    return shorten(plain_line(" | ".join([*head, step.text])), room)


def for_model(step: Step, detail: str = "", *, warning: str = "") -> str:
    """The detail may be cut. The warning never is."""
    order = f"{warning} {_orders(step)[1]}".strip()
    room = MAX_FOR_MODEL - len(order) - 1
    return f"{shorten(plain_line(f'{as_fact(step, room)} {detail}'), room)} {order}".strip()


def _orders(step: Step) -> tuple[str, str]:
    if step.outcome is Outcome.QUEUED and step.reason == APPROVED:
        return "APPROVED, AND RUNS WHEN YOU CALL IT AGAIN", "Call it again now, with the same arguments."
    return _FOR_MODEL[step.outcome]


def rests_on_an_error(step: Step) -> bool:
    """A writing tool gave an error that no rule has vouched for, so it may have changed something."""
    return step.kind != "read" and step.reason in (
        SEEMS_REFUSED,
        STILL_ABSENT,
        NEVER_CHECKED,
        ABANDONED.reason,
    )


def shorten(text: str, room: int) -> str:
    return text if len(text) <= room else text[: room - 1] + "…"


def _word(step: StoredStep) -> str:
    """A tool's own words are never shown to the person."""
    what = plain_line(step.summary or f"the {step.name} step")
    if step.kind == "missing_tool":
        return sentence(f"the {step.name} tool was not available, so nothing could be done with it")
    if step.reason == KEY_CONFLICT:
        return sentence(f"a further request, for {what}, was not carried out: it differs from an earlier one")
    if step.outcome is Outcome.REFUSED:
        return sentence(f"{what} was refused" if step.kind != "bad_call" else f"{what} could not be started")
    if step.kind == "read":
        return sentence(f"{what} {'gave an error' if step.outcome is Outcome.FAILED else 'only read'}")
    if step.outcome is Outcome.DONE:
        return sentence(f"{what} went through" + (f" ({step.reference})" if step.reference else ""))
    if step.outcome is Outcome.FAILED:
        return sentence(f"{what} did not take effect")
    return sentence(f"{what} is not confirmed: {_UNCONFIRMED[step.reason or 'unverified']}")
