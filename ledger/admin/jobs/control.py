"""Starting and stopping a job. Both are safe to repeat."""

from ledger.admin.jobs import verbs, waiting
from ledger.admin.jobs.reading import read_job
from ledger.admin.resend import OTHERS
from ledger.model.acts import Who
from ledger.model.errors import NotAllowed
from ledger.model.jobs import LONGEST_RUN, UNDER_WAY, Job, JobState
from ledger.operations.context import Context
from ledger.operations.request import require_name
from ledger.store import Transaction, acts, jobs

_NOT_READY = {
    JobState.PREVIEWING: "Its preview is still being made.",
    JobState.EXPIRED: "Its preview has expired. Make a new one.",
    JobState.STOPPED: "Its preview was discarded. Make a new one.",
}


def start(context: Context, who: Who, job_id: int, *, despite_others: bool = False) -> Job:
    """With `despite_others`, a resend takes in the rows whose preview showed other records."""

    def begin(tx: Transaction) -> None:
        job = jobs.require(tx, job_id, lock=True)
        if job.started_at and job.state_at(tx.now) in (JobState.STOPPED, JobState.EXPIRED):
            raise NotAllowed(f"It has {job.state_at(tx.now)}, and does not start again. Make a new preview.")
        if job.started_at:
            return
        if refusal := _NOT_READY.get(job.state_at(tx.now)):
            raise NotAllowed(refusal)
        if despite_others:
            jobs.take_in_skipped(tx, job.id, OTHERS)
        job = jobs.update_locked(
            tx,
            job,
            state=JobState.RUNNING,
            started_at=tx.now,
            started_by=who.operator,
            reason=who.reason,
            expires_at=tx.now + LONGEST_RUN,
            due_at=tx.now,
            # Only a send shows whether sends work, so a resend risks one row first.
            batch_size=1 if job.verb == "resend" else verbs.LARGEST_BATCH,
        )
        if not waiting.providers_left(tx, job):
            raise NotAllowed("Every operation would be skipped, so there is nothing to start.")
        detail = {"state": job.verdict and job.verdict.value, "snooze": job.snooze}
        acts.add(tx, [(None, verbs.who_of(job).act(job.verb, tx.now, **detail))])

    context.store.write(begin)
    return read_job(context, job_id)


def stop(context: Context, operator: str, job_id: int, *, only_preview: bool = False) -> Job:
    """No further batch is taken. The one that a worker has in hand is finished, and counted.

    `only_preview` is for an operator who saw a preview, and does not mean to stop what another has started.
    """
    require_name("operator", operator)

    def end(tx: Transaction) -> None:
        job = jobs.require(tx, job_id, lock=True)
        if only_preview and job.started_at:
            raise NotAllowed(f"{job.started_by} has started it since you looked, so it was not discarded.")
        if job.state_at(tx.now) in UNDER_WAY:
            due_at = job.due_at if job.leased else None
            jobs.update_locked(
                tx, job, state=JobState.STOPPED, ended_at=tx.now, stopped_by=operator, due_at=due_at
            )

    context.store.write(end)
    return read_job(context, job_id)
