"""Reads a file of keys: one a line, or what `--csv` or `--json` printed, however it was saved since."""

import csv
import io
import json
import re
from collections.abc import Iterator

from ledger import InvalidRequest
from ledger.admin.importing import is_key
from ledger.model.decoding import decode_text
from worker.oncall.export import unguard

_HEADER = re.compile(r"""(?:^|[,;\t])[ "]*key[ "]*(?:[,;\t]|$)""", re.IGNORECASE)
_JSON = re.compile(r"\s*(\[\s*)?\{")
_BETWEEN = re.compile(r"[\s,\[\]]*")


def read_keys(raw: bytes) -> dict[str, int | None]:
    """Each key, with its revision if the file has that column."""
    text = decode_text(raw, "latin-1")  # which reads any byte, since the other columns do not matter
    keys: dict[str, int | None] = {}
    for number, key, revision in _rows(io.StringIO(text, newline=None).readlines()):
        if not is_key(key):
            raise InvalidRequest(f"Line {number} of the file holds no key.")
        if not (whole := re.fullmatch(r"(?:([0-9]{1,9})(?:[.,]0{1,2})?)?", revision)):
            raise InvalidRequest(f"Line {number} of the file: the revision is not a whole number.")
        keys[str(key)] = int(whole[1]) if revision else None
    if not keys:
        raise InvalidRequest("The file holds no keys.")
    return keys


def _rows(lines: list[str]) -> Iterator[tuple[int, object, str]]:
    lines = ["\n" if line.startswith("```") else line for line in lines]  # pasted from a chat
    filled = [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]
    if _JSON.match(text := "".join(lines)):
        yield from _objects(text)
    elif top := next((number for number, line in filled[:10] if _HEADER.search(line)), None):
        table = csv.reader(
            lines[top - 1 :], delimiter=max(",;\t", key=lines[top - 1].count), skipinitialspace=True
        )
        try:
            names = [name.strip().lower() for name in next(table)]
            for cells in table:
                if any(cell.strip() for cell in cells):
                    row = {name: cell.strip() for name, cell in zip(names, cells, strict=False)}
                    yield top - 1 + table.line_num, unguard(row.get("key", "")), row.get("revision", "")
        except csv.Error:
            yield top - 1 + table.line_num, None, ""
    else:
        yield from ((number, line, "") for number, line in filled)


def _objects(text: str) -> Iterator[tuple[int, object, str]]:
    """One a line, or as jq leaves them: spread over lines, or in a list."""
    decoder, number, start, end = json.JSONDecoder(), 1, 0, 0
    while (gap := _BETWEEN.match(text, end)) and gap.end() < len(text):
        number, start = number + text.count("\n", start, gap.end()), gap.end()
        try:
            found, end = decoder.raw_decode(text, start)
            yield number, found["key"], str(found.get("revision") or "")
        except (ValueError, LookupError, TypeError, RecursionError):
            yield number, None, ""
            return
