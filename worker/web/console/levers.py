"""An operator's acts. Each calls what the command of the same name calls, and then shows the page again."""

import json
from collections.abc import Callable
from datetime import timedelta

from fastapi import Request, Response

from ledger import InvalidRequest, State
from ledger.admin import Admin, Selection
from ledger.admin.rulings import VERDICTS
from ledger.aio import in_thread
from ledger.model.acts import KINDS
from ledger.model.errors import NotAllowed
from ledger.model.operation import Json
from ledger.model.section import parse_duration
from worker.web.common import Plain
from worker.web.console.guard import Fields, Form, Visitor, make_router, operators_form
from worker.web.console.pages import show_operation, show_pauses
from worker.web.console.rendering import ROOT, go, link, render
from worker.web.console.sessions import Session, same

router = make_router(operators_form)

Lever = Callable[[Admin, Session, Fields], str | Json]  # returns a notice's name, or what a preview shows


def _lever(name: str, *, on_pauses: bool = False) -> Callable[[Lever], Lever]:
    """Serves a form. If the act is refused, the page comes back as things stand, with the typed reason."""

    def register(act: Lever) -> Lever:
        @router.post(f"{ROOT}/{name}", name=name)
        async def post(request: Request, ledger: Plain, session: Visitor, form: Form) -> Response:
            try:
                done = await in_thread(act, ledger.admin, session, form)
            except (NotAllowed, InvalidRequest) as error:
                code = 409 if isinstance(error, NotAllowed) else 422
                refusal = {"error": str(error), "typed": {form["form"]: form["reason"]}}
                if on_pauses:
                    return await show_pauses(request, ledger, code, **refusal)
                return await show_operation(request, ledger, form["key"], code, **refusal)
            if not isinstance(done, str):
                return render(request, "resend.html", **done)
            return go(
                link("/pauses", done=done) if on_pauses else link("/operation", key=form["key"], done=done)
            )

        return act

    return register


@_lever("reconcile")
@_lever("recheck")  # where the pages of release 0.1.0 post
def reconcile(admin: Admin, session: Session, form: Fields) -> str:
    [[result]] = admin.reconcile(session.who(form["reason"]), Selection.of(form["key"]))
    return "reconcile" if result.finding else "no-lookup"


@_lever("preview")
def preview(admin: Admin, session: Session, form: Fields) -> Json:
    """A POST, because it asks the provider and stores the answer."""
    [seen] = admin.preview_resend(session.who(form["reason"]), Selection.of(form["key"]))
    if seen.refusal:
        raise NotAllowed(f"Not sent. {seen.refusal}")
    shown = json.dumps([seen.operation.revision, [other["reference"] for other in seen.others]])
    seal = session.seal("resend", seen.operation.key, shown)
    return {"seen": seen, "shown": shown, "seal": seal, "reason": form["reason"]}


@_lever("resend")
def resend(admin: Admin, session: Session, form: Fields) -> str:
    if not same(form["seal"], session.seal("resend", form["key"], form["shown"])):
        raise NotAllowed("Not sent. Preview it first.")
    (revision, others), who = json.loads(form["shown"]), session.who(form["reason"])
    one, despite = Selection.of(form["key"], revision), bool(form["despite_others"])
    [result] = admin.resend(who, one, despite_others=despite, previewed_others=others)
    if result.refusal:
        raise NotAllowed(f"Not sent. {result.refusal}")
    return "resend"


@_lever("resolve")
def resolve(admin: Admin, session: Session, form: Fields) -> str:
    if form["as"] not in VERDICTS:
        raise InvalidRequest("Choose what happened.")
    who, reference = session.who(form["reason"]), form["reference"].strip() or None
    admin.resolve(who, _as_shown(form), State(form["as"]), reference)[0].require_done()
    return "resolve"


@_lever("cancel")
def cancel(admin: Admin, session: Session, form: Fields) -> str:
    admin.cancel(session.who(form["reason"]), _as_shown(form))[0].require_done()
    return "cancel"


@_lever("note")
def note(admin: Admin, session: Session, form: Fields) -> str:
    who, snooze = session.who(form["reason"]), _length(form["snooze"])
    admin.note(who, Selection.of(form["key"]), snooze)[0].require_done()
    return "note"


@_lever("pause", on_pauses=True)
def pause(admin: Admin, session: Session, form: Fields) -> str:
    admin.pause(session.who(form["reason"]), *_what_and_name(form["lane"]), _length(form["length"]))
    return "pause"


@_lever("resume", on_pauses=True)
def resume(admin: Admin, session: Session, form: Fields) -> str:
    admin.resume(session.who(form["reason"]), *_what_and_name(form["lane"]))
    return "resume"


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
