"""The headers that repeat a modern request's body: checking them, and keeping them true to a changed body."""

import base64
import contextlib
import re
from collections.abc import Awaitable, Callable

from starlette.datastructures import Headers

from executors.mcp.wire import messages
from executors.mcp.wire.headers import Mirror
from ledger.actions import Json
from worker.web.mcp.reply import Refusal

HEADER_MISMATCH = -32020
_MOST_PAGES = 100
_ENCODED = re.compile(r"=\?base64\?(.*)\?=")
_WHOLE = re.compile(r"(-?\d+)\.0+")


async def learn(mirror: Mirror, request: Json, ask: Callable[[str, Json], Awaitable[Json]]) -> None:
    """Lists the tools until the one that is called has been seen."""
    params: Json = {}
    for _ in range(_MOST_PAGES):
        if mirror.knows(request):
            return
        mirror.learn(response := await ask("tools/list", params))
        if not (cursor := messages.part(response, "result").get("nextCursor")):
            return
        params = {"cursor": cursor}


def check(mirror: Mirror, request: Json, given: Headers) -> None:
    wanted = mirror.headers(request)
    for name in (*wanted, *mirror.params(request)):
        values = given.getlist(name)
        if name not in wanted:
            agrees = not values
        else:
            agrees = len(values) == 1 and _agrees(name, values[0].strip(" \t"), wanted[name])
        if not agrees:
            fault = "does not match the body" if values else "is missing"
            raise Refusal(400, f"The header {name} {fault}.", HEADER_MISMATCH)


def rewritten(mirror: Mirror, given: dict[str, str], original: Json, changed: Json) -> dict[str, str]:
    """Only the headers of what has changed are replaced. The server judges the others."""
    before, after = mirror.headers(original), mirror.headers(changed)
    differing = {name for name in before | after if before.get(name) != after.get(name)}
    kept = {name: value for name, value in given.items() if name not in map(str.lower, differing)}
    return kept | {name.lower(): after[name] for name in differing & after.keys()}


def _agrees(name: str, value: str, wanted: str) -> bool:
    if value == wanted or not name.startswith(("Mcp-Name", "Mcp-Param-")):
        return value == wanted
    if whole := _WHOLE.fullmatch(value):
        return whole[1] == wanted
    return value.isascii() and _decoded(value) == _decoded(wanted)


def _decoded(value: str) -> bytes | None:
    if not (encoded := _ENCODED.fullmatch(value)):
        return value.encode()
    with contextlib.suppress(ValueError):
        return base64.b64decode(encoded[1], validate=True)
    return None
