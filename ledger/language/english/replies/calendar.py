"""What a date phrase can mean, and the counting of days that it needs."""

from calendar import monthrange
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Literal

MOST_YEARS = 5  # a date further away is more likely a slip than a plan


def valid(year: int, month: int, day: int) -> tuple[date, ...]:
    fits = 1 <= year <= 9999 and 1 <= month <= 12 and 1 <= day <= monthrange(year, month)[1]
    return (date(year, month, day),) if fits else ()


@dataclass(frozen=True)
class Span:
    """A length of time. Working days are Monday to Friday, since nobody's holidays are known."""

    count: int
    unit: Literal["day", "working day", "month"]

    @property
    def years(self) -> float:
        return self.count / {"day": 365, "working day": 261, "month": 12}[self.unit]

    def after(self, day: date, way: int = 1) -> tuple[date, ...]:
        """The day that it ends on, if there is one. A `way` of -1 counts backwards."""
        if self.unit == "month":
            return valid(*Calendar(day, None).month(way * self.count), day.day)
        end = day.toordinal() + way * self.count
        if self.unit == "working day" and self.count:
            # A weekend counts as the working day that it has just left behind.
            start = min(day.weekday(), 4 if way > 0 else 5)
            weeks, weekday = divmod(start + way * self.count, 5)
            end = day.toordinal() - day.weekday() + 7 * weeks + weekday
        return (date.fromordinal(end),) if 0 < end <= date.max.toordinal() else ()


@dataclass(frozen=True)
class DatePhrase:
    """`dates` are the readings, and none means an impossible date. `span` is a length of time instead."""

    dates: tuple[date, ...] = ()
    sure: bool = True
    span: Span | None = None
    direction: int = 0  # of `span`, if its own words give one: "2 days earlier"
    period: bool = False  # `dates` are the two ends of a week or a month
    time: str = field(default="", compare=False)  # a time of day, which no date can hold: "at 3pm"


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
            return valid(year, month, day)
        # Leap days can be eight years apart.
        years = range(self.today.year, self.today.year + 9)
        return next(((d,) for y in years for d in valid(y, month, day) if d >= self.today), ())

    def is_far(self, day: date) -> bool:
        return (day - self.today).days > 366 * MOST_YEARS
