"""Recognises a statement that only explains the answer before it, or tells of the person's own day."""

import re

from ledger.language.english.replies import cautions, reasons
from ledger.language.english.replies import vocabulary as v
from ledger.language.english.replies.offer import OfferedAnswers
from ledger.language.english.text import word_set

_BECAUSE = re.compile(r"(?:because|since|as|cos|bc) (?!of|long|soon|if|an? )")
_SUBJECT = re.compile(
    r"(?:i|im|ive|ill|we|were|weve|well|he|hes|she|shes|they|theyre|theyve|it|its|this|thats|theres|the"
    r"|our|my) |(?:\w+ ){1,2}(?:is|are|was|has|have|had|knows|owns|needs|isnt|arent) "
)
_PAST = re.compile(
    r"\b(?:\w{2,}[^e\W]ed|sent|went|got|took|gave|spoke|met|came|left|wrote|put|ran|did|had|was|were)\b"
)
_ABOUT_THE_REPLY = re.compile(
    r"(?:i|it|that|this) (?:was|is)\b|.*\b(?:that|this|you|your|reply|answer|message|button|list)\b"
)
_FOR = word_set(
    """good great excellent strong solid fine fair right correct accurate reasonable worth worthwhile deserves
    deserved earned loyal happy glad excited delighted love loves like likes essential critical useful
    valuable important overdue need needs needed use uses rely relies keep want wants best nice brilliant"""
)
_AGAINST = reasons.FAULTS | word_set(
    """bad terrible awful worst worse poor high much broke broken waste wasting burning another off gone quit
    left dead"""
)
_ANSWERING = {"approve", "yes", "no", "dont", "pick", "give", "correct", "halt", "unclear"}
_DELAYS = cautions.NEGATING | word_set(
    """still yet until waiting review reviewing reviewed legal audit auditors delayed blocked look check think
    budget final input feedback first all ahead"""
)
_PAST_VETTING = word_set(
    "signed approved reviewed checked confirmed agreed discussed talked looked final all already"
)
_LATER = re.compile(
    r"(?:(?:lets|well|we can|we will|maybe|can) )?(?:(?:revisit|try again|look again|reconsider)(?: it"
    r"| this)? )?(?:next (?:year|quarter)|in (?:q \d|the new year|the spring))"
)
_WHEREABOUTS = re.compile(
    r"(?:im|i am|ill be|i will be) (?:out|off|away|back|ooo|wfh|travell?ing|flying|working from|on leave"
    r"|in|at|running late)\b"
)
_LONGEST = 20


def explains(said: str, given: str, offer: OfferedAnswers) -> bool:
    """What counts as a reason depends on the answer: "she is away" explains a new date, and not a yes."""
    because = _BECAUSE.match(said)
    said = said[because.end() :] if because else said
    found = said.split()
    if not 1 < len(found) <= _LONGEST or reasons.PRAISE.fullmatch(said):
        return False
    stated = bool(because or _SUBJECT.match(said))
    if given == "no" and _LATER.fullmatch(said):
        return True
    if _gives_an_answer(found, given, offer) or "too" in found[-1:]:
        return False
    if given == "done":
        told = _PAST.search(said) or re.match(r"its (?:in|on|with) ", said)
        reported = (
            (stated or _PAST.match(said))
            and told
            and not re.search(r"\b(?:start|began|ill|will|draft|most)", said)
        )
        return bool(reported) and not cautions.may_qualify(said, _PAST_VETTING | {"legal"} | offer.keywords)
    if given in ("reschedule", "reassign", "deferred"):
        refuses = re.match(r"(?:that|this|it|i|thats|its)\b", said) and not cautions.NEGATING.isdisjoint(
            found
        )
        allowed = _DELAYS if given != "reassign" else word_set("budget already")
        stated = stated or bool(re.match(r"(?:still )?(?:waiting (?:on|for)|need (?:more|to|the)) ", said))
        return (
            stated
            and not (refuses and given != "deferred")
            and not cautions.may_qualify(said, allowed | offer.keywords)
        )
    if cautions.may_qualify(
        said, _PAST_VETTING - {"already", "final", "all"} if found[0] in ("i", "we") else frozenset()
    ):
        return False
    against, favours = not _AGAINST.isdisjoint(found), not _FOR.isdisjoint(found)
    if given == "no":
        return (
            stated
            and not favours
            and "too" not in found
            and not re.search(r"\b(?:ill|will|well|have to)\b", said)
        )
    if (
        against
        or cautions.names_a_time(said.replace("last week", ""))
        or re.search(r"\b(?:to|a) (?:\w+ )?(?:call|do|see|know)\b", said)
    ):
        return False
    if given == "choice":
        return stated or found[0].endswith("er")
    happened = stated and _PAST.search(said) and not _ABOUT_THE_REPLY.match(said)
    praised = (
        favours
        and (stated or found[0] in _FOR)
        and not re.search(r"\b(?:need|want|like)s? (?!it|this|them|the help)", said)
    )
    return given == "yes" and bool(because or happened or praised) and not re.search(r"\d", said)


def _gives_an_answer(found: list[str], given: str, offer: OfferedAnswers) -> bool:
    senses = _ANSWERING | (
        {"done"} if given not in ("done", "deferred") and "complete" in offer.kinds else set()
    )
    phrases = (tuple(found[at : at + size]) for at in range(len(found)) for size in (1, 2, 3))
    return any(
        (v.PHRASES.get(phrase) in senses and phrase[0] not in _PAST_VETTING | {"use"})
        or (offer.labels and len("".join(phrase)) > 1 and phrase in offer.names)
        for phrase in phrases
    )


def is_news(said: str, turned: bool) -> bool:
    """Whether it says where the person will be."""
    found = _WHEREABOUTS.match(said)
    if not found or " so " in said or cautions.may_qualify(said, word_set("all until")):
        return False
    return cautions.names_a_time(said) or "today" in said or (turned and said.count(" ") > 2)
