"""The words for how an operation or a card stands."""

from enum import StrEnum


class State(StrEnum):
    REQUESTED = "requested"
    SUBMITTING = "submitting"
    UNKNOWN = "unknown"
    PENDING = "pending"
    SUCCEEDED = "succeeded"
    FAILED = "failed"


class Outcome(StrEnum):
    """What a screen draws."""

    DONE = "done"
    PARTIAL = "partial"
    UNCHANGED = "unchanged"
    QUEUED = "queued"
    AWAITING_APPROVAL = "awaiting_approval"
    IN_PROGRESS = "in_progress"
    UNCONFIRMED = "unconfirmed"
    REFUSED = "refused"
    FAILED = "failed"
    REVERSED = "reversed"


class Stuck(StrEnum):
    """Why a person should look. A flag beside the state, never a state."""

    NOT_FOUND = "not_found"
    LOOKUP_ERRORS = "lookup_errors"
    OVERDUE = "overdue"
    NO_EXECUTOR = "no_executor"
    MISMATCH = "mismatch"
    DUPLICATE = "duplicate"
    UNRECOGNISED_STATUS = "unrecognised_status"
    CONTRADICTED = "contradicted"


class CardState(StrEnum):
    OPEN = "open"
    ANSWERED = "answered"
    EXECUTING = "executing"
    EXECUTED = "executed"
    RECORDED = "recorded"
    REFUSED = "refused"
    FAILED = "failed"
    EXPIRED = "expired"
    WITHDRAWN = "withdrawn"


class Basis(StrEnum):
    """What a settled outcome rests on."""

    EVIDENCE = "evidence"  # the provider's record, or the ledger's own record that nothing was sent
    REPORT = "report"  # a tool's own word, or an imported row
    OPERATOR = "operator"


# The reason of a call whose tool the framework has interrupted. The tool may have written before that.
PAUSED_BY_BOT = "paused_by_bot"
