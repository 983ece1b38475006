"""Carries out a model's tool call. Who acts, and under what key, is never the model's to say."""

import contextlib
import inspect
import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from ledger.model.errors import InvalidRequest, KeyConflict, NotFound, suggest
from ledger.model.operation import Json, Operation
from ledger.model.states import Outcome
from ledger.model.turns import StoredStep
from ledger.operations.request import require_name
from ledger.receipts.cards import plain_line
from ledger.receipts.steps import MAX_FOR_MODEL, as_step, for_model, shorten
from ledger.store import operations
from ledger.turns import record, steps
from ledger.turns.observing import judge_result
from ledger.turns.run import Run
from ledger.turns.tools import LOOKUP_TOOL
from trueup.cleaning import clean
from trueup.guarding import PAUSED, is_control_flow
from trueup.results import as_text
from trueup.turns import ToolResult

_REPEAT = "REPEAT: this call equals an earlier one for this message, and did nothing new. It counts ONCE."
NOT_CARRIED_OUT = "That was this message's earlier call. Your new call was NOT carried out."
_ERRORS = (Outcome.REFUSED, Outcome.FAILED, Outcome.REVERSED)
_NOTHING = "NOTHING ON RECORD | No action has been recorded in this conversation."


def call(run: Run, name: str, arguments: object, own: Mapping[str, Callable[..., Any]]) -> ToolResult:
    action = run.tools.action_for(name)
    try:
        parsed = parse_arguments(arguments)
        if not (action or name in own or name == LOOKUP_TOOL):
            raise InvalidRequest(f"There is no such tool.{suggest(name, [*own, *run.tools.names])}")
        if name in own and not action:
            require_name("name of a tool", name)
            inspect.signature(own[name]).bind(**parsed)
    except (InvalidRequest, TypeError) as error:
        run.context.store.write(
            steps.add_bad_call, run.turn.id, action or name, arguments, error, known=bool(action)
        )
        return refusal(error)
    if action:
        return _submit(run, action, parsed)
    return _run_own(run, name, own[name], parsed) if name in own else _look_up(run, parsed)


def parse_arguments(arguments: object) -> Json:
    if isinstance(arguments, str):
        with contextlib.suppress(ValueError, RecursionError):
            arguments = json.loads(arguments or "{}")
    arguments = arguments.model_dump() if isinstance(arguments, BaseModel) else arguments
    if arguments is not None and not isinstance(arguments, Mapping):
        raise InvalidRequest("The arguments must be one JSON object.")
    return dict(arguments or {})


def refusal(error: Exception) -> ToolResult:
    return ToolResult(
        shorten(f"NOT DONE (BAD CALL) | Nothing was changed. {plain_line(clean(str(error)))}", MAX_FOR_MODEL),
        True,
    )


def submit(run: Run, action: str, params: Json, approver: str | None = None) -> tuple[Operation, str]:
    """The operation that answers the call, and a warning if the call did nothing new."""
    try:
        operation, repeat = run.submit(action, params, approver=approver)
    except KeyConflict as conflict:
        return run.context.store.read(operations.require, conflict.key), NOT_CARRIED_OUT
    return operation, _REPEAT if repeat else ""


def as_result(name: str, operation: Operation, warning: str) -> ToolResult:
    """An unconfirmed result is not flagged as an error, because frameworks and models retry on that flag."""
    step = as_step(StoredStep(turn_id=0, kind="operation", name=name), operation)
    return ToolResult(for_model(step, warning=warning), step.outcome in _ERRORS or warning == NOT_CARRIED_OUT)


def _submit(run: Run, action: str, params: Json) -> ToolResult:
    try:
        operation, warning = submit(run, action, params)
    except InvalidRequest as error:
        return refusal(error)
    result = as_result(action, operation, warning)
    with contextlib.suppress(NotFound):
        run.context.store.write(
            steps.amend, run.turn.id, lambda step: step.operation_id == operation.id, shown=result.text
        )
    return result


def _run_own(run: Run, name: str, function: Callable[..., Any], arguments: Json) -> ToolResult:
    rule = run.tools.rule_for(name)
    new = steps.tool_call(run.turn.id, name, arguments, rule)
    begun, first = run.context.store.write(steps.begin_once, new)
    if not first:
        return ToolResult(for_model(begun, warning=f"{_REPEAT} It was not run again."), False)
    try:
        returned = function(**arguments)
    except Exception as error:
        if is_control_flow(error):
            paused = {"outcome": Outcome.REFUSED, "reason": PAUSED.reason}
            run.context.store.write(steps.amend, run.turn.id, lambda known: known.id == begun.id, **paused)
            raise
        returned = error  # it is recorded as unconfirmed
    if never_ran := inspect.iscoroutine(returned):
        returned.close()
        returned, rule = {"error": "it is async, and never ran"}, replace(rule, refused=lambda _: True)
    step = run.context.store.write(
        steps.record_result, judge_result(new, rule, returned, confirmed=None), begun.id
    )
    if never_ran:
        raise InvalidRequest(f"The tool {name} is async. Dispatch it through `ledger.aio`.")
    payload = type(returned).__name__ if isinstance(returned, Exception) else as_text(returned)
    # What a read returns is its whole point, so that is passed on uncut.
    text = (
        payload
        if step.outcome is Outcome.UNCHANGED
        else for_model(step, f"It returned: {payload[:MAX_FOR_MODEL]}")
    )
    run.context.store.write(steps.amend, run.turn.id, lambda known: known.id == step.id, shown=clean(text))
    return ToolResult(text, step.outcome in _ERRORS)


def _look_up(run: Run, arguments: Json) -> ToolResult:
    store, about = run.context.store, str(arguments.get("about") or "")
    lines = store.read(record.digest, run.turn.conversation, record.MOST_FACTS, about)
    lines = lines if about.strip() else lines[::-1]
    more, text = "\nThere are more. Ask about one by its reference.", ""
    for line in lines:
        if len(text) + len(line) + len(more) >= MAX_FOR_MODEL:
            text += more
            break
        text += f"\n{line}"
    text = text.strip() or _NOTHING
    step = StoredStep(turn_id=run.turn.id, kind="read", name=LOOKUP_TOOL, outcome=Outcome.UNCHANGED)
    store.write(steps.add, replace(step, arguments=clean(arguments), shown=text))
    return ToolResult(text, False)
