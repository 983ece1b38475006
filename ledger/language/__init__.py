"""Reads people's replies and checks the bot's claims. Other packages import only this module."""

from ledger.language.claims import ClaimFinding, Fact
from ledger.language.english import English
from ledger.language.port import Language
from ledger.language.replies import Ask, Item, Reading, Sheet

__all__ = ["Ask", "ClaimFinding", "Fact", "Item", "Language", "Reading", "Sheet", "get_language"]


def get_language() -> Language:
    """The one place where a language is chosen."""
    return English()
