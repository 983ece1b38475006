"""The ledger's half of a guarded call. A write takes the way of any attempt, and a read is only a step."""

import contextlib
import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from datetime import timedelta

from pydantic import BaseModel

from ledger import flow
from ledger.actions import Refused
from ledger.actions.guarded import Arguments, GuardedTool, ToolReport, digest
from ledger.actions.registry import Configured, Registry
from ledger.cards.cards import Cards
from ledger.model.callers import Caller, Mode
from ledger.model.errors import InvalidRequest, KeyConflict
from ledger.model.operation import Json, Operation
from ledger.model.operation import replace as revise
from ledger.model.states import IN_FLIGHT, Outcome, State
from ledger.operations import intake, judge
from ledger.operations.intake import differences
from ledger.operations.request import Request, require_name
from ledger.operations.schedule import awaits_approver
from ledger.operations.send.own_calls import as_leave
from ledger.operations.send.sending import ReadySend
from ledger.operations.transition import Change, transition
from ledger.receipts import as_receipt
from ledger.store import Transaction, cards, operations
from ledger.turns import dispatch, repeats, steps
from ledger.turns.observing import judge_result
from ledger.turns.run import Run
from trueup.cleaning import Cleaner
from trueup.guarding import PAUSED, Guarded, NotRun, Permit
from trueup.results import as_json, as_text
from trueup.tools import parse_arguments
from trueup.turns import Rule

_LONGEST_WAIT = timedelta(seconds=15)
_NOT_RUN_AGAIN = "REPEAT: this call equals an earlier one, and was not run again. It counts ONCE."
_NOT_CARRIED_OUT = "That was an earlier call for the same thing. Your new call was NOT carried out."
_WHY_NOT = {
    "paused": "writes are paused just now",
    "checking_earlier_request": "an earlier request for the same thing is still being checked",
}


class _ToolRequest(Request):
    def parse(self, registry: Registry) -> tuple[Configured, BaseModel, Json]:
        """Arguments that are too long are stored in part, with a digest by which they still compare."""
        cleaner = Cleaner()
        stored = cleaner.json(self.params)
        stored |= {"…": digest(self.params)} if cleaner.changed else {}
        return (
            registry.find(self.action, stored) or registry.require(self.action),
            Arguments.model_validate(stored),
            stored,
        )

    def draft(self, registry: Registry) -> Operation:
        draft = super().draft(registry)
        tool = registry.tools.tool(draft.verb)
        return revise(draft, subject=tool.subject_in(self.conversation, dict(self.params)))


@dataclass(frozen=True)
class GuardedCall:
    run: Run
    name: str
    arguments: Json = field(repr=False)
    call_id: str | None = None
    nonce: str | None = None

    @property
    def tool(self) -> GuardedTool:
        return self.run.context.registry.tools.tool(self.name)

    def begin(
        self, accepts: Collection[str] | None, *, read_only: bool, approved: bool | None, start: bool
    ) -> Permit:
        recipe, registry = self.tool.recipe, self.run.context.registry
        declared = read_only or self.run.tools.rule_for(self.name).read_only
        if declared if recipe.read_only is None else recipe.read_only:
            return Permit(run=start, step=Guarded(tool=self.name, outcome=Outcome.UNCHANGED, text=""))
        if accepts is not None:
            self.tool.require_arguments({*accepts, *self.arguments})
        if not (start or recipe.approver or (registry.tools.settings.policy and not recipe.action)):
            return Permit(run=False, step=Guarded(tool=self.name, outcome=Outcome.QUEUED, text=""))
        ask = self._submit_action if recipe.action else self._begin_attempt
        permit, was_known = ask()
        # An answer cannot be about a call that nobody had been asked about.
        if approved is not None and was_known and (card := permit.step.card):
            answer = "approve" if approved else "reject"
            Cards(self.run.context, Mode.RELAYING).answer(card, answer, sender=permit.step.approver or "")
            permit, _ = ask()
        if permit.attempt and not start:
            return Permit(run=False, step=self.report(permit.attempt, ToolReport(PAUSED)))
        return permit

    def report(self, attempt: str | None, report: ToolReport) -> Guarded:
        if attempt is not None:
            return self._step(flow.report_attempt(self.run.context, attempt, report))
        rule = Rule(read_only=True)
        step = steps.tool_call(self.run.turn.id, self.name, self.arguments, rule)
        step = judge_result(step, rule, report.answer, confirmed=None)
        # The model may well get by without it, so a read that failed is no news to the person.
        outcome = Outcome.FAILED if step.outcome is Outcome.REFUSED else Outcome.UNCHANGED
        if not isinstance(report.answer, NotRun):
            self.run.context.store.write(steps.add, replace(step, outcome=outcome))
        return Guarded(tool=self.name, outcome=outcome, text="", is_error=outcome is Outcome.FAILED)

    def _submit_action(self) -> tuple[Permit, bool]:
        run, action, key = self.run, self.tool.recipe.action or "", None
        with contextlib.suppress(InvalidRequest):  # submitting says why, and records the bad call
            request = Request(action, self.arguments, "turn", run.turn.actor, run.turn.conversation)
            key = run.context.store.read(repeats.match_action, run, request.draft(run.context.registry))
        try:
            operation, warning = dispatch.submit(run, action, self.arguments, key, self.tool.recipe.approver)
        except InvalidRequest as error:
            text = dispatch.refusal(error).text
            step = Guarded(tool=self.name, outcome=Outcome.REFUSED, text=text, is_error=True)
            return Permit(run=False, step=step), False
        if warning == dispatch.NOT_CARRIED_OUT:
            return Permit(run=False, step=self._step(operation, _NOT_CARRIED_OUT)), False
        # A call that comes back after its approval is no repeat in the model's eyes.
        step = self._step(operation, "" if operation.approver and not key else warning)
        return Permit(run=False, step=step), bool(warning)

    def _begin_attempt(self) -> tuple[Permit, bool]:
        run, tool, turn = self.run, self.tool, self.run.turn
        store, registry = run.context.store, run.context.registry
        mark = self.call_id and f"call:{self.call_id}"
        tool.marked(self.arguments, "")  # it may refuse them, and must before anything is recorded
        # Models are told to make a key anew for each call, so theirs is no part of the intent.
        given = {name: value for name, value in self.arguments.items() if name != tool.recipe.key}
        request = _ToolRequest(
            f"{registry.tools.name}.{self.name}",
            given,
            "turn",
            turn.actor,
            turn.conversation,
            turn.text,
            metadata=turn.metadata,
            nonce=self.nonce,
            approver=tool.recipe.approver,
        )
        draft = request.draft(registry)
        found = store.read(repeats.match, run, tool, draft, mark)
        if timedelta(0) < found.wait <= _LONGEST_WAIT:
            time.sleep(found.wait.total_seconds())

        def link(tx: Transaction, operation: Operation) -> None:
            for asker in filter(None, (run.id, mark)):
                steps.add_operation(tx, turn.id, operation, asker)

        try:
            if found.known and (fields := differences(found.known, draft)):
                raise KeyConflict(found.key, fields)
            ready = flow.begin_attempt(run.context, replace(request, key=found.key), link)
        except KeyConflict as conflict:
            earlier = store.write(self._join_reworded, conflict, draft)
            return Permit(run=False, step=self._step(earlier, _NOT_CARRIED_OUT)), False
        if isinstance(ready, ReadySend):
            marked = tool.marked(self.arguments, ready.operation.key)
            step = self._step(ready.operation)
            return Permit(run=True, attempt=as_leave(ready).attempt, marked=marked, step=step), False
        operation = store.write(self._give_up, ready.id) if ready.outcome is Outcome.QUEUED else ready
        step = self._step(operation, _NOT_RUN_AGAIN if operation.attempts else "")
        if operation.state is State.SUCCEEDED and operation.confirmed:
            result = operation.confirmed
            result = result["result"] if result.keys() == {"result"} else result
            step = step.model_copy(update={"text": f"{step.text} It had returned: {as_text(result)}"})
        # A request that is repeated finds the call that it recorded itself.
        is_own = self.nonce is not None and found.known is not None and found.known.nonce == self.nonce
        return Permit(run=False, step=step), found.known is not None and not is_own

    def _join_reworded(self, tx: Transaction, conflict: KeyConflict, draft: Operation) -> Operation:
        """The turn shows the earlier call, and says that the new one was not made if that could mislead."""
        run, earlier = self.run, operations.require(tx, conflict.key)
        earlier = intake.share(tx, run.context, earlier, draft, alias=None)
        steps.add_operation(tx, run.turn.id, earlier, f"{run.id}:reworded")
        alike = _loosely(earlier.requested) == _loosely(draft.requested)
        if self.tool.subject_is_content or not (alike or earlier.state in IN_FLIGHT):
            steps.add_conflict(tx, run.turn.id, draft, conflict)
        return earlier

    def _give_up(self, tx: Transaction, operation_id: int) -> Operation:
        """No worker can pick the call up, so it is refused now, unless an approval would be lost with it."""
        [queued] = operations.lock(tx, [operation_id])
        if (
            queued.outcome is not Outcome.QUEUED
            or queued.leased(tx.now)
            or queued.approvals
            or queued.unchecked
        ):
            return queued
        reason, context = queued.reason or "not_started", self.run.context
        verdict = Refused(reason, _WHY_NOT.get(reason, "it could not be started"))
        refused = judge.not_cleared(queued, verdict, context.rules(queued, tx.now))
        return transition(tx, context, [Change(queued, refused)], by=Caller(queued.actor, Mode.OWN_CALL))[0]

    def _step(self, operation: Operation, warning: str = "") -> Guarded:
        result = dispatch.as_result(self.name, operation, warning)
        asked = awaits_approver(operation) and warning != _NOT_CARRIED_OUT
        card = self.run.context.store.read(cards.open_approval, operation) if asked else None
        return Guarded(
            tool=self.name,
            outcome=operation.outcome,
            text=result.text,
            key=operation.key,
            receipt=as_receipt(operation),
            is_error=result.is_error,
            approver=operation.approver,
            card=card and card.key,
        )


def _loosely(arguments: Json) -> Json:
    return {name: as_text(value).casefold().split() for name, value in arguments.items()}


def read_call(
    run: Run, tool: str, arguments: Mapping[str, object] | None, call_id: str | None, nonce: str | None
) -> GuardedCall:
    require_name("name of a tool", tool)
    if call_id is not None:
        require_name("id of a call", call_id)
    try:
        given = as_json(parse_arguments(arguments))
    except (ValueError, RecursionError) as error:
        if isinstance(error, InvalidRequest):
            raise
        raise InvalidRequest(
            f"The arguments of {tool} cannot be written as JSON, so it was not run."
        ) from None
    return GuardedCall(run, tool, given, call_id, nonce)
