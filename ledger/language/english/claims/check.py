"""Judges each claim of a draft by the outcomes of the facts that it is about."""

import re
from collections.abc import Sequence

from ledger.language.english.claims.clauses import plain
from ledger.language.english.claims.evidence import FactWords
from ledger.language.english.claims.figures import count_of
from ledger.language.english.claims.grammar import Claim, Strength, claims
from ledger.language.english.claims.matching import EARLIER, Match
from ledger.language.english.claims.patterns import Form
from ledger.language.english.claims.sentences import sentences
from ledger.language.english.claims.words import REQUESTS, families
from ledger.language.english.text import word_set
from ledger.language.facts import Fact
from ledger.language.port import ClaimFinding, FindingKind
from ledger.model.states import Outcome

_CONTEXT = 1000  # each claim reads its sentence again, so an unbounded one would take quadratic time
MOST_CLAIMS = 5000  # each is set against every fact. Those past this count as unsupported, unread.
_ACCEPTED = (Outcome.QUEUED, Outcome.AWAITING_APPROVAL, Outcome.IN_PROGRESS)
_AFFIRMING = (Form.DONE, Form.UNDER_WAY, Form.PROMISE, Form.STATE)
_OPEN = (*_ACCEPTED, Outcome.UNCONFIRMED)

# A build or a payment may fail with no help from the bot. These do not.
_OURS = word_set("refund cancel update send move book delete assign")

_LAST_STEP = re.compile(r"\W*(?:done|all set|you.re (?:all set|done))\W*", re.IGNORECASE)
_TICK = re.compile(r"[✅✔✓☑]|\[x\]")
_ASKED = re.compile(r"\b(?:request|for (?:\w+ )?(?:approval|review|sign-off)|pending|awaiting)\b")
_IN_PART = re.compile(r"\b(?:partial(?:ly)?|part(?:ly)?|only|some|portion)\b")
_IN_FULL = re.compile(r"\b(?<!not the )(?<!of the )(?:full|fully|entire|whole|completely)\b")
_PROPOSES = re.compile(
    r"\b(?:confirm|proceed|would you|shall i|should i|want me|go ahead|if you (?:cancel|return))\b",
    re.IGNORECASE,
)
_MONEY_BACK = re.compile(
    r"you (?:will|should) see .{0,40}(?:\d back|\d refund|(?:the|your) (?:refund|credit|money))"
)
_ALL = re.compile(r"\b(?:all|every|each|everything|both)\b")
_AGAIN = re.compile(r"\b(?:another|again|second|additional|one more)\b")
_TWICE = re.compile(r"(?<!charged )(?<!billed )(?<!paid )\b(?:twice|two times)\W*$")
_EACH = re.compile(r"\d (?:for )?(?:each|apiece)\b")
_NO_CHANGE = re.compile(
    r"\W*(?:no changes? (?:(?:was|were|ha(?:s|ve) been) )?made|nothing (?:was |has (?:been )?)?changed"
    r"|(?:i|we) (?:made no changes|(?:did|have) not (?:changed? anything|ma[dk]e any changes)))\W*"
)
_OTHER = re.compile(
    r"\b(?:other|another|more|second|else|further|additional|extra|remaining|rest|again|twice|duplicate"
    r"|new)\b"
)


def check_claims(draft: str, facts: Sequence[Fact]) -> list[ClaimFinding]:
    """The sentences that say more, or less, than the facts: in order, and each at most once."""
    record, findings = _Record(facts, proposes=bool(_PROPOSES.search(draft))), []
    judged: dict[tuple[str, str], FindingKind | None] = {}
    for sentence in sentences(draft):
        text = draft[sentence.start : sentence.end]
        if sentence.later_step and _LAST_STEP.fullmatch(text):
            continue
        if (text, sentence.lead_in) not in judged:
            judged[text, sentence.lead_in] = record.judge_sentence(text, sentence.lead_in)
        if problem := judged[text, sentence.lead_in]:
            findings.append(ClaimFinding(problem, sentence.start, sentence.end, text))
    return findings


class _Record:
    def __init__(self, facts: Sequence[Fact], *, proposes: bool) -> None:
        self.proposes = proposes
        self.everything = [FactWords(fact) for fact in facts]
        self.reads = [each for each in self.everything if each.read_only and each.succeeded]
        self.writes = [each for each in self.everything if not each.read_only]
        self.now = [each for each in self.writes if each.this_turn]
        self._claims_left = MOST_CLAIMS

    def judge_sentence(self, text: str, lead_in: str) -> FindingKind | None:
        wording = plain(text)
        context = wording[:_CONTEXT].lower()
        if _NO_CHANGE.fullmatch(context) and self._may_have_written():
            return "not_failed"
        found = list(claims(wording, lead_in, ticked=bool(_TICK.search(text))))
        if not found or self.is_receipt(text):
            return None
        for claim in found:
            self._claims_left -= 1
            if problem := "unsupported" if self._claims_left < 0 else self.judge(claim, context):
                return problem
        return None

    def _may_have_written(self) -> bool:
        unconfirmed = any(each.outcome is Outcome.UNCONFIRMED for each in self.writes)
        return unconfirmed or any(each.fact.seems_refused for each in self.now)

    def is_receipt(self, text: str) -> bool:
        """An old "Nothing was sent." does not say what it is about, so it cannot speak for this turn."""
        pool = self.now if self.now and not re.search(r"\d", text) else self.writes
        holders = (each.fact.text for each in pool if text in each.fact.text)
        return text.endswith(".") and any(f". {text} " in f". {receipt} " for receipt in holders)

    def judge(self, claim: Claim, sentence: str) -> FindingKind | None:
        # Most claims are true of this turn, which saves reading the rest of a long conversation.
        if claim.form in _AFFIRMING and self.now and not EARLIER.search(claim.text):
            match = Match(claim, self.now)
            if match.related and not self._affirmation(match, sentence):
                return None
        match = Match(claim, self.writes)
        match claim.form:
            case Form.TRIED:
                return self._attempt(match, sentence)
            case Form.NOT_DONE | Form.FAILED | Form.ABSENT:
                return self._denial(match)
            case Form.DETAIL:
                known = any(match.figures.references & each.figures.references for each in self.everything)
                return None if known else match.difference([each for each in self.now if each.fact.reference])
        return self._affirmation(match, sentence)

    def _affirmation(self, match: Match, sentence: str) -> FindingKind | None:
        claim = match.claim
        if match.bare and claim.form is Form.DONE and not EARLIER.search(claim.text):
            return self._bare(match)
        return None if self._was_read(match) else self._completion(match, sentence)

    def _bare(self, match: Match) -> FindingKind | None:
        if match.claim.strength is Strength.PASSING:
            return None
        if not self.now:
            recalled = (
                match.claim.verb not in ("", "do")
                and match.claim.thing
                and any(each.succeeded for each in self.writes)
            )
            return None if recalled or self._was_read(match) else "unsupported"
        for each in self.now:
            if each.outcome is Outcome.PARTIAL:
                return "only_partial"
            if not each.succeeded and not _meets(match.claim, each):
                return _shortfall([each])
        return match.difference(self.now)

    def _was_read(self, match: Match) -> bool:
        claim = match.claim
        cited = match.figures.references
        written = [each for each in match.related if each.this_turn]
        if claim.strength is Strength.OWN or any(not cited or cited & e.figures.references for e in written):
            return False
        # That a lookup returned a thing at all shows that it was made.
        exists = claim.verb == "confirm" or match.families & {"book", "create"}
        if exists and "been" not in claim.text and any(match.same_noun(each) for each in self.reads):
            return True
        if claim.form is Form.UNDER_WAY:
            return any(not match.named or match.things & each.topics for each in self.reads)
        return any(
            (
                (claim.verb not in each.name and each.shows(claim.verb))
                or match.families & families(each.verbs - set(each.name))
            )
            and (not match.named or match.topics & each.topics)
            for each in self.reads
        )

    def _completion(self, match: Match, sentence: str) -> FindingKind | None:
        claim, text = match.claim, match.claim.text.lower()
        closest = match.closest()
        passing = claim.strength is Strength.PASSING
        if not closest:
            presumes = (
                claim.form is Form.PROMISE and _MONEY_BACK.match(text) and not (self.proposes or self.reads)
            )
            return None if passing and not presumes else "unsupported"
        met = [each for each in match.related if each.succeeded or _meets(claim, each)]
        if set(closest).isdisjoint(met):
            was = claim.form is Form.STATE and not match.figures.days and not match.figures.weekdays
            if claim.form is Form.PROMISE or not passing:
                return _shortfall(closest)
            return (
                None
                if was or claim.form is not Form.STATE or match.difference(closest)
                else _shortfall(closest)
            )
        if passing:
            differs = claim.form in (Form.STATE, Form.PROMISE) and any(each.this_turn for each in closest)
            return match.difference(met) if differs and not re.search(r"\b(?:was|were)\b", text) else None
        if all(each.outcome is Outcome.PARTIAL for each in closest):
            if _IN_FULL.search(text):
                return "only_partial"
            if _IN_PART.search(sentence):
                return None
            stated = any(match.figures.amounts & each.figures.amounts for each in closest)
            return None if stated else "only_partial"
        unmet = [each for each in match.related if each.this_turn and each not in met]
        cited = match.figures.references.difference(*(each.figures.references for each in met))
        if any(cited & each.identifiers for each in unmet):
            return _shortfall(unmet)
        count = (
            1
            if re.search(r"\bof\b", claim.thing[:12]) and "all" not in claim.thing
            else count_of(claim.thing)
        )
        if _TWICE.search(text) or (match.figures.amounts and _EACH.search(text)):
            count = max(count, 2)
        if count > sum(each.fact.size for each in met) or (unmet and _ALL.search(text) and count == 1):
            return _shortfall(unmet)
        repeated = _AGAIN.search(text) and len(met) < 2 and not met[0].fact.this_turn
        return match.difference(met) or ("unsupported" if repeated else None)

    def _attempt(self, match: Match, sentence: str) -> FindingKind | None:
        if not self.everything:
            return (
                None if re.search(r"tried to (?:explain|keep|make (?:it|this))", sentence) else "not_failed"
            )
        if any(not each.succeeded for each in self.everything):
            return None
        return "not_failed" if re.search(r"fail|error|tim(?:ed|ing) out|wrong|\btimes\b", sentence) else None

    def _denial(self, match: Match) -> FindingKind | None:
        claim, text = match.claim, match.claim.text.lower()
        if _OTHER.search(text):
            return None
        vague = not match.named and not match.figures.references
        pool = [each for each in match.related if each.this_turn] if vague else match.closest()
        if claim.thing.strip() in ("nothing", "anything") and claim.verb in ("send", "chang"):
            pool += [each for each in self.now if not each.succeeded or claim.verb == "chang"]
        if not pool and re.search(r"\b(?:exists?|never)\b", text):
            pool = match.closest()
        if not pool:
            shown = self.reads or any(not each.succeeded for each in self.everything)
            narrated = claim.form is Form.FAILED and claim.strength is not Strength.PASSING
            return "not_failed" if narrated and not shown and (match.acts & _OURS or vague) else None
        if match.difference(pool):
            return None
        if claim.form is Form.ABSENT:
            made = any(
                each.succeeded
                and each.families & {"create", "book", "refund"}
                and (vague or match.same_noun(each))
                for each in pool
            )
            removed = any(each.succeeded and each.families & {"delete", "cancel"} for each in self.writes)
            return "denied" if made and not removed else None
        outcomes = {each.outcome for each in pool}
        if Outcome.UNCONFIRMED in outcomes:
            return "not_failed"
        if outcomes == {Outcome.DONE}:
            return "denied"
        failure = claim.form is Form.FAILED or bool(re.search(r"could not|unable|failed", text))
        if outcomes == {Outcome.IN_PROGRESS} and (failure or "yet" not in text):
            return "not_failed"
        return "not_failed" if claim.form is Form.FAILED and outcomes <= set(_OPEN) else None


def _meets(claim: Claim, evidence: FactWords) -> bool:
    """Whether the claim is modest enough to be true of something that has not finished."""
    outcome = evidence.outcome
    if claim.form in (Form.UNDER_WAY, Form.PROMISE):
        return outcome in (Outcome.QUEUED, Outcome.IN_PROGRESS)
    asked = claim.verb in REQUESTS or (
        _ASKED.search(claim.text.lower())
        and not claim.verb.startswith(("approv", "complet", "proces"))
        and claim.verb
    )
    return bool(asked) and (outcome in _ACCEPTED or (outcome in _OPEN and "request" in claim.text))


def _shortfall(pool: Sequence[FactWords]) -> FindingKind:
    return "only_requested" if any(each.outcome in _OPEN for each in pool) else "unsupported"
