"""The public surface, as lines that can be compared. `python -m tests.release.surface` pins it anew."""

import dataclasses
import enum
import importlib
import inspect
from pathlib import Path

import click
from pydantic import BaseModel

from worker.cli import main

PINNED = Path(__file__).parent / "pinned"
MODULES = ("ledger", "ledger.actions", "executors.testing")

# Users are handed these, and never make one, so their constructors are ours to change.
HANDED_OUT = [
    "ledger.aio:AsyncLedger",
    "ledger.aio:AsyncTurn",
    "ledger.cards.cards:Cards",
    "ledger.cards.checkins:Checkins",
    "ledger.turns.tools:Tools",
    "ledger.turns.turn:Turn",
    "ledger.actions.call:Call",
]
INTERNAL = {"Ledger.context", "Ledger.settings", "Ledger.operation", "Call.run", "Call.extend"}


def _signature(function):
    parameters = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in parameters if each.name not in ("self", "cls")]
    return ("async " if inspect.iscoroutinefunction(function) else "") + str(inspect.Signature(bare))


def _members(kind):
    if issubclass(kind, enum.Enum):
        yield from (f"{each.name} = {each.value}" for each in kind)
    elif issubclass(kind, BaseModel):
        yield from kind.model_fields
    elif dataclasses.is_dataclass(kind):
        yield from (each.name for each in dataclasses.fields(kind))
    for owner in kind.__mro__:
        if owner.__module__.startswith(("ledger", "executors")) and not issubclass(kind, enum.Enum):
            for name in vars(owner):
                if not name.startswith(("_", "model_")) and f"{kind.__name__}.{name}" not in INTERNAL:
                    member = getattr(kind, name)
                    yield name + (_signature(member) if inspect.isroutine(member) else "")


def python():
    for module in MODULES:
        for name in (loaded := importlib.import_module(module)).__all__:
            thing = getattr(loaded, name)
            yield f"{module}.{name}" + (_signature(thing) if inspect.isfunction(thing) else "")
            if inspect.isclass(thing):
                yield from (f"{module}.{name}.{member}" for member in _members(thing))


def commands(command=main, path="trueup"):
    yield path
    for each in command.params:
        names = [*each.opts, *each.secondary_opts] if isinstance(each, click.Option) else [each.name.upper()]
        yield from (f"{path} {name}" + (" (required)" if each.required else "") for name in names)
    for name in command.list_commands(None) if isinstance(command, click.Group) else ():
        yield from commands(command.get_command(None, name), f"{path} {name}")
