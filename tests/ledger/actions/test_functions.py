"""A developer's own functions as actions, over a real table."""

import asyncio
import contextlib
import sqlite3

import pytest

from ledger import SettingsError
from ledger.actions import Params, Pending, Succeeded, action


class Ticket(Params):
    title: str


class Desk:
    """How the help desk behaves. A test changes it."""

    path = None
    then = None

    @classmethod
    def sql(cls, text, *values):
        with contextlib.closing(sqlite3.connect(cls.path, isolation_level=None)) as database:
            return database.execute(text, values).fetchall()


def write(params, key):
    return Desk.sql("INSERT INTO tickets (key, title) VALUES (?, ?) RETURNING id", key, params.title)[0][0]


def find(params, key):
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


ACTIONS = [open_ticket, open_checked]
for each in ACTIONS:
    each.lookup(find)


@pytest.fixture(params=["open_ticket", "open_checked"])
def submit(request, lite):
    Desk.path = lite.folder / "desk.db"
    Desk.sql("CREATE TABLE tickets (id integer PRIMARY KEY, key, title)")
    lite.provider("desk", type=f"{__name__}:ACTIONS", resend=True, timeout="2s")

    def submit(then):
        Desk.then = then
        return lite.ledger.submit(
            f"desk.{request.param}", {"title": "Lamp"}, key="k1", actor="bot", conversation="c1"
        )

    return submit


def test_a_write_that_can_be_read_is_done(submit):
    receipt = submit(write)
    assert (receipt.text, receipt.reference) == ("The ticket 'Lamp' went through.", "1")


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
