from functools import partial

import pytest

from tests.support.langchain_bots import Bot, as_agent, as_graph


@pytest.fixture(autouse=True)
def _no_tracing(monkeypatch):
    monkeypatch.setenv("LANGSMITH_TRACING_V2", "false")


@pytest.fixture(params=["agent", "agent-async", "graph", "graph-async"])
def make(request, desk):
    """Runs the test on an agent and on a hand-built graph, each plain and awaited."""
    build = as_agent if "agent" in request.param else as_graph
    return partial(Bot, build=build, awaits="async" in request.param)
