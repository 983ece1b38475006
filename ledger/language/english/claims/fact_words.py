"""The words and figures by which a sentence may refer to a fact. Each is worked out when first needed."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache

from ledger.language.english.claims.figures import Figures, figures_of
from ledger.language.english.claims.words import FAMILIES, READS, families, stem, stems, topics, words_of
from ledger.language.english.text import word_set
from ledger.language.facts import IDENTIFIER, Fact
from ledger.model.states import Outcome

_LONGEST = 500
_NEGATED = re.compile(r"\b(?:not|nobody|nothing|failed)\b", re.IGNORECASE)
_PARTICIPLE = re.compile(r" was (?<![Nn]obody was )(?<![Nn]othing was )(\w+)")
# The act that setting a parameter amounts to, beside those of the action's declared date and person.
_IMPLIED = {"due": "move", "due_date": "move", "attendees": "invite", "labels": "label"}
_IMPLIED |= dict.fromkeys(("owner", "assignee", "assignees"), "assign")
_STATES = word_set("status state action power")
_WRITES = stems("create update delete send set add cancel change mark remove edit stop")
_ALSO_NOUNS = word_set("list view check query track status")


class FactWords:
    def __init__(self, fact: Fact) -> None:
        self.fact, self.outcome, self.this_turn = fact, fact.outcome, fact.this_turn
        self.name, self.read_only = _read_name(fact.name)
        self.read_only |= fact.read_only
        self.succeeded = fact.outcome in (Outcome.DONE, Outcome.UNCHANGED, Outcome.PARTIAL)

    def mentions(self, strings: Iterable[str]) -> bool:
        """A substring test, which rules out most facts before their words are stemmed."""
        return any(map(self._everything.__contains__, strings))

    def shows(self, word: str) -> bool:
        """Whether the stem is one of the fact's topics."""
        return word.removesuffix("y") in self._everything and word in self.topics

    @cached_property
    def _everything(self) -> str:
        fact = self.fact
        wording = f"{fact.name} {fact.summary} {fact.text} {fact.reference}"
        return f"{wording} {fact.requested} {fact.confirmed} {fact.before}".lower()

    @cached_property
    def _values_text(self) -> str:
        return " ; ".join(str(value)[:_LONGEST] for _, value in self.fact.values)

    @cached_property
    def _affirmed(self) -> str:
        """The receipt without sentences like "Nobody was notified", which would support the opposite."""
        return ". ".join(part for part in self.fact.text.split(". ") if not _NEGATED.search(part))

    @cached_property
    def topics(self) -> set[str]:
        fact, keys = self.fact, " ".join({key for key, _ in self.fact.values})
        before = " ".join(value for value in fact.before.values() if isinstance(value, str))[:_LONGEST]
        return topics(f"{fact.name} {fact.summary} {self._affirmed} {keys} {self._values_text} {before}")

    @cached_property
    def verbs(self) -> set[str]:
        """Stems for what was done: from the fact's name, its receipt, and the state or fields that it set."""
        fact = self.fact
        implied = _IMPLIED | {fact.roles.date: "move", fact.roles.person: "assign"}
        words = [*self.name, *_PARTICIPLE.findall(fact.text)]
        for key, value in (fact.requested | fact.confirmed).items():
            if key in _STATES:
                words.append(str(value)[:40].lower())
            elif key in implied and key in fact.requested:
                words.append(implied[key])
        verbs = set(map(stem, words))
        return verbs if families(verbs) else verbs.union(map(stem, words_of(fact.summary)))

    @cached_property
    def families(self) -> set[str]:
        return families(self.verbs)

    @cached_property
    def owners(self) -> set[str]:
        return {word for name in self.fact.people() if not re.search(r"\d", name) for word in words_of(name)}

    @cached_property
    def figures(self) -> Figures:
        # The wording of a partial result also holds the figure that was asked for and not reached.
        wording = "" if self.outcome is Outcome.PARTIAL else f"{self.fact.summary} ; {self._affirmed}"
        figures = figures_of(f"{self._values_text} ; {wording} ; {self.fact.reference or ''}")
        figures.amounts.update(self.fact.amounts())
        figures.references |= {part for each in figures.references for part in re.findall(r"\d+$", each)}
        return figures

    @cached_property
    def identifiers(self) -> set[str]:
        named = [str(value)[:_LONGEST] for key, value in self.fact.values if IDENTIFIER.search(key)]
        return figures_of(" ; ".join([*named, self.fact.reference or ""])).references


@lru_cache(maxsize=1024)
def _read_name(name: str) -> tuple[tuple[str, ...], bool]:
    """A name's words, and whether it only reads: `orders.list` does, and `add_to_list` does not."""
    words = tuple(words_of(name))
    verb = next((word for word in words if word in READS or stem(word) in _WRITES), "")
    if verb in _ALSO_NOUNS and stem(words[0]) in FAMILIES and not words[0].endswith(("s", "order")):
        return words, words[0] == verb or verb == "status"
    return words, verb in READS and not (verb == "check" and {"in", "out", "off"} & set(words))
