"""Reads the report of a guarded tool, whose word is taken. Whatever may be its way to fail counts. Pure."""

import re
from collections.abc import Mapping
from dataclasses import replace
from enum import Enum

from trueup.cleaning import texts_in
from trueup.results import IDS, STATUS_FIELDS, Result, read_result

ERRORS = ("tool_error", "unverified")  # the second may as well be a success

_HEAD = 300  # characters. What a long text says further on is its content, and not how the call went.
_SHORTEST_ECHO = 4
_STATES = (*STATUS_FIELDS, "state", "result", "outcome")
_MESSAGES = ("message", "msg", "detail", "reason")
_ERROR_FIELD = re.compile(r"err(?:or)?_?(?:message|msg|code|description)", re.IGNORECASE)
_FAILED = re.compile(r"4\d\d|fail(?:ed|ure)|error|not.?found")
_TROUBLE = re.compile(
    r"(?<!\bno )(?<!\b0 )(?<!without )(?:\b\w{0,40}(?:error|exception))\b|\bfail(?:ed|ure)|traceback"
    r"|went wrong|\btim(?:ed|ing) out|\btimeout\b(?! is)|\bunable to|\b(?:could|did) ?n[o']t\b"
    r"|^can(?: ?no|')t\b|\b(?:permission|access) denied|\b(?:forbidden|unauthori[sz]ed|invalid)\b"
    r"|\bun(?:avail|reach)able\b|\bnot (?:found|allowed|permitted|created|sent|saved)\b|\bno such|rate limit"
    r"|too many requests|\bbad (?:gateway|request)|\bconnection (?:was )?(?:reset|refused|closed|lost)"
)
# Trouble that opens the text is the call's own. Further on, it may be what the ticket is about.
_OPENING = re.compile(r"\W*(?:sorry\W+)?(?:(?:there was )?an? |i |we |\w+ (?=not found\W*$))?")
_AFFIRMED = r"(?<!not )(?<!n't )(?<!be )(?<!never )(?<!not been )(?<!n't been )(?<!already )\b"
_SUCCESS = re.compile(
    _AFFIRMED + r"(?:success\w*|succeeded|done|completed|confirmed|created|opened|sent|saved|updated|added"
    r"|posted|deleted|booked|refunded|issued)\b"
)
_FINE = re.compile(_AFFIRMED + r"(?:ok|open|active|complete)\b|^\S*\d\S*$")  # a state, or a bare id


def read_report(returned: object, arguments: object = None) -> Result:
    """A text may repeat the call's `arguments`, whose words then say nothing of how it went."""
    result = read_result(returned)
    if result.problem in ERRORS:
        return result
    value, said = result.value, _words_of(result, arguments)
    made = isinstance(value, Mapping) and any(value.get(name) for name in IDS)
    if value is False or (isinstance(value, Mapping) and _has_failed(value)):
        return replace(result, problem="unverified" if made else "tool_error")
    if made or not (trouble := _TROUBLE.search(said)):
        return replace(result, problem=None)
    plain = trouble.start() <= next(_OPENING.finditer(said)).end() and not _SUCCESS.search(said)
    return replace(result, problem="tool_error" if plain else "unverified")


def is_plain_success(result: Result) -> bool:
    """If not, it gave no error, but words that may well mean "no", such as "Out of stock"."""
    value, said = result.value, _words_of(result, None)
    parts = value.values() if isinstance(value, Mapping) else value if isinstance(value, list) else ()
    if not result.reference and any(each is False for each in parts):
        return False
    return not said or bool(_SUCCESS.search(said) or _FINE.search(said))


def _has_failed(record: Mapping[str, object]) -> bool:
    named = any(value and _ERROR_FIELD.fullmatch(str(name)) for name, value in record.items())
    return named or any(_FAILED.fullmatch(_text(record.get(name)).lower()) for name in STATUS_FIELDS)


def _words_of(result: Result, arguments: object) -> str:
    """The first line of what it says of itself, in lower case."""
    value = result.value[0] if isinstance(result.value, list) and result.value else result.value
    if isinstance(value, Mapping):
        value = ". ".join(filter(None, (_text(value.get(name), str) for name in (*_STATES, *_MESSAGES))))
    said = _text(value, str)[: 10 * _HEAD].casefold()
    for echo in sorted(texts_in(arguments), key=len, reverse=True):
        said = said.replace(echo.casefold(), "") if len(echo) >= _SHORTEST_ECHO else said
    return said.strip().partition("\n")[0][:_HEAD]


def _text(value: object, kind: type | tuple[type, ...] = (str, int)) -> str:
    value = value.value if isinstance(value, Enum) else value
    return str(value) if isinstance(value, kind) else ""
