"""A ledger that a release wrote opens whole, and its open work can be finished."""

import contextlib
import json
import sqlite3
import uuid
from datetime import datetime

import psycopg
import pytest

from ledger import CardState, State
from ledger.store import tables
from tests.release.ledgers import KEPT, RECEIVERS, read, this_release
from tests.support.world import World


@pytest.fixture(params=["sqlite", "postgresql"])
def restore(request, tmp_path, sandbox, receiver):
    """Loads a release's dump, migrates it, and sets the clock and the provider's books as they were."""
    with contextlib.ExitStack() as stack:

        def restore(release):
            dump = (release / f"{request.param}.sql").read_text("utf-8")
            record = json.loads((release / f"{request.param}.json").read_text("utf-8"))
            if request.param == "sqlite":
                url = "sqlite:///trueup.db"
                with contextlib.closing(sqlite3.connect(tmp_path / "trueup.db")) as connection:
                    connection.executescript(dump)
            else:
                postgres, name = request.getfixturevalue("postgres"), f"t{uuid.uuid4().hex}"
                with postgres.connect() as connection:
                    connection.execute(f"CREATE DATABASE {name}")
                url = f"{postgres.url.rpartition('/')[0]}/{name}"
                with psycopg.connect(url) as connection:
                    connection.execute(dump)
            settings = {"database_url": url, "announce": dict.fromkeys(RECEIVERS, receiver.settings)}
            world = stack.enter_context(contextlib.closing(World(tmp_path, settings, sandbox)))
            world.advance(datetime.fromisoformat(record["now"]) - world.now())
            _refill(sandbox, record)
            return world, record["read"]

        yield restore


def _refill(sandbox, record):
    payments = {each["requested"]["payment"] for each in record["read"]["receipts"]}
    for payment in payments | {"pi_open", "pi_answered"}:
        sandbox.add_payment(payment)
    for old in record["refunds"]:
        new = sandbox.refund(old["payment_intent"], old["amount"], old["metadata"])
        assert new["id"] == old["id"]
        if old["status"] == "failed":
            sandbox.set_status(new["id"], "failed", old.get("failure_reason"))


@pytest.mark.parametrize("release", sorted(KEPT.iterdir()), ids=lambda path: path.name)
def test_it_reads_as_it_did_and_its_open_work_is_finished(restore, release, receiver):
    world, recorded = restore(release)
    found = read(world)
    for part in recorded:
        assert found[part] == recorded[part], part

    reply = world.ledger.checkins.reply("K1", "3 yes", sender="dana", message_id="m8")
    assert reply.lines[0].card.state == "executed"
    for _ in range(2):
        world.sweep("10m")
    assert world.cli("resend", "stuck", "--yes", "--operator", "ana", "--reason", "Lost").exit_code == 0
    world.sweep("10m")

    for key in ("queued", "submitting", "unknown", "pending", "stuck", "card:answered", "card:executing"):
        assert (key, world.receipt(key).outcome, len(world.sandbox.refunds(key))) == (key, "done", 1)
    assert {world.ledger.cards.get(key).state for key in ("answered", "executing")} == {"executed"}
    assert world.sql("SELECT count(*) FROM {}deliveries WHERE state = 'due'") == [(0,)]
    news = world.ledger.events(after=recorded["events"][-1]["sequence"])
    assert set() < {event.id for event in news} <= {event["id"] for event in receiver.taken}


def test_this_release_left_a_row_in_every_table_and_state(restore):
    world, _ = restore(this_release())
    assert [name for name in tables.metadata.tables if not world.sql(f"SELECT 1 FROM {{}}{name}")] == []
    states = {"operations": State, "cards": CardState, "deliveries": ("due", "delivered", "skipped", "dead")}
    for table, wanted in states.items():
        assert {state for (state,) in world.sql(f"SELECT state FROM {{}}{table}")} == set(wanted)
