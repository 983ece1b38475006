"""The state of the whole ledger, read from the database alone."""

from datetime import datetime, timedelta

from ledger import CardState, Ledger, State, Stuck
from ledger.cards import sweep as card_sweep
from ledger.events import feed
from ledger.model.states import UNRESOLVED
from ledger.receipts import Record
from ledger.store import Transaction, cards, deliveries, operations, overview, providers


class ReceiverStatus(Record):
    undelivered: int
    dead: int
    error: str | None


class Status(Record):
    now: datetime
    healthy: bool
    problems: list[str]
    last_sweep: datetime | None
    states: dict[State, int]
    unresolved: int
    oldest_unresolved: datetime | None
    stuck: dict[Stuck, int]
    cards: dict[CardState, int]
    stuck_cards: int
    providers: dict[str, str]
    receivers: dict[str, ReceiverStatus]


def read_status(ledger: Ledger) -> Status:
    feed.publish(ledger.context.store)
    return ledger.context.store.read(_read, ledger)


def _read(tx: Transaction, ledger: Ledger) -> Status:
    states, stuck, swept = overview.count_by_state(tx), overview.count_stuck(tx), overview.last_sweep(tx)
    standings = {name: _describe(providers.get(tx, name), tx.now) for name in ledger.settings.providers}
    receivers = {}
    for name in ledger.settings.announce:
        undelivered, dead, error = deliveries.backlog(tx, name)
        receivers[name] = ReceiverStatus(undelivered=undelivered, dead=dead, error=error)

    card_states, stuck_cards = cards.count(tx)
    problems = []
    # A worker can be alive and consume nothing, so the test is a sweep that the database saw.
    if swept and tx.now - swept > max(timedelta(seconds=30), 5 * ledger.settings.tick):
        problems.append(f"No sweep for {span(tx.now - swept)}. Are a worker, beat and the broker running?")
    if not swept and (
        operations.due_lanes(tx)
        or card_sweep.has_work(tx)
        or any(each.undelivered for each in receivers.values())
    ):
        problems.append("Work is due and no sweep has ever run. Start `trueup run`, or a worker and beat.")
    if stuck:
        problems.append(f"Stuck operations: {sum(stuck.values())}. See `trueup list --stuck`.")
    if stuck_cards:
        problems.append(f"Stuck cards: {stuck_cards}. See `trueup cards list --stuck`.")
    problems += [
        f"The provider {name} is {word}."
        for name, word in standings.items()
        if word not in ("ok", "throttled")
    ]
    for name, receiver in receivers.items():
        if receiver.dead:
            problems.append(f"Dead deliveries to {name}: {receiver.dead}. See `trueup events --dead`.")
        elif receiver.error:
            problems.append(f"Deliveries to {name} are being retried: {receiver.error}.")
    return Status(
        now=tx.now,
        healthy=not problems,
        problems=problems,
        last_sweep=swept,
        states=states,
        unresolved=sum(states[state] for state in UNRESOLVED) + card_states[CardState.ANSWERED],
        oldest_unresolved=overview.oldest_unresolved(tx),
        stuck=stuck,
        cards=card_states,
        stuck_cards=stuck_cards,
        providers=standings,
        receivers=receivers,
    )


def _describe(standing: providers.Standing, now: datetime) -> str:
    if standing.down_until:
        return "down"
    if standing.denied:
        return "refusing our credentials"
    return "throttled" if standing.throttled_until and standing.throttled_until > now else "ok"


def span(length: timedelta) -> str:
    seconds = max(0, int(length.total_seconds()))
    for unit, size in (("d", 86400), ("h", 3600), ("m", 60)):
        if seconds >= 2 * size:
            return f"{seconds // size}{unit}"
    return f"{seconds}s"
