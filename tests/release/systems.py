"""A local system for each executor. What they hold can be saved beside a ledger, and put back."""

import contextlib
from collections import Counter

from ledger.actions import Params, action
from tests.support.github import FakeGitHub
from tests.support.service import Service
from tests.support.slack import FakeSlack
from tests.support.tasks import Tasks

TICKETS = []


class Ticket(Params):
    title: str


@action(summary=lambda ticket: f"the ticket {ticket.title}")
def open_ticket(ticket: Ticket, key: str):
    """Open a help desk ticket."""
    TICKETS.append({"id": f"t{len(TICKETS) + 1}", "key": key, "title": ticket.title})
    if ticket.title.endswith("unknown"):
        raise ConnectionResetError
    return TICKETS[-1]["id"]


@open_ticket.lookup
def find_ticket(ticket: Ticket, key: str):
    return next((each["id"] for each in TICKETS if each["key"] == key), None)


def put_back_refunds(sandbox, refunds):
    for old in refunds:
        new = sandbox.refund(old["payment_intent"], old["amount"], old["metadata"])
        assert new["id"] == old["id"]
        if old["status"] == "failed":
            sandbox.set_status(new["id"], "failed", old.get("failure_reason"))


class Systems(contextlib.ExitStack):
    """Each write aims at a payment, order or task of its own name, or has that name as its text."""

    def __init__(self, world):
        super().__init__()
        self.world = world
        self.payments = []

    def __enter__(self):
        TICKETS.clear()
        self.hub = self.enter_context(FakeGitHub())
        self.slack = self.enter_context(FakeSlack())
        self.slack.clock = lambda: self.world.now().timestamp()
        self.shop = self.enter_context(Service(idempotent=False))  # so that a second send would show
        self.tasks = Tasks(self.world)
        known = self.world.table["providers"]
        notify = {"action": "chat.post_message", "params": {"channel": "{owner}", "text": "told-of-{id}"}}
        providers = {
            "stripe": known["stripe"] | {"limits": {"usd": 5000}, "approver": "lee"},
            "tasks": known["tasks"] | {"notify": notify},
            "hub": self.hub.settings,
            "chat": self.slack.settings,
            "shop": self.shop.settings,
            "desk": {"type": f"{__name__}:open_ticket", "rate_limit": 0},
        }
        self.world.configure(providers=providers)
        return self

    def refund(self, name, amount=1200):
        """This and the next two make the record, and return the parameters of a write to it."""
        self.payments.append(f"pi_{name}")
        self.world.sandbox.add_payment(f"pi_{name}")
        return {"payment": f"pi_{name}", "amount": amount, "currency": "usd"}

    def credit(self, name):
        self.shop.orders.add(name)
        return {"order": name, "amount": 1200, "currency": "usd"}

    def task(self, name, approver="dana"):
        [(last,)] = self.tasks.sql("SELECT max(id) FROM tasks")
        self._add_task([last + 1, name, "open", "2026-10-15", "dana", approver])
        return {"id": last + 1}

    def _add_task(self, row):
        self.tasks.sql(f"INSERT INTO tasks (id, title, status, due, owner, approver) VALUES {tuple(row)}")

    def effects(self):
        """How many writes of each name the systems have taken."""
        written = self.tasks.sql("SELECT title FROM writes JOIN tasks ON task = id")
        return Counter(
            [
                *(each["payment_intent"].removeprefix("pi_") for each in self.world.sandbox.refunds()),
                *(title for (title,) in written),
                *(each["title"] for each in self.hub.issues.values()),
                *(each["text"] for messages in self.slack.channels.values() for each in messages),
                *(each["order"] for each in self.shop.credits),
                *(each["title"] for each in TICKETS),
            ]
        )

    def save(self):
        tasks = self.tasks.sql("SELECT id, title, status, CAST(due AS text), owner, approver FROM tasks")
        return {
            "payments": self.payments,
            "refunds": self.world.sandbox.refunds(),
            "tasks": [list(row) for row in tasks],
            "writes": [task for (task,) in self.tasks.sql("SELECT task FROM writes")],
            "issues": list(self.hub.issues.values()),
            "channels": self.slack.channels,
            "orders": sorted(self.shop.orders),
            "credits": self.shop.credits,
            "tickets": list(TICKETS),
        }

    def put_back(self, saved):
        for payment in saved["payments"]:
            self.world.sandbox.add_payment(payment)
        put_back_refunds(self.world.sandbox, saved["refunds"])
        self.tasks.sql("DELETE FROM tasks")
        for row in saved["tasks"]:
            self._add_task(row)
        for task in saved["writes"]:
            self.tasks.sql(f"INSERT INTO writes VALUES ({task})")
        self.hub.issues = {each["number"]: each for each in saved["issues"]}
        self.slack.channels = saved["channels"]
        self.shop.orders, self.shop.credits = set(saved["orders"]), saved["credits"]
        TICKETS.extend(saved["tickets"])
