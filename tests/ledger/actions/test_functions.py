"""A developer's own functions as actions, over a real table."""

import asyncio
import contextlib
import sqlite3
from datetime import timedelta

import pytest

from ledger import SettingsError
from ledger.actions import Contract, Params, Pending, Succeeded, action


class Ticket(Params):
    title: str


class Desk:
    """How the help desk behaves. A test changes it."""

    path = None
    then = None
    lookup = "works"  # or "lags" or "fails"

    @classmethod
    def sql(cls, text, *values):
        with contextlib.closing(sqlite3.connect(cls.path, isolation_level=None)) as database:
            return database.execute(text, values).fetchall()


def write(params, key):
    return Desk.sql("INSERT INTO tickets (key, title) VALUES (?, ?) RETURNING id", key, params.title)[0][0]


def find(params, key):
    if Desk.lookup == "fails":
        raise ConnectionError
    if Desk.lookup == "lags":
        return None
    return next((row[0] for row in Desk.sql("SELECT id FROM tickets WHERE key = ?", key)), None)


@action(summary=lambda params: f"the ticket {params.title!r}")
def open_ticket(params: Ticket, key):
    """Open a ticket."""
    return Desk.then(params, key)


@action(summary=lambda params: f"the ticket {params.title!r}")
async def open_checked(params: Ticket, key):
    await asyncio.sleep(0)
    return Desk.then(params, key)


@open_checked.read_back
async def has_its_title(params, reference):
    return Desk.sql("SELECT title FROM tickets WHERE id = ?", reference) == [(params.title,)]


@action(summary=str)
def without_lookup(params: Ticket, key):
    raise NotImplementedError


@action(
    summary=lambda params: f"the ticket {params.title!r}",
    contract=Contract(lookup_lag=timedelta(seconds=1)),
    refused=lambda error: isinstance(error, PermissionError) or error["error"] == "closed",
)
def open_ruled(params: Ticket, key):
    return Desk.then(params, key)


ACTIONS = [open_ticket, open_checked, open_ruled]
for each in ACTIONS:
    each.lookup(find)


@pytest.fixture(params=["open_ticket", "open_checked"])
def submit(request, lite):
    return open_desk(lite, request.param)


def open_desk(world, verb="open_ticket"):
    Desk.path, Desk.lookup = world.folder / "desk.db", "works"
    Desk.sql("CREATE TABLE tickets (id integer PRIMARY KEY, key, title)")
    world.provider("desk", type=f"{__name__}:ACTIONS", resend=True, timeout="2s")

    def submit(then, key="k1", title="Lamp", **options):
        Desk.then = then
        return world.ledger.submit(
            f"desk.{verb}", {"title": title}, key=key, actor="bot", conversation="c1", **options
        )

    return submit


def test_a_write_that_can_be_read_is_done(submit):
    receipt = submit(write)
    assert (receipt.text, receipt.reference) == ("The ticket 'Lamp' is confirmed.", "1")


@pytest.mark.parametrize("claim", ["ok", True, None, {"ok": True, "id": 9}], ids=str)
def test_saying_ok_without_writing_is_unconfirmed_and_never_resent(submit, lite, claim):
    assert submit(lambda params, key: claim).outcome == "unconfirmed"
    Desk.then = write
    lite.sweep(after="2h")
    assert (lite.receipt().stuck, Desk.sql("SELECT * FROM tickets")) == ("not_found", [])


@pytest.mark.parametrize("error", [ConnectionError, SystemExit])
def test_a_lost_answer_is_settled_by_the_lookup(submit, lite, error):
    def lose(params, key):
        write(params, key)
        raise error

    assert submit(lose).state == "unknown"
    lite.sweep(after="3s")
    assert (lite.receipt().state, len(Desk.sql("SELECT * FROM tickets"))) == ("succeeded", 1)


def test_a_returned_refusal_fails_it(submit):
    assert submit(lambda params, key: {"ok": False}).text == "The ticket 'Lamp' failed: it was turned down."


def test_a_finding_is_taken_as_it_is(submit):
    assert submit(lambda params, key: Pending(reference="7")).state == "pending"


@pytest.mark.parametrize("submit", ["open_checked"], indirect=True)
def test_a_read_back_outranks_a_claim_of_success(submit):
    receipt = submit(lambda params, key: Succeeded(reference=str(write(Ticket(title="Other"), key))))
    assert (receipt.state, receipt.reason) == ("unknown", "not_read_back")


def test_the_docstring_describes_the_tool(submit, lite):
    assert lite.ledger.tools.definitions("mcp", ["desk.open_ticket"])[0]["description"].startswith(
        "Open a ticket."
    )


def test_mistakes_are_named_at_the_start(lite):
    with pytest.raises(SettingsError, match="annotated with a pydantic model"):
        action(summary=str)(write)
    with pytest.raises(SettingsError, match=r"@without_lookup\.lookup"):
        lite.provider("desk", type=f"{__name__}:without_lookup")


def test_an_error_that_follows_the_write_is_no_failure(submit):
    assert submit(lambda params, key: write(params, key) and {"error": "timeout"}).state == "succeeded"


def test_a_turn_that_runs_again_and_rewords_the_ticket_opens_one(submit, lite):
    Desk.then = write
    for title in ("Broken lamp", "The lamp is broken"):
        lite.turn().call("desk_open_ticket", {"title": title})
    assert len(Desk.sql("SELECT * FROM tickets")) == 1


def tickets():
    return len(Desk.sql("SELECT * FROM tickets"))


def refuse(params, key):
    return {"error": "no such queue"}


def write_and_refuse(params, key):
    return write(params, key) and refuse(params, key)


def test_a_returned_timeout_is_unknown_then_done_once(submit, lite):
    Desk.lookup = "lags"
    assert submit(lambda params, key: write(params, key) and {"error": "upstream timeout"}).state == "unknown"
    assert submit(write, key="k2").key == "k1"
    Desk.lookup = "works"
    lite.sweep(after="3s")
    assert (lite.told()[-1], tickets()) == ("The ticket 'Lamp' is confirmed.", 1)


def test_a_seeming_refusal_that_wrote_is_corrected_and_not_made_again(world):
    submit = open_desk(world)
    Desk.lookup = "lags"
    assert submit(write_and_refuse).state == "failed"
    assert submit(write, key="k2").outcome == "queued"
    world.sweep(after="30s")
    Desk.lookup = "works"
    world.sweep(after="2m")
    assert world.told()[-1] == (
        "Correction: we told you earlier that the ticket 'Lamp' had failed. The ticket 'Lamp' is confirmed."
    )
    assert (world.told("k2")[-1], tickets()) == (
        "We did not go ahead with the ticket 'Lamp' a second time: "
        "the earlier request went through after all.",
        1,
    )


@pytest.mark.parametrize(("first", "outcome"), [(refuse, "done"), (write_and_refuse, "refused")])
def test_after_the_lag_an_equal_call_looks_for_itself(lite, first, outcome):
    submit = open_desk(lite)
    Desk.lookup = "lags"
    submit(first)
    Desk.lookup = "works"
    lite.advance("61s")
    assert (submit(write, key="k2").outcome, tickets()) == (outcome, 1)


def test_a_true_refusal_is_checked_once_and_holds_up_only_an_equal_call(world):
    submit = open_desk(world)
    submit(refuse)
    others = [submit(write, "other", "Desk"), submit(write, "meant", distinct=True), submit(write, "k2")]
    assert [each.outcome for each in others] == ["done", "done", "queued"]
    world.sweep(after="2m")
    first = world.operation()
    assert (first.reason, first.next_check_at, len(world.told())) == ("tool_error_checked", None, 1)
    assert (world.receipt("k2").outcome, tickets()) == ("done", 3)


def test_a_refusal_that_cannot_be_checked_reaches_a_person_and_is_not_repeated(lite):
    submit = open_desk(lite)
    submit(refuse)
    Desk.lookup = "fails"
    lite.sweep(after="2m")
    assert submit(write, key="k2").outcome == "queued"
    lite.sweep(after="1h")
    assert (lite.receipt().stuck, tickets()) == ("lookup_errors", 0)
    Desk.lookup = "works"
    lite.sweep(after="2h")
    assert (lite.receipt().stuck, lite.operation().next_check_at) == (None, None)


@pytest.mark.parametrize(("lookup", "state"), [("works", "succeeded"), ("fails", "failed")])
def test_a_refusal_that_a_person_upholds_unchecked_is_looked_up_once_more(lite, lookup, state):
    submit = open_desk(lite)
    Desk.lookup = "lags"
    assert submit(write_and_refuse).state == "failed"
    Desk.lookup = "fails"
    for wait in ("2m", "1h"):
        lite.sweep(after=wait)
    assert lite.cli("resolve", "k1", "--as", "failed", "--operator", "ana", "--reason", "seen").exit_code == 0
    Desk.lookup = lookup
    lite.sweep(after="2h")
    assert (lite.receipt().state, lite.operation().next_check_at) == (state, None)


def test_a_refusal_that_was_stored_with_no_recheck_is_checked_before_an_equal_call(lite):
    submit = open_desk(lite)
    Desk.lookup = "lags"
    submit(write_and_refuse)
    lite.sql("UPDATE {}operations SET next_check_at = NULL")
    Desk.lookup = "works"
    lite.sweep(after="1d")
    submit(write, key="k2")
    lite.sweep()
    assert (lite.receipt().outcome, tickets()) == ("done", 1)


def deny(params, key):
    raise PermissionError


@pytest.mark.parametrize("then", [deny, lambda params, key: {"error": "closed"}])
def test_an_error_that_the_rule_names_is_final(lite, then):
    submit, turn = open_desk(lite, "open_ruled"), lite.turn()
    assert (submit(then).state, lite.operation().next_check_at) == ("failed", None)
    assert turn.reply().lines[-1] == "○ No changes made."
    assert submit(write, key="k2").outcome == "done"


def test_with_a_rule_any_other_error_is_unknown(lite):
    assert open_desk(lite, "open_ruled")(refuse).state == "unknown"


def test_with_no_rule_a_refusal_is_not_followed_by_no_changes(lite):
    submit, turn = open_desk(lite), lite.turn()
    submit(refuse)
    assert turn.reply("No changes were made.").text == "✗ The ticket 'Lamp' failed: it was turned down."


def test_a_seeming_refusal_keeps_the_next_turn_from_saying_no_changes(lite):
    open_desk(lite)(refuse)
    lite.advance("1s")
    assert "No changes made." not in lite.turn().reply("Hello").text
    lite.sweep(after="2m")
    assert "No changes made." in lite.turn("m2").reply("Hello").text


def test_a_seeming_refusal_is_not_repeated_under_a_providers_new_name(lite):
    submit, Desk.lookup = open_desk(lite), "lags"
    submit(write_and_refuse)
    lite.configure(providers={"helpdesk": lite.table["providers"]["desk"]})
    lite.ledger.submit("helpdesk.open_ticket", {"title": "Lamp"}, key="k2", actor="bot", conversation="c1")
    assert (lite.receipt("k2").outcome, tickets()) == ("queued", 1)


@pytest.mark.parametrize("swept", [True, False])
def test_a_seeming_refusal_is_corrected_although_the_clock_steps_back(lite, swept):
    submit, Desk.lookup = open_desk(lite), "lags"
    submit(write_and_refuse)
    if swept:
        lite.sweep()
    lite.advance(-timedelta(days=1))
    Desk.lookup = "works"
    lite.sweep()
    assert lite.receipt().outcome == "done"
