"""The `create_issue` action."""

import contextlib
import hashlib
from collections.abc import Sequence
from dataclasses import replace

from ledger.actions import Call, Intent, Json, Operation, Outcome, State, Succeeded, Trouble, Verdict

from .api import GitHubApi, NotVisible
from .posts import PostAction
from .reading import Posting, join_names, lacking
from .settings import NewIssueParams


class CreateIssue(PostAction[NewIssueParams]):
    params = NewIssueParams
    description = "Open a new issue, with assignees and labels if they are wanted."
    noun = "issue"
    collection = "issues"
    free_text = ("title", "body")
    lookup_batch = 50
    subject_is_content = True

    def __init__(self, api: GitHubApi) -> None:
        super().__init__(api)
        self._label_ids: dict[str, int] = {}

    def subject(self, params: NewIssueParams) -> str:
        """A retry with a reworded body is held back, and an issue with another title is not."""
        return "new/" + hashlib.sha256(_title(params).casefold().encode()).hexdigest()[:32]

    def summary(self, params: NewIssueParams) -> str:
        return f'the request to open the issue "{_title(params)}"'

    def words(self, intent: Intent[NewIssueParams]) -> str | None:
        operation = intent.operation
        if operation.state is not State.SUCCEEDED or not operation.url:
            return None
        flaw = f", but {operation.explanation}" if operation.outcome is Outcome.PARTIAL else ""
        return f"Issue #{operation.reference} ({operation.url}) was created{flaw}."

    def filters(self, author: str) -> dict[str, str]:
        return {"state": "all", "created_by" if self._api.is_gitea else "creator": author}

    def found(self, params: NewIssueParams, record: Posting) -> Succeeded:
        if "number" not in record.shown:
            raise Trouble("unreadable_answer")
        missing = [f"the assignee {name}" for name in lacking(params.assignees, record.shown["assignees"])]
        missing += [f'the label "{name}"' for name in lacking(params.labels, record.shown["labels"])]
        return replace(
            super().found(params, record),
            outcome=Outcome.PARTIAL if missing else Outcome.DONE,
            reason="dropped" if missing else None,
            explanation=f"it is missing {join_names(missing)}" if missing else None,
        )

    async def check(
        self, intent: Intent[NewIssueParams], in_flight: Sequence[Operation], call: Call
    ) -> Verdict:
        if self._api.is_gitea and intent.params.labels:
            await self._learn_labels(call)
        return await super().check(intent, in_flight, call)

    def payload(self, intent: Intent[NewIssueParams]) -> Json:
        return intent.params.model_dump() | super().payload(intent)

    def fields(self, intent: Intent[NewIssueParams]) -> Json:
        if not self._api.is_gitea:
            return self.payload(intent)
        wanted = {name.casefold() for name in intent.params.labels}
        return self.payload(intent) | {"labels": [n for name, n in self._label_ids.items() if name in wanted]}

    async def _learn_labels(self, call: Call) -> None:
        """Gitea takes labels by id. They are read in the check, so that the write is the first request."""
        labels, owner = [], self._api.repository.split("/")[2]
        for holder in (f"/orgs/{owner}", self._api.repository):
            with contextlib.suppress(NotVisible):
                labels += await self._api.every(call, f"{holder}/labels")
        self._label_ids = {label["name"].casefold(): label["id"] for label in labels}


def _title(params: NewIssueParams) -> str:
    return " ".join(params.title.split())
