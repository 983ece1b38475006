"""Who gets in to `/mcp/NAME`, what crosses to the server, and what bad input meets."""

import asyncio
import json

import pytest

from executors.mcp.wire.messages import MAX_MESSAGE
from tests.support.api import SECRETS, TOKENS
from tests.support.loopback import Loopback
from tests.support.mcp_http import HELLO, Raw, official, request, text_of
from tests.support.servers import free_port, wait_for
from worker.web.mcp import endpoints


def test_it_takes_the_token_of_a_bot_or_an_operator(site, kind):
    api = site.serve(kind)
    for role, status in {None: 401, "viewer": 403}.items():
        client = Raw(api, role=role)
        answers = [client.start("initialize", HELLO), client.send("GET"), client.send("DELETE")]
        assert [answer.status for answer in answers] == [status] * 3
    assert Raw(api, role=None).start("ping", headers={"Authorization": "Bearer wrong"}).status == 401
    assert site.desk.lines == []
    for role in ("bot", "operator"):
        assert Raw(api, role=role).greet().start("ping").last()["result"] == {}
    assert api.post("/mcp/stripe", request("ping", {})).problem == (404, "no_such_route")
    assert "/mcp" not in api.get("/v1/openapi.json").text


def test_an_origin_must_be_loopback_or_listed(site, kind):
    api = site.serve(kind, origins=["https://chat.example"])
    client = Raw(api, "modern")
    for origin in ("https://other.example", "http://chat.example", "http://localhost.example", "null", "//["):
        assert client.call("create_ticket", headers={"Origin": origin}).refusal() == (403, -32600)
        assert client.send("GET", headers={"Origin": origin}).status == 403
    assert site.desk.lines == []

    async def echo(origin):
        async with official(api, "modern", {"Origin": origin}) as connected:
            return (await connected.call_tool("echo", {"a": 1})).structured_content

    for origin in ("https://chat.example", "http://localhost:3000", "http://127.0.0.1", "http://[::1]:80"):
        assert asyncio.run(echo(origin)) == {"a": 1}


def test_only_listed_headers_and_the_providers_own_go_upstream(site, era):
    api = site.serve("url", headers={"X-Api-Key": "the-desks-key"})
    given = {"Cookie": "a=b", "Trueup-Conversation": "c7", "X-Api-Key": "mine", "traceparent": "00-ab-cd-01"}

    async def use():
        async with official(api, era, given) as client:
            await client.call_tool("create_ticket", {"title": "Lamp", "body": "Broken"})
            await client.call_tool("echo", {})

    asyncio.run(use())
    assert len(site.upstream.requests) >= 4
    for _, headers in site.upstream.requests:
        assert headers.get_all("X-Api-Key") == ["the-desks-key"]
        assert not {"authorization", "cookie", "trueup-conversation"} & set(map(str.lower, headers))
        assert SECRETS["bot"] not in str(headers)
    assert any(headers["traceparent"] == "00-ab-cd-01" for _, headers in site.upstream.requests)
    assert [receipt.outcome for receipt in site.world.ledger.receipts(conversation="c7")] == ["done"]


def test_a_child_is_not_given_the_token(site, era, monkeypatch):
    monkeypatch.setenv("BOT_TOKEN", SECRETS["bot"])
    monkeypatch.setenv("FOR_THE_DESK", "kept")
    monkeypatch.setitem(TOKENS, "bot", {"role": "bot", "secret": "${BOT_TOKEN}"})
    api = site.serve("command")

    async def use():
        async with official(api, era) as client:
            names = ["BOT_TOKEN", "FOR_THE_DESK"]
            return (await client.call_tool("echo", {"environment": names})).structured_content

    seen = asyncio.run(use())
    assert (seen["BOT_TOKEN"], seen["FOR_THE_DESK"]) == (None, "kept")
    assert not any(SECRETS["bot"].encode() in line for line in site.desk.lines)


@pytest.mark.parametrize("status", [401, 403, 307])
def test_the_servers_refusal_of_us_is_not_the_clients_fault(site, status):
    client = Raw(site.serve("url")).greet()
    for answer in (client.call("echo", fault=f"http_{status}") for _ in ("touched", "relayed")):
        assert answer.refusal() == (200, -32603)
        assert "Location" not in answer.response.headers
    answer = client.call("create_ticket", title="Lamp", body="", fault=f"http_{status}")
    assert (answer.status, answer.last()["result"]["isError"]) == (200, True)
    assert len(site.calls("create_ticket")) == 1


@pytest.mark.parametrize("status", [401, 400])
def test_the_servers_challenge_and_cookies_stay_with_us(site, status):
    def challenge(handler):
        handler.send_response(status)
        for name in ("WWW-Authenticate", "Set-Cookie"):
            handler.send_header(name, "a=b")
        handler.end_headers()

    with Loopback(challenge) as upstream:
        answer = Raw(site.serve("url", url=upstream.url)).send("GET")
        assert answer.status == {401: 502, 400: 400}[status]
        assert not {"www-authenticate", "set-cookie"} & set(map(str.lower, answer.response.headers))


def test_bad_input_gets_an_error_and_the_relay_goes_on(site, kind):
    client = Raw(site.serve(kind)).greet()
    before = site.desk.lines
    write = request("tools/call", {"name": "create_ticket", "arguments": {}})
    del write["id"]
    assert client.send("POST", b'{"jsonrpc":').refusal() == (400, -32700)
    assert client.send("POST", b"[" * 100_000).refusal() == (400, -32700)
    assert client.send("POST", {"id": 1}).refusal() == (400, -32600)
    assert client.send("POST", write).refusal() == (400, -32600)
    assert client.send("POST", [write]).status == 202
    assert client.send("PUT", {}).refusal() == (405, -32600)
    huge = client.call("echo", key=7, text="x" * MAX_MESSAGE)
    assert (huge.status, huge.last()["id"]) == (413, 7)
    assert [line for line in site.desk.lines[len(before) :] if b"initialized" not in line] == []
    large = "x" * 3_000_000
    assert json.loads(text_of(client.call("echo", text=large).last())) == {"text": large}


def test_each_write_of_a_batch_is_recorded(site, kind):
    client = Raw(site.serve(kind)).greet()
    write = {"name": "create_ticket", "arguments": {"title": "Lamp", "body": "Broken"}}
    batch = [request("tools/call", write, "a"), request("ping", {}, "b"), {"jsonrpc": "2.0", "method": "x"}]
    answers = {each["id"]: each["result"] for each in client.send("POST", batch)}
    assert (answers["a"]["structuredContent"]["number"], answers["b"], len(answers)) == (1, {}, 2)
    assert site.world.states() == ["succeeded"]
    assert client.send("POST", batch, {"Mcp-Session-Id": "gone"}).status == 404


def test_streams_leave_room_for_calls_and_for_the_api(site, monkeypatch):
    monkeypatch.setattr(endpoints, "MAX_OPEN", 4)
    api = site.serve("url")
    client = Raw(api).greet()
    streams = [client.send("GET") for _ in range(2)]
    assert [stream.status for stream in streams] == [200, 200]
    assert client.send("GET").refusal() == (503, -32603)
    calls = [client.call("echo", key, fault="wait") for key in (1, 2)]
    wait_for(lambda: len(site.calls("echo")) == 2)
    assert client.start("ping").refusal() == (503, -32603)
    assert api.get("/v1/openapi.json").status == 200
    site.desk.release()
    assert all("result" in call.last() for call in calls)
    streams[0].hang_up()
    wait_for(lambda: client.send("GET").status == 200)


@pytest.mark.parametrize("kind", ["url", "command"])
def test_a_server_that_cannot_be_reached_gives_an_error(site, kind):
    nowhere = {"url": f"http://127.0.0.1:{free_port()}"} if kind == "url" else {"command": ["./missing"]}
    api = site.serve(kind, **nowhere)
    assert Raw(api).start("initialize", HELLO).refusal() == (200, -32603)
    assert Raw(api, "modern").call("create_ticket", title="Lamp", body="").last()["result"]["isError"]
    assert site.world.states() == ["failed"]


def test_a_server_with_no_mcp_provider_imports_none_of_this(lite):
    lite.configure(tokens=TOKENS)
    code = (
        "import sys, ledger, worker.web.app as web; web.make_app(ledger.Ledger.open());"
        "print([name for name in sys.modules if '.mcp' in name or 'worker.gateway' in name])"
    )
    process = lite.start(code=code)
    assert (process.wait(), process.output()) == (0, "[]\n")
