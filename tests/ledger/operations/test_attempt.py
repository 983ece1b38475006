"""The bot keeps its own provider call."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from ledger.actions import Failed, NotSent, Succeeded
from tests.support.world import ISSUED, UNCONFIRMED


@pytest.fixture
def pay(world):
    return lambda key: world.sandbox.refund("pi_1", 1200, {"operation_key": key})


def test_the_call_runs_on_the_callers_thread_after_the_commit(world, pay):
    def send(key):
        seen.append((threading.current_thread(), world.receipt(key).state))
        return pay(key)

    seen = []
    assert world.attempt(send).text == ISSUED
    assert seen == [(threading.current_thread(), "submitting")]


def test_the_call_runs_for_one_of_many_callers(world, pay):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: world.attempt(pay), range(8)))
    assert (world.receipt().text, len(world.sandbox.refunds())) == (ISSUED, 1)


def test_an_exception_is_unknown_and_its_text_is_not_kept(world, pay):
    def send(key):
        pay(key)
        raise TimeoutError("sk_live_marker")

    assert world.attempt(send).text == UNCONFIRMED
    assert "marker" not in str([entry.exchanges for entry in world.evidence()])
    world.sweep(after="3s")
    assert world.told() == [UNCONFIRMED, ISSUED]


def test_an_interrupt_is_recorded_and_passed_on(world):
    def send(key):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        world.attempt(send)
    assert world.receipt().state == "unknown"


@pytest.mark.parametrize("answer", [None, True, "ok", {"ok": True}], ids=str)
def test_an_answer_that_is_not_a_refund_is_read_back(world, pay, answer):
    assert world.attempt(lambda key: pay(key) and answer, "real").state == "succeeded"
    assert world.attempt(lambda key: answer, "claimed").state == "unknown"


def test_the_worker_never_sends_or_resends_for_the_bot(world):
    world.provider(resend=True)
    world.attempt(lambda key: None, "unknown")
    world.sandbox.script("fail_before", on="payment")
    receipt = world.attempt(pytest.fail, "queued", distinct=True)
    assert receipt.text == "The refund of $12.00 could not be started. Nothing has been sent yet."
    world.sweep(after="10m")
    world.sweep(after="1h")
    assert (world.receipt("unknown").state, world.receipt("queued").reason) == ("unknown", "too_old")
    assert world.sandbox.requests("refund") == []


def test_a_call_that_outlives_its_lease_cannot_overwrite_newer_state(world, pay):
    def send(key):
        pay(key)
        world.sweep(after="1m")
        return Failed(reference="re_1")

    assert world.attempt(send).text == ISSUED
    assert world.types() == ["requested", "submitting", "unknown", "succeeded"]
    late = world.evidence()[-1]
    assert (late.finding, late.late) == ("failed", True)
    assert world.operation().next_check_at <= world.now()


def test_a_late_answer_fills_the_reference_for_the_next_lookup(world):
    def send(key):
        world.sweep(after="1m")
        return world.sandbox.refund("pi_1", 1200)

    receipt = world.attempt(send)
    assert (receipt.state, receipt.reference) == ("unknown", "re_1")
    world.sweep()
    assert world.receipt().text == ISSUED


def test_a_second_reference_raises_a_flag_and_replaces_nothing(world, pay):
    def send(key):
        pay(key)
        world.sweep(after="1m")
        return Succeeded(reference="re_other")

    world.attempt(send)
    world.sweep()
    assert (world.receipt().reference, world.receipt().stuck) == ("re_1", "duplicate")


def test_the_only_attempt_may_report_late_that_it_never_left(world, pay):
    def send(key):
        world.sweep(after="1m")
        return NotSent("unreachable")

    assert world.attempt(send).state == "requested"
    assert world.attempt(pay).text == ISSUED
    assert world.types() == ["requested", "submitting", "unknown", "requested", "submitting", "succeeded"]


def test_another_operations_refund_is_not_taken_for_this_ones(world):
    replayed = world.sandbox.refund("pi_1", 1200)
    assert world.attempt(lambda key: replayed, "first").text == ISSUED
    second = world.attempt(lambda key: replayed, "second")
    assert (second.text, second.stuck, second.reference) == (UNCONFIRMED, "mismatch", None)


def test_an_attempt_that_cannot_start_leaves_a_deferred_refund_with_the_worker(world):
    world.refund(defer=True)
    world.sandbox.script("fail_before", on="payment")
    world.attempt(pytest.fail)
    world.sweep(after="3s")
    assert world.receipt().text == ISSUED
