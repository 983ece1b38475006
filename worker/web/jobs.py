"""Jobs: acts on many operations, which the worker carries out."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from ledger import State, Stuck
from ledger.admin import Selection
from ledger.admin.jobs.reading import MOST_JOBS, MOST_ROWS
from ledger.aio import in_thread
from ledger.model.jobs import MAX_ROWS, Job, JobRow, Plan, RowState
from worker.web.access import VIEWER
from worker.web.common import Name, Parameters, Plain, RequestBody
from worker.web.oncall import Length, Operator, Why

router = APIRouter(prefix="/v1/jobs", tags=["on call"])


class Signed(RequestBody):
    operator: str | None = Field(
        default=None, max_length=100, description="Recorded beside the token's name."
    )


class JobRequest(Signed):
    """Give keys, filters, or both."""

    verb: Literal["reconcile", "resend", "resolve", "cancel", "note"]
    verdict: Literal["succeeded", "failed", "pending"] | None = Field(
        default=None, alias="as", description="For `resolve`."
    )
    snooze: Length | None = Field(default=None, description="For `note`.")
    keys: dict[str, int | None] | None = Field(
        default=None, max_length=MAX_ROWS, description="Each key, with the revision that you saw, or null."
    )
    provider: Name | None = None
    conversation: Name | None = None
    states: list[Annotated[State, Field(strict=False)]] = Field(default_factory=list)
    stuck: list[Annotated[Stuck, Field(strict=False)]] = Field(default_factory=list)
    limit: int | None = Field(default=None, ge=1, le=MAX_ROWS, description="At most this many, oldest first.")


class JobStart(Why):
    despite_others: bool = Field(default=False, description="Resend even where the preview showed others.")


class JobsQuery(Parameters):
    before: int | None = Field(default=None, ge=1, description="The `older` of the last page.")
    limit: int = Field(default=20, ge=1, le=MOST_JOBS)


class JobPage(BaseModel):
    jobs: list[Job]
    older: int | None


class RowsQuery(Parameters):
    state: RowState | None = None
    after: int = Field(default=0, ge=0, description="The `position` of the last row that you read.")
    limit: int = Field(default=100, ge=1, le=MOST_ROWS)


@router.post("")
async def preview_job(body: JobRequest, ledger: Plain, caller: Operator) -> Job:
    """Stores the operations that the job would touch. The worker makes the preview of a resend."""
    plan = Plan(body.verb, State(body.verdict) if body.verdict else None, body.snooze)
    chosen = body.model_dump(include={"keys", "provider", "conversation", "states", "stuck", "limit"})
    return await in_thread(ledger.admin.preview_job, caller.signed(body.operator), plan, Selection(**chosen))


@router.get("", dependencies=[VIEWER])
async def list_jobs(query: Annotated[JobsQuery, Query()], ledger: Plain) -> JobPage:
    """Newest first."""
    page = await in_thread(ledger.admin.jobs, query.before, query.limit)
    return JobPage(jobs=page.rows, older=page.older)


@router.get("/{job}", dependencies=[VIEWER])
async def get_job(job: int, ledger: Plain) -> Job:
    return await in_thread(ledger.admin.job, job)


@router.get("/{job}/rows", dependencies=[VIEWER])
async def list_job_rows(job: int, query: Annotated[RowsQuery, Query()], ledger: Plain) -> list[JobRow]:
    return await in_thread(ledger.admin.job_rows, job, **query.model_dump())


@router.post("/{job}/start")
async def start_job(job: int, body: JobStart, ledger: Plain, caller: Operator) -> Job:
    """It is safe to repeat. The first reason stands."""
    return await in_thread(ledger.admin.start_job, body.who(caller), job, despite_others=body.despite_others)


@router.post("/{job}/stop")
async def stop_job(job: int, ledger: Plain, caller: Operator, body: Signed | None = None) -> Job:
    """Stops it, or discards its preview. It is safe to repeat."""
    return await in_thread(ledger.admin.stop_job, caller.signed(body.operator if body else None), job)
