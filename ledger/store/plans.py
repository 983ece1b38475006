"""Finds the card that an operation is a step of. The operation's key names it, so no index is needed."""

import re

import sqlalchemy as sa

from ledger.model.cards import StoredCard
from ledger.model.operation import Operation
from ledger.model.plans import step_ids
from ledger.store import cards, tables
from ledger.store.database import Transaction

_c = tables.cards.c
_STEP_KEY = re.compile(r"card(?:-step-\d+)?:(.+)")
_SHORTENED = re.compile(r"(.{200,})~[0-9a-f]{32}")


def step_prefix(number: int) -> str:
    """The number comes first, so that no card's key can spell a step of another card."""
    return "card:" if number == 1 else f"card-step-{number}:"


def card_of_step(tx: Transaction, operation: Operation) -> StoredCard | None:
    if not (named := _STEP_KEY.fullmatch(operation.key)):
        return None
    cut = _SHORTENED.fullmatch(named[1])
    fits = _c.key.startswith(cut[1], autoescape=True) if cut else _c.key == named[1]
    found = cards.get(tx, tx.values(sa.select(_c.id).where(fits)))
    return next((card for card in found if operation.id in step_ids(card)), None)
