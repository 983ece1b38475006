"""A recipe's approver pauses the run, and only that person's clear answer counts."""

import pytest
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.tools import tool
from langgraph.types import interrupt

from tests.support.desk import RECIPE
from tests.support.langchain_bots import CLAIM, LAMP, Bot, as_graph, call

NEEDS_DANA = {"create_ticket": RECIPE | {"approver": "dana"}}
APPROVE = {"decisions": [{"type": "approve"}]}


@pytest.fixture
def ledger(lite, desk):
    lite.configure(tools=NEEDS_DANA)
    return lite.ledger


def titles(desk):
    return sorted(each["title"] for each in desk.tickets())


def test_an_approved_call_runs_once_in_another_agent_object(make, face, desk):
    ledger = face(tools=NEEDS_DANA)
    bot = make(ledger, call())
    bot.say()
    [pause] = bot.pauses
    assert (pause.value["approver"], pause.value["action_requests"][0]["args"]) == ("dana", LAMP)
    assert desk.tickets() == []
    bot = make(ledger, CLAIM, checkpointer=bot.saver)
    assert bot.resume(True) == f"{CLAIM}\n\n✓ create_ticket reported success (1)."
    assert (titles(desk), bot.results[0].text) == (["Lamp"], '{"id": 1, "title": "Lamp"}')


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        ("approve", "done"),
        (APPROVE, "done"),
        ([{"type": "approve"}], "done"),
        (False, "refused"),
        ("reject", "refused"),
        ({"decisions": [{"type": "reject", "message": "No"}]}, "refused"),
        ("do not approve", "awaiting_approval"),
        (1, "awaiting_approval"),
        ({"decisions": [{"type": "edit"}]}, "awaiting_approval"),
        ({"decisions": [{"type": "approve"}, {"type": "reject"}]}, "awaiting_approval"),
    ],
)
def test_each_shape_of_answer(ledger, desk, answer, outcome):
    bot = Bot(ledger, call(), CLAIM)
    bot.say()
    reply = bot.resume(answer)
    assert [each.outcome for each in ledger.receipts(conversation="c1")] == [outcome]
    assert (CLAIM in reply, len(desk.tickets())) == (outcome == "done",) * 2
    assert bool(bot.pauses) == (outcome == "awaiting_approval")


@pytest.mark.parametrize(
    ("on_card", "resumed_with"), [("approve", False), ("reject", True), ("approve", "go")]
)
def test_an_answer_on_the_card_holds(make, ledger, desk, on_card, resumed_with):
    bot = make(ledger, call(), "Ok.")
    bot.say()
    ledger.cards.answer(bot.pauses[0].value["card"], on_card, sender="dana")
    bot.resume(resumed_with)
    assert (len(desk.tickets()), bot.pauses) == (on_card == "approve", [])


def test_calls_before_and_after_a_pause_both_run(make, ledger, desk):
    bot = make(ledger, call(), call(title="Desk"), "Ok.")
    bot.say()
    bot.resume(True)
    assert (bot.resume(True).count("✓"), titles(desk)) == (2, ["Desk", "Lamp"])


def test_each_of_several_calls_gets_its_own_answer(make, ledger, desk):
    notes = []

    @tool
    def note(text: str):
        """Write a note."""
        notes.append(text)

    calls = [call("note", text="a"), *(call(title=title) for title in "ABCD"), call(body="no title")]
    bot = make(ledger, calls, "Ok.", tools=[note, desk.create_ticket])
    bot.say()
    asked = []
    while bot.pauses:
        answers = {each.id: each.value["action_requests"][0]["args"]["title"] for each in bot.pauses}
        asked += answers.values()
        bot.resume({pause: title in "BD" for pause, title in answers.items()})
    assert (sorted(asked), titles(desk), notes) == (list("ABCD"), ["B", "D"], ["a"])
    assert len(ledger.receipts(conversation="c1")) == 5


@pytest.mark.parametrize("approver", [None, "dana"])
def test_a_tool_that_pauses_by_itself_gets_its_own_answer(make, lite, desk, approver):
    @tool
    def create_ticket(title: str, body: str):
        """Open a ticket."""
        return desk.create_ticket(interrupt("Which title?"), body)

    lite.configure(tools={"create_ticket": RECIPE | {"approver": approver}})
    bot = make(lite.ledger, call(), CLAIM, tools=[create_ticket])
    bot.say()
    for answer in ["hm", "approve"] if approver else []:
        bot.resume(answer)
    assert [each.value for each in bot.pauses] == ["Which title?"]
    assert ("✓" in bot.resume("Mine"), titles(desk)) == (True, ["Mine"])


def test_an_answer_to_another_tool_in_the_node_is_not_the_approvers(ledger, desk):
    @tool
    def ask():
        """Ask the customer."""
        return interrupt("Sure?")

    tools, options = [ask, desk.create_ticket], {"read_only": ["ask"]}
    bot = Bot(ledger, [call("ask"), call()], "Ok.", tools=tools, options=options, build=as_graph)
    bot.say()
    assert bot.pauses[0].value["approver"] == "dana"
    bot.resume(False)
    assert bot.pauses[0].value == "Sure?"
    bot.resume(True)
    assert (bot.results[0].text, desk.tickets()) == ("true", [])


@pytest.mark.parametrize("place", ["before", "after"])
def test_the_frameworks_own_approval_is_not_the_approvers(ledger, desk, place):
    review = HumanInTheLoopMiddleware({"create_ticket": True})
    bot = Bot(ledger, call(), "Ok.", **{place: [review]})
    bot.say()
    edited = {"name": "create_ticket", "args": {"title": "Desk"}}
    bot.resume({"decisions": [{"type": "edit", "edited_action": edited}]})
    [pause] = bot.pauses
    assert (pause.value["action_requests"][0]["args"], desk.tickets()) == ({"title": "Desk"}, [])
    bot.resume(APPROVE)
    assert titles(desk) == ["Desk"]


def test_a_sub_agent_pauses_its_caller(ledger, desk):
    helper = Bot(ledger, call(), CLAIM, checkpointer=None)

    @tool
    def ask_desk():
        """Ask the desk's agent."""
        return helper.graph.invoke({"messages": "Open one"})["messages"][-1].text

    bot = Bot(ledger, call("ask_desk"), CLAIM, tools=[ask_desk], options={"read_only": ["ask_desk"]})
    bot.say()
    assert bot.resume(True) == f"{CLAIM}\n\n✓ create_ticket reported success (1)."


def test_without_a_checkpointer_the_card_is_the_way(make, ledger, desk):
    bot = make(ledger, call(), CLAIM, call(), CLAIM, checkpointer=None)
    assert ("approval" in bot.say(), bot.pauses, desk.tickets()) == (True, [], [])
    card = ledger.turn(conversation="c1", message_id="x", actor="a", text="").begin_guard(
        "create_ticket", LAMP
    )
    ledger.cards.answer(card.step.card, "approve", sender="dana")
    assert (CLAIM in bot.say(), titles(desk)) == (True, ["Lamp"])


def test_an_action_in_a_tools_place_is_no_repeat_beside_other_calls(make, lite, desk):
    @tool
    def refund(payment: str, amount: int, currency: str):
        """Refund."""
        pytest.fail("it ran")

    lite.configure(tools={"refund": {"action": "stripe.refund"}})
    bot = make(
        lite.ledger, [call("refund", **lite.params()), call()], "Ok.", tools=[refund, desk.create_ticket]
    )
    assert (bot.say().count("✓"), "REPEAT" in bot.results[0].text, len(lite.sandbox.refunds())) == (
        2,
        False,
        1,
    )
