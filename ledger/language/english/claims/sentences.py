"""Cuts a draft into sentences, and takes sentences out of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from ledger.language.port import ClaimFinding

_LINE = re.compile(r"^.*$", re.MULTILINE)
_MARKER = re.compile(r"([ \t]*+)(?:([-*+•]|(\d{1,3})[.)])[ \t]++|#{1,6}[ \t]++)?")
_EMOJI = "\u2600-\u27bf\u2b50\ufe0f\u200d\U0001f300-\U0001faff"
_STOP = re.compile(
    r'(?P<quote>["“][^"“”]{1,300}+(?<![.!?])["”]|`[^`]{1,300}+`)'
    r'|(?:["“][^"“”]{1,300}+["”](?= [A-Z])|(?P<inside>["“][^"“”]{1,300}+["”])|(?<![.!?…])[.!?…]++)'
    rf"[*_)\]'\u2019]{{0,4}}(?: ?[{_EMOJI}]{{1,8}}(?=\s|$))?(?=\s|$)"
    rf"|(?<=\w) ?[{_EMOJI}]{{1,8}}(?= [A-Z])"
)
_ABBREVIATION = re.compile(
    r"(?:\b(?i:mrs?|ms|dr|prof|st|vs|e\.g|i\.e|approx|ref|acct|apt|dept|ext)|(?<!Plan)(?<!ion) [A-Z])\.$"
)
_SHORTENED = re.compile(r"\b(?:no|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\. #?\d", re.IGNORECASE)
_LOWER = re.compile(r"(?:[ap]\.m|etc|inc|ltd|co|u\.s)\. (?-i:[a-z(]|[A-Z]{2})", re.IGNORECASE)
_PROSE_FOLLOWS = re.compile(r"\s*\n[^\W\d_]")
_DETAILS = re.compile(r"\W*(?:here (?:are|is)|here.s) .{0,40}(?:details|summary)\b.{0,40}:\W*", re.IGNORECASE)


@dataclass(frozen=True)
class Sentence:
    start: int
    end: int
    lead_in: str  # for an item of a list, the sentence that introduces the list
    later_step: bool  # it is numbered, and not the first


def sentences(draft: str) -> Iterator[Sentence]:
    """Leaves out fenced code and block quotes, which are somebody else's words."""
    fenced, lead_in = False, ""
    for line in _LINE.finditer(draft):
        text = line[0].strip()
        fenced ^= text.startswith("```") and text.count("```") == 1
        if fenced or not text or text.startswith(("```", ">")):
            continue
        marker, listed = _marker(line[0]), _is_item(line[0])
        for start, end in _spans(draft, line.start() + marker.end(), line.end()):
            yield Sentence(start, end, lead_in if listed else "", int(marker[3] or 0) > 1)
            if not listed:
                leads_in = _introduces(text) or not text.endswith((".", "!", "?"))
                lead_in = draft[start:end][-200:] if leads_in else ""


def breaks(draft: str) -> list[int]:
    """Where a growing draft can be cut so that each side reads as it does in the whole.

    A list stays with its lead-in. What comes next is not known, so the cut must hold whatever that is.
    """
    digit, letter = ({each.end for each in sentences(draft + more)} for more in ("1", "x"))
    found = []
    for end in sorted(digit & letter):
        line = draft[draft.rfind("\n", 0, end) + 1 : end]
        in_prose = (
            not _is_item(line) and not _introduces(line) and not _ends_open(line, draft[end : end + 200])
        )
        if end < len(draft) and (in_prose or _PROSE_FOLLOWS.match(draft, end)):
            found.append(end)
    return found


def _ends_open(line: str, rest: str) -> bool:
    """Whether the line has ended with no stop, as a heading does, and so may lead into a list."""
    return not line.endswith((".", "!", "?")) and not rest.partition("\n")[0].strip()


def _spans(draft: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    stops = [stop.end() for stop in _STOP.finditer(draft, start, end) if _ends_sentence(draft, stop)]
    for stop in (*stops, end):
        text = draft[start:stop]
        if text.strip():
            yield stop - len(text.lstrip()), start + len(text.rstrip())
        start = stop


def _ends_sentence(draft: str, stop: re.Match[str]) -> bool:
    near, end = max(stop.end() - 8, 0), stop.end()
    return not (
        stop["quote"]
        or stop["inside"]
        or _ABBREVIATION.search(draft, near, end)
        or any(
            found.start() < end < found.end()
            for pattern in (_SHORTENED, _LOWER)
            for found in pattern.finditer(draft, near, end + 3)
        )
    )


def _marker(line: str) -> re.Match[str]:
    return next(_MARKER.finditer(line))


def _is_item(line: str) -> bool:
    return bool(_marker(line)[2] or re.match(rf"\s|\||[{_EMOJI}].{{1,40}}:.|\*\*[^*]{{1,40}}:\*\* .", line))


def _introduces(text: str) -> bool:
    return text.rstrip("*_ \t\r").endswith(":")


def drop(draft: str, findings: Sequence[ClaimFinding]) -> str:
    """The draft without these sentences, and without the lists of details that they introduce."""
    if not findings:
        return draft
    edges = [0] * (len(draft) + 1)
    for finding in findings:
        if 0 <= finding.start < finding.end <= len(draft):
            edges[finding.start] += 1
            edges[finding.end] -= 1
    gone = list(accumulate(edges))
    kept: list[str] = []
    deeper_than: int | None = None  # the items of a list go while they are indented further than this
    after_cut = False
    for found in _LINE.finditer(draft):
        line, cuts = found[0], gone[found.start() : found.end()]
        if not line.strip():
            kept.append("")
            continue
        indent, item = len(_marker(line)[1]), _is_item(line)
        if deeper_than is not None and item and indent > deeper_than:
            continue
        deeper_than = None
        if not any(cuts) and not (after_cut and _DETAILS.fullmatch(line[:200])):
            kept.append(line)
            after_cut = False
            continue
        rest, after_cut = _without(line, cuts), True
        if not rest and item:
            deeper_than = indent
            _forget_lead_in(kept, draft, found.end())
        elif not rest or (_introduces(line) and not _introduces(rest)):
            deeper_than = -1 if _introduces(line) or not kept or line.startswith("#") else None
        if rest:
            kept.append(rest)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(_renumbered(kept))).strip()


def _without(line: str, cuts: Sequence[int]) -> str:
    start = _marker(line).end()
    marked = "".join("\n" if cut else letter for letter, cut in zip(line[start:], cuts[start:], strict=True))
    parts = [part.strip() for part in marked.split("\n") if part.strip()]
    if parts and _DETAILS.fullmatch(parts[-1][:200]):
        parts.pop()
    rest = " ".join(parts)
    if rest.count("**") % 2:
        rest = rest.replace("**", "")
    return line[:start] + rest if re.search(r"[^\W_]", rest) else ""


def _forget_lead_in(kept: list[str], draft: str, end: int) -> None:
    """Removes a line such as "Here is what I did:" when the last item under it goes."""
    following = draft[end : end + 200].lstrip("\r\n")
    if following.strip() and _is_item(following) and not following[0].isspace():
        return
    while kept and not kept[-1]:
        kept.pop()
    if kept and _introduces(kept[-1]):
        *earlier, _ = _spans(kept[-1], 0, len(kept[-1]))
        kept[-1] = kept[-1][: earlier[-1][1]] if earlier and not _is_item(kept[-1]) else ""


def _renumbered(lines: Sequence[str]) -> Iterator[str]:
    number, fenced = 0, False
    for line in lines:
        marker = _marker(line)
        fenced ^= line.count("```") == 1
        if marker[3] and not marker[1] and not fenced:
            number = 1 if marker[3] == "1" else number + 1
            yield f"{number}{line[marker.end(3) :]}"
        else:
            yield line
