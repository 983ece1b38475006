"""Checking that executors and records tell the truth: drill, audit."""

import contextlib
from collections import Counter
from datetime import UTC, datetime
from typing import Any

import click

from ledger.admin.audit import Tally
from ledger.model.section import parse_duration
from trueup.cleaning import escape
from worker.cli import output
from worker.cli.choosing import provider_option
from worker.cli.common import json_object, open_ledger, settings
from worker.cli.output import WithJson

_WORDS = {True: "passed", False: "FAILED", None: "not run"}


@click.command(cls=WithJson)
@click.argument("action")
@click.option("--params", required=True, type=json_object, metavar="JSON", help="A request that will work.")
@click.option("--other", required=True, type=json_object, metavar="JSON", help="A second, different one.")
@click.option("--missing", type=json_object, metavar="JSON", help="One for a record that does not exist.")
@click.option(
    "--cannot-write",
    multiple=True,
    metavar="SETTING=VALUE",
    help="A provider setting that makes it read-only, as in 'token=${READ_TOKEN}'. Repeatable.",
)
@click.option(
    "--between",
    multiple=True,
    type=(str, json_object),
    metavar="TOOL JSON",
    help="An MCP tool to call before the second write, as a commit needs git_add. Repeatable.",
)
@click.option("--actor", default="drill", show_default=True, help="Name the approver, where one is needed.")
@click.option("--yes", is_flag=True, help="Confirm that this is a test environment.")
def drill(action: str, cannot_write: tuple[str, ...], yes: bool, **options: Any) -> None:
    """Try an action, or a tool with a recipe, for real. Only ever in a test environment."""
    from executors.testing.drill import Drill

    if not all("=" in each for each in cannot_write):
        raise click.BadParameter("write it as SETTING=VALUE.", param_hint="--cannot-write")
    loaded = settings()
    if not yes:
        question = f"The drill makes real writes through {escape(action)}. Is that a test environment?"
        click.confirm(question, abort=True, err=True)
    results = Drill(
        loaded, action, cannot_write=dict(each.split("=", 1) for each in cannot_write), **options
    ).run()
    for result in results:
        output.result(result, f"{_WORDS[result.passed]}: {result.check}")
        said, holds = result.said or None, result.holds or None
        output.fields({"  receipt said": said, "  system holds": holds, "  cause": result.cause})
    output.exit_if_unresolved(any(result.passed is False for result in results))


@click.command(cls=WithJson)
@click.option("--since", default="1d", show_default=True, help="A duration such as 7d, or an ISO 8601 time.")
@provider_option
def audit(since: str, provider: str | None) -> None:
    """Read settled and waiting operations back, and tally how they compare. Never sends."""
    admin = open_ledger().admin
    start = parse_moment(since, admin.now())
    counts, listed = Counter[Tally](), []
    with output.progress() as bar:
        task = bar.add_task("Reading back", total=None)
        for audited in admin.audit(start, provider):
            counts[audited.tally] += 1
            bar.advance(task)
            if audited.tally is not Tally.MATCH:
                listed.append(audited)
                details = {"  said": audited.said, "  now": audited.now, "  reference": audited.reference}
                output.fields({audited.tally.replace("_", " "): audited.key or audited.action, **details})
    totals = {tally: counts[tally] for tally in Tally}
    output.as_json({"since": start, "counts": totals, "differences": listed})
    output.fields({tally.replace("_", " "): number for tally, number in totals.items()})
    output.exit_if_unresolved(counts.keys() - {Tally.MATCH, Tally.CHANGED_SINCE})


def parse_moment(text: str, now: datetime) -> datetime:
    with contextlib.suppress(ValueError):
        return now - parse_duration(text)
    try:
        moment = datetime.fromisoformat(text)
        moment = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise click.BadParameter("write it as 7d, or as 2026-10-16T09:00Z.", param_hint="--since") from None
    if moment > now:
        raise click.BadParameter("that is in the future.", param_hint="--since")
    return moment
