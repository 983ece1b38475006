"""Slack messages."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from executors.slack.api import Api
from executors.slack.post import PostMessage
from executors.slack.settings import SlackSettings
from ledger.actions import Action, Call, Provider, Secret


class Slack(Provider[SlackSettings]):
    settings_model = SlackSettings

    def __init__(self, name: str, settings: SlackSettings, folder: Path) -> None:
        super().__init__(name, settings, folder)
        self._api = Api(name, settings)

    def actions(self) -> Mapping[str, Action[Any]]:
        return {"post_message": PostMessage(self._api, self.settings)}

    def target(self) -> Mapping[str, str | Secret]:
        return {"address": self.settings.api_base}

    def prepare(self) -> None:
        self._api.prepare()

    async def probe(self, call: Call) -> str:
        bot = await self._api.bot(call)
        return f"The token is that of {f'the bot {bot}' if bot else 'a person'}."
