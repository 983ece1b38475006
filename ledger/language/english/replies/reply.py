"""Reads a whole reply, and combines its statements into one result for each item."""

import re
from collections.abc import Iterable
from datetime import date
from itertools import accumulate, groupby, pairwise

from ledger.language.english.replies import questions
from ledger.language.english.replies import vocabulary as v
from ledger.language.english.replies.atoms import MOST_ATOMS, Atom, Scanner
from ledger.language.english.replies.dates import Calendar
from ledger.language.english.replies.meaning import ItemResult, understand
from ledger.language.english.replies.offer import OfferedAnswers
from ledger.language.english.replies.parse import YES, parse
from ledger.language.english.replies.quotes import own_words
from ledger.language.english.replies.segments import QUIET, Segment, split
from ledger.language.english.replies.signature import strip_greeting_and_signature
from ledger.language.english.replies.spillover import (
    Statement,
    boundary_unclear,
    mentions,
    qualifies_all,
    takes_back,
)
from ledger.language.port import Ask, Item, Reading, SentList
from ledger.model.errors import InvalidRequest
from trueup.cards import Answer

MAX_BYTES = 100_000
_MOST_LINES = 400
_MOST_WORK = 5000  # atoms, each counted once for every item that it is about
_NOTE_LENGTH = 500
_AUTOMATIC = re.compile(v.AUTOMATIC, re.I)
_NO_ITEM = OfferedAnswers(Item(0, "", ()))


def read_reply(text: str, sent: SentList, today: date) -> Reading:
    if len(text) > MAX_BYTES or len(text.encode("utf-8", "surrogatepass")) > MAX_BYTES:
        raise InvalidRequest("The reply is over 100 kB. Send the answers without the quoted history.")
    offers = {item.number: OfferedAnswers(item) for item in sent.items}
    body = own_words(text, sent)
    lines = strip_greeting_and_signature(body.lines[:_MOST_LINES], sent)
    atoms = Scanner(offers, Calendar(today, sent.date_order)).scan(lines)
    segments = split(atoms)
    kept = _within_work_limit(segments, len(offers))
    # No answer is taken from a reply past these limits. Its start is still read, so a "stop" there works.
    body.doubtful |= len(body.lines) > _MOST_LINES or len(atoms) >= MOST_ATOMS or len(kept) < len(segments)
    results = _Results(offers, today)
    results.read(kept, body.doubtful)
    if any(_AUTOMATIC.search(line.text) for line in body.lines):
        if not results.deliberate:
            return Reading(ignored=True, unnumbered=True)
        results.doubt(results.outcomes)
    if not segments and not body.doubtful and not body.foreign:
        return Reading(ignored=True, unnumbered=True)
    return results.reading(unnumbered=not any(s.numbers or s.excepted for s in segments))


def _within_work_limit(segments: list[Segment], items: int) -> list[Segment]:
    costs = ((len(s.lead + s.atoms) + 1) * (items if s.scope else len(s.numbers) or 1) for s in segments)
    return [s for s, spent in zip(segments, accumulate(costs), strict=True) if spent <= _MOST_WORK]


def _note(atoms: list[Atom]) -> str:
    parts = []
    for line, found in groupby((atom.place for atom in atoms if atom.place), lambda place: place[0]):
        places = list(found)
        parts.append(line.as_typed(places[0][1], places[-1][2]))
    note = "".join(c for c in " ".join(" ".join(parts).split())[: 2 * _NOTE_LENGTH] if c.isprintable())
    return note.lstrip(" .,:;-)").rstrip(" .,:;-")[:_NOTE_LENGTH]


def _senses(segment: Segment) -> set[str]:
    return {atom.sense for atom in segment.lead + segment.atoms} - QUIET


class _Results:
    def __init__(self, offers: dict[int, OfferedAnswers], today: date) -> None:
        self.offers, self.today = offers, today
        self.keywords = {word for offer in offers.values() for word in offer.keywords}
        self.outcomes: dict[int, ItemResult] = {}
        self.notes: dict[int, str] = {}
        self.corrected: set[int] = set()
        self.general: Ask | None = None
        self.deliberate = False  # some statement was an answer or a hold, so a person wrote this

    def read(self, segments: list[Segment], doubtful: bool) -> None:
        halted = any("halt" in _senses(segment) for segment in segments)
        named = [segment for segment in segments if segment.named]
        loose = [segment for segment in segments if not segment.named]
        halted |= any("hold" in _senses(segment) for segment in loose)
        if loose and not named and len(self.offers) == 1:
            atoms = [atom for segment in loose for atom in (*segment.atoms, Atom("line"))]
            named, loose = [Segment(list(self.offers), atoms=atoms[:-1])], []
            doubtful |= [atom.text for atom in atoms if atom.sense not in QUIET] == ["all good"]
        inline = any(segment.inline for segment in named)
        for segment in loose:
            opens = segment is segments[0] and not any(a.text.startswith("sure") for a in segment.atoms)
            harmless = {"ok"} if opens else YES
            doubtful |= inline or not _senses(segment) <= harmless
        statements = self._statements(named)
        for before, after in pairwise(statements):
            if boundary_unclear(before, after):
                before.suspect = after.suspect = True
        for at, statement in enumerate(statements):
            last = at == len(statements) - 1
            doubtful |= qualifies_all(statement, at == 0, last)
            if takes_back(statement):
                halted |= last
                doubtful |= at > 0
            if at and self._renumbers(statement):
                self.doubt(statements[at - 1].outcomes)
            self._record(statement)
        for statement in statements:
            self.doubt(mentions(statement, self.offers))
        if halted:
            self.deliberate |= not any(_senses(segment) & {"word"} for segment in segments)
            self.outcomes = dict.fromkeys(self.offers, "held")
        elif self._misnumbered(statements):
            self.outcomes = {n: questions.again(o, questions.MISNUMBERED) for n, o in self.offers.items()}
        elif doubtful:
            self.doubt(self.outcomes)

    def _statements(self, segments: list[Segment]) -> list[Statement]:
        mentioned = {n for segment in segments for n in segment.numbers + segment.excepted}
        statements: list[Statement] = []
        earlier: set[int] = set()
        for segment in segments:
            atoms, numbers = segment.lead + segment.atoms, segment.numbers
            if segment.scope:
                # A later "2 no" is an exception to "approve all". An earlier one contradicts it.
                spared = mentioned if segment.scope == "rest" else mentioned - earlier
                numbers = [n for n in self.offers if n not in spared and n not in segment.excepted]
            if self._is_vague(segment, mentioned):
                atoms = [*atoms, Atom("unclear")]
            earlier.update(segment.numbers)
            if not self.offers.keys() >= {*numbers, *segment.excepted}:
                self.general = questions.NO_SUCH_ITEM
            offers = [self.offers[n] for n in dict.fromkeys(numbers) if n in self.offers]
            parses = [parse(atoms, offer, self.keywords) for offer in offers or [_NO_ITEM]]
            outcomes = {
                offer.item.number: understand(atoms, found, offer, self.today)
                for offer, found in zip(offers, parses, strict=False)
            }
            statements.append(Statement(segment, atoms, parses, outcomes))
        return statements

    def _is_vague(self, segment: Segment, mentioned: set[int]) -> bool:
        if not segment.scope:
            return bool(segment.excepted)
        senses = _senses(segment) - {"to"}
        return (
            (segment.scope == "both" and len(self.offers) != 2)
            or not self.offers.keys() >= mentioned
            or bool(senses & {"dont", "not"})
            or (segment.scope == "all" and senses == {"ok"} and not mentioned)
        )

    def _renumbers(self, statement: Statement) -> bool:
        """In "1 yes, I mean 2 yes", it may be the number that is corrected."""
        lead = [a for a in statement.segment.lead if a.sense == "correct" and a.text != "actually"]
        return bool(lead) and not any(number in self.outcomes for number in statement.outcomes)

    def _misnumbered(self, statements: list[Statement]) -> bool:
        plain = all(
            s.segment.opened_by == "line"
            and s.segment.numbers == [1]
            and not s.corrects
            and not s.segment.inline
            and "held" not in s.outcomes.values()
            for s in statements
        )
        return plain and len(statements) > 1 and len(self.offers) > 1

    def _record(self, statement: Statement) -> None:
        note = _note(statement.atoms)
        corrects = statement.corrects
        for number, outcome in statement.outcomes.items():
            earlier = self.outcomes.get(number, outcome)
            answers, holds = isinstance(outcome, Answer), outcome == "held"
            self.deliberate |= answers or (holds and not statement.segment.scope)
            if statement.suspect and answers:
                outcome = questions.again(self.offers[number], questions.QUALIFIED)
            elif earlier != outcome and not holds and not (corrects and answers):
                conflict = questions.again(self.offers[number], questions.CONFLICT)
                outcome = "held" if earlier == "held" else conflict
            self.outcomes[number] = outcome
            if note:
                self.notes[number] = note
            if corrects:
                self.corrected.add(number)

    def doubt(self, numbers: Iterable[int]) -> None:
        """Turns the answers to these items into questions back."""
        for number in numbers:
            if isinstance(self.outcomes.get(number), Answer):
                self.outcomes[number] = questions.again(self.offers[number], questions.QUALIFIED)

    def reading(self, unnumbered: bool) -> Reading:
        outcomes = dict(sorted(self.outcomes.items()))
        answers = {n: outcome for n, outcome in outcomes.items() if isinstance(outcome, Answer)}
        asks = [outcome for outcome in outcomes.values() if isinstance(outcome, Ask)]
        if self.general or not outcomes:
            asks.append(self.general or questions.WHICH)
        return Reading(
            answers=answers,
            asks=tuple(asks),
            held=frozenset(n for n, outcome in outcomes.items() if outcome == "held"),
            queries=frozenset(n for n, outcome in outcomes.items() if outcome == "query"),
            remarks=frozenset(n for n, outcome in outcomes.items() if outcome == "remark"),
            notes={n: note for n, note in self.notes.items() if n not in answers},
            corrected=frozenset(self.corrected & answers.keys()),
            unnumbered=unnumbered,
        )
