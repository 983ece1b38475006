"""A recipe's approver pauses a run the SDK's way, and only the approver's yes runs the tool."""

import asyncio

import pytest
from agents import RunState, UserError, function_tool

from tests.support.desk import RECIPE
from tests.support.openai_agents import CLAIM, DONE, LAMP, call, outputs, run, support
from trueup.openai_agents import guarded


@pytest.fixture(autouse=True)
def _approver(lite):
    lite.configure(tools={"create_ticket": RECIPE | {"approver": "dana"}})


def resume(agent, paused, answer, *, always=False, **options):
    """Through the saved text, and with no id given again."""
    state = asyncio.run(RunState.from_string(agent, paused.to_state().to_string()))
    for item in state.get_interruptions() if answer is not None else ():
        (state.approve if answer else state.reject)(item, always)
    return run(agent, state, run_config=None, **options)


def card(world):
    [(key,)] = world.sql("SELECT key FROM {}cards")
    return world.ledger.cards.get(key)


@pytest.mark.parametrize("where", ["start", "handoff", "tool"])
@pytest.mark.parametrize("answer", [True, False])
def test_a_yes_runs_the_call_once_and_a_no_ends_it(lite, desk, streamed, where, answer):
    def bot(first):
        tickets = support(call() if first else CLAIM, name="Tickets")
        if where == "handoff":
            return support(call({}, "transfer_to_tickets"), handoffs=[tickets], tools=[])
        ask = call({"input": "Lamp"}, "tickets") if first else CLAIM
        return support(ask, tools=[tickets.as_tool("tickets", "")]) if where == "tool" else tickets

    paused = run(guarded(bot(True), lite.ledger), streamed=streamed)
    assert (len(paused.interruptions), card(lite).decider, desk.tickets()) == (1, "dana", [])
    for _ in range(2):
        said = resume(guarded(bot(False), lite.ledger), paused, answer, streamed=streamed).final_output
        assert (lite.states(), len(desk.tickets())) == ((["succeeded"], 1) if answer else (["failed"], 0))
        assert said == f"{CLAIM}\n\n{DONE}" if answer else said.startswith("✗")


def test_a_run_resumes_in_a_new_process(lite, desk):
    paused = run(guarded(support(call()), lite.ledger), run_config=None)
    (lite.folder / "state.json").write_text(paused.to_state().to_string())
    code = """
import asyncio, trueup
from agents import Runner, RunState
from tests.support.openai_agents import CLAIM, DONE, support
from trueup.openai_agents import guarded
agent = guarded(support(CLAIM), trueup.open())
state = asyncio.run(RunState.from_string(agent, open("state.json").read()))
state.approve(state.get_interruptions()[0])
assert Runner.run_sync(agent, state).final_output.endswith(DONE)
"""
    process = lite.start(code=code)
    assert process.wait(120) == 0, process.output()
    assert (lite.states(), len(desk.tickets()), card(lite).state) == (["succeeded"], 1, "executed")


@pytest.mark.parametrize("answer", [True, False, None])
@pytest.mark.parametrize("on_card", ["approve", "reject"])
def test_an_answer_on_the_card_holds(lite, desk, on_card, answer):
    agent = guarded(support(call(), CLAIM), lite.ledger)
    paused = run(agent)
    lite.ledger.cards.answer(card(lite).key, on_card, sender="dana")
    said = resume(agent, paused, answer).final_output
    expected = (["succeeded"], 1, True) if on_card == "approve" else (["failed"], 0, False)
    assert (lite.states(), len(desk.tickets()), CLAIM in said) == expected


def test_a_run_that_nobody_has_answered_pauses_again(lite, desk):
    agent = guarded(support(call(), CLAIM), lite.ledger)
    again = resume(agent, run(agent), None)
    assert (len(again.interruptions), desk.tickets()) == (1, [])
    state = again.to_state()
    state.approve(again.interruptions[0])
    assert run(agent, state).final_output == f"{CLAIM}\n\n{DONE}"


def test_parallel_calls_are_answered_one_by_one(lite, desk):
    agent = guarded(support([call(), call({"title": "Desk"})], "Bye."), lite.ledger)
    paused = run(agent)
    state = paused.to_state()
    state.reject(paused.interruptions[0])
    state.approve(paused.interruptions[1])
    run(agent, state)
    assert ([each["title"] for each in desk.tickets()], sorted(lite.states())) == (
        ["Desk"],
        ["failed", "succeeded"],
    )


def test_always_approve_does_not_answer_for_later_calls(lite, desk):
    agent = guarded(support(call(), call({"title": "Desk"}), call({"title": "Desk"}), "Bye."), lite.ledger)
    resume(agent, run(agent), True, always=True)
    assert (len(desk.tickets()), lite.states()) == (1, ["succeeded", "requested"])


async def asks(context, arguments, call_id):
    return arguments["title"] != "Free"


@pytest.mark.parametrize("own", [True, asks])
def test_the_tools_own_approval_is_not_the_approvers(lite, desk, own):
    lite.turn().guard("create_ticket", LAMP, desk.create_ticket)  # so that a card is open already
    tools = [function_tool(desk.create_ticket, needs_approval=own)]
    agent = guarded(support(call(), CLAIM, tools=tools), lite.ledger)
    result = resume(agent, run(agent), True)
    assert (desk.tickets(), card(lite).state, result.final_output[0]) == ([], "open", "…")


def test_own_approvals_work_and_calls_before_and_after_the_pause_both_run(lite, desk, streamed):
    lite.configure(tools=None)
    tools = [function_tool(desk.create_ticket, needs_approval=asks)]
    steps = call({"title": "Free", "body": ""}), call(), call(LAMP | {"title": "Desk"}), "Bye."
    agent = guarded(support(*steps, tools=tools), lite.ledger)
    paused = resume(agent, run(agent, streamed=streamed), True, streamed=streamed)
    result = resume(agent, paused, False, streamed=streamed)
    assert ([each["title"] for each in desk.tickets()], lite.states()) == (
        ["Free", "Lamp"],
        ["succeeded"] * 2,
    )
    assert (result.final_output.count("✓"), len(outputs(result))) == (2, 3)


def test_a_state_that_was_loaded_with_the_unguarded_agent_is_refused(lite, desk):
    original = support(call(), CLAIM)
    agent = guarded(original, lite.ledger)
    state = asyncio.run(RunState.from_string(original, run(agent).to_state().to_string()))
    state.approve(state.get_interruptions()[0])
    with pytest.raises(UserError, match="unguarded"):
        run(agent, state)
    assert desk.tickets() == []


def test_a_guarded_agent_pauses_as_the_tool_of_an_unguarded_one(lite, desk):
    def bot(first):
        tool = guarded(support(call() if first else CLAIM, name="Tickets"), lite.ledger).as_tool(
            "tickets", ""
        )
        return support(call({"input": "Lamp"}, "tickets") if first else "Bye.", tools=[tool])

    paused = run(bot(True))
    assert outputs(resume(bot(False), paused, True)) == [f"{CLAIM}\n\n{DONE}"]
    assert (lite.states(), len(desk.tickets())) == (["succeeded"], 1)
