"""Operations and cards as CSV that a spreadsheet shows as text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from ledger.model.operation import Operation
from trueup.cards import CardReceipt
from trueup.cleaning import escape

COLUMNS = (
    "key", "revision", "action", "state", "outcome", "stuck", "reason", "amount", "currency", "reference",
    "subject", "conversation", "actor", "created_at", "text",
)  # fmt: skip
CARD_COLUMNS = ("key", "revision", "decider", "state", "stuck", "reason", "question", "text")
_LATER_COLUMNS = ("answered_by", "delegated_to", "snoozed_until", "amends", "amended_by", "note")

# Also after a semicolon, where a spreadsheet in much of Europe starts a new cell. A quote mark that is
# already there gets another, so that `unguard` can give back the very text.
_RISKY = re.compile(r"""(^|;)(?=[\s"']*[=+\-@\uff1d\uff0b\uff0d\uff20]|')""")
_GUARD = re.compile(r"(^|;)'")


def operations_as_csv(operations: Iterable[Operation]) -> Iterator[str]:
    return as_csv(COLUMNS, ([getattr(each, name) for name in COLUMNS] for each in operations))


def cards_as_csv(cards: Iterable[CardReceipt]) -> Iterator[str]:
    def cells(card: CardReceipt) -> list[object]:
        answer = (card.answer.kind, card.answer.value) if card.answer else (None, None)
        own = (getattr(card, name) for name in CARD_COLUMNS)
        later = (getattr(card, name) for name in _LATER_COLUMNS)
        also = (f"{each.kind} {each.value or ''}".strip() for each in card.also)
        steps = (f"{step.action} {step.state}" for step in card.steps)
        lists = (", ".join(each) for each in (card.delegates, also, steps))
        return [*own, *answer, card.operation and card.operation.key, *later, *lists]

    columns = (*CARD_COLUMNS, "answer", "value", "operation", *_LATER_COLUMNS, "delegates", "also", "steps")
    return as_csv(columns, map(cells, cards))


def as_csv(columns: Iterable[str], rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """A line at a time."""
    yield _line(columns)
    yield from map(_line, rows)


def unguard(cell: str) -> str:
    return _GUARD.sub(r"\1", cell)


def _line(cells: Iterable[object]) -> str:
    out = io.StringIO()
    csv.writer(out).writerow(
        cell if isinstance(cell, int | None) else _RISKY.sub(r"\1'", escape(cell)) for cell in cells
    )
    return out.getvalue()
