"""The pages. Each is one read of the database, and calls no provider."""

from datetime import timedelta
from typing import Annotated, Any, Literal

from fastapi import Query, Request, Response
from pydantic import BaseModel, BeforeValidator, Field

from ledger import CardState, Ledger, NotFound, State, Stuck
from ledger.admin import Selection
from ledger.admin.browsing import View
from ledger.admin.rulings import VERDICTS
from ledger.admin.stuck import SOON
from ledger.aio import in_thread
from ledger.model.acts import KINDS
from ledger.model.states import UNRESOLVED
from trueup.cleaning import clean
from worker.web.common import Plain
from worker.web.console import chart
from worker.web.console.guard import make_router, signed_in
from worker.web.console.rendering import ROOT, render

router = make_router(signed_in)

_REFRESH_SECONDS = "10"
_RANGES = {"3h": timedelta(hours=3), "24h": timedelta(days=1), "7d": timedelta(days=7)}

Text = Annotated[str, BeforeValidator(lambda text: clean(text).strip())]


class _List(BaseModel):
    q: Text = ""
    before: int | None = Field(default=None, ge=1, lt=2**63)


class OperationQuery(_List):
    state: State | Literal["", "unresolved"] = ""
    stuck: Stuck | Literal["", "any"] = ""
    provider: Text = ""


class CardQuery(_List):
    state: CardState | Literal["", "stuck"] = ""


@router.get(ROOT)
async def overview_page(
    request: Request, ledger: Plain, over: Literal["3h", "24h", "7d"] = "3h", live: bool = False
) -> Response:
    view = await in_thread(ledger.admin.overview, _RANGES[over])
    drawn = await in_thread(chart.draw, view["backlog"], view["now"], _RANGES[over])
    response = await _show(
        request, "overview.html", view, chart=drawn, over=over, ranges=_RANGES, live=live, soon=SOON
    )
    if live:
        response.headers["Refresh"] = _REFRESH_SECONDS
    return response


@router.get(f"{ROOT}/operations")
async def operations_page(
    request: Request, ledger: Plain, chosen: Annotated[OperationQuery, Query()]
) -> Response:
    selection = Selection(
        states=UNRESOLVED if chosen.state == "unresolved" else [s for s in State if s == chosen.state],
        stuck=[reason for reason in Stuck if chosen.stuck in ("any", reason)],
        provider=chosen.provider or None,
        matching=chosen.q or None,
    )
    view = await in_thread(ledger.admin.search_operations, selection, chosen.before)
    providers = dict.fromkeys(filter(None, [*ledger.settings.providers, chosen.provider]))
    values: View = {"chosen": chosen, "states": State, "reasons": Stuck, "providers": providers}
    return await _show(request, "operations.html", view, **values)


@router.get(f"{ROOT}/operation")
async def operation_page(request: Request, ledger: Plain, key: str) -> Response:
    return await show_operation(request, ledger, key)


@router.get(f"{ROOT}/cards")
async def cards_page(request: Request, ledger: Plain, chosen: Annotated[CardQuery, Query()]) -> Response:
    state, stuck = chosen.state if isinstance(chosen.state, CardState) else None, chosen.state == "stuck"
    view = await in_thread(
        ledger.admin.search_cards, chosen.before, state=state, stuck=stuck, matching=chosen.q
    )
    return await _show(request, "cards.html", view, chosen=chosen, states=CardState)


@router.get(f"{ROOT}/pauses")
async def pauses_page(request: Request, ledger: Plain) -> Response:
    return await show_pauses(request, ledger)


@router.get(f"{ROOT}/{{rest:path}}")
async def no_page() -> Response:
    raise NotFound("There is no such page.")


async def show_operation(
    request: Request, ledger: Ledger, key: str, code: int = 200, **more: Any
) -> Response:
    view = await in_thread(ledger.admin.operation, key)
    return await _show(request, "operation.html", view, code, verdicts=VERDICTS, **more)


async def show_pauses(request: Request, ledger: Ledger, code: int = 200, **more: Any) -> Response:
    view, settings = await in_thread(ledger.admin.activity), ledger.settings
    lanes = [
        f"{work}:{name}"
        for work in KINDS.values()
        for name in (*(settings.announce if work == "announce" else settings.providers), "*")
    ]
    return await _show(request, "pauses.html", view, code, lanes=lanes, **more)


async def _show(request: Request, template: str, view: View, code: int = 200, **values: Any) -> Response:
    usual: View = {"done": request.query_params.get("done"), "error": None, "typed": {}}
    return await in_thread(render, request, template, code, **usual | values | view)
