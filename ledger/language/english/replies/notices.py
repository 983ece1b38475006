"""Removes what mail servers add above and below a reply.

Each sentence is judged alone, so one that the person put among a server's stays, and is read like any other.
"""

import re
from collections.abc import Container, Iterator
from itertools import groupby
from typing import NamedTuple

from ledger.language.english.replies import notice_words as n
from ledger.language.english.replies.boilerplate import Kind, kind_of
from ledger.language.english.replies.names import ANSWER_WORDS, Names
from ledger.language.english.text import words

# A sentence also ends at a tag such as "[EXTERNAL]", and before an answer's number.
_END = re.compile(
    r"(?<!\bno)(?<!\bNo)(?<!\bInc)(?<!\bLtd)(?<![.!?])[.!?]++[)\]*]*+(?: |$)"
    r"|(?<=[a-zA-Z])(?:\]:?| ?\*{2,}+|:(?= \d\d?\b(?! [A-Z]\w+ [A-Z])))(?: |$)"
)
_PROOFPOINT = re.compile(r"\w{0,20}pfptBanner(Start|End)")
_NUMBERED = re.compile(r"\W?\d\d?\b(?!-\d| [A-Z]\w+ [A-Z])")
_WRAPPED = 40  # no mail program breaks a shorter line


class _Piece(NamedTuple):
    """As much of a sentence as is on one line."""

    row: int
    text: str


def _runs_on(line: str, below: str) -> bool:
    first, last = words(below[:30])[:1], words(line[-30:])[-1:]
    if len(line) < _WRAPPED or not first or _NUMBERED.match(below):
        return False
    if line.endswith(",") or not n.LINKS.isdisjoint(last) or (line + below).isupper():
        return True
    if first[0] in ANSWER_WORDS - n.PLAIN - n.CONDITIONS - n.GUARDED:
        return False
    return not (below[0].isupper() and first[0] in n.PLAIN | n.CONDITIONS | n.GUARDED)


def _sentences(lines: list[str], rows: list[int]) -> Iterator[list[_Piece]]:
    sentence: list[_Piece] = []
    for row, below in zip(rows, [*rows[1:], -1], strict=True):
        line, start = lines[row], 0
        ends = [found.end() for found in _END.finditer(line)]
        for end in dict.fromkeys([*ends, len(line)]):
            sentence.append(_Piece(row, line[start:end]))
            start = end
            if end in ends[-1:] or end < len(line) or below != row + 1 or not _runs_on(line, lines[below]):
                yield sentence
                sentence = []


def _judged(lines: list[str], rows: list[int], names: Names) -> Iterator[tuple[_Piece, Kind]]:
    for sentence in _sentences(lines, rows):
        kind = kind_of("\n".join(piece.text for piece in sentence), names)
        if kind == "own" and len(sentence) > 1 and n.LINKS.isdisjoint(words(sentence[-2].text)[-1:]):
            # A banner need not end in a full stop, so the last line may be the person's first.
            above = kind_of("\n".join(piece.text for piece in sentence[:-1]), names)
            yield from ((piece, above) for piece in sentence[:-1])
            sentence = sentence[-1:]
        yield from ((piece, kind) for piece in sentence)


def _outside_notices(run: list[tuple[_Piece, Kind]]) -> list[_Piece]:
    """A notice takes with it its frames, and the rest of its paragraph, and all up to the next notice."""
    notices = [at for at, (_, kind) in enumerate(run) if kind == "notice"]
    if not notices:
        return [piece for piece, _ in run]
    start, end = notices[0], notices[-1] + 1
    while start and run[start - 1][1] == "frame":
        start -= 1
    while end < len(run) and (run[end][1] == "frame" or run[end][0].row <= run[end - 1][0].row + 1):
        end += 1
    return [piece for piece, _ in run[:start] + run[end:]]


def _between_markers(lines: list[str]) -> list[str]:
    """Proofpoint marks its banner, and repeats the start of the message above it for the inbox's preview."""
    lines, start = list(lines), None
    for row, line in enumerate(lines):
        marker = _PROOFPOINT.search(line) if "pfptBanner" in line else None
        if marker and marker[1] == "Start":
            start, lines[row] = row, line[: marker.start()].strip()
        elif marker and start is not None:
            lines[start + 1 : row + 1] = [""] * (row - start)
            if start < 5:
                preview = words(" ".join(lines[: start + 1]))[:-1]
                if words(" ".join(lines[row:]))[: len(preview)] == preview:
                    lines[: start + 1] = [""] * (start + 1)
            start = None
    return lines


def without_notices(lines: list[str], spared: Container[int], names: Names) -> list[str]:
    """The same rows, with their notices cut out. Those in `spared` are left whole."""
    lines = _between_markers(lines)
    for is_spared, stretch in groupby([row for row, line in enumerate(lines) if line], spared.__contains__):
        if is_spared:
            continue
        rows = list(stretch)
        kept: dict[int, list[str]] = {row: [] for row in rows}
        for _, run in groupby(_judged(lines, rows, names), lambda pair: pair[1] == "own"):
            for piece in _outside_notices(list(run)):
                kept[piece.row].append(piece.text)
        for row, texts in kept.items():
            lines[row] = "".join(texts).strip()
    return lines
