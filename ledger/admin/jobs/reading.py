"""A job as operators see it: its progress, why it waits, and what came of each row."""

from collections import Counter, defaultdict

from ledger.admin.jobs import waiting
from ledger.admin.resend import OTHERS
from ledger.admin.status import read_sweep_state
from ledger.model.errors import InvalidRequest
from ledger.model.jobs import UNDER_WAY, Job, JobRow, JobState, RowState, StoredJob, Tally
from ledger.operations.context import Context
from ledger.store import Transaction, jobs
from ledger.store.browsing import ListPage

MOST_JOBS = 100
MOST_ROWS = 1000
NO_WORKER = "No worker is running. Start one with `trueup run`, or run `trueup sweep`."


def read_job(context: Context, job_id: int) -> Job:
    swept = read_sweep_state(context) == "ok"
    return context.store.read(lambda tx: _describe(tx, jobs.require(tx, job_id), swept=swept))


def read_jobs(context: Context, before: int | None = None, limit: int = 50) -> ListPage[Job]:
    """Newest first. `before` is the `older` of the last page."""
    _require_limit(limit, MOST_JOBS)
    swept = read_sweep_state(context) == "ok"

    def read(tx: Transaction) -> ListPage[Job]:
        found = jobs.newest(tx, before, limit + 1)
        page = [_describe(tx, each, swept=swept) for each in found[:limit]]
        return ListPage(page, page[-1].id if found[limit:] else None)

    return context.store.read(read)


def read_rows(
    tx: Transaction, job_id: int, *, state: RowState | None = None, after: int = 0, limit: int = 100
) -> list[JobRow]:
    """`after` is the position of the row that ended the last page."""
    _require_limit(limit, MOST_ROWS)
    return jobs.page_of_rows(tx, jobs.require(tx, job_id).id, state, max(after, 0), limit)


def _require_limit(limit: int, most: int) -> None:
    if not 0 < limit <= most:
        raise InvalidRequest(f"The limit must be from 1 to {most:,}.")


def _describe(tx: Transaction, job: StoredJob, *, swept: bool) -> Job:
    state, tallies = job.state_at(tx.now), _tallies(tx, job)
    return Job(
        id=job.id,
        verb=job.verb,
        plan=job.plan,
        state=state,
        created_at=job.created_at,
        created_by=job.created_by,
        expires_at=job.expires_at if state in UNDER_WAY else None,
        started_at=job.started_at,
        started_by=job.started_by,
        reason=job.reason,
        ended_at=job.expires_at if state is JobState.EXPIRED else job.ended_at,
        stopped_by=job.stopped_by,
        waiting=_why_not_moving(tx, job, swept=swept),
        total=sum(each.count for each in tallies),
        tallies=tallies,
        with_others=sum(each.count for each in tallies if each.result == OTHERS),
    )


def _why_not_moving(tx: Transaction, job: StoredJob, *, swept: bool) -> str | None:
    in_hand = job.leased and job.due_at is not None and job.due_at > tx.now
    if job.state_at(tx.now) not in (JobState.PREVIEWING, JobState.RUNNING):
        return "The last batch is not counted yet." if job.leased else None
    if in_hand:  # `trueup sweep` reports only when it has finished
        return job.trouble
    reasons = [waiting.why(tx, job), None if swept else NO_WORKER]
    return " ".join(filter(None, reasons)) or None


def _tallies(tx: Transaction, job: StoredJob) -> list[Tally]:
    counts = Counter[tuple[RowState, str | None]]()
    totals: dict[tuple[RowState, str | None], dict[str, int]] = defaultdict(dict)
    for row in jobs.sums(tx, job.id):
        counts[row.state, row.result] += row.number
        if row.currency and row.amount:
            totals[row.state, row.result][row.currency] = int(row.amount)
    found = [Tally(state=s, result=r, count=n, totals=totals[s, r]) for (s, r), n in counts.items()]
    return sorted(found, key=lambda each: (list(RowState).index(each.state), -each.count, each.result or ""))
