"""Checks every row, and only then writes, in transactions short enough to run beside a live bot."""

import contextlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import BinaryIO, NamedTuple

from ledger.cards import adoption as card_adoption
from ledger.model.cards import StoredCard
from ledger.model.operation import Operation
from ledger.operations import intake
from ledger.operations.adoption import Adoption
from ledger.operations.context import Context
from ledger.store import Transaction, cards, operations
from ledger.store.staging import Staging
from worker.importing import files
from worker.importing.options import BadValue, Options, Problem, fold
from worker.importing.rows import Draft, Drafter

BATCH = 100
LISTED = 10


class Staged(NamedTuple):
    line: int
    draft: Draft

    @property
    def name(self) -> str:
        """Also the lock that a live bot takes to add the same key."""
        return f"{'key' if isinstance(self.draft, Operation) else 'card'}/{self.draft.key}"


@dataclass
class Report:
    """`operations` and `cards` count by state what was imported, or in a dry run what would be."""

    dry_run: bool
    finished: bool = False
    encoding: str | None = None
    rows: int = 0
    imported: int = 0
    skipped: int = 0
    operations: Counter[str] = field(default_factory=Counter)
    cards: Counter[str] = field(default_factory=Counter)
    bad_rows: int = 0
    problems: list[Problem] = field(default_factory=list)

    def refuse(self, problem: Problem) -> None:
        self.bad_rows += 1
        # A fault of a whole column is listed once, so that it does not crowd out the others.
        said = any((each.column, each.message) == (problem.column, problem.message) for each in self.problems)
        if not said and len(self.problems) < LISTED:
            self.problems.append(problem)

    def count(self, new: Sequence[Draft], skipped: int) -> None:
        self.imported += len(new)
        self.skipped += skipped
        for draft in new:
            (self.operations if isinstance(draft, Operation) else self.cards)[draft.state.value] += 1


@dataclass
class Importer:
    """Fills in `report` as it goes, so that it is true of an import that is cut short."""

    context: Context
    options: Options
    report: Report
    on_progress: Callable[[str, int, int | None], None] = lambda step, done, total: None

    def run(self, file: BinaryIO) -> None:
        with contextlib.closing(Staging[Staged]()) as staging:
            total = self._stage(file, staging)
            for number, batch in enumerate(staging.batches(BATCH)):
                self.on_progress("Comparing", number * BATCH, total)
                new, conflicts = self.context.store.read(_compare, batch)
                for conflict in conflicts:
                    self.report.refuse(conflict)
                if self.report.dry_run:
                    self.report.count(new, len(batch) - len(new) - len(conflicts))
            if not (self.report.bad_rows or self.report.dry_run):
                self._write(staging, total)
        self.report.problems.sort(key=lambda problem: problem.line)
        self.report.finished = not self.report.bad_rows

    def _stage(self, file: BinaryIO, staging: Staging[Staged]) -> int:
        report, total = self.report, 0
        drafter = Drafter(self.context, self.options, self.context.store.read(lambda tx: tx.now))
        report.encoding = self.options.encoding or files.choose_encoding(file)
        for row in files.read_rows(file, report.encoding, self.options):
            if report.rows % BATCH == 0:
                self.on_progress("Checking", report.rows, None)
            report.rows += 1
            if isinstance(row, Problem):
                report.refuse(row)
                continue
            try:
                staged = Staged(row.line, drafter.draft(row))
            except BadValue as error:
                column = error.column and row.headings.get(fold(error.column), error.column)[:40]
                report.refuse(Problem(row.line, column, str(error)))
                continue
            if (earlier := staging.add(staged.name, staged)) is None:
                total += 1
            elif fields := _differences(earlier.draft, staged.draft) or _other_facts(
                earlier.draft, staged.draft
            ):
                report.refuse(_conflict(staged, f"Line {earlier.line}", fields))
            else:
                report.skipped += 1
        return total

    def _write(self, staging: Staging[Staged], total: int) -> None:
        store = self.context.store
        adoption = Adoption(self.context, store.read(lambda tx: tx.now))

        def write(tx: Transaction, batch: list[Staged]) -> tuple[list[Draft], list[Problem]]:
            tx.lock(*sorted(staged.name for staged in batch))
            new, conflicts = _compare(tx, batch)  # again: a live bot may have used a key meanwhile
            if not conflicts:
                adoption.adopt(tx, [draft for draft in new if isinstance(draft, Operation)])
                for card in (draft for draft in new if isinstance(draft, StoredCard)):
                    card_adoption.adopt(tx, self.context, card)
            return new, conflicts

        for number, batch in enumerate(staging.batches(BATCH)):
            self.on_progress("Importing", number * BATCH, total)
            with store.sharing():
                new, conflicts = store.write(write, batch)
                if conflicts:
                    self.report.refuse(conflicts[0])
                    return
                self.report.count(new, len(batch) - len(new))


def _compare(tx: Transaction, batch: Sequence[Staged]) -> tuple[list[Draft], list[Problem]]:
    """The rows that the ledger lacks, and those whose key it holds for something else."""
    keys = [staged.draft.key for staged in batch]
    known_operations, known_cards = operations.find_each(tx, keys), cards.find_each(tx, keys)
    new, conflicts = [], []
    for staged in batch:
        draft = staged.draft
        known = (known_operations if isinstance(draft, Operation) else known_cards).get(draft.key)
        if known is None:
            new.append(draft)
        elif fields := _differences(known, draft):
            conflicts.append(_conflict(staged, "The ledger", fields))
    return new, conflicts


def _differences(known: Draft, draft: Draft) -> list[str]:
    if isinstance(known, Operation) and isinstance(draft, Operation):
        return intake.differences(known, draft)
    if isinstance(known, StoredCard) and isinstance(draft, StoredCard):
        return card_adoption.differences(known, draft)
    return ["kind"]


def _other_facts(earlier: Draft, draft: Draft) -> list[str]:
    """The ledger may have moved on from a row. One file that says two things cannot be right."""
    names = (
        ("state", "reference", "conversation") if isinstance(draft, Operation) else ("answer", "conversation")
    )
    return [name for name in names if getattr(earlier, name) != getattr(draft, name)]


def _conflict(staged: Staged, place: str, fields: Sequence[str]) -> Problem:
    message = f"{place} already has the key {staged.draft.key!r}, with a different {', '.join(fields)}."
    return Problem(staged.line, fields[0], message)
