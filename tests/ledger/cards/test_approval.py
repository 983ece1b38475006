"""An operation that needs somebody else's yes."""

from datetime import date

import pytest

from ledger.admin import Selection
from ledger.model.acts import Who
from tests.support.tasks import refund_card, task_card
from tests.support.world import ISSUED

REQUESTED = (
    "The refund of $12.00 was requested and is waiting for approval by lee. Nothing has been sent yet."
)


@pytest.fixture
def waiting(world):
    world.provider(limits={"usd": 1000}, approver="lee")
    assert world.refund().text == REQUESTED
    return world


def decide(world, kind="approve", key="approval:k1", sender="lee", **options):
    return world.ledger.cards.answer(key, kind, sender=sender, **options)


def last_news(world, key="k1"):
    data = [event.data for event in world.events(key) if event.data.notify][-1]
    assert (data.conversation, data.inline) == ("c1", False)
    return data.receipt.text


def test_the_approver_gets_one_card_announced_by_an_event(waiting):
    waiting.refund()
    waiting.refund("another-key")
    waiting.sweep(after="2d")
    [event] = [event for event in waiting.ledger.events() if event.type.startswith("trueup.card.")]
    assert (event.data.receipt.decider, event.data.notify, event.data.inline, event.data.conversation) == (
        "lee",
        True,
        False,
        None,
    )
    assert (
        event.data.receipt.text
        == "Approve the refund of $12.00 on pi_1, requested by bot? (It is above the limit of $10.00.)"
    )
    assert (waiting.receipt().outcome, waiting.receipt().stuck) == ("awaiting_approval", None)


@pytest.mark.parametrize("defer", [False, True])
def test_approval_releases_the_original_operation_however_long_it_waited(waiting, defer):
    waiting.sweep(after="5d")
    decide(waiting, defer=defer)
    waiting.sweep()
    assert (waiting.told(), last_news(waiting)) == ([REQUESTED, ISSUED], ISSUED)
    assert (waiting.operation().actor, waiting.operation().authorised_by) == ("bot", "lee")
    assert [request.key for request in waiting.sandbox.requests("refund")] == ["k1"]
    assert waiting.ledger.cards.get("approval:k1").state == "executed"


def test_rejection_fails_it_and_the_requester_is_told(waiting):
    assert decide(waiting, "reject").text.endswith(
        "The answer (no) was recorded. The request was turned down."
    )
    assert last_news(waiting) == "The refund of $12.00 was not made: lee turned it down. Nothing was sent."


def test_expiry_fails_it_and_the_requester_is_told(waiting):
    waiting.sweep(after="8d")
    assert (
        last_news(waiting)
        == "The refund of $12.00 was not made: lee did not approve it in time. Nothing was sent."
    )
    assert (decide(waiting).state, waiting.sandbox.refunds()) == ("expired", [])


def test_waiting_does_not_hold_the_subject_and_the_check_runs_again(waiting):
    assert waiting.refund("small", 900).state == "succeeded"
    waiting.sandbox.refund("pi_1", 9000)
    assert (decide(waiting).state, waiting.receipt().reason) == ("refused", "exceeds_payment")


def test_an_approver_who_was_replaced_releases_nothing(waiting):
    decide(waiting, defer=True)
    waiting.provider(approver="kim")
    waiting.sweep()
    assert (waiting.receipt().text, waiting.sandbox.refunds()) == (REQUESTED.replace("lee", "kim"), [])
    assert decide(waiting, key="approval:k1#2", sender="kim").state == "executed"


def test_an_old_approval_is_asked_again(waiting):
    decide(waiting, defer=True)
    waiting.sweep(after="4d")
    assert (waiting.receipt().text, decide(waiting, key="approval:k1#2").state) == (
        REQUESTED,
        "executed",
    )


def test_an_old_approval_does_not_deny_what_lost_commits_have_sent(waiting):
    decide(waiting, defer=True)
    restore = waiting.back_up()
    waiting.sweep()
    restore()
    waiting.sweep(after="4d")
    assert waiting.ledger.cards.get("approval:k1").text.endswith("The answer (yes) was too old to act on.")
    decide(waiting, key="approval:k1#2")
    assert (waiting.receipt().state, len(waiting.sandbox.refunds())) == ("succeeded", 1)


def test_a_deferred_request_gets_its_card_from_the_sweep(world):
    world.provider(limits={"usd": 1000}, approver="lee")
    world.refund(defer=True)
    world.sweep()
    assert (last_news(world), world.ledger.cards.get("approval:k1").state) == (REQUESTED, "open")


def test_the_approver_needs_no_approval(world):
    world.provider(limits={"usd": 1000}, approver="dana")
    world.ledger.cards.add(refund_card())
    assert decide(world, key="refund", sender="dana").state == "executed"


def second_signature(proposal):
    from ledger.actions import NeedsApproval

    return NeedsApproval("kim")


def test_a_policy_can_ask_for_a_second_approver(waiting):
    waiting.provider(policy=f"{__name__}:second_signature")
    assert decide(waiting).operation.text == REQUESTED.replace("lee", "kim")
    decide(waiting, key="approval:k1#2", sender="kim")
    assert (waiting.receipt().text, waiting.ledger.cards.get("approval:k1").state) == (ISSUED, "executed")


def test_an_approved_call_of_the_bots_own_waits_for_the_bot(world):
    world.provider(limits={"usd": 1000}, approver="lee")
    assert world.attempt(pytest.fail).text == REQUESTED
    decide(world)
    world.sweep()
    assert last_news(world) == "The refund of $12.00 was approved by lee. Nothing has been sent yet."
    assert world.attempt(lambda key: world.sandbox.refund("pi_1", 1200)).text == ISSUED


def test_a_date_change_by_someone_else_is_requested_and_never_moved(tasks):
    world = tasks.world
    world.ledger.cards.add(task_card(8, "vendor", "Vendor contract"))
    card = world.ledger.cards.answer(
        "vendor", "reschedule", date(2026, 10, 16), sender="dana", conversation="c1"
    )
    assert (card.state, tasks.writes()) == ("executing", 0)
    assert card.operation.text == (
        "The move of task 8 to Fri 16 Oct 2026 was requested and is waiting for approval "
        "by lee. Nothing has been changed yet."
    )
    world.sweep(after="5d")
    decide(world, key="approval:card:vendor")
    assert last_news(world, "card:vendor") == "Task 8 was moved from Thu 15 Oct 2026 to Fri 16 Oct 2026."
    assert (world.ledger.cards.get("vendor").state, tasks.writes()) == ("executed", 1)


def test_an_approval_lapses_if_the_record_changes(tasks):
    world = tasks.world
    tasks.submit("reschedule", 8, due="2026-10-16")
    tasks.sql("UPDATE tasks SET due = '2026-11-02' WHERE id = 8")
    assert (decide(world).reason, tasks.get("due", 8)) == ("approval_lapsed", "2026-11-02")
    assert "its due date is now Mon 2 Nov 2026" in world.ledger.cards.get("approval:k1#2").text
    assert (decide(world, key="approval:k1#2").state, tasks.get("due", 8)) == ("executed", "2026-10-16")


def test_withdrawing_the_request_closes_the_approvers_card(tasks):
    world = tasks.world
    world.ledger.cards.add(task_card(8, "vendor"))
    world.ledger.cards.answer("vendor", "reschedule", "2026-10-16", sender="dana")
    world.ledger.cards.withdraw("vendor")
    assert (decide(world, key="approval:card:vendor").state, tasks.writes()) == ("withdrawn", 0)


@pytest.mark.parametrize(
    ("answered", "text"), [(True, "hold 1"), (False, "yes"), (False, "yes, but only $8")]
)
def test_a_reply_just_after_the_request_was_cancelled_finds_the_card_closed(waiting, answered, text):
    checkin = waiting.ledger.checkins.create(decider="lee", conversation="c2")
    if answered:
        decide(waiting, defer=True)
    waiting.ledger.admin.cancel(Who("olga", "asked twice"), Selection.of("k1"))
    reply = waiting.ledger.checkins.reply(checkin.id, text, sender="lee", message_id="m1", defer=True)
    [line] = reply.lines
    assert (line.card.state, line.card.reason, reply.questions) == ("withdrawn", "request_ended", [])
