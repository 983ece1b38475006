"""Putting the ledger right after something changed under it: restored, retarget."""

import click

from ledger.model.acts import Who
from worker.cli.choosing import who_options
from worker.cli.common import UNRESOLVED_EXIT, escape, json_option, open_ledger, print_json, print_table
from worker.cli.verify import parse_moment


@click.command()
@click.option(
    "--since", help="When the backup was taken, or earlier: a duration such as 7d, or an ISO 8601 time."
)
@who_options
@json_option
def restored(since: str | None, who: Who, as_json: bool) -> None:
    """Look up all waiting work, after a restore or a failover that lost commits. Never sends.

    It also lists what providers hold under keys that the ledger lacks.
    """
    admin = open_ledger().admin
    backup_at = parse_moment(since, admin.now()) if since else None
    report = admin.restored(who, backup_at)
    if as_json:
        print_json(report)
    else:
        rows = [
            *((key, "It had been sent. The ledger has caught up.") for key in report.sent),
            *((key, "Its provider cannot tell. Check it by hand.") for key in report.cannot_be_asked),
            *((key, "Its provider gave no answer. It is not sent without one.") for key in report.unanswered),
            *((key, "It is asked about again after its provider's lookup lag.") for key in report.too_soon),
            *(
                (each.key, f"The ledger lacks it. {each.action} holds it as {each.reference}.")
                for each in report.not_in_ledger
            ),
        ]
        if rows:
            print_table(("Key", "Finding"), rows)
        click.echo(
            f"Sent already: {len(report.sent)}. Not sent: {report.not_sent}. "
            f"In doubt: {len(report.cannot_be_asked) + len(report.unanswered) + len(report.too_soon)}. "
            f"Not in the ledger: {len(report.not_in_ledger)}, since {report.listed_since:%Y-%m-%d %H:%M}Z."
        )
        if report.not_listed:
            click.echo(
                escape(f"Look by hand for writes that the ledger lacks in: {', '.join(report.not_listed)}.")
            )
    if report.needs_a_person:
        raise SystemExit(UNRESOLVED_EXIT)


@click.command()
@click.argument("provider")
@click.option("--to", metavar="NAME", help="Its new name, if it was renamed.")
@click.option(
    "--same-records", is_flag=True, help="The new target holds what the old one did, so move sent work too."
)
@click.option("--dry-run", is_flag=True, help="Only count. Nothing is changed.")
@who_options
@json_option
def retarget(
    provider: str, to: str | None, same_records: bool, dry_run: bool, who: Who, as_json: bool
) -> None:
    """Bind a provider's operations and cards to what its settings point at now."""
    result = open_ledger().admin.retarget(who, provider, to=to, same_records=same_records, dry_run=dry_run)
    if as_json:
        print_json(result)
    else:
        for key, why in result.left.items():
            click.echo(escape(f"{key}: {why}"), err=True)
        left = f" Left as they were: {len(result.left)}." if result.left else ""
        click.echo(
            f"{'Would move' if dry_run else 'Moved'} operations: {result.operations}. "
            f"Cards: {result.cards}.{left}"
        )
    if result.left:
        raise SystemExit(UNRESOLVED_EXIT)
