"""The `jobs` commands."""

import functools
import time
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from typing import Any

import click

from ledger import State
from ledger.admin import Admin, Keys, Selection, Who
from ledger.admin.jobs.reading import MOST_JOBS, MOST_ROWS
from ledger.admin.rulings import VERDICTS
from ledger.model.jobs import VERBS, Job, JobRow, JobState, Plan, RowState
from ledger.model.money import format_totals
from ledger.model.section import parse_duration
from worker.cli import output
from worker.cli.choosing import Command, filter_options, key_options, who_options
from worker.cli.common import open_ledger
from worker.cli.output import WithJson

_POLL_SECONDS = 0.5
_MOVING = (JobState.PREVIEWING, JobState.RUNNING)

_id = click.argument("job_id", metavar="ID", type=int)
_operator = click.option(
    "--operator", envvar="TRUEUP_OPERATOR", show_envvar=True, required=True, help="Your name."
)
_wait = click.option(
    "--wait", is_flag=True, help="Follow it until the worker is done. Ctrl-C leaves it running."
)


@click.group()
def jobs() -> None:
    """Act on many operations at once. A job is previewed, stored, and carried out by the worker."""


def _keep_revisions(command: Command) -> Command:
    """`filter_options` drops a file's revisions, and a job goes by them."""

    def with_revisions(named: Keys, **options: Any) -> None:
        command(named=named, revisions=named, **options)

    return functools.update_wrapper(with_revisions, command)


@jobs.command(cls=WithJson)
@click.argument("verb", type=click.Choice(VERBS))
@key_options
@_keep_revisions
@filter_options("provider", "conversation", "search", "states", "stuck", "limit")
@click.option("--as", "verdict", type=click.Choice([state.value for state in VERDICTS]), help="For resolve.")
@click.option("--snooze", type=parse_duration, metavar="DURATION", help="For note.")
@_operator
@_wait
def preview(
    verb: str,
    selection: Selection,
    revisions: Keys,
    verdict: str | None,
    snooze: timedelta | None,
    operator: str,
    wait: bool,
) -> None:
    """Store the operations that a job would touch, and show counts, money and what it would skip."""
    if not selection.is_narrowed:
        raise click.UsageError("Give keys, --file or a filter.")
    if (verb == "resolve") != bool(verdict) or (snooze is not None and verb != "note"):
        raise click.UsageError("resolve needs --as. It goes with no other verb, and --snooze only with note.")
    admin, plan = open_ledger().admin, Plan(verb, State(verdict) if verdict else None, snooze)
    _report(admin, admin.preview_job(operator, plan, replace(selection, keys=revisions or None)), wait=wait)


@jobs.command(cls=WithJson)
@_id
@click.option("--despite-others", is_flag=True, help="Resend even where the preview showed other refunds.")
@_wait
@who_options
def start(job_id: int, despite_others: bool, wait: bool, who: Who) -> None:
    """Have the worker carry out a previewed job."""
    admin = open_ledger().admin
    _report(admin, admin.start_job(who, job_id, despite_others=despite_others), wait=wait)


@jobs.command(cls=WithJson)
@_id
@click.option(
    "--rows",
    is_flag=False,
    flag_value="all",
    type=click.Choice(["all", *(state.value for state in RowState)]),
    metavar="[STATE]",
    help="List its operations instead, or those that are: unchecked, todo, skipped, done.",
)
@_wait
def show(job_id: int, rows: str | None, wait: bool) -> None:
    """Show how far a job is. Exits 3 while it has work left, or if it ended with some not done."""
    admin = open_ledger().admin
    job = admin.job(job_id)
    if rows:
        job = _follow(admin, job) if wait else job
        columns = {
            "Key": "key",
            "Job": "state",
            "Now": "operation_state",
            "Result": "result",
            "Others": "others",
        }
        output.listing(
            _pages(admin, job, None if rows == "all" else RowState(rows)), columns, "No such rows."
        )
    else:
        job = _report(admin, job, wait=wait)
    output.exit_if_unresolved(_falls_short(job))


@jobs.command("list", cls=WithJson)
@click.option("--before", type=click.IntRange(min=1), metavar="ID", help="Only those older than this one.")
@click.option(
    "--limit", type=click.IntRange(1, MOST_JOBS), default=20, show_default=True, help="At most so many."
)
def list_jobs(before: int | None, limit: int) -> None:
    """List jobs, newest first."""
    found = open_ledger().admin.jobs(before, limit).rows
    output.as_json(*found)
    if not found:
        output.lines("No jobs.")
        return
    output.table(
        ("Job", "Verb", "State", "Made", "By", "Done", "Skipped", "Total", "Reason", "Waiting"),
        (
            (
                *(job.id, job.verb, job.state, job.created_at, job.started_by or job.created_by),
                *(job.count(RowState.DONE), job.count(RowState.SKIPPED), job.total, job.reason, job.waiting),
            )
            for job in found
        ),
    )


@jobs.command(cls=WithJson)
@_id
@_operator
def stop(job_id: int, operator: str) -> None:
    """Stop a job, or discard a preview. What it has done stays done."""
    admin = open_ledger().admin
    _report(admin, admin.stop_job(operator, job_id), wait=False)


def _report(admin: Admin, job: Job, *, wait: bool) -> Job:
    job = _follow(admin, job) if wait else job
    verb = f"{job.verb} as {job.plan.state}" if job.plan.state else job.verb
    output.result(job, f"Job {job.id}, {verb}: {job.state}. Operations: {job.total:,}.")
    left = "not reached" if job.ended else "to do"
    output.table(
        ("Rows", "Count", "Money", "Result"),
        (
            (left if t.state is RowState.TODO else t.state, f"{t.count:,}", format_totals(t.totals), t.result)
            for t in job.tallies
        ),
    )
    output.lines(*filter(None, (job.waiting, *_what_next(job))))
    output.exit_if_unresolved(wait and _falls_short(job))
    return job


def _what_next(job: Job) -> Iterator[str]:
    if job.state in _MOVING:
        yield f"To follow it: trueup jobs show {job.id} --wait"
    if job.state is JobState.READY and job.with_others:
        yield f"To see the other records: trueup jobs show {job.id} --rows skipped"
        yield "If none of them is the same refund, start it with --despite-others."
    if job.state is JobState.READY and (job.count(RowState.TODO) or job.with_others):
        command = f"trueup jobs start {job.id} --operator NAME --reason WHY"
        yield f"To start it, by {job.expires_at:%H:%M:%S}Z: {command}"


def _falls_short(job: Job) -> bool:
    return job.state is not JobState.READY and job.count(RowState.DONE) < job.total


def _follow(admin: Admin, job: Job) -> Job:
    """It ends, since a job expires."""
    said = None
    with output.progress() as bar:
        advance = output.progress_by_step(bar)
        while job.state in _MOVING:
            left = job.count(RowState.TODO if job.started_at else RowState.UNCHECKED)
            advance(f"Job {job.id}, {job.state}", job.total - left, job.total)
            if job.waiting and job.waiting != said:
                output.lines(said := job.waiting, err=True)
            time.sleep(_POLL_SECONDS)
            job = admin.job(job.id)
    return job


def _pages(admin: Admin, job: Job, state: RowState | None) -> Iterator[list[JobRow]]:
    after = 0
    while page := admin.job_rows(job.id, state=state, after=after, limit=MOST_ROWS):
        yield page
        after = page[-1].position
