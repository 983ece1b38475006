import asyncio
import contextlib
import os
import signal
import socket
import sys

import pytest

from executors.mcp.wire.session import Upstream, open_session
from ledger.actions import Trouble, runtime
from tests.support.mcp_desk import META, MODERN, PATIENCE, Desk, LineClient, is_running, wait_for


class Caller:
    """A session, driven from the test's thread."""

    def __init__(self, **upstream):
        self.heard = []
        upstream = Upstream(**{"timeout": PATIENCE} | upstream)
        self.session = open_session(upstream, lambda message, _: self.heard.append(message))

    def greet(self):
        runtime.run(self.session.greet())
        return self

    def ask(self, method, **params):
        return runtime.run(self.session.ask(method, params))

    def call(self, tool, **arguments):
        return self.ask("tools/call", name=tool, arguments=arguments)["result"]["structuredContent"]

    def trouble(self, tool="create_ticket", **arguments):
        with pytest.raises(Trouble) as caught:
            self.call(tool, **arguments)
        return caught.value.reason, caught.value.reached

    def start(self, key, tool, meta=None, **arguments):
        params = {"name": tool, "arguments": arguments, "_meta": meta or {}}
        request = {"jsonrpc": "2.0", "id": key, "method": "tools/call", "params": params}
        return asyncio.run_coroutine_threadsafe(self.session.exchange(request), runtime.current().loop)

    def close(self):
        runtime.run(self.session.close())


@pytest.fixture
def stack():
    with contextlib.ExitStack() as stack:
        yield stack


@pytest.fixture
def connect(stack):
    return lambda **upstream: stack.enter_context(contextlib.closing(Caller(**upstream)))


@pytest.fixture(params=["stdio", "json", "events"])
def reach(request, stack, connect):
    """Gives a caller for a desk, on each transport."""

    def reach(desk):
        if request.param == "stdio":
            return connect(command=desk.command)
        return connect(url=stack.enter_context(desk.http(stream=request.param == "events")).url)

    return reach


@pytest.fixture
def legacy(tmp_path):
    return Desk(tmp_path, "legacy")


@pytest.mark.parametrize("era", ["legacy", "modern"])
def test_it_finds_the_servers_revision(tmp_path, reach, era):
    desk = Desk(tmp_path, era)
    assert reach(desk).greet().call("create_ticket", title="Lamp")["number"] == 1
    assert len(desk.received("initialize")) == (era == "legacy")


def test_with_no_client_the_servers_questions_are_declined(legacy, reach):
    caller = reach(legacy).greet()
    reply = caller.call("echo", ask={"jsonrpc": "2.0", "id": 0, "method": "elicitation/create"})
    assert (reply["error"]["code"], caller.heard) == (-32601, [])


@pytest.mark.parametrize(("fault", "reason"), [("huge", "answer_too_large"), ("garbled", "bad_answer")])
def test_an_unreadable_answer_fails_only_its_own_request(legacy, reach, fault, reason):
    caller = reach(legacy).greet()
    other = caller.start(1, "echo", fault="wait")
    assert caller.trouble(fault=fault) == (reason, True)
    legacy.release()
    assert "result" in other.result(PATIENCE)[0]
    assert len(legacy.tickets) == len(legacy.received("initialize")) == 1


def test_a_cancelled_requests_late_answer_is_not_taken_for_the_next_under_its_id(legacy, reach):
    caller = reach(legacy).greet()
    first = caller.start(5, "echo", fault="wait", turn=1)
    wait_for(lambda: legacy.received("tools/call"))
    first.cancel()
    assert wait_for(lambda: legacy.received("notifications/cancelled"))[0]["params"] == {"requestId": 5}
    second = caller.start(5, "echo", fault="wait", turn=2)
    wait_for(lambda: len(legacy.received("tools/call")) == 2)
    legacy.release()
    answer, _ = second.result(PATIENCE)
    assert (answer["id"], answer["result"]["structuredContent"]["turn"], caller.heard) == (5, 2, [])
    assert legacy.received("tools/call")[1]["id"] != 5


def test_nothing_is_taken_from_the_server_while_the_flow_is_stopped(legacy, reach):
    caller, loop = reach(legacy).greet(), runtime.current().loop
    loop.call_soon_threadsafe(caller.session.flowing.clear)
    held = []
    for key in range(1, 4):
        held.append(caller.start(key, "create_ticket"))
        wait_for(lambda: len(legacy.tickets) == len(held))
    assert not any(each.done() for each in held)
    loop.call_soon_threadsafe(caller.session.flowing.set)
    assert [each.result(PATIENCE)[0]["id"] for each in held] == [1, 2, 3]


def test_a_death_fails_all_in_flight_and_the_next_use_restores_the_session(legacy, connect):
    caller = connect(command=legacy.command).greet()
    caller.ask("logging/setLevel", level="debug")
    for method, uri in [("subscribe", "a:1"), ("subscribe", "a:2"), ("unsubscribe", "a:1")]:
        caller.ask(f"resources/{method}", uri=uri)
    other = caller.start(1, "echo", fault="wait")
    assert caller.trouble(fault="die") == ("server_exited", True)
    assert other.exception(PATIENCE).reached
    before = len(legacy.lines)
    assert len(caller.call("search_tickets")["tickets"]) == 1
    again = legacy.received()[before:]
    assert [each["method"] for each in again] == [
        "initialize",
        "notifications/initialized",
        "logging/setLevel",
        "resources/subscribe",
        "tools/call",
    ]
    assert (again[3]["params"], caller.heard) == ({"uri": "a:2"}, [])


def test_a_child_that_died_while_idle_costs_no_request_and_leaves_no_grandchild(tmp_path, connect):
    desk = Desk(tmp_path, stubborn=True)
    caller = connect(command=desk.command).greet()
    child, grandchild = desk.pids
    os.kill(child, signal.SIGKILL)
    wait_for(lambda: not is_running(grandchild))
    assert caller.call("create_ticket")["number"] == 1


def test_a_crash_loop_is_braked(tmp_path, connect):
    desk = Desk(tmp_path)
    caller = connect(command=desk.command).greet()
    wait_for(lambda: caller.trouble(fault="die_first") == ("server_keeps_failing", False))
    assert len(desk.pids) == len(desk.received("tools/call")) >= 5
    wait_for(lambda: caller.start(1, "echo", META).exception(PATIENCE) is None)


def test_what_cannot_start_was_not_reached(tmp_path, connect):
    failure = connect(command=[str(tmp_path / "missing")]).start(1, "create_ticket").exception(PATIENCE)
    assert (failure.reason, failure.reached) == ("cannot_start", False)


def test_a_child_that_does_not_read_holds_back_what_follows(connect):
    caller = connect(command=["sleep", "120"], timeout=0.2)
    first = caller.start(1, "echo", text="x" * 2**22)
    failure = caller.start(2, "create_ticket").exception(PATIENCE)
    assert (failure.reason, failure.reached) == ("server_not_reading", False)
    caller.close()
    assert first.exception(PATIENCE).reached


def test_the_child_gets_the_environment_without_our_secrets(tmp_path, connect, monkeypatch):
    monkeypatch.setenv("TRUEUP_DATABASE_URL", "secret")
    monkeypatch.setenv("INHERITED", "yes")
    caller = connect(command=Desk(tmp_path).command, env={"OWN": "too"}, cwd=tmp_path).greet()
    seen = caller.call("echo", environment=["TRUEUP_DATABASE_URL", "INHERITED", "OWN"])
    assert seen == {"TRUEUP_DATABASE_URL": None, "INHERITED": "yes", "OWN": "too", "cwd": str(tmp_path)}


_LOOKS_UP = """
import os, sys, time
from executors.mcp.wire.session import Upstream, open_session
from ledger.actions import runtime
runtime.run(open_session(Upstream(command=sys.argv[1:]), print).greet())
if not (fork := os.fork()):
    time.sleep(120)
print(fork, flush=True)
sys.stdin.read()
"""


@pytest.mark.parametrize("end", ["exit", "kill"])
def test_no_child_outlives_a_process_that_never_closes(tmp_path, end):
    desk = Desk(tmp_path, stubborn=True)
    with LineClient([sys.executable, "-c", _LOOKS_UP, *desk.command], tmp_path) as process:
        fork = process.read()
        try:
            assert [is_running(pid) for pid in desk.pids] == [True, True]
            if end == "kill":
                process.process.kill()
            assert process.close() == (0 if end == "exit" else -signal.SIGKILL)
            wait_for(lambda: not any(map(is_running, desk.pids)))
        finally:
            os.kill(fork, signal.SIGKILL)


@pytest.mark.parametrize(
    ("fault", "reason", "reached"),
    [
        ("http_401", "unauthorised", False),
        ("http_403", "http_403", False),
        ("http_429", "rate_limited", False),
        ("http_307", "http_307", False),
        ("http_303", "http_303", True),
        ("http_502", "http_502", True),
        ("die", "connection_lost", True),
        ("cut", "no_answer", True),
    ],
)
def test_http_says_whether_the_server_may_have_acted_and_posts_once(
    tmp_path, stack, connect, fault, reason, reached
):
    desk = Desk(tmp_path)
    caller = connect(url=stack.enter_context(desk.http()).url).greet()
    assert caller.trouble(fault=fault) == (reason, reached)
    assert len(desk.received("tools/call")) == 1
    assert caller.call("echo", still="there") == {"still": "there"}


def test_an_address_where_nothing_listens_was_not_reached(connect):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        caller = connect(url=f"http://127.0.0.1:{held.getsockname()[1]}/mcp")
        failure = caller.start(1, "create_ticket").exception(PATIENCE)
    assert (failure.reason, failure.reached) == ("unreachable", False)


def test_a_legacy_http_session_is_listened_to_resumed_renewed_and_ended(legacy, stack, connect):
    server = stack.enter_context(legacy.http())
    caller = connect(url=server.url, headers={"Authorization": "Bearer ours"}).greet()
    server.pushes.put(b'{"jsonrpc":"2.0","method":"notifications/tools/list_changed"}')
    assert wait_for(lambda: caller.heard)[0]["method"] == "notifications/tools/list_changed"
    assert caller.call("create_ticket", fault="resume")["number"] == 1
    server.sessions.clear()
    assert caller.trouble() == ("session_expired", False)
    assert caller.call("create_ticket")["number"] == 2
    assert len(server.sessions) == 1
    caller.close()
    assert server.sessions == set()
    assert {headers["Authorization"] for _, headers in server.requests} == {"Bearer ours"}
    assert server.requests[-1][1]["MCP-Protocol-Version"] == "2025-11-25"


def test_a_modern_http_request_carries_its_headers_and_a_4xx_is_its_answer(tmp_path, stack, connect):
    server = stack.enter_context(Desk(tmp_path, "modern").http())
    caller = connect(url=server.url).greet()
    caller.call("search_tickets", query="lamp")
    sent = {name: value for name, value in server.requests[-1][1].items() if name.lower().startswith("mcp-")}
    assert sent == {
        "MCP-Protocol-Version": MODERN,
        "Mcp-Method": "tools/call",
        "Mcp-Name": "search_tickets",
        "Mcp-Param-Query": "lamp",
    }
    assert caller.ask("no/such")["error"] == {"code": -32601, "message": "No method"}
