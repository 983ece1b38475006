"""The database's clock steps back, or runs fast for a while."""

from datetime import timedelta

from tests.support.api import serving
from tests.support.tasks import refund_card
from tests.support.world import ISSUED
from worker.sweeps import Sweeper

HOUR, DAY = timedelta(hours=1), timedelta(days=1)


def test_after_a_step_back_health_is_red_until_a_sweep_has_run(world):
    world.sweep()
    world.advance(-HOUR)
    status = world.cli("status")
    assert (status.exit_code, "clock has stepped back" in status.stdout) == (3, True)
    with serving(world) as api:
        assert api.get("/healthz").status == 503
    world.sweep()
    assert world.cli("status").exit_code == 0


def test_after_a_step_back_a_running_worker_goes_on_with_all_open_work(world, receiver):
    world.configure(announce={"bot": receiver.settings})
    for name in ("queued", "card", "sending"):
        world.sandbox.add_payment(f"pi_{name}")
    worker, receiver.answer = Sweeper(world.ledger), lambda event: 500
    world.lose(1)
    worker.sweep()
    world.refund("queued", payment="pi_queued", defer=True)
    world.ledger.cards.add(refund_card(payment="pi_card"))
    world.ledger.cards.answer("refund", "approve", sender="dana", defer=True)
    own = world.params(payment="pi_sending")
    world.ledger.begin_attempt("stripe.refund", own, key="sending", actor="bot", conversation="c1")
    receiver.answer = lambda event: 204

    world.advance(-HOUR)
    worker.sweep()
    assert [world.receipt(key).text for key in ("k0", "queued", "card:refund")] == [ISSUED] * 3
    assert len(receiver.taken) == len(world.ledger.events())
    assert world.receipt("sending").state == "submitting"  # its sender keeps a whole lease
    world.advance("40s")
    worker.sweep()
    assert world.receipt("sending").state == "unknown"


def test_one_request_under_a_fast_clock_holds_nothing_back(world):
    world.provider(rate_limit=20)
    world.sweep()
    world.advance(DAY)
    world.lose(1)
    world.advance(-DAY)
    assert world.refund().outcome == "done"
    world.sweep()
    assert world.receipt("k0").outcome == "done"


def test_a_retry_after_from_under_a_fast_clock_does_not_last_a_day(lite):
    lite.advance(DAY)
    lite.sandbox.script("rate_limit", retry_after=2)
    assert lite.refund().outcome == "queued"
    lite.advance(-DAY)
    lite.sweep()
    assert lite.receipt().outcome == "done"


def test_a_wait_that_a_step_back_has_ended_does_not_return_when_the_clock_catches_up(lite):
    lite.sandbox.script("rate_limit", retry_after=600)
    lite.refund()
    lite.advance(-HOUR)
    lite.sweep()
    lite.advance(HOUR)
    lite.sandbox.add_payment("pi_2")
    assert lite.refund("k2", payment="pi_2").outcome == "done"


def test_an_approval_that_grows_too_old_after_a_step_back_is_announced(lite):
    lite.provider(limits={"usd": 100}, approver="dana")
    lite.configure(cards={"grace": "0s", "answer_max_age": "1h"})
    lite.refund()
    lite.sweep()
    lite.advance(-DAY)
    lite.ledger.cards.answer("approval:k1", "approve", sender="dana", defer=True)
    lite.cli("pause", "writes", "stripe", "--operator", "ana", "--reason", "outage")
    lite.sweep()
    lite.cli("resume", "writes", "stripe", "--operator", "ana", "--reason", "over")
    lite.sweep(after="2h")
    assert (lite.receipt().reason, lite.told()[-1]) == ("too_old", lite.receipt().text)


def test_a_step_back_does_not_make_a_key_look_younger(lite):
    lite.lose(1, "drop")
    lite.sweep(after="23h")
    lite.provider(resend=True)
    lite.advance(-10 * HOUR)
    lite.sweep()
    assert (lite.receipt("k0").state, lite.sandbox.refunds()) == ("unknown", [])


def test_a_steady_clock_mends_nothing(lite):
    lite.sandbox.script("pending")
    lite.refund()
    lite.sweep(after="9h")
    before = lite.operation()
    lite.sweep()
    assert lite.operation().version == before.version


def test_a_step_back_does_not_lengthen_a_pause(lite):
    assert lite.cli("pause", "writes", "--for", "10m", "--operator", "ana", "--reason", "Busy").exit_code == 0
    lite.refund()
    lite.sweep()
    lite.advance(-DAY)
    lite.sweep()
    assert lite.receipt().outcome == "queued"
    lite.sweep(after="11m")
    assert lite.receipt().outcome == "done"
