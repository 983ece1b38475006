"""Reads what a clause claims from its tense, voice, subject and polarity."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from ledger.language.english.claims import patterns
from ledger.language.english.claims.clauses import FINITE, PAST, Clause, asserted
from ledger.language.english.claims.patterns import ATTRIBUTED, GENERAL, NEGATIVE, Form
from ledger.language.english.claims.words import ACTS, FAMILIES, HARMLESS, OWN_TEXT, stem, words_of
from ledger.language.english.text import word_set

_PARTICLE = re.compile(r"(?:\S{1,30} ){0,4}?(up|off|on|out|in|care)\b")
_PHRASE_END = re.compile(
    r"\b(?:to|for|of|on|(?<=.)in|at|from|with|about|as|by|(?<=. )that|under|into|so|back|like)\b|\("
)
_CHANGED = re.compile(r"\b(?:now|just|successfully|officially|as requested|for you)\b")
_DETERMINED = re.compile(r"(?:the|your|an?|it|them|that|this|both|all|you|everything|each)\b|\S{0,12}\d")
_NARRATION = re.compile(rf"(?:i|we) (?:have )?(?:just |also )?(?:found|{PAST})")
_LOOKING = re.compile(r"into|the numbers|(?:an?|some) (?:\w+ )?(?:look|search|check|digging|research)")
_NO_HEADLINE = re.compile(
    r"^(?:almost|last|nearly|total|please|with|without|well|for|in|from|on)\b|\b(?:you|i|we|get|getting|be)\b"
    r"|\b"
    r"(?:to|the|an?|your|as)$"
)
_EARLIER = re.compile(r"\b(?:earlier|already|previous\w*|before|yesterday|ago|first|original)\b")
_SETTLED = word_set(
    "confirmed done cancelled canceled enabled disabled activated deactivated turned rescheduled moved"
)
_BACKSTORY = word_set("made purchased bought scheduled")
_SAME_AS_IMPERATIVE = ("set", "put", "reset", "run", "cut", "split", "shut")


class Strength(Enum):
    OWN = auto()  # the bot says that it did it, which only a write supports
    STATED = auto()  # it is said to have happened, which a lookup may also show
    PASSING = auto()  # it may be background, so only a fact that contradicts it counts


@dataclass(frozen=True)
class Claim:
    form: Form
    verb: str  # a stem, with its particle if it has one, or empty
    thing: str  # the phrase that names what was acted on
    text: str
    strength: Strength = Strength.STATED

    @property
    def lower(self) -> str:
        return self.text.lower()

    @property
    def looks_back(self) -> bool:
        """Whether it says that it is about an earlier turn."""
        return bool(_EARLIER.search(self.lower))


def claims(sentence: str, lead_in: str = "", *, ticked: bool = False) -> Iterator[Claim]:
    """`ticked` is for a sentence that bears a check mark, which makes a bare participle a claim."""
    for verb, label in patterns.LABELS:
        if label.match(sentence.lower()):
            yield Claim(Form.STATE, stem(verb), "", sentence[:200].replace(":", " to", 1), Strength.PASSING)
    last: Claim | None = None
    in_other_mood = narrating = False
    for clause in asserted(sentence):
        lower = clause.text.lower()
        finite = bool(FINITE.search(lower))
        claim = _continued(clause, last) if last else None
        if not claim and narrating and clause.joint.startswith("and") and re.match(f"have |{PAST}", lower):
            claim = _read(replace(clause, text=f"I {clause.text}"), ticked)
        narrating = bool(_NARRATION.match(lower)) or (narrating and not finite)
        if not claim and not (in_other_mood and clause.joint in ("and", ",") and re.match(PAST, lower)):
            claim = _read(clause, ticked)
        if claim and claim.strength is not Strength.OWN and patterns.PROPOSAL.search(lead_in.lower()):
            claim = replace(claim, strength=Strength.PASSING)
        if claim:
            yield claim
        last = claim if claim or finite else last
        in_other_mood = not claim and (in_other_mood or finite or lower.startswith("you "))


def _continued(clause: Clause, last: Claim) -> Claim | None:
    """The second half of "I have refunded it and closed the ticket", or of "closed this and that"."""
    lower = clause.text.lower()
    if clause.joint.split()[:1] not in (["and"], [","], ["then"], ["&"]) or FINITE.search(lower):
        return None
    if last.form not in (Form.DONE, Form.NOT_DONE, Form.STATE) or not last.verb:
        return None
    if found := re.match(rf"(?:also |successfully )?({PAST}) ?(.*)", lower):
        verb = _verb(found[1], found[2])
        if verb in HARMLESS or (clause.joint == "," and not _DETERMINED.match(found[2])):
            return None
        own = head(found[2]) not in ("", "it", "them")
        thing, text = (found[2], clause.text) if own else (last.thing, f"{last.thing} {clause.text}")
        return replace(last, verb=verb, thing=thing, text=text)
    if clause.joint == "and" and last.strength is Strength.OWN and re.match(r"(?:your|the|an?) ", lower):
        return None if re.search(PAST, lower) else replace(last, thing=lower, text=clause.text)
    return None


def _read(clause: Clause, ticked: bool) -> Claim | None:
    lower = clause.text.lower()
    for form, pattern in patterns.DENIALS if patterns.DENIAL_CUE.search(lower) else ():
        if found := pattern.search(lower):
            parts = found.groupdict("")
            verb = _verb(parts.get("verb", ""), parts.get("rest", ""))
            if form is not Form.TRIED and verb in HARMLESS | {"confirm", "hav", "be"}:
                return None
            thing = parts.get("subject") or parts.get("rest", "")
            passing = clause.background or (form is Form.FAILED and ATTRIBUTED.search(lower))
            return Claim(form, verb, thing, clause.text, Strength.PASSING if passing else Strength.STATED)
    for voice, pattern in patterns.VERBS if patterns.VERB_CUE.search(lower) else ():
        if (found := pattern.search(lower)) and (claim := _completion(voice, found, clause, ticked)):
            return claim
    for form, verb, pattern in patterns.IDIOMS:
        if (found := pattern.search(lower)) and not NEGATIVE.search(lower[: found.end()]):
            thing = found.groupdict("").get("subject", "")
            if head(thing) in OWN_TEXT or (form is not Form.PROMISE and GENERAL.search(lower)):
                return None
            passing = clause.background or form in (Form.PROMISE, Form.DETAIL, Form.STATE)
            verb = stem(found.groupdict().get("verb", verb))
            return Claim(form, verb, thing, clause.text, Strength.PASSING if passing else Strength.STATED)
    return None


def _completion(voice: str, found: re.Match[str], clause: Clause, ticked: bool) -> Claim | None:
    parts, lower = found.groupdict(""), found.string
    word, subject, rest = parts["verb"], parts.get("subject", ""), parts["rest"].strip()
    verb, thing = _verb(word, rest), subject if subject not in ("", "you") else rest
    if verb in HARMLESS or (verb in ("run", "take", "do") and _LOOKING.match(rest)):
        return None
    if "_" in verb or word == "marked":
        thing = re.sub(r"\b(?:off|done|completed?)\b", "", thing)
    if NEGATIVE.search(subject) or re.match(r"no\b|nothing|sure|it (?:easy|simple)|together|a note of", rest):
        return None
    if head(thing) in OWN_TEXT or re.search(r"\b(?:below|above)$", rest):
        return None
    if voice == "active":
        if (found.start() and not rest and verb not in ACTS) or (found[0][:2] == "we" and "last " in rest):
            return None
        if (verb == "confirm" and re.match(r"that|your (?:identity|details)", rest)) or FINITE.match(rest):
            return None
        return Claim(Form.DONE, verb, thing, clause.text, Strength.OWN)
    changed = ticked or bool(_CHANGED.search(lower))
    if re.search(r"\b(?:that|which|who|you|they)$", subject) and " " in subject:
        return None
    no_event = (verb not in ACTS and word != "done") or GENERAL.search(lower)
    if no_event and voice != "perfect" and not changed:
        return None
    strength = _strength(voice, word, subject, rest, clause, changed)
    if strength is None:
        return None
    if clause.background or ATTRIBUTED.search(rest) or (patterns.HISTORY.search(lower) and not changed):
        strength = Strength.PASSING
    if voice in ("past", "present") and not changed and strength is Strength.PASSING:
        return Claim(Form.STATE, verb, thing, clause.text, strength)
    bare = word == "set" and "all set" in lower
    return Claim(Form.DONE, "" if bare else verb, thing, clause.text, strength)


def _strength(
    voice: str, word: str, subject: str, rest: str, clause: Clause, changed: bool
) -> Strength | None:
    """How firmly a clause without "I" claims an act, or None if it claims none."""
    if voice == "elliptic":
        if not rest:
            return Strength.PASSING if clause.joint == ":" and not changed else Strength.OWN
        imperative = rest.startswith(("me ", "us ")) or (word in _SAME_AS_IMPERATIVE and not changed)
        if imperative or FINITE.search(rest):
            return None
        named = not clause.label and bool(re.search(r"\d|q_| [A-Z]|\b(?:to|from|for)\b", clause.text))
        # "Closed accounts stay open" reports no act.
        named &= not re.match(r"(?:[a-z]+ )?[a-z]+s (?!to |for |in |on |with )[a-z]", rest)
        named |= " " not in rest and not clause.label and word in ("added", "removed", "deleted", "created")
        follows = _DETERMINED.match(rest) or re.match(r"(?:to|for|up|off|on|out|until|successfully)\b", rest)
        firmness = Strength.STATED if clause.joint == "," else Strength.OWN
        return firmness if changed or follows or named else None
    if voice == "headline":
        if FINITE.search(f"{subject} {rest}") or _NO_HEADLINE.search(subject):
            return None
        general = subject.endswith("s") and rest.count(" ") > (7 if rest.startswith(("to ", "from ")) else 3)
        in_a_form = (clause.label and rest) or (clause.joint == ":" and not changed)
        return None if general or in_a_form else Strength.STATED
    if changed or voice == "perfect":
        return Strength.OWN if "successfully" in clause.text else Strength.STATED
    if not _DETERMINED.match(subject) and not re.search(r"\d|q_|^they$", subject):
        general = subject.endswith("s") or (voice == "present" and word not in _SETTLED)
        return None if general else Strength.STATED
    if voice == "past":
        describes = re.match(r"(?:in|with|using|under|through|via|as|at|on|more|less|within)\b", rest)
        return Strength.PASSING if describes or word in _BACKSTORY else Strength.STATED
    if word == "scheduled" and not re.search(r"day\b|tomorrow|\d ?[ap]\.?m", rest):
        return Strength.PASSING
    settled = rest in ("", "up", "in", "care of") or word in _SETTLED or subject == "you"
    dated = word in ("booked", "set", "scheduled") and rest.startswith("for ")
    return Strength.STATED if settled or dated else Strength.PASSING


def _verb(word: str, rest: str) -> str:
    verb, particle = stem(word), _PARTICLE.match(rest)
    if verb == "mark":
        closes = re.search(r"\b(?:done|complete|completed|resolved|finished|off)\b", rest)
        return stem("close" if closes else "update")
    if particle and particle[1] == "care":
        return stem("handle")
    phrasal = f"{verb}_{stem(particle[1])}" if particle else ""
    return phrasal if phrasal in FAMILIES else verb


def core(thing: str) -> str:
    """A phrase without what follows its noun: "the refund email" of "the refund email to Sam"."""
    return _PHRASE_END.split(thing, maxsplit=1)[0]


def head(thing: str) -> str:
    words = words_of(core(thing))
    return stem(words[-1]) if words else ""
