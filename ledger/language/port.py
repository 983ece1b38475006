"""What cards and turns need from a human language, and the plain values that go in and out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, Protocol, TypeAlias

from ledger.language.facts import Fact
from ledger.model.answers import Answer, Option

FindingKind: TypeAlias = Literal[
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


@dataclass(frozen=True)
class Item:
    """One numbered line of a list that was sent. Choices are lettered from A, in the order of `options`."""

    number: int
    question: str
    options: tuple[Option, ...]
    due: date | None = None  # the record's date as it was shown, which "push by 2 days" counts from
    proposal: Answer | None = None  # in a question asked back: what a plain "yes" confirms
    money: tuple[int, str] | None = None  # what a "yes" pays, in minor units, and its currency


@dataclass(frozen=True)
class SentList:
    """A list as it was sent. One that asks back keeps the original numbers, so they may have gaps."""

    items: tuple[Item, ...]
    text: str
    date_order: Literal["day-first", "month-first"] | None = None


@dataclass(frozen=True)
class Ask:
    """A question back. `number` is None if it is not about one item of the list."""

    number: int | None
    text: str  # whole sentences, without the item's number or question, and never the person's own words
    proposal: Answer | None = None
    amount: int | None = None  # "approve, but only $80": that amount, in the option's minor units


@dataclass(frozen=True)
class Reading:
    """An item is in at most one of `answers`, `asks`, `held`, `queries` and `remarks`."""

    answers: dict[int, Answer] = field(default_factory=dict)
    asks: tuple[Ask, ...] = ()
    held: frozenset[int] = frozenset()  # "hold 1", "1 not yet": no answer, and stop an earlier one
    queries: frozenset[int] = frozenset()  # "5 done?": tell them how it stands
    remarks: frozenset[int] = frozenset()  # "3 almost done": no answer and no question back
    notes: dict[int, str] = field(default_factory=dict)  # the person's words on an item that got no answer
    corrected: frozenset[int] = frozenset()  # the answers that came with a word of correction
    unnumbered: bool = False  # it named no item
    ignored: bool = False  # an automatic reply, or nothing but quotes and courtesies: do not respond


@dataclass(frozen=True)
class ClaimFinding:
    """`draft[start:end]` is the whole sentence, which is what a reply drops."""

    kind: FindingKind
    start: int
    end: int
    text: str


class Language(Protocol):
    """Every method is pure: it uses no store, clock or network."""

    def read_reply(self, text: str, sent: SentList, today: date) -> Reading:
        """What a reply says of each item. `today` is the date of sending, in the decider's zone."""

    def check_claims(self, draft: str, facts: Sequence[Fact]) -> list[ClaimFinding]:
        """The sentences that say more, or less, than the facts: in order, and each at most once."""

    def drop(self, draft: str, findings: Sequence[ClaimFinding]) -> str:
        """The draft without these sentences, and without the lists of details that they introduce."""
