"""What is known, and the rules. A chatbot needs nothing but this package."""

from ledger.client import Ledger
from ledger.events import Event
from ledger.model.errors import (
    DatabaseError,
    DatabaseUnavailable,
    InvalidRequest,
    KeyConflict,
    NotFound,
    SchemaMismatch,
    SettingsError,
    TrueupError,
)
from ledger.model.states import Outcome, State, Stuck
from ledger.receipts import Receipt

__all__ = [
    "DatabaseError",
    "DatabaseUnavailable",
    "Event",
    "InvalidRequest",
    "KeyConflict",
    "Ledger",
    "NotFound",
    "Outcome",
    "Receipt",
    "SchemaMismatch",
    "SettingsError",
    "State",
    "Stuck",
    "TrueupError",
]
