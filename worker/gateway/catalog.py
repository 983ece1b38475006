"""What the server says of its tools: which only read, and whether the recipes fit them."""

import asyncio
import contextlib
import time

from executors.mcp import Mcp
from executors.mcp.wire.messages import part
from ledger.actions import Json, Trouble
from ledger.model.errors import log
from worker.gateway.origin import Link

_TRUSTED_SECONDS = 300  # not every server says when its list changes
_QUIET_SECONDS = 2  # between our own requests for the list
_MOST_PAGES, _MOST_TOOLS = 100, 10_000


class Catalog:
    def __init__(self, provider: Mcp) -> None:
        self.problems: list[str] = []
        self.checked = False
        self._provider = provider
        self._tools: dict[str, Json] = {}
        self._trusted_until = self._quiet_until = 0.0
        self._loading: asyncio.Task[None] | None = None

    def get(self, name: str) -> Json:
        return self._tools.get(name, {})

    def knows(self, name: str) -> bool:
        return name in self._tools and time.monotonic() < self._trusted_until

    def hints(self, name: str, hint: str) -> bool:
        return part(self._tools.get(name), "annotations").get(hint) is True

    def problem_with(self, name: str) -> str | None:
        place = f"providers.{self._provider.name}.tools.{name}"
        return next((each for each in self.problems if each.startswith((f"{place}.", f"{place}:"))), None)

    def doubt(self) -> None:
        """The list has changed, and a tool that only read may now write."""
        self._tools, self._trusted_until, self._quiet_until = {}, 0.0, 0.0

    def note(self, request: Json, response: Json) -> None:
        """Learns from the client's own `tools/list`, if one page holds it all."""
        result = part(response, "result")
        if not (part(request, "params").get("cursor") or result.get("nextCursor")) and "tools" in result:
            self.take(_tools_in(result))
        elif len(self._tools) < _MOST_TOOLS:
            self._tools |= {tool["name"]: tool for tool in _tools_in(result)}

    def take(self, tools: list[Json]) -> None:
        self._tools = {tool["name"]: tool for tool in tools}
        self._trusted_until, self.checked = time.monotonic() + _TRUSTED_SECONDS, True
        problems = self._provider.check_recipes(tools)
        for problem in problems:
            if problem not in self.problems:
                log.error("Bad settings: %s", problem)
        self.problems = problems

    async def learn(self, name: str, link: Link, within: float) -> None:
        """If the server does not tell in time, the last list stands, and a tool that is not on it writes."""
        if self.knows(name):
            return
        if not (self._loading and not self._loading.done()) and time.monotonic() >= self._quiet_until:
            self._loading = asyncio.create_task(self._load(link))
        if self._loading:
            await asyncio.wait([self._loading], timeout=within)

    async def _load(self, link: Link) -> None:
        tools, params = list[Json](), dict[str, object]()
        with contextlib.suppress(Trouble, TimeoutError):
            async with asyncio.timeout(self._provider.settings.timeout.total_seconds()):
                for _ in range(_MOST_PAGES):
                    if "tools" not in (result := part(await link.ask("tools/list", params), "result")):
                        return  # the session may not have begun yet
                    tools += _tools_in(result)
                    if not result.get("nextCursor"):
                        self.take(tools)
                        break
                    params = {"cursor": result["nextCursor"]}
        self._quiet_until = time.monotonic() + _QUIET_SECONDS


def _tools_in(result: Json) -> list[Json]:
    listed = result["tools"] if isinstance(result.get("tools"), list) else []
    return [tool for tool in listed if isinstance(tool, dict) and isinstance(tool.get("name"), str)]
