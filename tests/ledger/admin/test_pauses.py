"""A pause fails no write by itself, and is never shortened in silence."""

import json
from datetime import timedelta

import pytest

from ledger.admin import Who
from tests.support.api import serving
from tests.support.tasks import refund_card
from tests.support.world import ISSUED, QUEUED

SAM = Who("sam", "an incident")
SIGNED = ("--operator", "sam", "--reason", "an incident")


def queue(world, *keys):
    for key in keys:
        world.sandbox.add_payment(f"pi_{key}")
        world.refund(key, payment=f"pi_{key}", defer=True)


def long_pause(world, length=None):
    """Two writes that have waited for 25 hours, and one that is new."""
    world.ledger.admin.pause(SAM, "writes", "stripe", length)
    queue(world, "a", "b")
    world.sweep("25h")
    queue(world, "c")


@pytest.mark.parametrize(("choice", "state"), [("send", "succeeded"), ("fail", "failed")])
def test_resume_counts_what_is_too_old_and_holds_it_until_someone_chooses(world, choice, state):
    long_pause(world)
    counts = "Waiting: 3 ($36.00). Of those, too old to send: 2 ($24.00)."
    assert counts in world.cli("resume", "writes", "--dry-run").stdout
    assert world.refund("a", payment="pi_a").text == QUEUED  # the bot's retry does not fail it either
    released = world.cli("resume", "writes", "stripe", *SIGNED)
    assert (released.exit_code, counts in released.stdout) == (0, True)
    for wait in ("2m", "3d"):
        world.sweep(wait)
    assert world.states() == ["requested", "requested", "succeeded"]
    assert (world.receipt("b").reason, world.receipt("b").stuck) == ("too_old_after_pause", "overdue")

    [command] = [each for each in released.stdout.split("`") if each.endswith(choice)]
    chosen = json.loads(world.cli(*command.split()[1:], "--json", *SIGNED).stdout)
    world.sweep()
    assert chosen["too_old"] == {"count": 2, "totals": {"usd": 2400}}
    assert (world.states(), world.ledger.admin.paused_queues()) == ([state, state, "succeeded"], [])
    assert world.cli(*command.split()[1:], *SIGNED).exit_code == 1


def test_a_pause_that_ends_by_itself_holds_them_too(world):
    long_pause(world, timedelta(hours=26))
    [waiting] = world.ledger.admin.paused_queues()
    assert waiting.next_too_old_at == world.operation("c").since + timedelta(days=1)
    world.sweep("2h")
    [left] = world.ledger.admin.paused_queues()
    assert (world.states(), left.paused, left.too_old.count) == (["requested"] * 2 + ["succeeded"], False, 2)


@pytest.mark.parametrize(("choice", "state"), [("send", "succeeded"), ("fail", "failed")])
def test_a_choice_holds_only_for_what_the_preview_counted(world, choice, state):
    long_pause(world)
    with serving(world) as api:
        body = {"reason": "over", "what": "writes", "too_old": choice}
        [seen] = api.post("/v1/resume", body | {"dry_run": True}, role="operator").json
        world.advance("25h")
        [made] = api.post("/v1/resume", body | {"seen_at": seen["seen_at"]}, role="operator").json
    world.sweep()
    assert (seen["too_old"]["count"], world.states()) == (2, [state, state, "requested"])
    assert made["held"] == {"count": 1, "totals": {"usd": 1200}}
    assert "The 2 ($24.00) that you saw" in made["text"]
    [resumed] = [row.act for row in world.ledger.admin.history().rows if row.act.kind == "resume"]
    assert resumed.detail["too_old"] == 2


def test_a_pause_that_came_after_the_look_is_not_shortened(world):
    looked = world.now()
    world.advance("1m")
    world.ledger.admin.pause(Who("lee", "Refunds are doubled."), "writes", "stripe", None)
    with serving(world) as api:
        body = {"reason": "A short one", "what": "writes", "name": "stripe", "for": "15m", "replace": True}
        assert api.post("/v1/pause", body | {"seen_at": looked.isoformat()}, role="operator").status == 409
        assert world.store.read(lambda tx: tx.paused("send:stripe")).until is None
        seen = {"seen_at": world.now().isoformat()}
        assert api.post("/v1/pause", body | seen, role="operator")["change"] == "replaced"


def test_an_old_pause_does_not_hold_what_an_outage_made_too_old(lite):
    queue(lite, "a")
    lite.ledger.admin.pause(SAM, "writes", None, timedelta(minutes=5))
    lite.sweep("25h")
    assert lite.receipt("a").reason == "too_old"


def test_an_operator_cannot_send_what_rests_on_an_expired_decision(world):
    world.ledger.admin.pause(SAM, "writes", None, None)
    world.ledger.cards.add(refund_card())
    world.ledger.cards.answer("refund", "approve", sender="dana")
    queue(world, "a")
    world.sweep("4d")
    [resumed] = world.ledger.admin.resume(SAM, "writes", None, too_old="send")
    world.sweep()
    assert (resumed.waiting.count, resumed.too_old.count, resumed.lapsed.count) == (2, 1, 1)
    assert (world.receipt("card:refund").reason, world.receipt("a").text) == ("too_old", ISSUED)


def test_the_longer_pause_stands_unless_it_is_replaced(lite):
    def pause(*words):
        return json.loads(lite.cli("pause", "writes", "stripe", *words, "--json", *SIGNED).stdout)

    assert [pause("--for", "1h")["change"], pause()["change"]] == ["paused", "extended"]
    kept = pause("--for", "5m")
    assert (kept["change"], kept["until"], "Nothing was changed" in kept["text"]) == ("kept", None, True)
    lite.advance("2h")
    assert lite.refund().text == QUEUED
    with serving(lite) as api:
        body = {"reason": "less", "what": "writes", "name": "stripe", "for": "5m", "replace": True}
        assert api.post("/v1/pause", body, role="operator")["change"] == "replaced"
    lite.sweep("6m")
    assert lite.receipt().text == ISSUED
    lite.ledger.admin.pause(SAM, "writes", None, None)
    assert "The pause of all writes by sam lasts longer" in pause("--for", "5m")["text"]
