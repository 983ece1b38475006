"""What kind of answer a `tools/call` got, and the words and the data in it. Pure."""

import ast
import contextlib
import json
import re
from collections.abc import Iterable
from typing import Any

from ledger.actions import Json
from ledger.actions.tools import texts_in

from .places import value_at

# Parse error, invalid request, no such method and invalid params. Then MCP's own: a mismatched header,
# a capability that the client lacks, an unknown revision, and a page that the user has to visit first.
_NEVER_RAN = (-32700, -32600, -32601, -32602, -32020, -32021, -32022, -32042)
# The SDKs check a result once the tool has run, and some call a bad one "invalid params".
_BAD_OUTPUT = re.compile(
    r"output validation|output ?schema|structured ?content|invalid tools/call result", re.IGNORECASE
)
_LONGEST_LITERAL = 1_000_000  # characters of Python notation, whose parser needs much memory


def result_of(response: Json) -> Json:
    return result if isinstance(result := response.get("result"), dict) else {}


def is_error(response: Json) -> bool:
    return response.get("error") is not None or result_of(response).get("isError") not in (None, False)


def never_ran(response: Json) -> bool:
    return value_at(response, "error.code") in _NEVER_RAN and not failed_after_running(response)


def failed_after_running(response: Json) -> bool:
    return is_error(response) and _BAD_OUTPUT.search(words_of(response)) is not None


def why_no_outcome(response: Json) -> str | None:
    """A reason, if it is neither an error nor a finished result."""
    if is_error(response):
        return None
    if not isinstance(result := response.get("result"), dict):
        return "unreadable_answer"
    kind = result.get("resultType") or (
        "task" if "task" in result and "content" not in result else "complete"
    )
    return None if kind == "complete" else "input_required" if kind == "input_required" else "unfinished"


def texts_of(response: Json) -> list[str]:
    """Of its text blocks, and of the resources that it embeds."""
    blocks = result_of(response).get("content")
    places = ("text", "resource.text")
    found = (value_at(each, place) for each in blocks for place in places) if isinstance(blocks, list) else ()
    return [text for text in found if isinstance(text, str)]


def words_of(response: Json) -> str:
    data = response.get("error") or result_of(response).get("structuredContent")
    return "\n".join([*texts_of(response), *([json.dumps(data, ensure_ascii=False)] if data else [])])


def mentions(response: Json, texts: Iterable[str], arguments: Json | None) -> bool:
    """Where the answer only repeats an argument, such as a ticket's title, that does not count."""
    for text in map(str.casefold, texts):
        said = words_of(response).casefold()
        if text in said:
            for echo in (each for each in map(str.casefold, texts_in(arguments)) if text in each):
                for form in (echo, json.dumps(echo, ensure_ascii=False)[1:-1], repr(echo)[1:-1]):
                    said = said.replace(form, "\0")
            if text in said:
                return True
    return False


def as_data(text: str) -> Any:
    """JSON or Python notation as a list or a table. Any other text stays as it is."""
    if not text.lstrip().startswith(("[", "{")):
        return text
    with contextlib.suppress(ValueError, RecursionError):
        return json.loads(text)
    if len(text) <= _LONGEST_LITERAL:
        faults = (ValueError, TypeError, SyntaxError, RecursionError, MemoryError)
        with contextlib.suppress(*faults):
            return json.loads(json.dumps(ast.literal_eval(text.strip()), default=str))
    return text


def reference_in(record: Any, place: str | None, pattern: str | None) -> str | None:
    value = value_at(record, place) if place else record
    if pattern:
        found = re.search(pattern, "\n".join(texts_in(value)), re.MULTILINE)
        return found[1 if found.re.groups else 0] if found else None
    if not place or type(value) not in (str, int) or value == "":
        return None
    return f"#{value}" if place == "number" and type(value) is int else str(value)
