"""Judges one sentence: is it a mail server's, or could it be the person's own?

A server's sentence is impersonal, it is about the message itself, and its only conditions concern a stray or
doubtful message. The more plainly it is that, the more unknown words it may have.
"""

import re
from typing import Literal

from ledger.language.channel import LINK
from ledger.language.english.date_words import MONTHS
from ledger.language.english.replies import notice_words as n
from ledger.language.english.replies import talk_words as t
from ledger.language.english.replies import vocabulary as v
from ledger.language.english.replies.names import ANSWER_WORDS, Names
from ledger.language.english.text import words

_ADDRESS = re.compile(
    rf"{LINK.pattern}|(?<![\w.+-])[\w.+-]++@[\w.-]++|(?<![\w.-])(?:[\w-]++\.)++[a-z]{{2,5}}\b"
    # A postcode, a firm's number or a house's.
    r"|\b(?:[A-Z]{1,2}\d[A-Z\d]?\s\d[A-Z]{2}|[A-Z]{0,3}\d{5,}|[\d-]{1,9}(?=(?:\s[A-Z]\w+){2,4}[,.]))\b"
)
_FRAME = re.compile(r"[-_=*#~+|!.:\[\]() ⚠❗🚨🌳🌲🌿🌱♻\u2500-\u259f]*")
_PROSE = re.compile(r"""[\w\s,;'"/&<>?@©]""")
_CLAUSE = re.compile(r"[,;:(]| - |\b(?:and|but|so)\b", re.I)
_ELISION = re.compile(r"\b[ldn]'")
_PROPER = re.compile(r'(?<=[ "])[A-Z]\w*')
_TOPIC = re.compile("|".join(sorted(n.TOPICS)))
_FOREIGN = re.compile("|".join(sorted(n.FOREIGN_TOPICS)))
_AUTOMATIC = re.compile(v.AUTOMATIC, re.I)
_IDIOMS, _LEGALESE, _LABEL = (re.compile(pattern, re.I) for pattern in (n.IDIOMS, n.LEGALESE, n.LABELS))
_GUARD, _EXCUSE, _PERSONAL = map(re.compile, (n.GUARDS, n.EXCUSES, n.PERSONAL_STEMS))
_USABLE = n.PLAIN | n.MAIL | n.GUARDED | n.CONDITIONS | n.TOPICS
_OWN = (ANSWER_WORDS | n.PERSONAL | {*MONTHS}) - _USABLE
_SUSPECT = t.NOT_NAMES - _USABLE
_LONGEST = 1200
_SHORT_CLAUSE = 8
_LONG_SENTENCE = 12

# A `notice` can stand alone. A `frame` is a rule or a heading, and a `sequel` may go on from a notice.
# An `impersonal` sentence has no sign of being the person's, and too few of being a server's.
Kind = Literal["notice", "frame", "sequel", "impersonal", "own"]


def _topics(said: list[str], table: re.Pattern[str] = _TOPIC) -> set[str]:
    return {found[0] for word in said if (found := table.match(word))}


def _said(text: str) -> list[str]:
    return [word for word in words(text) if word.isalnum()]


def _is_personal(word: str, names: Names) -> bool:
    named = word in names.labels or word in names.people
    small = word.isdigit() and len(word) < 3
    return word not in _USABLE and (word in _OWN or named or small or bool(_PERSONAL.match(word)))


def _is_guarded(said: list[str]) -> bool | None:
    """Whether it has a condition. None if one is about anything but a stray or doubtful message."""
    after = ((word, " ".join(said[at + 1 : at + 14])) for at, word in enumerate(said) if word in n.CONDITIONS)
    guards = [bool(_GUARD.match(rest)) for word, rest in after if word != "subject" or rest.startswith("to")]
    return bool(guards) if all(guards) else None


def _unknown(text: str) -> list[str]:
    """The words that notices are not known to use. A capital in mid-sentence marks a firm or a place."""
    proper = set() if text.isupper() or text.istitle() else set(words(" ".join(_PROPER.findall(text))))
    strange = (word for word in _said(text) if word.isalpha() and word not in _USABLE)
    return [word for word in strange if word not in proper and not _TOPIC.match(word)]


def _strays(text: str, unknown: set[str], excused: bool) -> bool:
    """Whether some clause is about something else: "... confidential, and embargoed"."""
    clauses = [clause for clause in _CLAUSE.split(text) if _said(clause)]
    if not clauses or any(
        not _topics(said) and not _SUSPECT.isdisjoint(said) for said in map(_said, clauses)
    ):
        return True
    finished = text.rstrip().endswith((".", "!"))
    last = _said(clauses[-1] if finished else clauses[-1].rpartition("\n")[2])
    bare = len(last) <= _SHORT_CLAUSE and not _topics(last) and not (excused and finished)
    return bare and not unknown.isdisjoint(last)


def kind_of(text: str, names: Names) -> Kind:
    if len(text) > _LONGEST or _AUTOMATIC.search(text):
        return "own"
    if _LABEL.fullmatch(text.strip()):
        return "notice"
    if _FRAME.fullmatch(text.strip()):
        return "frame"
    text = _ELISION.sub("", text)
    text = _IDIOMS.sub("notify", _LEGALESE.sub("registered disclaimer", _ADDRESS.sub(" ", text)))
    said = _said(text)
    if not _FRAME.fullmatch(_PROSE.sub("", text)) or any(_is_personal(word, names) for word in said):
        return "own"
    topics, guarded = _topics(said), _is_guarded(said)
    excused = bool(guarded or _EXCUSE.search(" ".join(said)))
    if guarded is None or not (excused or n.GUARDED.isdisjoint(said)):
        return "own"
    if (foreign := _topics(said, _FOREIGN)) and len(foreign | topics) > 1:
        return "notice"
    if len(said) <= _SHORT_CLAUSE and not excused and not n.ACCUSATIONS.isdisjoint(said):
        return "own"
    if kind := _vouched_for(text, said, guarded, excused):
        return kind
    limits = not topics and not (v.NEGATIONS | {"must", "should", "only"}).isdisjoint(said)
    return "own" if limits or tuple(said) in v.PHRASES or not _SUSPECT.isdisjoint(said) else "impersonal"


def _vouched_for(text: str, said: list[str], guarded: bool, excused: bool) -> Kind | None:
    topics, unknown = _topics(said), _unknown(text)
    about_mail = not n.MAIL.isdisjoint(said)
    signs = len(topics) + about_mail + guarded
    if len(unknown) > max(len(said) // (2 if signs > 1 else 4), signs - 1):
        return None
    if said and _strays(text, set(unknown), excused):
        return None
    if len(topics) > 1 and len(said) >= _LONG_SENTENCE:
        return "notice"
    if not _SUSPECT.isdisjoint(said):
        return None
    anchored = about_mail or guarded or not n.SUBJECTS.isdisjoint(topics)
    misdelivered = guarded and not unknown and "delete" in said and "received" in said
    if (anchored and signs > 1) or misdelivered:
        return "notice"
    denies = not v.NEGATIONS.isdisjoint(said)
    if len(said) <= 2 and (topics or "notice" in said) and not denies:
        return "frame"
    forbids = not n.HANDLING.isdisjoint(said) and (denies or excused)
    if not unknown and (forbids or (topics and not denies and len(said) > 4)):
        return "sequel"
    if (anchored and topics) or guarded or not said or v.PHRASES.get(tuple(said)) == "courtesy":
        return "sequel"
    follows = not n.SEQUELS.isdisjoint(said) and not denies and len(said) > 2
    return "sequel" if follows and not (unknown and len(said) <= _SHORT_CLAUSE) else None
