"""The requests to one repository."""

import json
import re
from collections.abc import AsyncIterator
from datetime import datetime
from typing import Any
from urllib.parse import urlencode, urlsplit

from executors.github.reading import Record, rate_limited, refusal
from executors.github.settings import GitHubSettings
from ledger.actions import Call, Exchange, NotSent, Rejected, Trouble, http
from ledger.actions.call import UNAUTHORISED
from ledger.model.operation import Json

MAX_PAGES = 100

_NEXT = re.compile(r'<([^<>]*)>\s*;\s*rel="?next\b')
_OUT_OF_SIGHT = {301: "transferred", 307: "transferred", 403: "forbidden", 404: "hidden", 410: "deleted"}


class OutOfSight(Trouble):
    """What was to be read has moved, was deleted, or is not shown to this token."""


class Api:
    def __init__(self, settings: GitHubSettings) -> None:
        self._settings = settings
        self._base = settings.api_base.rstrip("/")
        self._author = settings.author
        self.is_gitea = self._base.endswith("/api/v1")  # GitHub Enterprise Server is at /api/v3
        self.repository = f"/repos/{settings.repository}"

    async def author(self, call: Call) -> str:
        """The login that our writes appear under."""
        if self._author is None:
            response, exchange = await self._get(call, f"{self._base}/user")
            user = response.json()
            if not isinstance(user, dict) or not isinstance(user.get("login"), str):
                raise Trouble("unreadable_answer")
            exchange.answer = self._author = str(user["login"])
        return self._author

    async def read(self, call: Call, path: str) -> Record:
        response, exchange = await self._get(call, self._base + path)
        record = Record.read(response.json())
        exchange.answer = record.shown
        return record

    async def issue(self, call: Call, number: int) -> Record:
        record = await self.read(call, f"{self.repository}/issues/{number}")
        if record.is_pull_request:
            raise OutOfSight("pull_request")
        if record.reference != str(number):
            raise Trouble("unreadable_answer")
        return record

    async def require_access(self, call: Call) -> None:
        await self._get(call, f"{self._base}{self.repository}/issues?per_page=1&limit=1")

    async def was_removed(self, call: Call, gone: OutOfSight) -> bool:
        """A deleted record can answer 404, but so does every record once the token has lost its access."""
        try:
            await self.require_access(call)
        except OutOfSight:
            return False
        return gone.reason != "forbidden"

    async def every(self, call: Call, path: str, **filters: str) -> list[Any]:
        return [item async for page, _, _ in self.pages(call, path, **filters) for item in page]

    async def pages(
        self, call: Call, path: str, **filters: str
    ) -> AsyncIterator[tuple[list[Any], bool, datetime | None]]:
        """Each page, whether more follow, and the server's time. A list that breaks off is `Trouble`."""
        size = {"limit" if self.is_gitea else "per_page": "100"}
        url = first = f"{self._base}{path}?{urlencode(filters | size)}"
        count = 0
        for number in range(1, MAX_PAGES + 1):
            response, exchange = await self._get(call, url)
            if not isinstance(page := response.json(), list):
                raise Trouble("unreadable_answer")
            count += len(page)
            exchange.answer = {"page": number, "items": len(page)}
            total = response.headers.get("X-Total-Count", "")
            link = _NEXT.search(response.headers.get("Link", ""))
            more = bool(link) or (total.isdecimal() and count < float(total))  # int refuses a vast number
            yield page, more, http.date_of(response.headers)
            if not more:
                return
            if not (link or page):
                break
            # Some of Gitea's lists have a total and no link.
            url = link[1] if link else f"{first}&page={number + 1}"
            if link and not url.lower().startswith("{}://{}/".format(*urlsplit(self._base.lower()))):
                raise Trouble("link_to_another_host")  # it would be given the token
        raise Trouble("list_incomplete")

    async def write(self, call: Call, method: str, path: str, fields: Json) -> Record | Rejected | NotSent:
        try:
            response, exchange = await self._request(call, method, self._base + path, json.dumps(fields))
        except Trouble as trouble:
            if trouble.reached:
                raise
            return NotSent(trouble.reason)
        if rejected := refusal(response):
            return rejected
        if response.status not in (200, 201):
            raise Trouble(f"http_{response.status}")
        record = Record.read(response.json())
        exchange.answer = record.shown
        return record

    async def read_back(self, call: Call, path: str, answer: Record) -> Record | None:
        """None if the record is not there."""
        try:
            record = await self.read(call, path)
        except OutOfSight:
            return None
        except Trouble:
            return answer  # the answer to a write is the record as it was stored
        return record if record.reference == answer.reference else None

    async def _get(self, call: Call, url: str) -> tuple[http.Response, Exchange]:
        response, exchange = await self._request(call, "GET", url)
        if response.status in _OUT_OF_SIGHT:
            raise OutOfSight(_OUT_OF_SIGHT[response.status])
        if response.status != 200:
            raise Trouble(UNAUTHORISED if response.status == 401 else f"http_{response.status}")
        return response, exchange

    async def _request(
        self, call: Call, method: str, url: str, body: str | None = None
    ) -> tuple[http.Response, Exchange]:
        headers = {
            "Accept": "application/vnd.github+json",
            "Authorization": f"Bearer {self._settings.token.reveal()}",
            "Content-Type": "application/json",
            "User-Agent": "trueup",
        }
        label = f"{method} {urlsplit(url).path}"
        return await http.request(
            call, method, url, label=label, headers=headers, body=body, rate_limited=rate_limited
        )
