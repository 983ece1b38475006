"""Removes greetings and signatures. A line goes only if it has the form of one and no word of an answer."""

import re
from dataclasses import replace

from ledger.language.english.date_words import NEAR_DAYS, WEEKDAYS
from ledger.language.english.replies import talk_words as t
from ledger.language.english.replies import vocabulary as v
from ledger.language.english.replies.quotes import ReplyLine
from ledger.language.english.text import word_set, words
from ledger.language.port import SentList

_NAME = r"[A-Z][\w'.-]{0,20}(?: [A-Z][\w'.-]{0,20}){0,2}"
_GIVEN = "|".join(sorted(t.GIVEN_NAMES))
_GREETING = re.compile(rf"(?i:{v.GREETINGS})(?: ([A-Za-z]{{1,20}}))?(?:[,!:.]| -|$)")
_SIGN_OFF = re.compile(rf"(?:^|(?<=[.,!;] ))(?i:{v.SIGN_OFFS})[,.!]?(?: -)?(?: ({_NAME}|{_GIVEN}))?[.!]?$")
_INITIALS = re.compile(rf"(?:(?<=[.!] )-{{1,2}} ?|(?<=[a-z] )-(?=[A-Z]{{2}}$))({_NAME})$")
_DEVICE = re.compile(rf"(?:^|(?<=[.,!] ))(?:{v.DEVICES})\.?$", re.I)
_TYPOS = re.compile(rf"(?:^|(?<=[.,!-] ))(?:{v.TYPOS})\.?$", re.I)
_DISCLAIMER = re.compile(rf"\W{{0,3}}(?:{v.DISCLAIMERS})", re.I)
_CONTACT = re.compile(r"@\w|^www\.|^<?https?:|\.(?:com|org|net|io)\b|^\(?(?:she|he|they)/", re.I)
_PARTS = re.compile(r"[,|•·]| [-/@] | at ")
_ENGLISH = re.compile(t.NOT_NAME_ENDINGS)
_NAMES = t.GIVEN_NAMES | t.NAMES_SO_ENDING
_DETAILS = t.TITLES | t.PLACES
_LONGEST = 200
_SENSES = word_set("approve yes ok no done move later give hold correct progress all")
_ANSWER_WORDS = (
    {phrase[0] for phrase, sense in v.PHRASES.items() if len(phrase) == 1 and sense in _SENSES}
    | (v.QUALIFIERS | v.NEGATIONS | v.SCOPES | {*WEEKDAYS, *NEAR_DAYS})
) - {"will", "may", "long", "k", "n", "y"}
_ALSO_NAMES = {"will", "green", "long"}
_KNOWN = ({word for phrase in v.PHRASES for word in phrase} | _ANSWER_WORDS | t.NOT_NAMES) - _ALSO_NAMES


def _is_name(text: str) -> bool:
    """Whether it has the form of a name, and no word that is known or looks like plain English."""
    said = [word for word in words(text) if len(word) > 1 and word not in _NAMES]
    forms = (form for word in said for form in (word, word.removesuffix("s"), word.removeprefix("un")))
    if len(words(text)) > 4 or not all(map(str.isalpha, said)) or not _KNOWN.isdisjoint(forms):
        return False
    return not t.GIVEN_NAMES.isdisjoint(words(text)[:1]) or not any(_ENGLISH.search(word) for word in said)


def _part(text: str) -> str | None:
    """What a piece of a signature is: a `detail` such as a title, a `person`, or some other `name`."""
    pieces = [piece for piece in text.split() if not _CONTACT.search(piece)]
    said = words(" ".join(pieces))
    plain = [word for word in said if word.isalpha() and word not in t.CONNECTORS]
    if re.search(r"[?$€£%]|[^\x00-\u2300]", " ".join(pieces)) or not _ANSWER_WORDS.isdisjoint(said):
        return None
    if said in (("n",), ("y",)) or (said and said[0].isdigit() and len(said[0]) < 3 and len(said) < 3):
        return "detail" if text.startswith("+") else None
    if len(pieces) > 1 and any(p[0].islower() and p.rstrip(":.") not in t.CONNECTORS for p in pieces):
        return None
    rest = [word for word in plain if word not in _DETAILS]
    if not t.PLACES.isdisjoint(plain) and t.NOT_NAMES.isdisjoint(rest):
        return "detail"
    if not _is_name(" ".join(rest)):
        return None
    if not rest or len(rest) < len(plain) or any(word.isdigit() for word in said):
        return "detail"
    initials = all(len(word) < 3 for word in plain) or re.match(r"[A-Z]\. ", text)
    return "person" if plain[0] in t.GIVEN_NAMES or initials else "name"


def _is_signature(lines: list[str], labels: set[str], signed: bool) -> bool:
    """An unknown name needs a sign-off above it or a detail after it. Each further name needs a detail."""
    if any(len(line) > _LONGEST or labels.intersection(words(line)) for line in lines):
        return False
    pieces = (piece.strip() for line in lines for piece in _PARTS.split(line.lstrip("-~/ ")))
    parts = [_part(piece) for piece in pieces if piece]
    if None in parts:
        return False
    if "detail" in parts:
        return (signed or parts[0] != "detail") and parts.count("name") <= 1 + parts.count("detail")
    return len(parts) < 2 and (signed or parts == ["person"])


def _is_small_print(text: str, above: str) -> bool:
    said = words(text)
    personal = any((word.isdigit() and len(word) < 3) or word in t.NOT_SMALL_PRINT for word in said)
    return not personal and (not t.SMALL_PRINT.isdisjoint(said) or above[-1:] not in ".!")


def _unsigned(text: str, labels: set[str]) -> str:
    """The line without the sign-off or the device's notice that ends it."""
    for pattern in (_TYPOS, _DEVICE):
        notice = pattern.search(text, max(0, len(text) - 100))
        device = words(notice.groupdict().get("device") or "") if notice else ()
        if notice and all(word in t.DEVICE_WORDS or word.isdigit() for word in device):
            text = text[: notice.start()].rstrip(" ,-")
    for pattern in (_SIGN_OFF, _INITIALS):
        found = pattern.search(text, max(0, len(text) - 100))
        if found and _is_signature([found[1] or ""], labels, signed=True):
            text = text[: found.start()].strip()
    return text


def strip_greeting_and_signature(lines: list[ReplyLine], sent: SentList) -> list[ReplyLine]:
    labels = {word for item in sent.items for o in item.options for word in words(o.label or "")}
    labels -= t.CONNECTORS | t.PLACES
    kept: list[ReplyLine] = []
    signature: list[str] = []
    signed = legal = False
    above = ""
    for line in lines:
        text, free = line.text, line.under is None
        in_notice = free and (legal or bool(_DISCLAIMER.match(text)))
        legal = in_notice and _is_small_print(text, above if legal else "")
        above = text
        if legal or re.fullmatch(r"[-_=*]{2,}", text):
            signed = True
            continue
        if signed and free and len(signature) < 10 and _is_signature([*signature, text], labels, signed):
            signature.append(text)
            continue
        hello = None if kept else _GREETING.match(text)
        if hello and _ANSWER_WORDS.union(labels).isdisjoint(set(words(hello[1] or "")) - {"all"}):
            text = text[hello.end() :].strip()
        if (rest := _unsigned(text, labels)) != text:
            text, signed = rest, True
        if text:
            kept.append(replace(line, text=text))
    return kept[: _signature_start(kept, labels)]


def _signature_start(lines: list[ReplyLine], labels: set[str]) -> int:
    """With no sign-off above it, a signature must open with a name and follow a line that is complete."""
    for start in range(max(1, len(lines) - 8), len(lines)):
        above, rest = words(lines[start - 1].text), lines[start:]
        waiting = len(above) == 1 and (above[0].isdigit() or v.PHRASES.get(above) == "courtesy")
        if waiting or above[-1:] == ("to",) or any(line.under is not None for line in rest):
            continue
        if _is_signature([line.text for line in rest], labels, signed=False):
            return start
    return len(lines)
