"""`/healthz`. It needs no token, so it says only which part is at fault."""

import asyncio
from typing import Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from ledger import DatabaseError, Ledger
from ledger.admin.status import SweepState
from ledger.aio import in_thread

router = APIRouter(tags=["health"])

_DATABASE_SECONDS = 3


class Health(BaseModel):
    healthy: bool
    database: Literal["ok", "unavailable"]
    sweep: SweepState | None = None


class SweepWatch:
    """One read at a time, however many ask, so that checks cannot pile up on a database that hangs."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._task: asyncio.Task[SweepState | None] | None = None

    async def get(self) -> SweepState | None:
        """None if the database does not answer in time."""
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._read())
        done, _ = await asyncio.wait([self._task], timeout=_DATABASE_SECONDS)
        return done.pop().result() if done else None

    async def _read(self) -> SweepState | None:
        try:
            return await in_thread(self._ledger.admin.sweep_state)
        except DatabaseError:
            return None


@router.head("/healthz", include_in_schema=False)
@router.get(
    "/healthz",
    response_model_exclude_none=True,
    responses={503: {"model": Health}},
    openapi_extra={"security": []},
)
async def get_health(request: Request, response: Response, check: Literal["all", "server"] = "all") -> Health:
    """200 if the database answers and has seen a recent sweep. `check=server` leaves the sweep out."""
    if (sweep := await request.app.state.sweeps.get()) is None:
        health = Health(healthy=False, database="unavailable")
    else:
        asked = sweep if check == "all" else None
        health = Health(healthy=asked in ("ok", None), database="ok", sweep=asked)
    response.status_code = 200 if health.healthy else 503
    return health
