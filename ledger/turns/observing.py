"""What a tool's result proves. Pure. Nothing is done by default."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from ledger.actions.results import Result, read_result
from ledger.model.cleaning import clean
from ledger.model.errors import describe
from ledger.model.states import Outcome
from ledger.model.turns import StoredStep

log = logging.getLogger("trueup")


@dataclass(frozen=True)
class Rule:
    """What the host has declared about one of its own tools."""

    read_only: bool = False
    done: Callable[[Any], object] | None = None
    summary: str | None = None


def judge_result(step: StoredStep, rule: Rule, returned: object, *, confirmed: bool | None) -> StoredStep:
    """`confirmed` is the host's own read-back, and outranks whatever the tool says of itself."""
    result = _read(returned)
    step = replace(
        step, returned=clean(result.value), reference=clean(result.reference), url=clean(result.url)
    )
    if confirmed is not None and not rule.read_only:
        return replace(step, outcome=Outcome.DONE if confirmed else Outcome.FAILED, reason="read_back")
    if result.problem == "tool_error" or (rule.read_only and result.problem == "raised"):
        return replace(step, outcome=Outcome.REFUSED, reason=result.problem)
    if rule.read_only:
        return replace(step, outcome=Outcome.UNCHANGED, reason=result.problem)
    if result.problem is None and _passes(step.name, rule, result.value):
        return replace(step, outcome=Outcome.DONE, reason=None)
    return replace(step, outcome=Outcome.UNCONFIRMED, reason=result.problem or "unverified")


def _read(returned: object) -> Result:
    if isinstance(returned, BaseException):
        return Result(describe(returned), "raised", None, None)  # it may have written first
    try:
        return read_result(returned)
    except Exception as error:  # noqa: BLE001 - a foreign object's own methods may raise anything
        return Result(describe(error), "unverified", None, None)


def _passes(name: str, rule: Rule, value: object) -> bool:
    try:
        return bool(rule.done and rule.done(value))
    except Exception as error:  # noqa: BLE001 - a result that the rule cannot read is not done
        log.warning("tool=%s: its rule could not read the result: %s", name, describe(error))
        return False
