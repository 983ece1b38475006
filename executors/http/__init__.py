"""Any HTTP service, described by settings alone."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ledger.actions import Action, Call, Provider, Secret, Signal, Webhook

from .action import HttpAction
from .sender import RequestSender
from .settings import HttpSettings
from .webhooks import read_records


class Http(Provider[HttpSettings]):
    settings_model = HttpSettings

    def __init__(self, name: str, settings: HttpSettings, folder: Path) -> None:
        super().__init__(name, settings, folder)
        self._sender = RequestSender(self)
        self._actions = {
            verb: HttpAction(self._sender, table, f"providers.{name}.actions.{verb}")
            for verb, table in settings.actions.items()
        }

    def actions(self) -> Mapping[str, Action[Any]]:
        return self._actions

    def target(self) -> Mapping[str, str | Secret]:
        return {"address": self.settings.base_url}

    def prepare(self) -> None:
        self._sender.prepare()

    def read_webhook(self, webhook: Webhook) -> Sequence[Signal]:
        return read_records(
            webhook, self.settings.webhook_header, self.settings.actions, f"providers.{self.name}"
        )

    async def probe(self, call: Call) -> str | None:
        for action in self._actions.values():
            if await action.probe(call):
                return "It answers a lookup."
        return None
