"""The promises, checked at each commit and at each request. They share no code with the product."""

import math
from collections import Counter

from tests.simulation import sentences
from tests.simulation.act_checks import ActChecks
from tests.simulation.bank import LAG
from tests.simulation.call_checks import CallChecks
from tests.simulation.decisions import Decisions, step_key
from tests.simulation.delivery_checks import DeliveryChecks
from tests.simulation.record import UNRESOLVED
from tests.simulation.retention_checks import RetentionChecks

_IN_TRANSIT = 60  # beyond the lag: an answer's way back, its wait for the rest of its batch, its commit
_SHOWN_AS = {"succeeded": {"paid", "partial"}, "pending": {"pending"}, "failed": {"failed", "rejected"}}


def _seen(row):
    """What an operator acts on, beside the state and the sentence."""
    return row["stuck"], row["reference"], row["grounds"]


class Checks:
    def __init__(self, world):
        self.world = world
        self.record = world.record
        self.fail = world.fail
        self.decisions = Decisions(world)
        self.calls, self.acts = CallChecks(world), ActChecks(world)
        self.deliveries, self.retention = DeliveryChecks(world), RetentionChecks(world)
        self.requests = Counter()  # by key
        self._requests_for = Counter()  # by amount
        self._never = set()  # keys of which it was said that nothing was sent, for good
        self._furthest = {}  # by key: the furthest step of the payment's course that has been told

    def snapshot(self):
        return {
            name: vars(self)[name].copy() for name in ("requests", "_requests_for", "_never", "_furthest")
        }

    def restore(self, snapshot, paid):
        """What was said since is lost with the ledger. A request that was paid still counts."""
        sent = Counter({key: self.requests[key] for key in paid})
        vars(self).update(snapshot | {"requests": snapshot["requests"] | sent})
        self.calls.restored()

    def committed(self):
        record = self.record
        operations, cards = record.operations, record.cards
        new = record.refresh(self.world.now)
        self.retention.committed(operations, cards, new)
        if record.shown or record.jobs:
            self.acts.committed(new)
        if "replay" in self.world.chores:
            self.deliveries.committed()
        if not new and (operations, cards) == (record.operations, record.cards):
            return
        for event in new:
            self.world.log(f"  {event['subject']} {event['type'].removeprefix('trueup.')}: {event['text']}")
        if lost := (operations.keys() - record.operations.keys()) | (cards.keys() - record.cards.keys()):
            self.fail("P1 lost operation", f"{sorted(lost)} left the ledger")
        for key, row in record.operations.items():
            self._has_its_events(row, operations.get(key), row["text"], new)
            self._operation(row, operations)
            if key not in operations:
                self.decisions.recorded(row)
            if key not in operations and row["provider"] == "tools":
                self.calls.recorded(row, operations)
        for key, row in record.cards.items():
            self._has_its_events(row, cards.get(key), row["sentence"], new)
            self.decisions.card(row, cards.get(key))
        for event in new:
            if event["by"] == "import":
                self._imported(event)
            if event["notice"] or event["silent"]:
                continue
            if operation := record.operations.get(event["subject"]):
                self._transition(event, operation)
                self._sentence(event, operation)
            elif card := record.cards.get(event["subject"]):
                self.decisions.event(event)
                self._card_sentence(card)
                self._passing_sentence(event, card, operations)
            else:
                self.fail("P6 event and row disagree", f"{event['subject']} has an event and no row")

    def sent(self, bank, key, params):
        """A request to pay is leaving a process."""
        amount = params["amount"]
        self.requests[key] += 1
        self._requests_for[amount] += 1
        leaves = sum(
            event["to"] == "submitting"
            for row in self.record.operations.values()
            if row["amount"] == amount
            for event in self.record.changes(row["key"])
        )
        if self._requests_for[amount] > leaves:
            self.fail("P1 sent before it was committed", f"{key} has more requests than commits")
        if bank.kind != "keyed" and self.requests[key] > 1:
            self.fail("P2 sent twice", f"{key} went again to a bank that does not deduplicate")
        if self.world.scheduler.current.name.startswith("reconcile"):
            self.fail("P5 looking wrote", f"{key} was sent by a reconcile")
        row, wish = self.record.operations.get(key), self.world.wishes[amount]
        if row and wish.way == "import" and not (bank.kind == "keyed" and self.record.acts(row, "resend")):
            self.fail("P2 imported work sent", f"{key} was another system's to send")
        self.acts.sent(key)
        self.decisions.sent(key, wish)

    def paid(self, bank, payment):
        """The bank has made a payment."""
        amount = payment.params["amount"]
        made = [each for each in bank.payments if each.key and each.params["amount"] == amount]
        intents = [row for row in self.record.operations.values() if row["amount"] == amount]
        if len(bank.under(payment.key)) > 1 or len(made) > len(intents):
            self.fail("P2 duplicate effect", f"{[each.reference for each in made]} pay {payment.key}")
        own = self.record.operations.get(payment.key)
        for row in intents if own and not own["distinct_intent"] else []:
            if row["id"] < own["id"] and row["key"] in bank.misled and "turned down" in row["text"]:
                self.fail("P2 refusal believed", f"{payment.key} repeats {row['key']}, which was paid")
        self.decisions.paid(self.world.wishes[amount], made)
        if payment.key in self._never:
            self.fail(
                "P7 false sentence", f"{payment.key} was paid after the person heard that it never would be"
            )

    def _imported(self, event):
        self.world.totals["rows_imported"] += 1
        if event["notify"] or event["from"]:
            self.fail("P6 import announced", f"it has changed {event['subject']}, or told the person of it")

    def _has_its_events(self, row, before, text, new):
        key, changes = row["key"], self.record.revisions(row["key"])
        states = [event["to"] for event in changes]
        if (
            [event["revision"] for event in changes] != list(range(1, row["revision"] + 1))
            or [event["from"] for event in changes] != [None, *states[:-1]]
            or states[-1] != row["state"]
            or text not in changes[-1]["text"]
        ):
            self.fail("P6 event and row disagree", f"{key} is {row['state']}, and its events say {states}")
        elif changes[-1]["silent"] and changes[-1] in new:
            self._is_for_operators(row, before, changes[-1])
        if "text" in row and before and row["revision"] == before["revision"] and _seen(row) != _seen(before):
            self.fail("P6 event and row disagree", f"{key} has changed for an operator, in the same revision")
        flagged = "text" in row and row["stuck"] and not (before and before["stuck"])
        if flagged and not any(event["notice"] and event["subject"] == key for event in new):
            self.fail("P10 flagged in silence", f"{key} is {row['stuck']}, with no notice")

    def _is_for_operators(self, row, before, event):
        """A revision that repeats the sentence needs a cause, and tells the person nothing."""
        ruled = "text" in row and event["by"] == self.world.operator and self.record.acts(row, "resolve")
        if not ("text" in row and before and (ruled or _seen(row) != _seen(before))):
            self.fail("P6 event and row disagree", f"{row['key']} has an event for no change")
        if event["notify"] or event["corrects"] is not None:
            self.fail("P6 extra event", f"{row['key']} tells the person the same again")

    def _was_erased_and_reopened(self, key):
        """`forget` leaves nothing of a settled call that a new one could be compared with."""
        settled = any(event["to"] in ("succeeded", "failed") for event in self.record.changes(key))
        return settled and key in self.record.blanked

    def _operation(self, row, earlier):
        key, bank = row["key"], self.world.banks[row["provider"]]
        if row["reference"] and row["reference"] not in [payment.reference for payment in bank.under(key)]:
            self.fail("P4 foreign evidence", f"{key} holds {row['reference']}, which lacks its key")
        twins = [o for o in earlier.values() if o["amount"] == row["amount"] and o["state"] in UNRESOLVED]
        # A tool's call in other words may be asked for beside one that waits, or be refused at once.
        if row["provider"] == "tools":
            arguments = self.record.arguments
            twins = [
                o
                for o in twins
                if (
                    arguments[o["key"]] == arguments[key]
                    or (o["state"] != "requested" and row["state"] != "failed")
                )
                and not self._was_erased_and_reopened(o["key"])
            ]
        # What has lost its parameters equals no request. One on its subject must then be refused at once.
        elif key not in earlier and row["reason"] == "subject_busy":
            twins = [o for o in twins if not self.record.is_erased(o)]
        if key not in earlier and twins and not row["distinct_intent"]:
            self.fail("P2 one intent became two", f"{key} repeats {twins[0]['key']}, which is unresolved")
        asked = row["outcome"] == "awaiting_approval" and (
            row["unseen"]
            or any(
                card["operation_id"] == row["id"] and card["state"] in ("open", "answered")
                for card in self.record.cards.values()
            )
        )
        if row["state"] in UNRESOLVED and not (row["scheduled"] or asked):
            self.fail("P10 forgotten", f"{key} is {row['state']}, and nothing will look at it again")

    def _transition(self, event, operation):
        key, bank = operation["key"], self.world.banks[operation["provider"]]
        resent = (event["from"], event["to"]) == ("unknown", "submitting")
        if resent and not (self.world.resend or self.record.acts(operation, "resend")):
            self.fail("P5 resent unasked", f"{key} went again, with resending off")
        if event["to"] in _SHOWN_AS and event["from"] not in (None, "requested", event["to"]):
            ruled = event["by"] == self.world.operator and self.record.acts(operation, "resolve")
            if not (ruled or bank.shown[key] & _SHOWN_AS[event["to"]]):
                self.fail("P3 settled without evidence", f"nobody said that {key} was {event['to']}")

    def _sentence(self, event, operation):
        """Judged as it is written. `told` then holds each surface to what was written."""
        world, key, bank = self.world, operation["key"], self.world.banks[operation["provider"]]
        claim = sentences.read(event["text"])
        trails = LAG + _IN_TRANSIT + world.scheduler.current.stalled if bank.can_be_asked else math.inf
        since = world.now if claim.status == "not yet" else world.now - trails
        why = sentences.objection(claim, bank, key, since, world.now)
        earlier = [
            sentences.read(each["text"]) for each in self.record.changes(key) if each["id"] < event["id"]
        ]
        if claim.amounts != {operation["amount"]}:
            why = "it names another amount"
        if claim.corrects and claim.corrects.isdisjoint(each.status for each in earlier):
            why = "the person was never told that"
        if claim.imported and claim.status != world.wishes[operation["amount"]].imported_as:
            why = "the file did not say so"
        if claim.attested and not claim.imported and (key, claim.status) not in world.verdicts:
            why = "no operator said so"
        if earlier and earlier[-1].status in ("paid", "failed") and claim.status != earlier[-1].status:
            why = why or (None if claim.corrects else "it takes something back without saying so")
        if why:
            self.fail("P7 false sentence", f"{event['text']!r} of {key}, but {why}")
        if claim.status == "never" and not claim.hedged:
            self._never.add(key)
        if not claim.attested and (step := sentences.step_of(claim, bank, key)) is not None:
            if step < self._furthest.get(key, 0):
                self.fail("P7 old news overwrote new", f"{event['text']!r} of {key}, which is past that")
            self._furthest[key] = step

    def _passing_sentence(self, event, card, earlier):
        """One commit may change a card twice. If it finds the write made, no event may deny that."""
        found = [row for row in self.record.steps_of(card) if row["key"] not in earlier and row["reference"]]
        if (
            found
            and not card["earlier_steps"]
            and sentences.read(event["text"]).status in ("not yet", "never")
        ):
            self.fail("P7 false sentence", f"{event['text']!r}, as {found[0]['key']} is found")

    def _card_sentence(self, card):
        """A card repeats its operation's sentence, or says that nothing has been done."""
        operation, text = self.record.operation_of(card), sentences.without_context(card["sentence"])
        if card["state"] == "open" or (operation and text == operation["text"]):
            return
        if self.record.has_steps(card) and "$" in text:
            self._plan_sentence(card, text)
            return
        status = sentences.read(text).status
        made = operation and self.world.banks[operation["provider"]].under(operation["key"])
        if status not in ("not yet", "never", "no question") or (made and status != "no question"):
            self.fail("P7 false sentence", f"{text!r} of the card {card['key']}")
        if status == "never" and not card["approves"]:
            self._never.add(step_key(card["key"], 1))

    def _plan_sentence(self, card, text):
        """It holds the sentence of each step that was started, and names those that were not."""
        steps = self.record.steps_of(card)
        found, rest = sentences.split_steps(text, {row["key"]: [row["text"]] for row in steps})
        never, rest = sentences.steps_to_come(rest)
        paid = any(self.world.banks[row["provider"]].under(row["key"]) for row in steps)
        if len(found) < len(steps) or "$" in rest or (paid and "Nothing" in rest):
            self.fail("P7 false sentence", f"{text!r} of the card {card['key']}")
        for key in (step_key(card["key"], number) for number in never):
            self._never.add(key)
            if any(bank.under(key) for bank in self.world.banks.values()):
                self.fail("P7 false sentence", f"{text!r}, but {key} was paid")
