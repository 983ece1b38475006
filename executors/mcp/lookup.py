"""Looks for a write through the server's own read tool."""

from datetime import UTC, timedelta
from typing import Any

from ledger.actions import Absent, Call, Duplicated, Finding, Inconclusive, Json, Operation, Succeeded
from ledger.actions.tools import texts_in

from .connection import Connection
from .marking import Marked
from .places import MISSING, value_at
from .recipes import PLACEHOLDER, Lookup
from .records import Reader

_MOST_PAGES = 10
_CLOCKS_DIFFER = timedelta(minutes=5)


class _Unfilled(Exception):
    """A text names an argument that the call did not have."""


async def look_up(
    connection: Connection, call: Call, lookup: Lookup, operation: Operation, marker: str, marked: Marked
) -> Finding:
    since = (operation.first_sent_at or operation.created_at).astimezone(UTC) - _CLOCKS_DIFFER
    values = operation.requested | {"marker": marker, "since": f"{since:%Y-%m-%dT%H:%M:%SZ}"}
    cursor, seen = None, 0
    for number in range(1, _MOST_PAGES + 1):
        try:
            asked = _filled(lookup.arguments, values | {"page": number, "cursor": cursor})
        except _Unfilled:
            return Inconclusive("argument_missing")
        response = await connection.call_tool(call, lookup.tool, asked)
        page = Reader(lookup, marker, asked, marked.texts, seen, list(texts_in(operation.requested))).read(
            response
        )
        if found := page.references:
            made = max(len(marked.texts), marked.keys, 1)
            if len(found) > made and not lookup.several:
                return Duplicated(tuple(each or "a record with no reference" for each in found))
            return Succeeded(reference=found[0])
        if page.doubt or not page.more:
            return Inconclusive(page.doubt) if page.doubt else Absent()
        if not ("page" in lookup.placeholders or page.cursor not in (None, "", cursor)):
            break
        cursor, seen = page.cursor, seen + page.records
    return Inconclusive("more_pages")


def _filled(template: Any, values: Json) -> Any:
    """A placeholder that stands alone keeps its type, and is left out if it has no value."""
    if isinstance(template, dict):
        return {name: v for name, each in template.items() if (v := _filled(each, values)) is not MISSING}
    if isinstance(template, list):
        return [v for each in template if (v := _filled(each, values)) is not MISSING]
    if not isinstance(template, str):
        return template
    if alone := PLACEHOLDER.fullmatch(template):
        return MISSING if (value := value_at(values, alone[1])) is None else value
    return PLACEHOLDER.sub(lambda found: _as_text(value_at(values, found[1])), template)


def _as_text(value: Any) -> str:
    if type(value) not in (str, int, float):
        raise _Unfilled
    return str(value)
