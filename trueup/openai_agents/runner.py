"""Stands before the SDK's runner. No hook of an agent is shown the session, or the model of a `RunConfig`."""

import asyncio
import contextlib
import copy
from collections.abc import Iterator
from typing import Any

from agents import Agent, RunConfig, RunResult, RunResultStreaming, RunState, UserError
from agents.run import AgentRunner, get_default_agent_runner, set_default_agent_runner
from agents.run_internal.model_provider_lifecycle import (
    _close_runner_owned_model_provider,
    _normalize_run_config_for_runner,
)

from trueup.openai_agents.agent import GuardedAgent
from trueup.openai_agents.model import CheckedProvider, checked
from trueup.openai_agents.run import Message, Run, called_agent, current
from trueup.threads import in_thread

_closing: set[asyncio.Task[None]] = set()  # the event loop holds a task only weakly


def install() -> None:
    if not isinstance(runner := get_default_agent_runner(), _Runner):
        set_default_agent_runner(_Runner(runner))


class _Runner(AgentRunner):
    """The runs of other agents go to the runner that was there before, unchanged."""

    def __init__(self, inner: AgentRunner) -> None:
        self._inner = inner

    async def run(self, starting_agent: Agent[Any], input: Any, **kwargs: Any) -> RunResult:  # noqa: A002
        if not isinstance(agent := _as_called(starting_agent), GuardedAgent):
            with _running(None):
                return await self._inner.run(agent, input, **kwargs)
        call, finished = _Call(agent, input, kwargs), False
        try:
            with _running(call.run):
                result = await self._inner.run(agent, input, **call.kwargs)
            finished = result.final_output is not None
            return result
        finally:
            call.end(finished=finished)
            await call.close()

    def run_sync(self, starting_agent: Agent[Any], input: Any, **kwargs: Any) -> RunResult:  # noqa: A002
        if isinstance(starting_agent, GuardedAgent):
            return super().run_sync(starting_agent, input, **kwargs)  # which calls `run`
        with _running(None):
            return self._inner.run_sync(starting_agent, input, **kwargs)

    def run_streamed(self, starting_agent: Agent[Any], input: Any, **kwargs: Any) -> RunResultStreaming:  # noqa: A002
        if not isinstance(agent := _as_called(starting_agent), GuardedAgent):
            with _running(None):
                return self._inner.run_streamed(agent, input, **kwargs)
        call = _Call(agent, input, kwargs)
        try:
            with _running(call.run):
                result = self._inner.run_streamed(agent, input, **call.kwargs)
        except BaseException:
            call.end(finished=False)
            raise

        def end(_: object) -> None:
            call.end(finished=result.final_output is not None)
            _closing.add(task := asyncio.create_task(call.close()))
            task.add_done_callback(_closing.discard)

        if result.run_loop_task:
            result.run_loop_task.add_done_callback(end)
        return result


class _Call:
    def __init__(self, agent: GuardedAgent, given: object, kwargs: dict[str, Any]) -> None:
        config, self._owns_provider = _normalize_run_config_for_runner(kwargs.get("run_config"))
        self._finished = False
        self._provider, self._state = config.model_provider, given if isinstance(given, RunState) else None
        if self._state and not isinstance(self._state._current_agent, GuardedAgent):
            raise UserError("This state belongs to an unguarded agent. Load it with the guarded one.")
        parent = current.get() if agent is called_agent.get() else None
        session, previous = kwargs.get("session"), kwargs.get("previous_response_id")
        conversation = kwargs.get("conversation_id")
        has_history = bool(session is not None or previous or (isinstance(given, list) and not conversation))
        message = Message(
            agent._copies.options, agent, session, conversation, config.group_id, previous, has_history
        )
        self.run = Run(parent.message if parent else message, nested=bool(parent), paused=self._state)
        self.kwargs: Any = kwargs | {"run_config": _checking(config)}
        if self._state and self._state._context and not parent:
            message.take_from(self._state._context)

    def end(self, *, finished: bool) -> None:
        self._finished = finished
        context = self._state._context if self._state else None if finished else self.run.message.context
        if context and not self.run.nested:
            self.run.message.keep_in(context)

    async def close(self) -> None:
        """The SDK closes a provider that it made, but takes the one in our `RunConfig` for the bot's."""
        if self._finished and self.run.message.context and not self.run.nested:
            await in_thread(self.run.message.turn.finish)  # a tool's output, or JSON, may have ended it
        if self._owns_provider:
            await _close_runner_owned_model_provider(self._provider)


def _as_called(agent: Agent[Any]) -> Agent[Any]:
    """The tool that `as_tool` makes runs the original, and not the guarded copy."""
    called = called_agent.get()
    return called if called and vars(called).get("_original") is agent else agent


def _checking(config: RunConfig) -> RunConfig:
    config = copy.copy(config)
    config.model = checked(config.model)
    config.model_provider = CheckedProvider(config.model_provider)
    return config


@contextlib.contextmanager
def _running(run: Run | None) -> Iterator[None]:
    outer, called = current.set(run), called_agent.set(None)
    try:
        yield
    finally:
        current.reset(outer)
        called_agent.reset(called)
