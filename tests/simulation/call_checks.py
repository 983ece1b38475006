"""P2 for guarded tools: when an equal call may run. It shares no code with the product."""

from collections import defaultdict

_LATE_SUCCESS = 590  # the manual's ten minutes, less the time between a commit's start and its end


class CallChecks:
    def __init__(self, world):
        self.world = world
        self.record = world.record
        self.fail = world.fail
        self._keys = defaultdict(set)  # of the calls that each message has made or been handed
        self._asked_in = {}  # the first message that was answered with each key

    def runs(self, wish, message, key):
        """The tool has been started."""
        record, earlier = self.record, self._keys[wish.amount, message]
        self.world.totals["guarded_calls"] += 1
        if not self.world.banks["tools"].can_be_asked:
            self.world.totals["guarded_calls_with_no_lookup"] += 1
        if key not in record.operations:
            self.fail("P1 sent before it was committed", f"the tool runs under {key}, which has no row")
        for other in sorted(earlier & record.operations.keys() - {key}):
            # Once `forget` has erased a call, nothing shows that another message asks for the same.
            asked_anew = other in record.blanked and self._asked_in.get(key, message) != message
            if not (asked_anew or any(event["to"] == "failed" for event in record.changes(other))):
                self.fail("P2 tool ran again", f"{key} repeats {other}, for the same message")
        earlier.add(key)

    def answered(self, wish, message, step, ran):
        """`guard` has returned. `ran` holds the key of each time that it started the tool."""
        self.world.scheduler.current.require_alive()
        self._asked_in.setdefault(step.key, message)
        if ran != [step.key] * step.ran:
            self.fail("P7 false sentence", f"the model is told ran={step.ran} of {step.key}, after {ran}")
        if step.outcome == "unconfirmed" and step.is_error:
            self.fail("P7 false sentence", f"{step.key} is unconfirmed, and is handed over as an error")
        if not ran and any(event["to"] == "submitting" for event in self.record.changes(step.key)):
            self.world.totals["retries_held_back"] += 1
            self._keys[wish.amount, message].add(step.key)

    def restored(self):
        """A call that a message made or joined after the backup is lost, so an equal one is a new write."""
        kept = self.record.calls_by_message()
        for (_, message), keys in self._keys.items():
            keys &= {key for each, key in kept if each == message}

    def recorded(self, operation, earlier):
        """A call has become a new operation. `earlier` are the rows as they were."""
        for other in earlier.values():
            if other["amount"] != operation["amount"] or other["key"] in self.record.blanked:
                continue
            last = self.record.changes(other["key"])[-1]
            late = (last["from"], last["to"]) == ("unknown", "succeeded") and not last["inline"]
            if late and self.world.now - last["at"] < _LATE_SUCCESS:
                self.fail("P2 late success repeated", f"{operation['key']} repeats {other['key']}")
