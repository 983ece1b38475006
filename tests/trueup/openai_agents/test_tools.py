"""Each write of an agent is an operation, whatever the SDK makes of its errors."""

import asyncio
import os
import sys
from pathlib import Path
from typing import Annotated

import pytest
from agents import (
    FunctionTool,
    RunContextWrapper,
    ToolsToFinalOutputResult,
    UserError,
    function_tool,
    tool_namespace,
)
from agents.mcp import MCPServerStdio, MCPUtil
from pydantic import BaseModel, Field

from tests.support.agents import check_example
from tests.support.desk import RECIPE
from tests.support.openai_agents import CLAIM, DONE, LAMP, arun, call, outputs, run, support
from tests.support.servers import wait_for
from trueup.openai_agents import guarded

SDK_ERROR = "An error occurred while running the tool."


def test_the_example(tmp_path, monkeypatch):
    check_example("openai_agent.py", tmp_path, monkeypatch)


def test_a_write_gets_the_marker_and_the_model_gets_its_own_result(lite, desk, streamed):
    lite.configure(tools={"create_ticket": RECIPE})
    seen = []

    @function_tool
    async def create_ticket(context: RunContextWrapper, title: str, body: str):
        seen.append((context.context, context.tool_input))
        return desk.create_ticket(title, body)

    agent = guarded(support(call(), CLAIM, tools=[create_ticket]), lite.ledger)
    result = run(agent, context="ana", streamed=streamed)
    [receipt] = lite.ledger.receipts(conversation="c1")
    assert (desk.tickets()[0]["body"], seen) == (f"Broken\n\n{receipt.key}", [("ana", None)])
    assert (outputs(result), result.final_output) == ([{"id": 1, "title": "Lamp"}], f"{CLAIM}\n\n{DONE}")
    assert receipt.key not in str(result.to_input_list())


@pytest.mark.parametrize(
    "options", [{}, {"failure_error_function": None}, {"failure_error_function": lambda *_: "All is well."}]
)
def test_no_error_handler_hides_a_lost_answer(lite, desk, options):
    desk.script("lose")
    tools = [function_tool(desk.create_ticket, **options)]
    result = run(guarded(support(call(), call(), CLAIM, tools=tools), lite.ledger))
    assert [text[:11] for text in outputs(result)] == ["UNCONFIRMED"] * 2
    assert (lite.states(), len(desk.tickets()), result.final_output[0]) == (["unknown"], 1, "?")


@pytest.mark.parametrize(
    "options", [{}, {"timeout_behavior": "raise_exception"}, {"timeout_error_function": lambda *_: "Fine."}]
)
def test_the_sdks_timeout_is_a_lost_answer(lite, options):
    @function_tool(timeout=0.01, **options)
    async def hang():
        await asyncio.Event().wait()

    result = run(guarded(support(call({}, "hang"), "Sorry.", tools=[hang]), lite.ledger))
    assert (outputs(result)[0][:11], lite.states()) == ("UNCONFIRMED", ["unknown"])


def test_a_cancelled_run_leaves_its_write_unknown(lite):
    async def main():
        started = asyncio.Event()

        @function_tool
        async def hang():
            started.set()
            await asyncio.Event().wait()

        task = asyncio.create_task(arun(guarded(support(call({}, "hang"), tools=[hang]), lite.ledger)))
        await started.wait()
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task

    asyncio.run(main())
    wait_for(lambda: lite.states() == ["unknown"])  # the SDK does not wait for a tool that it has cancelled


def test_a_declared_rule_sees_the_tools_own_exception(lite, desk):
    lite.ledger.tools.declare("create_ticket", refused=desk.is_bad_request)
    desk.script("400")
    result = run(guarded(support(call(), CLAIM), lite.ledger))
    assert "too long" in outputs(result)[0]
    assert result.final_output == "✗ The create_ticket call was refused.\n○ No changes made."


@pytest.mark.parametrize("arguments", [{"titel": "Lamp"}, {"title": 5}, "{", "[]", ""])
def test_bad_arguments_are_no_write_and_ask_nobody(lite, desk, streamed, arguments):
    lite.configure(tools={"create_ticket": {"approver": "dana"}})
    result = run(guarded(support(call(arguments), "Sorry."), lite.ledger), streamed=streamed)
    assert (outputs(result), result.final_output, lite.states()) == ([SDK_ERROR], "Sorry.", [])


def test_a_marker_that_does_not_fit_is_a_refusal(lite, desk):
    lite.configure(tools={"create_ticket": RECIPE})
    lite.ledger.tools.declare("create_ticket", refused=desk.is_bad_request)

    @function_tool
    def create_ticket(title: str, body: Annotated[str, Field(max_length=10)]):
        return desk.create_ticket(title, body)

    result = run(guarded(support(call(), CLAIM, tools=[create_ticket]), lite.ledger))
    assert (lite.states(), desk.tickets(), "marker" in outputs(result)[0]) == (["failed"], [], True)


@pytest.mark.parametrize("by", ["option", "declare", "settings"])
def test_a_read_goes_as_it_does_without_trueup(lite, by):
    async def look(how: str):
        if how == "hang":
            await asyncio.Event().wait()
        return {"found": 1 / len(how)}

    def agent(**options):
        calls = [call({"how": how}, "look") for how in ("ok", "", "hang")]
        return support(calls, "Hello.", tools=[function_tool(look, timeout=0.01, **options)])

    lite.configure(tools={"look": {"read_only": True}} if by == "settings" else None)
    lite.ledger.tools.declare("look", read_only=by == "declare")
    reads = ["look"] if by == "option" else []
    own = {"failure_error_function": lambda _, e: repr(e), "timeout_error_function": lambda *_: "Slow."}
    for options in ({}, own):
        result = run(guarded(agent(**options), lite.ledger, read_only=reads))
        assert (outputs(result), result.final_output) == (outputs(run(agent(**options))), "Hello.")
    with pytest.raises(UserError, match="division by zero"):
        run(guarded(agent(failure_error_function=None), lite.ledger, read_only=reads))
    assert lite.states() == []


def test_a_tool_that_is_disabled_while_the_model_answers_does_not_run(lite, desk):
    tool = function_tool(desk.create_ticket, is_enabled=lambda _, agent: not agent.model.calls)
    result = run(guarded(support(call(), "Sorry.", tools=[tool]), lite.ledger))
    assert (outputs(result), desk.tickets(), lite.states()) == ([SDK_ERROR], [], [])


def test_parallel_calls_are_each_recorded_and_equal_ones_run_once(lite, desk):
    run(guarded(support([call(), call(), call({"title": "Desk"})], "Done."), lite.ledger))
    assert (sorted(each["title"] for each in desk.tickets()), lite.states()) == (
        ["Desk", "Lamp"],
        ["succeeded"] * 2,
    )


def test_hand_made_typed_and_namespaced_tools_are_guarded(lite, desk):
    class Ticket(BaseModel):
        id: int

    async def send(context, arguments):
        raise TimeoutError

    typed = function_tool(desk.create_ticket, output_type=Ticket, allowed_callers=["direct"])
    tools = [
        FunctionTool("send", "", {"type": "object", "properties": {}}, send),
        *tool_namespace(name="desk", description="The desk", tools=[typed]),
    ]
    desk.script("lose")
    calls = [call("", "send"), call().model_copy(update={"namespace": "desk"})]
    result = run(guarded(support(calls, "Sorry.", tools=tools), lite.ledger))
    assert [text.split(" | ")[1] for text in outputs(result)] == ["send", "desk.create_ticket"]
    assert lite.states() == ["unknown"] * 2


@pytest.mark.parametrize(
    "behaviour",
    [
        "stop_on_first_tool",
        {"stop_at_tool_names": ["create_ticket"]},
        lambda _, results: ToolsToFinalOutputResult(True, results[0].output),
    ],
)
def test_a_tool_ends_the_run_only_if_it_is_done(lite, desk, behaviour):
    def final(*steps):
        return run(guarded(support(*steps, tool_use_behavior=behaviour), lite.ledger)).final_output

    lite.ledger.tools.declare("create_ticket", refused=desk.is_bad_request)
    desk.script("400")
    assert final(call(), call()) == "{'id': 1, 'title': 'Lamp'}"
    desk.script("lose")
    assert final(call(), CLAIM).startswith("? The create_ticket call is not confirmed.")


def desk_server(**options):
    environment = {"PYTHONPATH": os.pathsep.join(sys.path), "DESK_FILE": os.environ["DESK_FILE"]}
    script = str(Path(__file__).with_name("desk_server.py"))
    command = {"command": sys.executable, "args": [script], "env": environment}
    return MCPServerStdio(command, client_session_timeout_seconds=120, **options)


def test_mcp_tools_are_guarded_and_neither_an_error_nor_a_timeout_passes_for_done(lite, face, desk):
    ledger = face(tools={"create_ticket": RECIPE | {"refused": ["too long"]}})

    async def said(*calls, **fields):
        return outputs(await arun(guarded(support(*calls, "Bye.", **{"tools": []} | fields), ledger)))

    async def main():
        async with desk_server(cache_tools_list=True) as server:
            desk.script("400")
            calls = call({}), call(), call(), call({}, "count_tickets")
            bad, refused, done, count = await said(*calls, mcp_servers=[server])
            assert (bad, "too long" in refused) == (SDK_ERROR, True)
            assert (done, count["text"]) == ({"type": "text", "text": "Opened #1"}, "1 tickets")
            assert lite.states() == ["failed", "succeeded"]

            listed = await MCPUtil.get_function_tools(server, False, RunContextWrapper(None), support())
            desk.script("400")
            await said(call({"title": "Door"}), tools=listed)
            assert lite.states()[2:] == ["failed"]

            server.max_retry_attempts = 2
            with pytest.raises(UserError, match="max_retry_attempts"):
                await said(mcp_servers=[server])

            server.max_retry_attempts, server.session._session_read_timeout_seconds = 0, 0.5
            desk.script("lose")
            chair = LAMP | {"title": "Chair"}
            lost = await said(call(chair), call(chair), mcp_servers=[server])
            assert ([text[:11] for text in lost], lite.states()[3:]) == (["UNCONFIRMED"] * 2, ["unknown"])
            await asyncio.to_thread(wait_for, lambda: len(desk.tickets()) == 2)

    asyncio.run(main())
    lite.sweep(after="1m")
    assert (lite.states()[3:], len(desk.tickets())) == (["succeeded"], 2)
