"""How a message stands to the one before it."""

import re
from datetime import date

from ledger.language.english.replies.atoms import phrase_at
from ledger.language.english.replies.reply import read_reply, typed_words
from ledger.language.english.text import fold, words
from ledger.language.port import SentList

_LONGEST = 2000  # characters
_PICK = re.compile(r"(?:(?:sorry|i meant?|just|only|item|number) ){0,3}(\d\d?)(?: (?:please|pls|thanks))?")


def corrects(text: str, sent: SentList) -> bool:
    said = fold(typed_words(text, sent)[:_LONGEST]).lower()
    phrases = (phrase_at(said, word.start()) for word in re.finditer(r"\w+", said))
    return any(phrase and phrase[0] == "correct" for phrase in phrases)


def picks(text: str, sent: SentList) -> int | None:
    said = fold(typed_words(text, sent)[:_LONGEST]).lower()
    found = "?" not in said and _PICK.fullmatch(" ".join(filter(str.isalnum, words(said))))
    return int(found[1]) if found else None


def is_unrelated(text: str, sent: SentList, today: date) -> bool:
    """Alone, "please call the whole thing off" has the form of an errand. Beside an answer, fewer pass."""
    said = typed_words(text, sent)
    if len(said) > _LONGEST or not sent.items:
        return False
    return bool(read_reply(f"{sent.items[0].number} no\n{said}", sent, today).rest)
