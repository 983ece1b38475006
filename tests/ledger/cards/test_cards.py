"""Stored, answered and executed are different facts, and the sweep owns every stored answer."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta, timezone

import pytest

from ledger import InvalidRequest, KeyConflict
from tests.support.tasks import refund_card, ruling_card, task_card
from tests.support.world import ISSUED, UNCONFIRMED
from worker.sweeps import Sweeper


def approve(world, key="refund", **options):
    return world.ledger.cards.answer(key, "approve", sender="dana", conversation="c2", **options)


def news(world):
    return [e.data.receipt.text for e in world.ledger.events() if e.data.notify and not e.data.inline]


def test_a_stored_answer_is_carried_out_with_the_bot_gone(world):
    world.ledger.cards.add(refund_card())
    stored = approve(world, defer=True)
    assert (
        stored.text == "Approve a $12.00 refund? — The answer (yes) is stored. Nothing has been changed yet."
    )
    assert (world.sandbox.requests(), world.cli("status").exit_code) == ([], 3)
    world.sweep()
    card = world.ledger.cards.get("refund")
    assert (card.state, card.text) == ("executed", f"Approve a $12.00 refund? — {ISSUED}")
    assert (world.types("refund"), news(world)) == (["open", "answered", "executing", "executed"], [ISSUED])
    assert [event.data.revision for event in world.events("refund")] == [1, 2, 3, 4]
    operation = world.operation(card.operation.key)
    assert (operation.key, operation.actor, operation.conversation) == ("card:refund", "dana", "c2")


def test_a_card_that_has_not_caught_up_says_what_its_operation_says(world):
    world.ledger.cards.add(refund_card())
    approve(world, defer=True)
    sweeper = Sweeper(world.ledger)
    sweeper.drain("cards")
    assert world.ledger.cards.get("refund").text.endswith("Nothing has been sent yet.")
    sweeper.drain("send:stripe")
    assert world.ledger.cards.get("refund").text == f"Approve a $12.00 refund? — {ISSUED}"


def test_an_answer_is_used_once_and_bound_to_what_was_shown(world):
    world.ledger.cards.add(refund_card())
    with ThreadPoolExecutor(8) as pool:
        jobs = [pool.submit(approve, world) for _ in range(4)] + [pool.submit(world.sweep) for _ in range(4)]
    assert [job.exception() for job in jobs] == [None] * 8
    world.sweep()
    assert world.ledger.cards.add(refund_card()).state == "executed"
    with pytest.raises(KeyConflict, match="options"):
        world.ledger.cards.add(refund_card(amount=12_000))
    assert [refund["amount"] for refund in world.sandbox.refunds()] == [1200]


def test_two_cards_for_equal_refunds_are_two_intents(world):
    world.sandbox.script("pending")
    for key in ("a", "b"):
        world.ledger.cards.add(refund_card(key))
        approve(world, key)
    assert len(world.sandbox.refunds()) == 2


def test_a_no_closes_the_card_for_good(world):
    world.ledger.cards.add(refund_card())
    card = world.ledger.cards.answer("refund", "reject", sender="dana")
    assert card.text.endswith("The answer (no) was recorded. Nothing else was changed.")
    second = approve(world)
    assert (second.text, world.sandbox.requests()) == (f"{card.text} {second.remark}", [])
    assert (second.answer, "changed nothing" in second.remark) == (card.answer, True)
    assert world.types("refund") == ["open", "answered", "recorded"]


def test_a_card_follows_its_operation_through_a_lost_answer_and_a_correction(world):
    world.ledger.cards.add(refund_card())
    world.sandbox.script("disconnect")
    card = approve(world)
    assert (card.state, card.text.endswith(UNCONFIRMED)) == ("executing", True)
    world.sweep(after="3s")
    assert world.ledger.cards.get("refund").state == "executed"
    world.sandbox.set_status("re_1", "failed", "declined")
    world.sweep(after="2h")
    card = world.ledger.cards.get("refund")
    assert (card.state, card.stuck) == ("failed", "contradicted")
    assert news(world) == [ISSUED, card.operation.text]
    assert "Correction" in card.text


def test_a_card_that_has_not_caught_up_never_calls_a_paid_refund_unsent(world):
    world.ledger.cards.add(refund_card())
    approve(world, defer=True)
    for lane in ("cards", "send:stripe"):
        Sweeper(world.ledger).drain(lane)
    card = world.ledger.cards.get("refund")
    assert (card.state, card.text) == ("executing", f"Approve a $12.00 refund? — {ISSUED}")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"options": [{"kind": "approve", "action": "stripe.refnd"}]}, "Did you mean 'stripe.refund'"),
        (
            {"options": [{"kind": "approve", "action": "stripe.refund", "params": {"amount": 1}}]},
            "payment: Field required",
        ),
        ({"options": []}, "options: "),
        ({"options": [{"kind": "approve"}] * 2}, "offered once"),
        ({"options": [{"kind": "choice"}]}, "needs a label"),
        ({"options": [{"kind": "reassign"}]}, "people"),
        (
            {"options": [{"kind": "reschedule", "action": "a.b", "params": {"due": "2026-01-01"}}]},
            "fills `due`",
        ),
        ({"options": [{"kind": "choice", "label": "nul\0"}]}, "NUL"),
        ({"question": " "}, "question: "),
        ({"key": "café"}, "ASCII"),
        ({"decider": ""}, "decider"),
        ({"expires_at": "2001-01-01T00:00:00Z"}, "in the past"),
        ({"expires_at": "2101-01-01T00:00:00"}, "timezone"),
        ({"urgent": True}, "urgent: "),
    ],
)
def test_a_card_that_cannot_work_is_refused_when_added(lite, change, message):
    with pytest.raises(InvalidRequest, match=message):
        lite.ledger.cards.add(refund_card() | change)
    assert lite.ledger.events() == []


@pytest.mark.parametrize("hours", [20, -23])
def test_an_expiry_may_have_any_offset(world, hours):
    end = (world.now() + timedelta(hours=2)).astimezone(timezone(timedelta(hours=hours)))
    for _ in range(2):
        world.ledger.cards.add(refund_card() | {"expires_at": end.isoformat()})
    world.sweep(after="110m")
    assert world.ledger.cards.get("refund").state == "open"
    world.sweep(after="20m")
    assert world.ledger.cards.get("refund").state == "expired"


@pytest.mark.parametrize(
    ("kind", "value", "sender"),
    [
        ("complete", None, "sam"),
        ("approve", None, "dana"),
        ("reassign", "nobody", "dana"),
        ("reschedule", "soon", "dana"),
    ],
)
def test_an_answer_that_is_not_offered_or_not_theirs_stores_nothing(tasks, kind, value, sender):
    tasks.world.ledger.cards.add(task_card())
    with pytest.raises(InvalidRequest):
        tasks.world.ledger.cards.answer("plan", kind, value, sender=sender)
    assert tasks.world.types("plan") == ["open"]


def test_a_card_whose_executor_is_gone_is_stuck_in_plain_sight(world):
    world.ledger.cards.add(refund_card())
    configured = world.table["providers"]
    world.configure(providers={})
    approve(world)
    world.sweep(after="1m")
    assert (world.types("refund"), world.ledger.cards.get("refund").stuck) == (
        ["open", "answered", "stuck"],
        "no_executor",
    )
    assert "Stuck cards: 1" in world.cli("status").stdout
    world.configure(providers=configured)
    world.sweep(after="1m")
    assert (world.ledger.cards.get("refund").state, world.ledger.cards.get("refund").stuck) == (
        "executed",
        None,
    )


def test_a_card_that_cannot_be_loaded_blocks_no_other(world):
    for key in ("bad", "good"):
        world.ledger.cards.add(refund_card(key))
        approve(world, key, defer=True)
    world.sql("UPDATE {}cards SET options = '[7]' WHERE key = 'bad'")
    world.sweep()
    assert (world.ledger.cards.get("good").state, "Stuck cards: 1" in world.cli("status").stdout) == (
        "executed",
        True,
    )


@pytest.mark.parametrize("swept", [True, False])
def test_an_expired_card_takes_no_answer(world, swept):
    world.ledger.cards.add(refund_card(expires_in="1h"))
    (world.sweep if swept else world.advance)("2h")
    assert world.ledger.checkins.create(decider="dana", conversation="c2").cards == {}
    assert (approve(world).state, world.types("refund")) == ("expired", ["open", "expired"])


def test_withdrawing_works_until_something_is_sent(world):
    cards = world.ledger.cards
    for key in ("open", "answered", "queued", "sent"):
        cards.add(refund_card(key))
    approve(world, "answered", defer=True)
    approve(world, "sent")
    world.sandbox.script("fail_before", on="payment")
    approve(world, "queued")
    assert [cards.withdraw(key).state for key in ("open", "answered", "queued", "sent")] == [
        "withdrawn"
    ] * 3 + ["executed"]
    world.sweep(after="1m")
    assert (len(world.sandbox.refunds()), world.receipt("card:queued").reason) == (1, "cancelled")


@pytest.mark.parametrize(
    ("edit", "change"),
    [
        ("due = '2026-10-19'", "its due date is now Mon 19 Oct 2026"),
        ("approver = 'lee'", "its approver is now lee"),
    ],
)
def test_a_record_that_changed_since_it_was_shown_is_asked_again(tasks, edit, change):
    world = tasks.world
    world.ledger.cards.add(task_card())
    world.ledger.cards.answer("plan", "reschedule", date(2026, 10, 16), sender="dana", defer=True)
    tasks.sql(f"UPDATE tasks SET {edit} WHERE id = 7")
    world.sweep()
    old = world.ledger.cards.get("plan")
    new = world.ledger.cards.get(old.replaced_by)
    assert (old.state, old.reason, new.state, tasks.writes()) == ("refused", "record_changed", "open", 1)
    assert (
        new.text
        == f"Q4 plan, due Thu 15 Oct (Asked again, because it has changed since it was shown, and {change}.)"
    )
    assert new.text in news(world)
    assert world.ledger.cards.answer(new.key, "complete", sender="dana").state == "executed"


def test_a_record_that_is_already_as_asked_is_unchanged(tasks):
    tasks.world.ledger.cards.add(task_card())
    tasks.sql("UPDATE tasks SET status = 'done' WHERE id = 7")
    card = tasks.world.ledger.cards.answer("plan", "complete", sender="dana")
    assert (card.state, card.operation.outcome, tasks.writes()) == ("executed", "unchanged", 1)


@pytest.mark.parametrize(("card", "wait"), [({}, "4d"), ({"expires_in": "1h"}, "2h")])
def test_an_old_answer_is_asked_again(world, card, wait):
    world.ledger.cards.add(refund_card(**card))
    approve(world, defer=True)
    world.sweep(after=wait)
    assert world.ledger.cards.get("refund").reason == "too_old"
    assert [request.step for request in world.sandbox.requests()] == ["lookup"]
    assert news(world) == [
        "Approve a $12.00 refund? (Asked again, because the earlier answer was too old to act on.)"
    ]
    assert approve(world, "refund#2").state == "executed"


def test_an_answer_can_grow_too_old_in_the_queue(world):
    world.configure(cards={"answer_max_age": "1h"})
    world.ledger.cards.add(refund_card())
    world.sandbox.script("fail_before", on="payment")
    approve(world)
    world.sweep(after="2h")
    assert (world.ledger.cards.get("refund#2").state, world.sandbox.refunds()) == ("open", [])


def test_authority_is_checked_at_execution(world):
    world.ledger.cards.add(refund_card())
    approve(world, defer=True)
    world.provider(limits={"usd": 500})
    world.sweep()
    card = world.ledger.cards.get("refund")
    assert (card.state, card.reason, world.sandbox.refunds()) == ("refused", "over_limit", [])


def test_grace_delays_only_what_cannot_be_undone(tasks):
    world = tasks.world
    world.configure(cards={"grace": "1m"})
    cards = world.ledger.cards
    for card in (refund_card("kept"), refund_card("stopped"), task_card(), ruling_card()):
        cards.add(card)
    assert [approve(world, key).state for key in ("kept", "stopped", "renew")] == [
        "answered",
        "answered",
        "recorded",
    ]
    assert cards.answer("plan", "complete", sender="dana").state == "executed"
    world.sweep(after="30s")
    assert cards.answer("stopped", "reject", sender="dana").state == "recorded"
    world.sweep(after="31s")
    assert [request.key for request in world.sandbox.requests("refund")] == ["card:kept"]


def test_the_longest_key_still_gives_an_operation(lite):
    lite.ledger.cards.add(refund_card("k" * 255))
    assert approve(lite, "k" * 255).state == "executed"


@pytest.mark.parametrize("key", ["acme/app#12", "acme/app#2", "k" * 255], ids=lambda key: key[:12])
def test_a_card_that_is_asked_again_keeps_its_whole_key_and_takes_no_other(lite, key):
    cards, keys = lite.ledger.cards, [key]
    cards.add(refund_card(key))
    for _ in range(2):
        cards.answer(keys[-1], "approve", sender="dana", defer=True)
        lite.sweep(after="30d")
        keys.append(cards.get(keys[-1]).replaced_by)
    for number, again in enumerate(keys[1:], 2):
        assert again == f"{key}#{number}" or (len(key) == 255 and again.endswith(f"#{number}"))
    theirs = {"acme/app#2", "acme/app#3"} - {key}
    assert {cards.add(refund_card(other) | {"question": "Another?"}).state for other in theirs} == {"open"}
    assert approve(lite, keys[2]).state == "executed"


def test_an_approval_that_is_asked_again_takes_no_other_requests_key(lite):
    lite.provider(limits={"usd": 100}, approver="dana")
    lite.refund("order#12")
    approve(lite, "approval:order#12", defer=True)
    lite.sweep(after="4d")
    assert lite.ledger.cards.get("approval:order#12").replaced_by == "approval:order#12#2"
