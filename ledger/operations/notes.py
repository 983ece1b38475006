"""Turns what an executor returned into something that can be stored and judged."""

import time
from dataclasses import dataclass, fields, replace
from datetime import datetime, timedelta
from typing import Generic, Literal, TypeVar

from ledger.actions import Call, Finding, Inconclusive, Trouble, Undecided, Verdict
from ledger.model.cleaning import Cleaner
from ledger.model.operation import Evidence, Json

T = TypeVar("T", bound=Finding | Verdict)

_NAMES = {"NotSent": "not_sent", "NeedsApproval": "needs_approval"}


@dataclass(frozen=True, slots=True)
class Note(Generic[T]):
    """A finding or a verdict, with the requests that led to it."""

    step: Literal["check", "submit", "lookup"]
    result: T
    exchanges: list[Json]
    cleaned: bool
    began: float

    @property
    def name(self) -> str:
        kind = type(self.result).__name__
        return _NAMES.get(kind, kind.lower())

    def evidence(self, now: datetime, by: str, *, late: bool = False) -> Evidence:
        return Evidence(
            at=now - timedelta(seconds=time.monotonic() - self.began),
            step=self.step,
            by=by,
            finding=self.name,
            detail=_filled(self.result),
            exchanges=self.exchanges,
            cleaned=self.cleaned,
            late=late,
        )


def note_finding(step: Literal["submit", "lookup"], answer: object, call: Call) -> Note[Finding]:
    if isinstance(answer, Trouble):
        answer = Inconclusive(answer.reason)
    return _note(step, answer if isinstance(answer, Finding) else Inconclusive("executor_fault"), call)


def note_verdict(answer: object, call: Call) -> Note[Verdict]:
    if isinstance(answer, Trouble):
        answer = Undecided(answer.reason)
    return _note("check", answer if isinstance(answer, Verdict) else Undecided("executor_fault"), call)


def _note(step: Literal["check", "submit", "lookup"], result: T, call: Call) -> Note[T]:
    cleaner = Cleaner()
    foreign = {name: value for name, value in _filled(result).items() if name not in ("outcome", "flag")}
    values = {name: cleaner.json(value) for name, value in foreign.items()}
    if "reference" in values:
        values["reference"] = str(values["reference"])
    exchanges = cleaner.json([_filled(exchange) for exchange in call.exchanges])
    return Note(step, replace(result, **values), exchanges, cleaner.changed, call.began)


def _filled(value: object) -> Json:
    pairs = ((field.name, getattr(value, field.name)) for field in fields(value))  # type: ignore[arg-type]
    return {name: item for name, item in pairs if item is not None}
