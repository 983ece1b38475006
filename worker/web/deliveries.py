"""What waits for receivers and listeners, and the lever that sends it."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from ledger.admin import Selection
from ledger.admin.deliveries import LARGEST_PAGE, PAGE, Deliveries
from ledger.admin.replay import Replayed
from ledger.aio import in_thread
from worker.web.access import VIEWER
from worker.web.common import Name, Parameters, Plain
from worker.web.oncall import Operator, Why

router = APIRouter(prefix="/v1", tags=["on call"])


class DeliveryFilter(Parameters):
    receiver: Name | None = None
    dead: bool = Field(default=False, description="Only those that were given up on.")
    after: str | None = Field(default=None, description="The `next` of the page before.")
    limit: int = Field(default=PAGE, ge=1, le=LARGEST_PAGE)


class Replay(Why):
    receiver: Name | None = None
    keys: list[Name] | None = Field(default=None, min_length=1, max_length=LARGEST_PAGE)
    position: int | None = Field(default=None, description="Of one message. Its operation's others go too.")
    everything: bool = Field(
        default=False, alias="all", description="Even what a newer message has overtaken."
    )
    dry_run: bool = False


@router.get("/deliveries", dependencies=[VIEWER])
async def get_deliveries(ledger: Plain, query: Annotated[DeliveryFilter, Query()]) -> Deliveries:
    return await in_thread(
        ledger.admin.deliveries, query.receiver, dead=query.dead, after=query.after, limit=query.limit
    )


@router.post("/replay")
async def replay(body: Replay, ledger: Plain, caller: Operator) -> list[Replayed]:
    """Makes dead and waiting deliveries due now, and enables receivers. With no keys or position, all."""
    return await in_thread(
        ledger.admin.replay,
        body.who(caller),
        Selection(keys=dict.fromkeys(body.keys) if body.keys else None),
        body.receiver,
        everything=body.everything,
        dry_run=body.dry_run,
        position=body.position,
    )
