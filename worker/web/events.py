"""The event feed, by cursor, with long polling."""

import asyncio
import math
from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel, Field

from ledger import Announcement, DatabaseError, Event
from ledger.admin import Admin
from ledger.aio import in_thread
from worker.web.access import ANY_ROLE, BOT
from worker.web.common import Name, Parameters, Plain, RequestBody

router = APIRouter(prefix="/v1", tags=["events"])

_POLL_SECONDS = 0.1


class FeedQuery(Parameters):
    after: str = Field(default="", description="The last `cursor`, or the `sequence` of an event.")
    limit: int = Field(default=100, ge=1, le=1000)
    wait: float = Field(default=0, ge=0, le=60, description="Seconds to wait while there is no event.")
    conversation: Name | None = Field(default=None, description="Only the events that concern this one.")


class EventPage(BaseModel):
    events: list[Event]
    cursor: str


class Listener(RequestBody):
    name: Name = "chat"
    done: Name | None = Field(default=None, description="The id of an announcement that has been told.")
    failed: Name | None = Field(default=None, description="The id of one that could not be.")
    take: bool = Field(default=True, description="If false, it only reports.")


class Next(BaseModel):
    announcement: Announcement | None


class FeedWatch:
    """Looks at the feed's end for all the polls that wait, so that they cost nothing in the meantime."""

    def __init__(self, admin: Admin) -> None:
        self.stopping = False  # the server sets it, from another thread
        self._admin = admin
        self._waiting: dict[asyncio.Event, int] = {}
        self._task: asyncio.Task[None] | None = None

    async def wait(self, position: int) -> None:
        """Returns when the feed has passed the position, cannot be read, or the server is stopping."""
        self._waiting[woken := asyncio.Event()] = position
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._watch())
        try:
            await woken.wait()
        finally:
            del self._waiting[woken]

    async def _watch(self) -> None:
        while self._waiting:
            try:
                end = math.inf if self.stopping else await in_thread(self._admin.feed_end)
            except DatabaseError:
                end = math.inf  # each poll reads for itself, and reports the error
            for woken, position in self._waiting.items():
                if end > position:
                    woken.set()
            await asyncio.sleep(_POLL_SECONDS)


@router.get("/events", dependencies=[ANY_ROLE])
async def get_events(query: Annotated[FeedQuery, Query()], request: Request, ledger: Plain) -> EventPage:
    """The events that follow a cursor, oldest first. Pass the answer's `cursor` as the next `after`."""
    # Where it starts is read first, so that a prune in between makes it skip nothing.
    seen, cursor = await in_thread(ledger.admin.locate_cursor, query.after)
    give_up = asyncio.get_running_loop().time() + query.wait
    while True:
        if query.conversation and query.wait:  # the feed may move on with other conversations' events
            seen = await in_thread(ledger.admin.feed_end)
        found = await ledger.aio.events(query.after, limit=query.limit, conversation=query.conversation)
        left = give_up - asyncio.get_running_loop().time()
        if found or left <= 0 or request.app.state.feed.stopping or not await _news(request, seen, left):
            return EventPage(events=found, cursor=found[-1].sequence if found else cursor)


@router.post("/announcements/next", dependencies=[BOT])
async def next_announcement(body: Listener, ledger: Plain) -> Next:
    """Reports on the last announcement, and hands out the next. The ledger keeps the listener's cursor."""
    return Next(announcement=await ledger.aio.next_announcement(**dict(body)))


async def _news(request: Request, seen: int, seconds: float) -> bool:
    news = asyncio.create_task(request.app.state.feed.wait(seen))
    gone = asyncio.create_task(_hang_up(request))
    try:
        await asyncio.wait([news, gone], timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        return news.done()
    finally:
        news.cancel()
        gone.cancel()


async def _hang_up(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
