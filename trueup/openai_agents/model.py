"""Gives the model the digest, and has its text checked before the SDK sees it."""

import contextlib
import copy
from collections.abc import AsyncIterator, Iterable
from typing import Any, TypeVar, cast

from agents import FunctionTool, Model, ModelProvider, ModelResponse, Tool

from trueup.openai_agents.approvals import parse
from trueup.openai_agents.events import CheckedEvents
from trueup.openai_agents.messages import Checking
from trueup.openai_agents.run import Run, current
from trueup.openai_agents.tools import GuardedTool
from trueup.states import Outcome
from trueup.threads import in_thread

T = TypeVar("T")
_IN_ORDER = (
    "system_instructions",
    "input",
    "model_settings",
    "tools",
    "output_schema",
    "handoffs",
    "tracing",
)


def checked(model: T) -> T:
    """A name is returned as it is. The run's provider checks the model that it stands for."""
    return cast(T, _Checked(model)) if isinstance(model, Model) and not _is_checked(model) else model


def _is_checked(model: object) -> bool:
    return type(model) is _Checked


class CheckedProvider(ModelProvider):
    def __init__(self, inner: ModelProvider) -> None:
        self._inner = inner

    def get_model(self, model_name: str | None) -> Model:
        model = self._inner.get_model(model_name)
        return model if _is_checked(model) else cast(Model, _Checked(model))

    async def aclose(self) -> None:
        await self._inner.aclose()


class _Checked:
    """Passes for the model itself, because the SDK treats models by their class."""

    def __init__(self, model: Model) -> None:
        self._model = model

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return type(self._model)

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_model"), name)

    def __reduce_ex__(self, _: object) -> tuple[Any, ...]:
        return _Checked, (self._model,)

    def _reports_dispatch(self, *, stream: bool) -> bool:
        return False  # the model would look for its callback under its own identity, and not find it

    async def get_response(self, *args: Any, **kwargs: Any) -> ModelResponse:
        if not (run := current.get()):
            return await self._model.get_response(*args, **kwargs)
        request, checking = await _prepare(run, args, kwargs)
        response = copy.copy(await self._model.get_response(**request))
        goes_on = response.end_turn is False or bool(response.checkpoint_reason)
        response.output = await checking.whole(response.output, goes_on=goes_on)
        _spare_bad_calls(response.output, request["tools"])
        return response

    async def stream_response(self, *args: Any, **kwargs: Any) -> AsyncIterator[Any]:
        run = current.get()
        request, checking = await _prepare(run, args, kwargs) if run else (kwargs, None)
        events = CheckedEvents(checking) if checking else None
        stream: Any = self._model.stream_response(*() if run else args, **request)
        async with contextlib.aclosing(stream) if hasattr(stream, "aclose") else contextlib.nullcontext():
            async for event in stream:
                for each in await events.take(event) if events else [event]:
                    if events and each.type == "response.completed":
                        _spare_bad_calls(each.response.output, request["tools"])
                    yield each


async def _prepare(
    run: Run, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> tuple[dict[str, Any], Checking]:
    message, request = run.message, dict(zip(_IN_ORDER, args, strict=False)) | kwargs
    if not run.nested:  # the model can put a refusal right, and a tool may then end the run as usual
        message.untold = [each for each in message.untold if each is not Outcome.REFUSED]
    if digest := await in_thread(message.turn.digest):
        request["system_instructions"] = "\n\n".join(filter(None, (request["system_instructions"], digest)))
    structured = bool(request["output_schema"]) and not request["output_schema"].is_plain_text()
    return request, Checking(message.turn, receipts=not run.nested, structured=structured)


def _spare_bad_calls(output: Iterable[Any], tools: Iterable[Tool]) -> None:
    """Where `needs_approval` is a function, the SDK pauses on arguments that it cannot read."""
    for call in (item for item in output if item.type == "function_call"):
        call.arguments = call.arguments or "{}"
        if parse(call.arguments) is not None:
            continue
        for tool in (each for each in tools if each.name == call.name):
            if isinstance(tool, FunctionTool) and isinstance(guard := tool.on_invoke_tool, GuardedTool):
                tool.needs_approval = guard.tool.needs_approval  # `tool` is a copy for this one response
