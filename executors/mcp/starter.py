"""Writes a starting recipe for a server, as TOML. What is only a guess is commented out. Pure."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ledger.actions import Json

from .checking import required_by, takes_marker
from .places import value_at

_MARKERS = ("body", "description", "message", "comment", "note", "notes", "text", "content")
_KEY = re.compile(r"idempoten\w*|(?:client_?)?request_?(?:id|key)|dedup\w*", re.IGNORECASE)
_QUERIES = ("query", "q", "search", "keyword", "keywords", "text", "term")
_READS = {"get", "list", "search", "read", "find", "describe", "fetch", "show", "log", "status", "diff"}
_LONGEST_REMARK = 100

_PREFACE = """\
# A starting recipe. Each setting that is commented out is a guess from names and schemas.
# Check one before you use it, then run `trueup doctor` and `trueup drill`."""


def starting_recipe(name: str, table: Json | None, tools: Sequence[Json], covered: Sequence[str] = ()) -> str:
    """`table` is the provider's own, if the settings lack it. `covered` are the tools that have a recipe."""
    place, by_name = f"providers.{_key(name)}", {tool["name"]: tool for tool in tools}
    lines = [_PREFACE]
    if table:
        lines += ["", f"[{place}]", *(f"{setting} = {_toml(value)}" for setting, value in table.items())]
    for tool in by_name.values():
        lines += ["", *_about(tool)]
        if tool["name"] in covered or _hint(tool):
            lines.append(
                "# It has a recipe." if tool["name"] in covered else "# It is annotated as read-only."
            )
        else:
            guesses = [f"{setting} = {_toml(value)}" for setting, value in _guess(tool, by_name).items()]
            if not guesses:
                lines.append("# No argument looks fit for a marker, so a lost call waits for a person.")
            lines += [f"# {line}" for line in (f"[{place}.tools.{_key(tool['name'])}]", *guesses)]
    return "\n".join(lines) + "\n"


def _about(tool: Json) -> Iterator[str]:
    yield f"# {_remark(tool['name'] + '(' + ', '.join(_arguments(tool)) + ')')}"
    if isinstance(description := tool.get("description"), str) and description.strip():
        yield f"#   {_remark(description)}"


def _guess(tool: Json, tools: Mapping[str, Json]) -> Json:
    if _seems_to_read(tool):
        return {"read_only": True}
    texts = [name for name in _arguments(tool) if takes_marker(tool, name)]
    keys = [{"key": name} for name in texts if _KEY.fullmatch(name)]
    markers = [{"marker": name} for name in _MARKERS if name in texts]
    guess: Json = next(iter(markers), {}) | next(iter(keys), {})
    lookups = filter(
        None, (_lookup(tool, each) for each in tools.values() if _hint(each) or _seems_to_read(each))
    )
    best = max(lookups, key=lambda each: _likeness(tool, each), default=None)
    return guess | ({"lookup": best} if guess and best else {})


def _lookup(write: Json, read: Json) -> Json | None:
    """None if the read needs what the write does not have."""
    query = next((name for name in _QUERIES if name in _arguments(read)), None)
    arguments = {name: f"{{{name}}}" for name in required_by(read) if name in _arguments(write)}
    arguments |= {query: "{marker}"} if query else {}
    if not arguments.keys() >= set(required_by(read)):
        return None
    fields = value_at(read, "outputSchema.properties")
    lists = (
        [n for n, v in fields.items() if value_at(v, "type") == "array"] if isinstance(fields, dict) else []
    )
    return {"tool": read["name"], "arguments": arguments} | ({"at": lists[0]} if lists else {})


def _likeness(write: Json, lookup: Json) -> tuple[int, bool, bool]:
    words = _words(lookup["tool"])
    lists = bool(words & {"list", "search", "log", "find"})
    return len(words & _words(write["name"])), lists, "{marker}" in lookup["arguments"].values()


def _hint(tool: Json) -> bool:
    return value_at(tool, "annotations.readOnlyHint") is True


def _seems_to_read(tool: Json) -> bool:
    is_annotated = value_at(tool, "annotations.readOnlyHint") is False
    return not is_annotated and bool(_words(tool["name"]) & {word.removesuffix("s") for word in _READS})


def _words(name: str) -> set[str]:
    return {word.lower().removesuffix("s") for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name)}


def _arguments(tool: Json) -> list[str]:
    return list(fields) if isinstance(fields := value_at(tool, "inputSchema.properties"), dict) else []


def _remark(text: str) -> str:
    """One line, which can neither end the comment nor steer a terminal."""
    line = " ".join("".join(char if char.isprintable() else " " for char in text).split())
    return line if len(line) <= _LONGEST_REMARK else f"{line[:_LONGEST_REMARK]}..."


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _toml(name)


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        fields = ", ".join(f"{_key(name)} = {_toml(each)}" for name, each in value.items())
        return f"{{ {fields} }}" if fields else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    if not isinstance(value, str):
        return json.dumps(value)
    text = re.sub("[\ud800-\udfff]", "\ufffd", re.sub(r'["\\]', r"\\\g<0>", value))
    return '"' + "".join(char if char.isprintable() else f"\\U{ord(char):08X}" for char in text) + '"'
