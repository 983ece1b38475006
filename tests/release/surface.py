"""The public surface, as text that can be compared. `python -m tests.release.surface [PART]...` pins it."""

import dataclasses
import enum
import importlib
import inspect
import json
import pkgutil
import re
import sys
import tempfile
import typing
from datetime import timedelta
from importlib.metadata import entry_points
from pathlib import Path

import click
from pydantic import BaseModel

from ledger import AsyncTurn, CardState, Event, Ledger, State
from ledger.actions import http
from ledger.actions.registry import GROUP
from ledger.model.section import Secret
from ledger.model.settings import ProviderSettings, Settings
from tests.release.runs import run_all
from worker.cli import main
from worker.delivery.receivers import FunctionSettings, StreamSettings, WebhookSettings
from worker.web.app import describe_api

PINNED = Path(__file__).parent / "pinned"
MODULES = ("trueup", "ledger", "ledger.actions", "executors.testing")
ENTRIES = (
    "trueup.open",
    "trueup.connect",
    "trueup.langchain.TrueupMiddleware.__init__",
    "trueup.pydantic_ai.TrueupCapability.__init__",
    "trueup.openai_agents.guarded",
)
PUBLIC_HTTP = ("Response", "date_of", "request", "retry_after", "send")

# Trueup's own code calls these across modules, so they have no underscore. They are not promised.
INTERNAL = {
    "Action": {"intent"},
    "Call": {"extend", "prepay", "run", "signed_in"},
    "CredentialSettings": {"kind", "read", "reveal_secrets"},
    "Fault": {"named"},
    "Ledger": {"admin", "alisten", "context", "operation", "settings"},
    "Provider": {"keyring"},
    "ProviderSettings": {"lease", "read", "reveal_secrets"},
    "Secret": {"literal"},
    "Section": {"read", "reveal_secrets"},
    "Tools": {"action_for", "names", "rule_for"},
    "Turn": {
        "context",
        "stored",
        "tools",
        "aguard",
        "astream",
        "check_part",
        "end_stream",
        "rule_for",
        "begin_call",
        "report_call",
    },
}
# Of these classes, only the names given are promised.
ONLY = {
    "Functions": {"lookup", "read_back"},
    "Operation": {
        *("key", "action", "actor", "conversation", "created_at", "requested", "submitted", "imported"),
        *("state", "outcome", "reason", "explanation", "reference", "url", "confirmed", "before", "after"),
        *("attempts", "first_sent_at"),
    },
}
# Users make these, and the port's plain values. The constructors of all else are ours to change.
MADE_BY_USERS = {"HttpClient", "Provider", "Sandbox", "Secret", "Signer", "Trouble"}


def exported():
    for module in map(importlib.import_module, MODULES):
        yield from ((f"{module.__name__}.{name}", getattr(module, name)) for name in module.__all__)
    yield from ((path, pkgutil.resolve_name(path)) for path in ENTRIES)
    yield from ((f"ledger.actions.http.{name}", getattr(http, name)) for name in PUBLIC_HTTP)


def fields(kind):
    if issubclass(kind, BaseModel):
        return list(kind.model_fields)
    return [each.name for each in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []


def public(thing):
    """The names that are promised, of a class or an object."""
    kind = thing if inspect.isclass(thing) else type(thing)
    ours = [each for each in kind.__mro__ if each.__module__.startswith(("trueup", "ledger", "executors"))]
    names = {
        *fields(kind),
        *(name for each in ours for name in (*vars(each), *inspect.get_annotations(each))),
    }
    names |= set() if thing is kind else set(vars(thing))
    names = {name for name in names if not name.startswith(("_", "model_"))}
    names = names - INTERNAL.get(kind.__name__, set())
    return sorted(names & ONLY.get(kind.__name__, names))


class _Named(str):
    __repr__ = str.__str__


def _default(value):
    return _Named(value.__name__) if inspect.isfunction(value) else value


def _signature(function):
    """With no annotations, which each Python prints in its own way."""
    parameters = [
        each.replace(
            annotation=each.empty,
            default=_default(each.default),
        )
        for each in inspect.signature(function).parameters.values()
        if each.name != "self"
    ]
    return str(inspect.Signature(parameters)) + (" async" if inspect.iscoroutinefunction(function) else "")


def _describe(path, thing):
    if inspect.isroutine(thing):
        yield path + _signature(thing)
    elif not inspect.isclass(thing):
        yield path
    elif issubclass(thing, enum.Enum):
        yield from (f"{path}.{each.name} = {each.value}" for each in thing)
    else:
        yield path
        if issubclass(thing, Exception):
            yield from (f"{path} derives from {base.__name__}" for base in thing.__bases__)
        by_executors = dataclasses.is_dataclass(thing) and path.startswith("ledger.actions")
        if thing.__name__ in MADE_BY_USERS or (by_executors and thing.__name__ not in ONLY):
            yield path + _signature(thing.__init__)
        for name in public(thing):
            member = getattr(thing, name, None)
            yield f"{path}.{name}" + (_signature(member) if inspect.isroutine(member) else "")


def handed_out():
    """Objects whose calls are set on the instance, or whose class needs no name."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Ledger(Settings.read({"database_url": f"sqlite:///{folder}/trueup.db"})) as ledger,
    ):
        turn = ledger.turn(conversation="c", message_id="m", actor="a", text="")
    for path, each in {"ledger.Ledger": ledger, "ledger.AsyncLedger": ledger.aio}.items():
        yield path, each
        yield from ((f"{path}.{name}", getattr(each, name)) for name in ("cards", "checkins", "tools"))
    yield "ledger.Turn", turn
    yield "ledger.AsyncTurn", AsyncTurn(turn)


def python():
    lines = {line for path, thing in exported() for line in _describe(path, thing)}
    for path, thing in handed_out():
        lines.update(
            line for name in public(thing) for line in _describe(f"{path}.{name}", getattr(thing, name))
        )
    return sorted(lines)


def commands(command=main, path="trueup"):
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    yield " ".join([path, *(each.make_metavar(click.Context(command)) for each in arguments)])
    for each in sorted(
        (each for each in command.params if each not in arguments), key=lambda each: each.opts
    ):
        value = "|".join(map(str, getattr(each.type, "choices", ["VALUE"])))
        words = [path, *each.opts, "" if each.is_flag else value, "(required)" if each.required else ""]
        yield " ".join(filter(None, words))
    for name in sorted(command.list_commands(None)) if isinstance(command, click.Group) else ():
        yield from commands(command.get_command(None, name), f"{path} {name}")


def _tables_in(annotation):
    if inspect.isclass(annotation) and issubclass(annotation, BaseModel):
        yield annotation, ""
    for inner in typing.get_args(annotation):
        named = "NAME." if typing.get_origin(annotation) is dict else ""
        yield from ((table, named + more) for table, more in _tables_in(inner))


_REFUSED = {"McpRecipe": ("action", "function")}  # inherited only to be refused with a reason


def _settings(table, prefix, skip=()):
    for name, field in table.model_fields.items():
        if name not in skip:
            yield prefix + (field.alias or name), field
            for inner, more in _tables_in(field.annotation):
                if inner is not table:  # the fields of a parameter are parameters
                    yield from _settings(inner, f"{prefix}{name}.{more}", _REFUSED.get(inner.__name__, ()))


def _all_settings(*, inherited):
    """With `inherited`, each type of provider repeats what all providers take."""
    yield from _settings(Settings, "")
    yield from _settings(ProviderSettings, "providers.NAME.")
    for each in entry_points(group=GROUP):
        skip = () if inherited else ProviderSettings.model_fields
        yield from _settings(each.load().settings_model, f"providers.{each.name}.", skip)
    for name, table in {
        "webhook": WebhookSettings,
        "redis": StreamSettings,
        "python": FunctionSettings,
    }.items():
        yield from _settings(table, f"announce.{name}.")


def settings():
    for path, field in _all_settings(inherited=False):
        yield path + (" (required)" if field.is_required() else "")


def _written(value):
    """A default that JSON has no form for."""
    if isinstance(value, timedelta):
        return f"{value.total_seconds():.10g}s"
    return value.reveal() if isinstance(value, Secret) else sorted(value)


def _defaults(path, value):
    if isinstance(value, BaseModel):
        for name, inner in value:
            yield from _defaults(f"{path}.{name}", inner)
    else:
        yield f"{path} = {json.dumps(value, default=_written, sort_keys=True)}"


def defaults():
    for path, field in _all_settings(inherited=True):
        if not field.is_required():
            yield from _defaults(path, field.get_default(call_default_factory=True))


def _flat(value, path):
    """A line for each fact of a JSON document, without its prose."""
    if isinstance(value, dict) and value:
        for name, inner in value.items():
            if not (name in ("description", "summary", "title", "version") and isinstance(inner, str)):
                yield from _flat(inner, f"{path} {name}".strip())
    elif isinstance(value, list) and any(isinstance(each, dict) for each in value):
        for number, inner in enumerate(value):
            yield from _flat(inner, f"{path} {inner.get('name', number)}")
    else:
        yield f"{path} = {json.dumps(sorted(value, key=str) if isinstance(value, list) else value)}"


def events():
    yield from (f"trueup.operation.{state}" for state in State)
    yield from (f"trueup.card.{state}" for state in CardState)
    yield from _flat(Event.model_json_schema(mode="serialization"), "")


PARTS = {
    "python": python,
    "commands": commands,
    "settings": lambda: sorted(settings()),
    "http": lambda: sorted(_flat(describe_api(), "")),
    "events": lambda: sorted(events()),
    "defaults": lambda: sorted(set(defaults())),
    "json": lambda: sorted(run_all().json),
    "exits": lambda: sorted(run_all().exits),
    "metrics": lambda: sorted(run_all().metrics),
}
# No addition rewrites a line of these, as a new argument does a signature. So pinning never drops one.
ONLY_GROW = ("defaults", "json", "exits", "metrics")


def pinned(part):
    return set((PINNED / f"{part}.txt").read_text().splitlines())


def lost(before, now):
    """The lines that no longer hold. A null may have been given a value, and a call more options."""
    paths = {line.rpartition(" ")[0] for line in now}
    filled = {f"{path} null" for path in paths if path.startswith("trueup ")}
    gone = set(before) - set(now) - filled
    return sorted(line for line in gone if not any(_adds_options(line, other) for other in now))


def _adds_options(old, new):
    start, bracket, end = old.rpartition(")")
    return bracket and re.fullmatch(rf"{re.escape(start)}(, \*)?(, \w+=[^,]+)+\){re.escape(end)}", new)


def pin(part):
    file, lines = PINNED / f"{part}.txt", list(PARTS[part]())
    if part in ONLY_GROW and file.exists():
        lines = sorted({*lines, *pinned(part)})
    file.write_text("".join(f"{line}\n" for line in lines))


if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        pin(part)
