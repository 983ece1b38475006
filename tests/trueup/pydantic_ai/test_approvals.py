"""A recipe's approver pauses a Pydantic AI run, and the framework's own pauses keep their meaning."""

import asyncio

import pytest
from pydantic_ai import (
    ApprovalRequired,
    CallDeferred,
    DeferredToolResults,
    ExternalToolset,
    ModelRetry,
    RunContext,
    Tool,
    ToolApproved,
    ToolDefinition,
    UserError,
)
from pydantic_ai.capabilities import HandleDeferredToolCalls
from pydantic_ai.conversation_store import InMemoryConversationStore

from tests.support import desk as help_desk
from tests.support.pydantic_agents import CLAIM, DONE, LAMP, PAUSES, bot, call, resume, returns, run, saved

NEEDS_DANA = {"create_ticket": help_desk.RECIPE | {"approver": "dana"}}


def pausing(ledger, *responses, **options):
    return bot(ledger, *responses, output_type=PAUSES, **options)


def asked(paused):
    [waiting] = paused.output.approvals
    return paused.output.metadata.get(waiting.tool_call_id, {}).get("trueup")


def asks_itself(ctx: RunContext, title: str, body: str):
    if not ctx.tool_call_approved:
        raise ApprovalRequired
    return help_desk.create_ticket(title, body)


ASKS_FIRST = [Tool(help_desk.create_ticket, requires_approval=True)]
ASKS_ITSELF = [Tool(asks_itself, name="create_ticket")]


def test_a_yes_runs_the_call_once_however_often_it_is_resumed(face, desk):
    paused = run(pausing(face(tools=NEEDS_DANA), call()))
    assert (asked(paused)["approver"], desk.tickets()) == ("dana", [])
    for _ in range(2):
        assert resume(pausing(ledger := face(), CLAIM), paused).output == f"{CLAIM}\n\n{DONE}"
    assert [each["body"] for each in desk.tickets()] == [f"Broken\n\n{asked(paused)['key']}"]
    assert ledger.cards.get(asked(paused)["card"]).state == "executed"


def test_a_no_ends_the_operation(face, lite, desk):
    agent = pausing(face(tools=NEEDS_DANA), call(), call(), CLAIM)
    result = resume(agent, run(agent), False)
    assert (lite.states(), desk.tickets(), returns(result)[0].outcome) == (["failed"], [], "denied")
    assert (result.output[0], result.output.endswith("No changes made.")) == ("✗", True)


@pytest.mark.parametrize(("card", "tickets"), [("approve", 1), ("reject", 0)])
def test_an_answer_on_the_card_holds(face, lite, desk, card, tickets):
    agent = pausing(face(tools=NEEDS_DANA), call(), CLAIM)
    paused = run(agent)
    lite.ledger.cards.answer(asked(paused)["card"], card, sender="dana")
    result = resume(agent, paused, card == "reject")
    assert (len(desk.tickets()), CLAIM in result.output) == (tickets, bool(tickets))


def test_different_calls_before_and_after_a_pause_both_run(face, desk):
    agent = pausing(face(tools={"create_ticket": {"approver": "dana"}}), call(), call(title="Desk"), "Bye.")
    result = resume(agent, resume(agent, run(agent)))
    assert (len(desk.tickets()), result.output.count("✓")) == (2, 2)


def test_parallel_calls_get_their_own_answers(lite, desk):
    lite.configure(tools=NEEDS_DANA)
    agent = pausing(lite.ledger, [lamp := call(), other := call(title="Desk")], "Bye.")
    answers = DeferredToolResults(approvals={lamp.tool_call_id: False, other.tool_call_id: True})
    run(agent, None, message_history=saved(run(agent)), deferred_tool_results=answers)
    assert (sorted(lite.states()), [each["title"] for each in desk.tickets()]) == (
        ["failed", "succeeded"],
        ["Desk"],
    )


def test_a_resume_with_a_new_prompt_and_message_id_still_shows_the_receipt(lite, desk):
    lite.configure(tools=NEEDS_DANA)
    agent = pausing(lite.ledger, call(), CLAIM, trueup={"message_id": lambda ctx: ctx.deps})
    assert resume(agent, run(agent, deps="m1"), prompt="Go on", deps="m2").output == f"{CLAIM}\n\n{DONE}"


def test_a_yes_with_other_arguments_runs_nothing(lite, desk):
    lite.configure(tools=NEEDS_DANA)
    agent = pausing(lite.ledger, call(), CLAIM)
    result = resume(agent, run(agent), ToolApproved(override_args=LAMP | {"body": "Refund me"}))
    assert (desk.tickets(), CLAIM in str(result.output)) == ([], False)


@pytest.mark.parametrize("answer", [True, False])
def test_a_handler_can_answer_within_the_run(lite, desk, answer):
    def handler(ctx, requests):
        return requests.build_results(approvals={each.tool_call_id: answer for each in requests.approvals})

    lite.configure(tools=NEEDS_DANA)
    result = run(bot(lite.ledger, call(), CLAIM, beside=[HandleDeferredToolCalls(handler)]))
    assert (lite.states(), CLAIM in result.output) == (["succeeded" if answer else "failed"], answer)


def test_a_streamed_run_pauses_and_resumes(lite, desk):
    async def stream(prompt, **options):
        async with agent.run_stream(prompt, **options) as result:
            return result, await result.get_output()

    lite.configure(tools=NEEDS_DANA)
    agent = pausing(lite.ledger, ["One moment.", call()], CLAIM)
    paused, requests = asyncio.run(stream("Go"))
    yes = requests.build_results(approve_all=True)
    assert asyncio.run(stream(None, message_history=saved(paused), deferred_tool_results=yes))[1].endswith(
        DONE
    )


def test_an_agent_that_cannot_pause_raises_and_the_card_stays_open(lite, desk):
    lite.configure(tools=NEEDS_DANA)
    with pytest.raises(UserError, match="DeferredToolRequests"):
        run(bot(lite.ledger, call()), conversation_id="c1")
    [receipt] = lite.ledger.receipts(conversation="c1")
    assert (receipt.outcome, desk.tickets()) == ("awaiting_approval", [])
    lite.ledger.cards.answer(f"approval:{receipt.key}", "approve", sender="dana")
    assert run(bot(lite.ledger, call(), CLAIM), conversation_id="c1").output.endswith(DONE)


@pytest.mark.parametrize("tools", [ASKS_FIRST, ASKS_ITSELF])
@pytest.mark.parametrize("answer", [True, False])
def test_the_frameworks_own_approval_keeps_working(lite, desk, tools, answer):
    agent = pausing(lite.ledger, call(), CLAIM, tools=tools)
    paused = run(agent)
    result = resume(agent, paused, answer)
    assert (asked(paused), len(desk.tickets()), CLAIM in result.output) == (None, answer, answer)
    assert ("requested" in lite.states(), "No changes made." in result.output) == (False, not answer)


def test_the_frameworks_yes_is_never_the_approvers(lite, desk):
    lite.configure(tools=NEEDS_DANA)
    agent = pausing(lite.ledger, call(), CLAIM, tools=ASKS_FIRST)
    own = run(agent)
    ours, again = resume(agent, own), resume(agent, own)
    assert (asked(own), asked(again), desk.tickets()) == (None, asked(ours), [])
    assert resume(agent, ours).output.endswith(DONE)


@pytest.mark.parametrize("tools", [ASKS_FIRST, ASKS_ITSELF])
@pytest.mark.parametrize("last", [True, False])
def test_two_questions_take_two_answers_through_a_conversation_store(lite, desk, tools, last):
    async def converse():
        store, ours = InMemoryConversationStore(), []
        await store.save(result := await agent.run("Go", conversation_id="c1"))
        for answer in (True, last):
            ours.append(bool(asked(result)))
            results = DeferredToolResults(approvals={result.output.approvals[0].tool_call_id: answer})
            result = await agent.run(conversation=await store.load("c1"), deferred_tool_results=results)
            await store.save(result)
        return ours

    lite.configure(tools=NEEDS_DANA)
    agent = pausing(lite.ledger, call(), CLAIM, tools=tools)
    assert asyncio.run(converse()) == [tools is ASKS_ITSELF, tools is ASKS_FIRST]
    assert (len(desk.tickets()), lite.states()) == (last, ["succeeded" if last else "failed"])


@pytest.mark.parametrize("external", [False, True])
@pytest.mark.parametrize(
    ("answer", "state"),
    [({"id": 1}, "succeeded"), (ModelRetry("No such desk"), "failed"), ("Timed out", "unknown")],
)
def test_a_result_from_outside_is_recorded(lite, external, answer, state):
    def create_ticket(title: str, body: str):
        raise CallDeferred

    outside = {"tools": [], "toolsets": [ExternalToolset([ToolDefinition(name="create_ticket")])]}
    agent = pausing(lite.ledger, made := call(), CLAIM, **outside if external else {"tools": [create_ticket]})
    results = DeferredToolResults(calls={made.tool_call_id: answer})
    result = run(agent, None, message_history=saved(run(agent)), deferred_tool_results=results)
    assert (lite.states(), CLAIM in result.output) == ([state], state == "succeeded")
