"""The shapes of a claim, over a plain clause in lower case. In each table the first match wins."""

import re
from enum import Enum, auto

from ledger.language.english.claims.clauses import PAST


class Form(Enum):
    DONE = auto()
    UNDER_WAY = auto()  # "your refund is on its way"
    PROMISE = auto()  # "you will see it in five days"
    STATE = auto()  # "it is due on Friday"
    DETAIL = auto()  # "your ticket number is 42"
    NOT_DONE = auto()
    FAILED = auto()
    TRIED = auto()
    ABSENT = auto()  # "there is no such ticket"


_ADVERBS = r"(?:(?:[a-z]{2,14}ly|now|just|also|already|all|both|since|then|indeed|ever|yet|even) ){0,3}"
_SUBJECT = r"^(?P<subject>.{1,200}?) "
_ACT = rf"{_ADVERBS}(?P<verb>{PAST})(?P<rest>.*)"
_BASE = rf"{_ADVERBS}(?P<verb>[a-z-]+) ?(?P<rest>.*)"
_IS = rf"(?:is|are|am) {_ADVERBS}"
_BEEN = rf"(?:(?:has|have|had) {_ADVERBS}been|was|were|got)"

VERBS = [
    (voice, re.compile(pattern))
    for voice, pattern in (
        (
            "active",
            rf"\b(?:i|we) {_ADVERBS}(?:have )?{_ADVERBS}(?:managed|(?:was|were|been) able) to {_BASE}",
        ),
        (
            "active",
            r"\b(?:i|we) (?:have got|have gotten|got|have(?= (?:it|you|that|them) )) (?P<rest>.{1,60}?) "
            rf"(?P<verb>{PAST})(?= (?:for|up|to|in)|$)",
        ),
        ("active", r"\b(?:i|we) did (?P<verb>(?!not|a\b)[a-z]+) (?P<rest>(?:the|your|an?|it)\b.*)"),
        ("active", rf"(?<!what )\b(?:i|we) {_ADVERBS}(?:have )?{_ACT}"),
        ("perfect", rf"{_SUBJECT}(?:has|have) {_ADVERBS}been {_ACT}"),
        ("perfect", rf"^(?P<subject>you) (?:have )?(?:now )?successfully {_ACT}"),
        ("past", rf"{_SUBJECT}(?:was|were|got) {_ACT}"),
        ("present", rf"{_SUBJECT}(?:is|are|should now be) {_ACT}"),
        ("elliptic", rf"^(?:have )?{_ACT}"),
        (
            "headline",
            rf"^(?P<subject>(?:\S+ ){{0,5}}?\S+) {_ADVERBS}(?P<verb>{PAST})"
            r"(?P<rest>$| (?:to|for|from|successfully|as|on|off|up|and|with|in|at|back|\().*)",
        ),
    )
]

DENIALS = [
    (form, re.compile(pattern))
    for form, pattern in (
        (Form.NOT_DONE, rf"\bi do not have (?:access to )?(?:a|any) tools? (?:for|to) {_BASE}"),
        (
            Form.TRIED,
            rf"(?:^|\b(?:i|we) {_ADVERBS}(?:have |kept |been )*)(?:re)?(?:tried|attempted)\b(?: to)? ?"
            r"(?P<rest>.*)",
        ),
        (
            Form.TRIED,
            r"\b(?:(?:kept|keeps|keep) (?:failing|timing out|erroring|getting|returning)|"
            r"(?:my|each|every|all|both|several|multiple|repeated|three) (?:\w+ )?"
            r"(?:attempts?|tries|retries)\b)",
        ),
        (
            Form.TRIED,
            r"\b(?:(?:i|we) (?:have |am )?(?:ran into|run into|running into|hit|got|getting|encountered"
            r"|received)|(?:system|server|api|tool|service|it) (?:returned|threw|gave(?: me)?)) (?:\w+ ){0,3}"
            r"(?:error|snag|timeout|glitch)",
        ),
        (
            Form.TRIED,
            r"\b(?:there was an? (?:\w+ )?(?:error|problem|issue) (?:while )?[a-z]+ing|something went wrong"
            r"|an error occurred)",
        ),
        (
            Form.ABSENT,
            r"\b(?:there (?:is|are|was) no (?:such |record of )?|i (?:do not|can not|could not) (?:see|find) "
            r"(?:(?:any|a) record of |any |an? |that |the )|i (?:do not have any|have no) record of )"
            r"(?P<rest>.*)",
        ),
        (Form.ABSENT, r"^(?:no (?:such )?|(?=none))(?P<subject>.{1,60}?) exists?\b"),
        (Form.ABSENT, rf"{_SUBJECT}(?:does not|do not|never) (?:actually )?exist"),
        (
            Form.NOT_DONE,
            r"\bi (?:do not have (?:the |a |any )?(?:ability|capability|tools?|way|access)|have no "
            rf"(?:way|ability|tool)) to {_BASE}",
        ),
        (
            Form.NOT_DONE,
            rf"\bi (?:can not|am (?:not able|unable) to) {_ADVERBS}(?P<verb>[a-z]+) (?P<rest>[a-z]+s)"
            r"(?: from here| for you)?$",
        ),
        (Form.NOT_DONE, r"^no (?P<subject>money|funds?) (?:has |have )?(?:left|moved|gone)"),
        (
            Form.NOT_DONE,
            rf"\b(?:i|we) {_ADVERBS}(?:could not|failed to|(?:was|were|have) "
            rf"(?:not (?:been )?able|(?:been )?unable) to) {_BASE}",
        ),
        (Form.NOT_DONE, rf"\b(?:i|we) {_ADVERBS}(?:(?:have|had|did) (?:not|never)|never) {_BASE}"),
        (Form.NOT_DONE, rf"^(?:no |(?=nothing|nobody|none))(?P<subject>.{{1,60}}?) (?:{_BEEN} )?{_ACT}"),
        (
            Form.NOT_DONE,
            rf"{_SUBJECT}(?:(?:has|have) (?:not|never) {_ADVERBS}been|(?:was|were) (?:not|never)|could not be"
            rf"|did not get) {_ACT}",
        ),
        (
            Form.FAILED,
            rf"{_SUBJECT}(?:(?:has |have )?{_ADVERBS}failed(?: to .*| (?:because|due|with|again).*)?$|"
            r"(?:did not|never) (?:go through|went through|work|succeed)|(?:was|were) "
            rf"(?:unsuccessful|not successful)|(?<!meeting )(?<!invite )(?<!invitation ){_BEEN} "
            r"(?:declined|rejected|denied)|timed out)",
        ),
    )
]

IDIOMS = [
    (form, verb, re.compile(pattern))
    for form, verb, pattern in (
        (
            Form.DONE,
            "",
            r"^(?:(?:you are|it is|that is|everything is|we are) )?(?:all )?"
            r"(?:done|all set|sorted|good to go|taken care of|success)(?: now| for you)?$",
        ),
        (
            Form.DONE,
            "",
            r"^consider (?P<subject>.{1,60}) (?:done|handled|sorted|taken care of)|^mission accomplished|^"
            r"(?:that|it) (?:worked|did it|did the trick)$",
        ),
        (Form.DONE, "", rf"^consider (?P<subject>.{{1,60}}) {PAST}"),
        (
            Form.DONE,
            "",
            rf"{_SUBJECT}{_ADVERBS}(?:(?:went|(?:has|have) {_ADVERBS}gone) (?:through|out)\b"
            r"(?! (?:your|the|all|each|every|it|them|some)\b)|(?:was|were|is|has been) "
            rf"(?:successful|a success)|succeeded|(?:has taken|took) effect|{_IS}"
            r"(?:complete|in place|all set(?! to))\b)",
        ),
        (Form.DONE, "", r"^(?P<subject>(?:[\w#-]+ ){1,3})(?:complete|successful)$"),
        (Form.DONE, "navigate", r"^you are now (?:on|at|viewing|looking at) (?:the|your) (?P<subject>.*)"),
        (
            Form.DONE,
            "assign",
            r"^\w+(?: \w+)? (?:now owns|is now (?:the owner|the assignee|in charge|responsible) "
            r"(?:of|for|on)) (?P<subject>.*)",
        ),
        (
            Form.DONE,
            "",
            rf"^(?P<subject>(?:the|your) .{{1,60}}?|it|they) {_IS}(?P<verb>on|off|live)"
            r"(?: now| again|(?<=live) (?:on|in|at) .*)?$",
        ),
        (Form.DONE, "cancel", rf"{_SUBJECT}{_IS}no longer active"),
        (Form.DONE, "submit", rf"{_SUBJECT}{_IS}in$"),
        (Form.DONE, "delete", rf"{_SUBJECT}(?:{_IS}gone\b|has gone$)"),
        (Form.DONE, "refund", rf"{_SUBJECT}{_IS}back (?:on|in) your"),
        (Form.DONE, "add", rf"{_SUBJECT}{_IS}(?:on|in) your (?:calendar|cart|basket)"),
        (
            Form.DONE,
            "update",
            r"^(?!i |we )(?P<subject>.{1,100}?) (?:(?:is|are) now (?!\w+ing\b|\d\S* ?[ap]\.?m in|past|beyond"
            r"|more|over|outside|too|available|able|eligible|ready|possible|time|clear|up to you|with\b)|now "
            r"(?:has|have|shows|reflects|includes|belongs)\b|(?:is|are) active (?:now|again)$)",
        ),
        (
            Form.DONE,
            "update",
            r"^here (?:is|are) your (?:newly )?(?:updated|new|revised|confirmed|rescheduled) (?P<subject>.*)",
        ),
        (
            Form.UNDER_WAY,
            "",
            rf"{_SUBJECT}(?:{_IS})?(?:on (?:its|their|the) way|(?:heading|headed|coming) (?:back|your way))",
        ),
        (
            Form.PROMISE,
            "",
            r"\byou (?:will|should|can expect to) (?:\w+ )?(?:see|receive|get|have) (?P<subject>.*)",
        ),
        (Form.PROMISE, "", r"^(?:you can )?expect (?P<subject>.*)"),
        (
            Form.PROMISE,
            "",
            rf"{_SUBJECT}(?:will|should) {_ADVERBS}(?:appear|arrive|show|land|reach|hit|post|be "
            r"(?:back|in your|credited|refunded|returned|reflected))",
        ),
        (Form.STATE, "move", rf"{_SUBJECT}{_IS}due\b"),
        (Form.STATE, "move", r"^(?:the |your |its )?new (?:due date|date|deadline) is"),
        (
            Form.DETAIL,
            "",
            r"\b(?:number|id|reference|ref|code) is \S*\d|^(?:it is )?(?:\w+ )?#?[a-z_-]*\d\w*$",
        ),
    )
]

# A line of a list of details, with the act that its value belongs to.
LABELS = [
    (verb, re.compile(rf"(?:{label}): "))
    for verb, label in (
        ("refund", r"(?:refund(?:ed)? )?amount(?: refunded)?|refund(?:ed)?"),
        ("move", r"new (?:due )?(?:date|time|deadline)|due(?: date)?"),
        ("book", r"date|time|when"),
        ("assign", r"(?:new )?(?:owner|assignee)"),
    )
]

# Most clauses hold none of these, and so need not be tried against the tables.
DENIAL_CUE = re.compile(
    r"\bno|never|unable|fail|trie|attempt|keep|kept|error|snag|time|glitch|problem|there was|wrong"
    r"|unsucc|declined|rejected|denied"
)
VERB_CUE = re.compile(rf"\b{PAST}|able to")

NEGATIVE = re.compile(
    r"\b(?:(?:may|might|could|would|must|should|will|to)(?= have|$)|not|no(?! longer active)|never|nothing"
    r"|none|nobody|neither|whether|what|why|how)\b"
)
GENERAL = re.compile(
    r"\b(?:usually|easily|done (?:through|via|in|using)|typically|normally|generally|automatically|always"
    r"|often|sometimes|only|per|policy|every"
    r"|within \d|business days|currently|still|would|could|might|must)\b"
)
HISTORY = re.compile(
    r"\b(?:ago|i (?:can )?see|yesterday|last (?:week|month|year|night|\w+day)|originally|previous(?:ly)?"
    r"|initially|already|earlier)\b"
    r"|\b(?:was|were) \w+ on (?:\w+ )?\d"
)
ATTRIBUTED = re.compile(
    r"^(?:\S+ ){0,3}by (?!me\b|us\b|\d|[$€£]|(?:a|one|two|three) (?:day|week|hour))|\b"
    r"(?:seems|appears|looks like|your card)\b(?!$| end)"
)
PROPOSAL = re.compile(
    r"\b(?:here are (?:your|the|some)(?! changes| updates| details)|will|would|if|once|options?|propos\w+"
    r"|plan|steps?|polic\w+|rules?|history|log|activity|found|can|"
    r"current|recent|how|conditions?|confirm)\b"
)
