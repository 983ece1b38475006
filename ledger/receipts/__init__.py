"""The record in words."""

from ledger.receipts.cards import CardReceipt
from ledger.receipts.receipt import Receipt, Record
from ledger.receipts.wording import word

__all__ = ["CardReceipt", "Receipt", "Record", "word"]
