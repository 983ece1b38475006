"""Dates in words, the same in every locale."""

from datetime import date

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
