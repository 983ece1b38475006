"""The `comment` action."""

from collections.abc import Sequence
from typing import Any

from executors.github.api import OutOfSight
from executors.github.posts import Post
from executors.github.reading import WHY_GONE, Record
from executors.github.settings import CommentParams
from ledger.actions import (
    Call,
    Intent,
    Refused,
    Verdict,
)
from ledger.model.operation import Operation
from ledger.model.states import State


class Comment(Post[CommentParams]):
    params = CommentParams
    description = "Add a comment to an issue."
    noun = "comment"
    free_text = ("body",)

    def subject(self, params: CommentParams) -> str:
        return str(params.number)

    def summary(self, params: CommentParams) -> str:
        return f"the comment on issue #{params.number}"

    def words(self, intent: Intent[CommentParams]) -> str | None:
        operation = intent.operation
        if operation.state is not State.SUCCEEDED or not operation.url:
            return None
        return f"Issue #{intent.params.number} ({operation.url}) was commented on."

    def collection(self, params: CommentParams) -> str:
        return f"{self._api.repository}/issues/{params.number}/comments"

    def everywhere(self) -> str:
        return f"{self._api.repository}/issues/comments"

    def belongs(self, params: CommentParams, record: Record) -> bool:
        return record.url.partition("#")[0].endswith(f"/issues/{params.number}")

    def place(self, reference: str) -> str:
        return f"{self._api.repository}/issues/comments/{reference}"

    async def every(self, params: CommentParams, filters: dict[str, str], call: Call) -> list[Any]:
        if self._api.is_gitea:  # it answers 500 for the comments of a deleted issue, as if it were down
            await self._api.issue(call, params.number)
        return await super().every(params, filters, call)

    async def check(
        self, intent: Intent[CommentParams], in_flight: Sequence[Operation], call: Call
    ) -> Verdict:
        try:
            await self._api.issue(call, intent.params.number)
        except OutOfSight as gone:
            return Refused(gone.reason, WHY_GONE[gone.reason])
        return await super().check(intent, in_flight, call)
