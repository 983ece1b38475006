"""Sending again: off by default, after a lookup and a check, under the same key, while the key lives."""

import pytest

from ledger.operations.resends import MAX_ATTEMPTS
from tests.support.world import ISSUED, UNCONFIRMED


@pytest.fixture
def lost(world):
    """A request that never arrived, with resending on."""
    world.provider(resend=True)
    world.sandbox.script("drop")
    world.refund()
    return world


def test_it_looks_up_checks_again_and_repeats_the_same_request(lost):
    lost.provider(key_field="renamed")
    lost.sweep(after="15s")
    steps = [request.step for request in lost.sandbox.requests()]
    assert steps == ["payment", "refund", "lookup", "payment", "refund"]
    first, second = lost.sandbox.requests("refund")
    assert (second.key, second.params) == (first.key, first.params)
    assert (lost.told(), len(lost.sandbox.refunds())) == ([UNCONFIRMED, ISSUED], 1)


def test_an_error_in_the_lookup_permits_nothing(lost):
    lost.sandbox.script("fail_before", on="lookup")
    lost.sweep(after="15s")
    assert len(lost.sandbox.requests("refund")) == 1


def test_an_absence_within_the_lag_permits_nothing(lost):
    lost.sweep(after="2500ms")
    assert (lost.evidence()[-1].finding, len(lost.sandbox.requests("refund"))) == ("absent", 1)


def test_nothing_is_resent_once_the_provider_may_have_forgotten_the_key(world):
    world.provider(resend=True)
    world.sandbox.script("lag", lag=3600)
    world.refund()
    world.sandbox.forget_keys()
    world.sweep(after="25h")
    assert (world.receipt().stuck, len(world.sandbox.refunds())) == ("not_found", 1)


def test_the_keys_life_runs_from_the_first_send(lost):
    lost.sandbox.script("drop")
    lost.sweep(after="20h")
    assert len(lost.sandbox.requests("refund")) == 2
    lost.sweep(after="5h")
    assert len(lost.sandbox.requests("refund")) == 2


@pytest.mark.parametrize("fault", ["rate_limit", "reject", "conflict", "fail_before"])
def test_an_error_on_a_resend_says_nothing_of_the_first_attempt(lost, fault):
    lost.sandbox.script(fault, process=False, stored=False)
    lost.sweep(after="15s")
    assert lost.types() == ["requested", "submitting", "unknown", "submitting", "unknown"]
    assert lost.told() == [UNCONFIRMED]


def test_a_replayed_rejection_speaks_for_the_first_attempt(world):
    world.provider(resend=True)
    world.sandbox.script("reject", respond="disconnect")
    world.refund()
    world.sweep(after="15s")
    assert world.told() == [UNCONFIRMED, "The refund of $12.00 failed: the payment was disputed."]


def test_a_check_that_now_refuses_leaves_it_unknown(lost):
    lost.provider(limits={"usd": 100})
    lost.sweep(after="15s")
    assert (lost.receipt().state, len(lost.sandbox.requests("refund"))) == ("unknown", 1)


def test_a_replay_is_read_back_because_it_shows_the_old_status(world):
    world.provider(resend=True)
    world.sandbox.script("disconnect")
    world.refund()
    world.sandbox.set_status("re_1", "failed", "declined")
    world.sandbox.script("empty", on="lookup", body='{"data": [], "has_more": false}')
    world.sweep(after="15s")
    assert world.told() == [UNCONFIRMED, "The refund of $12.00 failed: it was declined."]
    assert (len(world.sandbox.requests("refund")), len(world.sandbox.refunds())) == (2, 1)


def test_a_stored_500_is_resent_a_bounded_number_of_times(lite):
    lite.provider(resend=True, recheck_unknown=["1m"])
    lite.sandbox.script("stored_500", process=False)
    lite.refund()
    for _ in range(60):
        lite.sweep(after="20m")
    assert (lite.receipt().stuck, len(lite.sandbox.requests("refund"))) == ("not_found", MAX_ATTEMPTS)
    assert (lite.types().count("stuck"), lite.told()) == (1, [UNCONFIRMED])


def test_reconcile_never_sends(lost):
    lost.advance("1m")
    assert lost.cli("reconcile").exit_code == 3
    assert len(lost.sandbox.requests("refund")) == 1
