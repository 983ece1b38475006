"""A conversation's page, and what it costs to show it."""

import re

import sqlalchemy as sa

from ledger import Rule
from ledger.admin import conversations
from ledger.store import tables
from tests.support.api import serving
from tests.support.console import signed_in
from tests.support.mcp_desk import Desk
from tests.support.tasks import refund_card, ruling_card
from tests.support.world import ISSUED
from tests.worker.gateway.test_writes import gateway
from tests.worker.web.test_console_pages import AS_TEXT, HOSTILE, add_settled, effort

SAM = ("--operator", "sam", "--reason", "They asked")


def conversation(visitor, name="c1"):
    return visitor.get("/console/conversation", id=name)


def in_order(text, *parts):
    return re.search(".*".join(map(re.escape, parts)), text)


def play(world):
    turn = world.turn(text="The lamp is broken.\nMoney back, please")
    order = {"order": {"id": 4417, "amount": 1200, "currency": "usd"}}
    turn.observe("find_order", order, arguments={"email": "al@x.test"}, rule=Rule(read_only=True))
    world.sandbox.script("disconnect")
    turn.submit("stripe.refund", world.params())
    turn.reply("Sorry about the lamp. I have refunded your $12.00.")
    world.sweep("1m")
    world.refund("beside", 300, asked="And the postage")
    world.ledger.cards.add(ruling_card(conversation="c1"))
    checkin = world.ledger.checkins.create(decider="dana", conversation="c1")
    world.advance("1m")
    world.ledger.checkins.reply(checkin.id, "1 yes, thanks", sender="dana", message_id="r1")
    world.turn("m2", "Anything else?")


def test_turns_and_all_that_came_between_them_stand_in_order(world, api):
    play(world)
    page = conversation(signed_in(api, "viewer"))
    assert in_order(
        page.text,
        "The lamp is broken. Money back, please",
        "find_order Arguments email al@x.test Returned order",
        "amount 1200 currency usd",
        "stripe.refund unconfirmed",
        f"Now: done {ISSUED}",
        "The model's draft Sorry about the lamp. I have refunded your $12.00. Dropped I have refunded",
        "It says that something is done, which was only requested.",
        "Sorry about the lamp. ? The refund of $12.00 is not confirmed yet.",
        "Announcement",
        f"{ISSUED} nobody to tell",
        "And the postage",
        "beside",
        "Card for dana",
        "Check-in K",
        "Reply from dana",
        "1 yes, thanks 1. Renew the analytics subscription? recorded",
        "Anything else? No reply went through Trueup.",
    ), page.text
    assert "<del><bdi>I have refunded your $12.00.</bdi></del>" in page.html
    assert (page.text.count("stripe.refund"), '{"' in page.text) == (2, False)
    assert [conversation(signed_in(api), name).status for name in ("c9", "\0", "")] == [404] * 3


def test_what_was_forgotten_shows_as_forgotten(world, api):
    play(world)
    assert world.cli("forget", "c1", "--yes", *SAM).exit_code == 0
    page = conversation(signed_in(api))
    assert not re.search(r"lamp|al@x|4417|postage|thanks|Anything|\[forgotten", page.text)
    assert page.html.count('class="forgotten"') >= 8


def test_a_gateways_conversation_has_calls_and_no_turns(lite, tmp_path):
    with gateway(lite, Desk(tmp_path / "desk")) as client:
        client.call("create_ticket", title="Lamp", labels=[{"name": "urgent"}])
    [[made]] = lite.ledger.admin.operations(lite.ledger.admin.find(lite.ledger.events()[0].subject))
    with serving(lite) as api:
        viewer = signed_in(api, "viewer")
        pages = conversation(viewer, made.conversation), viewer.operation(made.key)
    assert in_order(pages[0].text, "desk.create_ticket done", "Arguments", "name urgent", "Returned number 1")
    assert not [page.text for page in pages if re.search(r"[{\[]\W*[\"']", page.text)]


def test_a_conversation_that_joined_an_operation_hears_of_it_and_sees_no_other_words(lite, lite_api):
    lite.sandbox.script("disconnect")
    lite.refund(asked="Words of the first")
    lite.ledger.submit("stripe.refund", lite.params(), key="again", actor="bot", conversation="c2")
    lite.sweep("1m")
    text = conversation(signed_in(lite_api), "c2").text
    assert in_order(text, "another conversation", "Announcement", ISSUED)
    assert ("Words of the first" in text, "not confirmed" in text) == (False, False)


def test_paging_shows_each_thing_once_even_if_all_have_one_time(world, api, monkeypatch):
    monkeypatch.setattr(conversations, "PAGE", 3)
    for n in range(4):
        turn = world.turn(f"m{n}", f"said-{n}-")
        turn.submit("stripe.refund", world.params(100 + n))
        world.refund(f"made-{n}-", 200 + n)
        world.ledger.cards.add(ruling_card(f"card{n}", f"asked-{n}-", conversation="c1"))
        checkin = world.ledger.checkins.create(decider="dana", conversation="c1")
        world.ledger.checkins.reply(checkin.id, f"replied-{n}-", sender="dana", message_id=f"r/{9 - n}?")
    world.sql("UPDATE {}replies SET received_at = (SELECT min(created_at) FROM {}turns)")
    world.sql("UPDATE {}operations SET created_at = (SELECT min(created_at) FROM {}turns)")
    viewer = signed_in(api, "viewer")
    pages = [conversation(viewer)]
    while older := pages[-1].links(rel="next"):
        pages.append(viewer.get(older[0]))
    text = " ".join(page.text for page in pages)
    assert [text.count(f"{kind}-{n}-") for kind in ("said", "made", "replied") for n in range(4)] == [1] * 12
    assert (text.count("Card for"), text.count("Check-in K"), text.count("stripe.refund")) == (4, 4, 8)
    assert viewer.get("/console/conversation", id="c1", turn=2**70).status == 422
    assert viewer.get("/console/conversation", id="c1", reply="\0").status == 200


def multiply(world, table, count, **own):
    names = [column.name for column in table.c if column.name != "id"]
    values, columns = (", ".join(given.get(n, f'"{n}"') for n in names) for given in (own, {}))
    world.sql(
        f"WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count}) "
        f"INSERT INTO {{}}{table.name} ({columns}) SELECT {values} "
        f"FROM numbers, (SELECT * FROM {{}}{table.name} LIMIT 1) one"
    )


def test_no_page_reads_a_long_conversation_whole(world, api, monkeypatch):
    monkeypatch.setattr(conversations, "PAGE", 5)
    play(world)
    add_settled(world, "beside", rows := 8000)
    world.sql("UPDATE {}operations SET conversation = 'c1', subject = 'pi_1' WHERE key LIKE 's%'")
    multiply(world, tables.turns, rows, message_id="'n' || n")
    multiply(world, tables.steps, rows, turn_id="n + 2")
    multiply(world, tables.replies, rows, message_id="'n' || n")
    multiply(world, tables.cards, rows, key="'n' || n")
    multiply(world, tables.checkins, rows, decider="'n' || n")
    multiply(world, tables.events, rows, topic="'turn/' || n", position="NULL")
    for name in ("operations", "turns", "steps", "replies", "cards", "checkins", "events"):
        if world.store.dialect.schema:
            world.sql(f"ANALYZE {{}}{name}")
    viewer, seen, engine = signed_in(api, "viewer"), [], world.store.dialect.engine
    served = api.server.app.state.ledger.context.store.dialect.engine
    sa.event.listen(served, "before_cursor_execute", lambda _, __, sql, given, *r: seen.append((sql, given)))
    places = ("", "&turn=3&card=2&checkin=1&reply=n1", "&turn=1&card=1&checkin=1&reply=r1&operation=4000")
    paths = [f"conversation?id=c1{each}" for each in places] + ["card?key=renew", "operation?key=beside"]
    assert {viewer.get(f"/console/{path}").status for path in paths} == {200}
    asked = [(sql, given) for sql, given in seen if sql.startswith("SELECT") and "FROM" in sql]
    with engine.connect() as connection:
        assert len(asked) > 40
        assert [sql for sql, given in asked if effort(connection, sql, given) > rows / 4] == []


def test_hostile_text_in_every_field_stays_text(world, receiver):
    name, nested = '"><script>x</script>{{7*7}}', {HOSTILE: [HOSTILE, {HOSTILE: HOSTILE}]}
    world.configure(announce={"bot": receiver.settings})
    ledger, who = world.ledger, ("--operator", HOSTILE, "--reason", HOSTILE)
    turn = ledger.turn(conversation=name, message_id=name, actor=name, text=HOSTILE)
    turn.observe(name, nested, arguments=nested, rule=Rule(summary=HOSTILE))
    tool = turn.guard("order", nested, lambda **_: nested).key
    turn.reply(f"I have refunded $5.00 to {HOSTILE}.\n\n{HOSTILE}")
    world.sandbox.script(status=HOSTILE)
    made = {"actor": name, "asked": HOSTILE, "confirmation": HOSTILE, "metadata": {name: name}}
    ledger.submit("stripe.refund", world.params(), key="k1", conversation=name, **made)
    ledger.submit("stripe.refund", world.params(), key="<script>", conversation=f"{name}2", **made)
    offer = refund_card("<script>", question=HOSTILE, decider=name, conversation=name, metadata={name: name})
    offer["options"] += [
        {"kind": "choice", "label": HOSTILE},
        {"kind": "reassign", "people": {name: HOSTILE}},
    ]
    ledger.cards.add(offer)
    checkin = ledger.checkins.create(decider=name, conversation=name)
    ledger.checkins.reply(checkin.id, f"1 {HOSTILE}", sender=name, message_id=name)
    for command in (("note", "k1"), ("pause", "writes")):
        assert world.cli(*command, *who).exit_code == 0
    world.sql("UPDATE {}cards SET words = :it, note = :it, why = :it, replaced_by = :it", it=HOSTILE)
    world.sql("UPDATE {}operations SET reference = :it, url = :it, reason = :it, subject = :it", it=HOSTILE)
    with serving(world) as api:
        operator = signed_in(api)
        noted = operator.act(operator.get("/console/card", key="<script>"), "card-note", reason=HOSTILE)
        pages = [noted, conversation(operator, name), operator.operation(tool), operator.operation("k1")]
        for flag in ("duplicate", "contradicted", "mismatch"):
            world.sql("UPDATE {}operations SET stuck = :flag", flag=flag)
            pages.append(operator.operation("k1"))
    for page in pages:
        assert (page.status, page.text.count(AS_TEXT) > 3) == (200, True)
        assert not [each for each in ("<script", "\x1b", "\u202e", "\u200f") if each in page.html]
        assert all(link.startswith(("/console", "#")) for link in page.links())
    assert not re.search("[\x1b\u202e]", world.cli("show", "k1").stdout + world.cli("show", tool).stdout)
