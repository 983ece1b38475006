"""Why an operation is flagged, with the evidence that a person needs to act on the flag. Pure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from ledger.actions.targets import differing_parts
from ledger.admin.entries import finding_in_words
from ledger.admin.readable import Field, Reader, as_line
from ledger.model.operation import Evidence, Json, Operation, StoredWebhook
from ledger.model.states import TARGET_CHANGED, State, Stuck
from ledger.operations.paused_queue import HELD
from ledger.receipts.cards import sentence

_MOST_RECORDS = 20
_WORDS = {
    Stuck.NOT_FOUND: (
        "The provider answers, and has no record of it.",
        "Look in the provider's own records. Then resend it, or resolve it as you find it.",
    ),
    Stuck.LOOKUP_ERRORS: (
        "Lookups get no usable answer.",
        "It may have gone through, so do not make it by hand. Reconcile once the provider answers.",
    ),
    Stuck.OVERDUE: (
        "It is taking longer than it should.",
        "Look in the provider's own records. Snooze it if it is only slow, or else settle it below.",
    ),
    Stuck.NO_EXECUTOR: (
        "The workers' settings lack its action.",
        "Give the workers the provider's settings, or `trueup retarget` it if the provider was renamed.",
    ),
    Stuck.MISMATCH: (
        "The provider's record differs from what was asked.",
        "Compare it with the provider's own records, and resolve it as you find it.",
    ),
    Stuck.DUPLICATE: (
        "It may have been done more than once.",
        "Undo each effect but one at the provider. Then resolve it, to lower the flag.",
    ),
    Stuck.UNRECOGNISED_STATUS: (
        "The provider reports a status that is not known here.",
        "Find out what the status means, and resolve it as you find it.",
    ),
    Stuck.CONTRADICTED: (
        "The provider contradicts what was on record.",
        "Make sure that the person knows how it really stands. Then resolve it, to lower the flag.",
    ),
}
_MOVED = (
    "The settings point at another target than the one that it was meant for.",
    "Put the settings back, or `trueup retarget` it. Until then it is neither sent nor looked up.",
)
_UNSENT = (
    "It has waited too long to be sent.",
    "See whether a pause, an outage or the bot holds it up. Cancel it if it is no longer wanted.",
)
_TOO_OLD = (
    "A pause held it for longer than a request may wait.",
    "Send or fail all that are too old with `trueup resume`, or on the page of pauses. Or cancel this one.",
)
_BASES = {"operator": "an operator's word", "report": "a report", "evidence": "the provider's answer"}


@dataclass(frozen=True)
class Compared:
    name: str
    ours: str | None  # None where that side does not say
    theirs: str | None
    differs: bool


@dataclass(frozen=True)
class ProviderRecord:
    reference: str
    summary: str
    seen_at: datetime | None = None
    on_receipt: bool = False  # it is the operation's own reference
    values: list[Field] = field(default_factory=list)


@dataclass(frozen=True)
class Concern:
    flag: Stuck
    since: datetime | None
    headline: str
    advice: str
    sides: tuple[str, str] | None = None  # the headings of `ours` and `theirs`
    compared: list[Compared] = field(default_factory=list)
    records: list[ProviderRecord] = field(default_factory=list)  # those of a duplicate
    answer: list[Field] = field(default_factory=list)  # the provider's own, if the executor named no fields


@dataclass(frozen=True)
class Case:
    """What is stored about one operation, oldest first."""

    operation: Operation
    evidence: Sequence[Evidence]
    webhooks: Sequence[StoredWebhook]
    events: Sequence[Any]
    target: Json  # what its provider's settings point at now
    reader: Reader
    wire: Reader

    def concern(self) -> Concern | None:
        if not (flag := self.operation.stuck):
            return None
        raised = [row.time for row in self.events if row.type == "trueup.notice.stuck"]
        (headline, advice), shown = _WORDS[flag], dict[str, Any]()
        if flag is Stuck.DUPLICATE:
            shown = {"records": self._duplicates()}
        elif flag is Stuck.CONTRADICTED:
            shown = {"sides": ("Was on record", "The provider says"), "compared": self._contradiction()}
        elif flag is Stuck.MISMATCH and self.operation.moved:
            headline, advice = _MOVED
            shown = {"sides": ("When it was asked for", "In the settings now"), "compared": self._targets()}
        elif flag is Stuck.OVERDUE and self.operation.state is State.REQUESTED:
            headline, advice = _TOO_OLD if self.operation.reason == HELD else _UNSENT
        elif flag is not Stuck.NO_EXECUTOR and (cause := self._cause_of(flag)):
            headline, shown = sentence(finding_in_words(cause)), self._both_sides(cause)
        return Concern(flag, max(raised, default=None), headline, advice, **shown)

    def others(self) -> list[ProviderRecord]:
        """What else stood on its subject, when a lookup last found nothing of its own there."""
        answered = [e for e in self.evidence if e.step == "lookup" and e.finding != "inconclusive"]
        return [
            ProviderRecord(str(each["reference"]), str(each["summary"]), entry.at)
            for entry in answered[-1:]
            for each in entry.detail.get("others", ())[:_MOST_RECORDS]
        ]

    def _cause_of(self, flag: Stuck) -> Evidence | None:
        """A changed target raises the same flag as a record that differs, and may have been put back."""
        raising = (each for each in reversed(self.evidence) if each.detail.get("flag") == flag)
        return next((each for each in raising if each.detail.get("reason") != TARGET_CHANGED), None)

    def _duplicates(self) -> list[ProviderRecord]:
        """A second one shows in a `Duplicated` finding, or as another reference in any answer."""
        own = self.operation.reference
        first_seen: dict[str, datetime | None] = {}
        named = [(e.at, e.detail.get("references") or [e.detail.get("reference")]) for e in self.evidence]
        named += [(each.at, [each.reference]) for each in self.webhooks]
        for at, references in sorted(named, key=lambda pair: pair[0]):
            first_seen |= {str(each): at for each in references if each and str(each) not in first_seen}
        known = dict.fromkeys(filter(None, [own, *first_seen, *(self.operation.duplicates)]))
        return [
            ProviderRecord(each, as_line(values), first_seen.get(each), each == own, values)
            for each in list(known)[:_MOST_RECORDS]
            for values in [self._described(each)]
        ]

    def _described(self, reference: str) -> list[Field]:
        answers = [each.get("answer") for entry in self.evidence for each in entry.exchanges]
        for record in _objects([*answers[::-1], *(each.record for each in self.webhooks[::-1])]):
            if reference in (str(record.get("id")), record.get("reference")):
                plain = {n: v for n, v in record.items() if v and not isinstance(v, dict | list)}
                return self.wire.fields(
                    {n: v for n, v in plain.items() if n not in ("id", "reference", "object")}
                )
        return []

    def _both_sides(self, cause: Evidence) -> Json:
        found, asked = cause.detail.get("found"), cause.detail.get("asked") or self.operation.requested
        if not (isinstance(found, dict) and isinstance(asked, dict)):
            found, answers = {}, [each.get("answer") for each in cause.exchanges[-1:]]
            return {"answer": self.wire.fields(answers[0]) if answers else []}
        ours, theirs = ({f.name: _text(f) for f in self.reader.fields(side)} for side in (asked, found))
        compared = [
            Compared(name, ours.get(name), theirs.get(name), ours.get(name, said) != said)
            for name in ours | theirs
            for said in [theirs.get(name, ours.get(name))]
        ]
        return {"sides": ("Asked", "The provider has"), "compared": compared}

    def _targets(self) -> list[Compared]:
        """Only digests are kept, since an address may hold a secret."""
        bound = self.operation.target or {}
        return [
            Compared(name, f"fingerprint {bound[name]}", f"fingerprint {self.target[name]}", True)
            for name in differing_parts(bound, self.target)
        ]

    def _contradiction(self) -> list[Compared]:
        operation = self.operation
        clear = [e for e in self.evidence if e.finding in ("absent", "succeeded", "pending", "failed")]
        # With no correction, the record still stands and the provider cannot find what it names.
        missing = bool(clear) and clear[-1].finding == "absent" and operation.state is not State.FAILED
        was = operation.outcome if missing else operation.corrects or operation.outcome
        ours, theirs = {"outcome": was.replace("_", " ")}, {"outcome": "no record of it"}
        if then := [row for row in self.events if row.data["receipt"]["outcome"] == was]:
            old = then[-1].data["receipt"]
            since = next(row.time for row in then if row.data["receipt"]["text"] == old["text"])
            ours |= {"reference": old["reference"], "rests on": _BASES.get(old.get("basis"), "")}
            ours |= {"as of": f"{since:%Y-%m-%d %H:%M:%S}Z", "sentence": old["text"]}
        if not missing:
            theirs = {"outcome": operation.outcome.replace("_", " "), "sentence": operation.text}
            theirs["reference"] = operation.reference or ""
        if said := next((e for e in reversed(clear) if missing or e.finding != "absent"), None):
            theirs |= {"rests on": finding_in_words(said), "as of": f"{said.at:%Y-%m-%d %H:%M:%S}Z"}
        return [
            Compared(name, ours.get(name) or None, theirs.get(name) or None, name == "outcome")
            for name in ours | theirs
            if ours.get(name) or theirs.get(name)
        ]


def _text(value: Field) -> str:
    return as_line(value.items) or value.text


def _objects(value: Any) -> Iterator[Json]:
    if isinstance(value, dict):
        yield value
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _objects(each)
