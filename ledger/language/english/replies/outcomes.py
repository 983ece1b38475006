"""What the words about one item can come to."""

from dataclasses import dataclass, field
from datetime import date
from typing import Literal, TypeAlias

from ledger.language.port import Ask
from trueup.cards import Answer

_TOGETHER = (
    {"reschedule", "reassign"},
    {"reschedule", "reassign", "choice"},
    {"reschedule", "reassign", "approve"},
)


@dataclass(frozen=True)
class Decision:
    """Anything that will be acted on, and so anything that doubt must stop. It is one of the first four."""

    answers: tuple[Answer, ...] = ()
    snooze: date | None = None
    delegate: str | None = None
    ends: Literal["undone", "dropped"] | None = None
    corrects: bool = field(default=False, compare=False)

    @property
    def kinds(self) -> set[str]:
        return {answer.kind for answer in self.answers}

    def goes_with(self, other: "Decision") -> bool:
        """Whether both can be done to one item. A task that is done takes no new date or owner."""
        apart = self.answers and other.answers and self.kinds.isdisjoint(other.kinds)
        return bool(apart) and any(self.kinds | other.kinds <= kinds for kinds in _TOGETHER)


ItemResult: TypeAlias = Decision | Ask | Literal["held", "query", "remark"]
