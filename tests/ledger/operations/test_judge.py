"""The pure rules, over any sequence of findings."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.actions import (
    Absent,
    Contract,
    Duplicated,
    Failed,
    Inconclusive,
    NotSent,
    Pending,
    Rejected,
    Succeeded,
)
from ledger.actions.findings import Found
from ledger.model.operation import Operation
from ledger.model.settings import ProviderSettings
from ledger.model.states import OUTCOMES, TRANSITIONS, UNRESOLVED, Outcome, State, Stuck
from ledger.operations import judge, resends
from ledger.operations.schedule import Rules

START = datetime(2026, 1, 1, tzinfo=UTC)
NAMES = dict.fromkeys(("key", "action", "provider", "subject", "conversation", "actor", "summary"), "x")
NEW = Operation(**NAMES, proposed={}, requested={}, created_at=START, since=START)

references = st.sampled_from([None, "a", "a", "a", "b"])
findings = st.one_of(
    st.builds(Succeeded, reference=references, outcome=st.sampled_from(OUTCOMES[State.SUCCEEDED])),
    st.builds(Pending, reference=references, outcome=st.sampled_from(OUTCOMES[State.PENDING])),
    st.builds(Failed, reference=references),
    st.builds(Inconclusive, st.just("x"), references, st.sampled_from([None, Stuck.MISMATCH])),
    st.sampled_from([Absent(), Absent(), NotSent("x"), Rejected("x"), Duplicated(("a", "b"))]),
    st.just(Absent()),
)
steps = st.lists(st.tuples(findings, st.sampled_from([1, 100, 5000, 90_000])), max_size=12)


@settings(max_examples=1000, deadline=None, derandomize=True)
@given(steps, st.sampled_from([None, timedelta(days=1)]))
def test_any_history_keeps_the_rules(steps, key_lifetime):
    contract = Contract(key_lifetime=key_lifetime, undo_window=timedelta(days=30))
    operation, now, resend, may_have_landed = NEW, START, False, []
    for finding, seconds in steps:
        if operation.state is State.REQUESTED or resend:
            before = judge.sending(operation, {}, Rules(ProviderSettings(type="x"), contract, now, 0.5))
            assert before.state in TRANSITIONS[operation.state]
            may_have_landed += [] if isinstance(finding, NotSent) else [now]
        else:
            before, now = operation, now + timedelta(seconds=seconds)
        rules = Rules(ProviderSettings(type="x", resend=True), contract, now, 0.5)
        sent = before.state is State.SUBMITTING
        resend = not sent and resends.may_resend(before, finding, rules)
        operation = (judge.after_send if sent else judge.after_lookup)(before, finding, rules)

        assert operation.state in TRANSITIONS[before.state] | ({before.state} - {State.SUBMITTING})
        assert operation.outcome in OUTCOMES[operation.state]
        assert before.reference in (None, operation.reference)
        assert operation.stuck is Stuck.DUPLICATE or before.stuck is not Stuck.DUPLICATE
        assert operation.attempts == len(may_have_landed)
        if not isinstance(finding, Found) and not (sent and before.attempts == 1):
            assert operation.state is (State.UNKNOWN if sent else before.state)
        if before.state is State.SUCCEEDED and operation.state is State.FAILED:
            assert (operation.outcome, operation.corrects) == (Outcome.REVERSED, before.outcome)
        if operation.state in UNRESOLVED:
            assert operation.next_check_at is not None
            assert operation.stuck or now < operation.since + timedelta(hours=1)
    assert len(may_have_landed) <= 1 or may_have_landed[-1] - may_have_landed[0] < key_lifetime


def looked_up(operation, finding, *, asked, stored=None):
    """Seconds from the start. The lag is a minute."""
    provider = ProviderSettings(type="x")
    leased = replace(operation, lease_until=START + timedelta(seconds=asked) + provider.lease)
    rules = Rules(provider, Contract(), START + timedelta(seconds=stored or asked), 0.5)
    return judge.after_lookup(leased, finding, rules)


SENT = replace(NEW, state=State.UNKNOWN, outcome=Outcome.UNCONFIRMED, attempts=1, reference="a")
PART = Succeeded(outcome=Outcome.PARTIAL)


@pytest.mark.parametrize(
    ("earlier", "later"),
    [(Pending(), Succeeded()), (PART, Succeeded()), (Pending(), Failed()), (Succeeded(), Failed())],
)
def test_a_stale_read_within_the_lag_takes_nothing_back_and_is_asked_again(earlier, later):
    told = looked_up(looked_up(SENT, earlier, asked=0), later, asked=1000)
    for stored, again in ((1059, 1060), (1300, 1300)):
        after = looked_up(told, earlier, asked=1059, stored=stored)
        assert after == replace(told, next_check_at=START + timedelta(seconds=again))
    assert looked_up(told, earlier, asked=1060).corrects is told.outcome


def test_a_failure_within_the_lag_is_a_correction_and_an_absence_is_no_contradiction():
    done = looked_up(SENT, Succeeded(), asked=0)
    assert looked_up(done, Failed(), asked=1).outcome is Outcome.REVERSED
    assert looked_up(done, Absent(), asked=59, stored=300).stuck is None
    assert looked_up(done, Absent(), asked=60).stuck is Stuck.CONTRADICTED
