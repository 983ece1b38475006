"""Cuts lines into atoms: item numbers, dates, sums, known phrases, and words that mean nothing to us."""

import re
from dataclasses import dataclass
from decimal import Decimal

from ledger.cards.reader import vocabulary as v
from ledger.cards.reader.date_words import CARDINALS, ORDINALS
from ledger.cards.reader.dates import Calendar, When, find_date
from ledger.cards.reader.offer import Offer
from ledger.cards.reader.quotes import Line
from ledger.cards.reader.text import TOKEN

VERDICTS = {"approve", "yes", "ok", "all good", "no", "done", "hold", "dont"}
_MARKS = dict.fromkeys(",/|", "comma") | dict.fromkeys(".;!", "stop") | dict.fromkeys(":-=)(][", "dash")
_DECORATION = set("@*_`\"'•·◦▪●")
_SIGN = "|".join(re.escape(sign) for sign in sorted(v.CURRENCIES, key=len, reverse=True))
_FIGURE = r"(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:\.\d{1,3})?(?!\d)"
_MONEY = re.compile(
    rf"(?P<a>{_SIGN}) ?(?P<x>{_FIGURE})|(?P<y>{_FIGURE}) ?(?P<b>{_SIGN})(?!\w| \d)"
    rf"|(?P<z>\d{{2,15}}\.\d\d)(?![\d.])"
)
_PLACE = re.compile(r"(the )?([a-z]+|\d(?:st|nd|rd|th))\b( (?:one|item)\b)?(?! (?:of|in|two|three|half)\b)")
_NUMBER_DOT = re.compile(r"\. ?(?=\d)")
_DECIMAL = re.compile(r"\d+\.\d+(?![\d/-])")
_QUESTION_NUMBER = re.compile(r"\d[:.)]")
_LISTED = re.compile(r" ?(?:,|&|and) ?\d")
_GAP = re.compile(r"[ .:)-]{0,4}(?:is )?")
_PREFIXES = {phrase[:n] for phrase in v.PHRASES for n in range(1, len(phrase) + 1)}


@dataclass(frozen=True)
class Atom:
    sense: str  # a table of the vocabulary, a kind of mark, or: line, under, number, date, money, word
    text: str = ""
    number: int = 0
    when: When | None = None
    money: tuple[Decimal, str] | None = None


def _phrase(line: str, start: int) -> tuple[str, int] | None:
    said: tuple[str, ...] = ()
    found = None
    while token := TOKEN.match(line, start):
        said += (token[0].replace("'", ""),)
        if said not in _PREFIXES:
            break
        start = token.end()
        if said in v.PHRASES:
            found = v.PHRASES[said], start
        joined = line.startswith(" ", start) or (line.startswith("-", start) and said != ("no",))
        start += (joined or said == ("p",)) and token[0][0].isalpha()
    return found


class Scanner:
    """Reads left to right, because a digit is a day or an item according to what came before it."""

    def __init__(self, offers: dict[int, Offer], calendar: Calendar) -> None:
        self.offers, self.calendar = offers, calendar
        self.only = next(iter(offers.values())) if len(offers) == 1 else None
        self.offer = self.only
        self.answered = self.numbered = self.abbreviates = False
        self.atoms: list[Atom] = []

    def scan(self, lines: list[Line]) -> list[Atom]:
        for line in lines:
            self.answered |= self.numbered and bool(re.match(r"\d\d?[.):] ", line.text))
            self._add(Atom("line"))
            if line.under is not None:
                self._add(Atom("under", number=line.under))
            text, position = re.sub(r"^\+ |[-=]{1,2}>", " : ", line.text.lower()), 0
            while token := TOKEN.search(text, position):
                atom, position = self._next(text, token)
                if atom:
                    self._add(atom)
        return self.atoms

    def _add(self, atom: Atom) -> None:
        self.atoms.append(atom)
        if atom.sense in ("number", "under"):
            self.offer, self.answered, self.numbered = self.offers.get(atom.number), False, True
        elif atom.sense in ("date", "done", "word"):
            self.answered = True
        elif atom.sense in ("move", "later", "earlier", "to"):
            self.answered = False

    def _next(self, line: str, token: re.Match[str]) -> tuple[Atom | None, int]:
        text, start, end = token[0], token.start(), token.end()
        before = self.atoms[-1].sense
        if text in _DECORATION:
            return None, end
        if text in _MARKS:
            return Atom(_MARKS[text], text), end
        if self.offer and self.numbered and (stop := self.offer.figure_at(line, start)):
            return Atom("word", line[start:stop]), stop
        opens = before == "line" or (self.abbreviates and before in ("comma", "stop", "and"))
        if text == "no" and opens and (short := _NUMBER_DOT.match(line, end)):
            self.abbreviates = True
            return Atom("marker"), short.end()
        wants_date = bool(self.offer and "reschedule" in self.offer.kinds and not self.answered)
        if place := self._place(line, start, wants_date):
            return place
        item = int(text) if text.isdigit() and len(text) < 4 else None
        found = None
        if wants_date or not text.isdigit():
            found = self._date(line, token, item)
        if not found and (money := _MONEY.match(line, start)):
            figure = Decimal((money["x"] or money["y"] or money["z"]).replace(",", ""))
            return Atom("money", money[0], money=(figure, money["a"] or money["b"] or "")), money.end()
        if not found and (decimal := _DECIMAL.match(line, start)):
            return Atom("word", decimal[0]), decimal.end()
        if (
            text == "q"
            and _QUESTION_NUMBER.match(line, end)
            and not any(line[start : end + 1] in o.question for o in self.offers.values())
        ):
            return Atom("marker"), end
        phrase = _phrase(line, start)
        if found and (not phrase or found[1] >= phrase[1]):
            return Atom("date", line[start : found[1]], when=found[0]), found[1]
        if phrase:
            return Atom(phrase[0], line[start : phrase[1]]), phrase[1]
        pronoun = before in ("word", "filler", "date") or not self._answer_follows(line, end)  # "the big one"
        if text in CARDINALS and (text != "one" or before == "marker" or not pronoun):
            item = CARDINALS[text]
        if item is not None and (item in self.offers or (item < 100 and self._may_be_item(line, end))):
            return Atom("number", text, item), end
        return Atom("word", text), end

    def _date(self, line: str, token: re.Match[str], item: int | None) -> tuple[When, int] | None:
        found = find_date(line, token.start(), self.calendar, self.offers)
        if found and item in self.offers and not self.numbered and line.startswith(" ", token.end()):
            # On a list of item 3 alone, "3 Oct 30" is that item and a date, but "3 Oct 26" may be a date.
            after = find_date(line, token.end() + 1, self.calendar, self.offers)
            if after and after[1] >= found[1]:
                near = [d for d in found[0].dates if d.year <= self.calendar.today.year + 1]
                if near and after[1] == found[1]:
                    return When((*near, *after[0].dates), sure=False), after[1]
                return None
        return found

    def _place(self, line: str, start: int, wants_date: bool) -> tuple[Atom, int] | None:
        """Takes "the second one" as item 2, where that item does stand second."""
        place = _PLACE.match(line, start)
        if not place or self.only or not self.offers:
            return None
        opens = self.atoms[-1].sense in ("line", "comma", "stop") and self._answer_follows(line, place.end())
        if not (place[3] or (not wants_date and (place[1] or opens))):
            return None
        nth = int(place[2][0]) if place[2][0].isdigit() else ORDINALS.get(place[2], 0)
        order = list(self.offers)
        if place[2] == "last" and place[3]:
            return Atom("number", place[0], order[-1]), place.end()
        choosing = self.offer and self.offer.labels and self.atoms[-1].sense != "line"
        if nth and order[nth - 1 : nth] == [nth] and not choosing:
            return Atom("number", place[0], nth), place.end()
        return None

    def _may_be_item(self, line: str, end: int) -> bool:
        listed = _LISTED.match(line, end) and self.atoms[-1].sense == "line"
        return self.atoms[-1].sense == "marker" or bool(listed) or self._answer_follows(line, end)

    def _answer_follows(self, line: str, end: int) -> bool:
        gap = _GAP.match(line, end)
        phrase = _phrase(line, gap.end() if gap else end)
        return bool(phrase and phrase[0] in VERDICTS | {"and", "move", "give"})
