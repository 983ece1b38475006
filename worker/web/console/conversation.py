"""One conversation's page."""

from typing import Annotated

from fastapi import Query, Request, Response
from pydantic import BaseModel, Field

from ledger.admin import readable
from ledger.aio import in_thread
from worker.web.common import Plain
from worker.web.console.guard import make_router, signed_in
from worker.web.console.rendering import ROOT, show

router = make_router(signed_in)

RowId = Annotated[int, Field(ge=1, lt=2**63)]

_SHORT = 400  # characters. Longer arguments and results are folded.


class Where(BaseModel):
    """A conversation, and for each kind of row the oldest that the newer pages have shown."""

    id: str
    turn: RowId | None = None
    operation: RowId | None = None
    joined: RowId | None = None
    card: RowId | None = None
    checkin: RowId | None = None
    reply: str | None = None


@router.get(f"{ROOT}/conversation")
async def conversation_page(request: Request, ledger: Plain, where: Annotated[Where, Query()]) -> Response:
    before = {source: name for source, name in where if source != "id" and name is not None}
    page = await in_thread(ledger.admin.conversation, where.id, before)
    values = {"prose": readable.Reader(knows_units=False).prose, "is_short": _is_short}
    return await show(request, "conversation.html", values, page=page, now=page.now, paged=bool(before))


def _is_short(fields: list[readable.Field]) -> bool:
    return len(readable.as_line(fields)) <= _SHORT and sum(1 + len(each.items) for each in fields) <= 10
