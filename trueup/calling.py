"""The bot's half of `call` and `dispatch`: it runs its own function when the ledger says so."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any, TypeAlias

from trueup.errors import InvalidRequest, TrueupError, log
from trueup.guarding import PAUSED, is_control_flow
from trueup.receipts import Json, Record
from trueup.results import as_text
from trueup.tools import ToolCall, parse_arguments
from trueup.turns import Rule, ToolResult

Functions: TypeAlias = Mapping[str, Callable[..., Any]]


class BegunCall(Record):
    """With a `step`, run the bot's own tool and report. Without one, this is the call's result."""

    text: str
    is_error: bool
    step: int | None = None


class Calling(ABC):
    """What a turn needs for `call`, whether its ledger is in this process or behind a server."""

    @abstractmethod
    def begin_call(
        self, name: str, arguments: object, *, own: Collection[str], misfit: str | None, rule: Rule
    ) -> BegunCall:
        """`own` names the bot's tools. `misfit` says why its function cannot take these arguments."""

    @abstractmethod
    def report_call(self, step: int, name: str, answer: object, *, said: str, rule: Rule) -> ToolResult:
        """`answer` is what the function returned or raised, or `PAUSED`. `said` is that, for a model."""

    @abstractmethod
    def rule_for(self, tool: str) -> Rule:
        """What `tools.declare` has said of the tool."""

    def call(self, name: str, arguments: object = None, *, own: Functions | None = None) -> ToolResult:
        """Carries out a model's call: an action, `did_this_happen`, or one of the host's `own` functions."""
        if not isinstance(name, str):
            raise InvalidRequest("The name of a tool must be text.")
        if not (isinstance(own, Mapping | None) and all(map(callable, (own or {}).values()))):
            raise InvalidRequest("`own` maps the name of each of your tools to its function.")
        own, rule = own or {}, self.rule_for(name)
        misfit = _misfit(own[name], arguments) if name in own else None
        begun = self.begin_call(name, arguments, own=list(own), misfit=misfit, rule=rule)
        if begun.step is None:
            return ToolResult(begun.text, begun.is_error)

        def report(answer: object, rule: Rule = rule) -> ToolResult:
            said = type(answer).__name__ if isinstance(answer, Exception) else as_text(answer)
            try:
                result = self.report_call(begun.step or 0, name, answer, said=said, rule=rule)
            except (
                TrueupError
            ) as error:  # the tool has run, so an error would tell the caller something false
                log.warning("tool=%s: its result is not stored: %s", name, error)
                result = ToolResult(begun.text, rule.read_only and isinstance(answer, Exception))
            # What a read returns is its whole point, so that is passed on uncut.
            return ToolResult(said, False) if rule.read_only and not result.is_error else result

        try:
            answer = own[name](**parse_arguments(arguments))
        except Exception as error:
            if is_control_flow(error):
                report(PAUSED)
                raise
            answer = error
        if inspect.iscoroutine(answer):
            answer.close()
            report({"error": "it is async, and never ran"}, replace(rule, refused=lambda _: True))
            raise InvalidRequest(f"The tool {name} is async. Dispatch it through `ledger.aio`.")
        return report(answer)

    def dispatch(self, call: object, *, own: Functions | None = None) -> Json:
        """`call`, for an SDK's tool call. Returns the result in that SDK's format."""
        read = ToolCall.read(call)
        return read.answer(self.call(read.name, read.arguments, own=own))


def _misfit(function: Callable[..., Any], arguments: object) -> str | None:
    try:
        inspect.signature(function).bind(**parse_arguments(arguments))
    except (InvalidRequest, TypeError) as error:
        return str(error)
    return None
