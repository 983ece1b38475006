"""Which operations a verb or a list is about, and reading them from the store."""

import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from ledger.admin.staleness import require_revision as require_revision
from ledger.model.cards import StoredCard
from ledger.model.errors import InvalidRequest, suggest
from ledger.model.operation import Operation
from ledger.operations.context import Context
from ledger.operations.request import require_key
from ledger.store import Transaction, cards, operations
from ledger.store.operations import Choice

Keys = Mapping[str, int | None]  # each key, with the revision that the operator saw, if they give one
OnProgress = Callable[[str, int, int | None], None]  # takes a step's name, how many are done, and the total

PAGE = 500


@dataclass(frozen=True, kw_only=True)
class Selection(Choice):
    """Operations by key, by the filters of `Choice`, or by both. With neither, it is all of them."""

    keys: Keys | None = None  # an empty mapping selects nothing
    limit: int | None = None  # at most this many, oldest first

    @classmethod
    def of(cls, key: str, revision: int | None = None) -> Self:
        return cls(keys={key: revision})

    @property
    def is_filtered(self) -> bool:
        return self.limit is not None or any(True for _ in self.tests())

    @property
    def is_narrowed(self) -> bool:
        return self.keys is not None or self.is_filtered

    def require_narrowed(self) -> None:
        """For acts that cannot be undone, so that a forgotten argument does not reach the whole ledger."""
        if not self.is_narrowed:
            raise InvalidRequest("Select the operations, by their keys or by a filter.")


def pages(context: Context, selection: Selection) -> Iterator[list[Operation]]:
    """Oldest first. An unknown provider or key, or a revision that has moved on, raises at once."""
    require_provider(context, selection.provider)
    if selection.keys is None:
        return _filtered(context, selection)
    ids = context.store.read(_ids_as_seen, selection.keys)
    return filter(None, [context.store.read(operations.among, ids, selection)[: selection.limit]])


def count(context: Context, selection: Selection) -> int:
    if selection.keys is not None:
        return sum(map(len, pages(context, selection)))
    total = context.store.read(operations.count, selection)
    return total if selection.limit is None else min(total, selection.limit)


def pages_as_of_now(context: Context, selection: Selection) -> Iterator[list[Operation]]:
    """No more than match now, so that a long act ends though new operations keep coming."""
    if selection.keys is None:
        selection = replace(selection, limit=count(context, selection))
    return pages(context, selection)


def revisions(context: Context, selection: Selection) -> Keys:
    """The selected keys, each with its revision. Unknown keys stay in, for the caller to refuse."""
    if selection.keys is not None and not selection.is_filtered:
        return selection.keys
    return {each.key: each.revision for page in pages_as_of_now(context, selection) for each in page}


def card_pages(context: Context, size: int = PAGE, **filters: Any) -> Iterator[list[StoredCard]]:
    """Oldest first, by the filters of `cards.page`. Each page is a transaction of its own."""
    after = 0
    while page := context.store.read(cards.page, after, size, **filters):
        yield page
        after = page[-1].id


def require_provider(context: Context, name: str | None) -> None:
    """One that has left the settings still counts, while the ledger holds its operations."""
    known, store = context.registry.providers, context.store
    if not (name is None or name in known or store.read(operations.page, Choice(provider=name), limit=1)):
        raise InvalidRequest(f"There is no provider {name!r}.{suggest(name, known)}")


def _ids_as_seen(tx: Transaction, keys: Keys) -> set[int]:
    ids = set()
    for key, revision in keys.items():
        require_key(key)
        found = operations.require(tx, key)
        require_revision(found, revision, tx)
        ids.add(found.id)
    return ids


def _filtered(context: Context, selection: Selection) -> Iterator[list[Operation]]:
    """Each page is a transaction of its own, so a slow reader holds no snapshot."""
    after, left = 0, sys.maxsize if selection.limit is None else selection.limit
    while page := context.store.read(operations.page, selection, after=after, limit=min(PAGE, left)):
        yield page
        after, left = page[-1].id, left - len(page)
