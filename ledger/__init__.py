"""What is known, and the rules. A chatbot needs nothing but this package."""

from ledger.cards.replying import Checkin, Reply
from ledger.client import Ledger
from ledger.events import Event
from ledger.model.answers import Answer, Option
from ledger.model.cards import Card, CardState
from ledger.model.errors import (
    DatabaseError,
    DatabaseUnavailable,
    InvalidRequest,
    KeyConflict,
    NotAllowed,
    NotFound,
    SchemaMismatch,
    SettingsError,
    TrueupError,
)
from ledger.model.states import Outcome, State, Stuck
from ledger.receipts import CardReceipt, Receipt
from ledger.receipts.steps import Step
from ledger.turns.drawing import TurnReply
from ledger.turns.turn import Turn

__all__ = [
    "Answer",
    "Card",
    "CardReceipt",
    "CardState",
    "Checkin",
    "DatabaseError",
    "DatabaseUnavailable",
    "Event",
    "InvalidRequest",
    "KeyConflict",
    "Ledger",
    "NotAllowed",
    "NotFound",
    "Option",
    "Outcome",
    "Receipt",
    "Reply",
    "SchemaMismatch",
    "SettingsError",
    "State",
    "Step",
    "Stuck",
    "TrueupError",
    "Turn",
    "TurnReply",
]
