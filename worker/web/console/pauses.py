"""What is paused, and the levers that pause and resume."""

from datetime import UTC, datetime
from typing import cast

from fastapi import Request, Response

from ledger import InvalidRequest, Ledger
from ledger.admin import Admin
from ledger.admin.pauses import TooOld
from ledger.aio import in_thread
from ledger.model.acts import KINDS, name_of
from ledger.model.errors import NotAllowed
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
    queues = await in_thread(ledger.admin.paused_queues)
    under = {
        each.lane: [queue for queue in queues if each.covers(f"send:{queue.provider}")]
        for each in view["pauses"]
    }
    held = [queue for queue in queues if not queue.paused]
    return await show(request, "pauses.html", view, lanes=lanes, under=under, held=held)


async def _back(request: Request, ledger: Ledger, form: Fields) -> Response:
    return await pauses_page(request, ledger)


@lever(router, "pause", back=_back)
def pause(admin: Admin, session: Session, form: Fields) -> Json:
    who, length = session.who(form["reason"]), length_of(form["length"])
    paused = admin.pause(
        who, *_what_and_name(form["lane"]), length, replace=bool(form["replace"]), seen_at=_seen_at(form)
    )
    return done(paused.text, link("/pauses"), "warn" if paused.change == "kept" else "good")


@lever(router, "resume", back=_back)
def resume(admin: Admin, session: Session, form: Fields) -> Json:
    who, (what, name), seen_at = session.who(form["reason"]), _what_and_name(form["lane"]), _seen_at(form)
    choice = cast(TooOld, form["too_old"] or "hold")  # `resume` refuses any other word
    for each in admin.resume(who, what, name, dry_run=True):
        if seen_at and each.at > seen_at:
            raise NotAllowed(f"{each.operator} has paused {name_of(each.lane)} since you looked. Look again.")
        if each.too_old.count and not form["too_old"]:
            raise NotAllowed(f"Too old to send by now: {each.too_old}. Choose what becomes of them.")
    ended = admin.resume(who, what, name, too_old=choice, seen_at=seen_at)
    unfinished = any(each.held.count for each in ended)
    return done(" ".join(each.text for each in ended), link("/pauses"), "warn" if unfinished else "good")


def _seen_at(form: Fields) -> datetime | None:
    try:
        return datetime.fromisoformat(form["seen_at"]).astimezone(UTC) if form["seen_at"] else None
    except (ValueError, OverflowError):
        raise InvalidRequest("The form does not say when you looked.") from None


def _what_and_name(lane: str) -> tuple[str, str | None]:
    work, _, name = lane.partition(":")
    what = next((what for what, each in KINDS.items() if each == work), "")
    return what, None if name == "*" else name
