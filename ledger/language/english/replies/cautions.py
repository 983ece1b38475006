"""The marks of words that could be a condition, a hold or a retraction. One is enough for doubt."""

import re

from ledger.language.english.date_words import MONTHS, NEAR_DAYS, WEEKDAYS
from ledger.language.english.replies import vocabulary as v
from ledger.language.english.text import word_set

SUBORDINATING = v.CONDITIONS - {"long"} | word_set(
    "while whilst whether then prior beforehand case meanwhile"
)
NEGATING = v.NEGATIONS | word_set(
    "nobody doesnt didnt wasnt arent werent havent hasnt shouldnt wouldnt couldnt barely hardly rarely"
)
HEDGING = word_set(
    """maybe perhaps probably possibly might may should could would must think guess reckon hope hoping wish
    sure unsure seems apparently supposedly allegedly ideally hopefully somehow hmm obviously totally whatever
    lol haha kidding joking joke jk sarcasm sarcastic theory principle fence actually instead rather tbd tbc
    mean meant said says saying told heard according claims claimed assumed lied pretend typed"""
)
REACHING = v.SCOPES - {"earlier", "same"} | word_set("yet still already again later ahead item items")
_OF_THE_REPLY = word_set("answer reply vote yes why undecided regrets whichever needs requires required word")
# The terms of a deal. Words about them may change what was approved.
TERMS = word_set(
    """pay pays paid paying payment payout wire transfer money cash funds spend spending budget amount price
    cost costs rate fee fees total half partial part percent cap capped max maximum limit less lower cheaper
    smaller shorter reduce reduced cut split discount instalments installments credit voucher deposit account
    bank card terms net minus bids better currency dollars euros pounds monthly annual annually"""
)
_MARKS = SUBORDINATING | NEGATING | HEDGING | REACHING | TERMS | _OF_THE_REPLY
_WEIGHING = re.compile(
    r"\b(?:h[oe]ld|wait|await|paus|stop|halt|cancel|fr[eo]+z|delay|defer|postpon|suspend|shelv|stall"
    r"|block(?:ed|er)|park(?:ed)?\b|sits?\b|sleep|slow|scra[pt]|undo|rever[st]|revok|rescind|retract"
    r"|withdr|void|ignor|disregard|forget|abort|kill|nix|belay|overrul|dispute|reject|declin|den[yi]|refus"
    r"|veto|object|approv|authori[sz]|agree|disagree|consent|permi[st]|bless|sign|countersign|okay|ok\b"
    r"|green ?light|clear(?:ed|ance)|review|check|double|verif|confirm|validat|vet|audit|investigat"
    r"|inspect|evaluat|assess|justif|explain|look|decid|decision|discuss|talk|consider|reconsider|rethink"
    r"|revisit|think|thought|minds?\b|opinion|views?\b|input|weigh(?!t)|second|back (?:to|out|off)|brakes?\b"
    r"|pin\b|ice\b|plug|burner|board with|on board|final(?! (?:agenda|version|list|report|deck))|say\b|quote"
    r"|(?:re)?negotiat|compar|alternativ|proof|prove|evidence|legal|lawyer|counsel|complian|fraud|risk"
    r"|doubt|concern|worr|question|problem|issues?\b|mistak|accident|wrong|error|typos?\b|oops|misclick"
    r"|pocket"
    r"|test|provisional|tentativ|premature|proceed|process|execut|(?:his|her|their|your|\w+s) call\b"
    r"|call(?:ed)? (?:it |this |that )?off|run\w* (?:\w+ ){1,3}(?:by|past))"
)
_POINTING = re.compile(
    r"\b(?:it|its|itll|thats|them|one|ones|(?:this|that)(?! (?:i|im|week|weekend|month|morning|afternoon"
    r"|evening)))\b"
)
_TIMES = {*WEEKDAYS, *MONTHS, *NEAR_DAYS} - {"today", "may"} | word_set(
    "next week weeks month months quarter year days soon eventually q"
)


def weighs(said: str) -> bool:
    """Whether it speaks of stopping, checking or deciding something."""
    return bool(_WEIGHING.search(said))


def points_back(said: str) -> bool:
    return bool(
        _POINTING.search(re.sub(r"\b(?:ask|tell|get|ping|chase) it (?:to|about|for)", "", said))
    )  # the IT department


def names_a_time(said: str) -> bool:
    return not _TIMES.isdisjoint(said.split())


def may_qualify(said: str, allowed: frozenset[str] = frozenset()) -> bool:
    rest = [word for word in said.split() if word not in allowed]
    return not _MARKS.isdisjoint(rest) or weighs(" ".join(rest))
