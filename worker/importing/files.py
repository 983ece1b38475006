"""Turns the bytes of a CSV or JSON Lines file into rows of named cells."""

import csv
import io
import itertools
import json
import re
import string
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, BinaryIO

from ledger.admin.importing import BadRow
from ledger.model.decoding import WINDOWS, find_encoding
from worker.importing.options import BadValue, Options, fold, quote

MAX_LINE = 1_000_000
_TITLE_LINES = 50
_DELIMITERS = ",;\t|"
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip archive",
    b"\xd0\xcf\x11\xe0": "a workbook",
    b"\x1f\x8b": "compressed",
}
_PADDING = string.whitespace + "\xa0\u2007\u202f\u3000\u200b\ufeff\x1a\x00"
_UNDECODED = re.compile("[\udc80-\udcff]")
_AS_TEXT = re.compile(r'="([^"]*)"')  # how a spreadsheet is told to keep leading zeros


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, Any]  # by folded name, with no empty ones
    headings: dict[str, str]  # as the file spells them
    typed: bool  # from JSON, where "7" and 7 differ


class _Unreadable(Exception):
    """Nothing after this can be read."""


def choose_encoding(file: BinaryIO) -> str:
    """If none fits, the file is read as UTF-8, to name the line that is at fault."""
    return find_encoding(_sample(file)) or "utf-8"


def _sample(file: BinaryIO) -> bytes:
    """The first four bytes and the first stretch that is not ASCII, so that no file is held in memory."""
    sample = bytearray(file.read(4))
    while sample.isascii() and (block := file.read(1 << 16)):
        if not block.isascii():
            first = next(place for place, byte in enumerate(block) if byte > 127)
            file.seek(first // 4 * 4 - len(block), io.SEEK_CUR)
            sample += file.read(4)
    # In each encoding, a character ends after four bytes of which the last two are ASCII.
    while not sample[-2:].isascii() and len(sample) < 4 * MAX_LINE and (more := file.read(4)):
        sample += more
    return bytes(sample)


def read_rows(file: BinaryIO, encoding: str, options: Options) -> Iterator[Row | BadRow]:
    file.seek(0)
    start = file.read(4)
    file.seek(0)
    if kind := next((kind for magic, kind in _NOT_TEXT.items() if start.startswith(magic)), None):
        yield BadRow(1, None, f"This file is {kind}. Save it as CSV or JSON Lines.")
        return
    text = io.TextIOWrapper(file, encoding, errors="surrogateescape")
    try:
        lines = _lines(text, encoding, options)
        head = list(itertools.islice(lines, _TITLE_LINES))
        yield from _by_format(head, itertools.chain(head, lines), options)
    except _Unreadable as error:
        yield error.args[0]
    finally:
        text.detach()


def trim(text: str) -> str:
    return text.strip(_PADDING)


def load_json(text: str) -> Any:
    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := dict(pairs)) < len(pairs):
            raise BadValue(f"The name {quote(_repeated(name for name, _ in pairs))} is there twice.")
        return found

    try:
        return json.loads(text, object_pairs_hook=once_each)
    except BadValue:
        raise
    except json.JSONDecodeError as error:
        raise BadValue(f"It is not valid JSON, at character {error.pos + 1}: {error.msg}.") from None
    except (ValueError, RecursionError):
        raise BadValue("Its JSON is nested too deeply, or holds too long a number.") from None


def _lines(text: io.TextIOWrapper, encoding: str, options: Options) -> Iterator[str]:
    may_be_joined = encoding == WINDOWS and not options.encoding
    for number in itertools.count(1):
        try:
            line = text.readline(MAX_LINE)
            if _UNDECODED.search(line) or (may_be_joined and _holds_utf8(line)):
                raise UnicodeError
        except UnicodeError:
            message = f"From here on it is not {encoding} text. Save it as UTF-8, or give --encoding."
            raise _Unreadable(BadRow(number, None, message)) from None
        if len(line) == MAX_LINE:
            raise _Unreadable(BadRow(number, None, f"It is over {MAX_LINE:,} characters long."))
        if not line:
            return
        yield line


def _holds_utf8(line: str) -> bool:
    """Rows from a UTF-8 file that was joined to a Windows one would be imported with "é" for "é"."""
    return not line.encode(WINDOWS).decode(errors="ignore").isascii()


def _by_format(head: list[str], lines: Iterator[str], options: Options) -> Iterable[Row | BadRow]:
    for index, line in enumerate(head):
        if trim(line).startswith("{"):
            return _json_rows(lines, options)
        if re.match(r"\[\s*(\{|$)", trim(line)):
            message = "This is a JSON list. Write one object a line, as `jq -c '.[]'` does."
            return [BadRow(index + 1, None, message)]
        for delimiter in _DELIMITERS:
            names = {options.column(trim(name).strip('"')) for name in line[:10_000].split(delimiter)}
            if "key" in names and names & {"action", "state", "decider"}:
                return _csv_rows(itertools.islice(lines, index, None), index, delimiter, options)
    if not any(map(trim, head)):
        return [BadRow(1, None, "The file is empty.")]
    message = (
        f"No header in the first {_TITLE_LINES} lines. Operations need the columns key, action and state, "
        "and cards need key, decider and question. --rename OLD=NEW reads a column under another name."
    )
    return [BadRow(1, None, message)]


def _json_rows(lines: Iterator[str], options: Options) -> Iterator[Row | BadRow]:
    for number, line in enumerate(map(trim, lines), 1):
        if not line:
            continue
        try:
            if line == "{":
                raise _Unreadable(BadRow(number, None, "Write each object on one line, as `jq -c .` does."))
            if not isinstance(found := load_json(line), dict):
                raise BadValue("Each line must be one JSON object.")
            names = _names(list(found), options)
            pairs = zip(names, found.values(), strict=True)
            cells = {name: value for name, value in pairs if name and value not in (None, "")}
            yield Row(number, cells, dict(zip(names, found, strict=True)), typed=True)
        except BadValue as error:
            yield BadRow(number, error.column, str(error))


def _csv_rows(lines: Iterator[str], above: int, delimiter: str, options: Options) -> Iterator[Row | BadRow]:
    # Strict, or a quote that is never closed would swallow the rows after it.
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = above + 1
    try:
        header = [trim(cell) for cell in next(reader)]
        names = _names(header, options)
        headings, number = dict(zip(names, header, strict=True)), above + reader.line_num + 1
        for record in reader:
            cells = [_unwrap(trim(cell)) for cell in record]
            stray = (n for n, cell in enumerate(cells) if cell and (n >= len(header) or not header[n]))
            if (place := next(stray, None)) is not None:
                hint = f"Name the column, or put quotes round a value that holds {delimiter!r}."
                yield BadRow(number, str(place + 1), f"{quote(cells[place])} is under no heading. {hint}")
            elif any(cells) and cells != header:  # files that were joined repeat their header
                filled = {name: cell for name, cell in zip(names, cells, strict=False) if name and cell}
                yield Row(number, filled, headings, typed=False)
            number = above + reader.line_num + 1
    except BadValue as error:
        yield BadRow(number, error.column, str(error))
    except csv.Error as error:
        yield BadRow(
            number, None, f"A quote is out of place or never closed, or a cell is too long: {error}."
        )


def _names(headings: list[str], options: Options) -> list[str]:
    """The folded name of each column, or "" for one to leave out."""
    names = ["" if fold(heading) in options.ignore else options.column(heading) for heading in headings]
    if twice := _repeated(filter(None, names)):
        raise BadValue("Two columns have this name.", headings[names.index(twice)][:40])
    return names


def _repeated(names: Iterable[str]) -> str | None:
    return next((name for name, count in Counter(names).items() if count > 1), None)


def _unwrap(cell: str) -> str:
    return found[1] if cell.startswith("=") and (found := _AS_TEXT.fullmatch(cell)) else cell
