"""An operator's levers: resolve, cancel, note, pause, resume."""

from datetime import timedelta

import click

from ledger import Receipt, State
from ledger.model.acts import Who
from ledger.model.section import parse_duration
from ledger.operations import pauses, rulings
from ledger.operations.rulings import Named, Ruled
from worker.cli.choosing import key_options, who_options
from worker.cli.common import escape, json_option, open_ledger, print_json, print_table

_LISTED = 20

_what = click.argument("what", type=click.Choice(list(pauses.KINDS)))
_name = click.argument("name", required=False)


@click.command()
@key_options
@click.option("--as", "state", required=True, type=click.Choice([state.value for state in rulings.VERDICTS]))
@click.option(
    "--revision", type=click.IntRange(min=1), metavar="N", help="Fail if it has moved on from this."
)
@click.option("--reference", help="The provider's id for it, if you found or made it by hand.")
@who_options
@json_option
def resolve(
    named: Named, state: str, revision: int | None, reference: str | None, who: Who, as_json: bool
) -> None:
    """Settle operations on your word. Checks go on, and later evidence corrects it.

    For one that is settled so already, it lowers the stuck flag.
    """
    if revision is not None:
        if len(named) != 1:
            raise click.UsageError("--revision goes with one key. A file can have a revision column.")
        named = dict.fromkeys(named, revision)
    results = rulings.resolve(open_ledger().context, who, _require(named), State(state), reference)
    report(results, "Resolved", as_json)


@click.command()
@key_options
@who_options
@json_option
def cancel(named: Named, who: Who, as_json: bool) -> None:
    """Cancel operations that were never sent."""
    report(rulings.cancel(open_ledger().context, who, _require(named)), "Cancelled", as_json)


@click.command()
@key_options
@click.option(
    "--snooze", type=parse_duration, metavar="DURATION", help="Keep them out of alerts. 0s ends that."
)
@who_options
@json_option
def note(named: Named, snooze: timedelta | None, who: Who, as_json: bool) -> None:
    """Leave a note, given as --reason, for whoever looks next."""
    report(rulings.note(open_ledger().context, who, _require(named), snooze), "Noted", as_json)


@click.command()
@_what
@_name
@click.option("--for", "length", type=parse_duration, metavar="DURATION", help="End it by itself after this.")
@who_options
@json_option
def pause(what: str, name: str | None, length: timedelta | None, who: Who, as_json: bool) -> None:
    """Pause a provider's writes or lookups, or a receiver's announcements. With no NAME, everyone's."""
    ledger = open_ledger()
    made = ledger.context.store.write(pauses.pause, ledger.settings, who, what, name, length)
    end = f"{made.until:%Y-%m-%d %H:%M:%S}Z" if made.until else "`trueup resume`"
    print_json(made) if as_json else click.echo(escape(f"Paused {pauses.name_of(made.lane)} until {end}."))


@click.command()
@_what
@_name
@who_options
@json_option
def resume(what: str, name: str | None, who: Who, as_json: bool) -> None:
    """End a pause. With no NAME, each pause of that kind."""
    for ended in open_ledger().context.store.write(pauses.resume, who, what, name):
        print_json(ended) if as_json else click.echo(escape(f"Resumed {pauses.name_of(ended.lane)}."))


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


def _require(named: Named) -> Named:
    if not named:
        raise click.UsageError("Name the operations: give their keys, or --file.")
    return named


COMMANDS = (resolve, cancel, note, pause, resume)
