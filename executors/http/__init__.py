"""Any HTTP service, described by settings alone."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from executors.http.action import HttpAction
from executors.http.service import Service
from executors.http.settings import HttpSettings
from executors.http.webhooks import read_records
from ledger.actions import Action, Call, Provider, Secret, Signal, Webhook


class Http(Provider[HttpSettings]):
    settings_model = HttpSettings

    def __init__(self, name: str, settings: HttpSettings, folder: Path) -> None:
        super().__init__(name, settings, folder)
        self._service = Service(settings, f"providers.{name}")
        self._actions = {
            verb: HttpAction(self._service, table, f"providers.{name}.actions.{verb}")
            for verb, table in settings.actions.items()
        }

    def actions(self) -> Mapping[str, Action[Any]]:
        return self._actions

    def target(self) -> Mapping[str, str | Secret]:
        return {"address": self.settings.base_url}

    def prepare(self) -> None:
        self._service.connect()

    def read_webhook(self, webhook: Webhook) -> Sequence[Signal]:
        return read_records(
            webhook, self.settings.webhook_header, self.settings.actions, f"providers.{self.name}"
        )

    async def probe(self, call: Call) -> str | None:
        for action in self._actions.values():
            if await action.probe(call):
                return "It answers a lookup."
        return None
