"""What `forget` and `prune` must take, and what they must leave. It shares no code with the product."""

from tests.simulation.record import UNRESOLVED

_UNFINISHED = ("open", "answered", "executing")
_SETTLING = ("succeeded", "failed", "rejected", "refused")


class RetentionChecks:
    def __init__(self, world):
        self.world = world
        self.record = world.record
        self.fail = world.fail
        self._forgetting, self._speaking, self._pruning = {}, {}, {}  # by process
        self._evidence = []

    @property
    def _process(self):
        return self.world.scheduler.current

    def forgets(self, conversation):
        self._forgetting[self._process] = conversation

    def speaks(self, wishes):
        """The process holds their words, and may store them anew."""
        self._speaking[self._process] = wishes

    def prunes(self, age):
        self._pruning[self._process] = self.world.now - age, self._at_rest()

    def committing(self):
        if self._process in self._pruning:
            self._evidence = self.record.evidence()

    def committed(self, operations, cards, new_events):
        """With the rows as they were before."""
        for wish in self._speaking.get(self._process, ()):
            self.record.erased -= {wish.spoken, wish.memo}
        # A prune chooses its rows before it deletes them, and one of them may have moved on in between.
        for _, rested in self._pruning.values():
            rested |= self._at_rest()
        if self._process in self._pruning:
            self._pruned(*self._pruning[self._process])
        if conversation := self._forgetting.get(self._process):
            self._forgot(conversation, operations, cards, new_events)

    def at_the_end(self):
        if found := self.record.holding(self.record.erased):
            self.fail("Forgotten words came back", f"they are in {found}")

    def _forgot(self, conversation, operations, cards, new_events):
        record = self.record
        self.world.totals["conversations_forgotten"] += 1
        record.forgotten.add(conversation)
        record.reread_texts(self.world.now)
        before, after = (
            {key: (row["state"], row["revision"]) for key, row in rows.items()}
            for rows in (operations | cards, record.operations | record.cards)
        )
        if new_events or before != after:
            self.fail("P6 extra event", f"forgetting {conversation} has changed a row, or announced that")
        if not (wishes := [each for each in self.world.wishes.values() if each.conversation == conversation]):
            return
        words = {wishes[0].spoken} | (set() if self._need_their_text(wishes) else {wishes[0].memo})
        if found := record.holding(words):
            self.fail("Forget left words", f"those of {conversation} are in {found}")
        record.erased |= words

    def _need_their_text(self, wishes):
        record, amounts = self.record, {each.amount for each in wishes}
        blind = wishes[0].way == "guard" and not self.world.banks["tools"].can_be_asked
        rows = [row for row in record.operations.values() if row["amount"] in amounts]
        cards = [card for key, card in record.cards.items() if amounts & set(record.amounts_offered(key))]
        return (
            any(row["state"] in UNRESOLVED and not (blind and row["state"] == "unknown") for row in rows)
            or any(row["reason"] == "tool_error" and row["scheduled"] for row in rows)  # it may have written
            or any(card["state"] in _UNFINISHED for card in cards)
        )

    def _at_rest(self):
        record = self.record
        operations = {
            key
            for key, row in record.operations.items()
            if not (row["state"] in UNRESOLVED or row["stuck"] or row["scheduled"])
        }
        return operations | {
            key
            for key, card in record.cards.items()
            if card["state"] not in _UNFINISHED
            and all(row["key"] in operations for row in record.steps_of(card))
        }

    def _pruned(self, began_less_age, rested):
        record, world, left = self.record, self.world, self.record.evidence()
        for event in record.newly_pruned():
            world.totals["events_pruned"] += 1
            what = f"revision {event['revision']} of {event['subject']}"
            if (
                event["uid"] not in world.person.delivered
                and record.deliveries.get(event["uid"]) != "skipped"
            ):
                self.fail("P6 pruned while it was owed", f"{what} has not reached the receiver")
            # The prune reads the clock a moment after it has begun.
            young = event["at"] > began_less_age + 1 and not world.clock_behind
            if young or event["subject"] not in rested:
                self.fail("P10 pruned while in use", f"{what} is too young, or its work goes on")
        for entry in (each for each in self._evidence if each not in left):
            world.totals["evidence_pruned"] += 1
            if entry["key"] not in rested:
                self.fail(
                    "P10 pruned while in use", f"evidence of {entry['key']} is gone, and its work goes on"
                )
            alike = (
                each for each in left if (each["key"], each["finding"]) == (entry["key"], entry["finding"])
            )
            if entry["finding"] in _SETTLING and not entry["late"] and not any(alike):
                self.fail("P3 evidence pruned", f"nothing shows that {entry['key']} was {entry['finding']}")
