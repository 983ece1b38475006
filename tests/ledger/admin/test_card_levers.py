"""An operator's levers on cards."""

import json

from ledger.admin import Who
from tests.support.api import serving
from tests.support.backlog import json_lines, load
from tests.support.tasks import refund_card
from tests.support.world import ISSUED

LEE = Who("lee", "asked by finance")
SIGNED = ("--operator", "lee", "--reason", "asked by finance")


def approve(world, key="refund", **options):
    return world.ledger.cards.answer(key, "approve", sender="dana", conversation="c2", **options)


def done(world, key="refund"):
    return [(act.kind, act.operator, act.reason) for act in world.ledger.admin.card_levers(key).acts]


def test_a_card_that_was_answered_since_it_was_seen_is_not_withdrawn(world):
    admin, seen = world.ledger.admin, world.ledger.cards.add(refund_card())
    assert admin.card_levers("refund").applicable == ["withdraw", "note"]
    answered = approve(world, defer=True)
    stale, missing = admin.withdraw_cards(LEE, {"refund": seen.revision, "other": None})
    assert stale.refusal == "It has moved on to revision 2, and is answered. Look at it again."
    assert (missing.card, done(world)) == (None, [])

    world.advance("1h")  # so that it is looked up first, which moves the card's revision
    [result] = admin.withdraw_cards(LEE, {"refund": answered.revision})
    world.sweep()
    assert (result.refusal, result.card.state, world.sandbox.refunds()) == (None, "withdrawn", [])
    assert done(world) == [("withdraw", "lee", "asked by finance")]
    assert admin.card_levers("refund").applicable == ["note"]


def test_what_may_have_been_sent_is_neither_withdrawn_nor_tried_again(world):
    world.ledger.cards.add(refund_card())
    world.sandbox.script("drop")
    approve(world)
    for lever in (world.ledger.admin.withdraw_cards, world.ledger.admin.retry_cards):
        [result] = lever(LEE, {"refund": None})
        assert result.refusal == "Its operation is unknown. Act on that: card:refund."
    assert len(world.sandbox.requests("refund")) == 1


def test_a_retry_says_whether_it_helped_and_the_person_is_told(world):
    world.ledger.cards.add(refund_card())
    configured = world.table["providers"]
    world.configure(providers={})
    approve(world)
    still = world.cli("cards", "retry", "refund", *SIGNED)
    assert (still.exit_code, "no_executor" in still.stdout) == (3, True)
    world.configure(providers=configured)
    assert world.cli("cards", "retry", "refund", "--dry-run").exit_code == 0
    assert world.sandbox.refunds() == []
    assert world.cli("cards", "retry", "refund", *SIGNED).exit_code == 0
    news = [e.data.receipt.text for e in world.ledger.events() if e.data.notify and not e.data.inline]
    assert (world.ledger.cards.get("refund").state, news) == ("executed", [ISSUED])
    assert [kind for kind, *_ in done(world)] == ["retry", "retry"]


def test_a_retry_does_not_cut_the_deciders_grace_short(lite):
    lite.configure(cards={"grace": "5m"})
    lite.ledger.cards.add(refund_card())
    approve(lite)
    [result] = lite.ledger.admin.retry_cards(LEE, {"refund": None})
    assert ("take the answer back" in result.refusal, lite.sandbox.refunds()) == (True, [])


def test_imported_answers_are_released_or_discarded_over_http_and_in_the_shell(world):
    load(world, json_lines(*(refund_card(key) | {"answer": "approve"} for key in ("a/1", "b"))))
    why = {"reason": "checked", "operator": "sam"}
    with serving(world) as api:
        seen = api.get("/v1/card-levers/a%2F1", role="viewer").json
        assert [name for name, no in seen["refusals"].items() if not no] == ["withdraw", "release", "note"]
        path, revision = "/v1/card-levers/a%2F1/release", seen["card"]["revision"]
        assert api.post(path, why).problem == (403, "forbidden")
        assert api.post(path, why | {"dry_run": True}, role="operator").json["awaits_release"]
        assert not api.post(path, why | {"revision": revision}, role="operator").json["awaits_release"]
        assert api.post(path, why | {"revision": revision}, role="operator").problem == (409, "not_allowed")
    assert world.cli("cards", "note", "b", *SIGNED).exit_code == 0
    discarded = json.loads(world.cli("cards", "cancel", "b", "--json", *SIGNED).stdout)
    world.sweep()
    assert (discarded["reason"], len(world.sandbox.refunds())) == ("discarded", 1)
    assert [kind for kind, *_ in done(world, "a/1") + done(world, "b")] == ["release", "note", "discard"]
    assert "asked by finance" in world.cli("cards", "levers", "b").stdout
