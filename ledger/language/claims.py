"""What the claim check is given, and what it gives back."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from ledger.model.operation import Json
from ledger.model.states import Outcome

Problem: TypeAlias = Literal[
    "unsupported",  # a completion that no receipt supports
    "wrong_amount",
    "wrong_date",
    "wrong_owner",
    "wrong_reference",
    "only_requested",  # "moved", for something that is queued, pending or awaiting approval
    "only_partial",  # "in full", for a partial result
    "not_failed",  # a failure, for something unconfirmed or under way, or that was never tried
    "denied",  # the denial of something that is done
]


@dataclass(frozen=True, kw_only=True)
class Fact:
    """An operation of the conversation, or a tool call that a turn observed."""

    name: str  # the action, such as "stripe.refund", or the tool, such as "createIssue"
    outcome: Outcome
    this_turn: bool
    read_only: bool = False  # as the host declared; otherwise it is judged by its name
    seems_refused: bool = False  # it gave an error that does not prove that nothing was written
    text: str = ""  # its receipt's sentence
    summary: str = ""  # a noun phrase, such as "the refund of $12.00"
    requested: Json = field(default_factory=dict)  # money is `amount` in minor units, beside `currency`
    confirmed: Json = field(default_factory=dict)  # for an observed tool, its result
    before: Json = field(default_factory=dict)
    reference: str | None = None
    url: str | None = None


@dataclass(frozen=True)
class ClaimFinding:
    """`draft[start:end]` is the whole sentence, which is what a reply drops."""

    kind: Problem
    start: int
    end: int
    text: str
