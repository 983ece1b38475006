"""JSON-RPC messages: reading, checking and writing them."""

import contextlib
import json
import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Self, TypeAlias, TypeGuard

from ledger.actions import Json

MAX_MESSAGE = 16 * 1024 * 1024
MAX_BATCH = 100

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INTERNAL_ERROR = -32603

CANCELLED = "notifications/cancelled"
VERSION_KEY = "io.modelcontextprotocol/protocolVersion"

Id: TypeAlias = str | int | float

_PLAIN_FIELD = rb'\s*"\w+"\s*:\s*(?:"(?:[^"\\]|\\.)*+"|[-+.\w]++)\s*'
_FIRST_FIELDS = re.compile(rb"\s*\{((?:%s,)*)" % _PLAIN_FIELD)
_LAST_FIELDS = re.compile(rb"((?:,%s)+)\}\s*\Z" % _PLAIN_FIELD)


class BadMessage(Exception):
    """`id` is that of the request that the message tried to be. `answers` is the one it tried to answer."""

    def __init__(self, code: int, text: str, fields: object = None) -> None:
        super().__init__(text)
        known = fields if isinstance(fields, dict) else {}
        found = known["id"] if is_id(known.get("id")) else None
        self.code = code
        self.id: Id | None = None if "method" not in known and known.keys() & {"result", "error"} else found
        self.answers: Id | None = found if "method" not in known and "jsonrpc" in known else None

    def answer(self) -> Json:
        return error(self.id, self.code, str(self))


@dataclass(frozen=True)
class Oversized:
    """The two ends of a message that was too long to keep."""

    head: bytes
    tail: bytes

    def fields(self) -> Json:
        """The plain fields before and after the bulk. The id is among them, wherever an SDK puts it."""
        fields: Json = {}
        for match in (_FIRST_FIELDS.match(self.head), _LAST_FIELDS.search(self.tail)):
            with contextlib.suppress(ValueError):
                fields |= json.loads(b"{%s}" % match[1].strip(b",")) if match else {}
        return fields

    def refusal(self) -> BadMessage:
        return BadMessage(INVALID_REQUEST, f"The message is over {MAX_MESSAGE >> 20} MiB.", self.fields())


def parse(raw: bytes) -> Json | list[Json]:
    """A client's message, or its batch. What two readers could take in two ways is refused."""
    if len(raw) > MAX_MESSAGE:
        raise Oversized(raw[:1024], raw[-1024:]).refusal()
    return _parse(raw, _STRICT, "strict")


def parse_from_server(raw: bytes) -> Json | list[Json]:
    """Lenient, since a bad byte in an answer must not hide what became of a write."""
    return _parse(raw, _LENIENT, "replace")


def dump(message: Json | list[Json]) -> bytes:
    return _dump(message).encode()


def one_line(raw: bytes) -> bytes:
    """In valid JSON a line break is only spacing. On stdio it would start another message."""
    return raw.replace(b"\n", b" ").replace(b"\r", b" ")


def error(id: Id | None, code: int, text: str) -> Json:  # noqa: A002
    return {"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": text}}


def is_id(value: object) -> TypeGuard[Id]:
    return isinstance(value, str | int | float) and not isinstance(value, bool) and value == value


def is_request(message: Json) -> bool:
    return "method" in message and "id" in message


def is_modern(request: Json) -> bool:
    return version_of(request) is not None


def version_of(request: Json) -> str | None:
    """Since 2026-07-28, each request names its revision."""
    version = part(request, "params", "_meta").get(VERSION_KEY)
    return version if isinstance(version, str) else None


def part(message: Any, *path: str) -> Json:
    """The object at this path, or an empty one."""
    for name in path:
        message = message.get(name) if isinstance(message, dict) else None
    return message if isinstance(message, dict) else {}


def _parse(raw: bytes, decoder: json.JSONDecoder, errors: str) -> Json | list[Json]:
    try:
        parsed = decoder.decode(raw.decode(errors=errors))
    except (ValueError, RecursionError):
        raise BadMessage(PARSE_ERROR, "The message is not JSON in UTF-8, or nests too deeply.") from None
    if not isinstance(parsed, list):
        return _checked(parsed)
    if not 0 < len(parsed) <= MAX_BATCH:
        raise BadMessage(INVALID_REQUEST, f"A batch must hold 1 to {MAX_BATCH} messages.")
    return [_checked(member) for member in parsed]


def _checked(message: Any) -> Json:
    if not isinstance(message, dict) or message.get("jsonrpc") != "2.0":
        fault = 'A message must be an object with "jsonrpc": "2.0".'
    elif "method" not in message:
        if message.keys() & {"result", "error"} and (message.get("id") is None or is_id(message["id"])):
            return message
        fault = "A message needs a method, or else an id with a result or an error."
    elif not isinstance(message["method"], str):
        fault = "The method must be a string."
    elif "id" in message and not is_id(message["id"]):
        fault = "A request's id must be a string or a number."
    elif not isinstance(message.get("params"), dict | list | None):
        fault = "The params must be an object."
    else:
        return message
    raise BadMessage(INVALID_REQUEST, fault, message)


class _Exact(float):
    """A number that a float would change. It keeps its digits, in case its message is rewritten."""

    digits: str

    def __new__(cls, digits: str) -> Self:
        number = super().__new__(cls, digits)
        number.digits = digits
        return number


def _fraction(digits: str) -> float:
    shortest = repr(number := float(digits))
    with contextlib.suppress(ArithmeticError):
        if shortest == digits or Decimal(shortest) == Decimal(digits):
            return number
    return _Exact(digits)


def _whole(digits: str) -> int | float:
    return int(digits) if len(digits) < 640 else _Exact(digits)  # Python may refuse a longer one


def _no_constant(name: str) -> float:
    raise ValueError(name)


def _no_repeats(pairs: list[tuple[str, Any]]) -> Json:
    """If the server took the first `name` and we the last, a write could pass for a read."""
    if len(fields := dict(pairs)) < len(pairs):
        raise BadMessage(INVALID_REQUEST, "An object in the message names a field twice.")
    return fields


def _dump(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ",".join([f"{_encode(name)}:{_dump(inner)}" for name, inner in value.items()]) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(map(_dump, value)) + "]"
    return value.digits if isinstance(value, _Exact) else _encode(value)


_encode = json.JSONEncoder().encode
_LENIENT = json.JSONDecoder(parse_float=_fraction, parse_int=_whole, strict=False)
_STRICT = json.JSONDecoder(
    parse_float=_fraction, parse_int=_whole, parse_constant=_no_constant, object_pairs_hook=_no_repeats
)
