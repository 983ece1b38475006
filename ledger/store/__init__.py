"""The tables, and every query. A query's name states its guard."""

from ledger.store.database import Store, Transaction

__all__ = ["Store", "Transaction"]
