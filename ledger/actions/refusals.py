"""What a writing tool's error proves. Pure.

An error is not a refusal: a timeout or a 504 can follow a write that happened. Only the developer's own
`refused` rule can say that nothing was written. With no rule, the error is searched for signs of a fault.
"""

import re
from collections.abc import Mapping
from enum import Enum, auto
from typing import Any

from ledger.actions.user_calls import HOOK_FAULTS
from trueup.guarding import ask_rule
from trueup.results import Result, plain
from trueup.turns import RefusalRule

_MOST_VALUES, _MOST_TEXT = 2000, 100_000  # an error too large to read to its end proves nothing

_FAULT = re.compile(
    r"time(?:d|s)? ?out|timing out|deadline (?:was )?exceeded|took too long|(?:no|empty) (?:response|answer)"
    r"|(?:not|n't|never|failed to) (?:respond|answer|reply)|empty reply|unresponsive|unreachable"
    r"|connection|disconnect|\bconn\b|(?:to|not|n't) connect\b|connect (?:error|fail)|\bsocket|broken pipe"
    r"|hang ?up|hung up|reset by|\beof\b|\bnetwork|\btransport|\b(?:ssl|tls|dns)\b|fetch failed|to fetch"
    r"|\be(?:conn[a-z]+|pipe|net[a-z]+|host[a-z]+|notfound)\b|stream (?:was )?(?:closed|ended|reset)"
    r"|\berrno\b|closed the stream|(?:outcome|result|status) (?:is )?(?:unknown|unclear)"
    r"|may (?:or may not )?have"
    r"|incomplete read|max retries|interrupted|\baborted|(?:context|request|task) (?:was )?cancell?ed"
    r"|bad gateway|(?:internal|server|upstream|gateway|proxy|protocol) (?:error|fail|fault)|overloaded"
    r"|(?:service|server|upstream|backend|temporarily) (?:is )?(?:unavailable|down)|healthy upstream"
    r"|(?:unexpected|unknown|unhandled) error|went wrong|traceback|exception|\bcrash|\bpanic"
    r"|\b5xx\b|-32(?:603|300|0\d\d)\b|^(?:unknown|api error)$|fatal error"
    r"|^(?:\d\d? )?(?:internal|unavailable|data loss)(?:$|:)|premature|server closed|(?:end|clos)ed unexpect"
    # An answer that cannot be parsed was cut short, or came from a proxy.
    r"|expecting value|unexpected (?:token|end)|(?:malformed|invalid|parse|decode) (?:the |json )?response"
    r"|error occurred while running the tool|^error (?:executing|calling) tool [^:]{0,200}:?$"
)
_PRINTED_EXCEPTION = re.compile(r"[A-Za-z]Error[(:]")
_WORD_BREAK = re.compile(r"[_\s]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])-(?=[A-Za-z])")

# A number is a status only where one is expected. Elsewhere it is an id or an amount: "order 504", "$500".
_STATUS = r"(?:5\d\d|408|499)(?![\w%]|[.,]\d| ?(?:[$€£]|usd|eur|gbp|dollar|cent|char|byte|item|row))"
_NAMED_STATUS = re.compile(
    r"(?:\b(?:https?(?:/[\d.]{1,3})?|status|err(?:or)?|fail(?:ed|ure)|returned|responded|response|replied"
    r"|answered|received|got|gave|upstream|server|gateway|api|backend)(?: with)?(?: an?)?(?: code)?|^code)"
    rf"[ :=(\[\"'-]{{0,4}}{_STATUS}|(?<![\w$€£#.,]){_STATUS} (?:error|response|status|from)\b"
)
_LONE_STATUS = re.compile(
    rf"^{_STATUS} |(?:^|: |[>→] ?|[(\[]| - |\bsa(?:id|ys) ){_STATUS}"
    r"(?:$|[:.,;)<\]]| - | (?:on|for|at|while|when)\b)"
)
_ABOUT_A_VALUE = re.compile(r"no such|not found|not exist|unknown|invalid|already|exceed|limit|amount|\bid\b")
_STATUS_FIELD = re.compile(r"(?:(?:http|error|err|response|upstream) ?)?(?:status ?)?(?:code)?s?|http|errno")


class Proof(Enum):
    NOTHING_WRITTEN = auto()  # the tool's own rule names the error
    SEEMS_REFUSED = auto()  # it reads as a refusal, and nobody has vouched for that
    MAY_HAVE_WRITTEN = auto()


def what_error_proves(error: Result | BaseException, refused: RefusalRule | None = None) -> Proof:
    """`error` is what the tool raised, or the reading of an error that it returned.

    The rule is given the exception, or the returned value without its envelopes.
    """
    if refused is not None:
        named = ask_rule(refused, error.value if isinstance(error, Result) else error)
        return Proof.NOTHING_WRITTEN if named else Proof.MAY_HAVE_WRITTEN
    if isinstance(error, BaseException) or _shows_fault([error.value, *error.envelopes]):
        return Proof.MAY_HAVE_WRITTEN
    return Proof.SEEMS_REFUSED


def _shows_fault(values: list[Any]) -> bool:
    waiting, seen, room = [("", value) for value in values], 0, _MOST_TEXT
    while waiting:
        field, value = waiting.pop()
        seen += 1
        room -= len(value) if isinstance(value, str | bytes) else 0
        if isinstance(value, BaseException) or seen + len(waiting) > _MOST_VALUES or room < 0:
            return True
        try:
            value = value if isinstance(value, int | float) else plain(value)
        except HOOK_FAULTS:  # a foreign object's own methods may raise anything
            return True
        if isinstance(value, Mapping):
            waiting += [(str(name)[:100], item) for name, item in value.items()]
        elif isinstance(value, list | tuple):
            waiting += [(field, item) for item in value]
        elif _is_fault(_in_words(field), value):
            return True
    return False


def _is_fault(field: str, value: object) -> bool:
    if value is True:  # as in {"timed_out": true}
        return bool(_FAULT.search(field))
    if isinstance(value, int | float):
        is_status = bool(field and _STATUS_FIELD.fullmatch(field))
        return is_status and (
            500 <= value < 600 or value in (408, 499, -32603, -32300) or -32100 < value <= -32000
        )
    if not isinstance(value, str):
        return False
    text = _in_words(value)
    if text.isdigit():
        is_status = field in ("message", "content") or bool(_STATUS_FIELD.fullmatch(field))
        return bool(is_status and re.fullmatch(_STATUS, text))
    lone = _LONE_STATUS.search(text) and not _ABOUT_A_VALUE.search(text)
    return bool(lone or _FAULT.search(text) or _NAMED_STATUS.search(text) or _PRINTED_EXCEPTION.search(value))


def _in_words(text: str) -> str:
    """`ReadTimeout`, `read_timeout` and `READ-TIMEOUT` all become "read timeout"."""
    return _WORD_BREAK.sub(" ", text).lower().strip()
