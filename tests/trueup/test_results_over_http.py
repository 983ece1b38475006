"""Whatever a tool gives is judged through `connect` as it is through `open`."""

import enum
import json
from datetime import date
from decimal import Decimal
from types import SimpleNamespace
from urllib.request import Request, urlopen

import pytest
import requests
import urllib3

import trueup
from tests.support.api import SECRETS, serving

HUGE = "word " * 210_000  # each is more than a request can hold
ROWS = [{"row": n, "text": "é" * 200} for n in range(2600)]


class Status(enum.Enum):
    BAD = "failed"


class Unreadable:
    def to_dict(self):
        raise RuntimeError


class Refusal(Exception):
    code = "too_long"

    def __init__(self, status):
        super().__init__(HUGE)
        self.response = SimpleNamespace(status_code=status, headers={"Authorization": "secret"})

    @property
    def broken(self):
        raise RuntimeError


def is_refusal(error):
    return isinstance(error, Refusal) and (error.response.status_code, error.code) == (400, "too_long")


def nested(depth):
    return {"id": 7, "inner": nested(depth - 1)} if depth else {}


def plain_answers():
    return {
        "nothing": None,
        "false": False,
        "bytes": b'{"id": 7}',
        "odd values": {"id": 7, "at": date(2030, 1, 1), "sum": Decimal("1.5"), "n": float("nan"), "t": "\0"},
        "an enum": {"status": Status.BAD},
        "deep": nested(100),
        "huge text": HUGE + " #7",
        "huge text that was cut": HUGE + " [truncated]",
        "huge list": ROWS,
        "an id after much else": {"rows": ROWS, "text": HUGE, "id": 7},
        "an error after much else": {str(n): "x" * 200 for n in range(5000)} | {"error": "no such user"},
        "a status after much else": {str(n): dict.fromkeys(range(300), 0) for n in range(500)}
        | {"status": 404},
        "huge JSON text with an error": json.dumps({"rows": ROWS, "ok": False}),
        "a huge error": {"error": "no such user", "detail": HUGE},
        "a small error": {"error": "no such user"},
        "an exception inside": {"error": ValueError()},
        "a response of 201": urllib3.HTTPResponse(b'{"id": 7}', status=201),
        "a response of 404": urllib3.HTTPResponse(b"", status=404),
        "a response of 502": urllib3.HTTPResponse(b"", status=502),
        "a timeout": TimeoutError("\ud83d"),
        "a refusal": Refusal(400),
        "a fault": Refusal(504),
    }


def framework_answers():
    httpx = pytest.importorskip("httpx")
    mcp = pytest.importorskip("mcp.types")
    message = pytest.importorskip("langchain_core.messages").ToolMessage

    def result(text, **more):
        return mcp.CallToolResult.model_validate({"content": [{"type": "text", "text": text}], **more})

    request = httpx.Request("POST", "http://127.0.0.1/tickets")
    return {
        "httpx 201": httpx.Response(201, json={"id": 7}, request=request),
        "httpx 400": httpx.Response(400, request=request),
        "httpx 503": httpx.Response(503, request=request),
        "MCP": result('{"number": 7}'),
        "MCP structured": result(HUGE, structuredContent={"id": 7}),
        "MCP error": result("no such user", isError=True),
        "MCP fault": result("upstream timed out", isError=True),
        "message": message('{"id": 7}', tool_call_id="1"),
        "message error": message("no such user", tool_call_id="1", status="error"),
        "huge message": message(json.dumps({"rows": ROWS, "id": 7}), tool_call_id="1"),
    }


def judged(ledger, conversation, name, answer):
    def tool(name):
        if isinstance(answer, Exception):
            raise answer
        return answer

    turn = ledger.turn(conversation=conversation, message_id=name, actor="bot", text="Please")
    write = turn.guard("write", {"name": name}, tool).receipt
    ruled = turn.guard("ruled", {"name": name}, tool).outcome if isinstance(answer, Exception) else None
    read = turn.guard("read", {"name": name}, tool, rule=trueup.Rule(read_only=True)).outcome
    seen = turn.observe("seen", answer, rule=trueup.Rule(done=lambda _: True))
    return (
        write.outcome,
        write.reason,
        write.reference,
        ruled,
        read,
        seen.outcome,
        seen.reason,
        seen.reference,
    )


@pytest.mark.parametrize("answers", [plain_answers, framework_answers])
def test_it_is_judged_the_same(lite, answers):
    lite.configure(tools={"ruled": {"refused": f"{__name__}:is_refusal"}})
    with serving(lite) as api, trueup.connect(api.url, SECRETS["bot"]) as remote:
        here = {name: judged(lite.ledger, "here", name, each) for name, each in answers().items()}
        there = {name: judged(remote, "there", name, each) for name, each in answers().items()}
    assert there == here
    assert {each[0] for each in there.values()} == {"done", "refused", "unconfirmed"}
    if answers is plain_answers:
        assert (there["a refusal"][3], there["a fault"][3]) == ("refused", "unconfirmed")


def test_a_result_that_cannot_be_read_is_unconfirmed(face):
    turn = face().turn(conversation="c1", message_id="m1", actor="bot", text="Please")
    assert turn.guard("write", {}, Unreadable).outcome == "unconfirmed"
    assert turn.observe("seen", Unreadable(), rule=trueup.Rule(done=lambda _: True)).outcome == "unconfirmed"


def test_a_response_keeps_its_stream_and_shows_no_credentials(face, sandbox):
    turn = face().turn(conversation="c1", message_id="m1", actor="bot", text="Please")
    url, headers = f"{sandbox.url}/v1/payment_intents/pi_1", {"Authorization": f"Bearer {sandbox.api_key}"}
    read = turn.guard("read", {}, lambda: requests.get(url, headers=headers))
    assert (read.outcome, read.receipt.reference) == ("done", "pi_1")
    assert sandbox.api_key not in read.text + read.receipt.model_dump_json()
    unread = turn.guard("unread", {}, lambda: urlopen(Request(url, headers=headers)))
    assert (unread.outcome, json.load(unread.result)["id"]) == ("done", "pi_1")
