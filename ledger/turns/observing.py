"""What a tool's result proves. Pure. Nothing is done by default."""

from dataclasses import replace
from typing import Any

from ledger.actions.refusals import Proof, what_error_proves
from ledger.actions.user_calls import HOOK_FAULTS
from ledger.model.errors import describe
from ledger.model.states import DECLARED_REFUSAL, SEEMS_REFUSED, Outcome
from ledger.model.turns import StoredStep
from trueup.cleaning import clean
from trueup.guarding import ask_rule
from trueup.results import Result, read_result
from trueup.turns import Rule


def judge_result(step: StoredStep, rule: Rule, returned: object, *, confirmed: bool | None) -> StoredStep:
    """`confirmed` is the host's own read-back, and outranks whatever the tool says of itself."""
    result, stored = _read(returned)
    step = replace(step, returned=stored, reference=clean(result.reference), url=clean(result.url))
    if confirmed is not None and not rule.read_only:
        return replace(step, outcome=Outcome.DONE if confirmed else Outcome.FAILED, reason="read_back")
    erred = result.problem in ("tool_error", "raised")
    if rule.read_only:
        return replace(step, outcome=Outcome.REFUSED if erred else Outcome.UNCHANGED, reason=result.problem)
    if erred:
        raised = returned if isinstance(returned, BaseException) else None
        match what_error_proves(result if raised is None else raised, rule.refused):
            case Proof.NOTHING_WRITTEN:
                return replace(step, outcome=Outcome.REFUSED, reason=DECLARED_REFUSAL)
            case Proof.SEEMS_REFUSED:
                return replace(step, outcome=Outcome.REFUSED, reason=SEEMS_REFUSED)
        return replace(
            step, outcome=Outcome.UNCONFIRMED, reason="unclear_error" if raised is None else "raised"
        )
    if result.problem is None and rule.done and ask_rule(rule.done, result.value):
        return replace(step, outcome=Outcome.DONE, reason=None)
    return replace(step, outcome=Outcome.UNCONFIRMED, reason=result.problem or "unverified")


def _read(returned: object) -> tuple[Result, Any]:
    """The reading, and its value as it is stored."""
    if isinstance(returned, BaseException):
        return Result(None, "raised", None, None), clean(describe(returned))
    try:
        result = read_result(returned)
        return result, clean(result.value)
    except HOOK_FAULTS as error:  # a foreign object's own methods may raise anything
        return Result(None, "unverified", None, None), clean(describe(error))
