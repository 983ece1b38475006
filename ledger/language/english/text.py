"""Folds what was typed into the plain characters and words that the tables hold."""

import re
import unicodedata
from collections.abc import Container
from functools import lru_cache

from ledger.language.channel import typed_lines

TOKEN = re.compile(r"\d+|[^\W\d_]+(?:'[^\W\d_]+)*|\S")

_FOLD = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc\u00b4", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("¿❓❔\u061f‽", "?")
    # NFKC would join these to the digit beside them, and so name another item.
    | dict.fromkeys("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉\u202e", "\ufffd")
    | {chr(0x2460 + n): f" {n + 1} " for n in range(20)}
    | {"\u20e3": " ", "\ufe0f": "", "\ufe0e": "", "、": ",", "。": "."}
    | {"🆗": " ok ", "🅰": " A ", "🅱": " B "}
    | {chr(tone): "" for tone in range(0x1F3FB, 0x1F400)}
)


def words(text: str) -> tuple[str, ...]:
    """The letters and digits of a text, as the tables hold them. A text of symbols keeps its symbols."""
    tokens = [token.replace("'", "") for token in TOKEN.findall(text.lower())]
    return tuple([token for token in tokens if token.isalnum()] or tokens)


def word_set(table: str) -> frozenset[str]:
    return frozenset(table.split())


def fold(text: str) -> str:
    if not text.isascii():
        # Character by character, since sorting a long run of combining marks takes quadratic time.
        text = "".join(map(_fold_character, text.translate(_FOLD)))
    return re.sub(r"[^\S\n]+", " ", text.replace("\r\n", "\n").replace("\r", "\n"))


@lru_cache(maxsize=4096)
def _fold_character(character: str) -> str:
    if character.isascii():
        return character
    category = unicodedata.category(character)
    if category in ("Zl", "Zp"):
        return "\n"
    if category == "Nd":
        return str(unicodedata.digit(character))
    parts = unicodedata.normalize("NFKD", character)
    # Accents go, so that "Jose" finds "José". A stroke through a word stays, as it cancels the word.
    kept = (p for p in parts if unicodedata.category(p) != "Cf" and not "\u0300" <= p <= "\u0333")
    # Some scripts have digits that `int` refuses.
    return "".join("\ufffd" if p.isdigit() and not p.isascii() else p for p in kept)[:4]


def origins(typed: str) -> list[int]:
    """For each character of `fold(typed)`, the place in `typed` that it came from, and then the end."""
    places: list[int] = []
    spaced = False
    for place, character in enumerate(typed):
        for folded in "".join(map(_fold_character, character.translate(_FOLD))):
            if not (spaced and folded.isspace()):
                places.append(place)
            spaced = folded.isspace()
    return [*places, len(typed)]


def plain_lines(text: str, ids: Container[str] = ()) -> list[str]:
    return [fold(line).strip() for line in typed_lines(text, ids)]
