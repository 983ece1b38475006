"""Removes greetings and signatures. A line goes only if nothing in it could bear on an answer."""

import re

from ledger.cards.reader import vocabulary as v
from ledger.cards.reader.date_words import NEAR_DAYS, WEEKDAYS
from ledger.cards.reader.quotes import Line
from ledger.cards.reader.sheet import Sheet
from ledger.cards.reader.text import words

_NAME = r"[A-Z][\w'.-]{0,20}(?: [A-Z][\w'.-]{0,20}){0,2}"
_GREETING = re.compile(rf"(?i:{v.GREETINGS})(?: ([A-Za-z]{{1,20}}))?(?:[,!:.]| -|$)")
_SIGN_OFF = re.compile(rf"(?:^|(?<=[.,!;] ))(?i:{v.SIGN_OFFS})[,.!]?(?: -)?(?: ({_NAME}))?[.!]?$")
_INITIALS = re.compile(rf"(?:(?<=[.!] )-{{1,2}} ?|(?<=[a-z] )-(?=[A-Z]{{2}}$))({_NAME})$")
_PLEASANTRY = re.compile(rf"(?:^|(?<=[.,!;] ))(?:{v.PLEASANTRIES})(?:[.,!:]+|$| -)", re.I)
_DEVICE = re.compile(rf"(?:^|(?<=[.,!] ))(?:{v.DEVICES})\.?$", re.I)
_DISCLAIMER = re.compile(rf"\W{{0,3}}(?:{v.DISCLAIMERS})", re.I)
_CONTACT = re.compile(r"@\w|^www\.|^<?https?:|\.(?:com|org|net|io)\b|^\(?(?:she|he|they)/")
_CONNECTORS = {
    "of",
    "and",
    "at",
    "the",
    "for",
    "de",
    "van",
    "von",
    "tel",
    "mobile",
    "m",
    "t",
    "e",
    "p",
    "o",
    "x",
}
_SENSES = {
    "approve",
    "yes",
    "ok",
    "no",
    "done",
    "move",
    "later",
    "give",
    "hold",
    "correct",
    "progress",
    "all",
}
_WEIGHTY = (
    {phrase[0] for phrase, sense in v.PHRASES.items() if len(phrase) == 1 and sense in _SENSES}
    | (v.QUALIFIERS | v.NEGATIONS | v.SCOPES | {*WEEKDAYS, *NEAR_DAYS})
) - {"will", "may", "long", "k", "n", "y"}
_KNOWN = ({word for phrase in v.PHRASES for word in phrase} | _WEIGHTY) - {"mark", "will", "bill", "green"}
_SOCIABLE = {"good", "all", "these", "sorry", "delay", "week", "let", "know", "any", "below", "answers"}


def _is_signature(line: str, labels: set[str]) -> bool:
    parts = [part for part in line.split() if not _CONTACT.search(part)]
    said = words(" ".join(parts))
    if re.search(r"[?$€£%]|[^\x00-\u2300]", " ".join(parts)) or not _WEIGHTY.isdisjoint(said):
        return False
    if labels.intersection(said) or said in (("n",), ("y",)):
        return False
    if said and said[0].isdigit() and len(said[0]) < 3 and len(said) < 4 and line[0] != "+":
        return False
    return all(not part[0].islower() or part.rstrip(":.") in _CONNECTORS for part in parts)


def _is_name(text: str) -> bool:
    """Whether a line with nothing to mark it as a signature has no word that the reader knows."""
    return _KNOWN.isdisjoint(word for word in words(text) if len(word) > 2)


def _drop_if_harmless(pleasantry: re.Match[str]) -> str:
    harmless = _WEIGHTY.intersection(words(pleasantry[0])) <= _SOCIABLE and " and " not in pleasantry[0]
    return "" if harmless else pleasantry[0]


def without_frame(lines: list[Line], sheet: Sheet) -> list[Line]:
    labels = {word for item in sheet.items for o in item.options for word in words(o.label or "")}
    kept: list[Line] = []
    signed = legal = False
    for line in lines:
        text = line.text
        legal = line.under is None and (bool(_DISCLAIMER.match(text)) or (legal and _is_small_print(text)))
        if legal or re.fullmatch(r"[-_=*]{2,}", text):
            signed = True
            continue
        lone_name = text.isalpha() and len(text) > 2 and _is_name(text) and text.lower() not in labels
        if signed and line.under is None and (lone_name or _is_signature(text, labels)):
            continue
        if not kept and (hello := _GREETING.match(text)) and _is_signature((hello[1] or "").title(), labels):
            text = text[hello.end() :].strip()
        device = _DEVICE.search(text, max(0, len(text) - 100))
        if device and _is_signature(device[0].title().removeprefix("Please"), labels):
            text, signed = text[: device.start()].strip(), True
        for pattern in (_SIGN_OFF, _INITIALS):
            found = pattern.search(text, max(0, len(text) - 100))
            if found and _is_signature(found[1] or "", labels):
                text, signed = text[: found.start()].strip(), True
        text = _PLEASANTRY.sub(_drop_if_harmless, text).strip()
        if text:
            kept.append(Line(text, line.under))
    start = len(kept)
    while start > 1 and kept[start - 1].under is None and _is_signature(kept[start - 1].text, labels):
        start -= 1
    # With no sign-off above it, a signature must open with a name and follow a line that is complete.
    if start < len(kept) and re.fullmatch(rf"[-~/ ]{{0,3}}{_NAME}(?:[,|].*| [|-].*)?", kept[start].text):
        above = words(kept[start - 1].text)
        waiting = len(above) == 1 and (above[0].isdigit() or v.PHRASES.get(above) == "courtesy")
        if not waiting and above[-1:] != ("to",) and _is_name(re.split(r"[,|]| - ", kept[start].text)[0]):
            return kept[:start]
    return kept


def _is_small_print(text: str) -> bool:
    said = words(text)
    return not any(w.isdigit() or w in ("ps", "hold", "wait", "actually", "stop", "cancel") for w in said)
