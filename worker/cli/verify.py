"""Checking that executors and records tell the truth: drill, audit."""

from collections import Counter
from datetime import UTC, datetime
from typing import Any

import click

from ledger.admin.audit import Tally
from ledger.model.section import parse_duration
from worker.cli.common import (
    UNRESOLVED_EXIT,
    escape,
    json_object,
    json_option,
    open_ledger,
    print_fields,
    print_json,
    progress,
    settings,
)

_WORDS = {True: "passed", False: "FAILED", None: "not run"}


@click.command()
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
@click.option("--actor", default="drill", show_default=True, help="Name the approver, where one is needed.")
@click.option("--yes", is_flag=True, help="Confirm that this is a test environment.")
@json_option
def drill(action: str, cannot_write: tuple[str, ...], yes: bool, as_json: bool, **options: Any) -> None:
    """Try an action for real, in a test environment, to see whether its executor is honest."""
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
        if as_json:
            print_json(result)
            continue
        click.echo(f"{_WORDS[result.passed]}: {result.check}")
        print_fields(
            {
                "  receipt said": result.said or None,
                "  system holds": result.holds or None,
                "  cause": result.cause,
            }
        )
    if any(result.passed is False for result in results):
        raise SystemExit(UNRESOLVED_EXIT)


@click.command()
@click.option("--since", default="1d", show_default=True, help="A duration such as 7d, or an ISO 8601 time.")
@click.option("--provider", help="Only this provider's operations.")
@json_option
def audit(since: str, provider: str | None, as_json: bool) -> None:
    """Read settled and waiting operations back, and tally how they compare. Never sends."""
    admin = open_ledger().admin
    start = parse_moment(since, admin.now())
    counts, listed = Counter[Tally](), []
    with progress() as bar:
        task = bar.add_task("Reading back", total=None)
        for audited in admin.audit(start, provider):
            counts[audited.tally] += 1
            bar.advance(task)
            if audited.tally is Tally.MATCH:
                continue
            if as_json:
                listed.append(audited)
            else:
                names = {audited.tally.replace("_", " "): audited.key or audited.action}
                print_fields(
                    names | {"  said": audited.said, "  now": audited.now, "  reference": audited.reference}
                )
    if as_json:
        print_json(
            {"since": start, "counts": {tally: counts[tally] for tally in Tally}, "differences": listed}
        )
    else:
        print_fields({tally.replace("_", " "): counts[tally] for tally in Tally})
    if counts.keys() - {Tally.MATCH, Tally.CHANGED_SINCE}:
        raise SystemExit(UNRESOLVED_EXIT)


def parse_moment(text: str, now: datetime) -> datetime:
    try:
        return now - parse_duration(text)
    except ValueError:
        pass
    try:
        moment = datetime.fromisoformat(text)
        moment = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise click.BadParameter("write it as 7d, or as 2026-10-16T09:00Z.", param_hint="--since") from None
    if moment > now:
        raise click.BadParameter("that is in the future.", param_hint="--since")
    return moment
