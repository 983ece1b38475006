"""The `history` command."""

from collections.abc import Iterator

import click

from ledger.admin import Admin
from worker.cli import output
from worker.cli.common import open_ledger
from worker.cli.output import WithJson
from worker.oncall.history import HistoryEntry

_ID = click.IntRange(1, 2**63 - 1)
_PAGE = 500


@click.command(cls=WithJson)
@click.option("--limit", type=click.IntRange(1, 1000), default=50, show_default=True, help="Rows to print.")
@click.option("--before", type=_ID, metavar="ID", help="Only rows older than this one.")
@click.option("--of", "entry", type=_ID, metavar="ID", help="Print what this row's act touched, instead.")
def history(limit: int, before: int | None, entry: int | None) -> None:
    """List what operators have done, newest first. A bulk act is one row."""
    admin = open_ledger().admin
    if entry:
        return _print_touched(admin, entry)
    page = admin.history(before, limit)
    rows = [HistoryEntry.of(each) for each in page.rows]
    if not rows:
        return output.lines("No acts.")
    output.as_json(*rows)
    cells = ((e.id, e.at, e.kind, _touched(e), e.operator, e.reason) for e in rows)
    output.table(("Id", "At", "Act", "On", "By", "Reason"), cells)
    if page.older:
        output.aside(f"For older ones: trueup history --before {page.older}")
    return None


def _touched(entry: HistoryEntry) -> str:
    on = entry.counted if entry.is_bulk else entry.key or entry.card
    return ", ".join(filter(None, (on, f"job {entry.job}" if entry.job else "", entry.particulars)))


def _print_touched(admin: Admin, entry: int) -> None:
    def members() -> Iterator[tuple[str | None, str | None]]:
        after = 0
        while page := admin.acted_on(entry, after, _PAGE):
            yield from ((key, card) for _, key, card in page)
            after = page[-1][0]

    for key, card in members():
        output.as_json({"key": key, "card": card})
        output.lines(key or card or "")
