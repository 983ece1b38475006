"""The check before a send: the action's own, then the user's policy."""

from collections.abc import Sequence

from ledger.actions import Allowed, Call, NeedsApproval, Proposal, Refused, Undecided, Verdict, runtime
from ledger.actions.registry import Configured
from ledger.model.operation import Operation


async def check(
    configured: Configured, operation: Operation, in_flight: Sequence[Operation], call: Call
) -> Verdict:
    """A policy can only narrow what the action allows."""
    action = configured.action
    verdict = _unless_approved(await action.check(action.intent(operation), in_flight, call), operation)
    if configured.policy is None or not isinstance(verdict, Allowed | NeedsApproval):
        return verdict
    proposal = Proposal(
        action=operation.action,
        key=operation.key,
        actor=operation.actor,
        conversation=operation.conversation,
        params=dict(operation.requested),
        confirmation=operation.confirmation,
        facts=verdict.facts,
    )
    ruling = _unless_approved(
        _as_verdict(await runtime.call_function(configured.policy, proposal)), operation
    )
    return verdict if isinstance(ruling, Allowed) else ruling


def _as_verdict(ruling: object) -> Verdict:
    if ruling is None or ruling is True:
        return Allowed()
    if ruling is False or isinstance(ruling, str):
        return Refused("policy", ruling or "it is against policy")
    return ruling if isinstance(ruling, Verdict) else Undecided("policy_fault")


def _unless_approved(verdict: Verdict, operation: Operation) -> Verdict:
    if (
        isinstance(verdict, NeedsApproval)
        and verdict.approver == operation.approver == operation.authorised_by
    ):
        return Allowed(verdict.facts)
    return verdict
