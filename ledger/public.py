"""The names that `ledger` exports."""

from ledger.aio import AsyncLedger, AsyncTurn
from ledger.cards.replying import Checkin, Line, Reply
from ledger.client import Ledger
from ledger.events import Event
from ledger.events.format import EventData
from ledger.language import Ask, ClaimFinding, Reading
from ledger.model.answers import Answer, Option
from ledger.model.cards import Card, CardState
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
from ledger.operations.send.own_calls import Leave
from ledger.receipts import CardReceipt, Receipt
from ledger.receipts.steps import MissingTool, Step
from ledger.turns.drawing import TurnReply
from ledger.turns.fitting import Fit
from ledger.turns.observing import Rule
from ledger.turns.tools import ToolResult
from ledger.turns.turn import Checked, Turn

__all__ = [
    "Answer",
    "Ask",
    "AsyncLedger",
    "AsyncTurn",
    "Card",
    "CardReceipt",
    "CardState",
    "Checked",
    "Checkin",
    "ClaimFinding",
    "DatabaseError",
    "DatabaseUnavailable",
    "Event",
    "EventData",
    "Fit",
    "InvalidRequest",
    "KeyConflict",
    "Leave",
    "Ledger",
    "Line",
    "MissingTool",
    "NotFound",
    "Option",
    "Outcome",
    "Reading",
    "Receipt",
    "Reply",
    "Rule",
    "SchemaMismatch",
    "SettingsError",
    "State",
    "Step",
    "Stuck",
    "ToolResult",
    "TrueupError",
    "Turn",
    "TurnReply",
]
