"""A card's page, and its levers."""

import re

from tests.support.api import serving
from tests.support.backlog import json_lines, load
from tests.support.console import signed_in
from tests.support.tasks import refund_card, ruling_card, task_card
from tests.support.world import ISSUED


def card(visitor, key="refund"):
    return visitor.get("/console/card", key=key)


def levers(page):
    return {name.removeprefix("card-") for name in page.forms if name.startswith("card-")}


def test_an_answered_card_tells_its_whole_story(world, api):
    world.ledger.cards.add(ruling_card())
    world.ledger.cards.add(refund_card())
    checkin = world.ledger.checkins.create(decider="dana", conversation="c2")
    world.ledger.checkins.reply(checkin.id, "2 yes please", sender="dana", message_id="m1")
    world.ledger.checkins.create(decider="dana", conversation="c3")
    page = card(signed_in(api))
    parts = (
        "Approve a $12.00 refund? executed For dana",
        f"yes 2 yes please What became of it {ISSUED}",
        "approve chosen stripe.refund",
        "amount $12.00",
        f"listed number 2 of {checkin.id}",
        "answered by dana",
        "executing → executed",
        f"Check-in {checkin.id}",
        "It was number 2, in c2",
    )
    assert re.search(".*".join(map(re.escape, parts)), page.text), page.text
    assert {"/console/operation?key=card%3Arefund", "/console/conversation?id=c2"} <= set(page.links())
    assert levers(page) == {"note"}
    assert card(signed_in(api), "none").status == card(signed_in(api), "\0").status == 404


def test_an_approval_shows_a_tools_arguments_without_json(lite, desk):
    lite.configure(tools={"create_ticket": {"approver": "lee"}})
    step = lite.turn().guard("create_ticket", {"title": "Lamp", "tags": ["a"]}, desk.create_ticket)
    [key] = lite.ledger.admin.story(step.key).related.cards
    with serving(lite) as api:
        text = card(signed_in(api), key).text
    assert ("title: Lamp" in text, "What waits for it" in text, '{"' in text) == (True, True, False)


def test_a_card_is_noted_and_withdrawn_unless_it_has_moved_on(world, api):
    for key in ("refund", "other"):
        world.ledger.cards.add(refund_card(key))
    operator = signed_in(api)
    assert (levers(card(operator)), levers(card(signed_in(api, "viewer")))) == ({"withdraw", "note"}, set())
    page = operator.act(card(operator), "card-note", reason="Asked Dana")
    page = operator.act(page, "card-withdraw", reason="Not needed")
    assert re.search(
        r"Withdrawn\..* note by operator Asked Dana .*withdraw by operator Not needed", page.text
    )
    assert (world.ledger.cards.get("refund").state, levers(page)) == ("withdrawn", {"note"})

    stale = card(operator, "other")
    world.ledger.cards.answer("other", "approve", sender="dana", defer=True)
    refused = operator.act(stale, "card-withdraw", reason="Nobody answered")
    assert (refused.status, 'value="Nobody answered"' in refused.html) == (409, True)
    assert world.ledger.cards.get("other").state == "answered"
    assert operator.act(stale, "card-withdraw", reason="Why", revision="").status == 422


def test_a_retry_says_whether_it_helped(lite):
    lite.ledger.cards.add(refund_card())
    lite.ledger.cards.answer("refund", "approve", sender="dana", defer=True)
    providers = lite.table["providers"]
    lite.configure(providers={})
    lite.sweep("1m")
    with serving(lite) as api:
        operator = signed_in(api)
        assert "settings lack its action" in (page := card(operator)).text
        assert "still flagged no_executor" in operator.act(page, "card-retry", reason="Again").text
    lite.configure(providers=providers)
    with serving(lite) as api:
        operator = signed_in(api)
        assert "It is executed" in operator.act(card(operator), "card-retry", reason="Mended").text
    assert len(lite.sandbox.refunds()) == 1


def test_an_imported_answer_is_released_only_as_it_was_previewed(tasks):
    world = tasks.world
    load(world, json_lines(task_card() | {"answer": "complete"}))
    with serving(world) as api:
        operator = signed_in(api)
        preview = operator.act(card(operator, "plan"), "card-release", reason="Checked")
        assert re.search(r"status: open.* Its age is unknown", preview.text)
        tasks.sql("UPDATE tasks SET status = 'review' WHERE id = 7")
        refused = operator.act(preview, "card-released")
        assert (refused.status, world.ledger.cards.get("plan").awaits_release) == (409, True)
        preview = operator.act(refused, "card-release", reason="Checked again")
        assert "Released." in operator.act(preview, "card-released").text
    world.sweep()
    assert (tasks.get("status"), world.ledger.cards.get("plan").review_reason) == ("done", "Checked again")
