"""Calls one of the bot's own tools for real, to see whether its recipe finds a lost write."""

import asyncio
import inspect
import uuid
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from typing import Any

from executors.testing.direct import read_afresh
from executors.testing.drill_results import DrillResult, show
from ledger import Guarded, InvalidRequest, Ledger, Outcome
from ledger.actions import Absent, Duplicated, Finding, Json, Succeeded, runtime
from ledger.model.operation import Operation
from ledger.operations.lookup.reconcile import Reconciler
from trueup.guarding import accepted_by

_UNUSED, _LOST, _MISSING = (
    "look up a call that was never made",
    "lose the response",
    "aim at a record that does not exist",
)


class RecipeDrill:
    def __init__(
        self, ledger: Ledger, tool: str, function: Callable[..., Any] | None, patience: timedelta
    ) -> None:
        tools = ledger.context.registry.tools
        self._ledger, self._tool, self._patience = ledger, tools.tool(tool), patience
        if not self._tool.has_lookup:
            raise InvalidRequest(f"[tools.{tool}] has no lookup, so there is nothing to prove.")
        if (function := function or tools.function_of(tool)) is None:
            raise InvalidRequest(
                f'The drill has to call the tool. Add function = "module:name" to [tools.{tool}].'
            )
        self._function, self._conversation = function, f"drill-{uuid.uuid4().hex[:12]}"

    def run(self, params: Json, other: Json, missing: Json | None) -> list[DrillResult]:
        if params == other:
            raise InvalidRequest("The other parameters must differ from the first.")
        first = self._call("first", params, self._function)
        if first.outcome is not Outcome.DONE or first.key is None:
            cause = "The tool did not report a success. Give arguments that cause a write."
            skipped = (
                DrillResult(name, None, cause="The first call failed.") for name in (_UNUSED, _LOST, _MISSING)
            )
            return [DrillResult("do it and read it back", False, first.text, cause=cause), *skipped]
        made = self._ledger.operation(first.key)
        return [
            self._read_back(made),
            self._look_for_nothing(made),
            self._lose(other),
            self._aim_at_nothing(missing),
        ]

    def _read_back(self, made: Operation) -> DrillResult:
        found, cause = self._read(made, wait=True), None
        if not isinstance(found, Succeeded):
            cause = _why_not(found)
        elif self._tool.recipe.reference and str(made.reference).lstrip("#") != str(found.reference).lstrip(
            "#"
        ):
            cause = "The recipe's `reference` does not give the id that the lookup gives."
        return DrillResult("do it and read it back", not cause, made.text, show(found), cause)

    def _look_for_nothing(self, made: Operation) -> DrillResult:
        """The same arguments under another key."""
        if not self._tool.leaves_marker:
            cause = (
                "The recipe has no `marker` or `key`, so its lookup cannot tell this write from an equal one."
            )
            return DrillResult(_UNUSED, None, cause=cause)
        found = self._read(replace(made, key=f"unused-{uuid.uuid4().hex}"), wait=False)
        wrong = (
            "It finds a record that does not hold the marker."
            if isinstance(found, Succeeded)
            else _why_not(found)
        )
        return DrillResult(
            _UNUSED, isinstance(found, Absent), "", show(found), None if isinstance(found, Absent) else wrong
        )

    def _lose(self, other: Json) -> DrillResult:
        def lossy(**arguments: Any) -> None:
            if inspect.isawaitable(answer := self._function(**arguments)):
                asyncio.run(asyncio.wait_for(answer, None))
            raise _ThrownAway

        lost = self._call("lost", other, lossy)
        if lost.outcome is not Outcome.UNCONFIRMED or not isinstance(lost.error, _ThrownAway) or not lost.key:
            cause = "The tool raised, or the `refused` rule names an error that it has never seen."
            return DrillResult(_LOST, False, lost.text, cause=cause)
        found = self._read(self._ledger.operation(lost.key), wait=True)
        [result] = runtime.run(Reconciler(self._ledger.context).run([self._ledger.operation(lost.key)]))
        settled = result.after.outcome is Outcome.DONE
        return DrillResult(
            _LOST, settled, result.after.text, show(found), None if settled else _why_not(found)
        )

    def _aim_at_nothing(self, missing: Json | None) -> DrillResult:
        if missing is None:
            return DrillResult(_MISSING, None, cause="No parameters for a missing record were given.")
        step = self._call("missing", missing, self._function)
        cause = "It says ok for a record that does not exist." if step.outcome is Outcome.DONE else None
        return DrillResult(_MISSING, not cause, step.text, cause=cause)

    def _call(self, name: str, arguments: Json, function: Callable[..., Any]) -> Guarded:
        """As the approver, if there is one, so that nobody is asked."""
        actor = self._tool.recipe.approver or "drill"
        turn = self._ledger.turn(
            conversation=f"{self._conversation}-{name}", message_id=name, actor=actor, text=""
        )
        return turn.guard(self._tool.name, arguments, function, accepts=accepted_by(self._function))

    def _read(self, operation: Operation, *, wait: bool) -> Finding:
        return read_afresh(self._ledger, operation, by_key=True, patience=wait * self._patience)


class _ThrownAway(TimeoutError):
    pass


def _why_not(found: Finding) -> str:
    if isinstance(found, Absent):
        return "The lookup finds nothing: the marker does not survive, or `lookup_lag` is too short."
    if isinstance(found, Duplicated):
        return "More than one record holds the marker."
    return "The lookup raised, or gave what is neither an id, a record nor None."
