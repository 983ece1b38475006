"""An equal request under a new key, after one that a tool seemed to refuse.

The first may have written all the same. So the second is sent only once a lookup that is made after the lag
has found nothing of the first.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from ledger.actions import Absent, Action, Call, Failed, Pending, Refused, Succeeded, Undecided
from ledger.actions.functions import FunctionAction
from ledger.actions.guarded import GuardedTool
from ledger.actions.verdicts import ALREADY_MADE
from ledger.model.operation import Operation
from ledger.model.states import SEEMS_REFUSED, State
from ledger.operations import schedule
from ledger.operations.context import Context
from ledger.operations.transition import Change, transition
from ledger.store import Transaction, operations

CHECKING_EARLIER = Undecided("checking_earlier_request")


@dataclass(frozen=True)
class EarlierRefusals:
    action: Action[Any]
    earlier: Sequence[Operation] = ()
    lag_is_over: bool = False

    @classmethod
    async def of(cls, context: Context, operation: Operation, *, by: str) -> Self:
        action = context.registry.of(operation).action
        # Other executors know their provider's errors, and are spared the query.
        unsure = isinstance(action, FunctionAction) or (isinstance(action, GuardedTool) and action.has_lookup)
        if not unsure or operation.distinct_intent or operation.attempts:
            return cls(action)
        now, earlier = await context.store.commit(_earlier, context, operation, by)
        return cls(action, earlier, all(each.since + action.contract.lookup_lag <= now for each in earlier))

    async def objection(self, call: Call) -> Refused | Undecided | None:
        """Why the new request must not be sent yet. This asks the provider, and waits for no worker."""
        if any(each.state is not State.FAILED for each in self.earlier):
            return ALREADY_MADE
        if self.earlier and not self.lag_is_over:
            return CHECKING_EARLIER
        for each in self.earlier:
            found = (await self.action.lookup([self.action.intent(each)], call))[each.key]
            if not isinstance(found, Absent | Failed):
                return ALREADY_MADE if isinstance(found, Succeeded | Pending) else CHECKING_EARLIER
        return None


def _earlier(
    tx: Transaction, context: Context, operation: Operation, by: str
) -> tuple[datetime, list[Operation]]:
    """The time, and the equal requests that seemed refused. Each gets a lookup, in case it did write."""
    # A correction can be committed while this request is on its way, and before anyone has heard of it.
    margin = context.registry.settings_of(operation.provider).lease
    earlier = operations.doubted_before(tx, operation, SEEMS_REFUSED, margin)
    earlier = [each for each in earlier if context.registry.belongs_to(each, operation.provider)]
    action = context.action_of(operation)
    if not (isinstance(action, GuardedTool) and action.leaves_marker):  # whose subject names the intent
        earlier = [each for each in earlier if each.requested == operation.requested]
    if idle := [each.id for each in earlier if schedule.seems_refused(each) and not each.next_check_at]:
        changes = [Change(each, schedule.nudge(each, tx.now)) for each in operations.lock(tx, idle)]
        transition(tx, context, changes, by=by)
    return tx.now, earlier
