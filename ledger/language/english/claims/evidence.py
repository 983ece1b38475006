"""What a fact is about and what it shows, worked out only as far as a claim asks."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from ledger.language.claims import Fact
from ledger.language.english.claims.figures import Figures, figures_of
from ledger.language.english.claims.words import FAMILIES, READS, families, stem, table, topics, words_of
from ledger.model.money import decimals
from ledger.model.states import Outcome

_MOST_VALUES, _DEEPEST, _LONGEST = 500, 8, 500
_NEGATED = re.compile(r"\b(?:not|nobody|nothing|failed)\b", re.IGNORECASE)
_PARTICIPLE = re.compile(r" was (?<![Nn]obody was )(?<![Nn]othing was )(\w+)")
_MONEY = re.compile(r"amount|total|price|cost|fee|balance|refund|cents|limit|credit", re.IGNORECASE)
_PRICE = re.compile(r"amount|price|cost|fee|balance|cents|credit", re.IGNORECASE)
_QUANTITY = re.compile(r"(?<![a-z])count|quantity", re.IGNORECASE)
_OWNER = re.compile(r"owner|assignee|assigned|recipient|^to$", re.IGNORECASE)
_IDENTIFIER = re.compile(r"id$|number|key|ref|code", re.IGNORECASE)
_IMPLIED = {
    "due": "move",
    "due_date": "move",
    "owner": "assign",
    "assignee": "assign",
    "assignees": "assign",
    "attendees": "invite",
    "labels": "label",
}
_STATES = table("status state action power")
_WRITES = frozenset(map(stem, table("create update delete send set add cancel change mark remove edit stop")))
_ALSO_NOUNS = table("list view check query track status")


class Act(NamedTuple):
    verbs: set[str]
    families: set[str]


class Evidence:
    def __init__(self, fact: Fact) -> None:
        self.fact = fact
        self.name, self.read_only = _read_name(fact.name)
        self.read_only |= fact.read_only
        self.stands = fact.outcome in (Outcome.DONE, Outcome.UNCHANGED, Outcome.PARTIAL)

    def mentions(self, strings: Iterable[str]) -> bool:
        """A quick test that spares most facts from being read closely."""
        return any(map(self._everything.__contains__, strings))

    def shows(self, stems: set[str]) -> bool:
        return self.mentions(each.removesuffix("y") for each in stems) and bool(stems & self.topics)

    @cached_property
    def _everything(self) -> str:
        fact = self.fact
        wording = f"{fact.name} {fact.summary} {fact.text} {fact.reference}"
        return f"{wording} {fact.requested} {fact.confirmed} {fact.before}".lower()

    @cached_property
    def values(self) -> list[tuple[str, object]]:
        """What was confirmed replaces what was asked for."""
        return list(islice(_leaves("", {**self.fact.requested, **self.fact.confirmed}, 0), _MOST_VALUES))

    @cached_property
    def _values_text(self) -> str:
        return " ; ".join(str(value)[:_LONGEST] for _, value in self.values)

    @cached_property
    def _said(self) -> str:
        """Without "Nobody was notified", whose words would otherwise support the opposite."""
        return ". ".join(part for part in self.fact.text.split(". ") if not _NEGATED.search(part))

    @cached_property
    def topics(self) -> set[str]:
        fact, keys = self.fact, " ".join({key for key, _ in self.values})
        before = " ".join(value for value in fact.before.values() if isinstance(value, str))[:_LONGEST]
        return topics(f"{fact.name} {fact.summary} {self._said} {keys} {self._values_text} {before}")

    @cached_property
    def act(self) -> Act:
        """From the fact's name, its receipt, and the state or the fields that it set."""
        fact = self.fact
        words = _PARTICIPLE.findall(fact.text)
        for key, value in (fact.requested | fact.confirmed).items():
            if key in _STATES:
                words.append(str(value)[:40].lower())
            elif key in _IMPLIED and key in fact.requested:
                words.append(_IMPLIED[key])
        act = _act((*self.name, *words))
        return act if act.families else _act((*self.name, *words, *words_of(fact.summary)))

    @cached_property
    def owners(self) -> set[str]:
        named = [value for key, value in self.values if isinstance(value, str) and _OWNER.search(key)]
        return {word for value in named if not re.search(r"\d", value) for word in words_of(value)}

    @cached_property
    def figures(self) -> Figures:
        fact = self.fact
        # The wording of a partial result also holds the figure that was asked for and not reached.
        wording = "" if fact.outcome is Outcome.PARTIAL else f"{fact.summary} ; {self._said}"
        figures = figures_of(f"{self._values_text} ; {wording} ; {fact.reference or ''}")
        currency = str(fact.confirmed.get("currency") or fact.requested.get("currency") or "")
        for key, value in self.values:
            if _MONEY.search(key) and re.fullmatch(r"-?\d{1,15}(?:\.\d{1,9})?", str(value)):
                figures.amounts |= _amounts(abs(Decimal(str(value))), key, currency, isinstance(value, int))
        figures.references |= {part for each in figures.references for part in re.findall(r"\d+$", each)}
        return figures

    @cached_property
    def identifiers(self) -> set[str]:
        named = [str(value)[:_LONGEST] for key, value in self.values if _IDENTIFIER.search(key)]
        return figures_of(" ; ".join([*named, self.fact.reference or ""])).references

    @cached_property
    def size(self) -> int:
        """How many things the one call may have acted on."""
        values = (*self.fact.requested.values(), *self.fact.confirmed.values())
        counts = [v for key, v in self.values if type(v) is int and v < 1000 and _may_count(key)]
        return max([1, *counts, *(len(value) for value in values if isinstance(value, list))])


@lru_cache(maxsize=1024)
def _act(words: tuple[str, ...]) -> Act:
    verbs = set(map(stem, words))
    return Act(verbs, families(verbs))


@lru_cache(maxsize=1024)
def _read_name(name: str) -> tuple[tuple[str, ...], bool]:
    """A name's words, and whether it only reads: `orders.list` does, and `add_to_list` does not."""
    words = tuple(words_of(name))
    verb = next((word for word in words if word in READS or stem(word) in _WRITES), "")
    if verb in _ALSO_NOUNS and stem(words[0]) in FAMILIES and not words[0].endswith(("s", "order")):
        return words, words[0] == verb or verb == "status"
    return words, verb in READS and not (verb == "check" and {"in", "out", "off"} & set(words))


def _may_count(key: str) -> bool:
    return not _IDENTIFIER.search(key) and bool(_QUANTITY.search(key) or not _PRICE.search(key))


def _amounts(number: Decimal, key: str, currency: str, whole: bool) -> set[Decimal]:
    if not whole:
        return {number}
    if key == "amount" and currency:
        with suppress(ValueError):
            return {number.scaleb(-decimals(currency))}
    return {number, number.scaleb(-2)}  # an observed tool may count in either unit


def _leaves(key: str, value: object, depth: int) -> Iterator[tuple[str, object]]:
    if depth > _DEEPEST:
        return
    if isinstance(value, Mapping):
        for name, each in value.items():
            yield from _leaves(key if _OWNER.search(key) else str(name), each, depth + 1)
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _leaves(key, each, depth + 1)
    elif value:
        yield key, value
