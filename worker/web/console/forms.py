"""Runs a form's act once, whichever servers its clicks reach, and has the next page show the result."""

import asyncio
import contextlib
import secrets
import time
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import Literal

from fastapi import APIRouter, Request, Response

from ledger import InvalidRequest, Ledger, NotFound
from ledger.admin import Admin
from ledger.aio import in_thread
from ledger.model.errors import DatabaseError, NotAllowed
from ledger.model.operation import Json
from ledger.model.section import parse_duration
from worker.web.common import Plain
from worker.web.console.guard import Fields, Form, Visitor
from worker.web.console.rendering import RESULT_COOKIE, ROOT, go, show, with_cookie
from worker.web.console.sessions import Session

Tone = Literal["good", "warn", "bad"]
Act = Callable[[Admin, Session, Fields], Json]  # returns `done` or `ask`, or raises a refusal
Back = Callable[[Request, Ledger, Fields], Awaitable[Response]]  # shows the page that holds the form

WAIT_SECONDS = 120  # for the first click's result. A resend may sit out a provider's rate limit twice.
_POLL_SECONDS = 0.1
_SHOWN_WITHIN_SECONDS = 60
_NO_RESULT: Json = {
    "status": 503,
    "text": "This form was sent already, and what came of it is not known. Look before you try again.",
}


def done(text: str, to: str, tone: Tone = "good") -> Json:
    """What really happened, for the page at `to` to show once."""
    return {"text": text, "to": to, "tone": tone}


def ask(template: str, /, **values: object) -> Json:
    """A page that asks before a second step. Its values are stored, so they have to be JSON."""
    return {"template": template, "values": values}


def lever(router: APIRouter, name: str, *, back: Back) -> Callable[[Act], Act]:
    """Serves an operator's form. If the act is refused, `back` shows the form again as it was filled in."""

    def register(act: Act) -> Act:
        @router.post(f"{ROOT}/{name}", name=name)
        async def post(request: Request, ledger: Plain, session: Visitor, form: Form) -> Response:
            # A form that is changed and sent again is a new act. One from release 0.1.0 has no id.
            click = session.seal(name, form["once"] or secrets.token_hex(), form.pairs)
            admin, stored_as = ledger.admin, session.seal("form", click)
            if await in_thread(admin.visits.claim_form, stored_as):
                result = await in_thread(_run, act, admin, session, form, stored_as)
            else:
                result = await _wait_for_result(admin, stored_as)
            if "to" in result:
                return with_cookie(go(result["to"]), RESULT_COOKIE, click, _SHOWN_WITHIN_SECONDS)
            if "template" in result:
                return await show(request, result["template"], result["values"])
            request.state.refused = (result["status"], result["text"], form)
            return await back(request, ledger, form)

        return act

    return register


def length_of(text: str) -> timedelta | None:
    try:
        return parse_duration(text) if text else None
    except ValueError as error:
        raise InvalidRequest(f"Bad length: {error}.") from None


def _run(act: Act, admin: Admin, session: Session, form: Fields, stored_as: str) -> Json:
    result = _NO_RESULT
    try:
        result = act(admin, session, form)
    except (NotFound, NotAllowed, InvalidRequest) as error:
        status = 404 if isinstance(error, NotFound) else 409 if isinstance(error, NotAllowed) else 422
        result = {"status": status, "text": str(error)}
    finally:
        with contextlib.suppress(DatabaseError):  # the act stands, and must not be reported as failed
            admin.visits.set_result(stored_as, result)
    return result


async def _wait_for_result(admin: Admin, stored_as: str) -> Json:
    deadline = time.monotonic() + WAIT_SECONDS
    while (result := await in_thread(admin.visits.result_of, stored_as)) is None:
        if time.monotonic() > deadline:
            break
        await asyncio.sleep(_POLL_SECONDS)
    return result or _NO_RESULT
