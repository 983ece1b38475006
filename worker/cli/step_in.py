"""An operator's levers: resolve, cancel, note, pause, resume, replay, forget, prune."""

from collections.abc import Mapping
from datetime import timedelta

import click

from ledger import Receipt, State
from ledger.admin import Keys, Selection
from ledger.admin.rulings import VERDICTS, Ruled
from ledger.model.acts import KINDS, Who, name_of
from ledger.model.section import parse_duration
from worker.cli.choosing import key_options, who_options
from worker.cli.common import UNRESOLVED_EXIT, escape, json_option, open_ledger, print_json, print_table

_LISTED = 20

_what = click.argument("what", type=click.Choice(list(KINDS)))
_name = click.argument("name", required=False)
_dry_run = click.option("--dry-run", is_flag=True, help="Only count. Nothing is changed.")
_yes = click.option("--yes", is_flag=True, help="Do not ask.")


@click.command()
@key_options
@click.option("--as", "state", required=True, type=click.Choice([state.value for state in VERDICTS]))
@click.option(
    "--revision", type=click.IntRange(min=1), metavar="N", help="Fail if it has moved on from this."
)
@click.option("--reference", help="The provider's id for it, if you found or made it by hand.")
@who_options
@json_option
def resolve(
    named: Keys, state: str, revision: int | None, reference: str | None, who: Who, as_json: bool
) -> None:
    """Settle operations on your word. Checks go on, and later evidence corrects it.

    For one that is settled so already, it lowers the stuck flag.
    """
    if revision is not None:
        if len(named) != 1:
            raise click.UsageError("--revision goes with one key. A file can have a revision column.")
        named = dict.fromkeys(named, revision)
    results = open_ledger().admin.resolve(who, _selected(named), State(state), reference)
    report(results, "Resolved", as_json)


@click.command()
@key_options
@who_options
@json_option
def cancel(named: Keys, who: Who, as_json: bool) -> None:
    """Cancel operations that were never sent."""
    report(open_ledger().admin.cancel(who, _selected(named)), "Cancelled", as_json)


@click.command()
@key_options
@click.option(
    "--snooze", type=parse_duration, metavar="DURATION", help="Keep them out of alerts. 0s ends that."
)
@who_options
@json_option
def note(named: Keys, snooze: timedelta | None, who: Who, as_json: bool) -> None:
    """Leave a note, given as --reason, for whoever looks next."""
    report(open_ledger().admin.note(who, _selected(named), snooze), "Noted", as_json)


@click.command()
@_what
@_name
@click.option("--for", "length", type=parse_duration, metavar="DURATION", help="End it by itself after this.")
@who_options
@json_option
def pause(what: str, name: str | None, length: timedelta | None, who: Who, as_json: bool) -> None:
    """Pause a provider's writes or lookups, or a receiver's announcements. With no NAME, everyone's."""
    made = open_ledger().admin.pause(who, what, name, length)
    end = f"{made.until:%Y-%m-%d %H:%M:%S}Z" if made.until else "`trueup resume`"
    print_json(made) if as_json else click.echo(escape(f"Paused {name_of(made.lane)} until {end}."))


@click.command()
@_what
@_name
@who_options
@json_option
def resume(what: str, name: str | None, who: Who, as_json: bool) -> None:
    """End a pause. With no NAME, each pause of that kind."""
    for ended in open_ledger().admin.resume(who, what, name):
        print_json(ended) if as_json else click.echo(escape(f"Resumed {name_of(ended.lane)}."))


@click.command()
@click.argument("keys", metavar="[KEY]...", nargs=-1)
@click.option("--receiver", metavar="NAME", help="Only this receiver's.")
@click.option("--all", "everything", is_flag=True, help="Even those that a newer message has overtaken.")
@_dry_run
@who_options
@json_option
def replay(
    keys: tuple[str, ...], receiver: str | None, everything: bool, dry_run: bool, who: Who, as_json: bool
) -> None:
    """Make dead deliveries due again, under the same event ids. With no KEY, all of them."""
    selection = Selection(keys=dict.fromkeys(keys) or None)
    results = open_ledger().admin.replay(who, selection, receiver, everything=everything, dry_run=dry_run)
    for each in results:
        line = f"{each.receiver}: {each.replayed} due again, {each.skipped} skipped as overtaken."
        line += f" {each.busy} left dead behind a delivery under way: run it again." if each.busy else ""
        print_json(each) if as_json else click.echo(escape(line + " Nothing was changed." * dry_run))
    if any(each.busy for each in results):
        raise SystemExit(UNRESOLVED_EXIT)


@click.command()
@click.argument("conversation")
@_dry_run
@_yes
@who_options
@json_option
def forget(conversation: str, dry_run: bool, yes: bool, who: Who, as_json: bool) -> None:
    """Erase a conversation's personal words, for good. Keys, states, amounts and references stay."""
    admin = open_ledger().admin
    if not (dry_run or yes):
        _confirm("Erase words in", admin.forget(who, conversation, dry_run=True).rows)
    result = admin.forget(who, conversation, dry_run=dry_run)
    if as_json:
        print_json(result)
    else:
        click.echo(f"{'Would erase' if dry_run else 'Erased'} words in {_tally(result.rows)}.")
        for each in result.kept:
            click.echo(escape(f"{each.key}: kept {', '.join(each.fields)}. {each.why}"))
        if result.in_files:
            click.echo(
                "SQLite's files may still hold them: it is being read, or short of disk. Run it again."
            )
    if result.kept or result.in_files:
        raise SystemExit(UNRESOLVED_EXIT)


@click.command()
@click.option(
    "--older-than", "age", required=True, type=parse_duration, metavar="DURATION", help="As in 90d."
)
@_dry_run
@_yes
@who_options
@json_option
def prune(age: timedelta, dry_run: bool, yes: bool, who: Who, as_json: bool) -> None:
    """Delete old evidence, webhooks and delivered events. Operations, keys and acts stay."""
    ledger = open_ledger()
    if not (dry_run or yes):
        _confirm("Delete", ledger.admin.prune(who, age, dry_run=True).rows)
    result = ledger.admin.prune(who, age, dry_run=dry_run)
    line = f"{'Would delete' if dry_run else 'Deleted'} {_tally(result.rows)}."
    print_json(result) if as_json else click.echo(line)


def report(results: list[Ruled], verb: str, as_json: bool) -> None:
    """Exits 1 if any was refused. Those are always named."""
    refused = [each for each in results if each.refusal]
    if as_json:
        for each in results:
            receipt = Receipt.of(each.operation).model_dump() if each.operation else {"key": each.key}
            print_json(receipt | {"refusal": each.refusal})
    else:
        done = [each.operation for each in results if each.operation and not each.refusal]
        if 0 < len(done) <= _LISTED:
            print_table(("Key", "State", "Sentence"), ((each.key, each.state, each.text) for each in done))
        for each in refused:
            click.echo(escape(f"{each.key}: {each.refusal}"), err=True)
        click.echo(f"{verb}: {len(done)}." + (f" Left as they were: {len(refused)}." if refused else ""))
    if refused:
        raise SystemExit(1)


def _selected(named: Keys) -> Selection:
    if not named:
        raise click.UsageError("Name the operations: give their keys, or --file.")
    return Selection(keys=named)


def _confirm(verb: str, rows: Mapping[str, int]) -> None:
    if not click.confirm(f"{verb} {_tally(rows)}? It cannot be undone.", err=True):
        raise click.ClickException("Nothing was changed.")


def _tally(rows: Mapping[str, int]) -> str:
    total, parts = sum(rows.values()), ", ".join(f"{name} {n:,}" for name, n in rows.items() if n)
    return f"{total:,} {'row' if total == 1 else 'rows'}" + (f" ({parts})" if parts else "")
