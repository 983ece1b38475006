"""What holds a job up. The worker and those who watch the job read the same answer."""

from datetime import timedelta

from ledger.admin import outages
from ledger.model.acts import name_of
from ledger.model.jobs import RowState, StoredJob
from ledger.store import Transaction, jobs, providers

_CALM = timedelta(minutes=1)  # without a failed send, before a resend risks a row on a provider that was down


def open_state(job: StoredJob) -> RowState:
    """That of the rows which the worker has to take next."""
    return RowState.TODO if job.started_at else RowState.UNCHECKED


def providers_left(tx: Transaction, job: StoredJob) -> list[str]:
    """The one whose next row has been tried least comes first, so one that is down holds up no other."""
    heads = [row for name in job.providers for row in jobs.next_rows(tx, job.id, open_state(job), name, 1)]
    return [row.provider for row in sorted(heads, key=lambda row: row.tries)]


def free_provider(tx: Transaction, job: StoredJob) -> str | None:
    return next((name for name in providers_left(tx, job) if not _hold(tx, job, name)), None)


def why(tx: Transaction, job: StoredJob) -> str | None:
    holds = [_hold(tx, job, name) for name in providers_left(tx, job)]
    if all(holds):
        return " ".join(dict.fromkeys(filter(None, holds))) or None
    if job.trouble and job.due_at and job.due_at > tx.now:
        return f"{job.trouble} The job tries again at {job.due_at:%H:%M:%S}Z."
    return job.trouble


def is_down(tx: Transaction, job: StoredJob, provider: str) -> bool:
    """Whether its failures are more than those of a few operations."""
    known, failing = providers.get(tx, provider), outages.read(tx)
    found = (failing.get((work, provider)) for work in _needs(job))
    return bool(known.down_until or known.denied or any(each and each.outage for each in found))


def _needs(job: StoredJob) -> tuple[str, ...]:
    if job.verb == "resend" and job.started_at:
        return ("send", "lookup")
    return ("lookup",) if job.verb in ("reconcile", "resend") else ()


def _hold(tx: Transaction, job: StoredJob, provider: str) -> str | None:
    if not (needs := _needs(job)):
        return None
    for work in needs:
        if pause := tx.paused(f"{work}:{provider}"):
            return f"{pause.operator} has paused {name_of(pause.lane)}. The job goes on when that ends."
    if (until := providers.get(tx, provider).throttled_until) and until > tx.now:
        return f"{provider} has asked for no requests until {until:%H:%M:%S}Z."
    failing = outages.read(tx).get(("send", provider)) if "send" in needs else None
    if failing and failing.outage and tx.now - failing.last < _CALM:
        since = f"{failing.since:%Y-%m-%d %H:%M:%S}Z"
        return f"Sends to {provider} have been failing since {since} ({failing.error}), so none is sent."
    return None
