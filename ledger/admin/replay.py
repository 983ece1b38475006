"""Makes dead and waiting deliveries due now, and enables receivers. It sends nothing itself."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ledger.admin.deliveries import choose_receivers
from ledger.admin.selection import Selection, require_revision, revisions
from ledger.events import feed
from ledger.events.format import owner_of, topic_of
from ledger.model.acts import Who
from ledger.model.deliveries import ReceiverState
from ledger.model.errors import InvalidRequest, NotFound
from ledger.operations.context import Context
from ledger.operations.request import require_key
from ledger.store import Transaction, acts, cards, deliveries, events, operations, replays
from ledger.store.replays import TopicEvent

_BATCH = 200
_POLL_SECONDS = 0.05


@dataclass(frozen=True)
class Replayed:
    receiver: str
    replayed: int  # dead ones that are due again
    skipped: int
    busy: int  # still dead, because a courier did not let go of their topics in time
    released: int = 0  # waiting ones that are due now
    enabled: bool = False  # a 410 had disabled the receiver
    paused: bool = False  # so nothing goes until announcements are resumed
    dry_run: bool = False

    @property
    def text(self) -> str:
        parts = [
            f"{self.receiver}: {self.replayed:,} due again, {self.skipped:,} skipped as overtaken, "
            f"{self.released:,} released from waiting.",
            self.enabled and f"The receiver {'would be' if self.dry_run else 'is'} enabled again.",
            self.busy and f"{self.busy:,} left dead behind a delivery under way: run it again.",
            self.paused and "Nothing goes until announcements are resumed.",
        ]
        return " ".join(part for part in parts if isinstance(part, str))


def replay(
    context: Context,
    who: Who,
    selection: Selection,
    receiver: str | None = None,
    *,
    everything: bool = False,
    dry_run: bool = False,
    patience: float = 30,
    position: int | None = None,
) -> list[Replayed]:
    """One result for each receiver. A key may also be a card's.

    `position` names one message, and takes the others of its operation or card along, to keep their order.
    With `everything`, even what a newer message has overtaken goes again.
    Whether an event is overtaken cannot be told while a newer one is being sent, so such a topic is waited
    for, up to `patience` seconds.
    """
    store = context.store
    if not (names := choose_receivers(context.settings, receiver)):
        raise InvalidRequest("No receiver is configured, so there is nobody to replay to.")
    keys = revisions(context, selection) if selection.is_narrowed else {}
    chosen = {topic for key, seen in keys.items() for topic in store.read(_topics_of, key, seen)}
    if position is not None:
        chosen.add(store.read(_topic_at, position))
    narrowed = selection.is_narrowed or position is not None
    feed.publish(store)

    def batch(tx: Transaction, name: str, topics: list[str]) -> dict[str, tuple[int, int]]:
        idle = topics if dry_run else replays.lock_idle_topics(tx, name, topics)
        counts, revived, skipped = dict.fromkeys(idle, (0, 0)), set[int](), set[int]()
        for topic, history in replays.histories(tx, name, idle).items():
            late = set() if everything else _overtaken(history)
            again = {each.position for each in history if each.state == "dead"} - late
            counts[topic] = len(again), len(late)
            revived |= again
            skipped |= late
        if not dry_run:
            replays.skip_locked(tx, name, skipped)
            replays.revive_locked(tx, name, revived, [topic for topic in counts if counts[topic][0]])
            done = [
                (owner_of(topic, "operation"), who.act("replay", tx.now, to=name, due=due, skipped=left))
                for topic, (due, left) in counts.items()
                if due or left
            ]
            acts.add(tx, done)
        return counts

    def one(name: str) -> Replayed:
        dead = store.read(replays.dead_by_topic, name)
        if narrowed:
            dead = {topic: number for topic, number in dead.items() if topic in chosen}
        # Counted first and released last, so that nothing overtakes a dead one before it is revived.
        early, shut_in = store.read(_count_waiting, name, chosen if narrowed else None)
        counts: dict[str, tuple[int, int]] = {}
        give_up = time.monotonic() + patience
        while True:
            left = [topic for topic in dead if topic not in counts]
            for start in range(0, len(left), _BATCH):
                counts |= (store.read if dry_run else store.write)(batch, name, left[start : start + _BATCH])
            busy = sum(number for topic, number in dead.items() if topic not in counts)
            if not busy or time.monotonic() >= give_up:
                break
            time.sleep(_POLL_SECONDS)
        result = Replayed(name, sum(n for n, _ in counts.values()), sum(n for _, n in counts.values()), busy)
        # To send one message is to try the receiver, and so to let go all that it kept waiting.
        opens = bool(
            not narrowed or result.replayed or early or store.read(deliveries.count_due, name, chosen)
        )
        result = replace(result, released=early + shut_in * opens, dry_run=dry_run)
        return (store.read if dry_run else store.write)(release, result, opens=opens)

    def release(tx: Transaction, result: Replayed, *, opens: bool) -> Replayed:
        name = result.receiver
        state = deliveries.state_of(tx, name, lock=not dry_run)
        enabled = opens and state.trouble == "disabled"
        if not dry_run and opens:
            deliveries.release_locked(tx, name, tx.now, chosen if narrowed else None)
            if state.trouble:  # any but a 410 stands until the receiver has taken something
                deliveries.save_state_locked(
                    tx, ReceiverState(name) if enabled else replace(state, next_try=None)
                )
            if result.released or enabled:
                act = who.act("replay", tx.now, to=name, released=result.released, enabled=enabled or None)
                owners = {owner_of(topic, "operation") for topic in chosen} or {None}
                acts.add(tx, [(owner, act) for owner in owners])
        return replace(result, enabled=enabled, paused=bool(tx.paused(f"announce:{name}")))

    return [one(name) for name in names]


def _count_waiting(tx: Transaction, name: str, topics: set[str] | None) -> tuple[int, int]:
    """Those of the topics that wait for a retry, and all that wait only because the receiver is shut."""
    shut = deliveries.state_of(tx, name).is_shut(tx.now)
    return deliveries.count_releasable(tx, name, topics), deliveries.count_due(tx, name) if shut else 0


def _topic_at(tx: Transaction, position: int) -> str:
    if not (rows := events.at(tx, [position]) if 0 < position < 2**63 else []):
        raise NotFound("There is no such message. Nothing was replayed.")
    return str(rows[0].topic)


def _topics_of(tx: Transaction, key: str, revision: int | None) -> list[str]:
    require_key(key)
    if operation := operations.find(tx, key):
        require_revision(operation, revision)
    if topics := [topic_of(each) for each in (operation, cards.find(tx, key)) if each]:
        return topics
    raise NotFound(f"No operation or card has the key {key!r}. Nothing was replayed.")


def _overtaken(history: Sequence[TopicEvent]) -> set[int]:
    """Dead events that would now arrive after a later revision.

    One that tells the person something counts only if the later, delivered one told them something too.
    """
    delivered = [each for each in history if each.state == "delivered"]
    return {
        old.position
        for old in history
        if old.state == "dead"
        and any(new.revision > old.revision and (new.notify or not old.notify) for new in delivered)
    }
