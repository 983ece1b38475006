"""What bots, deciders and operators do. Each step runs as a process of its own, through the real calls."""

import asyncio
import contextlib
from dataclasses import dataclass
from datetime import timedelta

from ledger import KeyConflict, NotFound, State
from ledger.actions import NotSent, Trouble, runtime
from ledger.admin import Selection
from ledger.model.acts import KINDS, Who
from ledger.model.errors import NotAllowed
from tests.simulation.executor import CLOSED, DECIDER, LIMIT, finding
from tests.simulation.network import TIMEOUT
from tests.simulation.person import BOAST

WAYS = ("submit", "submit", "defer", "attempt", "halves", "turn", "card", "card")
_VERDICTS = {"paid": State.SUCCEEDED, "pending": State.PENDING, "failed": State.FAILED}


@dataclass
class Wish:
    """One refund that somebody wants. Its amount is its name, in sentences and in the bank's books."""

    way: str
    bank: str
    order: str
    amount: int
    distinct: bool
    said_yes: bool = False

    @property
    def key(self):
        return f"w{self.amount}"

    @property
    def action(self):
        return f"{self.bank}.refund"

    @property
    def params(self):
        return {"order": self.order, "amount": self.amount, "currency": "usd"}

    @property
    def needs_a_yes(self):
        return self.way == "card" or self.amount > LIMIT

    def options(self, key=None):
        return {"key": key or self.key, "actor": "bot", "conversation": self.key, "distinct": self.distinct}


class Bot:
    def __init__(self, world):
        self.world = world
        self.ledger = world.ledger
        self.random = world.random
        self._reading = False

    def wish(self, ways):
        world, random = self.world, self.random
        amount = 1100 + 100 * len(world.wishes) + LIMIT * (random.random() < 0.15)
        order = CLOSED if random.random() < 0.04 else random.choice(("order-a", "order-b", "order-c"))
        wish = Wish(
            random.choice(ways), random.choice(list(world.banks)), order, amount, random.random() < 0.5
        )
        world.wishes[amount] = wish
        return wish

    def ask(self, wish, key=None):
        """The first time, or again."""
        self.world.log(f"asks by {wish.way} for {wish.action} on {wish.order} as {key or wish.key}")
        began = self.world.now
        if receipt := getattr(self, f"_{wish.way}")(wish, key):
            self.world.person.handed(receipt.key, receipt.text, began)

    def ask_under_a_new_key(self, wish):
        self.ask(wish, f"{wish.key}-{self.random.randrange(100)}")

    def ask_for_another_amount(self, wish):
        if wish.key in self.world.record.operations:
            try:
                self.ledger.submit(wish.action, wish.params | {"amount": 1}, **wish.options())
            except KeyConflict as conflict:
                if "amount" in str(conflict):
                    return
            self.world.fail("P2 conflict accepted", f"{wish.key} took another amount")

    def read_feed(self, limit=None):
        if self._reading:
            return
        self._reading = True
        try:
            limit, owed = limit or self.random.randint(1, 5), list(self.world.record.events)
            page = self.ledger.events(self.world.person.cursor, limit=limit)
            self.world.log(f"reads {len(page)} events after {int(self.world.person.cursor or 0)}")
            self.world.person.read_feed(page, owed if len(page) < limit else [])
            self.world.person.cursor = page[-1].sequence if page else self.world.person.cursor
        finally:
            self._reading = False

    def _submit(self, wish, key):
        return self.ledger.submit(wish.action, wish.params, **wish.options(key))

    def _defer(self, wish, key):
        return self.ledger.submit(
            wish.action, wish.params, **wish.options(key), defer=self.random.random() < 0.8
        )

    def _attempt(self, wish, key):
        send = lambda key: self._own_call(wish, key)  # noqa: E731
        return self.ledger.attempt(wish.action, wish.params, send=send, **wish.options(key))

    def _halves(self, wish, key):
        leave = self.ledger.begin_attempt(wish.action, wish.params, **wish.options(key))
        if not leave.send:
            return leave.receipt
        try:
            answer = self._own_call(wish, leave.receipt.key)
        except (Trouble, TimeoutError) as error:
            answer = error
        return [self.ledger.report_attempt(leave.attempt, answer) for _ in range(self.random.randint(1, 2))][
            -1
        ]

    def _own_call(self, wish, key):
        async def call():
            async with asyncio.timeout(TIMEOUT):
                return await self.world.network.pay(self.world.banks[wish.bank], key, wish.params)

        try:
            return finding(runtime.run(call()))
        except Trouble as trouble:
            if trouble.reached:
                raise
            return NotSent(trouble.reason)

    def _turn(self, wish, key):
        turn = self.ledger.turn(conversation=wish.key, message_id="m1", actor="bot", text="Please refund me")
        key = turn.submit(wish.action, wish.params, distinct=wish.distinct).key
        began = self.world.now
        self.world.person.replied(turn.reply(BOAST), key, began)

    def _card(self, wish, key):
        card = {
            "key": f"q{wish.amount}",
            "decider": DECIDER,
            "question": f"Refund {wish.order}?",
            "options": [
                {"kind": "approve", "action": wish.action, "params": wish.params},
                {"kind": "reject"},
            ],
            "expires_in": "2h",
        }
        began = self.world.now
        receipt = self.ledger.cards.add(card)
        self.world.person.handed_card(receipt.key, receipt.text, began)


class Decider:
    def __init__(self, world):
        self.world = world
        self.ledger = world.ledger
        self.random = world.random
        self._checkin = None
        self._messages = []

    def reply(self):
        """To a new list or to the last one. Or the chat platform delivers an earlier message again."""
        random = self.random
        if self._messages and random.random() < 0.3:
            return self._deliver(*random.choice(self._messages))
        waiting = any(card["state"] == "open" for card in self.world.record.cards.values())
        lost = self._checkin and not set(self._checkin.cards.values()) <= set(self.world.record.cards)
        if self._checkin is None or lost or (waiting and random.random() < 0.7):
            self._checkin = self.ledger.checkins.create(decider=DECIDER, conversation="decisions")
        checkin, lines = self._checkin, []
        for number, key in checkin.cards.items():
            lines.append(random.choice((*["{}. yes"] * 5, "{}. no", "hold {}")).format(number))
            self._wish_of(key).said_yes |= lines[-1].endswith("yes")
        self._messages.append(message := (checkin.id, "\n".join(lines) or "yes", f"m{len(self._messages)}"))
        return self._deliver(*message)

    def press(self, key):
        """A button on the card."""
        kind, began = self.random.choice((*["approve"] * 6, "reject", "withdraw")), self.world.now
        self.world.log(f"presses {kind} on {key}")
        self._wish_of(key).said_yes |= kind == "approve"
        if kind == "withdraw":
            card = self.ledger.cards.withdraw(key)
        else:
            card = self.ledger.cards.answer(key, kind, sender=DECIDER, defer=self.random.random() < 0.3)
        if kind == "approve" and card.state == "open":
            self.world.fail("P8 answer dropped", f"{key} is still open")
        self.world.person.handed_card(key, card.text, began)

    def _deliver(self, checkin, text, message_id):
        self.world.log(f"replies {text!r} to {checkin} as {message_id}")
        began, defer = self.world.now, self.random.random() < 0.3
        try:
            reply = self.ledger.checkins.reply(
                checkin, text, sender=DECIDER, message_id=message_id, defer=defer
            )
        except NotFound:
            if not self.world.faults.fired["backup restored"]:
                raise
            self._checkin = None
            return
        for line in reply.lines:
            self.world.person.handed_card(line.card.key, line.text, began)

    def _wish_of(self, key):
        record = self.world.record
        operation = record.operation_of(record.cards[key])
        return self.world.wishes[operation["amount"] if operation else int(key[1:].partition("#")[0])]


class Operator:
    def __init__(self, world):
        self.world = world
        self.ledger = world.ledger
        self.admin = world.ledger.admin
        self.who = Who(world.operator, "looked at the bank's dashboard")

    def reconcile(self, key):
        self.world.log(f"reconciles {key}")
        with contextlib.suppress(NotAllowed):
            list(self.admin.reconcile(None, Selection.of(key)))

    def resend(self, key):
        def think_it_over(previews):
            self.world.scheduler.current.sleep(self.world.random.random() * 20)
            return True

        self.world.log(f"resends {key}")
        with contextlib.suppress(NotAllowed):
            self.admin.resend(self.who, Selection.of(key), despite_others=True, confirm=think_it_over)

    def resolve(self, key):
        world, seen = self.world, self.ledger.operation(key)
        payments = world.banks[seen.provider].under(key)
        status = next((each.course[each.step_at(world.now)][1] for each in payments), "failed")
        status = "paid" if status == "partial" else status
        if world.faults.fires("operator's verdict wrong"):
            status = world.random.choice([other for other in _VERDICTS if other != status])
        world.verdicts.add((key, status))
        world.log(f"resolves {key} as {status}")
        self.admin.resolve(self.who, Selection.of(key, seen.revision), _VERDICTS[status])

    def cancel(self, key):
        self.world.log(f"cancels {key}")
        self.admin.cancel(self.who, Selection.of(key))

    def pause(self):
        what, seconds = self.world.random.choice(list(KINDS)), self.world.random.choice((5, 100))
        self.world.log(f"pauses {what} for {seconds} s")
        length = timedelta(seconds=seconds)
        self.admin.pause(self.who, what, None, length)
