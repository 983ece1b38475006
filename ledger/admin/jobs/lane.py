"""The worker's lane for jobs. It takes one batch at a time under a lease, from each job in turn.

The lease only saves work. That nothing is done twice rests on the verbs' own checks, and on the job's act,
which is committed with what it did.
"""

import asyncio
import threading
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from ledger.admin.jobs import verbs, waiting
from ledger.admin.jobs.verbs import LARGEST_BATCH, Handled
from ledger.model.errors import DatabaseUnavailable, NotAllowed, SettingsError, describe, log
from ledger.model.jobs import PREVIEW_KEEPS, JobState, RowState, StoredJob, StoredRow
from ledger.operations.context import Context
from ledger.operations.leases import batch_size
from ledger.store import Transaction, jobs

LANE = "jobs"
MOST_TRIES = 5  # of a row that gets no answer though its provider is not down
_LEASE = timedelta(minutes=1)
_FIRST_WAIT = timedelta(seconds=10)
_LONGEST_WAIT = timedelta(minutes=5)
_ACTIVE = (JobState.PREVIEWING, JobState.RUNNING)


def has_work(tx: Transaction) -> bool:
    return any(job.leased or waiting.free_provider(tx, job) for job in jobs.due(tx, _LONGEST_WAIT * 2))


async def drain(context: Context, stop: threading.Event) -> bool:
    """Goes on until each job has ended or has to wait. Returns whether it did anything."""
    done = False
    # The verbs block, and wait for this loop.
    while not stop.is_set() and await asyncio.to_thread(take_turn, context):
        done = True
    return done


def take_turn(context: Context) -> bool:
    """Sees one batch through. Returns whether there was one."""
    store = context.store
    if not (store.read(has_work) and (claimed := store.write(claim, context))):
        return False
    job, rows = claimed
    handled, trouble = [], None
    with store.sharing():
        try:
            handled = verbs.handle(context, job, rows) if rows else []
            trouble = _trouble_in(handled)
        except DatabaseUnavailable:
            raise
        except NotAllowed:
            # A pause or a change came after the rows were read, and the next turn will see it.
            handled = [Handled(row, "changed") for row in rows]
        except SettingsError as error:
            trouble = str(error)
        except Exception as error:  # noqa: BLE001 - one poisoned row must not block the rest
            log.error("job=%s: a batch failed: %s", job.id, describe(error))
            handled, trouble = (
                [Handled(row, "fault") for row in rows],
                "A batch failed. See the worker's log.",
            )
        store.write(_record, job, handled, trouble)
    return True


def claim(tx: Transaction, context: Context) -> tuple[StoredJob, list[StoredRow]] | None:
    tx.lock(LANE)
    for due in jobs.due(tx, _LONGEST_WAIT * 2):
        if (job := jobs.require(tx, due.id, lock=True)) != due:
            continue
        if job.leased and job.started_at:
            _count_uncounted(tx, job)
        rows = []
        if job.state_at(tx.now) in _ACTIVE and (provider := waiting.free_provider(tx, job)):
            size = job.batch_size
            if job.verb in ("reconcile", "resend"):
                size = min(size, batch_size(context.registry.settings_of(provider)))
            rows = jobs.next_rows(tx, job.id, waiting.open_state(job), provider, size)
        if rows or job.leased:
            lease = {"leased": True, "lease_token": job.lease_token + 1, "due_at": tx.now + _LEASE}
            return jobs.update_locked(tx, job, **lease), rows
    return None


def _count_uncounted(tx: Transaction, job: StoredJob) -> None:
    """The last holder died. What it committed is counted even if the job may not go on."""
    rows = jobs.rows_acted_on(tx, job.id, verbs.who_of(job).batch, job.verb)
    jobs.update_rows_still(tx, RowState.TODO, verbs.acted(tx, job, rows))


def _trouble_in(handled: Sequence[Handled]) -> str | None:
    troubled = [each for each in handled if each.trouble]
    if 2 * len(troubled) <= len(handled):
        return None
    return f"Requests to {troubled[0].row.provider} get no usable answer ({troubled[-1].trouble})."


def _record(tx: Transaction, claimed: StoredJob, handled: Sequence[Handled], trouble: str | None) -> None:
    job, state = jobs.require(tx, claimed.id, lock=True), waiting.open_state(claimed)
    held = job.lease_token == claimed.lease_token
    rows = [_after_try(tx, claimed, each) if each.row.state is state else each.row for each in handled]
    # One that has lost its lease knows what it did, but not why the rest was refused.
    done = [row for row in rows if row.state is RowState.DONE]
    jobs.update_rows_still(tx, state, rows if held else done)
    if not held:  # its own lookup may have made the next holder skip them as changed
        jobs.update_rows_still(tx, RowState.SKIPPED, done)
    # It leaves the job to the next holder, but none would come for a job that has no rows left.
    if not held and (job.leased or waiting.providers_left(tx, job)):
        return
    job = jobs.update_locked(tx, job, leased=False, due_at=None, trouble=None)
    if job.state_at(tx.now) not in _ACTIVE:
        return
    if not waiting.providers_left(tx, job):
        if job.started_at:
            jobs.update_locked(tx, job, state=JobState.DONE, ended_at=tx.now)
        else:
            jobs.update_locked(tx, job, state=JobState.READY, expires_at=tx.now + PREVIEW_KEEPS, setbacks=0)
    elif trouble:
        due_at = tx.now + min(_FIRST_WAIT * 2 ** min(job.setbacks, 10), _LONGEST_WAIT)
        jobs.update_locked(tx, job, due_at=due_at, trouble=trouble, setbacks=job.setbacks + 1, batch_size=1)
    else:
        size = min(job.batch_size * 2, LARGEST_BATCH)
        jobs.update_locked(tx, job, due_at=tx.now, setbacks=0, batch_size=size)


def _after_try(tx: Transaction, job: StoredJob, handled: Handled) -> StoredRow:
    row = replace(handled.row, tries=handled.row.tries + 1)
    if row.tries < MOST_TRIES or waiting.is_down(tx, job, row.provider):
        return row
    return replace(row, state=RowState.SKIPPED, result=f"Each try came to nothing ({handled.trouble}).")
