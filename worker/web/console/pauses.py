"""What is paused, and the levers that pause and resume."""

from fastapi import Request, Response

from ledger import Ledger
from ledger.admin import Admin
from ledger.aio import in_thread
from ledger.model.acts import KINDS, name_of
from ledger.model.operation import Json
from worker.web.common import Plain
from worker.web.console.forms import done, length_of, lever
from worker.web.console.guard import Fields, make_router, signed_in
from worker.web.console.rendering import ROOT, link, show
from worker.web.console.sessions import Session

router = make_router(signed_in)


@router.get(f"{ROOT}/pauses")
async def pauses_page(request: Request, ledger: Plain) -> Response:
    view, settings = await in_thread(ledger.admin.activity), ledger.settings
    lanes = [
        f"{work}:{name}"
        for work in KINDS.values()
        for name in (*(settings.announce if work == "announce" else settings.providers), "*")
    ]
    return await show(request, "pauses.html", view, lanes=lanes)


async def _back(request: Request, ledger: Ledger, form: Fields) -> Response:
    return await pauses_page(request, ledger)


@lever(router, "pause", back=_back)
def pause(admin: Admin, session: Session, form: Fields) -> Json:
    held = admin.pause(session.who(form["reason"]), *_what_and_name(form["lane"]), length_of(form["length"]))
    until = f"{held.until:%Y-%m-%d %H:%M:%S} UTC" if held.until else "resumed"
    return done(f"Paused {name_of(held.lane)} in every process, until {until}.", link("/pauses"))


@lever(router, "resume", back=_back)
def resume(admin: Admin, session: Session, form: Fields) -> Json:
    ended = admin.resume(session.who(form["reason"]), *_what_and_name(form["lane"]))
    return done(f"Resumed {', '.join(name_of(each.lane) for each in ended)}.", link("/pauses"))


def _what_and_name(lane: str) -> tuple[str, str | None]:
    work, _, name = lane.partition(":")
    what = next((what for what, each in KINDS.items() if each == work), "")
    return what, None if name == "*" else name
