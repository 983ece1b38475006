"""Bulk acts once they are stored: the list of them, and one's preview, progress and result."""

from typing import Annotated, Literal

from fastapi import Query, Request, Response
from pydantic import BaseModel, Field

from ledger import InvalidRequest, Ledger
from ledger.admin import Admin
from ledger.aio import in_thread
from ledger.model.jobs import JobState, RowState
from ledger.model.operation import Json
from worker.web.common import Plain
from worker.web.console.forms import done, lever
from worker.web.console.guard import Fields, make_router, signed_in
from worker.web.console.rendering import ROOT, link, show
from worker.web.console.sessions import Session

router = make_router(signed_in)

_ROWS = 50
_REFRESH_SECONDS = 4
_LARGEST = 2**31 - 1


class _JobsQuery(BaseModel):
    before: int | None = Field(default=None, ge=1, le=_LARGEST)


class _JobQuery(BaseModel):
    id: int = Field(ge=1, le=_LARGEST)
    rows: RowState | Literal[""] = ""
    after: int = Field(default=0, ge=0, le=_LARGEST)
    still: bool = False  # a page that reloads takes the focus away, and restarts a screen reader


@router.get(f"{ROOT}/jobs")
async def jobs_page(request: Request, ledger: Plain, chosen: Annotated[_JobsQuery, Query()]) -> Response:
    page = await in_thread(ledger.admin.jobs, chosen.before)
    return await show(request, "jobs.html", page=page, chosen=chosen, now=await in_thread(ledger.admin.now))


@router.get(f"{ROOT}/job")
async def job_page(request: Request, ledger: Plain, chosen: Annotated[_JobQuery, Query()]) -> Response:
    admin = ledger.admin
    job = await in_thread(admin.job, chosen.id)
    rows = await in_thread(
        admin.job_rows, job.id, state=chosen.rows or None, after=chosen.after, limit=_ROWS + 1
    )
    moving = job.state in (JobState.PREVIEWING, JobState.RUNNING) or bool(job.waiting)
    response = await show(
        request,
        "job.html",
        job=job,
        rows=rows[:_ROWS],
        more=len(rows) > _ROWS,
        chosen=chosen,
        moving=moving,
        now=await in_thread(admin.now),
    )
    if moving and not chosen.still:
        response.headers["Refresh"] = str(_REFRESH_SECONDS)
    return response


async def _back(request: Request, ledger: Ledger, form: Fields) -> Response:
    return await job_page(request, ledger, _JobQuery(id=_id(form), still=True))


@lever(router, "job-start", back=_back)
def start(admin: Admin, session: Session, form: Fields) -> Json:
    who = session.who(form["reason"])
    job = admin.start_job(who, _id(form), despite_others=bool(form["despite_others"]))
    if (job.started_by, job.reason) != (who.operator, who.reason):
        return done(f"{job.started_by} had started it already, with another reason.", _page(form), "warn")
    return done("Started. The worker carries it out, even if you close this page.", _page(form))


@lever(router, "job-stop", back=_back)
def stop(admin: Admin, session: Session, form: Fields) -> Json:
    job = admin.stop_job(session.name, _id(form), only_preview=bool(form["preview"]))
    if job.state is not JobState.STOPPED:
        return done(f"It was too late to stop it. It is {job.state}.", _page(form), "warn")
    if not job.started_at:
        return done("The preview is discarded. Nothing was carried out.", _page(form))
    return done("Stopped. What is done stays done, and a batch that is under way is finished.", _page(form))


def _page(form: Fields) -> str:
    return link("/job", id=_id(form), still=int(bool(form["still"])))


def _id(form: Fields) -> int:
    try:
        return _JobQuery.model_validate({"id": form["job"]}).id
    except ValueError:
        raise InvalidRequest("The form does not say which job it is for.") from None
