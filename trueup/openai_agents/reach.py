"""Whether a run could write through a tool that the adapter cannot guard."""

from collections.abc import Collection
from typing import Any

import agents
from agents._run_state_agent_identity import _iter_agent_graph
from agents.sandbox import SandboxAgent

_GUARDED_OR_HARMLESS = (
    agents.FunctionTool,
    agents.WebSearchTool,
    agents.FileSearchTool,
    agents.ToolSearchTool,
    agents.ImageGenerationTool,
    agents.CodeInterpreterTool,
    agents.ProgrammaticToolCallingTool,
)


def writes_out_of_reach(start: agents.Agent[Any], read_only: Collection[str]) -> bool:
    """A stored prompt and a sandbox bring tools of their own, and a hand-made `Handoff` may lead anywhere."""
    return any(
        agent.prompt is not None
        or isinstance(agent, SandboxAgent)
        or any(isinstance(each, agents.Handoff) and not each._agent_ref for each in agent.handoffs)
        or any(
            not isinstance(tool, _GUARDED_OR_HARMLESS) and tool.name not in read_only for tool in agent.tools
        )
        for agent in _iter_agent_graph(start)
    )
