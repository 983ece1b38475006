"""One operation's story, as `trueup show --json` prints it."""

from fastapi import APIRouter

from ledger.admin.timeline import Story
from ledger.aio import in_thread
from worker.web.access import VIEWER
from worker.web.common import Plain
from worker.web.paths import LAST_KEY

router = APIRouter(prefix="/v1", tags=["on call"])


@router.get(f"/timelines/{LAST_KEY}", dependencies=[VIEWER])
async def get_timeline(key: str, ledger: Plain) -> Story:
    """Why it is flagged, what happened in order, and what it is tied to. It calls no provider."""
    return await in_thread(ledger.admin.story, key)
