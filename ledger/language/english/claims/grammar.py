"""Reads what a clause claims from its tense, voice, subject and polarity."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ledger.language.english.claims import idioms, patterns
from ledger.language.english.claims.claim import BE, Claim, Form, Strength, core, head
from ledger.language.english.claims.clauses import FINITE, PAST, Clause, asserted
from ledger.language.english.claims.patterns import ATTRIBUTED, GENERAL, NEGATIVE
from ledger.language.english.claims.words import FAMILIES, HARMLESS, LIGHT, OWN_TEXT, PROSE, stem, words_of
from ledger.language.english.text import word_set

_PARTICLE = re.compile(r"(?:\S{1,30} ){0,4}?(up|off|on|out|in(?! (?:the|my|our|your)\b)|care)\b")
_CHANGED = re.compile(
    r"\b(?:(?<!from )(?<!of )(?<!right )now|just|successfully|officially|as requested|for you)\b"
)
_DETERMINED = re.compile(r"(?:the|your|an?|it|them|that|this|both|all|you|everything|each)\b|\S{0,12}\d")
_AFTER_AN_ACT = re.compile(r"|up|off|out|(?:for|to|from|on) (?:your?|the|this)\b.*")
_SEEN = re.compile(r"i (?:can )?(?:see|notice)")
_NARRATION = re.compile(rf"(?:i|we) (?:have )?(?:just |also )?(?:found|{PAST})")
_LOOKING = re.compile(r"into|the numbers|(?:an?|some) (?:\w+ )?(?:look|search|check|digging|research)")
_NO_HEADLINE = re.compile(
    r"^(?:almost|last|nearly|total|please|with|without|well|for|in|from|on)\b|\b(?:you|i|we|get|getting|be)\b"
    r"|\b"
    r"(?:to|the|an?|your|as)$"
)
_SETTLED = word_set(
    "confirmed done cancelled canceled enabled disabled activated deactivated turned rescheduled moved"
)
_SWITCHED = {"active": "on", "inactive": "off", "online": "on", "offline": "off"}
_SAYINGS = {stem("answer"), stem("response"), stem("result")}
_BACKSTORY = word_set("made purchased bought scheduled")
_SAME_AS_IMPERATIVE = ("set", "put", "reset", "run", "cut", "split", "shut")


def claims(sentence: str, lead_in: str = "", *, ticked: bool = False) -> Iterator[Claim]:
    """`ticked` is for a sentence that bears a check mark, which makes a bare participle a claim."""
    for verb, label in idioms.LABELS:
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
        verb = verb_of(found[1], found[2])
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
    if retracted := _retraction(clause):
        return retracted
    for form, pattern in patterns.DENIALS if patterns.DENIAL_CUE.search(lower) else ():
        if found := pattern.search(lower):
            parts = found.groupdict("")
            verb = verb_of(parts.get("verb", ""), parts.get("rest", ""))
            if form is not Form.TRIED and verb in HARMLESS | {"confirm", "hav", "be"}:
                return None
            thing = parts.get("subject") or parts.get("rest", "")
            passing = clause.background or (form is Form.FAILED and ATTRIBUTED.search(lower))
            return Claim(form, verb, thing, clause.text, Strength.PASSING if passing else Strength.STATED)
    for voice, pattern in patterns.VERBS if patterns.VERB_CUE.search(lower) else ():
        if (found := pattern.search(lower)) and (claim := _completion(voice, found, clause, ticked)):
            return claim
    for form, verb, pattern in idioms.IDIOMS:
        found = pattern.search(lower)
        if found and not NEGATIVE.search(
            found["subject"] if verb == BE else lower[: found.end()].removesuffix(" to")
        ):
            thing = found.groupdict("").get("subject", "")
            if _is_own_text("", thing) or (form is not Form.PROMISE and GENERAL.search(lower)):
                return None
            passing = clause.background or form in (Form.PROMISE, Form.DETAIL, Form.STATE)
            word = found.groupdict().get("verb") or verb
            verb = stem(_SWITCHED.get(word, word))
            if verb in HARMLESS or (patterns.ADJECTIVE.fullmatch(word) and word not in ("left", "ended")):
                return None
            is_news = bool(_CHANGED.search(lower)) or "verb" not in found.groupdict()
            strength = Strength.PASSING if passing else Strength.STATED
            return Claim(form, verb, thing, clause.text, strength, is_news)
    return None


def _retraction(clause: Clause) -> Claim | None:
    """What it takes back may be a thing, "that confirmation", or a whole claim, "that it was refunded"."""
    lower = clause.text.lower()
    found = next(filter(None, (each.search(lower) for each in idioms.RETRACTIONS)), None)
    if not found or NEGATIVE.search(lower[: found.start()]):
        return None
    thing = found["thing"] or ""
    if inner := FINITE.search(thing) or re.search(rf"\bi {PAST}", thing):
        said = _read(replace(clause, text=thing.replace(" had ", " have ")), ticked=False) if inner else None
        return replace(said, form=Form.RETRACTED) if said and said.form is Form.DONE else None
    if head(thing) in OWN_TEXT - _SAYINGS or head(thing) in PROSE:
        return None
    return Claim(Form.RETRACTED, "", thing, thing)


def _is_own_text(verb: str, thing: str) -> bool:
    """Whether it is work on the reply itself. A text that is sent or stored has left the reply."""
    families = FAMILIES.get(verb, frozenset())
    if families & {"send", "publish"} or verb in ("sav", "upload", "attach", "submit", "fil"):
        return False
    within = re.split(r"\b(?:(?:to|on|in|of|from) your|for|with|and)\b", thing, maxsplit=1)[0]
    if (
        "your" not in core(thing)
        and PROSE & set(map(stem, words_of(within)))
        and not families & {"book", "move"}
    ):
        return True
    return head(thing) in OWN_TEXT | PROSE or bool(re.fullmatch(r"(?:the|your|this) code ?", core(thing)))


def _completion(voice: str, found: re.Match[str], clause: Clause, ticked: bool) -> Claim | None:
    parts, lower = found.groupdict(""), found.string
    word, subject, rest = parts["verb"], parts.get("subject", ""), parts["rest"].strip()
    verb, thing = verb_of(word, rest), subject if subject not in ("", "you") else rest
    if verb in HARMLESS or (verb in ("run", "take", "do") and _LOOKING.match(rest)):
        return None
    if "_" in verb or word == "marked":
        thing = re.sub(r"\b(?:off|done|completed?)\b", "", thing)
    if (voice == "present" and subject.startswith("our ")) or subject.endswith("identity"):
        return None
    if NEGATIVE.search(subject) or re.match(r"no\b|nothing|sure|it (?:easy|simple)|together|a note of", rest):
        return None
    if _is_own_text(verb, thing) or patterns.OF_THE_REPLY.search(rest):
        return None
    is_act = verb in FAMILIES or verb in LIGHT
    if voice == "active":
        if (found.start() and not rest and not is_act) or (found[0][:2] == "we" and "last " in rest):
            return None
        learnt = verb == "confirm" and (
            re.match(r"that|your (?:identity|details)", rest) or FINITE.search(rest)
        )
        if learnt or FINITE.match(rest):
            return None
        return Claim(Form.DONE, verb, thing, clause.text, Strength.OWN)
    changed = ticked or bool(_CHANGED.search(lower))
    if re.search(r"\b(?:that|which|who|you|they)$", subject) and " " in subject:
        return None
    if voice != "perfect" and not changed:
        # Any participle may be an act, or only an adjective. An act ends the clause, or says for whom.
        by_form = {
            "elliptic": bool(_DETERMINED.match(rest)),
            "headline": not rest and clause.stopped,
        }.get(voice, bool(_DETERMINED.match(subject) and _AFTER_AN_ACT.fullmatch(rest)))
        if GENERAL.search(lower) or patterns.ADJECTIVE.fullmatch(word) or not (is_act or by_form):
            return None
    strength = _strength(voice, word, subject, rest, clause, changed)
    if strength is None:
        return None
    seen = _SEEN.match(lower) and "been" not in lower and not is_act
    if (
        clause.background
        or seen
        or ATTRIBUTED.search(rest)
        or (patterns.HISTORY.search(lower) and not changed)
    ):
        strength = Strength.PASSING
    if voice in ("past", "present") and not changed and strength is Strength.PASSING:
        return Claim(Form.STATE, verb, thing, clause.text, strength, is_news=False)
    bare = word == "set" and "all set" in lower
    is_news = changed or voice == "perfect" or (voice == "elliptic" and strength is Strength.OWN)
    return Claim(Form.DONE, "" if bare else verb, thing, clause.text, strength, is_news)


def _strength(
    voice: str, word: str, subject: str, rest: str, clause: Clause, changed: bool
) -> Strength | None:
    """How firmly a clause without "I" claims an act, or None if it claims none."""
    if voice == "elliptic":
        if not rest:
            if clause.joint == ":" and not changed:
                return Strength.PASSING
            return Strength.OWN if changed or clause.stopped or word == "done" else Strength.STATED
        if clause.label and rest in ("to", "from", "for") and not changed:
            return Strength.STATED
        imperative = rest.startswith(("me ", "us ")) or (word in _SAME_AS_IMPERATIVE and not changed)
        if imperative or FINITE.search(rest):
            return None
        if (
            not changed
            and re.match(r"(?:on|with|by|via|at|in|using)\b(?! (?:your|the) )", rest)
            and "_" not in verb_of(word, rest)
        ):
            return Strength.PASSING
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
        own = "successfully" in clause.text and voice != "past" and word not in ("delivered", "shipped")
        return Strength.OWN if own else Strength.STATED
    if not _DETERMINED.match(subject) and not re.search(r"\d|q_|^they$", subject):
        general = subject.endswith("s") or (voice == "present" and word not in _SETTLED)
        return None if general else Strength.STATED
    if voice == "past":
        describes = re.match(r"(?:in|with|using|under|through|via|as|at|on|more|less|within)\b", rest)
        return Strength.PASSING if describes or word in _BACKSTORY else Strength.STATED
    if word == "scheduled" and not re.search(r"day\b|tomorrow|\d ?[ap]\.?m", rest):
        return Strength.PASSING
    settled = rest in ("", "up", "in", "care of") or word in _SETTLED or subject == "you"
    dated = word in ("booked", "set", "scheduled") and re.match(r"for |to \d", rest)
    return Strength.STATED if settled or dated else Strength.PASSING


def verb_of(word: str, rest: str) -> str:
    verb, particle = stem(word), _PARTICLE.match(rest)
    if verb == "mark":
        closes = re.search(r"\b(?:done|complete|completed|resolved|finished|off)\b", rest)
        return stem("close" if closes else "update")
    if particle and particle[1] == "care":
        return stem("handle")
    phrasal = f"{verb}_{stem(particle[1])}" if particle else ""
    return phrasal if phrasal in FAMILIES else verb
