"""One card's page, and its levers."""

import hashlib
import json

from fastapi import Request, Response

from ledger import CardState, InvalidRequest, Ledger
from ledger.admin import Admin
from ledger.admin.readable import Reader
from ledger.admin.release import AnswerPreview
from ledger.aio import in_thread
from ledger.model.errors import NotAllowed
from ledger.model.operation import Json
from worker.web.common import Plain
from worker.web.console.forms import ask, done, lever
from worker.web.console.guard import Fields, make_router, signed_in
from worker.web.console.rendering import ROOT, link, show
from worker.web.console.sessions import Session

router = make_router(signed_in)


@router.get(f"{ROOT}/card")
async def card_page(request: Request, ledger: Plain, key: str) -> Response:
    return await show(
        request, "card.html", await in_thread(ledger.admin.card, key), prose=Reader(knows_units=False).prose
    )


async def _back(request: Request, ledger: Ledger, form: Fields) -> Response:
    return await card_page(request, ledger, form["key"])


@lever(router, "card-withdraw", back=_back)
def withdraw(admin: Admin, session: Session, form: Fields) -> Json:
    card = admin.withdraw_cards(session.who(form["reason"]), _as_shown(form))[0].require_done()
    if card.state is CardState.WITHDRAWN:
        return done("Withdrawn. Its answer will not be carried out.", _page(form))
    return done(f"It was not withdrawn, and is {card.state}.", _page(form), "warn")


@lever(router, "card-retry", back=_back)
def retry(admin: Admin, session: Session, form: Fields) -> Json:
    card = admin.retry_cards(session.who(form["reason"]), _as_shown(form))[0].require_done()
    if card.stuck:
        return done(f"Tried again, and it is still flagged {card.stuck}.", _page(form), "bad")
    behind = f", and its operation is {card.operation.outcome}" if card.operation else ""
    ended_well = card.state in (CardState.EXECUTED, CardState.RECORDED)
    return done(f"Tried again. It is {card.state}{behind}.", _page(form), "good" if ended_well else "warn")


@lever(router, "card-note", back=_back)
def note(admin: Admin, session: Session, form: Fields) -> Json:
    admin.note_cards(session.who(form["reason"]), _as_shown(form))[0].require_done()
    return done("Noted.", _page(form))


@lever(router, "card-release", back=_back)
def preview(admin: Admin, session: Session, form: Fields) -> Json:
    """A POST, because it asks the provider for the record."""
    admin.release_cards(session.who(form["reason"]), _as_shown(form), dry_run=True)[0].require_done()
    seen, reader = _preview(admin, form), Reader()
    return ask(
        "release.html",
        **{name: form[name] for name in ("key", "revision", "reason")},
        question=reader.prose(seen.question),
        answer=seen.answer,
        effect=seen.effect,
        records=reader.line(seen.records, 2000),
        warnings=seen.warnings,
        seen=_digest(seen),
    )


@lever(router, "card-released", back=_back)
def release(admin: Admin, session: Session, form: Fields) -> Json:
    who, seen = session.who(form["reason"]), _preview(admin, form)
    if _digest(seen) != form["seen"]:
        raise NotAllowed("Not released. The record has changed since the preview, so preview it again.")
    admin.release_cards(who, _as_shown(form), {seen.key: seen.records})[0].require_done()
    return done("Released. The worker carries it out.", _page(form))


def _preview(admin: Admin, form: Fields) -> AnswerPreview:
    [[seen]] = admin.preview_release([form["key"]])
    return seen


def _digest(seen: AnswerPreview) -> str:
    return hashlib.sha256(json.dumps(seen.records, sort_keys=True).encode()).hexdigest()


def _page(form: Fields) -> str:
    return link("/card", key=form["key"])


def _as_shown(form: Fields) -> dict[str, int | None]:
    try:
        return {form["key"]: int(form["revision"])}
    except ValueError:
        raise InvalidRequest("The form does not say which revision you saw.") from None
