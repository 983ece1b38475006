"""What the record holds about one operation or tool call. None of it depends on the draft's language."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import islice

from ledger.model.money import decimals, is_currency
from ledger.model.operation import Json
from ledger.model.roles import ParamRoles
from ledger.model.states import Outcome

_MOST_VALUES, _DEEPEST = 500, 8
# An observed tool declares no roles, and a result has fields of its own, so their names are the only guide.
_MONEY = re.compile(r"amount|total|price|cost|fee|balance|refund|cents|limit|credit", re.IGNORECASE)
_PRICE = re.compile(r"amount|price|cost|fee|balance|cents|credit", re.IGNORECASE)
_QUANTITY = re.compile(r"(?<![a-z])count|quantity", re.IGNORECASE)
_PERSON = re.compile(r"owner|assignee|assigned|recipient|^to$", re.IGNORECASE)
IDENTIFIER = re.compile(r"id$|number|key|ref|code", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Fact:
    """An operation of the conversation, or a tool call that a turn observed."""

    name: str  # the action, such as "stripe.refund", or the tool, such as "createIssue"
    outcome: Outcome
    this_turn: bool
    read_only: bool = False  # as the host declared; otherwise it is judged by its name
    seems_refused: bool = False  # it gave an error that does not prove that nothing was written
    unclear: bool = False  # it is done only for want of an error, so the model may know better
    text: str = ""  # its receipt's sentence
    summary: str = ""  # a noun phrase, such as "the refund of $12.00"
    requested: Json = field(default_factory=dict)
    confirmed: Json = field(default_factory=dict)  # for an observed tool, its result
    before: Json = field(default_factory=dict)
    reference: str | None = None
    roles: ParamRoles = field(default_factory=ParamRoles)

    @cached_property
    def values(self) -> list[tuple[str, object]]:
        """Each nested value with its field's name. What was confirmed replaces what was asked for."""
        return list(islice(self._leaves("", self.requested | self.confirmed, 0), _MOST_VALUES))

    def people(self) -> list[str]:
        return [value for key, value in self.values if isinstance(value, str) and self._is_person(key)]

    def amounts(self) -> Iterator[Decimal]:
        """In major units. An integer whose unit is not known is given both ways: 1200 as 1200 and as 12."""
        currency = str(self.confirmed.get(self.roles.currency) or self.requested.get(self.roles.currency))
        for key, value in self.values:
            declared = key in (self.roles.money, ParamRoles.money)
            if (declared or _MONEY.search(key)) and re.fullmatch(r"-?\d{1,15}(?:\.\d{1,9})?", str(value)):
                whole = [decimals(currency)] if declared and is_currency(currency) else [0, 2]
                for places in whole if isinstance(value, int) else [0]:
                    yield abs(Decimal(str(value))).scaleb(-places)

    @cached_property
    def size(self) -> int:
        """How many things the one call may have acted on."""
        values = (*self.requested.values(), *self.confirmed.values())
        counts = [v for key, v in self.values if type(v) is int and v < 1000 and self._may_be_count(key)]
        return max([1, *counts, *(len(value) for value in values if isinstance(value, list))])

    def _is_person(self, key: str) -> bool:
        return key == self.roles.person or bool(_PERSON.search(key))

    def _may_be_count(self, key: str) -> bool:
        price = key == self.roles.money or (_PRICE.search(key) and not _QUANTITY.search(key))
        return not price and not IDENTIFIER.search(key)

    def _leaves(self, key: str, value: object, depth: int) -> Iterator[tuple[str, object]]:
        if depth > _DEEPEST:
            return
        if isinstance(value, Mapping):
            for name, each in value.items():
                yield from self._leaves(key if self._is_person(key) else str(name), each, depth + 1)
        elif isinstance(value, list | tuple):
            for each in value:
                yield from self._leaves(key, each, depth + 1)
        elif value:
            yield key, value
