"""The event feed, by cursor, with long polling."""

import asyncio
import time
from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel, Field

from ledger import Event, Ledger
from ledger.events import feed
from ledger.store import events
from worker.web.access import ANY_ROLE
from worker.web.common import Aio, Parameters, SharedRead

router = APIRouter(prefix="/v1", tags=["events"])

_POLL_SECONDS = 0.1


class FeedQuery(Parameters):
    after: str = Field(default="", description="The last `cursor`, or the `sequence` of an event.")
    limit: int = Field(default=100, ge=1, le=1000)
    wait: float = Field(default=0, ge=0, le=60, description="Seconds to wait while there is no event.")


class Page(BaseModel):
    events: list[Event]
    cursor: str


def watch_feed(ledger: Ledger) -> SharedRead[int]:
    """The feed's last position. All polls that wait share one look at it, and hold nothing in between."""

    def last_position() -> int:
        feed.publish(ledger.context.store)
        return ledger.context.store.read(events.last_position)

    return SharedRead(last_position, _POLL_SECONDS)


@router.get("/events", dependencies=[ANY_ROLE])
async def get_events(query: Annotated[FeedQuery, Query()], request: Request, ledger: Aio) -> Page:
    """The events that follow a cursor, oldest first. Pass the answer's `cursor` as the next `after`."""
    state, position = request.app.state, feed.parse_cursor(query.after)
    give_up = time.monotonic() + query.wait
    found = await ledger.events(position, limit=query.limit)
    while not (found or time.monotonic() >= give_up or state.stopping or await request.is_disconnected()):
        await asyncio.sleep(_POLL_SECONDS)
        if await state.feed_end.get() > position:
            found = await ledger.events(position, limit=query.limit)
    return Page(events=found, cursor=found[-1].sequence if found else f"{position:020d}")
