"""`/healthz`. It needs no token, so it says only which part is at fault."""

import asyncio
from datetime import timedelta
from typing import Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from ledger import DatabaseError, Ledger
from ledger.store import Transaction, overview
from worker.web.common import SharedRead

router = APIRouter(tags=["health"])

Sweep = Literal["ok", "stale", "never"]
_DATABASE_SECONDS = 3


class Health(BaseModel):
    healthy: bool
    database: Literal["ok", "unavailable"]
    sweep: Sweep | None = None


def watch_sweeps(ledger: Ledger) -> SharedRead[Sweep]:
    def last_sweep(tx: Transaction) -> Sweep:
        if (swept := overview.last_sweep(tx)) is None:
            return "never"
        return "stale" if tx.now - swept > max(timedelta(seconds=30), 5 * ledger.settings.tick) else "ok"

    return SharedRead(lambda: ledger.context.store.read(last_sweep))


@router.head("/healthz", include_in_schema=False)
@router.get(
    "/healthz",
    response_model_exclude_none=True,
    responses={503: {"model": Health}},
    openapi_extra={"security": []},
)
async def get_health(request: Request, response: Response, check: Literal["all", "server"] = "all") -> Health:
    """200 if the database answers and has seen a recent sweep. `check=server` leaves the sweep out."""
    try:
        sweep = await asyncio.wait_for(request.app.state.sweeps.get(), _DATABASE_SECONDS)
    except (DatabaseError, TimeoutError):
        health = Health(healthy=False, database="unavailable")
    else:
        asked = sweep if check == "all" else None
        health = Health(healthy=asked in ("ok", None), database="ok", sweep=asked)
    response.status_code = 200 if health.healthy else 503
    return health
