"""Dates and times: in words that are the same in every locale, and how far a clock is trusted."""

from datetime import date, timedelta

# A transaction reads the clock before it waits for its locks, so a stored time can be a little ahead of it.
# One that is further ahead than this shows that the clock has stepped back.
CLOCK_SLACK = timedelta(minutes=1)

_DAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def format_date(day: date) -> str:
    return f"{_DAYS[day.weekday()]} {day.day} {_MONTHS[day.month - 1]} {day.year}"


def date_of(value: object) -> date | None:
    """The day of a stored date or timestamp in ISO 8601, or None if it is neither."""
    try:
        return date.fromisoformat(str(value)[:10]) if isinstance(value, str | date) else None
    except ValueError:
        return None
