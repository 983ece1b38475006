"""What stands before each page: the session, the check on forms, the headers, and errors as pages."""

from collections.abc import Callable, Coroutine, Sequence
from typing import Annotated, Any
from urllib.parse import parse_qsl

from fastapi import APIRouter, Depends, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute

from ledger import DatabaseUnavailable, InvalidRequest, NotFound, SchemaMismatch, SettingsError
from ledger.aio import in_thread
from ledger.model.errors import NotAllowed, describe, log
from worker.web.console.rendering import ROOT, go, link, render
from worker.web.console.sessions import Session, same
from worker.web.guesses import TooManyGuesses

# With this prefix, a browser lets no sibling domain and no plain HTTP page plant the cookie.
SESSION_COOKIE = "__Host-trueup"
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; "
        "frame-ancestors 'none'; base-uri 'none'"
    ),
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",  # addresses hold keys and searches
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
}
_MOST_FIELDS = 250  # a page of ticked rows fits


class Fields(dict[str, str]):
    """What a form sent. A field that was not sent is empty."""

    def __init__(self, pairs: Sequence[tuple[str, str]] = ()) -> None:
        super().__init__(pairs)
        self.pairs = pairs

    def __missing__(self, name: str) -> str:
        return ""

    def all(self, name: str) -> list[str]:
        return [value for each, value in self.pairs if each == name]


class Forbidden(Exception):
    """Its text is shown."""


class _SignedOut(Exception):
    pass


class _Route(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            request.state.session = _session_in_cookie(request)
            try:
                if not self.path.startswith(f"{ROOT}/static/"):  # an error page needs them too
                    await _drop_if_signed_out(request)
                response = await handle(request)
            except Exception as error:  # noqa: BLE001 - each is answered, and logged without its text
                response = _page_for(request, error)
            response.headers.update(HEADERS)
            return response

        return guarded


def _session_in_cookie(request: Request) -> Session | None:
    """A cookie is signed with the token, so trying one is a way to guess the token."""
    cookie, state = request.cookies.get(SESSION_COOKIE, ""), request.app.state
    session: Session | None = state.sessions.read(cookie)
    try:
        state.tokens.limit_guesses(request.scope, cookie, session and session.caller)
    except TooManyGuesses:
        return None
    return session


async def _drop_if_signed_out(request: Request) -> None:
    session, visits = request.state.session, request.app.state.ledger.admin.visits
    if session and await in_thread(visits.is_signed_out, session.nonce):
        request.state.session = None


def make_router(*guards: Callable[..., Any]) -> APIRouter:
    return APIRouter(route_class=_Route, dependencies=[*map(Depends, guards)], include_in_schema=False)


async def signed_in(request: Request) -> Session:
    session: Session | None = request.state.session
    if session is None:
        raise _SignedOut
    return session


Visitor = Annotated[Session, Depends(signed_in)]


async def operators_form(request: Request, session: Visitor) -> Fields:
    form = await read_form(request, session.csrf)
    if not session.may_act:
        raise Forbidden("A viewer can only look. Nothing was changed.")
    return form


Form = Annotated[Fields, Depends(operators_form)]


async def read_form(request: Request, csrf: str) -> Fields:
    """The only way to a POST's fields, so none can skip the check."""
    try:
        text = (await request.body()).decode()
        form = Fields(parse_qsl(text, keep_blank_values=True, errors="strict", max_num_fields=_MOST_FIELDS))
    except ValueError:
        raise InvalidRequest("The form cannot be read.") from None
    foreign = request.headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
    if foreign or not same(form["csrf"], csrf):
        raise Forbidden("The form is out of date, or came from another site. Load its page again.")
    return form


def _page_for(request: Request, error: Exception) -> Response:
    def page(status: int, title: str, detail: object) -> Response:
        return render(request, "error.html", status, title=title, detail=str(detail))

    match error:
        case _SignedOut() if request.method == "GET":
            here = f"{request.scope['path']}?{request.scope['query_string'].decode('latin-1')}"
            return go(link("/sign-in", next=here.removesuffix("?")))
        case _SignedOut():
            return page(403, "Signed out", "Your session has ended, so nothing was changed. Sign in again.")
        case Forbidden():
            return page(403, "Not allowed", error)
        case NotFound():
            return page(404, "Not found", error)
        case NotAllowed():
            return page(409, "Nothing was changed", error)
        case InvalidRequest():
            return page(422, "Nothing was changed", error)
        case RequestValidationError():
            names = ", ".join(dict.fromkeys(str(each["loc"][1]) for each in error.errors()))
            return page(422, "Bad address", f"The address has a wrong value for: {names}.")
    log.error("A request failed: %s", describe(error))
    match error:
        case SchemaMismatch() | SettingsError():
            return page(503, "The server is not set up", error)
        case DatabaseUnavailable():  # its message names the database's address
            return page(503, "The database does not answer", "If you were acting, look before you try again.")
    return page(500, "The server met a fault", "Its log says where.")
