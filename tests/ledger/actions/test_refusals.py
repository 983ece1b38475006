"""What an error proves, in every shape that it comes in."""

import json
from http import HTTPStatus
from types import SimpleNamespace

import pytest
from mcp.types import CallToolResult, TextContent

from ledger.actions.refusals import Proof, what_error_proves
from trueup.results import read_result

FAULTS = [
    "POST /tickets -> 502",
    "503 Slow Down",
    "Jira said 503",
    "Server closed the stream",
    "[Errno 104]",
    "operation outcome unknown",
    "upstream timeout",
    "504 Gateway Timeout",
    "The request timed out after 30 s",
    "ETIMEDOUT",
    "read ECONNRESET",
    "socket hang up",
    "Connection reset by peer",
    "Server disconnected without sending a response.",
    "DEADLINE_EXCEEDED",
    "UNAVAILABLE",
    "internal_error",
    "InternalServerError",
    "Service Unavailable",
    "503",
    "HTTP 502",
    "HTTP/1.1 500",
    "HTTP502",
    "http_503",
    "Request failed with status code 500",
    "The desk returned a 502.",
    "Could not create the ticket: 502",
    "Could not create order 17 (503)",
    "502: <html>",
    "Error code: 529",
    "got 500 from the desk",
    "MCP error -32603: oops",
    "Error: KeyError('id')\n Please fix your mistakes.",
    "Error executing tool create_ticket",
    "Something went wrong",
    "<html><title>502</title></html>",
    "Response ended prematurely",
    "server closed",
    "The stream ended unexpectedly",
    "UNAVAILABLE: io",
    "14 INTERNAL: RST_STREAM",
    "fatal_error",
    "Expecting value: line 1 column 1 (char 0)",
    "Unexpected token < in JSON at position 0",
    "Unexpected end of JSON input",
    "Malformed response",
    "Could not parse the response",
]
REFUSALS = [
    "no such ticket",
    "Not permitted",
    "Unknown: no such queue",
    "The ticket was closed by its owner",
    "Invalid JSON in the field `meta`",
    "order 504 does not exist",
    "Order #503 is closed",
    "no such order: 504",
    "A refund of $500 is over the limit",
    "500.00 is more than was paid",
    "Error: 500 characters at most",
    "the limit is 500",
    "promo code 500 has expired",
    "ticket_502 is locked",
    "HTTP 404",
    "That seat is unavailable",
    "Error executing tool create_ticket: the title is empty",
]


def text_blocks(text, kind="text"):
    return [{"type": kind, "text": text}]


def tool_message(content, status="success"):
    """As LangChain's `ToolMessage.model_dump()` gives it."""
    named = {"type": "tool", "name": "set_timeout", "id": "run-1", "tool_call_id": "call_1"}
    return named | {"content": content, "artifact": None, "status": status, "additional_kwargs": {}}


def mcp_result(text, is_error=False):
    return {"content": text_blocks(text), "isError": is_error}


ENVELOPES = {
    "langchain dump": tool_message,
    "langchain object": lambda text: SimpleNamespace(**tool_message(text)),
    "langchain blocks": lambda text: tool_message(text_blocks(text)),
    "langchain stored": lambda text: {"type": "tool", "data": tool_message(text)},
    "langchain serialised": lambda text: {
        "lc": 1,
        "type": "constructor",
        "id": ["langchain", "schema", "messages", "ToolMessage"],
        "kwargs": tool_message(text),
    },
    "langchain as text": lambda text: json.dumps(tool_message(text)),
    "openai message": lambda text: {"role": "tool", "tool_call_id": "call_1", "content": text},
    "openai output": lambda text: {
        "type": "function_call_output",
        "id": "o1",
        "call_id": "c",
        "output": text,
    },
    "openai parts": lambda text: {"type": "function_call_output", "output": text_blocks(text, "input_text")},
    "anthropic": lambda text: {"type": "tool_result", "tool_use_id": "t1", "content": text_blocks(text)},
    "anthropic message": lambda text: {"role": "user", "content": [ENVELOPES["anthropic"](text)]},
    "mcp": lambda text: CallToolResult(content=[TextContent(type="text", text=text)]),
    "mcp structured": lambda text: mcp_result(text) | {"structuredContent": json.loads(text)},
    "json-rpc": lambda text: {"jsonrpc": "2.0", "id": 1, "result": mcp_result(text)},
    "mcp in langchain": lambda text: tool_message(json.dumps(mcp_result(text))),
}
FLAGGED = [
    lambda words: {"error": words},
    lambda words: {"ok": False, "detail": {"causes": [{"message": words}]}},
    lambda words: mcp_result(words, is_error=True),
    lambda words: tool_message(words, status="error"),
    lambda words: {"jsonrpc": "2.0", "id": 504, "error": {"code": -32602, "message": words}},
]


def proof(returned, refused=None):
    result = read_result(returned)
    assert result.problem == "tool_error"
    return what_error_proves(result, refused)


@pytest.mark.parametrize("words", FAULTS)
def test_the_words_of_a_fault_prove_nothing(words):
    assert {proof(wrap(words)) for wrap in FLAGGED} == {Proof.MAY_HAVE_WRITTEN}


@pytest.mark.parametrize("words", REFUSALS)
def test_any_other_error_seems_a_refusal(words):
    assert {proof(wrap(words)) for wrap in FLAGGED} == {Proof.SEEMS_REFUSED}


@pytest.mark.parametrize(
    "error",
    [
        {"error": 504},
        {"status_code": 502, "body": "no"},
        {"ok": False, "status": HTTPStatus.BAD_GATEWAY},
        {"error": {"response": {"statusCode": "503"}}},
        {"error": "no", "timed_out": True},
        {"error": OSError()},
        {"isError": True, "content": [], "_meta": {"httpStatus": 500}},
        {"error": "no", "log": ["line"] * 5000},
        *(
            {"jsonrpc": "2.0", "id": 1, "error": {"code": c, "message": "no"}}
            for c in (-32603, -32000, -32001)
        ),
    ],
    ids=lambda error: str(error)[:50],
)
def test_a_fault_in_a_field_proves_nothing(error):
    assert proof(error) is Proof.MAY_HAVE_WRITTEN


def test_an_id_or_an_amount_in_a_field_is_no_status():
    error = {"error": {"code": 422, "order": 504, "id": "503", "amount": 500, "zip_code": 501}}
    assert proof(error) is Proof.SEEMS_REFUSED


def test_only_a_rule_proves_that_nothing_was_written():
    def closed(error):
        return isinstance(error, PermissionError) or error["error"] == "closed"

    async def never_awaited(error):
        return True

    assert proof({"error": "closed"}, closed) is Proof.NOTHING_WRITTEN
    assert what_error_proves(PermissionError(), closed) is Proof.NOTHING_WRITTEN
    assert {
        proof({"error": "no such ticket"}, closed),
        proof({"ok": False}, closed),
        proof({"ok": False}, never_awaited),
        what_error_proves(PermissionError()),
    } == {Proof.MAY_HAVE_WRITTEN}


@pytest.mark.parametrize("name", ENVELOPES)
def test_a_rule_sees_what_is_inside_the_envelope(name):
    wrap = ENVELOPES[name]
    made = read_result(wrap('{"id": 7}'))
    assert (made.value, made.reference, made.problem) == ({"id": 7}, "7", None)
    assert proof(wrap('{"error": "no such ticket"}')) is Proof.SEEMS_REFUSED
    assert proof(wrap('{"error": "no"}'), lambda error: error == {"error": "no"}) is Proof.NOTHING_WRITTEN
    assert proof(wrap('{"error": {"status": 504}}')) is Proof.MAY_HAVE_WRITTEN


@pytest.mark.parametrize("broke", [{"status": "504"}, {"code": 504}, {"status_code": 500}])
def test_a_5xx_beside_an_id_is_no_success(broke):
    assert proof(broke | {"id": "req_1"}) is Proof.MAY_HAVE_WRITTEN
