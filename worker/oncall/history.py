"""A row of the history of acts, as the command, the API and the console give it."""

from datetime import datetime
from typing import Self

from pydantic import BaseModel, Field

from ledger.admin.browsing import Entry
from ledger.model.operation import Json

_SHARED = ("what", "state", "to", "until", "conversation")  # details that hold for all of a bulk act


class HistoryEntry(BaseModel):
    """All that one command, request, form or job did."""

    id: int
    at: datetime
    kind: str
    operator: str
    reason: str
    detail: Json = Field(description="Of its first act.")
    operations: int
    cards: int
    key: str | None = Field(description="Of its first operation.")
    card: str | None = Field(description="The key of its first card.")
    job: int | None

    @classmethod
    def of(cls, entry: Entry) -> Self:
        act = {name: getattr(entry.act, name) for name in ("at", "kind", "operator", "reason", "detail")}
        return cls(**act, **{name: value for name, value in vars(entry).items() if name != "act"})

    @property
    def is_bulk(self) -> bool:
        return self.job is not None or self.operations + self.cards > 1

    @property
    def counted(self) -> str:
        """As in "4,000 operations"."""
        counts = ((self.operations, "operation"), (self.cards, "card"))
        return " and ".join(f"{n:,} {noun}{'' if n == 1 else 's'}" for n, noun in counts if n)

    @property
    def particulars(self) -> str:
        """What was chosen. Of a bulk act, `detail` may hold what is true of its first operation alone."""
        names = [name for name in self.detail if not self.is_bulk or name in _SHARED]
        plain = {name: self.detail[name] for name in names if isinstance(self.detail[name], str | int)}
        return ", ".join(
            str(value) if name == "what" else f"{name.replace('_', ' ')}: {value}"
            for name, value in plain.items()
            if name != "card"
        )
