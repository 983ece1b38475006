"""What a batch of tries says about each message, and about the receiver. It is pure.

A failure is in doubt until the receiver takes something else. Doubt about two operations is an outage.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from ledger.actions.user_calls import STILL_RUNNING, UserCall
from ledger.model.deliveries import MOST_RECOVERIES, Delivery, ReceiverState, ReceiverTrouble
from ledger.operations.schedule import JITTER

# While a function overruns, its event is put off by this much, again and again, so no process retries it.
OVERRUN_HOLD = timedelta(seconds=30)
_SHORTEST_WAIT, _LONGEST_WAIT = timedelta(seconds=1), timedelta(seconds=30)
_PROBE_IN_DOUBT = timedelta(minutes=1)
# One message can cause these too, but a receiver that comes and goes is the likelier cause.
_UNAVAILABLE = ("http_502", "http_503", "http_504", "timeout", "connection_lost")


@dataclass(frozen=True)
class Try:
    error: str | None = None
    retry_after: float | None = None
    reached: bool = True  # false if the message itself cannot be the cause
    overran: UserCall | None = None

    @property
    def disables(self) -> bool:
        return self.error == "http_410"

    @property
    def holds(self) -> bool:
        return self.error == "http_429" or self.retry_after is not None


Tries = list[tuple[Delivery, Try]]  # in the order in which they ended


class Judge:
    def __init__(self, before: ReceiverState, tries: Tries, now: datetime, *, probe: bool) -> None:
        self._before, self._tries, self._now, self._probe = before, tries, now, probe
        self._last_taken = max((n for n, (_, tried) in enumerate(tries) if not tried.error), default=-1)
        self.any_taken = self._last_taken >= 0
        self.doubted = {  # by topic
            delivery.topic: tried
            for delivery, tried in tries[self._last_taken + 1 :]
            if _may_be_the_receivers(delivery, tried)
        }

    def receiver(self, address: str, *, others_in_doubt: bool) -> ReceiverState:
        state = ReceiverState(self._before.name) if self.any_taken else self._before
        tried, since = [each for _, each in self._tries], state.since or self._now
        wait = min(max(self._now - since, _SHORTEST_WAIT), _LONGEST_WAIT)  # doubles, up to the longest

        def troubled(trouble: ReceiverTrouble | None, by: Try, wait: timedelta | None) -> ReceiverState:
            return ReceiverState(
                state.name, trouble, by.error, since, self._now + wait if wait else None, address
            )

        if gone := [each for each in tried if each.disables]:
            return replace(troubled("disabled", gone[0], None), since=self._now)
        if holds := [each for each in tried if each.holds]:
            asked = timedelta(seconds=max(each.retry_after or 0 for each in holds))
            return troubled("held", holds[0], max(asked, _SHORTEST_WAIT) if asked else wait)
        if state.trouble == "disabled" or not tried:
            return state
        doubts = list(self.doubted.values())
        widespread = len(doubts) > 1 or others_in_doubt or not all(each.reached for each in doubts)
        if not self.any_taken and (widespread or state.trouble == "failing"):
            return troubled("failing", (doubts or tried)[-1], wait)
        if doubts or (self._probe and not self.any_taken):
            return troubled(None, (doubts or tried)[-1], _PROBE_IN_DOUBT)
        return replace(state, trouble=None)

    def deliveries(
        self, after: ReceiverState, retries: Sequence[timedelta], random: Callable[[], float]
    ) -> list[Delivery]:
        judged, now = [], self._now
        for number, (delivery, tried) in enumerate(self._tries):
            earlier, in_doubt = delivery.attempts, bool(tried.error) and delivery.topic in self.doubted
            new = replace(delivery, error=tried.error, in_doubt=in_doubt or None, tried_at=now)
            new = replace(new, running_until=now + OVERRUN_HOLD if tried.overran else None)
            if not tried.error:
                new = replace(new, state="delivered", attempts=earlier + 1, at=now)
            elif tried.disables or tried.holds:
                # It goes behind the others, in case it is the only one that gets this answer.
                new = replace(new, at=after.next_try or now)
            elif not (self._probe or (in_doubt and after.trouble)):
                new = replace(new, attempts=earlier + 1, state="dead", at=now)
                if earlier < len(retries):
                    new = replace(new, state="due", at=now + retries[earlier] * (1 + JITTER * random()))
                if number < self._last_taken:
                    new = replace(new, passed=(new.passed or 0) + 1)
            if new.running_until and new.state == "due":
                new = replace(new, at=max(new.at, new.running_until))
            judged.append(new)
        return judged


def _may_be_the_receivers(delivery: Delivery, tried: Try) -> bool:
    if tried.overran or tried.error == STILL_RUNNING or tried.disables or tried.holds:
        return False
    return not tried.reached or (delivery.passed or 0) < (
        MOST_RECOVERIES if tried.error in _UNAVAILABLE else 1
    )
