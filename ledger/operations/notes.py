"""Turns what an executor returned into something that can be stored and judged."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Generic, Literal, TypeVar

from ledger.actions import Call, Exchange, Finding, Inconclusive, Trouble, Undecided, Verdict
from ledger.model.cleaning import MAX_NAME, Cleaner, is_clean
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
    finding = answer if isinstance(answer, Finding) else Inconclusive("executor_fault")
    return _note(step, finding, call.exchanges, call.began)


def note_listed(finding: Finding, page: Exchange, at: float) -> Note[Finding]:
    return _note("lookup", finding, [page], at)


def note_verdict(answer: object, call: Call) -> Note[Verdict]:
    if isinstance(answer, Trouble):
        answer = Undecided(answer.reason)
    verdict = answer if isinstance(answer, Verdict) else Undecided("executor_fault")
    return _note("check", verdict, call.exchanges, call.began)


def _note(
    step: Literal["check", "submit", "lookup"], result: T, exchanges: Sequence[Exchange], began: float
) -> Note[T]:
    foreign = {name: value for name, value in _filled(result).items() if name not in ("outcome", "flag")}
    asked = [_filled(exchange) for exchange in exchanges]
    reference = foreign.get("reference", "")
    if type(reference) is str and len(reference) <= MAX_NAME and is_clean([foreign, asked]):
        return Note(step, result, asked, False, began)
    cleaner = Cleaner()
    values = {name: cleaner.json(value) for name, value in foreign.items()}
    if "reference" in values:
        values["reference"] = str(values["reference"])
        if len(values["reference"]) > MAX_NAME:  # no index could hold it, and a part of it names nothing
            values["reference"], cleaner.changed = None, True
    asked = cleaner.json(asked)
    return Note(step, replace(result, **values), asked, cleaner.changed, began)


def _filled(value: object) -> Json:
    return {name: item for name, item in vars(value).items() if item is not None}
