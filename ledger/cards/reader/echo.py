"""Recognises the message that was sent where a reply repeats it, however it was wrapped or cut."""

import re
from collections import defaultdict
from dataclasses import dataclass

from ledger.cards.reader.sheet import Sheet
from ledger.cards.reader.text import plain_lines

_KEY = re.compile(r'[^\W_]+|"')
_ENOUGH = 4  # "mark it done" is in our instructions, and is an answer too
_PLACES = 40  # tried for each line, which bounds the work on a repetitive list


@dataclass(frozen=True)
class Echo:
    item: int | None  # the item in which the repeated words end
    rest: str  # what was typed after them on the same line


def _keys(line: str) -> list[re.Match[str]]:
    return list(_KEY.finditer(line))


class Sent:
    def __init__(self, sheet: Sheet) -> None:
        self.keys: list[str] = []
        self.owners: list[int | None] = []
        self.line_starts = {0}
        self.stops: set[int] = set()
        numbers = {str(item.number): item.number for item in sheet.items}
        questions = [f"{item.number}. {item.question}" for item in sheet.items]
        owner = None
        for line in plain_lines("\n\n".join([sheet.text, *questions])):
            if head := re.match(r"(\d+)[.)] ", line):
                owner = numbers.get(head[1])
                self.line_starts.add(len(self.keys) + 1)
            elif not line:
                owner = None
            for key in _keys(line):
                self.keys.append(key[0].lower())
                self.owners.append(owner)
                if line.startswith("?", key.end()):
                    self.stops.add(len(self.keys))
            self.line_starts.add(len(self.keys))
            self.stops.add(len(self.keys))
        self.places: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for place in range(len(self.keys)):
            self.places[tuple(self.keys[place : place + 2])].append(place)

    def echoes(self, lines: list[str]) -> dict[int, Echo]:
        """The lines that repeat our words, by index."""
        keys = [(row, key[0].lower(), key.end()) for row, line in enumerate(lines) for key in _keys(line)]
        found: dict[int, Echo] = {}
        for at, (row, _, _) in enumerate(keys):
            ahead = [key for line, key, _ in keys[max(0, at - 3) : at] if line == row]
            if row in found or ahead not in ([], ['"'], ["re"], ["re", '"']):
                continue
            places = self.places.get(tuple(key for _, key, _ in keys[at : at + 2]), [])[:_PLACES]
            length, place = max(((self._run(keys, at, p, lines), -p) for p in places), default=(0, 0))
            ends = {keys[at + n][0]: (keys[at + n][2], self.owners[n - place]) for n in range(length)}
            for echoed, (end, owner) in ends.items():
                found[echoed] = Echo(owner, re.sub(r'^[?.,"*_\]]*', "", lines[echoed][end:]).strip())
        return found

    def _run(self, keys: list[tuple[int, str, int]], at: int, place: int, lines: list[str]) -> int:
        """How many keys agree, up to the last point where a quotation could end."""
        best = 0
        for n in range(min(len(keys) - at, len(self.keys) - place)):
            row, key, end = keys[at + n]
            if key != self.keys[place + n]:
                break
            ends_line = at + n + 1 == len(keys) or keys[at + n + 1][0] != row
            cut, stops = lines[row].startswith(("...", " ..."), end), place + n + 1 in self.stops
            whole = n > 0 and stops and place in self.line_starts
            if whole or (n > 0 and cut) or (n + 1 >= _ENOUGH and (ends_line or stops)):
                best = n + 1
        return best
