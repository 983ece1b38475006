"""Finds the sentences of a draft reply that say more, or less, than the record."""

from typing import TYPE_CHECKING, Any

from ledger.turns.claims.facts import ClaimFinding, Fact
from ledger.turns.claims.sentences import drop

if TYPE_CHECKING:
    from ledger.turns.claims.check import check_claims
else:

    def check_claims(*args: Any, **kwargs: Any) -> Any:
        """Its patterns take longer to compile than the rest of the ledger takes to import."""
        from ledger.turns.claims import check

        return check.check_claims(*args, **kwargs)


__all__ = ["ClaimFinding", "Fact", "check_claims", "drop"]
