"""Reads what a tool or a user's function returned, whatever its shape. Pure.

Only flags count. The word "error" in a text proves nothing: it may be an issue's title.
"""

import dataclasses
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ledger.model.cleaning import MAX_TOTAL

_CUT_SHORT = re.compile(r"[\[(<…][^\[(<]{0,40}\btruncated\b[^\])>]{0,60}[\])>]?\s*$", re.IGNORECASE)
_LINK = re.compile(r"https?://[^\s<>\"')\]]{1,300}(?<![.,;:])")
_IDS = ("number", "reference", "key", "id")
_NUMBER = re.compile(r"#\d{1,12}\b")


@dataclass(frozen=True)
class Result:
    value: Any = field(repr=False)  # as plain data, taken out of its content blocks
    problem: str | None  # "tool_error", "unverified", "empty" or "truncated"
    reference: str | None
    url: str | None


def read_result(returned: object) -> Result:
    outer = plain(returned)
    if isinstance(outer, Mapping) and "jsonrpc" in outer and "result" in outer and not outer.get("error"):
        outer = plain(outer["result"])
    parts = list(_parts(outer))
    layers = [each for each in (outer, *parts) if isinstance(each, Mapping)]
    texts = [part for part in parts if isinstance(part, str)]
    value = parts[0] if len(parts) == 1 else parts or None
    layers += [
        inner for layer in layers if isinstance(inner := layer.get("result"), Mapping) and _is_envelope(inner)
    ]
    if failed := [layer for layer in layers if _says_error(layer)]:
        # A list of errors beside a record's id is a warning about a write that happened.
        made = _first([layer for layer in failed if _only_warns(layer)], _IDS)
        return Result(value or outer, "unverified" if made else "tool_error", made, None)
    cut = any(layer.get("truncated") is True for layer in layers) or any(map(_cut_short, texts))
    problem = (
        "truncated" if cut else None if any(part not in (None, "", {}, []) for part in parts) else "empty"
    )

    records = [part for part in parts if isinstance(part, Mapping)]
    records += [inner for record in records for inner in record.values() if isinstance(inner, Mapping)]
    prose = " ".join(texts)[:MAX_TOTAL]
    reference = _first(records, _IDS) or _match(_NUMBER, prose)
    url = _match(_LINK, _first(records, ("html_url", "web_url", "permalink", "url", "link")) or prose)
    return Result(value, problem, reference and reference[:100], url)


def plain(value: object) -> Any:
    """An SDK's object as a dict. Anything else as it is."""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    for method in ("model_dump", "to_dict"):
        if callable(dump := getattr(value, method, None)):
            return dump()
    if dataclasses.is_dataclass(value):
        return {each.name: getattr(value, each.name) for each in dataclasses.fields(value)}
    if hasattr(value, "__dict__") and not isinstance(value, Mapping | str | list | tuple):
        flags = {
            name: getattr(value, name)
            for name in ("isError", "is_error", "ok", "error")
            if hasattr(value, name)
        }
        return {name: item for name, item in vars(value).items() if not name.startswith("_")} | flags
    return value


def _parts(value: Any) -> Iterator[Any]:
    """The payload: an MCP result's blocks, with JSON text parsed."""
    if isinstance(value, Mapping) and _is_envelope(value):
        if structured := value.get("structuredContent") or value.get("structured_content"):
            yield structured
        value = value.get("content") or []
    blocks = [plain(each) for each in value] if isinstance(value, list | tuple) else [value]
    if isinstance(value, list | tuple) and not all(isinstance(b, Mapping) and "type" in b for b in blocks):
        yield blocks
        return
    for block in blocks:
        is_text = isinstance(block, Mapping) and block.get("type") == "text"
        yield _parsed(block.get("text") if is_text else block)


def _is_envelope(value: Mapping[str, Any]) -> bool:
    others = value.keys() - {"content", "_meta", "meta"}
    marked = others & {"isError", "is_error", "structuredContent"} or value.get("type") == "tool_result"
    return "content" in value and (bool(marked) or not others)


def _parsed(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    try:
        return json.loads(value) if value.lstrip().startswith(("{", "[", "null")) else value.strip()
    except (ValueError, RecursionError):
        return value.strip()


def _says_error(layer: Mapping[str, Any]) -> bool:
    raised = any(layer.get(name) not in (None, False, "false") for name in ("isError", "is_error"))
    lowered = any(name in layer and layer[name] in (False, "false") for name in ("ok", "success"))
    return (
        raised or lowered or bool(layer.get("error") or layer.get("errors")) or layer.get("status") == "error"
    )


def _only_warns(layer: Mapping[str, Any]) -> bool:
    return not _says_error({name: value for name, value in layer.items() if name != "errors"})


def _cut_short(text: str) -> bool:
    """JSON that did not parse, or a note at the end."""
    return bool(re.match(r'\[?\s{0,20}\{\s{0,20}"', text) or _CUT_SHORT.search(text[-200:]))


def _first(records: list[Mapping[str, Any]], names: tuple[str, ...]) -> str | None:
    found = ((name, record.get(name)) for record in records for name in names)
    usable = ((name, value) for name, value in found if type(value) in (str, int) and value != "")
    return next((f"#{value}" if name == "number" else str(value) for name, value in usable), None)


def _match(pattern: re.Pattern[str], text: str) -> str | None:
    return found[0] if (found := pattern.search(text)) else None
