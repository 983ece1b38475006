"""Templates, and the few words and links that they need."""

import json
import re
from datetime import datetime
from typing import Any
from urllib.parse import urlencode

import jinja2
from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from ledger.admin.status import span
from ledger.model.acts import name_of
from ledger.model.money import format_money, format_totals
from ledger.receipts.cards import sentence, word_answer
from trueup.cleaning import escape

ROOT = "/console"

_WEB_URL = re.compile(r"https?://[!-~]+", re.IGNORECASE | re.ASCII)


def link(path: str = "", **query: object) -> str:
    """A key travels in the query: a browser would drop `..` from a path, however it was encoded."""
    filled = urlencode({name: value for name, value in query.items() if value}, errors="replace")
    return ROOT + path + (f"?{filled}" if filled else "")


def go(address: str) -> Response:
    return RedirectResponse(address, 303)


def render(request: Request, template: str, code: int = 200, /, **values: object) -> Response:
    page = _templates.get_template(template).render(session=request.state.session, **values)
    return HTMLResponse(page, code)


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
_templates.globals.update(link=link, word_answer=word_answer)
_templates.tests["web_url"] = lambda text: bool(_WEB_URL.fullmatch(text))
_templates.filters.update(
    money=format_money,
    totals=format_totals,
    sentence=sentence,
    span=span,
    relative=_relative,
    lane=name_of,
    number="{:,}".format,
    words=lambda name: name.replace("_", " "),
)
