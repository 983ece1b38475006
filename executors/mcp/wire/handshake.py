"""How a session begins: remembering a client's handshake, repeating it, and making one of our own."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

from executors.mcp.wire import messages
from executors.mcp.wire.connection import Connection, own_id
from ledger.actions import Json, Trouble

MODERN = "2026-07-28"
LEGACY = "2025-11-25"
METHODS = ("server/discover", "initialize", "ping")

_WE = {"name": "trueup", "version": "1"}
_INITIALIZED = {"jsonrpc": "2.0", "method": "notifications/initialized"}
_PROBE_SECONDS = 5
_MOST_SETTINGS = 1000


class Handshake:
    def __init__(self) -> None:
        self.done = asyncio.Event()
        self.hello: Json | None = None  # the `initialize` that the server accepted
        self.version: str | None = None  # only of a modern session
        self._settings: dict[str | None, Json] = {}  # subscriptions by address, and the logging level

    def note(self, message: Json, response: Json) -> None:
        method = message["method"]
        if method == _INITIALIZED["method"]:
            self.done.set()
        elif "result" not in response:
            return
        elif method == "initialize":
            self.hello, self.version, self._settings = message, None, {}
        elif version := messages.version_of(message):
            self.version = None if self.hello else version
            self.done.set()
        elif method == "logging/setLevel":
            self._settings[None] = message
        elif method == "resources/subscribe" and len(self._settings) < _MOST_SETTINGS:
            self._settings[str(messages.part(message, "params").get("uri"))] = message
        elif method == "resources/unsubscribe":
            self._settings.pop(str(messages.part(message, "params").get("uri")), None)
        elif method not in METHODS:  # some clients and servers do without a handshake
            self.done.set()

    async def repeat(self, connection: Connection) -> None:
        response, _ = await connection.exchange({**(self.hello or {}), "id": own_id()})
        if "result" not in response:
            raise Trouble("handshake_refused")
        await connection.send(_INITIALIZED, messages.dump(_INITIALIZED))
        for setting in list(self._settings.values()):
            await connection.exchange(setting | {"id": own_id()})


def request(method: str, params: Json, version: str | None = None) -> Json:
    if version:
        meta = {
            messages.VERSION_KEY: version,
            "io.modelcontextprotocol/clientInfo": _WE,
            "io.modelcontextprotocol/clientCapabilities": {},
        }
        params = params | {"_meta": meta | messages.part(params, "_meta")}
    return {"jsonrpc": "2.0", "id": own_id(), "method": method, "params": params}


def decline(question: Json) -> Json:
    if question["method"] == "ping":
        return {"jsonrpc": "2.0", "id": question["id"], "result": {}}
    return messages.error(question["id"], messages.METHOD_NOT_FOUND, "There is no client to ask.")


async def greet(
    exchange: Callable[[Json], Awaitable[tuple[Json, bytes]]],
    send: Callable[[Json], Awaitable[None]],
    timeout: float,
) -> None:
    async def discover() -> bool:
        return "result" in (await exchange(request("server/discover", {}, MODERN)))[0]

    try:
        async with asyncio.timeout(timeout):
            # A legacy server may refuse the probe, ignore it, or die of it.
            with contextlib.suppress(Trouble, TimeoutError):
                if await asyncio.wait_for(discover(), min(_PROBE_SECONDS, timeout / 2)):
                    return
            hello = request("initialize", {"protocolVersion": LEGACY, "capabilities": {}, "clientInfo": _WE})
            if "result" in (await exchange(hello))[0]:
                await send(_INITIALIZED)
            elif not await discover():  # a modern server may only have been slow to start
                raise Trouble("handshake_refused")
    except TimeoutError:
        raise Trouble("timeout", reached=False, outage=True) from None
    except Trouble as trouble:
        trouble.reached = False  # whatever the caller meant to send has not left
        raise
