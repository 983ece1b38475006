"""What cards and turns need from a human language."""

from collections.abc import Sequence
from datetime import date
from typing import Protocol

from ledger.language.claims import ClaimFinding, Fact
from ledger.language.replies import Reading, Sheet


class Language(Protocol):
    """Every method is pure: it uses no store, clock or network."""

    def read_reply(self, text: str, sheet: Sheet, today: date) -> Reading:
        """What a reply says of each item. `today` is the date of sending, in the decider's zone."""

    def check_claims(self, draft: str, facts: Sequence[Fact]) -> list[ClaimFinding]:
        """The sentences that say more, or less, than the facts: in order, and each at most once."""

    def drop(self, draft: str, findings: Sequence[ClaimFinding]) -> str:
        """The draft without these sentences, and without the lists of details that they introduce."""
