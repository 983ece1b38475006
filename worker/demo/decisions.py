"""The check-in scene: three answers in one line, and a chatbot that dies once they are stored."""

import contextlib
import sqlite3
from datetime import UTC, datetime
from pathlib import Path

from executors.testing import Sandbox
from ledger import CardState, Ledger
from worker.demo.stage import Stage

_REPLY = "1. Approved, 2. Yes, 3. Move to Friday."
_WEDNESDAY = datetime(2026, 10, 14, 9, 30, tzinfo=UTC)
_REFUND = {"payment": "pi_order_4417", "amount": 12_000, "currency": "usd"}
_CARDS = {
    "refund": (
        "Approve a $120.00 refund on order 4417?",
        [{"kind": "approve", "action": "stripe.refund", "params": _REFUND}],
    ),
    "renewal": ("Renew the analytics subscription?", [{"kind": "approve"}]),
    "plan": (
        "Q4 plan, due Thu 15 Oct",
        [
            {"kind": kind, "action": f"tasks.{kind}", "params": {"id": 7}}
            for kind in ("complete", "reschedule")
        ],
    ),
}


def play(stage: Stage, ledger: Ledger, sandbox: Sandbox, folder: Path) -> list[str]:
    """Returns what differs from the answers."""

    def reply(*, defer: bool) -> str:
        return ledger.checkins.reply(
            checkin.id, _REPLY, sender="executive", message_id="m1", sent_at=_WEDNESDAY, defer=defer
        ).text

    def states() -> list[CardState]:
        return [ledger.cards.get(key).state for key in _CARDS]

    stage.heading("An executive answers a check-in on Wednesday 14 October.")
    sandbox.add_payment("pi_order_4417", 30_000)
    for key, (question, options) in _CARDS.items():
        ledger.cards.add({"key": key, "decider": "executive", "question": question, "options": options})
    checkin = ledger.checkins.create(decider="executive", conversation="the executive")
    stage.say("To the executive", checkin.text)
    stage.say("The executive", _REPLY)
    reply(defer=True)
    stage.aside("The answers are stored, and the chatbot dies. The sweep carries them out.")
    expected = [CardState.EXECUTED, CardState.RECORDED, CardState.EXECUTED]
    stage.announce_until(lambda: states() == expected)
    stage.aside("The chatbot comes back, and is handed the same message again.")
    stage.say("To the executive", f"\n{reply(defer=False)}")

    with contextlib.closing(sqlite3.connect(folder / "tasks.db")) as database:
        [(due,)] = database.execute("SELECT due FROM tasks")
    paid = [refund["amount"] for refund in sandbox.refunds("card:refund")]
    stage.aside(f"The provider holds {len(paid)} refund for this, and the task's row says {due}.")
    agrees = (states(), paid, due) == (expected, [12_000], "2026-10-16")
    return (
        [] if agrees else [f"the cards are {', '.join(states())}, with refunds of {paid} and a date of {due}"]
    )
