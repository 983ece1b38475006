"""What a lookup means for an operation that, as far as the ledger knows, was never sent. Pure.

A ledger that was restored, or that failed over to a replica, may have lost the record of a send.
"""

from ledger.actions import Absent, Duplicated, Finding, Inconclusive, Trouble
from ledger.actions.findings import CANNOT_ASK, Found
from ledger.model.operation import Operation, replace
from ledger.model.states import RESTORED, Outcome, State, Stuck
from ledger.operations import judge
from ledger.operations.schedule import Rules, flag, plan, release

# The provider answers, and does not know the subject. Asking again would change nothing.
_NO_SUCH_SUBJECT = ("http_400", "http_404", "http_410", "http_422")


def read_answer(answer: object) -> object:
    """Turns "the provider cannot tell" into CANNOT_ASK. Any other `Inconclusive` is then worth a retry."""
    if isinstance(answer, Trouble):
        return CANNOT_ASK if answer.reason in _NO_SUCH_SUBJECT else answer
    if isinstance(answer, Inconclusive) and not answer.reference and answer.reason != "unreadable_answer":
        return CANNOT_ASK
    return answer


def was_sent(finding: Finding) -> bool:
    return isinstance(finding, Found | Duplicated) or bool(getattr(finding, "reference", None))


def as_sent(operation: Operation, asked_as: Operation) -> Operation:
    """Counts the send that the ledger lost. Later lookups need what this one was asked with."""
    start = min(operation.created_at, operation.waiting_since or operation.created_at)
    return replace(
        operation,
        attempts=1,
        first_sent_at=start,
        last_sent_at=start,
        before=asked_as.before,
        submitted=asked_as.submitted,
        restored_at=None,
    )


def after_lookup(
    operation: Operation, asked_as: Operation, finding: Finding, rules: Rules, *, keep_lease: bool
) -> Operation:
    """With `keep_lease`, an operation that is clear to send stays with its sender."""
    waiting, restored_at = operation.state is State.REQUESTED, operation.restored_at
    if was_sent(finding):
        sent = as_sent(operation, asked_as)
        return judge.after_lookup(judge.lost(sent, rules) if waiting else sent, finding, rules)
    if waiting and restored_at and finding == CANNOT_ASK:
        lost = judge.lost(as_sent(operation, asked_as), rules)
        return plan(flag(lost, Stuck.LOOKUP_ERRORS), rules)
    if (
        isinstance(finding, Absent)
        and restored_at
        and judge.asked_at(operation, rules) < (caught_up := restored_at + rules.contract.lookup_lag)
    ):
        return release(_in_doubt(operation), max(rules.now, caught_up))
    cause = finding.flag if isinstance(finding, Inconclusive) else None
    if isinstance(finding, Absent) or finding == CANNOT_ASK or (cause and not waiting):
        clear = _cleared(operation, rules)
        if clear.outcome is not Outcome.QUEUED:
            return plan(clear, rules)
        return clear if keep_lease else release(clear, rules.now)
    if not waiting:
        return plan(operation, rules)
    if cause or restored_at:
        operation = flag(operation, cause or Stuck.LOOKUP_ERRORS)
    if operation.outcome is Outcome.QUEUED:
        operation = replace(operation, reason=getattr(finding, "reason", None))
    return plan(_in_doubt(replace(operation, errors_since=operation.errors_since or rules.now)), rules)


def _in_doubt(operation: Operation) -> Operation:
    """After a restore, its sentence stops saying that nothing was sent."""
    waiting = operation.restored_at and operation.state is State.REQUESTED
    return replace(operation, reason=RESTORED) if waiting else operation


def _cleared(operation: Operation, rules: Rules) -> Operation:
    return replace(
        operation,
        waiting_since=rules.now,
        restored_at=None,
        errors_since=None,
        reason=None if operation.reason == RESTORED else operation.reason,
        stuck=None if operation.stuck is Stuck.LOOKUP_ERRORS else operation.stuck,
    )
