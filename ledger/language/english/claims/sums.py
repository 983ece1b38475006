"""Whether an amount is on record, or follows from those that are by a sum, a difference or a count."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import combinations

from ledger.language.facts import Amount, Path

# Enough numbers add up to anything, so only so many are combined.
_MOST_TERMS, _MOST_IN_A_SUM = 60, 6
_SCALE = 1000  # whole thousandths, which rounds off the error of a float


class Sums:
    """Two readings of an integer are never mixed in one sum."""

    def __init__(self, sources: Iterable[Sequence[Amount]], counts: Iterable[int] = ()) -> None:
        """Each source is one fact's amounts. `counts` are how many things they may be the price of."""
        self._counts = {1, *counts}
        columns: dict[tuple[int | None, Path], list[Amount]] = defaultdict(list)
        for number, amounts in enumerate(sources):
            columns[number, ()] = list(amounts) if len(amounts) < 4 else []  # an amount and its fee
            for each in amounts:
                columns[number, each.leaf.path].append(each)
                columns[None, each.leaf.path].append(each)
        readings = (
            tuple(tuple(round(each.readings[way] * _SCALE) for each in column) for column in columns.values())
            for way in (0, 1)
        )
        self._known = set[int]().union(*map(_derived, set(readings)))

    def __contains__(self, amount: Decimal) -> bool:
        return any(amount * _SCALE / count in self._known for count in self._counts)


def _derived(columns: Sequence[Sequence[int]]) -> set[int]:
    terms: dict[int, None] = {}
    known: set[int] = set()
    for column in columns:
        # Payments and refunds often share a column.
        sides = [each for each in column if each > 0], [-each for each in column if each < 0]
        terms |= dict.fromkeys(map(abs, (sum(column), *map(sum, sides), *column)))
        for side in sides:
            for size in range(3, len(side) if len(side) <= _MOST_IN_A_SUM else 0):
                known.update(map(sum, combinations(side, size)))
    for first, second in combinations(list(terms)[:_MOST_TERMS], 2):
        known.update((first + second, abs(first - second)))
    # Two things of one price are one term.
    known.update(2 * abs(each) for column in columns for each, times in Counter(column).items() if times > 1)
    return known.union(terms)
