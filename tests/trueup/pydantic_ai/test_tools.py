"""Each call of a Pydantic AI tool is an operation, whatever its arguments and however it ends."""

import asyncio
import dataclasses
import socket
import threading
import uuid
from datetime import date

import pytest
from pydantic import BaseModel, ConfigDict, Field, SecretStr
from pydantic_ai import ModelRetry, RunContext, Tool, ToolCallPart, ToolFailed, ToolReturn
from pydantic_ai.capabilities import Capability, Hooks
from pydantic_ai.tools import ToolAnnotations
from typing_extensions import TypedDict

import trueup
from ledger import InvalidRequest, SettingsError
from tests.support.agents import check_example
from tests.support.desk import RECIPE
from tests.support.pydantic_agents import CLAIM, DONE, LAMP, bot, call, parts, returns, run
from trueup.adapting import UNREACHABLE
from trueup.pydantic_ai import TrueupCapability


def named(function, **options):
    return [Tool(function, name="create_ticket", **options)]


def test_the_example(tmp_path, monkeypatch):
    check_example("pydantic_ai_bot.py", tmp_path, monkeypatch)


@pytest.mark.parametrize("is_async", [False, True])
def test_a_write_gets_the_marker_and_the_model_its_result(face, desk, is_async):
    async def with_context(ctx: RunContext, title: str, body: str):
        return desk.create_ticket(title, body)

    ledger = face(tools={"create_ticket": RECIPE})
    tools = named(with_context if is_async else desk.create_ticket)
    result = run(bot(ledger, call(), CLAIM, tools=tools), conversation_id="c1")
    [receipt] = ledger.receipts(conversation="c1")
    assert (result.output, receipt.requested) == (f"{CLAIM}\n\n{DONE}", LAMP)
    assert desk.tickets()[0]["body"] == f"Broken\n\n{receipt.key}"
    assert (parts(result, ToolCallPart)[0].args, returns(result)[0].content) == (
        LAMP,
        {"id": 1, "title": "Lamp"},
    )


def test_a_lost_write_is_not_repeated_or_claimed(face, desk):
    desk.script("lose")
    recover = Hooks(tool_execute_error=lambda ctx, **_: "ok")
    result = run(bot(face(tools={"create_ticket": RECIPE}), call(), call(), CLAIM, beside=[recover]))
    assert (len(desk.tickets()), result.output[:2], "created" in result.output) == (1, "? ", False)
    assert [(each.outcome, "UNCONFIRMED" in each.content) for each in returns(result)] == [
        ("success", True)
    ] * 2


@pytest.mark.parametrize(("signal", "outcome"), [(ModelRetry, "retried"), (ToolFailed, "failed")])
def test_an_error_in_the_tools_words_is_looked_up_and_corrected(face, lite, desk, signal, outcome):
    def tool(title: str, body: str):
        desk.create_ticket(title, body)
        raise signal("No such customer.")

    result = run(bot(face(tools={"create_ticket": RECIPE}), call(), CLAIM, tools=named(tool)))
    [told] = returns(result)
    assert (told.outcome, "No such customer." in told.content) == (outcome, True)
    assert result.output.startswith("✗")
    assert "No changes" not in result.output
    lite.sweep(after="1m")
    assert lite.states() == ["succeeded"]


@pytest.mark.parametrize("how", ["words", "from", "during"])
def test_a_retry_that_hides_a_fault_is_unconfirmed(lite, desk, how):
    def tool(title: str, body: str):
        try:
            desk.create_ticket(title, body)
        except TimeoutError as error:
            if how != "words":
                raise ModelRetry("Ask again.") from error if how == "from" else None
        raise ModelRetry("The desk timed out. Ask again.")

    desk.script("lose")
    result = run(bot(lite.ledger, call(), call(), CLAIM, tools=named(tool)))
    assert (lite.states(), len(desk.tickets())) == (["unknown"], 1)
    assert (returns(result)[0].outcome, "Ask again." in returns(result)[0].content) == ("success", True)


def test_a_timeout_is_unconfirmed_even_if_every_retry_is_a_refusal(lite, desk):
    async def slow(title: str, body: str):
        await asyncio.Event().wait()

    lite.ledger.tools.declare("create_ticket", refused=lambda error: not isinstance(error, TimeoutError))
    result = run(bot(lite.ledger, call(), call(), CLAIM, tools=named(slow, timeout=0.01, max_retries=0)))
    assert (lite.states(), result.output[0]) == (["unknown"], "?")


def test_a_declared_refusal_changed_nothing_and_may_be_tried_again(face, lite, desk):
    ledger = face()
    ledger.tools.declare("create_ticket", refused=desk.is_bad_request)
    desk.script("400", "400", "400")
    result = run(bot(ledger, call(), call(), call(), call(), CLAIM))
    assert [each.outcome for each in returns(result)] == ["failed", "failed", "failed", "success"]
    assert ("too long" in returns(result)[0].content, result.output.endswith(DONE)) == (True, True)


def test_a_call_that_is_rejected_before_it_runs_is_no_operation(lite, desk):
    def forbid(ctx, **_):
        raise ModelRetry("Not now.")

    script = call(title=["x"]), call("no_such_tool"), call(), CLAIM
    result = run(bot(lite.ledger, *script, retries=3, beside=[Hooks(before_tool_execute=forbid)]))
    assert (lite.states(), desk.tickets(), result.output) == ([], [], "○ No changes made.")


def test_a_cancelled_run_leaves_its_write_unconfirmed(lite, desk):
    async def tool(ctx: RunContext, title: str, body: str):
        ctx.deps.set()
        await asyncio.Event().wait()

    async def cancel():
        began = asyncio.Event()
        task = asyncio.create_task(bot(lite.ledger, call(), tools=named(tool)).run("Go", deps=began))
        await began.wait()
        task.cancel()
        await task

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(cancel())
    assert lite.states() == ["unknown"]


@pytest.mark.parametrize("by", ["option", "annotation", "declare", "recipe"])
def test_a_read_goes_the_frameworks_way(face, lite, by):
    def search(query: str):
        if query == "retry":
            raise ModelRetry("Be precise.")
        return {"error": "none found"} if query == "lamp" else 1 / 0

    ledger = face(tools={"search": {"read_only": True}} if by == "recipe" else {})
    if by == "declare":
        ledger.tools.declare("search", read_only=True)
    options = {
        "tools": [Tool(search, annotations=ToolAnnotations(read_only=by == "annotation"))],
        "trueup": {"read_only": ["search"] * (by == "option")},
    }
    result = run(bot(ledger, call("search", query="retry"), call("search", query="lamp"), "None.", **options))
    assert [(each.outcome, each.content) for each in returns(result)] == [
        ("retried", "Be precise."),
        ("success", {"error": "none found"}),
    ]
    assert (result.output, lite.states()) == ("None.", [])
    with pytest.raises(ZeroDivisionError):
        run(bot(ledger, call("search", query="crash"), **options))


def test_the_frameworks_own_tools_are_no_writes_and_what_they_load_is_guarded(lite, desk):
    later = Capability(id="desk", description="Tickets", defer_loading=True, tools=[desk.create_ticket])
    script = call("search_tools", queries=["search"]), call("load_capability", id="desk"), call(), CLAIM
    tools = [Tool(desk.search_tickets, defer_loading=True)]
    result = run(bot(lite.ledger, *script, tools=tools, beside=[later]))
    assert ([each.outcome for each in returns(result)], result.output) == (
        ["success"] * 3,
        f"{CLAIM}\n\n{DONE}",
    )


def test_a_tool_return_is_judged_by_its_value_and_passes_whole(lite, desk):
    def tool(title: str, body: str):
        value = {"error": "no such customer"} if title == "Bad" else desk.create_ticket(title, body)
        return ToolReturn(value, content="A picture of it", metadata={"cost": 1})

    result = run(bot(lite.ledger, call(), call(title="Bad", body=""), CLAIM, tools=named(tool)))
    assert (returns(result)[0].metadata, lite.states()) == ({"cost": 1}, ["succeeded", "failed"])
    assert (b"A picture of it" in result.all_messages_json(), DONE in result.output) == (True, True)


class Ticket(BaseModel):
    model_config = ConfigDict(frozen=True)
    title: str
    text: str = Field(alias="body")
    request: uuid.UUID = Field(default_factory=uuid.uuid4)


@dataclasses.dataclass(frozen=True)
class PlainTicket:
    title: str
    body: str
    request: uuid.UUID = dataclasses.field(default_factory=uuid.uuid4)


class TicketFields(TypedDict):
    title: str
    body: str


@pytest.mark.parametrize("kind", [Ticket, PlainTicket, TicketFields])
def test_the_fields_of_a_single_argument_are_the_calls_arguments(lite, desk, kind):
    def tool(ticket: kind):
        assert isinstance(ticket, dict if kind is TicketFields else kind)
        fields = ticket if kind is TicketFields else vars(ticket)
        return desk.create_ticket(fields["title"], fields.get("text") or fields["body"])

    lite.configure(tools={"create_ticket": RECIPE})
    run(bot(lite.ledger, call(), call(ticket=LAMP), CLAIM, tools=named(tool)), conversation_id="c1")
    [receipt] = lite.ledger.receipts(conversation="c1")
    assert (receipt.requested, [each["body"] for each in desk.tickets()]) == (
        LAMP,
        [f"Broken\n\n{receipt.key}"],
    )


def test_objects_reach_the_tool_as_objects_and_compare_by_value(face):
    got = []

    def book(day: date, ticket: Ticket, tags: set[str], pin: SecretStr):
        got.append((day, type(ticket), tags, pin.get_secret_value()))

    given = {"day": "2027-01-02", "ticket": LAMP, "tags": ["a", "b"], "pin": "s3cret"}
    calls = [call("book", **given | change) for change in ({}, {"tags": ["b", "a"]}, {"pin": "other"})]
    ledger = face()
    run(bot(ledger, *calls, "Bye.", tools=[book]), conversation_id="c1")
    assert got == [(date(2027, 1, 2), Ticket, {"a", "b"}, pin) for pin in ("s3cret", "other")]
    assert "s3cret" not in str([each.requested for each in ledger.receipts(conversation="c1")])


def test_a_recipe_that_names_no_argument_of_the_tool_fails_before_it_runs(lite, desk):
    lite.configure(tools={"create_ticket": {"marker": "bodi"}})
    with pytest.raises(SettingsError, match="body"):
        run(bot(lite.ledger, call()))
    assert desk.tickets() == []


def test_parallel_calls_run_side_by_side_and_equal_ones_once(face, desk):
    both = threading.Barrier(2, timeout=60)

    def tool(title: str, body: str):
        both.wait()
        return desk.create_ticket(title, body)

    result = run(bot(face(), [call(), call(), call(title="Desk", body="")], "Bye.", tools=named(tool)))
    assert (sorted(each["title"] for each in desk.tickets()), result.output.count("✓")) == (
        ["Desk", "Lamp"],
        2,
    )


def test_while_the_ledger_is_away_only_reads_run_and_nothing_unchecked_goes(desk):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        ledger = trueup.connect(f"http://127.0.0.1:{closed.getsockname()[1]}", "a-token-for-no-server")
        tools = [desk.create_ticket, desk.search_tickets]
        script = [call(), call("search_tickets", query="x")], CLAIM
        result = run(bot(ledger, *script, tools=tools, trueup={"read_only": ["search_tickets"]}))
    write, read = returns(result)
    assert (desk.tickets(), "NOT RUN" in write.content, read.content, result.output) == (
        [],
        True,
        [],
        UNREACHABLE,
    )


@pytest.mark.parametrize("option", [{"read_only": "search"}, {"message_id": "m1"}, {"defer_loading": True}])
def test_an_option_that_would_mislead_is_refused(lite, option):
    with pytest.raises(InvalidRequest, match=next(iter(option))):
        TrueupCapability(lite.ledger, **option)
