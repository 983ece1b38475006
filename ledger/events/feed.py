"""The feed: every event, in one order, behind a cursor that skips nothing."""

import re

from ledger.events.format import Event
from ledger.model.errors import InvalidRequest
from ledger.store import Store, Transaction, deliveries, events

_PUBLISH_BATCH = 5000


def publish(store: Store) -> None:
    """Puts committed events on the feed. Readers do it too, so the feed works with no worker running."""
    if store.read(events.any_unpublished):
        while store.write(events.publish_committed, _PUBLISH_BATCH) == _PUBLISH_BATCH:
            pass


def read(store: Store, after: str | int | None, limit: int) -> list[Event]:
    position = parse_cursor(after)
    if not isinstance(limit, int) or limit < 1:
        raise InvalidRequest("The limit must be a whole number, 1 or more.")
    publish(store)
    return store.read(_page, position, limit)


def read_dead(store: Store, after: str | int | None, limit: int) -> list[Event]:
    """The events that some receiver never took."""

    def page(tx: Transaction) -> list[Event]:
        rows = events.at(tx, deliveries.dead(tx, parse_cursor(after) or 0, limit))
        return [Event.from_row(row, tx.source) for row in rows]

    return store.read(page)


def parse_cursor(cursor: str | int | None) -> int | None:
    if cursor is None or cursor == "":
        return None
    if not re.fullmatch(r"0{0,20}[0-9]{1,18}", str(cursor)):
        raise InvalidRequest("A cursor is the `sequence` of the last event that you handled.")
    return int(cursor)


def _page(tx: Transaction, position: int | None, limit: int) -> list[Event]:
    rows = events.after(tx, position, limit)
    # Asked after the rows were read, so that a prune in between is noticed.
    if position is not None and position < (pruned := events.pruned_to(tx)):
        raise InvalidRequest(
            f"Events after the cursor {position} were pruned. To go on without them, read after {pruned}."
        )
    # After a restored backup, waiting for the feed to catch up with the cursor would skip events silently.
    if position and not rows and position > (last := events.last_position(tx)):
        raise InvalidRequest(
            f"The cursor {position} is past the feed's end ({last}). Is it another ledger's?"
        )
    return [Event.from_row(row, tx.source) for row in rows]
