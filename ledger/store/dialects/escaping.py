"""Keeps any text in a PostgreSQL database whose encoding lacks some characters, such as LATIN1.

Release 0.1.0 made ledgers in such databases. There "✓" is stored as "{U+2713}", and read back as "✓".
"""

import codecs
import functools
import re
from collections.abc import Callable
from typing import Any

import psycopg
import pydantic_core
from psycopg.abc import Buffer
from psycopg.adapt import Loader
from psycopg.types.json import set_json_dumps, set_json_loads
from psycopg.types.string import StrDumperUnknown

from ledger.store.dialects.base import to_json

# Text that merely looks like an escape has its brace escaped, so that it too comes back as it was.
_MAY_NEED_ESCAPE = re.compile(r"[^\x00-\x7f]|\{(?=U\+)")
_ESCAPED = re.compile(r"\{U\+(007B|(?!00[0-7]|D[89A-F])[0-9A-F]{4}|(?:[1-9A-F]|10)[0-9A-F]{4})\}")


def narrow_encoding(connection: psycopg.Connection[Any]) -> str | None:
    """The database's encoding, unless it holds all text. SQL_ASCII keeps whatever bytes it is given."""
    encoding = connection.info.parameter_status("server_encoding")
    return None if encoding in ("UTF8", "SQL_ASCII") else encoding


def escape_if_needed(connection: psycopg.Connection[Any], _: object) -> None:
    if encoding := narrow_encoding(connection):
        text_dumper, dump_json = _writers(_codec(encoding))
        connection.adapters.register_dumper(str, text_dumper)
        connection.adapters.register_loader("text", _UnescapingLoader)
        set_json_dumps(dump_json, connection)
        set_json_loads(_load_json, connection)


@functools.cache  # psycopg keeps for ever what it is given
def _writers(codec: str) -> tuple[type[StrDumperUnknown], Callable[[Any], str]]:
    class EscapingDumper(StrDumperUnknown):
        def dump(self, obj: str) -> "Buffer | None":
            return super().dump(_escape(codec, obj))

    return EscapingDumper, lambda value: _escape(codec, to_json(value))


def _codec(encoding: str) -> str:
    try:
        return codecs.lookup(encoding.replace("WIN", "cp").replace("KOI8", "koi8_")).name
    except LookupError:
        return "ascii"


def _escape(codec: str, text: str) -> str:
    def spell(match: re.Match[str]) -> str:
        character = match[0]
        fits = character != "{" and character.encode(codec, "ignore").decode(codec) == character
        return character if fits else f"{{U+{ord(character):04X}}}"

    return _MAY_NEED_ESCAPE.sub(spell, text)


def _unescape(stored: "Buffer | str") -> str:
    text = stored if isinstance(stored, str) else bytes(stored).decode()
    return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), text)


def _load_json(stored: bytes | str) -> Any:
    return pydantic_core.from_json(_unescape(stored))


class _UnescapingLoader(Loader):
    def load(self, data: Buffer) -> str:
        return _unescape(data)
