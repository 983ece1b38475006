"""The lists of operations and of cards."""

from typing import Annotated, Literal

from fastapi import Query, Request, Response
from pydantic import BaseModel, BeforeValidator, Field

from ledger import CardState, State, Stuck
from ledger.admin import Selection
from ledger.admin.browsing import View
from ledger.aio import in_thread
from ledger.model.states import UNRESOLVED
from trueup.cleaning import clean
from worker.web.common import Plain
from worker.web.console.guard import make_router, signed_in
from worker.web.console.rendering import ROOT, show

router = make_router(signed_in)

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
    return await show(request, "operations.html", view, **values)


@router.get(f"{ROOT}/cards")
async def cards_page(request: Request, ledger: Plain, chosen: Annotated[CardQuery, Query()]) -> Response:
    state, stuck = chosen.state if isinstance(chosen.state, CardState) else None, chosen.state == "stuck"
    view = await in_thread(
        ledger.admin.search_cards, chosen.before, state=state, stuck=stuck, matching=chosen.q
    )
    return await show(request, "cards.html", view, chosen=chosen, states=CardState)
