"""Printing. A command gives its result both as JSON and as text, and `--json` decides which is printed.

Stored text is always escaped, so that it cannot steer a terminal.
"""

import json
import sys
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from typing import Any

import click
from pydantic_core import to_jsonable_python
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

from ledger import Outcome
from trueup.cleaning import escape

UNRESOLVED_EXIT = 3
_COLOURS = {
    Outcome.DONE: "green",
    Outcome.UNCHANGED: "green",
    Outcome.REFUSED: "red",
    Outcome.FAILED: "red",
    Outcome.REVERSED: "red",
}


class WithJson(click.Command):
    """A command that takes `--json`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        meaning = "Print JSON: one object, or one a line."
        click.option("--json", is_flag=True, expose_value=False, callback=_note_json, help=meaning)(self)


def _note_json(context: click.Context, _: click.Parameter, given: bool) -> None:
    context.meta["json"] = given


def wants_json() -> bool:
    return bool(click.get_current_context().meta.get("json"))


def as_json(*values: object) -> None:
    for value in values if wants_json() else ():
        click.echo(json.dumps(to_jsonable_python(value)))


def lines(*texts: str, err: bool = False, **style: Any) -> None:
    for text in () if wants_json() else texts:
        click.echo(click.style(escape(text), **style) if style else escape(text), err=err)


def result(value: object, text: str) -> None:
    """`text` may have several lines."""
    as_json(value)
    lines(*text.split("\n"))


def aside(*texts: str) -> None:
    """What a person must see even with `--json`. It then goes to standard error."""
    click.echo("\n".join(map(escape, texts)), err=wants_json())


def table(headers: Iterable[str], rows: Iterable[Iterable[object]], *, show_header: bool = True) -> None:
    if wants_json():
        return
    drawn = Table(box=None, pad_edge=False, show_header=show_header, header_style="bold")
    for header in headers:
        drawn.add_column(header, overflow="fold")
    for row in rows:
        drawn.add_row(*map(_cell, row))
    out = console()
    with out.capture() as captured:
        out.print(drawn)
    click.echo("\n".join(line.rstrip() for line in captured.get().splitlines()), color=True)


def fields(values: Mapping[str, object]) -> None:
    filled = ((Text(name, style="bold"), value) for name, value in values.items() if value is not None)
    table(("", ""), filled, show_header=False)


def listing(pages: Iterable[list[Any]], columns: Mapping[str, str], if_none: str) -> None:
    """Records, a page at a time. `columns` maps each header to the attribute that stands under it."""
    first = True
    for page in pages:
        as_json(*page)
        table(
            columns, ([getattr(each, name) for name in columns.values()] for each in page), show_header=first
        )
        first = False
    if first:
        lines(if_none)


def csv(rows: Iterable[str]) -> None:
    for row in () if wants_json() else rows:
        click.echo(row.encode(), nl=False)


def exit_if_unresolved(condition: object) -> None:
    if condition:
        raise SystemExit(UNRESOLVED_EXIT)


def console() -> Console:
    # In a pipe, rows stay on one line each, for grep.
    return Console(width=None if sys.stdout.isatty() else 2000, markup=False, emoji=False, highlight=False)


def progress() -> Progress:
    """On standard error, and only in a terminal."""
    columns = (TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    return Progress(
        *columns,
        console=Console(stderr=True, quiet=not sys.stderr.isatty()),  # or rich 13 prints an empty line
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
