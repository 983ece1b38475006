"""Checks as much of a growing draft as can be read alone. Pure."""

import re
from collections.abc import Callable
from dataclasses import replace

from ledger.language import ClaimFinding, get_language
from ledger.turns.drawing import without_marks
from trueup.streaming import Part

# In the middle of a line these start no quotation and no code, and must not at the start of a part.
_GAP = re.compile(r"[^\S\n]+[>`][>`\s]*|\s*")


def check_part(held: str, check: Callable[[str], list[ClaimFinding]], *, last: bool) -> Part:
    language, gap = get_language(), next(_GAP.finditer(held))[0]
    draft = held[len(gap) :]
    ends = [len(draft)] if last else language.breaks(draft)
    findings = check(draft[: ends[-1]]) if ends else []
    # A sentence that is dropped may take what follows it along, so it waits for one that is kept.
    dropped = {finding.end for finding in findings}
    end = next((end for end in reversed(ends) if last or end not in dropped), None)
    if end is None:
        return Part(text="", used=0, findings=[])
    findings = [finding for finding in findings if finding.end <= end]
    text = without_marks(language.drop(draft[:end], findings))
    moved = [replace(each, start=len(gap) + each.start, end=len(gap) + each.end) for each in findings]
    return Part(text=text and gap + text, used=len(gap) + end, findings=moved)
