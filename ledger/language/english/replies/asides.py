"""Finds a clause that leaves the answers beside it as they are.

It has no mark of `cautions`. That is enough for a statement that `comments` finds to fit the answer. An order
may be an idiom, so it must also have one of the forms in `notes` or `errands`.
"""

import re
from dataclasses import dataclass
from typing import Literal

from ledger.language.english.date_words import MONTHS, WEEKDAYS
from ledger.language.english.replies import cautions, comments, errands, notes
from ledger.language.english.replies.atoms import QUIET, VERDICTS, Atom, phrase_at
from ledger.language.english.replies.offer import OfferedAnswers
from ledger.language.english.replies.quotes import ReplyLine
from ledger.language.english.replies.statements import is_statement
from ledger.language.english.text import TOKEN, word_set, words
from trueup.cards import Answer

_SENTENCE = re.compile(r"(?:p\.s\.?|[\w'@#&/,:() -]|\.(?=\w))++(?:[?!;]++|\.(?!\.)|$|(?=[^\x00-\u2300]))")
_NEXT_ITEM = re.compile(r"(?:,| -|,? and) (?:#|item )?(\d\d?)(?:[.):]? |[.):]?$)| #?(\d\d?)[.):] (?=\D)")
_PAUSE = re.compile(r"(?:,| -) (?!(?:please|pls|thanks|would you|will you|should anyone ask)\W*$|\d{4}\b)")
_LONGEST = 300
_MOST_SENTENCES = 20
_NEW_TOPIC = re.compile(
    r"(?:(?:and|oh(?! and)|ok|plus) ){0,2}(?P<turn>(?:(?:oh and|also|incidentally|heads up|btw|by the way"
    r"|fyi|ps|p s"
    r"|(?:one (?:more|other)|another) thing|while (?:youre at it|i have you|i remember|i think of it)"
    r"|before i forget"
    r"|(?:if|when) you (?:have|get) a (?:moment|minute|sec|second|chance)"
    r"|quick (?:q|question)|(?P<apart>(?:separately|(?:quite |totally )?unrelated(?:ly)?"
    r"|(?:on )?(?:an? )?(?:totally |completely )?(?:other|another"
    r"|separate|different|unrelated) (?:note|topic|subject|question|thing|matter))(?: but)?)) ){1,2})?"
)
_ASKING = re.compile(
    r"(?:(?:please|pls|plz|kindly|just|do(?! (?:you|we|i|they|not|it|th\w+)\b)) )?"
    r"(?:(?P<politely>(?:can|could|would|will|might) (?:you|u|someone)"
    r"|i need you to) |(?:(?:make|be) sure (?:to|you)|remember to|dont forget to) )?(?:(?:please|pls|kindly"
    r"|also"
    r"|just) ){0,2}"
)
_THANKS = re.compile(
    r"(?: (?:please|pls|thanks|thx|thank you|too|as well|btw|(?:would|will) you|(?:if|should) anyone asks?"
    r"|when you (?:can|have (?:it|them)|get a \w+"
    r"|have a \w+)))+$"
)
_LABELLED = re.compile(
    r"(?:(?:with|add|put|include) (?:a |the )?)?(?:note|memo|comment|reason|ref)(?: for \w+)?(?::| -) "
    r"|(?:add|include|with) a note (?:that|saying) "
)
_COUNTED = re.compile(
    r"(?<![\w:/.#-])#?(\d\d?)(?![\w:/]|\.\d| ?[ap]\.?m| (?:people|mins?|minutes|slides|heads|years|o'clock"
    r"|hours?|nights?))"
)
_HAS_OBJECT = re.compile(r"(?:\w+ ){1,3}(?:the|an?|some|their|his|her|our|about) ")
_FUNCTION_WORDS = word_set("to for and is was on in at with from by over please")

_GROUPS = word_set("team board customer client")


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
    opens: Literal["clause", "line", "message"] = "message"
    answer: tuple[str, ...] = ()  # the words of that answer
    same_sentence: bool = False


def find_aside(line: str, start: int, setting: Setting) -> Aside | None:
    sentence = _SENTENCE.match(line, start, start + _LONGEST + 1)
    if not sentence or len(sentence[0]) > _LONGEST or re.search(r"[^\x00-\u024f]", sentence[0]):
        return None
    items = (m for m in _NEXT_ITEM.finditer(sentence[0]) if int(m[1] or m[2]) in setting.offers)
    text = sentence[0][: next((m.start() for m in items), None)]
    pauses = (m.start() for m in _PAUSE.finditer(text) if setting.opens != "message")
    text = text[: next((at for at in pauses if not _only_leads_in(text[:at])), None)]
    sense = _classify(text, setting)
    return Aside(sense, start + len(text)) if sense else None


def _only_leads_in(text: str) -> bool:
    return bool(_NEW_TOPIC.fullmatch(" ".join(words(text)) + " ") or _LABELLED.fullmatch(f"{text}: "))


def is_another_matter(lines: list[ReplyLine], atoms: list[Atom], offers: dict[int, OfferedAnswers]) -> bool:
    """Whether a message with no answer in it is all requests and questions, and none about the list."""
    courtesies = {atom.text for atom in atoms if atom.sense == "courtesy"}
    sentences = [
        part for line in lines for part in re.split(r"(?<=[.?!]) ", line.text.lower()[: _LONGEST * 3])
    ]
    found = [(find_aside(part, 0, Setting(offers)), part) for part in sentences[:_MOST_SENTENCES]]
    others = [part for aside, part in found if not aside or aside.end < len(part)]
    free = all(line.under is None and len(line.text) < _LONGEST * 3 for line in lines)
    return (
        free
        and len(others) < len(found) == len(sentences)
        and courtesies >= {part.rstrip(".!") for part in others}
    )


def _classify(text: str, setting: Setting) -> Literal["note", "errand"] | None:
    return _known_sense(text, setting) or ("note" if _will_be_put(text, setting) else None)


def _known_sense(text: str, setting: Setting) -> Literal["note", "errand"] | None:
    spoken = _THANKS.sub("", re.sub(r"(?<=would you )mind (\w+)ing\b", r"\1", " ".join(words(text))))
    topic = _NEW_TOPIC.match(spoken)
    asking = _ASKING.match(spoken, topic.end() if topic else 0)
    if not topic or not asking or not (said := spoken[asking.end() :]):
        return None
    if not errands.is_own_day(said) and any(_is_item_number(m, setting) for m in _COUNTED.finditer(text)):
        return None
    if (
        errands.runs_on(said)
        and not is_statement(said)
        and setting.opens != "message"
        and setting.given != "deferred"
    ):
        return None
    turned, politely = bool(topic["turn"]), bool(asking["politely"])
    named = {number for number, offer in setting.offers.items() if _speaks_of(said, offer)}
    own = setting.offer if setting.given else None
    if own and (not named or own.item.number in named) and ("?" not in text or politely):
        if label := _LABELLED.match(text):
            return "note" if notes.is_plain_remark(" ".join(words(text[label.end() :]))) else None
        attached = setting.opens != "line" and not turned and not (politely and " my " in said)
        if notes.is_note(said, setting.given) and (
            attached or cautions.points_back(said) or notes.keeps_books(said)
        ):
            return "note"
        if not turned and _is_comment(text, asking[0] + said, setting, own):
            return "note"
    if errands.points_back(said) or (named and not re.match(r"(?:re)?send me |show me ", said)):
        return None
    alone = setting.opens == "message" or bool(topic["apart"])
    # In "yes, and start in April", the order is a term of the yes.
    added = (topic[0] or asking[0]) and _HAS_OBJECT.match(said) and not cautions.names_a_time(said)
    requested = politely or turned or bool(added) or setting.given not in ("yes", "choice", "")
    if errands.is_errand(said, turned=turned, politely=politely, alone=alone, requested=requested):
        return "errand"
    if turned and "?" not in text and not asking[0] and comments.is_news(said):
        return "errand"
    return "errand" if (turned or setting.given) and notes.is_note(said, "") else None


def _is_comment(text: str, said: str, setting: Setting, own: OfferedAnswers) -> bool:
    if setting.given != "deferred" and _adds_nothing_new(text, setting, own):
        return False
    # On a line of its own, it may be about any of the answers above.
    if setting.opens == "line" and not (comments.praises(said) and comments.explains(said, "yes", own)):
        return False
    return comments.explains(said, setting.given, own, setting.answer)


def _will_be_put(text: str, setting: Setting) -> bool:
    """A yes that cannot be undone is confirmed if it has a note, so the note needs no known form."""
    own, said = setting.offer, " ".join(words(text))
    if not own or setting.given != "yes" or "?" in text or not own.cannot_undo(Answer("approve")):
        return False
    if any(_speaks_of(said, offer) for offer in setting.offers.values() if offer is not own):
        return False
    attached = setting.same_sentence or (setting.opens == "clause" and is_statement(said))
    return attached and not _adds_nothing_new(text, setting, own) and comments.is_free_of_doubt(said, own)


def _adds_nothing_new(text: str, setting: Setting, own: OfferedAnswers) -> bool:
    """Whether it is left to the grammar of answers: it is all verdicts, or names another item's party."""
    others = {word for offer in setting.offers.values() for word in offer.parties} - own.topic
    if not others.difference(MONTHS, WEEKDAYS).isdisjoint(words(text)):
        return True
    at = 0
    while token := TOKEN.search(text, at):
        sense, at = phrase_at(text, token.start()) or ("", token.end())
        known = (
            sense in QUIET | VERDICTS | {"correct", "to"} or token[0] in own.topic or own.is_action(token[0])
        )
        if token[0][0].isalpha() and not known:
            return False
    return True


def _is_item_number(figure: re.Match[str], setting: Setting) -> bool:
    before = figure.string[: figure.start()]
    counts = before.endswith(" at ") or (
        before.endswith(" for ") and re.search(rf"\b(?:{errands.DIARY})\b", before)
    )
    return int(figure[1]) in setting.offers and not counts


def _speaks_of(said: str, offer: OfferedAnswers) -> bool:
    """In "the board meeting", "board" only describes something else."""
    found = re.sub(r"\b(?:his|her|their) \w+", "", said).split() or [""]
    return any(
        word in offer.keywords
        and (word not in _GROUPS or after in offer.keywords)
        and (word,) not in offer.names
        and (after in _FUNCTION_WORDS or after in offer.keywords)
        for word, after in zip(found, [*found[1:], "to"], strict=True)
    )
