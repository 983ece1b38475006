"""Reads a reply to a numbered list. It acts on what it understands whole, and asks about the rest."""

from ledger.cards.reader.reply import read_reply
from ledger.cards.reader.sheet import Ask, Item, Reading, Sheet

__all__ = ["Ask", "Item", "Reading", "Sheet", "read_reply"]
