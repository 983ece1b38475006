"""The guarded copy of an agent, and of each agent that it can reach."""

import copy
import weakref
from typing import Any, ClassVar, TypeVar, cast

from agents import Agent, FunctionTool, Handoff, Tool

from trueup.openai_agents.approvals import pass_on_answers
from trueup.openai_agents.model import checked
from trueup.openai_agents.run import Context, Options, current, require_run
from trueup.openai_agents.tools import guard_tool

T = TypeVar("T")


class GuardedAgent(Agent[Any]):
    """Its fields are guarded as they are read, which covers cycles, `clone` and what is added later."""

    _copies: ClassVar["Copies"]

    def __getattribute__(self, name: str) -> Any:
        value = super().__getattribute__(name)
        if name in ("handoffs", "tools") and isinstance(value, list):
            value[:] = map(self._copies.of, value)
        elif name == "model":
            return checked(value)
        elif name == "tool_use_behavior" and (run := current.get()) and run.message.untold:
            return "run_llm_again"  # else the person would get the model's instructions, and no receipt
        return value

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, _unshared(value))

    async def get_system_prompt(self, run_context: Context) -> str | None:
        require_run().message.open(run_context)
        return await super().get_system_prompt(run_context)

    async def get_all_tools(self, run_context: Context) -> list[Tool]:
        if run := current.get():  # there is none while a `RunState` is being loaded
            run.message.open(run_context)
            await pass_on_answers(run, run_context)
        reads = self._copies.options.read_only
        tools = await super().get_all_tools(run_context)
        return [guard_tool(tool, reads) if isinstance(tool, FunctionTool) else tool for tool in tools]


class Copies:
    """One copy of each agent, because the SDK ties approvals and saved states to an agent's identity."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self._made = weakref.WeakValueDictionary[int, Any]()

    def of(self, item: T) -> T:
        """Takes an agent, a handoff or a tool. What leads to no unguarded agent is returned as it is."""
        if isinstance(item, GuardedAgent):
            return item
        if isinstance(item, Agent):
            return cast(T, self._made.get(id(item)) or self._made.setdefault(id(item), self._agent(item)))
        if isinstance(item, Handoff) and not isinstance(item.on_invoke_handoff, _GuardedHandoff):
            made = copy.copy(item)
            target = item._agent_ref and self.of(item._agent_ref())
            made.on_invoke_handoff = _GuardedHandoff(self, item, target)
            made._agent_ref = weakref.ref(target) if target else None
            return made
        if isinstance(item, FunctionTool) and self.of(item._agent_instance) is not item._agent_instance:
            tool = copy.copy(item)
            tool._agent_instance = self.of(item._agent_instance)
            return tool
        return item

    def _agent(self, agent: Agent[Any]) -> Agent[Any]:
        kind = type(agent)
        made: Agent[Any] = object.__new__(type(kind.__name__, (GuardedAgent, kind), {"_copies": self}))
        # Not by `setattr`, which takes a lock that the SDK holds while it reads `tools`.
        vars(made).update({name: _unshared(value) for name, value in vars(agent).items()})
        vars(made)["_original"] = agent  # while it lives, no other agent can take its id
        return made


def _unshared(value: T) -> T:
    """`clone` shares its lists, and those of the original must not come to hold guarded copies."""
    return copy.copy(value) if isinstance(value, list) else value


class _GuardedHandoff:
    def __init__(self, copies: Copies, handoff: Handoff[Any, Any], target: object) -> None:
        self._copies, self._handoff, self._target = copies, handoff, target  # the SDK's own reference is weak

    async def __call__(self, context: Context, arguments: str) -> Any:
        return self._copies.of(await self._handoff.on_invoke_handoff(context, arguments))
