"""Turns the `[providers]` tables into actions."""

import pkgutil
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from ledger.actions.functions import FunctionProvider, Functions
from ledger.actions.port import Action, Provider, fields_of
from ledger.actions.targets import describe_target, differing_parts, is_same_provider
from ledger.model.errors import InvalidRequest, SettingsError, describe, suggest
from ledger.model.operation import Json, Operation
from ledger.model.roles import ParamRoles
from ledger.model.settings import ProviderSettings, Settings

GROUP = "trueup.providers"

_FALLBACK = ProviderSettings(type="missing")


@dataclass(frozen=True)
class Configured:
    """An action, with the provider that it was configured under."""

    action: Action[Any]
    provider: Provider[Any]
    policy: Callable[..., Any] | None


class Registry:
    def __init__(self, settings: Settings) -> None:
        self.providers: dict[str, Provider[Any]] = {}
        self.actions: dict[str, Configured] = {}
        self.targets: dict[str, Json] = {}
        for name, table in settings.providers.items():
            place = f"providers.{name}"
            provider = self.providers[name] = _make_provider(name, table, settings.folder)
            if provider.settings.webhook_secret and type(provider).read_webhook is Provider.read_webhook:
                raise SettingsError(f"Bad settings: {place}.webhook_secret: this type takes no webhooks.")
            self.targets[name] = describe_target(provider)
            path = provider.settings.policy
            policy = load_callable(path, settings.folder, f"{place}.policy") if path else None
            for verb, action in provider.actions().items():
                _check_roles(action, f"{name}.{verb}")
                self.actions[f"{name}.{verb}"] = Configured(action, provider, policy)

    def require(self, name: str) -> Configured:
        if isinstance(name, str) and name in self.actions:
            return self.actions[name]
        hint = suggest(str(name), self.actions) or " No provider is configured: see `trueup init`."
        raise InvalidRequest(f"There is no action {name!r}.{hint}")

    def roles_of(self, action: str | None) -> ParamRoles:
        """The defaults, for an observed tool or an action that has left the settings."""
        found = self.actions.get(action or "")
        return found.action.param_roles if found else ParamRoles()

    def settings_of(self, provider: str) -> ProviderSettings:
        """A provider that has left the settings still has operations, which need a schedule."""
        found = self.providers.get(provider)
        return found.settings if found else _FALLBACK

    def has_moved(self, operation: Operation) -> bool:
        """Whether its provider's settings point at another target than the one that it is bound to."""
        return bool(differing_parts(operation.target, self.targets.get(operation.provider, {})))

    def belongs_to(self, operation: Operation, provider: str) -> bool:
        """Whether it is that provider's, under its present name or under one that has left the settings."""
        return operation.provider == provider or (
            operation.provider not in self.providers
            and is_same_provider(operation.target, self.targets.get(provider, {}))
        )

    def prepare(self) -> None:
        for provider in self.providers.values():
            provider.prepare()


def load_callable(path: str, folder: Path, place: str) -> Callable[..., Any]:
    if not callable(found := _load(path, folder, place)):
        raise SettingsError(f"Bad settings: {place}: {path} cannot be called.")
    return found


def _load(path: str, folder: Path, place: str) -> object:
    """Imports "module:attribute", from the installed packages or from beside the settings file."""
    if not re.fullmatch(r"[\w.]+:[\w.]+", path):
        raise SettingsError(f'Bad settings: {place}: write it as "module:attribute".')
    if re.match(r"worker[.:]", path):
        # It would load in a bot that has a worker.py, and then fail in the process that sweeps.
        raise SettingsError(
            f"Bad settings: {place}: in the `trueup` command, `worker` is Trueup's own package. "
            "Keep your worker.py, and move this to a module of another name."
        )
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    try:
        return pkgutil.resolve_name(path)
    except Exception as error:  # noqa: BLE001 - the user's module may raise anything
        cause = str(error) if isinstance(error, ImportError | AttributeError) else describe(error)
        problem = f"Bad settings: {place}: cannot load {path}: {cause.rstrip('.')}."
        if ours := re.search(r"(?:from|module|named) '(worker|ledger|executors)[.']", cause):
            problem += (
                f" In the `trueup` command, `{ours[1]}` is Trueup's own package. "
                "If you meant yours, move what is needed to a module of another name."
            )
        raise SettingsError(problem) from None


def _check_roles(action: Action[Any], name: str) -> None:
    """A default may name no parameter. A declared name must, and declared money needs its currency."""
    roles = vars(action.param_roles)
    declared = {role for role, param in roles.items() if param != getattr(ParamRoles, role)}
    for role in sorted(declared | ({"currency"} if "money" in declared else set())):
        if roles[role] not in fields_of(action.params):
            raise SettingsError(f"Bad settings: the {role} of {name} names no parameter: {roles[role]!r}.")


def _make_provider(name: str, table: dict[str, Any], folder: Path) -> Provider[Any]:
    kind, place = table.get("type"), f"providers.{name}"
    if isinstance(kind, str) and ":" in kind:
        found = _load(kind, folder, f"{place}.type")
    else:
        installed = entry_points(group=GROUP)
        if not isinstance(kind, str) or kind not in installed.names:
            known = ", ".join(repr(each) for each in sorted(installed.names))
            raise SettingsError(
                f'Bad settings: {place}.type: should be one of {known}, or "module:attribute".'
            )
        found = installed[kind].load()
    if isinstance(found, type) and issubclass(found, Provider):
        return found(name, found.settings_model.read(table, place), folder)
    functions: list[Any] = list(found) if isinstance(found, list | tuple) else [found]
    if not all(isinstance(each, Functions) for each in functions):
        raise SettingsError(
            f"Bad settings: {place}.type: {kind} is not a subclass of Provider, nor an @action."
        )
    return FunctionProvider(name, ProviderSettings.read(table, place), folder, functions)
