"""What an operator's verdict makes of an operation. Pure, like the judge."""

from ledger.model.operation import Operation, replace
from ledger.model.states import ATTESTED, SETTLED, WAITING, Outcome, State, Stuck
from ledger.operations import judge
from ledger.operations.schedule import UNCHECKED, Rules, plan, with_grounds


def attested(
    operation: Operation, state: State, operator: str, rules: Rules, *, saw_flag: bool, saw_absence: bool
) -> Operation:
    """The flag that they were answering is raised again only on new grounds.

    `duplicate` stays up, unless they are known to have seen it, and do not deny that it went through.
    """
    corrects = operation.outcome if operation.state in SETTLED else None
    failure = Outcome.REVERSED if corrects else Outcome.FAILED
    outcome = {State.SUCCEEDED: Outcome.DONE, State.PENDING: Outcome.IN_PROGRESS}.get(state, failure)
    stays = operation.stuck is Stuck.DUPLICATE and not (saw_flag and state is State.SUCCEEDED)
    # What contradicted an earlier outcome has still to be held against this one.
    grounds = {name: marks for name, marks in (operation.grounds or {}).items() if name != Stuck.CONTRADICTED}
    after = replace(
        judge.enter(operation, state, outcome, rules),
        attested_by=operator,
        reason=ATTESTED,
        explanation=None,
        confirmed=None,
        corrects=corrects,
        stuck=operation.stuck if stays else None,
        dismissed=None if stays or operation.stuck in WAITING else operation.stuck,
        grounds=grounds,
    )
    if saw_absence and state is State.SUCCEEDED and not after.reference:
        after = with_grounds(after, Stuck.CONTRADICTED, judge.absence_of(after))
    return plan(after, rules)


def dismissed(operation: Operation, rules: Rules) -> Operation:
    """A lookup that is owed is tried once more, since the person may be wrong."""
    after = plan(replace(operation, stuck=None, dismissed=operation.stuck, errors_since=None), rules)
    owed = operation.next_check_at if operation.stuck is Stuck.LOOKUP_ERRORS else None
    return replace(after, next_check_at=after.next_check_at or owed)


def has_false_reference(operation: Operation) -> bool:
    """It rests on a person's word, and the provider has said that its reference does not exist."""
    return bool(operation.attested_by and operation.reference) and judge.is_missing(operation)


def with_reference(
    operation: Operation, state: State, reference: str | None, rules: Rules, *, checked: bool = True
) -> Operation:
    """A false reference is replaced, or dropped with a failure: lookups by it would miss the real record."""
    if has_false_reference(operation) and (reference or state is State.FAILED):
        operation = replace(operation, reference=None)
    if operation.reference or not reference:
        return operation
    if not checked:
        operation = replace(operation, grounds=(operation.grounds or {}) | {UNCHECKED: [reference]})
    # The checks of a verdict start again, so that this reference is checked too.
    return replace(
        operation, reference=reference, since=rules.now if operation.attested_by else operation.since
    )
