import pytest

from tests.executors.mcp.scripts import Scripted


@pytest.fixture
def server(lite):
    return Scripted(lite)
