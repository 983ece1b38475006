"""Finds a date at a place in a line. If the words could mean two dates, both are returned."""

import re
from calendar import monthrange
from collections.abc import Callable, Container
from dataclasses import dataclass, replace
from datetime import date, timedelta

from ledger.language.english import date_words
from ledger.language.english.date_words import MONTHS, NEAR_DAYS, PIECES, TIME, UNIT_DAYS, WEEKDAYS, number


@dataclass(frozen=True)
class DatePhrase:
    """`dates` are the readings, and none means an impossible date. `days` is a length of time instead."""

    dates: tuple[date, ...] = ()
    sure: bool = True
    days: int | None = None
    direction: int = 0  # of `days`, if its own words give one: "2 days earlier"


@dataclass(frozen=True)
class Calendar:
    today: date
    order: str | None

    def after(self, days: int) -> date:
        return self.today + timedelta(days)

    def coming(self, weekday: int) -> date:
        return self.after((weekday - self.today.weekday() - 1) % 7 + 1)

    def month(self, ahead: int) -> tuple[int, int]:
        year, month = divmod(self.today.year * 12 + self.today.month - 1 + ahead, 12)
        return year, month + 1

    def occurrence(self, year: int | None, month: int, day: int) -> tuple[date, ...]:
        if year is not None:
            return _valid(year, month, day)
        # Leap days can be eight years apart.
        years = range(self.today.year, self.today.year + 9)
        return next(((d,) for y in years for d in _valid(y, month, day) if d >= self.today), ())


Parts = dict[str, str]
DateRule = Callable[[Parts, Calendar], DatePhrase]
_RULES: list[tuple[re.Pattern[str], DateRule]] = []
_TIME_BEFORE = re.compile(rf"{TIME},? (?:on )?")
_TIME_AFTER = re.compile(rf",? (?:at |by |@ ?)?{TIME}")
_WEEKDAY_BEFORE = re.compile(rf"(?:this |next )?{PIECES['weekday']}\.?,? (?:- )?\(?")
_WEEKDAY_AFTER = re.compile(rf",? \(?{PIECES['weekday']}\)?")
_BARE_DAY = re.compile(r"(?P<day>\d\d?)(?![\w/]|[-.:]\d| ?[ap]\.?m| o'?clock)")


def _rule(*patterns: str) -> Callable[[DateRule], DateRule]:
    def register(rule: DateRule) -> DateRule:
        _RULES.extend((re.compile(p.format(**PIECES) + r"(?!\w|[-/.:]\d)"), rule) for p in patterns)
        return rule

    return register


def _valid(year: int, month: int, day: int) -> tuple[date, ...]:
    fits = 1 <= year <= 9999 and 1 <= month <= 12 and 1 <= day <= monthrange(year, month)[1]
    return (date(year, month, day),) if fits else ()


def _year(parts: Parts, calendar: Calendar) -> int | None:
    text = parts.get("year") or parts.get("yy")
    if text is None:
        return None
    if not text.isdigit():
        return calendar.today.year + text.startswith("next")
    return int(text) + (2000 if len(text) == 2 else 0)


@_rule("{the}(?:end of )?{near}")
def _near(parts: Parts, calendar: Calendar) -> DatePhrase:
    return DatePhrase((calendar.after(NEAR_DAYS[parts["near"].replace("-", " ")]),))


@_rule("(?:(?P<which>this coming|the coming|coming|this|next|upcoming) )?{weekday}")
def _weekday(parts: Parts, calendar: Calendar) -> DatePhrase:
    day, which = calendar.coming(WEEKDAYS[parts["weekday"]]), parts.get("which", "")
    same_week = day.weekday() > calendar.today.weekday()
    if which == "next":
        return DatePhrase((day, day + timedelta(7)), sure=False)
    if day == calendar.after(7):
        return DatePhrase((calendar.today, day), sure=False)
    return DatePhrase((day,), sure=which != "this" or same_week or calendar.today.weekday() >= 5)


@_rule(
    "{weekday},? (?:of )?(?P<which>this|next) week",
    "(?P<which>this|next) week(?:'s|,| on)? {weekday}",
)
def _weekday_of_week(parts: Parts, calendar: Calendar) -> DatePhrase:
    weekday, now = WEEKDAYS[parts["weekday"]], calendar.today.weekday()
    ahead = 7 * (parts["which"] == "next")
    # Weeks start on Monday for some people and on Sunday for others.
    offsets = {weekday - now, (weekday + 1) % 7 - (now + 1) % 7}
    return DatePhrase(tuple(calendar.after(ahead + offset) for offset in sorted(offsets)))


@_rule("{weekday} (?P<unit>week|fortnight)")
def _weekday_week(parts: Parts, calendar: Calendar) -> DatePhrase:
    """In Britain "Friday week" is a week after Friday. It means nothing certain elsewhere."""
    day = calendar.coming(WEEKDAYS[parts["weekday"]])
    return DatePhrase((day + timedelta(UNIT_DAYS[parts["unit"]]),), sure=False)


@_rule("(?:(?:the )?(?P<end>end) of )?{the}(?P<which>this |next )?week", "(?P<end>eow)")
def _week(parts: Parts, calendar: Calendar) -> DatePhrase:
    monday = 7 * (parts.get("which") == "next ") - calendar.today.weekday()
    weekdays = (4,) if "end" in parts else (0, 4)
    return DatePhrase(tuple(calendar.after(monday + n) for n in weekdays), sure=False)


@_rule(
    "{the}{day}(?: day)?(?: of |[-/. ]|){month}{year}",
    r"{day}{month}(?P<year>\d{{4}})",
    r"{day} {month} (?P<yy>[23]\d)(?=$|[,;]|\.(?: |$))",
    r"{month}(?:\.? ?|[-/]){the}{day}{year}",
    r"(?P<year>\d{{4}})(?:[-/ ]|, ){month}[-/ ]{day}",
)
def _named_month(parts: Parts, calendar: Calendar) -> DatePhrase:
    month, day = MONTHS[parts["month"]], number(parts["day"])
    return DatePhrase(calendar.occurrence(_year(parts, calendar), month, day))


@_rule(r"(?P<year>\d{{4}})(?P<mark>[-/.])(?P<a>\d\d?)(?P=mark)(?P<b>\d\d?)(?:t\d\d:\d\d(?::\d\d)?)?")
def _year_first(parts: Parts, calendar: Calendar) -> DatePhrase:
    return DatePhrase(_valid(int(parts["year"]), int(parts["a"]), int(parts["b"])))


@_rule(
    r"(?P<a>\d\d?)(?P<mark>[-/.])(?P<b>\d\d?)(?:(?P=mark)(?P<year>\d{{4}}|\d\d))?",
    r"(?P<a>\d\d?) (?P<mark>[-/]) (?P<b>\d\d?) (?P=mark) (?P<year>\d{{4}})",
)
def _numeric(parts: Parts, calendar: Calendar) -> DatePhrase:
    a, b, year = int(parts["a"]), int(parts["b"]), _year(parts, calendar)
    readings = {"month-first": calendar.occurrence(year, a, b), "day-first": calendar.occurrence(year, b, a)}
    dates = readings.get(calendar.order or "") or readings["month-first"] + readings["day-first"]
    if year and year > calendar.today.year + 1 and len(parts["year"]) == 2 and not calendar.order:
        dates += tuple(d for d in _valid(2000 + a, b, year % 100) if d >= calendar.today)
    return DatePhrase(tuple(sorted(set(dates))))


@_rule("{the}(?:end|last day) of {the}(?:this |(?P<next>next ))?year", "eoy|year[ -]end")
def _end_of_year(parts: Parts, calendar: Calendar) -> DatePhrase:
    return DatePhrase(_valid(calendar.today.year + ("next" in parts), 12, 31))


@_rule(
    "{the}{ordinal}(?: (?:of )?(?P<which>this|next) month)?",
    "(?P<which>this|next) month,? (?:on )?{the}{ordinal}",
)
def _day_of_month(parts: Parts, calendar: Calendar) -> DatePhrase:
    day = number(parts["day"])
    if "which" in parts:
        return DatePhrase(_valid(*calendar.month(parts["which"] == "next"), day))
    if day == calendar.today.day:
        return DatePhrase((calendar.today, *_valid(*calendar.month(1), day)), sure=False)
    return DatePhrase(_valid(*calendar.month(day < calendar.today.day), day))


@_rule(
    "{the}(?:end|last day) of {the}(?:(?:this |(?P<next>next ))?month|{month}{year})",
    "eom|month[ -]end",
    "{the}(?P<nth>first|second|third|fourth|fifth|last|1st|2nd|3rd|4th|5th) (?:{weekday}|day) (?:of|in) "
    "{the}(?:(?:this |(?P<next>next ))?month|{month}{year})",
)
def _place_in_month(parts: Parts, calendar: Calendar) -> DatePhrase:
    def pick(year: int, month: int) -> tuple[date, ...]:
        days = [d for day in range(1, 32) for d in _valid(year, month, day)]
        if "weekday" in parts:
            days = [d for d in days if d.weekday() == WEEKDAYS[parts["weekday"]]]
        nth = parts.get("nth", "last")
        return tuple(days[-1:] if nth == "last" else days[number(nth) - 1 : number(nth)])

    if "month" not in parts:
        return DatePhrase(pick(*calendar.month("next" in parts)))
    year, month = _year(parts, calendar), MONTHS[parts["month"]]
    return DatePhrase(pick(year or calendar.today.year + (month < calendar.today.month), month))


@_rule(
    "in {span}(?:'? time| from (?:now|today))?",
    "{span} from now",
    "{span} (?:from|after|on) {the}(?:{near}|(?:this )?{weekday})",
    "{span} (?P<near>today|tomorrow)",
)
def _from_a_day(parts: Parts, calendar: Calendar) -> DatePhrase:
    start = DatePhrase((calendar.today,))
    if "near" in parts or "weekday" in parts:
        start = (_near if "near" in parts else _weekday)(parts, calendar)
    count, unit = number(parts["count"]), parts["unit"]
    if "work" in parts or "more" in parts or parts["count"] == "another":
        return DatePhrase(sure=False)
    if unit in UNIT_DAYS:
        return replace(start, dates=tuple(d + timedelta(count * UNIT_DAYS[unit]) for d in start.dates))
    months = count * (12 if unit == "year" else 1)
    found = (_valid(*Calendar(d, None).month(months), d.day) for d in start.dates)
    return replace(start, dates=sum(found, ()))


@_rule(r"(?P<plus>\+ ?)?{span}(?: (?P<way>later|earlier|sooner))?")
def _length(parts: Parts, calendar: Calendar) -> DatePhrase:
    if "work" in parts or parts["unit"] not in UNIT_DAYS:
        return DatePhrase(sure=False)
    later = bool({"plus", "more"} & parts.keys()) or parts["count"] == "another"
    direction = {"later": 1, "earlier": -1, "sooner": -1}.get(parts.get("way", ""), int(later))
    return DatePhrase(days=number(parts["count"]) * UNIT_DAYS[parts["unit"]], direction=direction)


def _longest(line: str, start: int, calendar: Calendar) -> tuple[DatePhrase, int] | None:
    matches = [(match, rule) for pattern, rule in _RULES if (match := pattern.match(line, start))]
    if not matches:
        return None
    match, rule = max(matches, key=lambda found: found[0].end())
    try:
        return rule({k: v for k, v in match.groupdict().items() if v}, calendar), match.end()
    except OverflowError:
        return DatePhrase(), match.end()


def _on_weekday(when: DatePhrase, name: str, calendar: Calendar) -> DatePhrase:
    agreed = tuple(d for d in when.dates if d.weekday() == WEEKDAYS[name])
    if agreed:
        return DatePhrase(agreed, sure=when.sure or len(when.dates) > 1)
    return DatePhrase((*when.dates, calendar.coming(WEEKDAYS[name])), sure=False)


def find_date(
    line: str, start: int, calendar: Calendar, items: Container[int]
) -> tuple[DatePhrase, int] | None:
    """The date that begins at `start`, and where it ends. In "Friday 4", one of `items` is not a day."""
    if not date_words.OPENING.match(line, start):
        return None
    if time := _TIME_BEFORE.match(line, start):
        start = time.end()
    found = _longest(line, start, calendar)
    if found is None:
        return None
    when, end = found
    if weekday := _WEEKDAY_BEFORE.match(line, start):
        beside = _longest(line, weekday.end(), calendar)
        if not beside and (day := _BARE_DAY.match(line, weekday.end())) and int(day[0]) not in items:
            beside = _day_of_month(day.groupdict(), calendar), day.end()
        if beside and beside[1] > end:
            when, end = _on_weekday(beside[0], weekday["weekday"], calendar), beside[1]
    elif weekday := _WEEKDAY_AFTER.match(line, end):
        when, end = _on_weekday(when, weekday["weekday"], calendar), weekday.end()
    for _ in range(2):
        if time := _TIME_AFTER.match(line, end):
            end = time.end()
    return when, end
