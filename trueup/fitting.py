"""Fits a list of tools under a token budget, and never cuts one that was promised. Pure."""

import json
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from trueup.cleaning import require_name
from trueup.errors import InvalidRequest
from trueup.results import plain
from trueup.turns import Fit

Promises: TypeAlias = Mapping[str, Iterable[str]] | Iterable[str]


def estimate_tokens(tool: object) -> int:
    """About four bytes of JSON to a token. Pass the model's own counter where the ceiling is tight."""
    return math.ceil(len(json.dumps(plain(tool), separators=(",", ":"), default=str)) / 4)


def name_of(tool: object) -> str:
    """From an OpenAI, Anthropic or MCP definition. A vendor's built-in tool has only a type."""
    definition = plain(tool)
    if isinstance(definition, Mapping):
        inner = definition.get("function") or definition.get("custom")
        name = (inner if isinstance(inner, Mapping) else definition).get("name") or definition.get("type")
        require_name("name of a tool", name)
        return str(name)
    raise InvalidRequest("A tool must be an OpenAI, Anthropic or MCP definition, with a name.")


def read_promises(promised: Promises) -> dict[str, list[str]]:
    """The names of the tools that each source promises."""
    if not isinstance(promised, Iterable):
        raise InvalidRequest("`promised` maps each source to the names of its tools.")
    read: dict[str, list[str]] = {}
    for source, names in promised.items() if isinstance(promised, Mapping) else [("instructions", promised)]:
        for name in names if isinstance(names, Iterable) and not isinstance(names, str) else [names]:
            require_name("name of a promised tool", name)
            read.setdefault(str(source), []).append(name)
    return read


def fit_tools(tools: Sequence[Any], promised: Promises, budget: int, count: Callable[[Any], int]) -> Fit:
    if type(budget) is not int or budget < 0:
        raise InvalidRequest("The budget must be a whole number of tokens.")
    sources: dict[str, list[str]] = {}
    for source, names in read_promises(promised).items():
        for name in names:
            sources.setdefault(name, []).append(source)

    names, costs = [name_of(tool) for tool in tools], [as_cost(count(tool)) for tool in tools]
    used, cut = sum(costs), set()
    # Between equal costs the later one goes, as hosts tend to list what matters first.
    for index in sorted(range(len(tools)), key=lambda i: (costs[i], i), reverse=True):
        if used > budget and names[index] not in sources:
            cut.add(index)
            used -= costs[index]
    return Fit(
        tools=[tool for index, tool in enumerate(tools) if index not in cut],
        dropped={names[index]: costs[index] for index in sorted(cut)},
        missing={name: promisers for name, promisers in sources.items() if name not in names},
        budget=budget,
        headroom=budget - used,
    )


def as_cost(counted: Any) -> int:
    try:
        return int(counted)
    except (TypeError, ValueError, OverflowError):
        raise InvalidRequest("`count` must return a number of tokens.") from None
