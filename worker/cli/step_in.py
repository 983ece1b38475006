"""An operator's levers: resolve, cancel, note, pause, resume, forget, prune."""

import functools
from collections.abc import Mapping
from datetime import timedelta
from typing import Any, get_args

import click

from ledger import State
from ledger.admin import Keys, Selection
from ledger.admin.pauses import TooOld
from ledger.admin.rulings import VERDICTS, Ruled
from ledger.model.acts import KINDS, Who
from ledger.model.section import parse_duration
from ledger.receipts import as_receipt
from worker.cli import output
from worker.cli.choosing import Command, key_options, who_options
from worker.cli.common import count_only_option, open_ledger, yes_option
from worker.cli.output import WithJson

_LISTED = 20

_what = click.argument("what", type=click.Choice(list(KINDS)))
_name = click.argument("name", required=False)


def seen_options(command: Command) -> Command:
    """Passes `dry_run`, and `named`: each key, with the revision that the operator saw."""

    @key_options
    @click.option(
        "--revision", type=click.IntRange(min=1), metavar="N", help="Fail if it has moved on from this."
    )
    @click.option("--dry-run", is_flag=True, help="Only show what it would do. Nothing is changed.")
    @functools.wraps(command)
    def with_revision(named: Keys, revision: int | None, **options: Any) -> None:
        if revision is not None and len(named) != 1:
            raise click.UsageError("--revision goes with one key. A file can have a revision column.")
        if not named:
            raise click.UsageError("Name the operations or cards: give their keys, or --file.")
        command(named=named if revision is None else dict.fromkeys(named, revision), **options)

    return with_revision


@click.command(cls=WithJson)
@seen_options
@click.option("--as", "state", required=True, type=click.Choice([state.value for state in VERDICTS]))
@click.option("--reference", help="The provider's id for it, if you found or made it by hand.")
@who_options
def resolve(named: Keys, state: str, reference: str | None, dry_run: bool, who: Who) -> None:
    """Settle operations on your word. Checks go on, and later evidence corrects it.

    For one that is settled so already, it lowers the stuck flag.
    """
    results = open_ledger().admin.resolve(
        who, Selection(keys=named), State(state), reference, dry_run=dry_run
    )
    _report(results, "Resolved", dry_run)


@click.command(cls=WithJson)
@seen_options
@who_options
def cancel(named: Keys, dry_run: bool, who: Who) -> None:
    """Cancel operations that were never sent."""
    _report(open_ledger().admin.cancel(who, Selection(keys=named), dry_run=dry_run), "Cancelled", dry_run)


@click.command(cls=WithJson)
@seen_options
@click.option(
    "--snooze", type=parse_duration, metavar="DURATION", help="Keep them out of alerts. 0s ends that."
)
@who_options
def note(named: Keys, snooze: timedelta | None, dry_run: bool, who: Who) -> None:
    """Leave a note, given as --reason, for whoever looks next."""
    _report(open_ledger().admin.note(who, Selection(keys=named), snooze, dry_run=dry_run), "Noted", dry_run)


@click.command(cls=WithJson)
@_what
@_name
@click.option("--for", "length", type=parse_duration, metavar="DURATION", help="End it by itself after this.")
@click.option("--replace", is_flag=True, help="Even where that shortens the pause that is in force.")
@who_options
def pause(what: str, name: str | None, length: timedelta | None, replace: bool, who: Who) -> None:
    """Pause a provider's writes or lookups, or a receiver's announcements. With no NAME, everyone's.

    If that is paused already, the longer pause stands.
    """
    made = open_ledger().admin.pause(who, what, name, length, replace=replace)
    output.result(made, made.text + " To replace it, add --replace." * (made.change == "kept"))


@click.command(cls=WithJson)
@_what
@_name
@click.option(
    "--too-old",
    type=click.Choice(get_args(TooOld)),
    default="hold",
    show_default=True,
    help="For writes that the pause kept past send_within. What is held can be sent or failed later.",
)
@count_only_option
@who_options
def resume(what: str, name: str | None, too_old: TooOld, dry_run: bool, who: Who) -> None:
    """End a pause, and count the writes that waited under it. With no NAME, each pause of that kind."""
    for ended in open_ledger().admin.resume(who, what, name, too_old=too_old, dry_run=dry_run):
        output.result(ended, ended.text)


@click.command(cls=WithJson)
@click.argument("conversation")
@count_only_option
@yes_option
@who_options
def forget(conversation: str, dry_run: bool, yes: bool, who: Who) -> None:
    """Erase a conversation's personal words, for good. Keys, states, amounts and references stay."""
    admin = open_ledger().admin
    if not (dry_run or yes):
        _confirm("Erase words in", admin.forget(who, conversation, dry_run=True).rows)
    result = admin.forget(who, conversation, dry_run=dry_run)
    output.result(result, f"{'Would erase' if dry_run else 'Erased'} words in {_tally(result.rows)}.")
    output.lines(*(f"{each.key}: kept {', '.join(each.fields)}. {each.why}" for each in result.kept))
    if result.in_files:
        output.lines("SQLite's files may still hold them: it is being read, or short of disk. Run it again.")
    output.exit_if_unresolved(result.kept or result.in_files)


@click.command(cls=WithJson)
@click.option(
    "--older-than", "age", required=True, type=parse_duration, metavar="DURATION", help="As in 90d."
)
@count_only_option
@yes_option
@who_options
def prune(age: timedelta, dry_run: bool, yes: bool, who: Who) -> None:
    """Delete old evidence, webhooks and delivered events. Operations, keys and acts stay."""
    ledger = open_ledger()
    if not (dry_run or yes):
        _confirm("Delete", ledger.admin.prune(who, age, dry_run=True).rows)
    result = ledger.admin.prune(who, age, dry_run=dry_run)
    output.result(result, f"{'Would delete' if dry_run else 'Deleted'} {_tally(result.rows)}.")


def _report(results: list[Ruled], verb: str, dry_run: bool) -> None:
    for each in results:
        receipt = as_receipt(each.operation).model_dump() if each.operation else {"key": each.key}
        output.as_json(receipt | {"refusal": each.refusal})
    done = [each.operation for each in results if each.operation and not each.refusal]
    if 0 < len(done) <= _LISTED:
        output.table(("Key", "State", "Sentence"), ((each.key, each.state, each.text) for each in done))
    if verb == "Resolved":
        output.lines(
            *(f"{each.key}: It stays flagged {each.stuck}." for each in done if each.stuck), err=True
        )
    output.lines(*(f"{each.key}: {each.warning}" for each in results if each.warning), err=True)
    tally(verb, len(done), [(each.key, each.refusal) for each in results if each.refusal], dry_run)


def tally(verb: str, done: int, refused: list[tuple[str, str]], dry_run: bool) -> None:
    """Exits 1 if any was refused. Those are always named."""
    output.lines(*(f"{key}: {refusal}" for key, refusal in refused), err=True)
    line = f"Would be {verb.lower()}: {done}." if dry_run else f"{verb}: {done}."
    line += f" Left as they were: {len(refused)}." if refused else ""
    output.lines(line + " Nothing was changed." * dry_run)
    if refused:
        raise SystemExit(1)


def _confirm(verb: str, rows: Mapping[str, int]) -> None:
    if not click.confirm(f"{verb} {_tally(rows)}? It cannot be undone.", err=True):
        raise click.ClickException("Nothing was changed.")


def _tally(rows: Mapping[str, int]) -> str:
    total, parts = sum(rows.values()), ", ".join(f"{name} {n:,}" for name, n in rows.items() if n)
    return f"{total:,} {'row' if total == 1 else 'rows'}" + (f" ({parts})" if parts else "")
