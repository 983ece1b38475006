"""Which turn a call belongs to: across messages, replays, customers, summaries and sub-agents."""

import operator
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import SummarizationMiddleware
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.tools import tool
from langgraph.graph import START, StateGraph
from langgraph.prebuilt import ToolNode
from pydantic import BaseModel

from tests.support.langchain_bots import CLAIM, LAMP, Bot, Scripted, call
from trueup.langchain import TrueupMiddleware


def test_the_same_words_twice_are_two_turns(make, lite, desk):
    bot = make(lite.ledger, call(), CLAIM, call(), CLAIM)
    assert [bot.say()[-4:] for _ in range(2)] == ["(1).", "(2)."]


@pytest.mark.parametrize("again", [call(), call(title="Broken lamp")])
def test_a_message_that_is_replayed_has_one_effect(make, lite, desk, again):
    for step in (call(), again):
        make(lite.ledger, step, CLAIM).say(message_id="m1")
    assert len(desk.tickets()) == 1


def test_a_message_that_is_sent_again_to_its_own_thread_has_one_effect(lite, desk):
    bot = Bot(lite.ledger, call(), CLAIM, call(title="Broken lamp"), CLAIM)
    for _ in range(2):
        bot.say(message_id="m1")
    assert len(desk.tickets()) == 1


def test_a_run_that_is_tried_again_after_its_model_failed_has_one_effect(make, lite, desk):
    with pytest.raises(ConnectionError):
        make(lite.ledger, call(), ConnectionError()).say()
    assert make(lite.ledger, call(), CLAIM).say().endswith("✓ create_ticket reported success (1).")
    assert len(desk.tickets()) == 1


def test_customers_without_a_thread_share_nothing(make, lite, desk):
    desk.script("lose", "lose")
    bot = make(lite.ledger, *[call() | {"id": "call_1"}, CLAIM] * 2, checkpointer=None)
    bot.config = {}
    assert [bot.say(message_id="1").count("not confirmed") for _ in range(2)] == [1, 1]
    assert len(desk.tickets()) == 2


def test_a_history_that_is_passed_back_is_one_conversation(make, lite, desk):
    desk.script("lose")
    bot = make(lite.ledger, call(), CLAIM, call(), CLAIM, checkpointer=None)
    bot.config = {}
    bot.say()
    assert "not confirmed" in bot.run({"messages": [*bot.state["messages"], HumanMessage("Again")]})
    assert len(desk.tickets()) == 1


def test_concurrent_runs_do_not_mix(lite):
    together = threading.Barrier(3)

    @tool
    def note(text: str):
        """Write a note."""
        together.wait(60)
        return {"id": text}

    def answer(prompt):
        return call("note", text=prompt[-1].text) if prompt[-1].type == "human" else "Ok."

    options = {"actor": lambda context: f"bot-{context['n']}", "metadata": lambda context: context}
    bot = Bot(lite.ledger, answer, tools=[note], options=options)

    def chat(n):
        state = bot.graph.invoke({"messages": f"n{n}"}, {"configurable": {"thread_id": n}}, context={"n": n})
        [receipt] = lite.ledger.receipts(conversation=str(n))
        return state["messages"][-1].text, receipt.metadata, lite.operation(receipt.key).actor

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(chat, range(3))) == [
            (f"Ok.\n\n✓ note reported success (n{n}).", {"n": n}, f"bot-{n}") for n in range(3)
        ]


def test_a_summary_in_the_middle_of_a_turn_does_not_start_another(lite, desk):
    summariser = Scripted(steps=[lambda _: "They want tickets."])
    summary = SummarizationMiddleware(summariser, trigger=("messages", 3), keep=("messages", 2))
    bot = Bot(lite.ledger, call(), call(), call(title="Desk"), "Ok.", before=[summary])
    assert (bot.say("My lamp").count("✓"), len(desk.tickets())) == (2, 2)
    assert "My lamp" not in [each.text for each in bot.saved()]


@pytest.mark.parametrize("awaits", [False, True])
def test_a_sub_agent_shares_the_turn_of_its_caller(lite, desk, awaits):
    desk.script("lose")
    helper = Bot(lite.ledger, call(), f"On it. {CLAIM}", checkpointer=None)

    @tool
    def ask_desk():
        """Ask the desk's agent."""
        return helper.graph.invoke({"messages": "Open one"})["messages"][-1].text

    options = {"read_only": ["ask_desk"]}
    bot = Bot(lite.ledger, call("ask_desk"), CLAIM, tools=[ask_desk], options=options, awaits=awaits)
    reply = bot.say()
    assert (CLAIM in reply, reply.count("not confirmed"), bot.results[0].text) == (False, 1, "On it.")


def test_a_node_works_on_any_state_and_without_a_checked_model(lite, desk):
    class State(BaseModel):
        chat: Annotated[list, operator.add]

    desk.script("lose")
    trueup = TrueupMiddleware(lite.ledger)
    node = ToolNode([desk.create_ticket], messages_key="chat", wrap_tool_call=trueup.wrap_tool_call)
    graph = StateGraph(State).add_node("tools", node).add_edge(START, "tools").compile()
    for config, tickets in [({"thread_id": "c1"}, 1), ({"thread_id": "c1"}, 1), ({}, 2), ({}, 3)]:
        asks = AIMessage("", tool_calls=[{"name": "create_ticket", "args": LAMP, "id": "call_1"}])
        graph.invoke({"chat": [HumanMessage("Hi", id="1"), asks]}, {"configurable": config})
        assert len(desk.tickets()) == tickets


def test_a_bare_call_that_is_replayed_has_one_effect(lite, desk):
    node = ToolNode([desk.create_ticket], wrap_tool_call=TrueupMiddleware(lite.ledger).wrap_tool_call)
    graph = StateGraph(dict).add_node("tools", lambda state: node.invoke([state | {"type": "tool_call"}]))
    graph = graph.add_edge(START, "tools").compile()
    for call_id, tickets in [("1", 1), ("1", 1), ("2", 2)]:
        graph.invoke(call() | {"id": call_id}, {"configurable": {"thread_id": "c1"}})
        assert len(desk.tickets()) == tickets


def test_a_hand_built_graph_does_not_need_langchain(lite, desk, request):
    code = (
        "import sys; sys.modules['langchain'] = None\n"
        "import trueup; from tests.support.langchain_bots import *\n"
        "print(Bot(trueup.open(sys.argv[1]), call(), CLAIM, build=as_graph).say())"
    )
    ran = subprocess.run(
        [sys.executable, "-c", code, lite.config], cwd=request.config.rootpath, capture_output=True, text=True
    )
    assert "reported success (1)" in ran.stdout, ran.stderr


@pytest.mark.parametrize("ending", ["return_direct", "structured"])
def test_a_run_that_ends_without_words_has_not_failed(lite, desk, ending):
    class Answer(BaseModel):
        message: str

    direct = ending == "return_direct"
    steps = [call()] if direct else [call(), call("Answer", message="")]
    agent = create_agent(
        Scripted(steps=steps * 2),
        [tool(desk.create_ticket, return_direct=direct)],
        middleware=[TrueupMiddleware(lite.ledger)],
        response_format=None if direct else Answer,
    )
    for _ in range(2):
        agent.invoke({"messages": "Open a ticket"}, {"configurable": {"thread_id": "c1"}})
    assert len(desk.tickets()) == 2
