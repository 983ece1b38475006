"""The pages. Each is one read of the database, and calls no provider."""

from collections.abc import Callable
from datetime import timedelta
from typing import Annotated, Any, Literal

from fastapi import Query, Request, Response
from pydantic import BaseModel, BeforeValidator, Field

from ledger import CardState, Ledger, NotFound, State, Stuck
from ledger.admin import rulings
from ledger.admin.status import assess
from ledger.admin.stuck import SOON, read_groups
from ledger.admin.timeline import read_story
from ledger.aio import in_thread
from ledger.model.acts import KINDS
from ledger.model.cleaning import clean
from ledger.model.operation import Operation
from ledger.model.states import UNRESOLVED
from ledger.operations import repeats
from ledger.operations.request import is_key
from ledger.store import Transaction, acts, browsing, operations, overview
from ledger.store.operations import Choice
from worker.web.common import Plain
from worker.web.console import chart
from worker.web.console.guard import make_router, signed_in
from worker.web.console.rendering import ROOT, render

router = make_router(signed_in)

PAGE = 50
_ACTS = 30
_REFRESH_SECONDS = "10"
_RANGES = {"3h": timedelta(hours=3), "24h": timedelta(days=1), "7d": timedelta(days=7)}

Text = Annotated[str, BeforeValidator(lambda text: clean(text).strip())]
Values = dict[str, Any]


class _List(BaseModel):
    q: Text = ""
    before: int | None = Field(default=None, ge=1, lt=2**63)


class Operations(_List):
    state: State | Literal["", "unresolved"] = ""
    stuck: Stuck | Literal["", "any"] = ""
    provider: Text = ""


class Cards(_List):
    state: CardState | Literal["", "stuck"] = ""


@router.get(ROOT)
async def overview_page(
    request: Request, ledger: Plain, over: Literal["3h", "24h", "7d"] = "3h", live: bool = False
) -> Response:
    def read(tx: Transaction) -> Values:
        samples = overview.backlog_since(tx, tx.now - _RANGES[over])
        return {
            "status": assess(tx, ledger.settings, browsing.count_unresolved(tx)),
            "groups": read_groups(tx, ledger.context),
            "chart": chart.draw(samples, tx.now, _RANGES[over]),
        }

    values: Values = {"over": over, "ranges": _RANGES, "live": live, "soon": SOON}
    response = await _show(request, ledger, "overview.html", read, **values)
    if live:
        response.headers["Refresh"] = _REFRESH_SECONDS
    return response


@router.get(f"{ROOT}/operations")
async def operations_page(
    request: Request, ledger: Plain, chosen: Annotated[Operations, Query()]
) -> Response:
    def read(tx: Transaction) -> Values:
        named = operations.find(tx, chosen.q) if is_key(chosen.q) else None  # it may be an alias
        choice = Choice(
            states=UNRESOLVED if chosen.state == "unresolved" else [s for s in State if s == chosen.state],
            stuck=[reason for reason in Stuck if chosen.stuck in ("any", reason)],
            provider=chosen.provider or None,
            matching=named.key if named else chosen.q or None,
        )
        return {"page": browsing.page_of_operations(tx, choice, chosen.before, PAGE)}

    providers = dict.fromkeys(filter(None, [*ledger.settings.providers, chosen.provider]))
    values: Values = {"chosen": chosen, "states": State, "reasons": Stuck, "providers": providers}
    return await _show(request, ledger, "operations.html", read, **values)


@router.get(f"{ROOT}/operation")
async def operation_page(request: Request, ledger: Plain, key: str) -> Response:
    return await show_operation(request, ledger, key)


@router.get(f"{ROOT}/cards")
async def cards_page(request: Request, ledger: Plain, chosen: Annotated[Cards, Query()]) -> Response:
    def read(tx: Transaction) -> Values:
        state = chosen.state if isinstance(chosen.state, CardState) else None
        page = browsing.page_of_cards(
            tx, chosen.before, PAGE, state=state, stuck=chosen.state == "stuck", matching=chosen.q
        )
        linked = operations.get(tx, [card.operation_id for card in page.rows if card.operation_id])
        return {"page": page, "keys": {each.id: each.key for each in linked}}

    return await _show(request, ledger, "cards.html", read, chosen=chosen, states=CardState)


@router.get(f"{ROOT}/pauses")
async def pauses_page(request: Request, ledger: Plain) -> Response:
    return await show_pauses(request, ledger)


@router.get(f"{ROOT}/{{rest:path}}")
async def no_page() -> Response:
    raise NotFound("There is no such page.")


async def show_operation(
    request: Request, ledger: Ledger, key: str, code: int = 200, **more: Any
) -> Response:
    def read(tx: Transaction) -> Values:
        operation = require_operation(tx, key)
        return {
            "operation": operation,
            "story": read_story(tx, operation, ledger.settings),
            "cards": browsing.cards_of(tx, operation),
            "no_resend": repeats.why_not_repeat(operation, ledger.context.rules(operation, tx.now)),
        }

    return await _show(request, ledger, "operation.html", read, code, verdicts=rulings.VERDICTS, **more)


async def show_pauses(request: Request, ledger: Ledger, code: int = 200, **more: Any) -> Response:
    def read(tx: Transaction) -> Values:
        return {"pauses": tx.pauses, "acts": acts.newest(tx, _ACTS)}

    settings = ledger.settings
    lanes = [
        f"{work}:{name}"
        for work in KINDS.values()
        for name in (*(settings.announce if work == "announce" else settings.providers), "*")
    ]
    return await _show(request, ledger, "pauses.html", read, code, lanes=lanes, **more)


def require_operation(tx: Transaction, key: str) -> Operation:
    if found := is_key(key) and operations.find(tx, key):
        return found
    raise NotFound("No operation has this key.")


async def _show(
    request: Request,
    ledger: Ledger,
    template: str,
    read: Callable[[Transaction], Values],
    code: int = 200,
    **values: Any,
) -> Response:
    def show() -> Response:
        found = ledger.context.store.read(lambda tx: read(tx) | {"now": tx.now})
        usual: Values = {"done": request.query_params.get("done"), "error": None, "typed": {}}
        return render(request, template, code, **usual | values | found)

    return await in_thread(show)
