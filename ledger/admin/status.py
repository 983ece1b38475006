"""The state of the whole ledger, read from the database alone. It answers "is it us, or them?"."""

from datetime import datetime, timedelta
from typing import Literal

from ledger.cards import lane as card_lane
from ledger.events import feed
from ledger.model.acts import Pause, name_of
from ledger.model.cards import CardState
from ledger.model.dates import CLOCK_SLACK
from ledger.model.settings import Settings
from ledger.model.states import UNRESOLVED, State, Stuck
from ledger.operations.context import Context
from ledger.store import Transaction, cards, deliveries, lanes, overview, providers
from trueup.receipts import Record

_LONGEST_LAG = timedelta(minutes=10)

Side = Literal["us", "them"]
SweepState = Literal["ok", "stale", "never"]


class ProviderStatus(Record):
    standing: Literal["ok", "throttled", "failing", "down", "denied"]
    error: str | None  # the code of its last outage, while it is not ok
    down_since: datetime | None
    unresolved: int
    lookup_errors: int  # operations whose last lookup got no usable answer
    lag: float  # seconds for which its oldest due work has waited


class ReceiverStatus(Record):
    undelivered: int
    dead: int
    error: str | None


class Status(Record):
    now: datetime
    healthy: bool
    sweeping: bool
    fault: list[Side]  # whose side the problems are on, as far as the ledger shows
    problems: list[str]
    last_sweep: datetime | None
    states: dict[State, int]
    unresolved: int
    oldest_unresolved: datetime | None
    stuck: dict[Stuck, int]
    snoozed: int  # how many of the stuck
    cards: dict[CardState, int]
    stuck_cards: int
    unreleased_cards: int  # imported answers that wait for an operator
    providers: dict[str, ProviderStatus]
    receivers: dict[str, ReceiverStatus]
    pauses: list[Pause]

    @property
    def verdict(self) -> str:
        if not self.fault:
            return "All well." if self.healthy else "Sweeps run and providers answer, but a person is needed."
        return f"It is {' and '.join(self.fault)}."


def read_status(context: Context) -> Status:
    feed.publish(context.store)
    return context.store.read(lambda tx: assess(tx, context.settings, overview.count_by_state(tx)))


def read_sweep_state(context: Context) -> SweepState:
    swept, now = context.store.read(lambda tx: (overview.last_sweep(tx), tx.now))
    return "never" if swept is None else "ok" if _is_sweeping(swept, now, context.settings) else "stale"


def _is_sweeping(swept: datetime | None, now: datetime, settings: Settings) -> bool:
    """A worker can be alive and consume nothing, so the test is a sweep that the database saw."""
    return swept is not None and -CLOCK_SLACK <= now - swept <= max(timedelta(seconds=30), 5 * settings.tick)


def span(length: timedelta) -> str:
    seconds = max(0, int(length.total_seconds()))
    for unit, size in (("d", 86400), ("h", 3600), ("m", 60)):
        if seconds >= 2 * size:
            return f"{seconds // size}{unit}"
    return f"{seconds}s"


def assess(tx: Transaction, settings: Settings, states: dict[State, int]) -> Status:
    """`states` may leave out the settled ones, which are slow to count."""
    swept = overview.last_sweep(tx)
    (stuck, snoozed), (card_states, stuck_cards) = overview.count_stuck(tx), cards.count(tx)
    open_work, due = overview.unresolved_by_provider(tx), lanes.due_lanes(tx)
    names = dict.fromkeys([*settings.providers, *open_work])
    receivers = {}
    for name in settings.announce:
        undelivered, dead, error = deliveries.backlog(tx, name)
        receivers[name] = ReceiverStatus(undelivered=undelivered, dead=dead, error=error)
    status = Status(
        now=tx.now,
        healthy=True,
        sweeping=_is_sweeping(swept, tx.now, settings),
        fault=[],
        problems=[],
        last_sweep=swept,
        states=states,
        unresolved=sum(states[state] for state in UNRESOLVED) + card_states[CardState.ANSWERED],
        oldest_unresolved=min((each.oldest for each in open_work.values()), default=None),
        stuck=stuck,
        snoozed=snoozed,
        cards=card_states,
        stuck_cards=stuck_cards,
        unreleased_cards=cards.count_awaiting_release(tx),
        providers={name: _provider(tx, name, open_work.get(name), due) for name in names},
        receivers=receivers,
        pauses=list(tx.pauses),
    )
    work_due = bool(due or card_lane.has_work(tx) or any(each.undelivered for each in receivers.values()))
    found = _problems(status, settings, work_due, overview.count_moved(tx))
    sides = [side for side in ("us", "them") if any(side == each for each, _ in found)]
    return status.model_copy(update={"healthy": not found, "fault": sides, "problems": [t for _, t in found]})


def _provider(
    tx: Transaction, name: str, work: overview.OpenWork | None, due: dict[str, datetime]
) -> ProviderStatus:
    known, errors = providers.get(tx, name), work.lookup_errors if work else 0
    standing: Literal["ok", "throttled", "failing", "down", "denied"] = "ok"
    if known.down_until:
        standing = "down"
    elif known.denied:
        standing = "denied"
    elif known.failing and errors:
        standing = "failing"
    elif known.throttled_until and known.throttled_until > tx.now:
        standing = "throttled"
    waits = [tx.now - at for lane, at in due.items() if lane.endswith(f":{name}") and not tx.paused(lane)]
    return ProviderStatus(
        standing=standing,
        error=known.error if standing in ("down", "failing") else None,
        down_since=known.down_since,
        unresolved=work.count if work else 0,
        lookup_errors=errors,
        lag=max(waits, default=timedelta(0)).total_seconds(),
    )


def _problems(
    status: Status, settings: Settings, work_due: bool, moved: dict[str, int]
) -> list[tuple[Side | None, str]]:
    found: list[tuple[Side | None, str]] = []
    if status.last_sweep and not status.sweeping and status.last_sweep > status.now:
        step = span(status.last_sweep - status.now)
        found.append(("us", f"The database's clock has stepped back by {step}, and no sweep has run since."))
    elif status.last_sweep and not status.sweeping:
        silence = span(status.now - status.last_sweep)
        found.append(("us", f"No sweep for {silence}. Are a worker, beat and the broker running?"))
    if not status.last_sweep and work_due:
        found.append(
            ("us", "Work is due and no sweep has ever run. Start `trueup run`, or a worker and beat.")
        )
    for pause in status.pauses:
        end = f"for another {span(pause.until - status.now)}" if pause.until else "until `trueup resume`"
        found.append(("us", f"{pause.operator} has paused {name_of(pause.lane)} {end}."))
    for name, each in status.providers.items():
        if name not in (*settings.providers, settings.tools_provider):
            found.append(
                (
                    "us",
                    f"The provider {name} has unresolved operations, and is not in the settings. "
                    f"If it was renamed, see `trueup retarget --help`.",
                )
            )
        elif each.standing == "denied":
            found.append(("us", f"The provider {name} is refusing our credentials. Run `trueup doctor`."))
        elif each.standing in ("down", "failing"):
            since = f", for {span(status.now - each.down_since)}" if each.down_since else ""
            found.append(("them", f"The provider {name} is {each.standing} ({each.error}){since}."))
        elif status.sweeping and (lag := timedelta(seconds=each.lag)) > _LONGEST_LAG:
            side: Side = "them" if each.standing == "throttled" else "us"
            found.append(
                (side, f"Work for {name} has been due for {span(lag)}. See its rate_limit, and the log.")
            )
    for name, count in moved.items():
        advice = f"Put them back, or see `trueup retarget {name} --dry-run`."
        found.append(("us", f"Operations that the settings of {name} no longer point at: {count}. {advice}"))
    if awake := sum(status.stuck.values()) - status.snoozed:
        found.append((None, f"Stuck operations: {awake}. See `trueup stuck`."))
    if status.stuck_cards:
        found.append((None, f"Stuck cards: {status.stuck_cards}. See `trueup stuck`."))
    if status.unreleased_cards:
        found.append(
            (None, f"Imported answers: {status.unreleased_cards}. See `trueup cards release --dry-run`.")
        )
    for name, receiver in status.receivers.items():
        if receiver.dead:
            dead = f"Dead deliveries to {name}: {receiver.dead} ({receiver.error})."
            found.append(("us", f"{dead} Mend the receiver, then run `trueup replay`."))
        elif receiver.error:
            found.append(("us", f"Deliveries to {name} are being retried: {receiver.error}."))
    return found
