"""The options by which commands choose operations, and say who is acting and why."""

import functools
from collections.abc import Callable, Iterable
from typing import IO, Any

import click

from ledger import State, Stuck
from ledger.admin import Selection, Who
from worker.oncall.keys import read_keys

Command = Callable[..., None]

provider_option = click.option("--provider", help="Only this provider's operations.")
_FILTERS = {  # by the field of `Selection` that each sets
    "provider": provider_option,
    "conversation": click.option("--conversation", help="Only this conversation's."),
    "search": click.option(
        "--search", metavar="TEXT", help="Part of a key, reference, payment, conversation or decider."
    ),
    "limit": click.option("--limit", type=click.IntRange(min=1), metavar="N", help="At most the N oldest."),
    "states": click.option(
        "--state",
        "states",
        multiple=True,
        type=click.Choice([state.value for state in State]),
        callback=lambda _, __, words: [State(word) for word in words],
        help="Repeatable.",
    ),
    "stuck": click.option(
        "--stuck",
        is_flag=False,
        flag_value="any",
        type=click.Choice(["any", *(reason.value for reason in Stuck)]),
        callback=lambda _, __, word: [reason for reason in Stuck if word in ("any", reason)],
        metavar="[REASON]",
        help="Only those flagged for a person, or only those flagged for this reason.",
    ),
}


def who_options(command: Command) -> Command:
    """Passes `who`. A dry run records nothing, so it needs no name and no reason."""

    @click.option(
        "--operator", envvar="TRUEUP_OPERATOR", show_envvar=True, help="Your name. Required to act."
    )
    @click.option("--reason", help="Why. Required to act, and kept in the ledger.")
    @functools.wraps(command)
    def with_who(operator: str | None, reason: str | None, **options: Any) -> None:
        if options.get("dry_run"):
            operator = reason = "dry run"
        if operator is None or reason is None:
            wanted = (("--operator (or TRUEUP_OPERATOR)", operator), ("--reason", reason))
            raise click.UsageError(f"Give {' and '.join(name for name, given in wanted if given is None)}.")
        command(who=Who(operator, reason), **options)

    return with_who


def key_options(command: Command) -> Command:
    """Passes `named`: each key, with the revision that the file gives for it."""

    @click.argument("keys", metavar="[KEY]...", nargs=-1)
    @click.option("--file", type=click.File("rb"), help="Keys: one a line, or as --csv or --json print them.")
    @functools.wraps(command)
    def with_keys(keys: tuple[str, ...], file: IO[bytes] | None, **options: Any) -> None:
        command(named=dict.fromkeys(keys) | (read_keys(file.read()) if file else {}), **options)

    return with_keys


def filter_options(*names: str) -> Callable[[Command], Command]:
    """Passes `selection`, made from these filters and from any `key_options` above it.

    A file's revisions are left out: these commands go by a fresh lookup, and not by what was seen earlier.
    """

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def with_selection(named: Iterable[str] = (), **options: Any) -> None:
            filters = {name: options.pop(name) for name in names}
            command(selection=Selection(keys=dict.fromkeys(named) or None, **filters), **options)

        return functools.reduce(lambda inner, name: _FILTERS[name](inner), reversed(names), with_selection)

    return decorate
