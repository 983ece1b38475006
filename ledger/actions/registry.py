"""Turns the `[providers]` tables into actions."""

import pkgutil
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from ledger.actions.port import Action, Provider
from ledger.model.errors import InvalidRequest, SettingsError, describe, suggest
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
        for name, table in settings.providers.items():
            place = f"providers.{name}"
            kind = _provider_class(table.get("type"), settings.folder, f"{place}.type")
            provider = self.providers[name] = kind(
                name, kind.settings_model.read(table, place), settings.folder
            )
            path = provider.settings.policy
            policy = load_callable(path, settings.folder, f"{place}.policy") if path else None
            for verb, action in provider.actions().items():
                self.actions[f"{name}.{verb}"] = Configured(action, provider, policy)

    def require(self, name: str) -> Configured:
        if isinstance(name, str) and name in self.actions:
            return self.actions[name]
        hint = suggest(str(name), self.actions) or " No provider is configured: see `trueup init`."
        raise InvalidRequest(f"There is no action {name!r}.{hint}")

    def settings_of(self, provider: str) -> ProviderSettings:
        """A provider that has left the settings still has operations, which need a schedule."""
        found = self.providers.get(provider)
        return found.settings if found else _FALLBACK

    def prepare(self) -> None:
        for provider in self.providers.values():
            provider.prepare()


def load_callable(path: str, folder: Path, place: str) -> Callable[..., Any]:
    """Imports "module:attribute", from the installed packages or from beside the settings file."""
    if not re.fullmatch(r"[\w.]+:[\w.]+", path):
        raise SettingsError(f'Bad settings: {place}: write it as "module:attribute".')
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    try:
        found = pkgutil.resolve_name(path)
    except Exception as error:  # noqa: BLE001 - the user's module may raise anything
        cause = str(error) if isinstance(error, ImportError | AttributeError) else describe(error)
        raise SettingsError(f"Bad settings: {place}: cannot load {path}: {cause}.") from None
    if not callable(found):
        raise SettingsError(f"Bad settings: {place}: {path} cannot be called.")
    return found  # type: ignore[no-any-return]


def _provider_class(kind: object, folder: Path, place: str) -> type[Provider[Any]]:
    if isinstance(kind, str) and ":" in kind:
        found = load_callable(kind, folder, place)
    else:
        installed = entry_points(group=GROUP)
        if not isinstance(kind, str) or kind not in installed.names:
            known = ", ".join(repr(name) for name in sorted(installed.names))
            raise SettingsError(f'Bad settings: {place}: should be one of {known}, or "module:attribute".')
        found = installed[kind].load()
    if not (isinstance(found, type) and issubclass(found, Provider)):
        raise SettingsError(f"Bad settings: {place}: {kind} is not a subclass of ledger.actions.Provider.")
    return found
