"""An audit after a restore, while the bot asks again for what was lost and a worker sweeps."""

import threading
from concurrent.futures import ThreadPoolExecutor

from ledger.admin import audit, restores
from ledger.model.acts import Who
from tests.support.backlog import load, refund_row, table
from tests.support.tasks import refund_card

KEYS = [f"k{number}" for number in range(6)]


def decide(world, key):
    world.ledger.cards.add(refund_card(key, payment=f"pi_{key}"))
    for _ in range(2):
        world.ledger.cards.answer(key, "approve", sender="dana", defer=key in KEYS[::3])


def test_nobody_fails_and_nothing_is_paid_twice(world):
    since, restore, done = world.now(), world.back_up(), threading.Event()
    for key in KEYS:
        world.sandbox.add_payment(f"pi_{key}")
        decide(world, key)
    world.sweep()
    restore()
    restores.restored(world.ledger.context, Who("ana", "a failover"), since)
    load(world, table(*(refund_row(f"card:{key}", payment=f"pi_{key}") for key in KEYS[::2])))

    def repeat(job):
        while not done.is_set():
            job()

    with ThreadPoolExecutor(10) as pool:
        jobs = [lambda: list(audit.audit(world.ledger.context, since)), world.sweep]
        beside = [pool.submit(repeat, job) for job in jobs * 2]
        failures = [each.exception() for each in [pool.submit(decide, world, key) for key in KEYS]]
        done.set()
    assert [error for error in (*failures, *(each.exception() for each in beside)) if error] == []
    world.sweep(after="2m")
    assert (world.states(), len(world.sandbox.refunds())) == (["succeeded"] * len(KEYS), len(KEYS))
