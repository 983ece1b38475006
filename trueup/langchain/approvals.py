"""Pauses a run for a recipe's approver, and reads the answer that it is resumed with.

LangGraph runs a paused node again from its top, and hands out the answers by position. So each call must take
its own answers, all of them and in the same order every time.
"""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

from langchain_core.runnables import ensure_config
from langgraph.errors import GraphInterrupt
from langgraph.types import interrupt

from trueup.guarding import Guarded
from trueup.langchain.turns import configured

_WORDS = {"approve": True, "reject": False}


@dataclass
class _Node:
    lock: threading.Lock = field(default_factory=threading.Lock)
    steps: dict[str, Guarded] | None = None
    paused: tuple[Any, ...] = ()


_nodes: WeakKeyDictionary[Any, _Node] = WeakKeyDictionary()
_nodes_lock = threading.Lock()


def can_pause() -> bool:
    """Without a checkpointer, a run that pauses can never be resumed."""
    return configured("__pregel_checkpointer") is not None


def ask_approver(step: Guarded, arguments: Mapping[str, Any]) -> bool | None:
    """Pauses until the answer is clear. Where nobody is waited for, it only skips the stored answers."""
    if not (step.approver and can_pause()):
        return None
    description = step.receipt.text if step.receipt else step.text
    question = {
        "action_requests": [{"name": step.tool, "args": dict(arguments), "description": description}],
        "review_configs": [{"action_name": step.tool, "allowed_decisions": list(_WORDS)}],
        "approver": step.approver,
        "card": step.card,
    }
    try:
        while (answer := _read(interrupt(question))) is None:
            pass
    except GraphInterrupt:
        if step.card:
            raise
    return answer if step.card else None


def shares_node() -> bool:
    """`create_agent` sends each call to a task of its own. A bare `ToolNode` runs them all in one."""
    path = ensure_config().get("metadata", {}).get("langgraph_path") or [None]
    return bool(path[0] == "__pregel_pull")


def once_for_node(ask_all: Callable[[], dict[str, Guarded]]) -> dict[str, Guarded]:
    """Calls that share a node race for its answers. So the first asks for all, and the others wait."""
    with _nodes_lock:
        node = _nodes.setdefault(configured("__pregel_read"), _Node())  # made anew for each run of a node
    with node.lock:
        if node.steps is None:
            node.steps = {}
            try:
                node.steps = ask_all()
            except GraphInterrupt as pause:
                node.paused = pause.args  # the exception's traceback would keep the key alive
        if node.paused:
            raise GraphInterrupt(*node.paused)
        return node.steps


def _read(answer: object) -> bool | None:
    match answer:
        case bool():
            return answer
        case str():
            return _WORDS.get(answer.strip().lower())
        case {"decisions": [only]} | [only] | {"type": str(only)}:
            return _read(only)
    return None
