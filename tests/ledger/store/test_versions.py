"""A row's version tells whoever holds a copy that it must be read again."""

import types
import typing
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import pytest

from ledger import Outcome, State, Stuck
from ledger.model.operation import Operation, replace
from ledger.store import lanes, operations
from ledger.store.erasure import Rewrites
from tests.support.servers import wait_for


def update(tx, known):
    operations.update_locked(tx, [(known, replace(known, also_tell=["c2"]))])


def lease(tx, known):
    lanes.lease_locked(tx, [known.id], timedelta(seconds=5))


def erase(tx, known):
    rewrites = Rewrites()
    rewrites.operation(known, text="Forgotten.")
    rewrites.write(tx)


@pytest.mark.parametrize("write", [update, lease, erase])
def test_after_each_kind_of_write_the_row_is_read_again(world, write):
    changed, untouched = map(world.operation, world.lose(2))
    world.store.write(write, changed)
    first, second = world.store.write(operations.lock_again, [changed, untouched])
    assert first == world.operation(changed.key) != changed
    assert second is untouched


def test_what_was_written_during_a_lookup_survives_its_result(world):
    world.lose(1)
    world.sandbox.script("hang", on="lookup")
    with ThreadPoolExecutor() as pool:
        sweep = pool.submit(world.sweep, "3s")
        wait_for(lambda: world.sandbox.requests("lookup"))
        twin = world.params(payment="pi_k0")
        world.ledger.submit("stripe.refund", twin, key="twin", actor="bot", conversation="c2")
        world.sandbox.release()
        sweep.result()
    last = world.events("k0")[-1].data
    assert (last.to, list(last.also_tell)) == ("succeeded", ["c2"])


def test_an_update_to_any_field_is_stored(world):
    world.lose(1)
    known, moment = world.operation("k0"), world.now() + timedelta(days=1)
    samples = {str: "other", int: 7, bool: True, dict: {"other": 1}, list: ["other"], datetime: moment}
    chosen = {
        **dict.fromkeys(("stuck", "dismissed"), Stuck.OVERDUE),
        **{"state": State.PENDING, "outcome": Outcome.IN_PROGRESS, "corrects": Outcome.DONE},
    }
    changes = {}
    for name, hint in typing.get_type_hints(Operation).items():
        kind = typing.get_args(hint)[0] if isinstance(hint, types.UnionType) else hint
        changes[name] = chosen.get(name) or samples[typing.get_origin(kind) or kind]
    del changes["id"], changes["version"]
    assert [name for name, value in changes.items() if value == getattr(known, name)] == []
    world.store.write(operations.update_locked, [(known, replace(known, **changes))])
    assert world.operation("other") == replace(known, **changes)
