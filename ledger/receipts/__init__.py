"""The record in words."""

from ledger.receipts.receipt import Receipt, Record
from ledger.receipts.wording import word

__all__ = ["Receipt", "Record", "word"]
