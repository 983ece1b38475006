"""Putting the ledger right after something changed under it: restored, retarget."""

import click

from ledger.model.acts import Who
from worker.cli import output
from worker.cli.choosing import who_options
from worker.cli.common import count_only_option, open_ledger
from worker.cli.output import WithJson
from worker.cli.verify import parse_moment


@click.command(cls=WithJson)
@click.option(
    "--since", help="When the backup was taken, or earlier: a duration such as 7d, or an ISO 8601 time."
)
@who_options
def restored(since: str | None, who: Who) -> None:
    """Look up all waiting work, after a restore or a failover that lost commits. Never sends.

    It also lists what providers hold under keys that the ledger lacks.
    """
    admin = open_ledger().admin
    backup_at = parse_moment(since, admin.now()) if since else None
    report = admin.restored(who, backup_at)
    output.as_json(report)
    rows = [
        *((key, "It had been sent. The ledger has caught up.") for key in report.sent),
        *((key, "Its provider cannot tell. Check it by hand.") for key in report.cannot_be_asked),
        *((key, "Its provider gave no answer. It is not sent without one.") for key in report.unanswered),
        *((key, "It is asked about again after its provider's lookup lag.") for key in report.too_soon),
        *(
            (e.key, f"The ledger lacks it. {e.action} holds it as {e.reference}.")
            for e in report.not_in_ledger
        ),
    ]
    if rows:
        output.table(("Key", "Finding"), rows)
    output.lines(
        f"Sent already: {len(report.sent)}. Not sent: {report.not_sent}. "
        f"In doubt: {len(report.cannot_be_asked) + len(report.unanswered) + len(report.too_soon)}. "
        f"Not in the ledger: {len(report.not_in_ledger)}, since {report.listed_since:%Y-%m-%d %H:%M}Z."
    )
    if report.not_listed:
        output.lines(f"Look by hand for writes that the ledger lacks in: {', '.join(report.not_listed)}.")
    output.exit_if_unresolved(report.needs_a_person)


@click.command(cls=WithJson)
@click.argument("provider")
@click.option("--to", metavar="NAME", help="Its new name, if it was renamed.")
@click.option(
    "--same-records", is_flag=True, help="The new target holds what the old one did, so move sent work too."
)
@count_only_option
@who_options
def retarget(provider: str, to: str | None, same_records: bool, dry_run: bool, who: Who) -> None:
    """Bind a provider's operations and cards to what its settings point at now."""
    result = open_ledger().admin.retarget(who, provider, to=to, same_records=same_records, dry_run=dry_run)
    output.lines(*(f"{key}: {why}" for key, why in result.left.items()), err=True)
    verb = "Would move" if dry_run else "Moved"
    left = f" Left as they were: {len(result.left)}." if result.left else ""
    output.result(result, f"{verb} operations: {result.operations}. Cards: {result.cards}.{left}")
    output.exit_if_unresolved(result.left)
