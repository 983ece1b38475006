"""Finds the sentences of a draft reply that say more, or less, than the record."""

from ledger.turns.claims.check import check_claims
from ledger.turns.claims.facts import Fact, Finding
from ledger.turns.claims.sentences import drop

__all__ = ["Fact", "Finding", "check_claims", "drop"]
