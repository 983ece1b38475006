"""Issues on GitHub, GitHub Enterprise Server or Gitea: create, comment, close and assign."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from executors.github.api import Api
from executors.github.comments import Comment
from executors.github.edits import Assign, Close
from executors.github.issues import CreateIssue
from executors.github.settings import GitHubSettings
from executors.github.webhooks import read_delivery
from ledger.actions import Action, Call, Provider, Signal, Webhook, http
from ledger.model.errors import SettingsError


class GitHub(Provider[GitHubSettings]):
    settings_model = GitHubSettings

    def __init__(self, name: str, settings: GitHubSettings, folder: Path) -> None:
        super().__init__(name, settings, folder)
        self._api = Api(settings)

    def actions(self) -> Mapping[str, Action[Any]]:
        return {
            "create_issue": CreateIssue(self._api),
            "comment": Comment(self._api),
            "close_issue": Close(self._api),
            "assign": Assign(self._api),
        }

    def target(self) -> Mapping[str, str]:
        return {"address": self.settings.api_base, "repository": self.settings.repository.lower()}

    def prepare(self) -> None:
        if not re.fullmatch(r"[!-~]+", self.settings.token.reveal()):
            raise SettingsError(
                f"Bad settings: providers.{self.name}.token: it holds a space or is not ASCII."
            )
        http.load()

    def read_webhook(self, webhook: Webhook) -> Sequence[Signal]:
        return read_delivery(webhook, self.settings.repository)

    async def probe(self, call: Call) -> str:
        author = await self._api.author(call)
        await self._api.require_access(call)
        return f"The token is {author}'s, and sees {self.settings.repository}."
