"""Transactions that want the same locks all finish, and each of them counts once."""

import contextlib
import itertools
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import psycopg
import pytest

from ledger import DatabaseUnavailable
from ledger.model.acts import Who
from ledger.store import Store, acts, cards, operations, overview
from ledger.store.database import MustGiveWay
from tests.ledger.admin.test_targets import rename, retarget
from tests.ledger.cards.test_steps import add, answer
from tests.support.backlog import load, refund_row, table
from worker.sweeps import Sweeper


def lock_row(world, connection, name, number, how=""):
    query = f'SELECT 1 FROM "{world.store.dialect.schema}".{name} WHERE id = %s FOR NO KEY UPDATE {how}'
    connection.execute(query, [number])


@contextlib.contextmanager
def overtaken(world, postgres, then):
    """A transaction waits for two cards, and meanwhile the second one starts its first step."""
    add(world, key="first")
    add(world)
    answer(world, defer=True)
    first, second = (world.store.read(cards.find, key).id for key in ("first", "plan"))
    with ThreadPoolExecutor(1) as pool, postgres.connect(autocommit=False) as gate:
        lock_row(world, gate, "cards", first)
        late = pool.submit(world.store.write, lambda tx: then(tx, cards.lock(tx, [first, second])[1]))
        world.wait_until_blocked_by(gate.info.backend_pid)
        Sweeper(world.ledger).drain("cards")
        yield gate, world.store.read(cards.find, "plan"), late


def test_whoever_holds_a_card_holds_the_operation_that_it_has_just_started(pg, postgres):
    def try_its_operation(tx, card):
        with postgres.connect() as other, pytest.raises(psycopg.errors.LockNotAvailable):
            lock_row(pg, other, "operations", card.operation_id, "NOWAIT")
        return card

    with overtaken(pg, postgres, try_its_operation) as (gate, card, late):
        gate.commit()
        assert late.result() == card


def test_a_card_is_let_go_while_its_new_operation_is_waited_for(pg, postgres):
    def lock_its_operation(tx, card):
        return operations.lock(tx, [card.operation_id])[0].key

    with overtaken(pg, postgres, lock_its_operation) as (gate, card, late):
        with postgres.connect(autocommit=False) as worker:
            lock_row(pg, worker, "operations", card.operation_id)
            gate.commit()
            pg.wait_until_blocked_by(worker.info.backend_pid)
            lock_row(pg, worker, "cards", card.id, "NOWAIT")
        assert late.result() == "card:plan"


def test_the_loser_of_a_deadlock_is_run_again_and_counts_once(pg):
    holding, runs = {name: threading.Event() for name in "ab"}, []

    def cross(tx, mine, theirs):
        runs.append(mine)
        acts.add(tx, [(None, Who(mine, "testing").act("pause", tx.now))])
        tx.lock(mine)
        holding[mine].set()
        holding[theirs].wait()
        tx.lock(theirs)
        return mine

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(lambda names: pg.store.write(cross, *names), ["ab", "ba"])) == ["a", "b"]
    assert len(runs) > 2
    assert pg.sql("SELECT operator FROM {}acts ORDER BY operator") == [("a",), ("b",)]


def test_a_transaction_that_always_has_to_give_way_ends_in_an_error(lite):
    runs = []

    def give_way(tx):
        runs.append(tx.now)
        raise MustGiveWay("Busy.")

    with pytest.raises(DatabaseUnavailable, match="Busy"):
        lite.store.write(give_way)
    assert len(runs) == 10


@pytest.fixture
def twice(lite, monkeypatch):
    """Each write is rolled back once, at its very end."""
    write = Store.write

    def write_twice(store, work, /, *args, **kwargs):
        tries = itertools.count()

        def first_in_vain(tx):
            result = work(tx, *args, **kwargs)
            if not next(tries):
                raise MustGiveWay("Busy.")
            return result

        return write(store, first_in_vain)

    monkeypatch.setattr(Store, "write", write_twice)
    return lite


def test_a_retarget_that_is_run_again_counts_once(twice):
    twice.refund(defer=True)
    add(twice)
    rename(twice)
    assert retarget(twice, "stripe", "--to", "payments") == (0, {"operations": 1, "cards": 1, "left": {}})


def test_an_import_that_is_run_again_takes_its_turns_once(twice):
    twice.provider(rate_limit=1)
    load(twice, table(*(refund_row(f"k{n}", payment=f"pi_{n}") for n in range(50))))
    assert twice.operation("k49").next_check_at <= twice.now()


def test_a_report_that_is_run_again_is_made(twice):
    twice.sweep()
    held = twice.store.read(overview.workers_actions, twice.now() - timedelta(hours=1))
    assert [list(actions) for actions in held] == [["stripe.refund"]]
