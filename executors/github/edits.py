"""Closing and assigning. Neither leaves a marker, so a read shows the issue's state but not who set it."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from ledger.actions import (
    Absent,
    Action,
    Allowed,
    Call,
    Failed,
    Finding,
    Inconclusive,
    Intent,
    Inverse,
    Json,
    Operation,
    Outcome,
    ParamRoles,
    Refused,
    State,
    Stuck,
    Succeeded,
    Verdict,
)

from .api import GitHubApi, NotVisible
from .reading import WHY_GONE, Posting, join_names, lacking
from .settings import AssignParams, IssueParams

P = TypeVar("P", bound=IssueParams)

OBSERVED = "observed"
DROPPED = "dropped"


class EditAction(Action[P]):
    leaves_marker = False
    irreversible = False
    verb = "changed"
    preposition = "to"

    def __init__(self, api: GitHubApi) -> None:
        self._api = api

    @abstractmethod
    def wanted(self, params: P) -> list[str]:
        """The values that the issue should have: the state "closed", or the logins to assign."""

    @abstractmethod
    def held(self, issue: Json) -> list[str]:
        """The values of that field that the issue has now."""

    @abstractmethod
    def phrase(self, parts: Sequence[str]) -> str:
        """Completes "Issue #1 was ..." for these values, as in "assigned to ana"."""

    def missing(self, params: P, issue: Json) -> list[str]:
        return lacking(self.wanted(params), self.held(issue))

    def route(self, path: str) -> tuple[str, str]:
        return "PATCH", path

    def subject(self, params: P) -> str:
        return str(params.number)

    def words(self, intent: Intent[P]) -> str | None:
        operation, params = intent.operation, intent.params
        if not (operation.url and operation.after):
            return None
        issue, missing = f"Issue #{params.number} ({operation.url})", self.missing(params, operation.after)
        target = self.phrase(lacking(self.wanted(params), missing))
        if operation.outcome is Outcome.FAILED and operation.reason == DROPPED:
            return f"{issue} was not {self.phrase(missing)}: {operation.explanation}."
        if operation.outcome is Outcome.UNCHANGED:
            return f"{issue} was already {target}. Nothing was changed."
        if operation.state is not State.SUCCEEDED:
            return None
        flaw = f", but not {self.preposition} {join_names(missing, 'or')}" if missing else ""
        return f"{issue} {'is now' if operation.reason == OBSERVED else 'was'} {target}{flaw}."

    async def snapshot(self, params: P, call: Call) -> Json:
        try:
            return (await self._api.issue(call, params.number)).shown
        except NotVisible as gone:
            return {"gone": gone.reason}

    def changes(self, params: P | None, shown: Json, now: Json) -> str | None:
        if "gone" in now:
            return None if "gone" in shown else WHY_GONE[now["gone"]]
        if params and not self.missing(params, now):
            return None  # nothing will be written
        clauses = []
        if shown.get("state") != now["state"]:
            clauses.append(f"it is now {now['state']}")
        if set(shown.get("assignees", ())) != set(now["assignees"]):
            clauses.append(f"it is now assigned to {join_names(now['assignees'])}")
        return " and ".join(clauses) or None

    async def check(self, intent: Intent[P], in_flight: Sequence[Operation], call: Call) -> Verdict:
        issue = intent.operation.before or {}
        return Refused(issue["gone"], WHY_GONE[issue["gone"]]) if "gone" in issue else Allowed(issue)

    async def submit(self, intent: Intent[P], call: Call) -> Finding:
        if unchanged := self._already_so(intent):
            return unchanged
        params = intent.params
        path = f"{self._api.repository}/issues/{params.number}"
        answer = await self._api.write(call, *self.route(path), self.payload(intent))
        if not isinstance(answer, Posting):
            return answer
        if answer.reference != str(params.number):
            return Inconclusive("unreadable_answer")
        issue = await self._api.read_back(call, path, answer)
        # A read that disagrees with the write's answer may be stale, or show a person's edit.
        if issue is None or self.missing(params, issue.shown) != self.missing(params, answer.shown):
            return Inconclusive("not_read_back")
        return self._progress(intent, issue) or Failed(
            reference=issue.reference,
            url=issue.url,
            after=issue.shown,
            reason=DROPPED,
            explanation="the request was accepted and then ignored, as happens when access is lacking",
        )

    async def lookup(self, batch: Sequence[Intent[P]], call: Call) -> Mapping[str, Finding]:
        return {intent.key: await self._find(intent, call) for intent in batch}

    async def _find(self, intent: Intent[P], call: Call) -> Finding:
        if intent.operation.state in (State.SUCCEEDED, State.FAILED):
            return await self._find_settled(intent, call)
        if unchanged := self._already_so(intent):
            return unchanged
        try:
            found = self._progress(intent, await self._api.issue(call, intent.params.number))
        except NotVisible as gone:
            return Inconclusive(gone.reason, flag=Stuck.MISMATCH)
        return replace(found, reason=OBSERVED) if found else Absent()

    async def _find_settled(self, intent: Intent[P], call: Call) -> Finding:
        """A later change is someone else's. The issue is read only to notice that we have lost access."""
        try:
            await self._api.issue(call, intent.params.number)
        except NotVisible as gone:
            if not await self._api.was_removed(call, gone):
                return Inconclusive(gone.reason)
        return intent.as_settled() if intent.operation.state is State.SUCCEEDED else Absent()

    def _already_so(self, intent: Intent[P]) -> Succeeded | None:
        issue, number = intent.operation.before, str(intent.params.number)
        if not issue or "gone" in issue or self.missing(intent.params, issue):
            return None
        return Succeeded(
            outcome=Outcome.UNCHANGED, reference=number, url=issue["url"], confirmed=issue, after=issue
        )

    def _progress(self, intent: Intent[P], issue: Posting) -> Succeeded | None:
        """A whole or partial success, or None if the issue has gained none of the wanted values."""
        before, missing = intent.operation.before, self.missing(intent.params, issue.shown)
        if missing and (not before or set(self.missing(intent.params, before)) <= set(missing)):
            return None
        return Succeeded(
            outcome=Outcome.PARTIAL if missing else Outcome.DONE,
            reason=DROPPED if missing else None,
            reference=issue.reference,
            url=issue.url,
            confirmed=issue.shown,
            after=issue.shown,
        )


class Close(EditAction[IssueParams]):
    params = IssueParams
    description = "Close an issue."

    def summary(self, params: IssueParams) -> str:
        return f"the request to close issue #{params.number}"

    def wanted(self, params: IssueParams) -> list[str]:
        return ["closed"]

    def held(self, issue: Json) -> list[str]:
        return [issue["state"]]

    def phrase(self, parts: Sequence[str]) -> str:
        return "closed"

    def payload(self, intent: Intent[IssueParams]) -> Json:
        return {"state": "closed"}

    def inverse(self, intent: Intent[IssueParams]) -> Inverse | None:
        return Inverse("reopen_issue", {"number": intent.params.number})


class Assign(EditAction[AssignParams]):
    params = AssignParams
    description = "Add assignees to an issue. Those that it has already stay."
    param_roles = ParamRoles(person="assignees")

    def summary(self, params: AssignParams) -> str:
        return f"the request to assign issue #{params.number} to {join_names(params.assignees)}"

    def wanted(self, params: AssignParams) -> list[str]:
        return params.assignees

    def held(self, issue: Json) -> list[str]:
        return list(issue["assignees"])

    def phrase(self, parts: Sequence[str]) -> str:
        return f"assigned to {join_names(parts)}"

    def route(self, path: str) -> tuple[str, str]:
        return ("PATCH", path) if self._api.is_gitea else ("POST", f"{path}/assignees")

    def payload(self, intent: Intent[AssignParams]) -> Json:
        # Gitea can only replace the whole set.
        kept = (intent.operation.before or {}).get("assignees", []) if self._api.is_gitea else []
        return {"assignees": kept + lacking(intent.params.assignees, kept)}

    def inverse(self, intent: Intent[AssignParams]) -> Inverse | None:
        """Whoever was assigned already stays."""
        before = intent.operation.before
        added = self.missing(intent.params, before) if before else []
        return Inverse("unassign", {"number": intent.params.number, "assignees": added}) if added else None

    async def check(
        self, intent: Intent[AssignParams], in_flight: Sequence[Operation], call: Call
    ) -> Verdict:
        verdict = await super().check(intent, in_flight, call)
        if not (self._api.is_gitea and isinstance(verdict, Allowed)):
            return verdict
        # Gitea answers 500 for someone who cannot be assigned, which would stay unknown for good.
        users = await self._api.every(call, f"{self._api.repository}/assignees")
        if barred := lacking(self.missing(intent.params, verdict.facts), (user["login"] for user in users)):
            return Refused("not_assignable", f"{join_names(barred)} cannot be assigned in this repository")
        return verdict
