"""Dotted places in JSON, such as `entities.*.observations`. A number is an index, and `*` is every member."""

from collections.abc import Callable, Sequence
from typing import Any

MISSING: Any = object()
EACH = "*"


def value_at(document: Any, place: str) -> Any:
    """MISSING if there is no such place."""
    if isinstance(document, dict) and place in document:
        return document[place]
    for name in place.split("."):
        members = {str(n): v for n, v in enumerate(document)} if isinstance(document, list) else document
        document = members.get(name, MISSING) if isinstance(members, dict) else MISSING
    return document


def changed_at(document: Any, names: Sequence[str], change: Callable[[Any], Any]) -> Any:
    """A copy with the place changed. MISSING stands for no value, going in and coming out.

    A table that is missing on the way is made. Whatever has another shape than the place needs is left alone.
    """
    if not names:
        return change(document)
    name, rest = names[0], names[1:]
    if isinstance(document, list):
        return [changed_at(v, rest, change) if name in (EACH, str(n)) else v for n, v in enumerate(document)]
    if name == EACH or name.isdigit() or not (document is MISSING or isinstance(document, dict)):
        return document
    table = {} if document is MISSING else document
    if (inner := changed_at(table.get(name, MISSING), rest, change)) is not MISSING:
        return table | {name: inner}
    return document if name not in table else {n: v for n, v in table.items() if n != name}
