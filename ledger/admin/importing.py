"""Checks every row, and only then writes, in transactions short enough to run beside a live bot."""

import contextlib
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple, TypeAlias

from ledger.actions.registry import Registry
from ledger.admin.selection import OnProgress
from ledger.cards import adoption as card_adoption
from ledger.model.cards import StoredCard
from ledger.model.operation import Operation, replace
from ledger.model.states import State
from ledger.operations import adoption, intake
from ledger.operations.context import Context
from ledger.operations.request import Request as Request
from ledger.operations.request import is_key as is_key
from ledger.operations.request import require_key as require_key
from ledger.operations.request import require_name as require_name
from ledger.store import Transaction, cards, operations
from ledger.store.staging import Staging

Draft: TypeAlias = Operation | StoredCard

# On SQLite a bot waits for a whole batch. On PostgreSQL each row takes up to two of a few thousand locks.
BATCH = 500
_BATCH_BYTES = 250_000  # of notes, so that large rows hold neither more memory nor the ledger for longer
LISTED = 10
_COMPARED = ("action", "requested", "reference", "conversation")
_compared = attrgetter(*_COMPARED)


@dataclass(frozen=True)
class BadRow:
    line: int
    column: str | None
    message: str

    def __str__(self) -> str:
        return f"Line {self.line}{f', column {self.column}' if self.column else ''}: {self.message}"


class DraftedRow(NamedTuple):
    line: int
    draft: Draft
    exported: bool = False  # from a provider's own export, where the reference says which write it is
    rekeyed: bool = False

    @property
    def reference(self) -> str | None:
        return self.draft.reference if self.exported and isinstance(self.draft, Operation) else None

    def beside(self, holder: Draft | None) -> "DraftedRow":
        """A record that carries the key of another is a write of its own, and goes under its reference."""
        held = holder.reference if isinstance(holder, Operation) else None
        if (
            held is None
            or not isinstance(self.draft, Operation)
            or self.reference in (None, held, self.draft.key)
        ):
            return self
        return self._replace(draft=replace(self.draft, key=str(self.reference)), rekeyed=True)

    @property
    def name(self) -> str:
        """Also the lock that a live bot takes to add the same key."""
        return f"{'key' if isinstance(self.draft, Operation) else 'card'}/{self.draft.key}"


@dataclass
class ImportReport:
    """`operations` and `cards` count by state what was imported, or in a dry run what would be."""

    dry_run: bool
    finished: bool = False
    encoding: str | None = None
    rows: int = 0
    imported: int = 0
    skipped: int = 0
    operations: Counter[str] = field(default_factory=Counter)
    cards: Counter[str] = field(default_factory=Counter)
    exported: Counter[str] = field(default_factory=Counter)  # by currency, the money in rows of an export
    rekeyed: int = 0
    bad_rows: int = 0
    problems: list[BadRow] = field(default_factory=list)

    def refuse(self, problem: BadRow) -> None:
        self.bad_rows += 1
        # A fault of a whole column is listed once, so that it does not crowd out the others.
        said = any((each.column, each.message) == (problem.column, problem.message) for each in self.problems)
        if not said and len(self.problems) < LISTED:
            self.problems.append(problem)

    def count(self, new: Sequence[DraftedRow], skipped: int) -> None:
        self.imported += len(new)
        self.skipped += skipped
        for _, draft, exported, rekeyed in new:
            self.rekeyed += rekeyed
            if exported and isinstance(draft, Operation) and draft.currency:
                self.exported[draft.currency] += draft.amount or 0
            (self.operations if isinstance(draft, Operation) else self.cards)[str(draft.state)] += 1


def import_rows(
    context: Context, rows: Iterable[DraftedRow | BadRow], report: ImportReport, on_progress: OnProgress
) -> None:
    """Fills in `report` as it goes, so that it is true of an import that is cut short."""
    with contextlib.closing(Staging[DraftedRow]()) as staging:
        total = 0
        for batch in _without_repeats(rows, staging, report, on_progress):
            new, conflicts = context.store.read(_compare, context.registry, batch)
            for conflict in conflicts:
                report.refuse(conflict)
            report.count(new if report.dry_run else [], len(batch) - len(new) - len(conflicts))
            if new and not (report.bad_rows or report.dry_run):
                staging.keep(new)
                total += len(new)
        if total and not report.bad_rows:
            _adopt(context, staging.batches(), report, lambda done: on_progress("Importing", done, total))
    report.problems.sort(key=lambda problem: problem.line)
    report.finished = not report.bad_rows


def _without_repeats(
    rows: Iterable[DraftedRow | BadRow],
    staging: Staging[DraftedRow],
    report: ImportReport,
    on_progress: OnProgress,
) -> Iterator[list[DraftedRow]]:
    """The first good row of each key, in batches. The others are counted in `report`."""
    batch, start = list[DraftedRow](), 0
    for row in rows:
        if report.rows % BATCH == 0:
            on_progress("Checking", report.rows, None)
        report.rows += 1
        if isinstance(row, BadRow):
            report.refuse(row)
            continue
        first, earlier = row, _earlier(staging, row)
        if earlier and (first := row.beside(earlier.draft)) is not row:
            earlier = _earlier(staging, first)
        if earlier is None:
            batch.append(first)
        elif fields := _differences(earlier.draft, row.draft) or _other_facts(earlier.draft, row.draft):
            report.refuse(_conflict(row, f"Line {earlier.line}", fields))
        else:
            report.skipped += 1
        if len(batch) == BATCH or staging.noted - start > _BATCH_BYTES:
            yield batch
            batch, start = [], staging.noted
    if batch:
        yield batch


def _earlier(staging: Staging[DraftedRow], row: DraftedRow) -> DraftedRow | None:
    """The row that first had its key. Of an operation, only what the two are compared by is kept."""
    draft = row.draft
    if isinstance(draft, StoredCard):
        found: DraftedRow | None = staging.note(row.name, row)
        return found
    if not (noted := staging.note(row.name, (row.line, str(draft.state), _compared(draft)))):
        return None
    line, state, facts = noted
    return DraftedRow(line, replace(draft, state=State(state), **dict(zip(_COMPARED, facts, strict=True))))


def _adopt(
    context: Context,
    batches: Iterable[list[DraftedRow]],
    report: ImportReport,
    on_done: Callable[[int], None],
) -> None:
    adopter, done = adoption.Adoption(context, context.store.read(lambda tx: tx.now)), 0
    free_since = time.monotonic()
    for staged in batches:
        on_done(done)
        batch = [
            DraftedRow(line, adopter.prepare(draft) if isinstance(draft, Operation) else draft, *marks)
            for line, draft, *marks in staged
        ]
        with context.store.sharing(gap=time.monotonic() - free_since):
            new, conflicts = context.store.write(_write, adopter, batch)
            if conflicts:
                report.refuse(conflicts[0])
                return
            report.count(new, len(batch) - len(new))
            adopter.count(row.draft for row in new if isinstance(row.draft, Operation))
        done, free_since = done + len(batch), time.monotonic()


def _write(
    tx: Transaction, adopter: adoption.Adoption, batch: list[DraftedRow]
) -> tuple[list[DraftedRow], list[BadRow]]:
    tx.lock(*sorted({row.name for row in batch} | {f"key/{each}" for each in _references(batch)}))
    # Again, since a live bot may have used a key meanwhile.
    new, conflicts = _compare(tx, adopter.context.registry, batch)
    if not conflicts:
        adopter.adopt(tx, [row.draft for row in new if isinstance(row.draft, Operation)])
        card_adoption.adopt(
            tx, adopter.context, [row.draft for row in new if isinstance(row.draft, StoredCard)]
        )
    return new, conflicts


def _references(batch: Sequence[DraftedRow]) -> list[str]:
    return [row.reference for row in batch if row.exported and row.reference]


def _compare(
    tx: Transaction, registry: Registry, batch: Sequence[DraftedRow]
) -> tuple[list[DraftedRow], list[BadRow]]:
    """The rows that the ledger lacks, and those whose key it holds for something else."""
    keys = [row.draft.key for row in batch if isinstance(row.draft, Operation)]
    card_keys = [row.draft.key for row in batch if isinstance(row.draft, StoredCard)]
    references = _references(batch)
    known_operations = operations.find_each(tx, {*keys, *references}) if keys else {}
    known_cards = cards.find_each(tx, card_keys) if card_keys else {}
    if not (known_operations or known_cards or references):
        return list(batch), []
    held = {(each.action, each.reference): each for each in operations.with_references(tx, references)}
    new, conflicts = [], []
    for given in batch:
        row = given.beside(known_operations.get(given.draft.key))
        draft = row.draft
        known = (known_operations if isinstance(draft, Operation) else known_cards).get(draft.key)
        if row.reference and isinstance(draft, Operation):
            known = held.get((draft.action, row.reference), known)
        if known is None:
            new.append(row)
            if isinstance(draft, Operation):
                known_operations[draft.key] = held[draft.action, draft.reference] = draft
        elif _is_another_action(registry, known, draft):
            conflicts.append(_conflict(row, "The ledger", ["action"]))
        elif fields := (_other_money if row.exported else _differences)(known, draft):
            conflicts.append(_conflict(row, "The ledger", fields))
    return new, conflicts


def _is_another_action(registry: Registry, known: Draft, draft: Draft) -> bool:
    """Its provider may have been renamed since."""
    if not (isinstance(known, Operation) and isinstance(draft, Operation)):
        return False
    return known.verb != draft.verb or not registry.belongs_to(known, draft.provider)


def _other_money(known: Draft, draft: Draft) -> list[str]:
    """An export may name the subject in another way. What Trueup sent itself is for a lookup to judge."""
    names = ("amount", "currency") if getattr(known, "imported", False) else ()
    return [name for name in names if getattr(known, name) != getattr(draft, name)]


def _differences(known: Draft, draft: Draft) -> list[str]:
    if isinstance(known, Operation) and isinstance(draft, Operation):
        return intake.differences(known, draft)
    if isinstance(known, StoredCard) and isinstance(draft, StoredCard):
        return card_adoption.differences(known, draft)
    return ["kind"]


def _other_facts(earlier: Draft, draft: Draft) -> list[str]:
    """The ledger may have moved on from a row. One file that says two things cannot be right."""
    names = (
        ("action", "state", "reference", "conversation")
        if isinstance(draft, Operation)
        else ("answer", "conversation")
    )
    return [name for name in names if getattr(earlier, name) != getattr(draft, name)]


def _conflict(row: DraftedRow, place: str, fields: Sequence[str]) -> BadRow:
    message = f"{place} already has the key {row.draft.key!r}, with a different {', '.join(fields)}."
    return BadRow(row.line, fields[0], message)
