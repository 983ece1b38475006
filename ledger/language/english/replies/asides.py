"""Recognises a request or a question of its own, which leaves the answers beside it as they are.

It must have the form of one, and no mark of `cautions`. Having no such mark is not enough.
"""

import re
from dataclasses import dataclass
from typing import Literal

from ledger.language.english.replies import cautions, comments
from ledger.language.english.replies.atoms import Atom
from ledger.language.english.replies.offer import OfferedAnswers
from ledger.language.english.replies.quotes import ReplyLine
from ledger.language.english.text import word_set, words

_SENTENCE = re.compile(r"(?:p\.s\.?|[\w'@#&/,:() -]|\.(?=\w))++(?:[?!;]++|\.(?!\.)|$|(?=[^\x00-\u2300]))")
_NEXT_ITEM = re.compile(r"(?:,| -|,? and) (?:#|item )?(\d\d?)(?:[.):]? |[.):]?$)| #?(\d\d?)[.):] (?=\D)")
_LONGEST = 300
_NEW_TOPIC = re.compile(
    r"(?:(?:and|oh|ok|plus) ){0,2}(?:(?P<turn>(?:also|btw|by the way|fyi|ps|p s|(?:one (?:more|other)"
    r"|another) thing|while (?:youre at it|i have you|i remember)|separately|unrelated(?:ly)?|quick (?:q"
    r"|question)|(?:on )?(?:an? )?(?:other|another|separate|different|unrelated) (?:note|topic|subject"
    r"|question|thing)) ){1,2})?"
)
_ASKING = re.compile(
    r"(?:(?:please|pls|plz|kindly|just) )?(?:(?P<politely>(?:can|could|would|will) (?:you|u|someone)"
    r"|i need you to) |(?:(?:make|be) sure (?:to|you)|remember to|dont forget to) )?(?:(?:please|pls|also"
    r"|just) ){0,2}"
)
_THANKS = re.compile(
    r"(?: (?:please|pls|thanks|thx|thank you|too|as well|btw|when you (?:can|get a \w+|have a \w+)))+$"
)
_ERRANDS = (
    r"book|rebook|reserve|schedule|set up|arrange|organi[sz]e|order|buy|find|get|grab|bring|print|draft"
    r"|write|prepare|prep|make|create|add|put|block|pull|dig|send|resend|forward|share|email|text|show"
    r"|list|summari[sz]e|call|ring|chase|invite|remind|update|circulate|post|upload|file|start|kick off"
    r"|raise|expedite|follow up|plan|renew"
)
_DIARY = (
    r"car|cab|taxi|uber|driver|flights?|train|table|lunch|dinner|breakfast|coffee|drinks|flowers|hotel"
    r"|calendar|diary|schedule|agenda|itinerary|appointment|dentist|weather|passport|parking|room"
    r"|\d+ [ap]m|1 1|standup"
)
_ERRAND = re.compile(rf"(?:{_ERRANDS}) ")
_PERSONAL = re.compile(rf"\b(?:me|my|{_DIARY})\b")
# Verbs that would weigh or stop an answer do not, when their object is the person's own day.
_OWN_DAY = re.compile(
    rf"(?:move|push|cancel|reschedule|clear|check|confirm|change|shift|bump|hold) (?=(?:my|tomorrows|todays) "
    rf"(?:\w+ ){{0,2}}(?:{_DIARY}|meetings?|calls?|trip|morning|afternoon)\b)"
)
_QUESTION = re.compile(
    r"(?:(?P<open>(?:what|when|where|who|how)s?|which)|is|are|was|do|does|did|has|have|am"
    r"|any)(?: time is it)? "
)
_WHO = r"(?:the |my |our )?\w+(?: \w+){0,3}?"
_ORDERED = re.compile(
    rf"(?:tell|ask|remind|get) {_WHO} to (?P<what>.+)|have {_WHO} (?P<bare>(?:{_ERRANDS}) .+)"
)
_TOLD = re.compile(
    rf"(?:(?:tell|inform|notify|email|ping|message|remind) {_WHO}|let {_WHO} know)"
    r"(?:(?: that)? (?P<what>(?:i|im|ill|ive|we|were|well|weve|it|its|this|hes|shes|he|she|they|theyre|the"
    r"|thanks|thank|sorry|congrats|good|great|nice)\b.*))?"
)
_OUTCOME = re.compile(
    r"(?:it|its|this|i|ive|we|weve)(?: is| has been| been)? (?:a )?(?P<verdict>\w+)(?: it)?"
)
_OUTCOMES = {"yes": "approved yes go", "no": "declined rejected no", "done": "done finished complete"}
_COURTESY = re.compile(
    r"(?:cc|bcc|copy|copy in|loop in|thank|congratulate|apologi[sz]e to|(?:say|with|pass on) (?:my |our "
    rf"|an? )?(?:thanks|sorry|hi|congrats|well done|apology|apologies)|(?:loop|keep) {_WHO} (?:in|posted"
    rf"|informed|updated)|give {_WHO} a heads up|(?:send|include|add)(?: \w+){{0,2}} (?:an?|my|our"
    r"|the) (?:\w+ )?(?:apology|apologies|thanks|note|receipt|confirmation|copy|remittance))\b(?P<what>.*)"
)
_REPORT_BACK = re.compile(
    r"(?:let me know|lmk|tell me|ping me|text me) (?:when|once) (?:it|its|thats|this is|that is)(?: is"
    r"| has)? (?:done|sent|paid|through|gone(?: through| out)?|goes (?:through|out)|lands|booked|processed)"
)
_BOOKS = (
    r"(?:budget|cost cent(?:re|er)|code|po|project|ledger|line|(?:company|corporate) card|amex|opex|capex)"
)
_IT = r"(?: it| this| that| them| this one)?"
_BOOKKEEPING = re.compile(
    rf"(?:(?:charge|bill|code|expense|allocate){_IT} (?:to|under|against|as)|(?:book|file|log|tag|record"
    rf"|put){_IT} (?:under|against)) (?P<head>.+)|(?:use|quote|reference|(?:book|put|take|pay|fund"
    rf"|charge){_IT}(?: (?:to|on|from|out of))?) (?P<book>(?:\w+ ){{0,4}}{_BOOKS}(?: \w+){{0,3}})"
)
_LABELLED = re.compile(
    r"(?:(?:with|add|put|include) (?:a |the )?)?(?:note|memo|comment|reason|ref)(?: for \w+)?(?::| -| that"
    r"| saying) "
)
_COUNTED = re.compile(
    r"(?<![\w:/.#-])#?(\d\d?)(?![\w:/]|\.\d| ?[ap]\.?m| (?:people|mins?|minutes|o'clock|hours?|nights?))"
)
_FUNCTION_WORDS = word_set("to for and is was on in at with from by over please")


@dataclass(frozen=True)
class Aside:
    """A `note` belongs to the item before it. An `errand` is for the bot."""

    sense: Literal["note", "errand"]
    end: int


@dataclass(frozen=True)
class Setting:
    """Where a clause stands. `given` is the kind of answer that it follows, if it follows one."""

    offers: dict[int, OfferedAnswers]
    offer: OfferedAnswers | None = None
    given: str = ""
    opens: Literal["clause", "sentence", "line", "message"] = "message"


def find_aside(line: str, start: int, setting: Setting) -> Aside | None:
    sentence = _SENTENCE.match(line[: start + _LONGEST + 1], start)
    if not sentence or len(sentence[0]) > _LONGEST or re.search(r"[^\x00-\u024f]", sentence[0]):
        return None
    items = (m for m in _NEXT_ITEM.finditer(sentence[0]) if int(m[1] or m[2]) in setting.offers)
    text = sentence[0][: next((m.start() for m in items), None)]
    if sense := _classify(text, setting):
        return Aside(sense, start + len(text))
    # A note may be followed by the next answer, by name.
    text, comma, _ = text.partition(", ")
    return Aside("note", start + len(text)) if comma and _classify(text, setting) == "note" else None


def is_another_matter(lines: list[ReplyLine], atoms: list[Atom], offers: dict[int, OfferedAnswers]) -> bool:
    """Whether a message with no answer in it is all requests and questions, and none about the list."""
    courtesies = {atom.text for atom in atoms if atom.sense == "courtesy"}
    sentences = [
        part for line in lines for part in re.split(r"(?<=[.?!]) ", line.text.lower()[: _LONGEST * 3])
    ]
    spoken = [part for part in sentences if part.rstrip(".!") not in courtesies]
    free = all(line.under is None and len(line.text) < _LONGEST * 3 for line in lines)
    asides = ((find_aside(part, 0, Setting(offers)), part) for part in spoken)
    return free and bool(spoken) and all(aside and aside.end == len(part) for aside, part in asides)


def _classify(text: str, setting: Setting) -> Literal["note", "errand"] | None:
    spoken = _THANKS.sub("", " ".join(words(text)))
    topic = _NEW_TOPIC.match(spoken)
    asking = _ASKING.match(spoken, topic.end() if topic else 0)
    if not topic or not asking or not (said := spoken[asking.end() :]):
        return None
    turned = bool(topic["turn"]) or setting.opens == "message"
    named = {number for number, offer in setting.offers.items() if _speaks_of(said, offer)}
    if not _OWN_DAY.match(said) and any(_is_item_number(text, m, setting) for m in _COUNTED.finditer(text)):
        return None
    own = setting.offer if setting.given else None
    if own and (not named or own.item.number in named) and ("?" not in text or asking["politely"]):
        if label := _LABELLED.match(text):
            return "note" if _is_plain(" ".join(words(text[label.end() :]))) else None
        attached = setting.opens in ("clause", "sentence") and not topic["turn"]
        if _keeps_books(said) or (
            _passes_word(said, setting.given) and (attached or cautions.points_back(said))
        ):
            return "note"
        if attached and not asking.end() > topic.end() and comments.explains(spoken, setting.given, own):
            return "note"
    if cautions.points_back(_QUESTION.sub("", said, 1)) or (
        named and not re.match(r"(?:re)?send me |show me ", said)
    ):
        return None
    is_own = _is_request(said, turned, bool(asking["politely"])) or _is_question(said, turned)
    is_own = is_own or (not asking.end() > topic.end() and comments.is_news(said, turned))
    return "errand" if is_own else None


def _is_item_number(text: str, figure: re.Match[str], setting: Setting) -> bool:
    before = text[: figure.start()]
    counts = before.endswith(" at ") or (before.endswith(" for ") and re.search(rf"\b(?:{_DIARY})\b", before))
    return int(figure[1]) in setting.offers and not counts


def _speaks_of(said: str, offer: OfferedAnswers) -> bool:
    """In "the board meeting", "board" only describes something else."""
    found = re.sub(r"\b(?:his|her|their) \w+", "", said).split() or [""]
    return any(
        word in offer.keywords and (after in _FUNCTION_WORDS or after in offer.keywords)
        for word, after in zip(found, [*found[1:], "to"], strict=True)
    )


def _is_plain(said: str, allowed: frozenset[str] = frozenset()) -> bool:
    """A note is about the item, so a time or a figure in it may be a term of the answer."""
    figures = re.search(r"\d", said) and "figures" not in allowed
    return not (figures or cautions.names_a_time(said) or cautions.may_qualify(said, allowed))


def _keeps_books(said: str) -> bool:
    found = _BOOKKEEPING.fullmatch(said)
    where = re.sub(r"\bq \d\b", "", found["head"] or found["book"]) if found else ""
    return bool(found) and _is_plain(where, word_set("budget cost card account figures legal"))


def _passes_word(said: str, given: str) -> bool:
    """Whether it asks that someone be told, thanked, or set to work on what was decided."""
    if _REPORT_BACK.fullmatch(said):
        return given != "done"
    if ordered := _ORDERED.fullmatch(said):
        what = ordered["what"] or ordered["bare"]
        carries_out = given == "yes" and re.fullmatch(
            r"(?:go ahead|proceed|pay|process)(?: it)?(?: today| asap| now)?", what
        )
        errand = _ERRAND.match(f"{what} ") and _is_plain(what)
        plain = _is_plain(said.removesuffix(what))
        return plain and bool(carries_out or errand or _keeps_books(what) or _passes_word(what, given))
    if told := _TOLD.fullmatch(said):
        outcome = _OUTCOME.fullmatch(what := told["what"] or "")
        if outcome and outcome["verdict"] in " ".join(_OUTCOMES.values()).split():
            return outcome["verdict"] in _OUTCOMES.get(given, "").split() and _is_plain(
                said.removesuffix(what)
            )
        return _is_plain(said.replace("i said ", ""))
    courtesy = _COURTESY.fullmatch(said)
    return bool(courtesy) and _is_plain(said, word_set("say confirmation"))


def _is_harmless(said: str) -> bool:
    """Before a plain time, "before" and "after" tie nothing to an answer."""
    timed = re.sub(
        r"\b(?:before|after|until) (?=\d|lunch|dinner|noon|\w+day\b|my (?:flight|trip))|\bfirst thing\b",
        "",
        said,
    )
    return not cautions.may_qualify(timed)


def _is_request(said: str, turned: bool, politely: bool) -> bool:
    if own_day := _OWN_DAY.match(said):
        return _is_harmless(said[own_day.end() :])
    if said.startswith("remind me "):
        errand = said.removeprefix("remind me ").partition("to ")[2]
        return bool(errand) and not errand.startswith("do") and _is_harmless(said)
    if re.fullmatch(r"(?:call|ring|text|email|get) me\b(?! an? ).*", said):
        return False  # it may be about the answers
    errand = bool(_ERRAND.match(said) or _passes_word(said, "") or (turned and _TOLD.fullmatch(said)))
    grounds = errand + politely + turned + (errand and bool(_PERSONAL.search(said)))
    return grounds >= 2 and " " in said and _is_harmless(said)


def _is_question(said: str, turned: bool) -> bool:
    opening = _QUESTION.match(f"{said} ")
    if not opening or re.match(r"have (?!you|we|i|they)|do (?!you|we|i|they)", said):
        return False
    own_day = re.search(rf"\b(?:{_DIARY})\b|^what time", said) or (
        opening["open"] and re.search(r"\b(?:my|meeting)\b", said)
    )
    return bool(turned or own_day) and said.count(" ") > 1 and _is_harmless(said[opening.end() :])
