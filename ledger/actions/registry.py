"""Turns the `[providers]` tables into actions."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from ledger.actions.functions import FunctionProvider, Functions
from ledger.actions.loading import load, load_callable
from ledger.actions.port import Action, Provider, fields_of
from ledger.actions.recipes import OwnTools
from ledger.actions.targets import describe_target, differing_parts, is_same_provider
from ledger.model.errors import InvalidRequest, SettingsError, suggest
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
        self.tools = OwnTools(settings)
        for name in dict.fromkeys([*settings.providers, self.tools.name]):
            place, own = f"providers.{name}", name == self.tools.name
            provider = self.providers[name] = (
                self.tools if own else _make_provider(name, settings.providers[name], settings.folder)
            )
            if provider.settings.webhook_secret and type(provider).read_webhook is Provider.read_webhook:
                raise SettingsError(f"Bad settings: {place}.webhook_secret: this type takes no webhooks.")
            self.targets[name] = describe_target(provider)
            path = provider.settings.policy
            policy = load_callable(path, settings.folder, f"{place}.policy") if path else None
            if own:
                self._tool_policy = policy
            for verb, action in provider.actions().items():
                _check_roles(action, f"{name}.{verb}")
                self.actions[f"{name}.{verb}"] = Configured(action, provider, policy)
        for tool, recipe in settings.tools.items():
            if recipe.action and recipe.action not in self.offered:
                hint = suggest(recipe.action, self.offered)
                raise SettingsError(
                    f"Bad settings: tools.{tool}.action: there is no {recipe.action!r}.{hint}"
                )

    @property
    def offered(self) -> list[str]:
        """The actions that Trueup can send. The bot's own tools are not among them."""
        return [name for name in self.actions if not self.is_tool(name)]

    def is_tool(self, action: str) -> bool:
        return action.startswith(f"{self.tools.name}.")

    def find(self, name: str) -> Configured | None:
        """An action, or one of the bot's own tools."""
        if name in self.actions or not self.is_tool(name):
            return self.actions.get(name)
        return Configured(self.tools.tool(name.partition(".")[2]), self.tools, self._tool_policy)

    def require(self, name: str, *, or_tool: bool = False) -> Configured:
        if isinstance(name, str) and (found := self.find(name)):
            if or_tool or not self.is_tool(name):
                return found
            raise InvalidRequest(f"{name!r} would be one of the bot's own tools. Call it by `turn.guard`.")
        hint = suggest(str(name), self.offered) or " No provider is configured: see `trueup init`."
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
        found = load(kind, folder, f"{place}.type")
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
