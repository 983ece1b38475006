"""A marker is planted wherever words can go, and then searched for in everything that the ledger stores."""

import contextlib
import json
import random
import sqlite3
import subprocess

import pytest
from pydantic import Field

from ledger import InvalidRequest, KeyConflict, SettingsError
from ledger.actions import NeedsApproval, Params, Succeeded, action
from ledger.model.acts import Who
from ledger.store import tables
from ledger.turns.record import digest
from tests.support.backlog import json_lines, load
from tests.support.github import FakeGitHub, submit
from tests.support.service import GOOD, Service
from tests.support.slack import FakeSlack
from tests.support.tasks import refund_card, ruling_card
from tests.support.world import ISSUED

MARK, OTHER = "zebracorn", "quokkafish"
WORDS = f"my  {MARK} & <I>\nlive at 4 Elm Road"
WHO = ("--operator", "ana", "--reason", "erasure request")


class Ticket(Params):
    title: str


class Code(Params):
    code: str = Field(max_length=9)


@action(summary=lambda params: f"the ticket {params.title!r}", subject=lambda p: p.title, free_text=["title"])
def ticket(params: Ticket, key):
    # The manual says that a quotation of under 12 characters stays in a record of the bot's own making.
    after = None if params.title == MARK else {"line": f"Re: {params.title}"}
    return Succeeded(reference=key, confirmed={"title": params.title}, after=after)


@action(summary=lambda params: "the code", free_text=["code"])
def code(params: Code, key):
    return Succeeded(reference=key)


ticket.lookup(lambda params, key: None if key == "quoted" else key)  # the policy refuses that one
code.lookup(lambda params, key: key)
DESK = [ticket, code]


def policy(proposal):
    if proposal.key == "quoted":
        return f"{proposal.confirmation} is no consent"
    return NeedsApproval("lee") if proposal.key in ("approved", "card:approved") else None


def holding(world, marker=MARK):
    """The columns, and the files, in which the marker is found."""
    found = {
        f"{table}.{column}"
        for table in tables.metadata.tables
        for row in world.sql(f"SELECT * FROM {{}}{table}")
        for column, value in row._mapping.items()
        if marker in str(value).lower()
    }
    return found | {path.name for path in world.folder.glob("trueup.db*") if marker.encode() in read(path)}


def read(path):
    """In a process of its own: closing a file here would drop SQLite's locks on it."""
    return subprocess.run(["cat", path], capture_output=True, check=True).stdout.lower()


def forget(world, *options, conversation="c1"):
    result = world.cli("forget", conversation, "--yes", "--json", *options, *WHO)
    return result.exit_code, json.loads(result.stdout)


@pytest.fixture
def hub(world):
    with FakeGitHub() as server:
        world.provider("hub", **server.settings)
        yield server


@pytest.fixture
def everywhere(world, hub):
    with FakeSlack() as slack, Service() as shop:
        shop.action["params"]["note"] = {"type": "string", "personal": True}
        shop.action["submit"]["body"]["note"] = "Customer: {note}"
        shop.action["summary"] = "the credit of {amount} for {note}"
        world.provider("chat", **slack.settings)
        world.provider("shop", **shop.settings)
        world.provider("desk", type=f"{__name__}:DESK", policy=f"{__name__}:policy")
        plant(world)
        yield world


def plant(world):
    ledger, turn = world.ledger, world.turn(text=WORDS)
    turn.submit("stripe.refund", world.params(), "k1", confirmation=WORDS)
    turn.call("hub_create_issue", {"title": MARK, "body": WORDS})
    turn.submit("hub.create_issue", {"title": f"{MARK} again", "body": WORDS}, "issue")
    turn.submit("hub.comment", {"number": 1, "body": WORDS}, "comment")
    turn.submit("chat.post_message", {"channel": "#support", "text": WORDS}, "post")
    turn.submit("shop.credit", GOOD | {"note": WORDS}, "credit")
    turn.submit("desk.ticket", {"title": "Plain"}, "quoted", confirmation=WORDS)
    turn.submit("desk.ticket", {"title": WORDS}, "approved")
    with pytest.raises(InvalidRequest):
        turn.submit("stripe.refund", {MARK: WORDS})
    turn.call(f"{MARK}_tool", {"text": WORDS})
    turn.observe("search", {"found": WORDS}, arguments={"query": WORDS}, shown=WORDS)
    turn.ask_client("open_page", summary=f"the page of {MARK}")
    assert turn.reply(f"Hello {MARK}. I have cancelled your {MARK} subscription.").findings

    elsewhere = ledger.turn(conversation="c2", message_id="m1", actor="bot", text=OTHER)
    elsewhere.submit("desk.ticket", {"title": WORDS}, "alias")
    elsewhere.submit("hub.create_issue", {"title": OTHER}, "theirs", confirmation=OTHER)
    elsewhere.reply(f"Thanks, {OTHER}.")
    approvals = ledger.checkins.create(decider="lee", conversation="c3")
    ledger.checkins.reply(approvals.id, "1. hmm, maybe", sender="lee", message_id="r1")
    ledger.checkins.reply(approvals.id, "1. yes", sender="lee", message_id="r2")

    option = {"kind": "approve", "action": "hub.create_issue", "params": {"title": f"{MARK} by card"}}
    ledger.cards.add(ruling_card("file", f"File {MARK} by card?", options=[option]))
    for key in ("noted", "shared"):
        ledger.cards.add(ruling_card(key))
    here, there = (ledger.checkins.create(decider="dana", conversation=each) for each in ("c1", "c4"))
    ledger.checkins.reply(there.id, f"3. ask {OTHER} about it", sender="dana", message_id="r1")
    ledger.checkins.reply(here.id, f"2. ask {MARK} about it", sender="dana", message_id="r0")
    ledger.checkins.reply(here.id, f"1. yes\n\n> {MARK} wrote this", sender="dana", message_id="r1")
    ledger.cards.withdraw("noted")

    load(world, json_lines(ruling_card("imported", conversation="c1", answer="No")))
    for act, key in ((("cards", "release", "--yes"), "imported"), (("note",), "k1")):
        assert world.cli(*act, key, "--operator", "sam", "--reason", WORDS).exit_code == 0
    assert world.cli("note", "theirs", "--operator", "sam", "--reason", OTHER).exit_code == 0
    world.sweep()


@pytest.mark.parametrize("rewritten_still", [True, False])
def test_no_short_word_is_left_in_any_locale_or_rewrite(lite, hub, rewritten_still):
    lite.provider("desk", type=f"{__name__}:DESK", policy=f"{__name__}:policy")
    own = {"action": {"summary": "Ticket „{title}“"}, "operation": {"done": "{title} ist angelegt."}}
    lite.provider("hub", **hub.settings)
    lite.configure(wording={"de": {"desk": {"ticket": own}}}, tools={"pay": {"approver": "lee"}})
    lite.configure(locale="de")
    turn = lite.turn()
    turn.submit("desk.ticket", {"title": MARK}, "approved")
    turn.submit("hub.create_issue", {"title": MARK}, "issue")
    turn.guard("pay", {"pin": MARK}, lambda pin: "ok")
    turn.reply("Danke.")
    option = {"kind": "approve", "action": "hub.create_issue", "params": {"title": f"{MARK}2"}}
    lite.ledger.cards.add(ruling_card("file", "File it?", options=[option], conversation="c1"))
    for decider, locale, answer in (("lee", "fr", "1 oui\n2 non"), ("dana", "es", "1 sí")):
        checkin = lite.ledger.checkins.create(decider=decider, conversation="c3", locale=locale)
        lite.ledger.checkins.reply(checkin.id, answer, sender=decider, message_id=decider)
    lite.sweep("1h")
    assert lite.receipt("approved").text == f"{MARK} ist angelegt."
    assert {"operations.sentences", "cards.sentences", "checkins.text"} <= holding(lite)
    if not rewritten_still:
        lite.configure(wording={})
    feed = [event.id for event in lite.ledger.events()]

    assert (forget(lite)[0], holding(lite), forget(lite)[1]["rows"]) == (0, set(), {})
    assert lite.receipt("approved").text == (
        "[forgotten] ist angelegt." if rewritten_still else "Erledigt: the ticket '[forgotten]'."
    )
    lite.sweep("1d")
    assert [event.id for event in lite.ledger.events()] == feed


def test_a_card_is_forgotten_with_the_conversation_that_added_it_wherever_it_was_answered(world):
    world.provider("desk", type=f"{__name__}:DESK")
    for key, place, title in (("ours", 'c "1" 100%_é', WORDS), ("theirs", "c2", f"{OTHER} again")):
        option = {"kind": "approve", "action": "desk.ticket", "params": {"title": title}}
        mention = {"about": 'c "1" 100%_é', "title": title}
        world.ledger.cards.add(ruling_card(key, options=[option], conversation=place, metadata=mention))
        world.ledger.cards.answer(key, "approve", sender="dana", conversation="c3")
    theirs = holding(world, OTHER) - {"trueup.db", "trueup.db-wal"}
    assert (forget(world, conversation='c "1" 100%_é')[0], holding(world)) == (0, set())
    assert holding(world, OTHER) >= theirs >= {"cards.options", "operations.requested"}


def test_the_approval_that_its_card_needed_elsewhere_is_forgotten_too(world):
    world.provider("desk", type=f"{__name__}:DESK", policy=f"{__name__}:policy")
    option = {"kind": "approve", "action": "desk.ticket", "params": {"title": WORDS}}
    world.ledger.cards.add(ruling_card("approved", options=[option], conversation="c1"))
    world.ledger.cards.answer("approved", "approve", sender="dana", conversation="c2")
    listed = world.ledger.checkins.create(decider="lee", conversation="c3")
    world.ledger.checkins.reply(listed.id, "1. yes", sender="lee", message_id="r1")
    assert (MARK in listed.text, world.ledger.cards.get("approved").state) == (True, "executed")
    assert (forget(world)[0], holding(world)) == (0, set())


def test_no_word_is_left_and_everything_goes_on_working(everywhere):
    world, ledger = everywhere, everywhere.ledger
    planted, theirs = holding(world), holding(world, OTHER) - {"trueup.db", "trueup.db-wal"}
    assert {place.split(".")[0] for place in planted} >= {
        *("operations", "evidence", "events", "turns", "steps", "cards", "checkins", "replies")
    }
    assert {"cards.words", "cards.note", "replies.response", "operations.explanation"} <= planted
    assert {"cards.review_reason", "steps.returned", "acts.reason"} <= planted
    facts = "SELECT key, state, outcome, revision, amount, reference, url FROM {}operations ORDER BY id"
    before, feed = world.sql(facts), [event.id for event in ledger.events()]

    counted = forget(world, "--dry-run")
    assert holding(world) == planted
    assert (forget(world), counted[0]) == (counted, 0)
    assert (holding(world), forget(world)[1]["rows"]) == (set(), {})
    assert {"cards.note", "acts.reason"} <= theirs <= holding(world, OTHER)

    assert world.refund().text == ISSUED
    with pytest.raises(KeyConflict):
        submit(world, "comment", "comment", number=1, body=WORDS)
    assert ISSUED in world.turn().saved().text
    assert world.receipt("credit").text == "The credit of $12.00 for [forgotten] went through."
    assert ledger.checkins.reply(None, "1. no", sender="dana", message_id="r1", conversation="c1").lines
    assert any("stripe.refund" in line for line in world.store.read(digest, "c1", 50))
    assert "erasure request" in world.cli("show", "issue").stdout
    audited = world.cli("audit", "--json")
    assert audited.exit_code == 0, audited.output
    world.sweep(after="2d")
    assert (world.sql(facts), [event.id for event in ledger.events()]) == (before, feed)
    assert (holding(world), len(world.sandbox.requests("refund"))) == (set(), 1)


def test_what_is_unresolved_keeps_what_it_needs_until_it_has_ended(world, hub):
    world.provider(policy=f"{__name__}:policy")
    world.refund(confirmation=MARK, asked=OTHER, defer=True)
    params = {"title": MARK}
    world.ledger.submit("hub.create_issue", params, key="k2", actor="bot", conversation="c1", defer=True)
    option = {"kind": "approve", "action": "hub.create_issue", "params": params}
    world.ledger.cards.add(refund_card("open", conversation="c1", options=[option]))
    status, report = forget(world)
    kept = [(each["key"], each["fields"]) for each in report["kept"]]
    assert (status, kept) == (3, [("k1", ["confirmation"]), ("k2", ["title"]), ("open", ["title"])])
    assert holding(world, OTHER) == set()
    world.ledger.cards.withdraw("open")
    world.sweep()
    assert (world.states(), world.operation("k2").submitted["title"]) == (["succeeded"] * 2, MARK)
    assert (forget(world)[0], holding(world)) == (0, set())


def test_it_says_which_parameters_it_could_not_erase(lite):
    lite.provider("desk", type=f"{__name__}:DESK")
    lite.ledger.submit("desk.code", {"code": MARK}, key="k1", actor="bot", conversation="c1")
    result = lite.cli("forget", "c1", "--yes", *WHO)
    assert (result.exit_code, "k1: kept code. Its action cannot work" in result.stdout) == (3, True)
    lite.configure(providers={})
    assert "not in these settings" in forget(lite)[1]["kept"][0]["why"]


def test_it_asks_first_and_refuses_a_conversation_that_it_does_not_know(lite):
    lite.refund(asked=MARK)
    assert (lite.cli("forget", "c1", *WHO).exit_code, lite.operation().asked) == (1, MARK)
    assert "holds nothing" in lite.cli("forget", "c9", "--yes", *WHO).stderr


def test_rows_that_moved_between_pages_leave_no_copy_in_the_file(lite):
    chance, turns = random.Random(1), []
    for n in range(300):
        name = f"c{n % 30}x"
        text = f"{MARK}{name} " * chance.randint(1, 15)
        turns.append((lite.ledger.turn(conversation=name, message_id=f"m{n}", actor="bot", text=text), text))
        turn, text = chance.choice(turns)
        turn.reply(text * chance.randint(1, 3))
    for name in (f"c{n}x" for n in range(30)):
        lite.ledger.admin.forget(Who("ana", "asked"), name)
        assert f"{MARK}{name}".encode() not in read(lite.folder / "trueup.db")


def test_a_reader_that_keeps_the_log_from_being_emptied_is_reported(lite):
    lite.refund(asked=MARK)
    with contextlib.closing(sqlite3.connect(lite.folder / "trueup.db")) as reader:
        reader.executescript("BEGIN; SELECT * FROM operations")
        status, report = forget(lite)
    assert (status, report["in_files"]) == (3, True)
    assert (forget(lite)[0], holding(lite)) == (0, set())


def test_a_lookup_may_not_lean_on_a_personal_parameter(lite):
    with Service() as shop:
        shop.action["params"]["order"] = {"type": "string", "personal": True}
        shop.action["lookup"]["query"]["order"] = "{order}"
        lite.provider("shop", **shop.settings)
        with pytest.raises(SettingsError, match=r"\{order\} is personal"):
            lite.sweep()
