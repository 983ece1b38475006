"""What needs no session: signing in and out, the stylesheet, and the way from `/`."""

import re
import secrets
from importlib.resources import files

from fastapi import Request, Response

from ledger import NotFound
from ledger.aio import in_thread
from worker.web.common import Plain
from worker.web.console.guard import SESSION_COOKIE, Forbidden, Visitor, make_router, read_form, signed_in
from worker.web.console.rendering import ROOT, go, link, render, with_cookie
from worker.web.console.sessions import LIFETIME_SECONDS
from worker.web.guesses import TooManyGuesses

router = make_router()
last_router = make_router(signed_in)

_SIGN_IN_COOKIE = "__Host-trueup-sign-in"  # before there is a session, the form has to match this
_OWN_PAGE = re.compile(rf"{ROOT}(/[a-z]+)?(\?[\w%&=+.~-]*)?", re.ASCII)
_LONGEST_NAME = 100
_STATIC = {
    name: (files("worker.web.console").joinpath("static", name).read_bytes(), media_type)
    for name, media_type in (("console.css", "text/css"), ("icon.svg", "image/svg+xml"))
}


@router.get("/")
@router.get(f"{ROOT}/")
async def to_console() -> Response:
    return go(ROOT)


@router.get(f"{ROOT}/static/{{name}}")
async def static(name: str) -> Response:
    if name not in _STATIC:
        raise NotFound("There is no such file.")
    return Response(_STATIC[name][0], media_type=_STATIC[name][1])


@router.get(f"{ROOT}/sign-in")
async def sign_in_page(request: Request) -> Response:
    target = request.query_params.get("next", "")
    return go(_own_page(target)) if request.state.session else _ask(request, target)


@router.post(f"{ROOT}/sign-in")
async def sign_in(request: Request) -> Response:
    if not (expected := request.cookies.get(_SIGN_IN_COOKIE)):
        raise Forbidden(
            "The browser sent no cookie. The console's cookies need HTTPS, "
            "except on 127.0.0.1 in Chrome, Edge or Firefox."
        )
    form, state = await read_form(request, expected), request.app.state
    person, token = form["person"].strip(), form["token"].strip()
    if len(person) > _LONGEST_NAME or not person.isprintable():
        return _ask(request, form["next"], "", f"A name is up to {_LONGEST_NAME} printable characters.")
    caller = state.tokens.identify(token)
    try:
        state.tokens.limit_guesses(request.scope, token, caller)
    except TooManyGuesses as error:
        page = _ask(request, form["next"], person, str(error))
        page.status_code = 429
        page.headers.update(error.headers)
        return page
    if not (session := caller and state.sessions.begin(caller, person)):
        return _ask(request, form["next"], person, "That is not the token of an operator or a viewer.")
    return with_cookie(go(_own_page(form["next"])), SESSION_COOKIE, session.cookie, LIFETIME_SECONDS)


@router.post(f"{ROOT}/sign-out")
async def sign_out(request: Request, ledger: Plain, session: Visitor) -> Response:
    await read_form(request, session.csrf)
    await in_thread(request.app.state.sessions.end, session, ledger.admin)
    return with_cookie(go(link("/sign-in")), SESSION_COOKIE, "", 0)


@last_router.get(f"{ROOT}/{{rest:path}}")
async def no_page() -> Response:
    raise NotFound("There is no such page.")


def _ask(request: Request, target: str, person: str = "", error: str = "") -> Response:
    held = request.cookies.get(_SIGN_IN_COOKIE, "")  # kept, so that a second tab does not spoil the first
    csrf = held if re.fullmatch("[0-9a-f]{32}", held) else secrets.token_hex(16)
    values = {"csrf": csrf, "next": _own_page(target), "person": person, "error": error}
    page = render(request, "sign_in.html", 403 if error else 200, **values)
    return with_cookie(page, _SIGN_IN_COOKIE, csrf, None)


def _own_page(target: str) -> str:
    return target if _OWN_PAGE.fullmatch(target) else ROOT
