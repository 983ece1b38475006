"""The writes that wait under a pause. One that grows too old there is held until an operator decides."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime

from ledger.model.acts import Pause
from ledger.model.money import format_totals
from ledger.model.operation import Operation, replace
from ledger.model.states import Stuck
from ledger.operations.context import Context
from ledger.operations.schedule import Rules, flag, release
from ledger.store import Transaction, pauses

HELD = "too_old_after_pause"  # an operation's `reason`


@dataclass(frozen=True)
class Load:
    count: int = 0
    totals: dict[str, int] = field(default_factory=dict)  # minor units, by currency

    def __add__(self, other: "Load") -> "Load":
        return Load(self.count + other.count, dict(Counter(self.totals) + Counter(other.totals)))

    def __sub__(self, other: "Load") -> "Load":
        return Load(self.count - other.count, dict(Counter(self.totals) - Counter(other.totals)))

    def __str__(self) -> str:
        return f"{self.count:,}" + (f" ({format_totals(self.totals)})" if self.totals else "")


@dataclass(frozen=True)
class PausedQueue:
    provider: str
    paused: bool  # False: the pause has ended, and has left writes that are too old
    waiting: Load  # all of them, with the two kinds below
    too_old: Load  # past `send_within`. An operator chooses between sending and failing them.
    lapsed: Load  # refused in any case: the decision has expired, or the bot did not make its own call
    next_too_old_at: datetime | None


def read(tx: Transaction, context: Context, at: datetime | None = None) -> list[PausedQueue]:
    """With `at`, only what was too old at that moment counts as such."""
    stored, found = pauses.stored(tx), []
    for provider in context.settings.providers:
        if not (queue := queue_of(tx, context, provider, stored)):
            continue
        loads = dict.fromkeys(("young", "too_old", "lapsed"), Load())
        for kind, currency, count, amount in pauses.sums(tx, queue, at or tx.now):
            loads[kind] += Load(count, {currency: amount} if currency else {})
        if (paused := queue.ended_at is None) or loads["too_old"].count:
            soon = pauses.next_too_old_at(tx, queue) if paused else None
            waiting = sum(loads.values(), Load())
            found.append(PausedQueue(provider, paused, waiting, loads["too_old"], loads["lapsed"], soon))
    return found


def last_pause(provider: str, stored: list[Pause]) -> Pause | None:
    """Of those that cover the provider's writes, the one that ends last."""
    return max((each for each in stored if each.covers(f"send:{provider}")), key=Pause.end, default=None)


def queue_of(tx: Transaction, context: Context, provider: str, stored: list[Pause]) -> pauses.Queue | None:
    if not (pause := last_pause(provider, stored)):
        return None
    settings = context.registry.settings_of(provider)
    ended_at = pause.until if pause.end() <= tx.now else None
    return pauses.Queue(
        provider, settings.send_within, min(settings.send_within, settings.stuck_after), ended_at
    )


def hold(tx: Transaction, context: Context, operation: Operation, rules: Rules) -> Operation | None:
    """For an operation that is too old to send. None if no pause is to blame, or an operator has decided."""
    queue = queue_of(tx, context, operation.provider, pauses.stored(tx))
    if not (queue and pauses.is_too_old(tx, queue, operation)):
        return None
    held = flag(replace(operation, reason=HELD), Stuck.OVERDUE)
    return release(held, tx.now + rules.settings.stuck_after)
