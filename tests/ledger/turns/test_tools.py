"""Tool definitions, the model's calls, the digest, and the budget."""

import re

import pytest
from anthropic.types import ToolParam, ToolResultBlockParam, ToolUseBlock
from mcp.types import CallToolRequestParams, CallToolResult, Tool
from openai.types.chat import ChatCompletionFunctionToolParam, ChatCompletionToolMessageParam
from openai.types.responses import FunctionToolParam
from pydantic import TypeAdapter

from tests.support.world import ISSUED
from trueup.fitting import name_of


@pytest.mark.parametrize(
    ("style", "sdk_type"),
    [
        ("anthropic", ToolParam),
        ("openai", ChatCompletionFunctionToolParam),
        ("openai-responses", FunctionToolParam),
        ("mcp", Tool),
    ],
)
def test_definitions_fit_each_sdks_own_types(lite, style, sdk_type):
    lite.provider("p" * 63, **lite.stripe_settings(lite.sandbox))
    definitions = lite.ledger.tools.definitions(style)
    for definition in definitions:
        TypeAdapter(sdk_type).validate_python(definition)
        assert re.fullmatch(r"[\w-]{1,64}", name_of(definition))
    assert [name_of(each) for each in definitions[1:]] == ["stripe_refund", "did_this_happen"]
    assert not re.search(r'"(key|actor|conversation)"', str(definitions).replace("'", '"'))
    assert lite.turn().call(name_of(definitions[0]), lite.params()).text.startswith("DONE")


def test_results_fit_each_sdks_own_types(lite):
    turn, name = lite.turn(), "stripe_refund"
    block = turn.dispatch(ToolUseBlock(type="tool_use", id="t1", name=name, input=lite.params()))
    assert TypeAdapter(ToolResultBlockParam).validate_python(block)["tool_use_id"] == "t1"
    assert block["content"] == f"DONE | stripe.refund | ref re_1 | {ISSUED}"
    message = turn.dispatch({"id": "t2", "function": {"name": name, "arguments": "{"}})
    assert (
        TypeAdapter(ChatCompletionToolMessageParam).validate_python(message)["content"].startswith("NOT DONE")
    )
    output = turn.dispatch(
        {"type": "function_call", "call_id": "t3", "name": "did_this_happen", "arguments": ""}
    )
    assert output == {"type": "function_call_output", "call_id": "t3", "output": block["content"]}
    assert CallToolResult.model_validate(
        turn.dispatch(CallToolRequestParams(name=name, arguments=lite.params(10**6, "pi_x")))
    ).is_error


@pytest.mark.parametrize(
    ("fault", "start", "end", "is_error"),
    [
        (
            "disconnect",
            "UNCONFIRMED | ",
            "Do NOT call it again, and do not say that it worked or that it failed.",
            False,
        ),
        ("pending", "NOT DONE YET (PENDING) | stripe.refund | ref re_1", "that it failed.", False),
        ("partial", "ONLY PARTLY DONE", "do not call it again.", False),
        ("fail", "NOT DONE (FAILED)", "Do not say that it was done.", True),
    ],
)
def test_a_result_that_is_not_a_success_is_loud(lite, fault, start, end, is_error):
    lite.sandbox.script(fault)
    result = lite.turn().call("stripe_refund", lite.params())
    assert (result.text.startswith(start), result.text.endswith(end), result.is_error) == (
        True,
        True,
        is_error,
    )


@pytest.mark.parametrize(
    "extra", [{"key": "mine"}, {"actor": "the-ceo"}, {"distinct": True}, {"x" * 2000: 1}]
)
def test_the_model_chooses_neither_key_nor_identity(lite, extra):
    turn = lite.turn()
    result = turn.call("stripe_refund", lite.params() | extra)
    assert (result.is_error, len(result.text) < 500, lite.sandbox.requests()) == (True, True, [])
    assert turn.reply().lines == ["✗ The stripe.refund step could not be started.", "○ No changes made."]
    turn.call("stripe_refund", lite.params())
    assert turn.reply().lines == [f"✓ {ISSUED}"]


def test_a_tool_that_does_not_exist_or_is_called_wrongly(lite):
    turn = lite.turn()
    assert "Did you mean 'stripe_refund'?" in turn.call("strip_refund\0", {}).text
    assert turn.call("own", {"wrong": 1}, own={"own": lambda right: pytest.fail("it ran")}).is_error
    assert turn.reply().lines == ["✗ A step could not be started.", "○ No changes made."]


def test_a_long_result_keeps_its_reference_its_link_and_its_warning(lite):
    issue = {"body": "x" * 9000, "number": 412, "html_url": "https://tracker.example/412"}
    lite.ledger.tools.declare("search", read_only=True)
    turn, own = lite.turn(), {"create": lambda: issue, "search": lambda: issue}
    text = turn.call("create", own=own).text
    assert text.startswith("UNCONFIRMED | create | ref #412 | https://tracker.example/412 | ")
    assert (len(text) < 500, "Do NOT call it again" in text) == (True, True)
    assert len(turn.call("search", own=own).text) > 9000


def test_did_this_happen_reads_only_its_own_conversation(world):
    world.ledger.submit("stripe.refund", world.params(), key="theirs", actor="bot", conversation="other")
    turn = world.turn()
    assert turn.call("did_this_happen", {"about": "theirs re_1"}).text.startswith("NOTHING ON RECORD")
    for n in range(12):
        world.refund(f"k{n}", 100 + n)
    asked = len(world.sandbox.requests())
    [only] = turn.call("did_this_happen", {"about": "$1.03"}).text.splitlines()
    assert only.startswith("DONE | stripe.refund | ref re_5 | The refund of $1.03")
    many = turn.call("did_this_happen", {"about": "refund"}).text
    assert (many.endswith("by its reference, or by words in it."), len(many) < 500) == (True, True)
    assert len(world.sandbox.requests()) == asked


def test_the_digest_is_bounded_and_keeps_what_is_unresolved(world):
    world.lose(1, "drop", prefix="lost")
    for n in range(8):
        world.refund(f"k{n}", 100 + n)
    digest = world.ledger.digest("c1", limit=4)
    assert [line.split(" | ")[0][:13] for line in digest] == ["UNCONFIRMED", "DONE", "DONE", "Other actions"]
    assert ("re_8" in digest[2], world.ledger.digest("nobody")) == (True, [])


def test_promised_tools_outrank_the_ceiling(lite):
    tools = [
        {"type": "function", "function": {"name": name, "description": "x" * size}}
        for name, size in zip("abc", (900, 400, 40), strict=True)
    ]
    assert lite.turn().fit(tools, ["a"], 280).tools == [tools[0], tools[2]]
    fit = lite.turn().fit(tools, {"mode": "a"}, 100)
    assert (fit.tools, list(fit.dropped), fit.headroom < 0) == ([tools[0]], ["b", "c"], True)
