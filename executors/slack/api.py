"""Requests to Slack's Web API, which reports most errors under HTTP 200."""

import json
import re
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import urlencode

from executors.slack.reading import DENIED, RATE_LIMITED, error_of
from executors.slack.settings import SlackSettings
from ledger.actions import Call, Exchange, Trouble, http
from ledger.actions.call import UNAUTHORISED
from ledger.model.errors import SettingsError
from ledger.model.operation import Json

MAX_PAGES = 100
PAGE_SIZE = 999


@dataclass(frozen=True)
class Reply:
    """An answer that Slack itself worded. Anything else is `Trouble`."""

    body: Json = field(repr=False)
    error: str | None
    exchange: Exchange

    def require(self) -> Json:
        if self.error:
            raise Trouble(UNAUTHORISED if self.error in DENIED else self.error)
        return self.body

    def messages(self) -> list[Json]:
        page = self.require().get("messages")
        if not isinstance(page, list) or not all(
            isinstance(message, dict) and isinstance(message.get("ts"), str) for message in page
        ):
            raise Trouble("unreadable_answer")
        self.exchange.answer["messages"] = len(page)
        return page


class Api:
    def __init__(self, name: str, settings: SlackSettings) -> None:
        self._place = f"providers.{name}"
        self._settings = settings
        self._bot: str | None = None

    def prepare(self) -> None:
        if not re.fullmatch(r"[!-~]+", self._settings.token.reveal()):
            raise SettingsError(f"Bad settings: {self._place}.token: it holds a space or is not ASCII.")
        if not re.fullmatch(r"https?://[^\s/?#@]+(/[^\s?#]*)?", self._settings.api_base.reveal()):
            raise SettingsError(f"Bad settings: {self._place}.api_base: write it as https://host/api.")
        http.load()

    async def request(self, call: Call, verb: Literal["GET", "POST"], method: str, params: Json) -> Reply:
        url, sent = f"{self._settings.api_base.reveal().rstrip('/')}/{method}", None
        headers = {"Authorization": f"Bearer {self._settings.token.reveal()}"}
        if verb == "GET":
            url += f"?{urlencode(params)}"
        else:
            headers["Content-Type"], sent = "application/json; charset=utf-8", json.dumps(params)
        response, exchange = await http.request(
            call, verb, url, label=method, headers=headers, body=sent, params=params, rate_limited=_wait
        )
        if response.status != 200:
            raise Trouble(UNAUTHORISED if response.status == 401 else f"http_{response.status}")
        body = response.json()
        error = error_of(body)
        if not error and not (isinstance(body, dict) and body.get("ok") is True):
            raise Trouble("unreadable_answer")
        kept = ("ok", "error", "warning", "needed", "channel", "ts", "bot_id", "has_more")
        exchange.answer = {name: body[name] for name in kept if isinstance(body.get(name), str | bool)}
        if error in DENIED:
            call.trouble = Trouble(UNAUTHORISED)
        return Reply(body, error, exchange)

    async def bot(self, call: Call) -> str | None:
        """The id of the token's bot. A person's token has none."""
        if self._bot is None:
            found = (await self.request(call, "POST", "auth.test", {})).require().get("bot_id")
            self._bot = found if isinstance(found, str) else None
        return self._bot

    async def read(self, call: Call, channel: str, thread_ts: str | None, query: Json) -> Reply:
        """One page of a channel, or of a thread: a channel's history leaves replies out."""
        method = "conversations.replies" if thread_ts else "conversations.history"
        place = {"channel": channel} | ({"ts": thread_ts} if thread_ts else {})
        return await self.request(call, "GET", method, place | query)

    async def pages(
        self, call: Call, channel: str, thread_ts: str | None, oldest: float
    ) -> AsyncIterator[Reply]:
        """Every page since `oldest`. A list that cannot be read to its end is `Trouble`."""
        query = {"oldest": f"{oldest:.6f}", "include_all_metadata": "true", "limit": PAGE_SIZE}
        for _ in range(MAX_PAGES):
            reply = await self.read(call, channel, thread_ts, query)
            paging = reply.require().get("response_metadata")
            yield reply
            cursor = paging.get("next_cursor") if isinstance(paging, dict) else None
            if not cursor and reply.body.get("has_more") is False:
                return
            if not (isinstance(cursor, str) and cursor.isascii()) or cursor in ("", query.get("cursor")):
                raise Trouble("unreadable_answer")
            query = query | {"cursor": cursor}
        raise Trouble("too_many_pages")


def _wait(response: http.Response) -> float | None:
    limited = response.status == 429 or (response.status == 200 and error_of(response.json()) in RATE_LIMITED)
    return (http.retry_after(response.headers) or 1.0) if limited else None
