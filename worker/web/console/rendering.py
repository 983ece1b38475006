"""Templates, and the few words and links that they need."""

import json
import re
import secrets
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import jinja2
from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from ledger.admin.browsing import View
from ledger.admin.status import span
from ledger.aio import in_thread
from ledger.model.acts import name_of
from ledger.model.money import format_money, format_totals
from ledger.model.operation import Json
from ledger.receipts.cards import sentence, word_answer
from trueup.cleaning import escape

ROOT = "/console"
MOST_LINES = 300  # of a timeline
RESULT_COOKIE = "__Host-trueup-result"  # names the form whose result the next page shows

_WEB_URL = re.compile(r"https?://[!-~]+", re.IGNORECASE | re.ASCII)


def link(path: str = "", **query: object) -> str:
    """A key travels in the query: a browser would drop `..` from a path, however it was encoded."""
    filled = urlencode({name: value for name, value in query.items() if value}, errors="replace")
    return ROOT + path + (f"?{filled}" if filled else "")


def go(address: str) -> Response:
    return RedirectResponse(address, 303)


async def show(request: Request, template: str, view: View | None = None, /, **values: object) -> Response:
    """A page, topped by the result of the act that led to it, or by why its form was refused."""
    values |= view or {}
    if refused := getattr(request.state, "refused", None):
        code, error, form = refused
        return await in_thread(render, request, template, code, **values, error=error, refused=form)
    result = await _result_for(request)
    page = await in_thread(render, request, template, **values, result=result)
    return with_cookie(page, RESULT_COOKIE, "", 0) if result else page


def render(request: Request, template: str, code: int = 200, /, **values: object) -> Response:
    usual = {"session": request.state.session, "result": None, "error": None, "refused": None}
    return HTMLResponse(_templates.get_template(template).render(usual | values), code)


def with_cookie(response: Response, name: str, value: str, seconds: int | None) -> Response:
    # Lax, so that a link in an alert opens signed in. No GET changes anything.
    response.set_cookie(name, value, max_age=seconds, secure=True, httponly=True, samesite="lax")
    return response


async def _result_for(request: Request) -> Json | None:
    """Only the page that the act led to gets it, so that another tab's refresh cannot take it."""
    if not (form := request.cookies.get(RESULT_COOKIE)):
        return None
    visits = request.app.state.ledger.admin.visits
    result: Json = await in_thread(visits.result_of, request.state.session.seal("form", form)) or {}
    to = urlsplit(result.get("to", ""))
    here = to.path == request.scope["path"] and parse_qsl(to.query) == request.query_params.multi_items()
    return result if here else None


def _as_text(value: Any) -> Any:
    """Runs on all that a template prints, before HTML is escaped, so that no template can forget it."""
    if hasattr(value, "__html__"):
        return value
    if isinstance(value, dict | list):
        value = json.dumps(value, ensure_ascii=False)
    return "" if value is None else escape(value)


def _relative(moment: datetime, now: datetime) -> str:
    return f"in {span(moment - now)}" if moment > now else f"{span(now - moment)} ago"


_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("worker.web.console"),
    autoescape=True,
    finalize=_as_text,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals.update(
    most_lines=MOST_LINES, link=link, word_answer=word_answer, one_time_id=secrets.token_urlsafe
)
_templates.tests["web_url"] = lambda text: bool(_WEB_URL.fullmatch(text))
_templates.filters.update(
    money=format_money,
    totals=format_totals,
    sentence=sentence,
    span=span,
    seconds=lambda count: span(timedelta(seconds=count)),
    relative=_relative,
    lane=name_of,
    number="{:,}".format,
    words=lambda name: name.replace("_", " "),
)
