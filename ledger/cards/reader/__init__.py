"""Reads a reply to a numbered list. It acts on what it understands whole, and asks about the rest."""

from typing import TYPE_CHECKING, Any

from ledger.cards.reader.sheet import Ask, Item, Reading, Sheet

if TYPE_CHECKING:
    from ledger.cards.reader.reply import read_reply
else:

    def read_reply(*args: Any, **kwargs: Any) -> Any:
        """Its patterns take longer to compile than the rest of the ledger takes to import."""
        from ledger.cards.reader import reply

        return reply.read_reply(*args, **kwargs)


__all__ = ["Ask", "Item", "Reading", "Sheet", "read_reply"]
