"""The levers on one operation. Each calls what its command calls, and says what came of it."""

import json

from fastapi import Request, Response

from ledger import InvalidRequest, Ledger, State
from ledger.admin import Admin, Selection
from ledger.admin.rulings import VERDICTS
from ledger.model.errors import NotAllowed
from ledger.model.money import format_money
from ledger.model.operation import Json, Operation
from worker.web.console.forms import Tone, ask, done, length_of, lever
from worker.web.console.guard import Fields, make_router, signed_in
from worker.web.console.operation import operation_page
from worker.web.console.rendering import link
from worker.web.console.sessions import Session, same

router = make_router(signed_in)

_PREVIEWED = ("key", "action", "requested", "subject", "revision")


async def _back(request: Request, ledger: Ledger, form: Fields) -> Response:
    return await operation_page(request, ledger, form["key"])


@lever(router, "reconcile", back=_back)
@lever(router, "recheck", back=_back)  # where the pages of release 0.1.0 post
def reconcile(admin: Admin, session: Session, form: Fields) -> Json:
    [[result]] = admin.reconcile(session.who(form["reason"]), Selection.of(form["key"]))
    return done(result.summary, _page(form), _tone(result.after, result.trouble))


@lever(router, "preview", back=_back)
def preview(admin: Admin, session: Session, form: Fields) -> Json:
    """A POST, because it asks the provider and stores the answer."""
    [seen] = admin.preview_resend(session.who(form["reason"]), Selection.of(form["key"]))
    if seen.refusal:
        raise NotAllowed(seen.summary)
    operation = seen.operation
    shown = json.dumps([operation.revision, [other["reference"] for other in seen.others]])
    amount, currency = operation.amount, operation.currency
    return ask(
        "resend.html",
        operation={name: getattr(operation, name) for name in _PREVIEWED},
        money=format_money(amount, currency) if amount and currency else None,
        others=list(seen.others),
        warning=seen.warning,
        shown=shown,
        seal=session.seal("resend", operation.key, shown),
        reason=form["reason"],
    )


@lever(router, "resend", back=_back)
def resend(admin: Admin, session: Session, form: Fields) -> Json:
    if not same(form["seal"], session.seal("resend", form["key"], form["shown"])):
        raise NotAllowed("Not sent. Preview it first.")
    (revision, others), who = json.loads(form["shown"]), session.who(form["reason"])
    one, despite = Selection.of(form["key"], revision), bool(form["despite_others"])
    [result] = admin.resend(who, one, despite_others=despite, previewed_others=others)
    if result.refusal:
        raise NotAllowed(result.summary)
    return done(result.summary, _page(form), _tone(result.operation, result.trouble))


@lever(router, "resolve", back=_back)
def resolve(admin: Admin, session: Session, form: Fields) -> Json:
    if form["as"] not in VERDICTS:
        raise InvalidRequest("Choose what happened.")
    who, reference = session.who(form["reason"]), form["reference"].strip() or None
    [result] = admin.resolve(who, _as_shown(form), State(form["as"]), reference)
    now = result.require_done()
    if now.stuck:
        return done(f"Resolved as {now.state}, and it stays flagged {now.stuck}.", _page(form), "warn")
    if result.warning:
        return done(f"Resolved as {now.state}. {result.warning}", _page(form), "warn")
    return done(f"Resolved as {now.state}. Checks go on, and later evidence corrects it.", _page(form))


@lever(router, "cancel", back=_back)
def cancel(admin: Admin, session: Session, form: Fields) -> Json:
    admin.cancel(session.who(form["reason"]), _as_shown(form))[0].require_done()
    return done("Cancelled.", _page(form))


@lever(router, "note", back=_back)
def note(admin: Admin, session: Session, form: Fields) -> Json:
    who, snooze = session.who(form["reason"]), length_of(form["snooze"])
    # A snooze hides whatever flag is up, so it holds to what was shown. A plain note harms nothing.
    chosen = _as_shown(form) if snooze and form["revision"] else Selection.of(form["key"])
    now = admin.note(who, chosen, snooze)[0].require_done()
    if snooze and now.snoozed_until:
        return done(f"Noted, and snoozed until {now.snoozed_until:%Y-%m-%d %H:%M:%S} UTC.", _page(form))
    return done("Noted." if snooze is None else "Noted, and it is no longer snoozed.", _page(form))


def _tone(operation: Operation, trouble: str | None) -> Tone:
    if trouble:
        return "bad"
    return "good" if operation.state is State.SUCCEEDED and not operation.stuck else "warn"


def _page(form: Fields) -> str:
    return link("/operation", key=form["key"])


def _as_shown(form: Fields) -> Selection:
    try:
        return Selection.of(form["key"], int(form["revision"]))
    except ValueError:
        raise InvalidRequest("The form does not say which revision you saw.") from None
