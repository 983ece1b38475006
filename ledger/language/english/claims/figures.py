"""The amounts, days, times, references and counts in a piece of text."""

import re
from dataclasses import dataclass, field
from decimal import Decimal

from ledger.language.english.date_words import MONTHS, SHORT_MONTHS, SHORT_WEEKDAYS, WEEKDAYS
from ledger.model.dates import date_of

_SPELLED = "two three four five six seven eight nine ten eleven twelve"
_COUNTS = {"both": 2} | {word: number for number, word in enumerate(_SPELLED.split(), 2)}

_MONTH = rf"(?:{SHORT_MONTHS})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b"
_NUMBER = r"\d{1,15}(?:,\d{3}){0,5}(?:\.\d{1,3})?"
_FIGURE = re.compile(
    rf"(?:(?<!\w)|(?=[$€£¥₹]))(?:(?:[$€£¥₹]|\b(?:usd|eur|gbp) )(?P<amount>{_NUMBER})"
    rf"|\b(?P<worded>{_NUMBER}) ?(?:€|(?:dollars|euros|pounds|usd|eur|gbp|cad|aud|chf|jpy|inr)\b)"
    r"|\b(?P<iso>\d{4}-\d\d-\d\d)(?:[t ](?P<clock>\d\d:\d\d)[\d:.]{0,10}(?P<zone>z|\+00)?)?"
    r"|\b(?P<hour>\d\d?)(?::(?P<minute>\d\d))?(?: ?[-\u2013] ?\d\d?(?::\d\d)?)? ?(?P<half>[ap])\.?m\b|\b"
    r"(?P<time>\d\d:\d\d)\b"
    rf"|\b(?P<day>\d\d?)(?:st|nd|rd|th)? (?:of )?(?P<month>{_MONTH})(?:,? \d{{4}})?"
    rf"|\b(?P<month_first>{_MONTH})\.? (?P<day_last>\d\d?)(?:st|nd|rd|th)?\b(?:,? \d{{4}})?"
    r"|\bthe (?P<ordinal>\d\d?)(?:st|nd|rd|th)\b(?! of| [a-z]{4})"
    rf"|\b(?P<weekday>{SHORT_WEEKDAYS})(?:s|nes|rs|ur)?(?:day)?\b"
    r"|\bending (?:in |with )?\d+|\b\d{1,4}(?:-\d{1,4})? (?:business |working )?"
    r"(?:day|hour|minute|week|month)s?\b"
    r"|(?<![\w-])(?P<reference>(?:[a-z]{1,12}[-_]?){0,2}\d[\w-]{0,60}))"
)
_FORMER = re.compile(r"\b(?:from|was|instead of|previously|originally|not) (?:(?! to ).){0,24}$")
_COUNT = re.compile(
    rf"\bboth\b|(?:^|\b(?:all|the|your|those|these) )({'|'.join(_COUNTS)}|\d{{1,3}})(?: of \w+)? "
    r"(?:\w+ )?[a-z]+s\b"
    rf"|\ball ({'|'.join(_COUNTS)})\b"
)


@dataclass
class Figures:
    amounts: set[Decimal] = field(default_factory=set)
    days: set[tuple[int, int]] = field(default_factory=set)  # month and day
    ordinals: set[int] = field(default_factory=set)  # days of the month
    weekdays: set[int] = field(default_factory=set)
    times: set[str] = field(default_factory=set)
    references: set[str] = field(default_factory=set)


def figures_of(text: str) -> Figures:
    """Leaves out a day or a time that is given as the old one, as in "from Monday"."""
    text, figures = text.lower(), Figures()
    for found in _FIGURE.finditer(text):
        if number := found["amount"] or found["worded"]:
            figures.amounts.add(Decimal(number.replace(",", "")))
        elif found["reference"]:
            figures.references.add(found["reference"])
        elif not _FORMER.search(text, max(found.start() - 36, 0), found.start()):
            _add_moment(figures, found)
    figures.ordinals |= {day for _, day in figures.days}
    return figures


def _add_moment(figures: Figures, found: re.Match[str]) -> None:
    if day := date_of(found["iso"]):
        figures.days.add((day.month, day.day))
        figures.weekdays.add(day.weekday())
    elif month := found["month"] or found["month_first"]:
        figures.days.add((MONTHS[month[:3]], int(found["day"] or found["day_last"])))
    elif found["ordinal"]:
        figures.ordinals.add(int(found["ordinal"]))
    elif found["weekday"]:
        figures.weekdays.add(WEEKDAYS[found["weekday"]])
    elif found["hour"]:
        hour = int(found["hour"]) % 12 + 12 * (found["half"] == "p")
        figures.times.add(f"{hour:02}:{found['minute'] or '00'}")
    # A reply gives local time, so a time in UTC says nothing about it.
    if time := found["time"] or (not found["zone"] and found["clock"]):
        figures.times.add(time)


def count_of(thing: str) -> int:
    found = _COUNT.search(thing.strip())
    number = (found[1] or found[2] or "both") if found else "1"
    return _COUNTS.get(number) or int(number)


def shape(reference: str) -> str:
    """The prefix or length of a reference. Only one of the same shape can be a wrong copy of it."""
    if reference.isdigit():
        return "0" if len(reference) < 5 else "00000"
    prefix = re.match(r"[a-z]+[-_]|[a-z]+(?=\d{3,}$)", reference)
    return prefix[0] if prefix else f"{len(reference)}"
