"""Recognises a statement that leaves the answer before it as it is.

A statement orders nothing, so it is harmless unless it has a mark of doubt or goes against the answer. One
that follows a yes, a choice or a "done" must also speak for it, as "I jumped the gun" has no mark.
What explains one answer takes back another: "she is away" is a reason for a new date, and none for a yes.
"""

import re

from ledger.language.english.date_words import CARDINALS, MONTHS, WEEKDAYS
from ledger.language.english.replies import cautions
from ledger.language.english.replies import comment_words as w
from ledger.language.english.replies import vocabulary as v
from ledger.language.english.replies.offer import OfferedAnswers
from ledger.language.english.replies.statements import is_statement
from ledger.language.english.text import word_set

_BECAUSE = re.compile(
    r"(?:i (?:thought|think|gather|find|felt) |im afraid )(?=(?:the|their|they|its?|this|we|she|he)\b)"
    r"|and |(?:because|since|as|cos|coz|cuz|bc) (?!of|long|soon|if|an? )|honestly |frankly |tbh "
)
# The marks of caution that are plain facts beside that answer.
_ALLOWED = {
    "yes": word_set("needs already"),
    "no": cautions.NEGATING | cautions.TERMS | word_set("already again any quote risky terms"),
    "done": word_set("signed final legal all already budget approved everything"),
    "reschedule": cautions.NEGATING
    | word_set("needs still yet until till waiting review legal delayed input final all budget quote"),
    "reassign": cautions.NEGATING | word_set("until already all account budget better"),
    "choice": word_set("cheaper better price rate terms cost budget already"),
}
# Where little is at stake, these are only the work in hand.
_WORK = re.compile(
    r"\b(?:audit\w*|legal|lawyers?|complian\w+|signed|signature|risk\w*|fraud\w*|test\w*|process|proof"
    r"|evidence|blocked"
    r"|(?:hiring|spending|budget) freeze|talk\w*)\b"
)
_COUNTS = frozenset({*CARDINALS, "twenty", "thirty", "forty", "fifty", "hundred", "thousand"}) - {
    "one",
    "a",
    "an",
}
_DAYS = frozenset({*WEEKDAYS, *MONTHS, "tomorrow"}) - {"may"}
_OWN_REASON = re.compile(
    r"(?:the|i|im|ill|we|were|its|it|thats|he|hes|she|shes|they|not|no longer|need|want|waiting|too) .*"
)
_LONGEST = 20


def explains(said: str, given: str, offer: OfferedAnswers, answer: tuple[str, ...] = ()) -> bool:
    """`given` is the kind of answer that it follows, and `answer` has that answer's words."""
    because = _BECAUSE.match(said)
    said = said[because.end() :] if because else said
    if said.count(" ") >= _LONGEST or given not in (*_ALLOWED, "deferred"):
        return False
    if given == "deferred":
        return bool(because or _OWN_REASON.fullmatch(said) or is_statement(said)) and _leaves_open(said)
    figure = w.FIGURE[given].search(said) if given in w.FIGURE else None
    if not (is_statement(said) or (figure and not figure.start())):
        return False
    plain = _plain(said, given)
    if given not in ("yes", "choice"):
        plain = re.sub(r"\b(?:will|ill) be\b", "is", plain) if w.AWAY.search(plain) else plain
    if _has_doubt(plain, given, offer):
        return False
    chosen = {each for word in answer for each in offer.names.get(tuple(word.split()), ())}
    found = set(re.sub(r"\b(?:i|the|with|a(?= (?!is|was)))\b", "", said).split())
    named = {each for name, answers in offer.names.items() if found.intersection(name) for each in answers}
    if given in ("yes", "choice", "done") and named <= chosen:
        settled = figure or re.search(r"\b(?:talked|discussed|agreed|reviewed|checked|signed off)\b", said)
        if not (settled or w.WARM.search(said) or (given == "done" and w.FINISHED.search(said))):
            return False
    return not _opposes(plain, given, rival=bool(named - chosen), chosen=bool(named & chosen))


def praises(said: str) -> bool:
    return bool(w.WARM.search(said))


def is_free_of_doubt(said: str, offer: OfferedAnswers) -> bool:
    """Enough for words of any form beside a yes that will be put to the person to confirm."""
    return said.count(" ") < _LONGEST and not _has_doubt(_plain(said, "yes"), "yes", offer)


def is_news(said: str) -> bool:
    """Whether a statement that is about no item could stand beside any answer."""
    plain = w.SETTLED.sub("", said)
    marked = cautions.may_qualify(plain) or any(m.search(plain) for m in (w.OPEN, w.SOUR, w.GONE, w.IRONY))
    marked = (
        marked or bool(w.OF_ONESELF.match(said)) or not (cautions.names_a_time(said) or w.WARM.search(said))
    )
    return is_statement(said) and not marked and not w.WANTING.search(plain) and not _gives_verdict(plain)


def _plain(said: str, given: str) -> str:
    return w.SETTLED.sub("", w.FIGURE[given].sub("", said) if given in w.FIGURE else said)


def _gives_verdict(said: str) -> bool:
    return bool(re.search(r"\b(?:done|finished|complete|a go|nope|nah)\b", said))


def _leaves_open(said: str) -> bool:
    """Nothing is decided, so they may well have doubts. Only a condition or another answer matters."""
    marks = (cautions.SUBORDINATING | v.SCOPES | word_set("actually instead kidding joking")) - {
        "first",
        "until",
    }
    found = said.replace("until then", "").split()
    return marks.isdisjoint(found) and all(v.PHRASES.get((w,)) not in ("yes", "approve", "ok") for w in found)


def _has_doubt(said: str, given: str, offer: OfferedAnswers) -> bool:
    own = {word for word in offer.keywords - cautions.TERMS if not cautions.weighs(word)}
    timed = given in ("yes", "choice") and cautions.names_a_time(said)
    counted = given not in ("no", "done") and bool(re.search(r"\d(?! (?:years|times|months)\b)", said))
    counted = counted or (given == "yes" and not _COUNTS.isdisjoint(said.split()))
    if given in ("no", "reschedule", "reassign"):
        said = _WORK.sub("", said)
    return bool(timed or counted or w.OPEN.search(said) or w.OF_ONESELF.match(said)) or cautions.may_qualify(
        said, _ALLOWED[given] | own
    )


def _opposes(said: str, given: str, *, rival: bool, chosen: bool) -> bool:
    """`rival` and `chosen` say whether it names another choice or person, or the one in the answer."""
    found = said.split()
    denied = not cautions.NEGATING.isdisjoint(found)
    if given == "no":
        unaware = re.search(
            r"\b(?:idea|know|seen|read|look\w*|check\w*|review\w*|info\w*|details|care|matter|pay it"
            r"|without)\b",
            said,
        )
        return bool(unaware or (w.SOUR if denied else w.SWEET).search(said))
    if given == "reschedule":
        dated = not _DAYS.isdisjoint(found) and (found[0] in _DAYS or not w.AWAY.search(said))
        refuses = denied and re.search(r"^(?:that|this|thats|not|no)\b|\b(?:mov|push|slip|possible)", said)
        return bool(dated or refuses or w.HANDED.search(said) or (_gives_verdict(said) and not denied))
    if given == "reassign":
        theirs = chosen or found[:1] in (["he"], ["she"], ["hes"], ["shes"])
        unfit = denied or bool(w.AWAY.search(said) or w.SOUR.search(said))
        dated = not (_DAYS | word_set("week weeks days due deadline")).isdisjoint(found)
        return bool(_gives_verdict(said) or (unfit if theirs and not rival else rival and not unfit)) or (
            dated and not unfit
        )
    if given == "done":
        return any(m.search(said) for m in (w.UNFINISHED, w.UNDER_WAY, w.SOUR, w.WANTING, w.IRONY))
    if rival:
        return bool(w.RIVALS.search(said)) or not (w.SOUR.search(said) or w.CONCEDED.search(said))
    return any(m.search(said) for m in (w.SOUR, w.GONE, w.IRONY, w.WANTING, w.UNDER_WAY))
