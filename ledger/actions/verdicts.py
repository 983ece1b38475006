"""What a check decided before a send. `facts` are what it read, for the policy and the evidence."""

from dataclasses import dataclass, field
from typing import TypeAlias

from ledger.model.operation import Json


@dataclass(frozen=True)
class Allowed:
    facts: Json = field(default_factory=dict)


@dataclass(frozen=True)
class Refused:
    reason: str
    explanation: str


@dataclass(frozen=True)
class NeedsApproval:
    approver: str
    reason: str = "needs_approval"
    facts: Json = field(default_factory=dict)


@dataclass(frozen=True)
class Undecided:
    """It cannot be told yet. The operation stays queued, and is checked again."""

    reason: str


Verdict: TypeAlias = Allowed | Refused | NeedsApproval | Undecided
