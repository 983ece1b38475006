"""What waits for receivers and listeners, and the lever that sends it: deliveries, replay."""

import shlex

import click

from ledger.admin import Selection
from ledger.admin.deliveries import LARGEST_PAGE, PAGE
from ledger.model.acts import Who
from worker.cli import output
from worker.cli.choosing import who_options
from worker.cli.common import count_only_option, open_ledger
from worker.cli.output import WithJson

_receiver = click.option("--receiver", metavar="NAME", help="Only this receiver's.")


@click.command(cls=WithJson)
@_receiver
@click.option("--dead", is_flag=True, help="Only those that were given up on.")
@click.option("--after", metavar="CURSOR", help="Go on from the page before.")
@click.option("--limit", type=click.IntRange(1, LARGEST_PAGE), default=PAGE, metavar="N", help="Of a page.")
def deliveries(receiver: str | None, dead: bool, after: str | None, limit: int) -> None:
    """Show each receiver and listener, and what waits: why, since when, and its next try."""
    found = open_ledger().admin.deliveries(receiver, dead=dead, after=after, limit=limit)
    output.as_json(found)
    if found.receivers:
        output.table(
            ("Receiver", "Standing", "Error", "Since", "Next try", "Waiting", "Oldest", "Dead"),
            (
                (
                    name,
                    r.standing + ", paused" * r.paused,
                    r.error,
                    r.since,
                    r.next_try,
                    r.waiting,
                    r.oldest,
                    r.dead,
                )
                for name, r in found.receivers.items()
            ),
        )
        output.lines("")
    if found.listeners:
        output.table(
            ("Listener", "Waiting", "Retried", "Unread events", "Oldest"),
            (
                (name + " (paused)" * each.paused, each.waiting, each.retried, each.unread, each.oldest)
                for name, each in found.listeners.items()
            ),
        )
        output.lines("")
    columns = {"To": "receiver", "Key": "key", "Event": "type", "State": "state", "Since": "since"}
    columns |= {"Next try": "next_try", "Why": "why"}
    if not output.wants_json():
        none = "No delivery is dead." if dead else "Nothing waits for a receiver."
        output.listing(
            filter(None, [found.messages]), columns, none if found.receivers else "No receiver is configured."
        )
    if found.next:
        output.lines(f"There are more. Add: --after {shlex.quote(found.next)}")


@click.command(cls=WithJson)
@click.argument("keys", metavar="[KEY]...", nargs=-1)
@_receiver
@click.option("--all", "everything", is_flag=True, help="Even those that a newer message has overtaken.")
@count_only_option
@who_options
def replay(keys: tuple[str, ...], receiver: str | None, everything: bool, dry_run: bool, who: Who) -> None:
    """Make dead and waiting deliveries due now, under the same event ids. With no KEY, all of them.

    It also enables a receiver that answered 410, and ends a hold.
    """
    selection = Selection(keys=dict.fromkeys(keys) or None)
    results = open_ledger().admin.replay(who, selection, receiver, everything=everything, dry_run=dry_run)
    for each in results:
        output.result(each, each.text + " Nothing was changed." * dry_run)
    output.exit_if_unresolved(any(each.busy for each in results))
