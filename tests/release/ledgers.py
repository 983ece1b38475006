"""Small ledgers as this release writes them. `python -m tests.release.ledgers` writes them anew.

Each is a SQL dump, with a record of what was read from it. Those of an earlier release are never rewritten.
"""

import contextlib
import json
import logging
import re
import sqlite3
import subprocess
import tempfile
import tomllib
from pathlib import Path

from executors.testing import Sandbox
from executors.testing.sandbox.webhooks import sign
from ledger.operations.webhooks import receive
from tests.support.receiver import Receiver
from tests.support.sentry import Sentry
from tests.support.servers import Postgres, program
from tests.support.tasks import refund_card, ruling_card
from tests.support.world import World

KEPT = Path(__file__).parent / "written"
RECEIVERS = {"taking": 204, "gone": 410, "down": 500}


def play(world):
    """Leaves a row in every table, and an operation, a card and a delivery in every state."""
    sandbox, ledger = world.sandbox, world.ledger

    def paid(name, fault=None):
        sandbox.add_payment(f"pi_{name}")
        if fault:
            sandbox.script(fault)
        return f"pi_{name}"

    def refund(key, fault=None, **options):
        return world.refund(key, payment=paid(key, fault), **options)

    def approve(key, fault=None, amount=1200, defer=False):
        ledger.cards.add(refund_card(key, amount, paid(key, fault)))
        ledger.cards.answer(key, "approve", sender="dana", conversation="c2", defer=defer)

    refund("done", asked="It's broken: 100% «kaputt»", confirmation="Yes")
    refund("partial", "partial")
    refund("failed", "fail")
    refund("refused", amount=20_000)
    refund("found", "disconnect")
    refund("stuck", "drop")
    reversing = refund("reversed")
    sandbox.set_status(reversing.reference, "failed", "expired_or_canceled_card")
    body = json.dumps(sandbox.events()[-1]).encode()
    receive(ledger.context, "stripe", sign(body), body)

    ledger.cards.add(ruling_card("expired", expires_in="10m"))
    world.sweep("2h")
    world.sweep("1m")
    assert world.cli("note", "stuck", "--operator", "ana", "--reason", "Asked the provider").exit_code == 0

    ledger.cards.add(ruling_card("recorded"))
    ledger.cards.add(refund_card("executed", payment=paid("executed")))
    ledger.cards.add(refund_card("open", payment=paid("open")))
    checkin = ledger.checkins.create(decider="dana", conversation="c2", timezone="Europe/London")
    ledger.checkins.reply(checkin.id, "1 no, 2 yes", sender="dana", message_id="m7")
    ledger.cards.add(ruling_card("withdrawn"))
    ledger.cards.withdraw("withdrawn")
    approve("declined", "fail")
    approve("excessive", amount=20_000)
    approve("executing", "disconnect")
    approve("answered", defer=True)

    turn = world.turn()
    turn.submit("stripe.refund", world.params(payment=paid("turn")))
    turn.observe("some_plugin", {"ok": True})
    turn.reply("Sorry about the lamp. I've refunded $120.00.")

    refund("pending", "pending")
    refund("unknown", "disconnect")
    world.refund("alias", payment="pi_unknown")
    refund("queued", defer=True)
    own = world.params(payment=paid("submitting"))
    ledger.begin_attempt("stripe.refund", own, key="submitting", actor="bot", conversation="c1")
    sandbox.refund("pi_submitting", 1200, {"operation_key": "submitting"})


def read(world):
    """All that a user can read, by the public calls and commands."""

    def printed(*arguments):
        result = world.cli(*arguments, "--json")
        assert result.exit_code == 0, result.output
        return [json.loads(line) for line in result.stdout.splitlines()]

    ledger, stories = world.ledger, printed("show", "c1") + printed("show", "c2")
    for story in stories:  # that entry says "in 5s", and so changes by the second
        story["timeline"] = [entry for entry in story["timeline"] if entry["what"] != "next check"]
    return {
        "receipts": printed("list"),
        "alias": ledger.receipt("alias").key,
        "stories": stories,
        "cards": printed("cards", "list"),
        "checkin": ledger.checkins.get("K1").model_dump(mode="json"),
        "turn": ledger.saved_turn("c1", "m1").saved().model_dump(mode="json"),
        "events": printed("events"),
    }


def _dump(world):
    url = world.table["database_url"]
    if url.startswith("sqlite"):
        with contextlib.closing(sqlite3.connect(world.folder / "trueup.db")) as connection:
            return "\n".join(connection.iterdump()) + "\n"
    pg_dump = Path(program("initdb")).with_name("pg_dump")  # of the same version as the server
    command = [pg_dump, "--schema=trueup", "--inserts", "--no-owner", "--no-privileges", url]
    text = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    # Comments, psql's own commands and session settings belong to the pg_dump that was at hand.
    return re.sub(r"(?m)^(--.*|\\.*|SET .*)\n+", "", text)


def _write(database_url, path):
    with contextlib.ExitStack() as stack:
        folder, sandbox, sentry = map(
            stack.enter_context, (tempfile.TemporaryDirectory(), Sandbox(), Sentry())
        )
        world = World(Path(folder), {"database_url": database_url}, sandbox)
        stack.callback(world.close)
        announce = {}
        for name, status in RECEIVERS.items():
            receiver = stack.enter_context(Receiver())
            receiver.answer = lambda _, status=status: status
            announce[name] = receiver.settings | {"skip_superseded": name == "down"}
        world.provider(webhook_secret=sandbox.webhook_secret)
        world.configure(announce=announce, sentry_dsn=sentry.dsn)
        play(world)
        world.configure(sentry_dsn=None)
        record = {"now": world.now().isoformat(), "refunds": sandbox.refunds(), "read": read(world)}
        path.with_suffix(".json").write_text(json.dumps(record, indent=1, ensure_ascii=False) + "\n", "utf-8")
        path.with_suffix(".sql").write_text(_dump(world), "utf-8")


def this_release():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    return KEPT / project["version"]


if __name__ == "__main__":
    logging.disable(logging.WARNING)  # two of the receivers are meant to fail
    this_release().mkdir(parents=True, exist_ok=True)
    _write("sqlite:///trueup.db", this_release() / "sqlite")
    with Postgres() as server:
        _write(server.url, this_release() / "postgresql")
