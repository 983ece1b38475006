"""MCP tools as ordinary actions: what an answer proves, and how a lost one is found."""

import os
import re
import tomllib
from datetime import datetime, timedelta

import pytest

from executors.mcp import Mcp
from ledger import Outcome, flow
from ledger.actions import FORGOTTEN, Inconclusive
from ledger.actions.tools import ToolReport
from ledger.model.callers import Mode
from ledger.model.states import STILL_RUNNING
from ledger.turns.writes import GuardedWrite
from tests.executors.mcp.scripts import COMMAND, CREATE, LAMP, LOOKUP, RECIPE, TEXT, fails, says, tool
from tests.support.mcp_desk import Desk
from tests.support.servers import wait_for

OURS = {"number": 7, "body": "Broken\n\nMARKER"}
RULE = {"refused": ["no such project"]}
ERRORS = {"errors": ["Problem:"]}
BAD_OUTPUT = "Output validation error: invalid structured content"


@pytest.mark.parametrize(
    ("recipe", "answers"),
    [
        (
            {},
            [
                (says("Created ticket #7"), "done", "reported"),
                (says("Filed, though the pager failed"), "done", "reported_no_error"),
                (says("Error: the title is taken"), "refused", "tool_error_unchecked"),
                (says("The title is taken", isError=True), "refused", "tool_error_unchecked"),
                (says("502 Bad Gateway", isError=True), "unconfirmed", "unclear_error"),
                (says({"status": 502}), "unconfirmed", "unclear_error"),
                (fails(-32603), "unconfirmed", "unclear_error"),
                (fails(-32000), "unconfirmed", "unclear_error"),
                (fails(-32602, BAD_OUTPUT), "unconfirmed", "unclear_error"),
                (says(BAD_OUTPUT, isError=True), "unconfirmed", "unclear_error"),
                (says(resultType="task", taskId="t1"), "unconfirmed", "unfinished"),
                ({"result": {"task": {"taskId": "t1"}}}, "unconfirmed", "unfinished"),
            ],
        ),
        (
            RULE | ERRORS,
            [
                *[(fails(c), "refused", "declared_refusal") for c in (-32700, -32600, -32601, -32602)],
                *[(fails(c), "refused", "declared_refusal") for c in (-32020, -32021, -32022, -32042)],
                (says("No such project", isError=True), "refused", "declared_refusal"),
                (says("The title is taken", isError=True), "unconfirmed", "unclear_error"),
                (says("Problem: no such project"), "refused", "declared_refusal"),
                (says("Problem: the disk is full"), "unconfirmed", "unclear_error"),
                # These only repeat the title.
                (says("Created 'Problem: no such project'."), "done", "reported"),
                (says("Stuck on 'Problem: no such project'.", isError=True), "unconfirmed", "unclear_error"),
            ],
        ),
    ],
)
def test_what_an_answer_proves(server, lite, recipe, answers):
    server.configure(recipe)
    server.script(create_ticket=[answer for answer, *_ in answers])
    found = []
    for number, (answer, *_) in enumerate(answers):
        title = "Problem: no such project" if "Problem: no such project'." in str(answer) else "Lamp"
        receipt = server.submit({"title": title, "body": f"Number {number}"}, f"k{number}")
        found.append((answer, receipt.outcome, receipt.reason))
    assert found == answers


def test_only_errors_are_flagged_for_the_gateway(server, lite):
    server.configure(ERRORS)
    flags = lite.ledger.context.registry.provider("desk").tool("create_ticket").flags_error
    assert all(map(flags, [fails(-32603), says("No", isError=True), says("problem: full")]))
    assert not any(map(flags, [says("Created"), says("Error: full"), says("Done", isError=False)]))
    assert not flags(says("Created 'Problem: dust'"), {"title": "Problem: dust"})


def test_a_question_that_nobody_can_answer_is_said_to_be_one(server):
    server.configure()
    server.script(create_ticket=[{"result": {"resultType": "input_required", "requestState": "s"}}])
    receipt = server.submit()
    assert receipt.outcome is Outcome.UNCONFIRMED
    assert "asked a question that nobody was there to answer" in receipt.text


def test_a_lost_write_is_found_by_the_recipes_tool_alone(server, lite):
    server.configure(RECIPE)
    server.script(create_ticket=["die"], search_tickets=[says({"tickets": []}), says({"tickets": [OURS]})])
    assert server.submit().outcome is Outcome.UNCONFIRMED
    lite.sweep("1m")
    assert lite.receipt().outcome is Outcome.UNCONFIRMED
    lite.sweep("1m")
    assert lite.receipt().text == "The create_ticket call went through (#7)."
    [written], [asked, _] = server.calls(), server.calls("search_tickets")
    assert written == LAMP | {"body": f"Broken\n\n{asked['query']}"}
    assert len(server.requests()) == 3


@pytest.mark.parametrize(("several", "stuck"), [(False, "duplicate"), (True, None)])
def test_two_records_are_a_duplicate_unless_one_call_makes_several(server, lite, several, stuck):
    server.configure(RECIPE | {"lookup": LOOKUP | {"several": several}})
    server.script(create_ticket=["die"], search_tickets=[says({"tickets": [OURS, OURS | {"number": 8}]})])
    server.submit()
    lite.sweep("1m")
    assert (lite.operation().stuck, lite.receipt().outcome is Outcome.DONE) == (stuck, several)


def test_two_names_for_one_record_are_no_duplicate(server, lite):
    server.configure(RECIPE | {"reference": "id"})
    server.script(create_ticket=[says({"id": "T-99"})], search_tickets=[says({"tickets": [OURS]})])
    server.submit()
    lite.sweep("2h")
    made = lite.operation()
    assert (made.reference, made.reason, made.stuck) == ("T-99", "report_checked", None)


def test_a_lookup_is_filled_from_the_call_and_follows_pages(server, lite):
    arguments = {"in": "{project}", "text": "{title} in {project.id}", "left": "{out}", "since": "{since}"}
    paging = {"page": "{page}", "after": "{cursor}"}
    server.configure(RECIPE | {"lookup": LOOKUP | {"arguments": arguments | paging, "cursor": "next"}})
    pages = [says({"tickets": [], "next": "c2"}), says({"tickets": [OURS]})]
    server.script(create_ticket=["die"], search_tickets=pages)
    server.submit(LAMP | {"project": {"id": 5}})
    lite.sweep("1m")
    assert lite.receipt().outcome is Outcome.DONE
    first, second = server.calls("search_tickets")
    assert second == first | {"page": 2, "after": "c2"}
    margin = lite.operation().first_sent_at - datetime.fromisoformat(first.pop("since"))
    assert timedelta(minutes=5) <= margin < timedelta(minutes=6)
    assert first == {"in": {"id": 5}, "text": "Lamp in 5", "page": 1}


def test_pages_without_end_prove_no_absence(server, lite):
    server.configure(RECIPE | {"lookup": LOOKUP | {"arguments": {"page": "{page}"}}})
    server.script(create_ticket=["die"], search_tickets=[says({"tickets": [], "has_more": True})])
    server.submit()
    lite.sweep("1m")
    assert [each.detail for each in lite.evidence(step="lookup")] == [{"reason": "more_pages"}]


def test_a_worker_never_calls_a_lookups_tool_that_writes(server, lite):
    server.configure(RECIPE)
    server.script(
        [CREATE, tool("search_tickets", {"query": TEXT}, readOnlyHint=False)], create_ticket=["die"]
    )
    server.submit()
    lite.sweep("1m")
    assert [each.detail for each in lite.evidence(step="lookup")] == [{"reason": "lookup_tool_writes"}]
    assert len(server.requests()) == 1


def test_a_send_that_times_out_is_unknown_and_is_not_sent_again(server, lite):
    server.configure(timeout="3s")
    server.script(create_ticket=["hang"])
    server.submit()
    # On a slow machine, the time may at first run out before the server has started.
    wait_for(lambda: lite.sweep("1m") or server.calls())
    lite.sweep("1h")
    assert (lite.operation().state, lite.operation().reason) == ("unknown", "timeout")
    assert server.calls() == [LAMP]


@pytest.mark.parametrize("handshake", ["die", "hang"])
def test_a_server_that_does_not_start_was_sent_nothing_so_the_write_waits(server, lite, handshake):
    server.configure(timeout="1s")
    server.script(initialize=handshake)
    assert server.submit().outcome is Outcome.QUEUED
    server.configure()
    server.script(create_ticket=[says("Created")])
    lite.sweep("1m")
    assert (lite.receipt().outcome, server.calls()) == (Outcome.DONE, [LAMP])


@pytest.mark.parametrize("arguments", [LAMP | {"…": "digest"}, LAMP | {"body": FORGOTTEN}])
def test_arguments_that_were_cut_short_or_erased_are_never_sent(server, arguments):
    server.configure(RECIPE)
    assert "too long to keep, or have been erased" in server.submit(arguments).text
    assert server.requests(None) == []


def test_one_server_serves_many_calls_and_ends_when_idle(server):
    server.configure(close_after="1h")
    server.script(create_ticket=[says("Created")])
    server.submit(), server.submit({"title": "Desk"}, "k2")
    assert len({each["pid"] for each in server.requests()}) == 1
    server.configure(close_after="10ms")
    server.submit({"title": "Chair"}, "k3")

    def has_ended():
        try:
            os.kill(server.requests()[-1]["pid"], 0)
        except ProcessLookupError:
            return True

    wait_for(has_ended)
    assert server.submit({"title": "Shelf"}, "k4").outcome is Outcome.DONE


def test_variables_are_read_in_settings_but_not_in_a_command_line(server, lite, monkeypatch):
    monkeypatch.setenv("DESK_TOKEN", "hunter2")
    monkeypatch.chdir(lite.folder)
    server.script(create_ticket=[says("Created")])
    command = [*COMMAND, "${DESK_TOKEN}"]
    server.configure(command=command, env={"TOKEN": "${DESK_TOKEN}"})
    server.submit()
    server.configure(**Mcp.table_for(command))
    server.submit({"title": "Desk"}, "k2")
    seen = [(each["argv"], each["token"]) for each in server.requests()]
    assert seen == [(["hunter2"], "hunter2"), (["${DESK_TOKEN}"], None)]


def test_work_that_waits_is_not_sent_to_another_command(server, lite):
    server.configure()
    server.script(create_ticket=[says("Created")])
    lite.ledger.submit("desk.create_ticket", LAMP, key="k1", actor="bot", conversation="c1", defer=True)
    server.configure(command=[*COMMAND, "--other"])
    lite.sweep("1m")
    assert (lite.operation().reason, server.calls()) == ("target_changed", [])


def test_a_recipes_approver_holds_back_a_submit_too(server):
    server.configure({"approver": "lead"})
    assert (server.submit().outcome, server.calls()) == (Outcome.AWAITING_APPROVAL, [])


def test_a_late_report_that_names_the_record_otherwise_is_no_duplicate(server, lite):
    server.configure(RECIPE)
    server.script(search_tickets=[says({"tickets": [OURS]})])
    context = lite.ledger.context
    sent = GuardedWrite(context, "desk", "create_ticket", LAMP, "c1", "bot").begin().operation
    flow.report_tool(context, sent, Inconclusive(STILL_RUNNING), Mode.OWN_CALL)
    lite.sweep("1m")
    late = flow.report_tool(context, sent, ToolReport(says({"id": "T-99"})), Mode.BACKGROUND)
    assert (late.outcome, late.reference, late.stuck) == (Outcome.DONE, "#7", None)


def test_a_card_calls_a_tool_once_it_is_approved(server, lite):
    server.configure(RECIPE)
    server.script(create_ticket=[says({"number": 7})])
    option = {"kind": "approve", "action": "desk.create_ticket", "params": LAMP}
    lite.ledger.cards.add({"key": "lamp", "decider": "dana", "question": "File it?", "options": [option]})
    assert server.calls() == []
    for _ in range(2):
        answered = lite.ledger.cards.answer("lamp", "approve", sender="dana")
    assert "create_ticket reported success (#7)" in answered.text
    [written] = server.calls()
    assert re.fullmatch(r"Broken\n\ntu[0-9a-f]{22}", written["body"])


MANUAL = """
[providers.desk.tools.create_ticket]
marker = "body"
lookup = { tool = "search_tickets", arguments = { query = "{marker}" }, at = "tickets", reference = "number" }
"""


@pytest.mark.parametrize("era", ["legacy", "modern"])
def test_a_lost_write_is_found_at_an_address(lite, era, monkeypatch):
    monkeypatch.setenv("DESK_TOKEN", "hunter2")
    desk = Desk(lite.folder / "desk", era)
    desk.fail_next("http_502")
    with desk.http() as server:
        table = {"type": "mcp", "url": server.url, "headers": {"Authorization": "Bearer ${DESK_TOKEN}"}}
        table |= {"close_after": "10ms"} | tomllib.loads(MANUAL)["providers"]["desk"]
        lite.configure(providers={"desk": table})
        sent = lite.ledger.submit("desk.create_ticket", LAMP, key="k1", actor="bot", conversation="c1")
        assert sent.outcome is Outcome.UNCONFIRMED
        lite.sweep("1m")
        assert server.requests[0][1]["Authorization"] == "Bearer hunter2"
    assert (lite.receipt().text, len(desk.tickets)) == ("The create_ticket call went through (#1).", 1)
