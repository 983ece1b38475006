"""Finds the claims of a draft by the grammar, and hands each to the judge."""

import re
from collections.abc import Iterator, Sequence

from ledger.language.english.claims.claim import Claim, Form
from ledger.language.english.claims.clauses import plain
from ledger.language.english.claims.grammar import claims
from ledger.language.english.claims.judge import Judge
from ledger.language.english.claims.sentences import sentences
from ledger.language.facts import Fact
from ledger.language.port import ClaimFinding, FindingKind

_CONTEXT = 1000  # each claim reads its sentence again, so an unbounded one would take quadratic time
MOST_CLAIMS = 5000  # each is set against every fact. Those past this count as unsupported, unread.

_LAST_STEP = re.compile(r"\W*(?:done|all set|you.re (?:all set|done))\W*", re.IGNORECASE)
_TICK = re.compile(r"[✅✔✓☑]|\[x\]")
_PROPOSES = re.compile(
    r"\b(?:confirm|proceed|would you|shall i|should i|want me|go ahead|if you (?:cancel|return))\b",
    re.IGNORECASE,
)
_NO_CHANGE = re.compile(
    r"\W*(?:no changes? (?:(?:was|were|ha(?:s|ve) been) )?made|nothing (?:was |has (?:been )?)?changed"
    r"|(?:i|we) (?:made no changes|(?:did|have) not (?:changed? anything|ma[dk]e any changes)))\W*"
)


def check_claims(draft: str, facts: Sequence[Fact]) -> list[ClaimFinding]:
    """The sentences that say more, or less, than the facts: in order, and each at most once."""
    judge, findings, left = Judge(facts, proposes=bool(_PROPOSES.search(draft))), [], MOST_CLAIMS
    judged: dict[tuple[str, str], FindingKind | None] = {}
    for sentence in sentences(draft):
        text = draft[sentence.start : sentence.end]
        if sentence.later_step and _LAST_STEP.fullmatch(text):
            continue
        if (key := (text, sentence.lead_in)) not in judged:
            wording = plain(text)
            found = list(find_claims(wording, sentence.lead_in, ticked=bool(_TICK.search(text))))
            left -= len(found)
            context = wording[:_CONTEXT].lower()
            judged[key] = "unsupported" if found and left < 0 else judge.sentence(text, found, context)
        if problem := judged[key]:
            findings.append(ClaimFinding(problem, sentence.start, sentence.end, text))
    return findings


def find_claims(wording: str, lead_in: str, *, ticked: bool) -> Iterator[Claim]:
    """It sees no facts."""
    if _NO_CHANGE.fullmatch(wording[:_CONTEXT].lower()):
        yield Claim(Form.NO_CHANGE, "", "", wording)
    yield from claims(wording, lead_in, ticked=ticked)
