"""The one function that draws a turn, live or saved."""

import re
from collections.abc import Sequence

from ledger.model.states import Outcome
from ledger.model.turns import StoredTurn
from ledger.receipts import Record
from ledger.receipts.cards import one_line
from ledger.receipts.steps import Step
from ledger.turns.claims import ClaimFinding

NO_CHANGES = "No changes made."

_MARKS = {
    Outcome.DONE: "✓",
    Outcome.UNCHANGED: "✓",
    Outcome.PARTIAL: "◐",
    Outcome.QUEUED: "…",
    Outcome.AWAITING_APPROVAL: "…",
    Outcome.IN_PROGRESS: "…",
    Outcome.UNCONFIRMED: "?",
    Outcome.REFUSED: "✗",
    Outcome.FAILED: "✗",
    Outcome.REVERSED: "✗",
}
_NOTHING_MARK = "○"
_FORGED = re.compile(r"^(?:[^\S\n]|[-*>•]){0,20}(?:[✓◐…?✗○][^\S\n]{1,20}){1,20}", re.MULTILINE)
_WROTE_NOTHING = (Outcome.UNCHANGED, Outcome.REFUSED, Outcome.FAILED)


class TurnReply(Record):
    """`text` is `wording`, then `lines`. A screen may draw `steps` in place of the lines."""

    text: str
    wording: str
    lines: list[str]
    steps: list[Step]
    findings: list[ClaimFinding]


def draw(turn: StoredTurn, steps: Sequence[Step]) -> TurnReply:
    lines = list(dict.fromkeys(_line(step) for step in steps if _is_told(step, steps)))
    if all(step.kind == "read" or step.outcome in _WROTE_NOTHING for step in steps):
        lines.append(f"{_NOTHING_MARK} {NO_CHANGES}")
    wording = _FORGED.sub("", turn.wording).strip()  # only the system's lines carry a mark
    return TurnReply(
        text="\n\n".join(filter(None, (wording, "\n".join(lines)))),
        wording=wording,
        lines=lines,
        steps=list(steps),
        findings=[ClaimFinding(**finding) for finding in turn.findings],
    )


def _line(step: Step) -> str:
    link = f" {step.url}" if step.url and step.url not in step.text and step.outcome is Outcome.DONE else ""
    return one_line(f"{_MARKS[step.outcome]} {step.text}{link}")


def _is_told(step: Step, steps: Sequence[Step]) -> bool:
    """A read that worked, and a malformed call that the model put right, are for the screen alone."""
    if step.kind == "bad_call":
        made = (other for other in steps if other.kind == "operation" and other.name == step.name)
        return not any(other.id > step.id or step.reason == "key_conflict" for other in made)
    return step.kind != "read" or step.outcome is Outcome.REFUSED
