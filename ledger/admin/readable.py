"""Stored documents as a person reads them: named values, with money as money. Pure, and bounded."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from fractions import Fraction
from itertools import count
from typing import Any

from ledger.actions.port import FORGOTTEN
from ledger.model.money import format_money, is_currency
from ledger.model.roles import ParamRoles
from ledger.receipts.steps import shorten

MOST_FIELDS = 80  # that are nested, in one document
_MOST_ITEMS = 25  # of one list or object
_DEEPEST = 5
_LONGEST_TEXT = 1500
_LONGEST_NAME = 80
_MOST_EMBEDDED = 20

_MONEY = re.compile(r"amount(_\w+)?|\w+_amount|paid|refunded|in_flight")
_NUMBER = re.compile(r"-?[0-9]{1,20}(\.[0-9]{1,20})?")
_OPENING = re.compile(r'\{\s*"|\[\s*[{"]')
_UNIX_TIMES = range(10**9, 2**32)


@dataclass(frozen=True)
class Field:
    """One value. A list or an object has `items` in place of `text`."""

    name: str
    text: str = ""
    items: list["Field"] = field(default_factory=list)


@dataclass(frozen=True)
class Reader:
    roles: ParamRoles = field(default_factory=ParamRoles)
    currency: str | None = None  # of an amount that has none beside it
    knows_units: bool = True  # a tool's 12 may be dollars or cents, so it stays a number
    on_wire: bool = False  # the amounts are in a provider's own units, which are known only for `currency`
    unit: Fraction | None = None  # one of those, in minor units

    def fields(self, value: Any) -> list[Field]:
        if value in (None, {}, [], ""):
            return []
        whole = self._field("", value, self.currency, 0, iter(range(MOST_FIELDS)))
        return whole.items or [whole]

    def line(self, value: Any, room: int = 300) -> str:
        return shorten(as_line(self.fields(value)), room)

    def prose(self, text: str) -> str:
        """A sentence that quotes a document, such as a tool's arguments in a question to an approver."""
        parts, start = [], 0
        for _, opening in zip(range(_MOST_EMBEDDED), _OPENING.finditer(text), strict=False):
            if opening.start() >= start and (found := _document_at(text, opening.start())):
                parts += [text[start : opening.start()], f"({as_line(self.fields(found[0]))})"]
                start = found[1]
        return "".join([*parts, text[start:]])

    def for_wire(self, amount: int | None, payload: Any) -> "Reader":
        """For requests and answers. The payload for a known amount shows what the provider counts in."""
        numbers = {name: Fraction(str(v)) for name, v in leaves(payload) if _NUMBER.fullmatch(str(v))}
        sent = (
            numbers.get(self.roles.money) or numbers.get("amount") or (amount in numbers.values() and amount)
        )
        return replace(self, on_wire=True, unit=Fraction(amount) / sent if amount and sent else None)

    def _field(self, name: str, value: Any, currency: str | None, depth: int, room: Iterator[int]) -> Field:
        label = shorten(name.replace("_", " "), _LONGEST_NAME)
        if isinstance(value, str) and _OPENING.match(value := value.strip()):
            found = _document_at(value, 0)
            value = found[0] if found and found[1] == len(value) else value
        if value == {FORGOTTEN: True}:
            return Field(label, FORGOTTEN)
        if not (value and isinstance(value, dict | list | tuple)):
            return Field(label, self._text(name, value, currency))
        if depth == _DEEPEST:
            return Field(label, f"{len(value):,} more, nested too deep to show")
        if isinstance(value, dict):
            own = value.get(self.roles.currency, value.get("currency"))
            currency = currency if own is None else str(own).lower()
        items = []
        named = value.items() if isinstance(value, dict) else enumerate(value, 1)
        # The outermost values need no room, so that a vast one cannot crowd out those after it.
        for (key, each), _, _ in zip(named, range(_MOST_ITEMS), room if depth else count(), strict=False):
            items.append(self._field(str(key), each, currency, depth + 1, room))
        rest = [Field("", f"and {len(value) - len(items):,} more")] * (len(items) < len(value))
        if not isinstance(value, dict) and all(not each.items and len(each.text) < 40 for each in items):
            return Field(label, ", ".join(each.text for each in items + rest))
        return Field(label, items=items + rest)

    def _text(self, name: str, value: Any, currency: str | None) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if value is None or value in ("", {}, [], ()):
            return "none" if value is None else "empty"
        if currency and (amount := self._minor_units(name, value, currency)) is not None:
            return "-" * (amount < 0) + format_money(abs(amount), currency)
        if name == "created" and type(value) is int and value in _UNIX_TIMES:
            return f"{datetime.fromtimestamp(value, UTC):%Y-%m-%d %H:%M:%S}Z"
        text = self.prose(value) if isinstance(value, str) else str(value)
        cut = len(text) - _LONGEST_TEXT
        return f"{text[:_LONGEST_TEXT]}… and {cut:,} more characters" if cut > 0 else text

    def _minor_units(self, name: str, value: Any, currency: str) -> int | None:
        is_money = name == self.roles.money or _MONEY.fullmatch(name)
        if not (self.knows_units and is_money and is_currency(currency)):
            return None
        if not self.on_wire:
            return value if type(value) is int else None
        if not (self.unit and currency == self.currency and _NUMBER.fullmatch(str(value))):
            return None
        amount = Fraction(str(value)) * self.unit
        return int(amount) if amount.denominator == 1 else None


def as_line(fields: Sequence[Field]) -> str:
    def one(each: Field) -> str:
        text = f"({as_line(each.items)})" if each.items else each.text
        return f"{each.name}: {text}" if each.name and not each.name.isdecimal() else text

    return ", ".join(map(one, fields))


def leaves(value: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for key, each in value.items():
            yield from leaves(each, key)
    elif isinstance(value, list):
        for each in value:
            yield from leaves(each, name)
    else:
        yield name, value


def _document_at(text: str, start: int) -> tuple[Any, int] | None:
    """Tools often return JSON inside a text. Gives it, and where it ends."""
    try:
        return json.JSONDecoder().raw_decode(text, start)
    except (ValueError, RecursionError):
        return None
