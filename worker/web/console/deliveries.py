"""What waits for each receiver, and the lever that sends it."""

import re

from fastapi import Request, Response

from ledger import InvalidRequest, Ledger
from ledger.admin import Admin, Selection
from ledger.aio import in_thread
from ledger.model.operation import Json
from worker.web.common import Plain
from worker.web.console.forms import done, lever
from worker.web.console.guard import Fields, make_router, signed_in
from worker.web.console.rendering import ROOT, link, show
from worker.web.console.sessions import Session

router = make_router(signed_in)


@router.get(f"{ROOT}/deliveries")
async def deliveries_page(
    request: Request, ledger: Plain, receiver: str = "", dead: str = "", after: str = ""
) -> Response:
    found = await in_thread(ledger.admin.deliveries, receiver or None, dead=bool(dead), after=after or None)
    shown = {"receiver": receiver, "dead": dead, "after": after}
    return await show(request, "deliveries.html", dict(found), shown=shown)


async def _back(request: Request, ledger: Ledger, form: Fields) -> Response:
    return await deliveries_page(request, ledger, form["receiver"], form["dead"], form["after"])


@lever(router, "replay", back=_back)
def replay(admin: Admin, session: Session, form: Fields) -> Json:
    if not re.fullmatch(r"[0-9]{0,18}", position := form["position"]):
        raise InvalidRequest("There is no such message.")
    who, one = session.who(form["reason"]), int(position) if position else None
    [result] = admin.replay(who, Selection(), form["to"], position=one)
    page = link("/deliveries", receiver=form["receiver"], dead=form["dead"], after=form["after"])
    moved = result.replayed or result.released or result.enabled
    if not (moved or result.skipped or result.busy or result.paused):
        return done(f"Nothing was held back from {result.receiver}, so nothing changed.", page, "warn")
    if result.busy or result.paused or not moved:
        return done(result.text, page, "warn")
    return done(f"{result.text} The worker sends what is due.", page)
