"""The adapter works alike on `trueup.open` and `trueup.connect`, and fails closed when the ledger is away."""

import asyncio

import pytest
from agents import Runner, RunState, SQLiteSession, function_tool

import trueup
from tests.support.api import SECRETS, serving
from tests.support.desk import RECIPE
from tests.support.openai_agents import CLAIM, DONE, arun, call, deltas, outputs, run, support
from trueup.adapting import UNREACHABLE
from trueup.openai_agents import guarded


def test_a_lost_write_has_one_effect_a_true_reply_and_one_announcement(lite, face, desk, streamed):
    ledger = face(tools={"create_ticket": RECIPE})
    desk.script("lose")
    agent = guarded(support(call(), call(), f"Sorry. {CLAIM}", call(), CLAIM), ledger, metadata={"to": "ana"})
    session = SQLiteSession("c1")
    result = run(agent, session=session, streamed=streamed)
    assert result.final_output.startswith("Sorry.\n\n? The create_ticket call is not confirmed yet")
    assert not streamed or "".join(deltas(result)) == result.final_output
    lite.sweep(after="1m")
    assert run(agent, "Try again", session=session, streamed=streamed).final_output.startswith(CLAIM)
    told = [each.data.metadata for each in lite.ledger.events() if each.data.notify and not each.data.inline]
    assert (told, len(desk.tickets())) == ([{"to": "ana"}], 1)
    assert "really done" in agent.model.last_call.system_instructions


@pytest.mark.parametrize("answer", [True, False])
def test_an_approver_is_asked_and_answered(lite, face, desk, answer):
    agent = guarded(support(call(), CLAIM), face(tools={"create_ticket": RECIPE | {"approver": "dana"}}))
    state = asyncio.run(RunState.from_string(agent, run(agent).to_state().to_string()))
    (state.approve if answer else state.reject)(state.get_interruptions()[0])
    said = run(agent, state).final_output
    assert (lite.states(), DONE in said) == (["succeeded" if answer else "failed"], answer)


@pytest.mark.parametrize("approver", [None, "dana"])
def test_an_action_runs_in_the_tools_place(lite, face, approver):
    @function_tool
    def refund(payment: str, amount: int, currency: str):
        pytest.fail("It ran.")

    ledger = face(tools={"refund": {"action": "stripe.refund", "approver": approver}})
    agent = guarded(support(call(lite.params(), "refund"), "Bye.", tools=[refund]), ledger)
    result = run(agent)
    if approver:
        assert lite.sandbox.refunds() == []
        state = result.to_state()
        state.approve(result.interruptions[0])
        result = run(agent, state)
    [said] = outputs(result)
    assert (said[:4], "REPEAT" in said, len(lite.sandbox.refunds())) == ("DONE", False, 1)


def test_a_stream_that_is_stopped_after_a_turn_goes_on_in_the_same_turn(lite, desk):
    async def main():
        @function_tool
        def create_ticket(title: str, body: str):
            result.cancel("after_turn")
            return desk.create_ticket(title, body)

        agent = guarded(support(call(), CLAIM, tools=[create_ticket]), lite.ledger)
        result = Runner.run_streamed(agent, "Help")
        async for _ in result.stream_events():
            pass
        return await arun(agent, await RunState.from_string(agent, result.to_state().to_string()))

    assert asyncio.run(main()).final_output == f"{CLAIM}\n\n{DONE}"


def test_while_the_ledger_is_away_only_reads_run_and_no_text_goes(lite, desk):
    with serving(lite) as server:
        ledger = trueup.connect(server.url, SECRETS["bot"])

    def agent():
        tools = [function_tool(desk.create_ticket), function_tool(desk.search_tickets)]
        calls = [call(), call({"query": "Lamp"}, "search_tickets")]
        return guarded(support(calls, f"Hello. {CLAIM}", tools=tools), ledger, read_only=["search_tickets"])

    async def main():
        return await asyncio.gather(arun(agent()), arun(agent(), streamed=True))

    with ledger:
        whole, streamed = asyncio.run(main())
    for result in (whole, streamed):
        wrote, found = outputs(result)
        assert ("NOT RUN" in wrote, found, result.final_output) == (True, [], UNREACHABLE)
    assert (desk.tickets(), deltas(streamed)) == ([], [UNREACHABLE])
