"""What a turn says, and does, after an error, a repeat or a bad argument."""

import pytest

from ledger import InvalidRequest, KeyConflict
from ledger.language.english.claims import check
from ledger.turns import record
from tests.ledger.actions.test_refusals import mcp_result, tool_message
from tests.support.world import ISSUED

NOTHING = "○ No changes made."
INTERRUPTED = "? The create_ticket step is not confirmed: it was interrupted."


@pytest.mark.parametrize(
    ("words", "rule", "outcome", "runs", "last_line"),
    [
        ("504 Gateway Timeout", None, "unconfirmed", 1, "may have gone through all the same."),
        ("no such queue", None, "refused", 2, "was refused."),
        ("no such queue", lambda error: error == "no such queue", "refused", 2, NOTHING),
        ("no such user", lambda error: error == "no such queue", "unconfirmed", 1, "all the same."),
    ],
)
def test_an_observed_error_decides_the_lines_and_whether_an_equal_call_runs(
    lite, words, rule, outcome, runs, last_line
):
    lite.ledger.tools.declare("create_ticket", refused=rule)
    turn, calls = lite.turn(), []
    own = {"create_ticket": lambda: calls.append(1) or mcp_result(words, is_error=True)}
    results = [turn.call("create_ticket", own=own) for _ in range(2)]
    reply = turn.reply()
    assert (reply.steps[0].outcome, len(calls), results[0].is_error) == (outcome, runs, outcome == "refused")
    assert reply.lines[-1].endswith(last_line)


def test_a_rule_may_name_an_exception(lite):
    lite.ledger.tools.declare("close", refused=lambda error: isinstance(error, PermissionError))
    outcomes = [lite.turn().observe("close", error).outcome for error in (PermissionError(), TimeoutError())]
    assert outcomes == ["refused", "unconfirmed"]


@pytest.mark.parametrize(
    ("content", "outcome"),
    [('{"error": "no such ticket"}', "refused"), ('{"id": 7}', "done"), ("Closed", "unconfirmed")],
)
def test_the_done_rule_never_reads_the_envelopes_id(lite, content, outcome):
    lite.ledger.tools.declare("close", done=lambda result: result["id"])
    assert lite.turn().observe("close", tool_message(content)).outcome == outcome


def test_an_unconfirmed_tool_keeps_later_turns_from_saying_no_changes_until_it_is_settled(world):
    before, first = world.turn("m0"), world.turn("m1")
    step = first.observe("create_ticket", TimeoutError())
    later = world.turn("m2")
    reply = later.reply("Hello! No changes were made.")
    assert (reply.text, later.saved(), before.reply().text) == (f"Hello!\n\n{INTERRUPTED}", reply, NOTHING)
    first.observe("create_ticket", None, step=step.id, confirmed=False)
    assert later.saved().lines == world.turn("m3").reply().lines == [NOTHING]


@pytest.mark.parametrize("draft", ["Nothing was created.", "It failed.", "That did not go through."])
def test_a_later_turn_cannot_deny_an_unconfirmed_write_in_vague_words(lite, draft):
    lite.turn("m1").observe("create_ticket", TimeoutError())
    assert [each.kind for each in lite.turn("m2").check(draft).findings] == ["not_failed"]


def test_many_later_writes_do_not_crowd_out_the_unconfirmed_one(lite):
    first = lite.turn("m1")
    first.observe("create_ticket", TimeoutError())
    for _ in range(record.MOST_FACTS):
        first.observe("tag", "ok", confirmed=True)
    assert lite.turn("m2").reply().text == INTERRUPTED


@pytest.mark.parametrize(
    "draft",
    [
        "I refunded both mugs, $5.00 each.",
        "I've issued two refunds.",
        "I refunded $5.00 twice.",
        "I refunded $5.00 for each mug.",
    ],
)
def test_a_second_equal_call_is_told_that_it_was_a_repeat_and_counts_once(lite, draft):
    turn = lite.turn()
    first, second = (turn.call("stripe_refund", lite.params(500)).text for _ in range(2))
    assert ("REPEAT" in first, "REPEAT" in second, len(lite.sandbox.refunds())) == (False, True, 1)
    assert (turn.reply(draft).wording, turn.check("I refunded $5.00.").findings) == ("", [])
    lite.sandbox.add_payment("pi_2")
    turn.call("stripe_refund", lite.params(500, "pi_2"))
    assert turn.check(draft).findings == []


def test_a_conflict_that_was_put_right_has_no_line(lite):
    lite.refund("taken", 500)
    turn = lite.turn()
    with pytest.raises(KeyConflict):
        turn.submit("stripe.refund", lite.params(), "taken")
    assert "for the refund of $12.00, was not carried out" in turn.reply().text
    turn.submit("stripe.refund", lite.params(), "free")
    assert [line for line in turn.reply().lines if "$12.00" in line] == [f"✓ {ISSUED}"]


def test_no_transaction_is_open_while_claims_are_checked(lite, monkeypatch):
    lite.turn("m1").submit("stripe.refund", lite.params())
    turn, held, check_claims = lite.turn("m2"), [], check.check_claims

    def watched(*args):
        held.append(lite.store.dialect.engine.pool.checkedout())
        return check_claims(*args)

    monkeypatch.setattr(check, "check_claims", watched)
    assert turn.reply("The refund of $12.00 was not issued.").lines == [f"✓ {ISSUED}"]
    assert (len(held) > 1, set(held)) == (True, {0})


def test_claims_past_the_limit_are_dropped_unread(lite, monkeypatch):
    monkeypatch.setattr(check, "MOST_CLAIMS", 1)
    turn = lite.turn()
    turn.submit("stripe.refund", lite.params())
    reply = turn.reply("I refunded $12.00. I've issued the refund. Goodbye! I refunded $12.00.")
    assert reply.wording == "I refunded $12.00. Goodbye! I refunded $12.00."


def test_a_bad_value_in_any_call_is_named_or_stored(world):
    turn, ledger = world.turn(), world.ledger
    for bad in (
        *(
            lambda run=run: ledger.saved_turn("c1", "m1", run=run)
            for run in ("\ud800", "a\0", 7, ["a"], "r" * 999)
        ),
        lambda: turn.submit(["stripe.refund"], {}),
        lambda: turn.submit("\ud800", {}),
        lambda: turn.submit("stripe.refund", world.params(), "\ud800"),
        lambda: turn.call(None),
        lambda: turn.call("own", own={"own": 1}),
        lambda: turn.call("own", own=["own"]),
        lambda: turn.begin("tool", ["a"]),
        lambda: turn.begin("tool", rule="read"),
        lambda: turn.observe("tool", 1, shown={"a": 1}),
        lambda: turn.ask_client("navigate", summary=["a"]),
        lambda: turn.fit(None, [], 1),
        lambda: turn.fit([], {"page": 7}, 1),
        lambda: turn.fit([{"name": "a"}], [], 1, count=lambda tool: None),
        lambda: turn.reply(0),
        lambda: ledger.tools.declare("tool", refused=True),
        lambda: ledger.tools.declare("tool", summary=7),
    ):
        with pytest.raises(InvalidRequest):
            bad()
    ledger.tools.declare("odd", summary="the \ud800 step\0")
    turn.call("odd", own={"odd": lambda: "\ud800"})
    turn.observe("odd", 1, arguments='{"a": "\\ud800"}', shown="\ud800")
    assert turn.call("\ud800", own={"\ud800": lambda: 1}).is_error
    assert "? The \ufffd step\ufffd is not confirmed" in turn.reply("I've done it.").text
