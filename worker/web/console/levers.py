"""An operator's acts. Each calls what the command of the same name calls, and then shows the page again."""

import json
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from fastapi import Request, Response

from ledger import InvalidRequest, Ledger, State
from ledger.admin import Selection
from ledger.admin.rulings import VERDICTS
from ledger.aio import in_thread
from ledger.model.acts import KINDS
from ledger.model.errors import NotAllowed
from ledger.model.section import parse_duration
from worker.web.common import Plain
from worker.web.console.guard import Fields, Form, Visitor, make_router, operators_form
from worker.web.console.pages import show_operation, show_pauses
from worker.web.console.rendering import ROOT, go, link, render
from worker.web.console.sessions import same

router = make_router(operators_form)


@router.post(f"{ROOT}/reconcile")
@router.post(f"{ROOT}/recheck")  # where the pages of release 0.1.0 post
async def reconcile(request: Request, ledger: Plain, session: Visitor, form: Form) -> Response:
    def act() -> str:
        [[result]] = ledger.admin.reconcile(session.who(form["reason"]), Selection.of(form["key"]))
        return "reconcile" if result.finding else "no-lookup"

    return await _on_operation(request, ledger, form, act)


@router.post(f"{ROOT}/preview")
async def preview(request: Request, ledger: Plain, session: Visitor, form: Form) -> Response:
    """A POST, because it asks the provider and stores the answer."""

    def act() -> Response:
        [seen] = ledger.admin.preview_resend(session.who(form["reason"]), Selection.of(form["key"]))
        if seen.refusal:
            raise NotAllowed(f"Not sent. {seen.refusal}")
        shown = json.dumps([seen.operation.revision, [other["reference"] for other in seen.others]])
        seal = session.seal("resend", seen.operation.key, shown)
        return render(request, "resend.html", seen=seen, shown=shown, seal=seal, reason=form["reason"])

    return await _on_operation(request, ledger, form, act)


@router.post(f"{ROOT}/resend")
async def resend_previewed(request: Request, ledger: Plain, session: Visitor, form: Form) -> Response:
    def act() -> str:
        if not same(form["seal"], session.seal("resend", form["key"], form["shown"])):
            raise NotAllowed("Not sent. Preview it first.")
        (revision, others), who = json.loads(form["shown"]), session.who(form["reason"])
        one, despite = Selection.of(form["key"], revision), bool(form["despite_others"])
        [result] = ledger.admin.resend(who, one, despite_others=despite, previewed_others=others)
        if result.refusal:
            raise NotAllowed(f"Not sent. {result.refusal}")
        return "resend"

    return await _on_operation(request, ledger, form, act)


@router.post(f"{ROOT}/resolve")
async def resolve(request: Request, ledger: Plain, session: Visitor, form: Form) -> Response:
    def act() -> str:
        if form["as"] not in VERDICTS:
            raise InvalidRequest("Choose what happened.")
        who, reference = session.who(form["reason"]), form["reference"].strip() or None
        ledger.admin.resolve(who, _as_shown(form), State(form["as"]), reference)[0].require_done()
        return "resolve"

    return await _on_operation(request, ledger, form, act)


@router.post(f"{ROOT}/cancel")
async def cancel(request: Request, ledger: Plain, session: Visitor, form: Form) -> Response:
    def act() -> str:
        ledger.admin.cancel(session.who(form["reason"]), _as_shown(form))[0].require_done()
        return "cancel"

    return await _on_operation(request, ledger, form, act)


@router.post(f"{ROOT}/note")
async def note(request: Request, ledger: Plain, session: Visitor, form: Form) -> Response:
    def act() -> str:
        who, snooze = session.who(form["reason"]), _length(form["snooze"])
        ledger.admin.note(who, Selection.of(form["key"]), snooze)[0].require_done()
        return "note"

    return await _on_operation(request, ledger, form, act)


@router.post(f"{ROOT}/pause")
async def pause(request: Request, ledger: Plain, session: Visitor, form: Form) -> Response:
    def act() -> None:
        who = session.who(form["reason"])
        ledger.admin.pause(who, *_what_and_name(form["lane"]), _length(form["length"]))

    return await _on_pauses(request, ledger, form, act, "pause")


@router.post(f"{ROOT}/resume")
async def resume(request: Request, ledger: Plain, session: Visitor, form: Form) -> Response:
    def act() -> None:
        ledger.admin.resume(session.who(form["reason"]), *_what_and_name(form["lane"]))

    return await _on_pauses(request, ledger, form, act, "resume")


async def _on_operation(
    request: Request, ledger: Ledger, form: Fields, act: Callable[[], str | Response]
) -> Response:
    try:
        result = await in_thread(act)
    except (NotAllowed, InvalidRequest) as error:
        return await show_operation(request, ledger, form["key"], **_refused(form, error))
    return go(link("/operation", key=form["key"], done=result)) if isinstance(result, str) else result


async def _on_pauses(
    request: Request, ledger: Ledger, form: Fields, act: Callable[[], None], done: str
) -> Response:
    try:
        await in_thread(act)
    except (NotAllowed, InvalidRequest) as error:
        return await show_pauses(request, ledger, **_refused(form, error))
    return go(link("/pauses", done=done))


def _refused(form: Fields, error: Exception) -> dict[str, Any]:
    """The page comes back as things now stand, with the reason that was typed."""
    code = 409 if isinstance(error, NotAllowed) else 422
    return {"code": code, "error": str(error), "typed": {form["form"]: form["reason"]}}


def _as_shown(form: Fields) -> Selection:
    try:
        return Selection.of(form["key"], int(form["revision"]))
    except ValueError:
        raise InvalidRequest("The form does not say which revision you saw.") from None


def _length(text: str) -> timedelta | None:
    try:
        return parse_duration(text) if text else None
    except ValueError as error:
        raise InvalidRequest(f"Bad length: {error}.") from None


def _what_and_name(lane: str) -> tuple[str, str | None]:
    work, _, name = lane.partition(":")
    what = next((what for what, each in KINDS.items() if each == work), "")
    return what, None if name == "*" else name
