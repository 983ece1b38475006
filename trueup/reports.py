"""Reads the report of a guarded tool, whose word is taken. Whatever may be its way to fail counts. Pure."""

import re
from collections.abc import Mapping
from dataclasses import replace
from enum import Enum

from trueup.cleaning import texts_in
from trueup.results import IDS, STATUS_FIELDS, Result, read_result

ERRORS = ("tool_error", "unverified")  # the second is an error beside a sign of success

_FAILED = re.compile(r"4\d\d|fail(?:ed|ure)|error")
_HEAD = 300  # characters. What a long text says further on is its content, and not how the call went.
_SHORTEST_ECHO = 4
_TROUBLE = re.compile(
    r"(?<!\bno )(?<!\b0 )(?<!without )(?:error|exception)s?\b|\bfail(?:ed|ure)|traceback|went wrong"
    r"|\btim(?:ed|ing) out|\btimeout|\bunable to|\b(?:could ?n[o']t|can ?not|can't|did ?n[o']t)\b"
    r"|\b(?:permission|access) denied|\b(?:forbidden|unauthori[sz]ed|invalid|unavailable|unreachable)\b"
    r"|\bnot (?:found|allowed|permitted|created|sent|saved)\b|\bno such|rate limit|too many requests"
    r"|\bbad (?:gateway|request)|\bconnection (?:was )?(?:reset|refused|closed|lost|aborted)"
)
_SUCCESS = re.compile(
    r"(?<!not )(?<!n't )(?<!be )(?<!been )(?<!never )"
    r"\b(?:success\w*|created|sent|saved|updated|added|posted|deleted|booked|refunded|done)\b"
)


def read_report(returned: object, arguments: object = None) -> Result:
    """A text may repeat the call's `arguments`, whose words then say nothing of how it went."""
    result = read_result(returned)
    if result.problem in ERRORS:
        return result
    value, failed, made = result.value, result.value is False, False
    if isinstance(value, Mapping):
        statuses = (each.value if isinstance(each, Enum) else each for each in map(value.get, STATUS_FIELDS))
        failed = any(_FAILED.fullmatch(str(each).lower()) for each in statuses)
        made = any(value.get(name) for name in IDS)
    elif isinstance(text := value[0] if isinstance(value, list) and value else value, str):
        said = text[: 10 * _HEAD].casefold()
        for echo in sorted(texts_in(arguments), key=len, reverse=True):
            said = said.replace(echo.casefold(), "") if len(echo) >= _SHORTEST_ECHO else said
        said = said.strip().partition("\n")[0][:_HEAD]
        failed, made = bool(_TROUBLE.search(said)), bool(_SUCCESS.search(said))
    return replace(result, problem=("unverified" if made else "tool_error") if failed else None)
