"""The words for days, months and numbers, and the pieces that date patterns are built from."""

import re
from collections.abc import Iterable


def _numbered(table: str, start: int) -> dict[str, int]:
    return {name: n for n, names in enumerate(table.split(), start) for name in names.split("/")}


WEEKDAYS = _numbered(
    """monday/mon tuesday/tue/tues wednesday/wed/weds thursday/thu/thur/thurs friday/fri saturday/sat
    sunday/sun""",
    0,
)
MONTHS = _numbered(
    """january/jan february/feb march/mar april/apr may june/jun july/jul august/aug september/sep/sept
    october/oct november/nov december/dec""",
    1,
)
SHORT_WEEKDAYS, SHORT_MONTHS = ("|".join(n for n in names if len(n) == 3) for names in (WEEKDAYS, MONTHS))
CARDINALS = _numbered(
    """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty""",
    1,
) | {"thirty": 30, "forty": 40, "forty five": 45, "sixty": 60, "ninety": 90}
ORDINALS = _numbered(
    """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""",
    1,
) | {"thirtieth": 30}
for _table in (CARDINALS, ORDINALS):
    _units = list(_table.items())[:9]
    _table.update({f"twenty {name}": 20 + n for name, n in _units} | {f"thirty {_units[0][0]}": 31})
NEAR_DAYS = _numbered("yesterday today/tonight tomorrow/tmrw/tmr/tmw/tomorow/tommorow/tommorrow", -1) | {
    "day after tomorrow": 2,
    "this evening": 0,
    "this afternoon": 0,
}
UNIT_DAYS = {"day": 1, "d": 1, "week": 7, "wk": 7, "w": 7, "fortnight": 14}


def _any(names: Iterable[str]) -> str:
    longest_first = "|".join(sorted(names, key=len, reverse=True)).replace(" ", "[ -]")
    return f"(?:{longest_first})(?![a-z])"


def number(text: str) -> int:
    text = text.replace("-", " ")
    if text[0].isdigit():
        return int(text.rstrip("stndrh"))
    return CARDINALS.get(text) or ORDINALS.get(text) or 1


_ORDINAL = rf"(?:\d\d?(?:st|nd|rd|th)\b|{_any(ORDINALS)})"
_CLOCK = r"(?:\d\d?(?:[:.]\d\d)? ?[ap]\.?m\b|\d\d?:\d\d(?::\d\d)?\b|\d\d? o'?clock|noon|midday|midnight)"
_WORK = r"(?P<work>(?:business|working|work|biz)[ -]?|week(?=day))?"
PIECES = {
    "weekday": rf"(?P<weekday>{_any(WEEKDAYS)})",
    "month": rf"(?P<month>{_any(MONTHS)})",
    "day": rf"(?P<day>{_ORDINAL}|\d\d?(?!\d|:\d| ?[ap]m\b)|{_any(CARDINALS)})",
    "ordinal": rf"(?P<day>{_ORDINAL})",
    "near": rf"(?P<near>{_any(NEAR_DAYS)})",
    "year": r"(?:(?: ?, |[ ,/.-]| of )(?P<year>\d{4}\b|(?:next|this) year)|(?:[-/]|,? ')(?P<yy>\d\d)\b)?",
    "span": rf"(?P<count>\d{{1,3}}|an?(?= )|another|{_any(CARDINALS)}) ?(?P<more>more |extra )?"
    rf"{_WORK}(?P<unit>day|week|wk|fortnight|month|year|(?<=\d)[dw])s?\b",
    "work": _WORK,
    "nth": r"(?=[a-z\d])(?:(?P<penultimate>penultimate|next[ -]to[ -]last)"
    r"|(?P<nth>first|second|third|fourth|fifth|1st|2nd|3rd|4th|5th)?"
    r"(?P<last>(?(nth)[ -](?:(?:to|from)[ -])?)(?:last|final))?)",
    "the": "(?:the )?",
}
PIECES["some_month"] = "{the}(?:(?:this |(?P<next>next ))?month|{month}{year})".format(**PIECES)
TIME = (
    rf"(?:{_CLOCK}(?: (?:[ecmp][sd]?t|utc|gmt|cet|bst)\b)?|eod|cob|eob|end of (?:the )?day"
    r"|close of (?:business|play)"
    r"|(?:in the )?(?:morning|afternoon|evening)|night|first thing|lunchtime|[ap]m)(?![a-z])"
)
# What a date can begin with. Most words do not match, and so skip every date pattern.
OPENING = re.compile(
    rf"[\d+]|{TIME}|(?:the|this|next|coming|upcoming|in|an?|at|another|end|last|week|month|year|eo[wmy])\b|"
    r"final|penultimate|" + _any([*WEEKDAYS, *MONTHS, *CARDINALS, *ORDINALS, *NEAR_DAYS])
)
