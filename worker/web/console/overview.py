"""The first page: the verdict, the backlog, and what is stuck."""

from datetime import timedelta
from typing import Literal

from fastapi import Request, Response

from ledger.admin.stuck import SOON
from ledger.aio import in_thread
from worker.web.common import Plain
from worker.web.console import chart
from worker.web.console.guard import make_router, signed_in
from worker.web.console.rendering import ROOT, show

router = make_router(signed_in)

_REFRESH_SECONDS = "10"
_RANGES = {"3h": timedelta(hours=3), "24h": timedelta(days=1), "7d": timedelta(days=7)}


@router.get(ROOT)
async def overview_page(
    request: Request, ledger: Plain, over: Literal["3h", "24h", "7d"] = "3h", live: bool = False
) -> Response:
    view = await in_thread(ledger.admin.overview, _RANGES[over])
    drawn = await in_thread(chart.draw, view["backlog"], view["now"], _RANGES[over])
    response = await show(
        request, "overview.html", view, chart=drawn, over=over, ranges=_RANGES, live=live, soon=SOON
    )
    if live:
        response.headers["Refresh"] = _REFRESH_SECONDS
    return response
