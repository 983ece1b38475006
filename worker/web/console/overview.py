"""The first page: the verdict, the backlog, and what is stuck."""

from datetime import timedelta
from typing import Literal, NamedTuple

from fastapi import Request, Response

from ledger.admin.stuck import SOON, Group
from ledger.admin.troubles import Trouble
from ledger.aio import in_thread
from ledger.model.jobs import JobState
from worker.web.common import Plain
from worker.web.console import chart
from worker.web.console.guard import make_router, signed_in
from worker.web.console.rendering import ROOT, link, show

router = make_router(signed_in)

_REFRESH_SECONDS = "10"
_RANGES = {"3h": timedelta(hours=3), "24h": timedelta(days=1), "7d": timedelta(days=7)}
_JOBS = 20
_TONES = {"ok": "good", "throttled": "warn", "paused": "warn"}
_ACTS = {"reconcile": "Look up", "resend": "Preview a resend", "resolve": "Resolve", "note": "Note or snooze"}


class Way(NamedTuple):
    label: str
    address: str


@router.get(ROOT)
async def overview_page(
    request: Request, ledger: Plain, over: Literal["3h", "24h", "7d"] = "3h", live: bool = False
) -> Response:
    view = await in_thread(ledger.admin.overview, _RANGES[over])
    drawn = await in_thread(chart.draw, view["backlog"], view["now"], _RANGES[over])
    newest = await in_thread(ledger.admin.jobs, None, _JOBS)
    view["jobs"] = [job for job in newest.rows if job.state in (JobState.PREVIEWING, JobState.RUNNING)]
    view |= {"chart": drawn, "over": over, "ranges": _RANGES, "live": live, "soon": SOON, "tones": _TONES}
    response = await show(request, "overview.html", view, way_out=_way_out, ways_for=_ways_for)
    if live:
        response.headers["Refresh"] = _REFRESH_SECONDS
    return response


def _way_out(trouble: Trouble) -> Way | None:
    """None where only a shell will do."""
    match trouble.kind:
        case "paused" | "too_old":
            return Way("See the pauses", link("/pauses"))
        case "outage" | "failing" | "behind":
            return Way("See what waits", link("/operations", provider=trouble.name, state="unresolved"))
        case "stuck_operations":
            return Way("See why", "#stuck")
        case "stuck_cards":
            return Way("See the cards", link("/cards", state="stuck"))
        case "unreleased":
            return Way("See the answers", link("/cards", state="answered"))
        case "dead_deliveries" | "retrying" | "receiver_failing" | "receiver_disabled":
            return Way("See the deliveries", link("/deliveries"))
    return None


def _ways_for(group: Group) -> list[Way]:
    """The fitting one first."""
    if not (group.operations or group.snoozed):
        return [Way("Open the cards", link("/cards", state="stuck"))]
    filters = {"provider": group.provider, "stuck": group.reason}
    if group.next_act in _ACTS:
        return [Way(_ACTS[group.next_act], link("/bulk", **filters, verb=group.next_act))]
    other = Way("Act on all", link("/bulk", **filters))
    if group.next_act == "resume":
        return [Way("Resume", link("/pauses")), other]
    return [Way("Pick one to resend", link("/operations", **filters)), other]
