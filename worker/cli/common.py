"""What the subcommands share: opening the ledger, and printing stored text as text."""

import contextlib
import json
import sys
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any

import click
from pydantic_core import to_jsonable_python
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

from ledger import Ledger, Outcome, Receipt, SettingsError
from ledger.model.cleaning import escape as escape
from ledger.model.decoding import decode_text
from ledger.model.operation import Operation
from ledger.model.settings import Settings, load_settings
from ledger.model.states import UNRESOLVED
from worker import telemetry

UNRESOLVED_EXIT = 3
_EMBEDDED = "trueup.db"

defer_option = click.option("--defer", is_flag=True, help="Only store it. The worker carries it out.")
csv_option = click.option(
    "--csv", "csv", is_flag=True, help="Print CSV that is safe to open in a spreadsheet."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON: one object, or one a line.")

_COLOURS = {
    Outcome.DONE: "green",
    Outcome.UNCHANGED: "green",
    Outcome.REFUSED: "red",
    Outcome.FAILED: "red",
    Outcome.REVERSED: "red",
}


def settings() -> Settings:
    loaded = load_settings(click.get_current_context().find_root().obj)
    telemetry.start(loaded, lazy=True)
    return loaded


def existing_settings() -> Settings:
    """In the wrong folder, a new and empty ledger would say that all is well."""
    loaded = settings()
    if not (loaded.model_fields_set & {"database_url", "providers"} or (loaded.folder / _EMBEDDED).exists()):
        raise SettingsError(
            f"There are no settings and no ledger in {loaded.folder}. "
            "Give --config or TRUEUP_CONFIG, or start with `trueup init`."
        )
    return loaded


def open_ledger(*, create: bool = False) -> Ledger:
    return click.get_current_context().with_resource(Ledger(settings() if create else existing_settings()))


def json_object(text: str) -> dict[str, Any]:
    """An option's type."""
    with contextlib.suppress(ValueError, RecursionError):
        if isinstance(parsed := json.loads(text), dict):
            return parsed
    raise click.BadParameter("""it must be a JSON object, as in '{"amount": 1200}'.""")


def needs_attention(operation: Operation | Receipt) -> bool:
    return operation.state in UNRESOLVED or operation.stuck is not None


def console() -> Console:
    # In a pipe, rows stay on one line each, for grep.
    return Console(width=None if sys.stdout.isatty() else 2000, markup=False, emoji=False, highlight=False)


def print_json(value: object) -> None:
    click.echo(json.dumps(to_jsonable_python(value)))


def print_lines(text: str) -> None:
    click.echo("\n".join(map(escape, text.split("\n"))))


def print_table(
    headers: Iterable[str], rows: Iterable[Iterable[object]], *, show_header: bool = True
) -> None:
    table = Table(box=None, pad_edge=False, show_header=show_header, header_style="bold")
    for header in headers:
        table.add_column(header, overflow="fold")
    for row in rows:
        table.add_row(*map(_cell, row))
    out = console()
    with out.capture() as captured:
        out.print(table)
    click.echo("\n".join(line.rstrip() for line in captured.get().splitlines()), color=True)


def print_fields(fields: dict[str, object]) -> None:
    filled = ((Text(name, style="bold"), value) for name, value in fields.items() if value is not None)
    print_table(("", ""), filled, show_header=False)


def progress() -> Progress:
    """On standard error, and only in a terminal."""
    columns = (TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    return Progress(
        *columns,
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not sys.stderr.isatty(),
    )


def progress_by_step(bar: Progress) -> Callable[[str, int, int | None], None]:
    """What `ledger.admin` takes as `on_progress`."""
    task = bar.add_task("Starting", total=None)
    return lambda step, done, total: bar.update(task, description=step, completed=done, total=total)


def _cell(value: object) -> Text:
    if isinstance(value, Text):
        return value
    if isinstance(value, Outcome):
        return Text(value, style=_COLOURS.get(value, "yellow"))
    if isinstance(value, datetime):
        return Text(f"{value:%Y-%m-%d %H:%M:%S}Z")
    if isinstance(value, dict | list):
        value = json.dumps(value, ensure_ascii=False)
    return Text("" if value is None else escape(value))


def decode_input(raw: bytes) -> str:
    try:
        return decode_text(raw)
    except UnicodeError:
        raise click.ClickException("The input is not UTF-8 text. Save it as UTF-8.") from None


def print_csv(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(line.encode(), nl=False)
