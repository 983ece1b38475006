"""Reads the arguments of `ledger.cards`, which may come as text."""

import contextlib
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta

from ledger.cards.postponing import morning_of
from ledger.model.cards import LONGEST_WAIT, MAX_NOTE, CardState
from ledger.model.errors import InvalidRequest
from ledger.model.section import parse_duration
from trueup.cleaning import clean


def as_date(value: object) -> date:
    try:
        return date.fromisoformat(str(value))
    except ValueError:
        raise InvalidRequest("The value of a reschedule is a date, as in 2026-10-16.") from None


def as_note(note: object) -> str | None:
    if note is not None and not (isinstance(note, str) and len(note) <= MAX_NOTE):
        raise InvalidRequest(f"A note must be text of {MAX_NOTE:,} characters at most. Nothing was stored.")
    return clean(note).strip() or None if note else None


def as_moment(until: object, now: datetime) -> datetime:
    for parse in (date.fromisoformat, datetime.fromisoformat, parse_duration):
        with contextlib.suppress(ValueError):
            until = parse(until) if isinstance(until, str) else until
    if type(until) is date:
        until = morning_of(until, UTC)
    if isinstance(until, datetime) and until.tzinfo:
        until = until - now
    if not isinstance(until, timedelta):
        raise InvalidRequest('`until` is a date, a time with its zone, or a duration such as "3d".')
    if not timedelta(0) < until <= LONGEST_WAIT:
        raise InvalidRequest("`until` must be in the future, and within a year.")
    return now + until


def as_states(state: str | Iterable[str] | None) -> list[CardState]:
    try:
        return [CardState(each) for each in ([state] if isinstance(state, str) else state or ())]
    except (ValueError, TypeError):
        raise InvalidRequest(f"A card's state is one of: {', '.join(CardState)}.") from None
