"""The refund scenes, and the comparison with the provider's books."""

from dataclasses import dataclass, field
from typing import Any

from rich.table import Table

from executors.testing import Sandbox
from ledger import Ledger, Outcome, Receipt, State
from ledger.model.money import format_money
from worker.demo.stage import Stage


@dataclass(frozen=True)
class Scene:
    name: str
    story: str
    amount: int
    fault: str
    ends: Outcome
    changes: dict[str, Any] = field(default_factory=dict)

    @property
    def key(self) -> str:
        return self.name.lower().replace(" ", "-") + "-refund"


SCENES = (
    Scene("Order 1", "the refund is made, and the response is lost", 1200, "disconnect", Outcome.DONE),
    Scene(
        "Order 2",
        "the refund is pending, until a webhook brings news",
        4550,
        "slow",
        Outcome.DONE,
        {"after": 2.5},
    ),
    Scene(
        "Order 3",
        "the provider answers 500, and pays a part",
        10000,
        "stored_500",
        Outcome.PARTIAL,
        {"amount": 4000, "lag": 2},
    ),
    Scene(
        "Order 4",
        "the refund succeeds, and the bank sends it back",
        2500,
        "reverse",
        Outcome.REVERSED,
        {"after": 4},
    ),
    Scene("Order 5", "the model asks for more than was paid", 25000, "ok", Outcome.REFUSED),
)


# Seconds stand in for the hours and days of the default schedules.
STRIPE = {
    "recheck_unknown": ["1s"],
    "webhook_secret": Sandbox.webhook_secret,
    "recheck_pending": ["1h"],  # so only the webhook can complete it
    "recheck_succeeded": ["1s"] * 20,
}


def play(stage: Stage, ledger: Ledger, sandbox: Sandbox) -> None:
    stage.heading("Customers ask for refunds, and the provider misbehaves.")
    for scene in SCENES:
        stage.aside(f"{scene.name}: {scene.story}")
        stage.say(f"To {scene.name}", _ask(ledger, sandbox, scene).text)
    stage.heading("The chatbot has gone quiet. Celery beat sweeps, and each change is announced once.")
    stage.announce_until(lambda: all(ledger.receipt(scene.key).outcome is scene.ends for scene in SCENES))


def _ask(ledger: Ledger, sandbox: Sandbox, scene: Scene) -> Receipt:
    payment = f"pi_{scene.key}"
    sandbox.add_payment(payment, 10_000)
    sandbox.script(scene.fault, key=scene.key, **scene.changes)
    params = {"payment": payment, "amount": scene.amount, "currency": "usd"}
    return ledger.submit("stripe.refund", params, key=scene.key, actor="support-bot", conversation=scene.name)


def compare(ledger: Ledger, sandbox: Sandbox) -> tuple[Table, list[str]]:
    table = Table("", "Ledger", "Paid", "Provider", "Paid", box=None, pad_edge=False)
    differences = []
    for scene in SCENES:
        receipt, made = ledger.receipt(scene.key), sandbox.refunds(scene.key)
        ours = receipt.confirmed["amount"] if receipt.confirmed else 0
        theirs = sum(refund["amount"] for refund in made if refund["status"] == "succeeded")
        statuses = [refund["status"] for refund in made]
        expected = [] if receipt.state is State.FAILED and not receipt.reference else [receipt.state]
        if (ours, expected) != (theirs, statuses):
            differences.append(f"{scene.key} is {receipt.state} here, and {statuses or 'absent'} there")
        table.add_row(
            scene.name,
            f"{receipt.state} ({receipt.outcome})",
            format_money(ours, "usd"),
            ", ".join(f"{refund['id']} {refund['status']}" for refund in made) or "no refund",
            format_money(theirs, "usd"),
        )
    return table, differences
