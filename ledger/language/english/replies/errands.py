"""Recognises a request, a question or a piece of news that is for the bot and about no item."""

import re

from ledger.language.english.replies import cautions
from ledger.language.english.replies import vocabulary as v
from ledger.language.english.text import word_set

VERBS = (
    r"book|rebook|reserve|schedule|set up|arrange|organi[sz]e|order|buy(?! in)|print|draft|write|prepare"
    r"|prep|create|send|resend|forward|share|email|text|list|summari[sz]e|invite|update|circulate|post"
    r"|upload|export|file|start|kick off|expedite|follow up|chase|fix|reset|translate|ship|announce"
    r"|onboard|invoice|pull up|dig (?:up|out)|find the|get the latest|submit|ping"
)
# These make idioms, as in "put the brakes on" and "get buy-in", so their object must be the person's own.
_LIGHT_VERBS = r"get|put|find|grab|bring|pull|add|block|show|call|ring|plan|pick up|line up|sort out"
DIARY = (
    r"car|cab|taxi|uber|driver|flights?|train|table|lunch|dinner|breakfast|coffee|drinks|flowers|hotel"
    r"|calendar|diary|schedule|agenda|itinerary|appointment|dentist|weather|passport|parking|room"
    r"|\d+ (?:[ap]m|oclock)|1 1|standup|office"
)
_PERSONAL = re.compile(rf"\b(?:me|my|{DIARY})\b")
_ORDER = re.compile(
    rf"(?:(?:ask|tell|get|remind) (?:\w+ ){{1,3}}to )?(?:{VERBS}) |ask \w+ (?:for the|about (?:my|the)) "
    rf"|(?:thank|wish) (?!you"
    r"|u\b)\w+|(?:i )?(?:need|want) (?:an?|the|some|my) (?!day|minute|bit|while|moment|week|time)|(?:tell"
    r"|let) (?:\w+ ){1,3}(?:im|ill|i am|i will) (?:be|running|on|out|late|in)\b"
)
# Fetching a paper changes nothing, whatever the paper is about.
_FETCH = re.compile(
    r"(?:(?:(?:re)?send|get|find|forward|grab|email) me|resend|pull(?: up| together)?(?=.* (?:numbers"
    r"|figures|report|data"
    r"|list)\b)|(?:get|find|grab)(?= the latest)) (?:the|an?|their|his|her|our|my|last|this|\w+s) "
)
_PAPERS = cautions.TERMS - {"cheaper", "better", "lower"} | word_set("audit review legal signed final")
# A second clause may say anything: "send me the agenda and I'll let you know".
_RUNS_ON = re.compile(
    rf"\bso\b|\band (?!(?:the |my |an? )?\w+(?:$| (?:to|for|from|on|at|in|next|this|know)\b)|(?:{VERBS}"
    r"|thank) )"
)
_NEWS = re.compile(
    r"(?:the|my|our) (?!answer|first|second|last|other)(?:\w+ ){1,3}(?:is|are|was|has|keeps) \w+ \w+"
)
# Verbs that would weigh or stop an answer do not, when their object is the person's own day.
_OWN_DAY = re.compile(
    r"(?:move|push|cancel|reschedule|clear|check(?: if| whether| when| on| me in for)?|confirm|change"
    r"|shift|bump|hold|look at|drop) (?=(?:my|tomorrows|todays"
    rf"|the(?= \d+ [ap]m| \w+ (?:sync|meeting))) (?:\w+ ){{0,2}}(?:{DIARY}|meetings?|sync|calls?|trip"
    r"|morning|afternoon|inbox)\b)|(?:find out|look up|tell me|let me know|remind me) (?=(?:what|when"
    rf"|where|who)s? )\w+ |look up |drop me |(?:look into|check) (?=(?:the )?(?:{DIARY})\b)"
)
_QUESTION = re.compile(
    r"(?:(?P<open>(?:what|when|where|who)s?|which|how (?:many|long|do i|is|did))|is|are|was|did|has|am|any"
    r"|does|(?:do|have) (?:you|we|i|they))(?: time is it)? "
)
_ARRIVAL = re.compile(
    rf"(?:did|have) you (?:{VERBS}|sent|booked)\b|(?:did|has) the .* (?:(?:come|gone?) (?:back|in|out)"
    r"|arrived?)$|(?:did|has|have|is|are) my "
)
_WHEREABOUTS = re.compile(
    r"(?:im|i am|ill be|i will be) (?:out|off|away|back|ooo|wfh|travell?ing|flying|working from|on leave"
    r"|in|at|running late|on (?:an?|the|holiday|vacation|pto) (?!fence)\w*|offline|unreachable)\b"
)
# Before a plain time, these tie nothing to an answer.
_TIMED = re.compile(
    r"\b(?:before|after|until) (?=\d|lunch|dinner|noon|\w+day\b|my (?:flight|trip))|\bfirst thing\b"
    r"|\ball hands\b|(?<=[ap]m )or (?=\d)|\brunning late\b|\bhalf an hour\b|\bstopped working\b"
    r"|\bparking permit\b|\b(?:call|meeting|lunch) with (?:the )?(?:bank|lawyers?|auditors?)\b"
)


def is_own_day(said: str) -> bool:
    return bool(_OWN_DAY.match(said))


def is_errand(said: str, *, turned: bool, politely: bool, alone: bool, requested: bool) -> bool:
    """`turned` means that a word such as "also" opens it, and `alone` that it stands by no answer.

    `requested` means that an order here is a request of its own, and no term of a yes.
    """
    if own_day := _OWN_DAY.match(said):
        return _is_harmless(said[own_day.end() :], word_set("later"))
    if _NEWS.match(said):
        return (
            alone
            and _is_harmless(said)
            and all(v.PHRASES.get((w,)) not in ("yes", "ok", "done") for w in said.split())
        )
    if asked := _QUESTION.match(said):
        personal = re.search(rf"\b(?:{DIARY})\b|^what time|^do i have anything", said)
        if asked["open"]:
            personal = personal or re.search(r"\b(?:my|meeting)\b", said)
        new = alone or personal or (turned and (asked["open"] or _ARRIVAL.match(said)))
        return (
            bool(new)
            and said.count(" ") > 1
            and _is_harmless(said[asked.end() :].replace("anything", "", bool(personal)))
        )
    if _WHEREABOUTS.match(said):
        placed = cautions.names_a_time(said) or "today" in said or ((turned or alone) and said.count(" ") > 2)
        return placed and _is_harmless(said, word_set("all until"))
    if _FETCH.match(said):
        return _is_harmless(said, _PAPERS)
    if said.startswith("remind me "):
        errand = said.partition(" to ")[2] or ("".join(re.findall(r" about (?:my|\w+s) .*", said)))
        return bool(errand) and not errand.startswith("do") and _is_harmless(said, word_set("bank"))
    if re.match(r"(?:call|ring|text|email|get|let) me\b(?! (?:an?|the|some|\d+) )", said):
        return False  # it may be about the answers
    if turned and re.match(r"(?:let|tell) (?:\w+ ){1,2}(?:know )?(?:that )?i have ", said):
        return _is_harmless(said) and cautions.names_a_time(said)
    own = bool(_PERSONAL.search(said))
    if _ORDER.match(said) or ((own or alone) and re.match(rf"(?:{_LIGHT_VERBS}) ", said)):
        return (requested or own or alone) and _is_harmless(said)
    # Beside an answer, an unknown verb may be one of stopping.
    return politely and alone and " " in said and _is_harmless(said)


def runs_on(said: str) -> bool:
    return bool(_RUNS_ON.search(said))


def points_back(said: str) -> bool:
    return not is_own_day(said) and cautions.points_back(_QUESTION.sub("", said, 1))


def _is_harmless(said: str, allowed: frozenset[str] = frozenset()) -> bool:
    if re.search(r"\b(?:send|ship|put|get) (?:\w+ ){1,3}back\b", said):
        return False
    return not cautions.may_qualify(_TIMED.sub("", said).replace("a reply to", ""), allowed)
