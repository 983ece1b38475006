"""`/metrics`, for Prometheus. It names providers and counts the work, so it needs a token."""

from fastapi import APIRouter, Response

from ledger.aio import in_thread
from worker.telemetry.metrics import render
from worker.web.access import VIEWER
from worker.web.common import Plain

router = APIRouter(include_in_schema=False)


@router.get("/metrics", dependencies=[VIEWER])
async def get_metrics(ledger: Plain) -> Response:
    body, media_type = await in_thread(render, ledger)
    return Response(body, media_type=media_type)
