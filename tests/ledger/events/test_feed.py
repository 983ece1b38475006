"""One event for each transition, behind a cursor that skips nothing."""

import contextlib
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from ledger import DatabaseError, InvalidRequest
from ledger.model.callers import Caller
from ledger.operations import intake
from ledger.operations.request import Request


def test_the_format_is_cloudevents(world):
    world.sandbox.script("disconnect")
    world.refund()
    world.sweep(after="3s")
    events = [json.loads(event.model_dump_json()) for event in world.events()]
    assert [
        tuple(e["data"][name] for name in ("revision", "from", "to", "by", "notify", "inline"))
        for e in events
    ] == [
        (1, None, "requested", "bot", False, False),
        (2, "requested", "submitting", "bot", False, False),
        (3, "submitting", "unknown", "bot", True, True),
        (4, "unknown", "succeeded", "worker", True, False),
    ]
    last = events[-1]
    assert (last["specversion"], last["type"], last["subject"]) == ("1.0", "trueup.operation.succeeded", "k1")
    assert (last["sequence"], last["time"][-1], last["source"][:9]) == ("4".zfill(20), "Z", "urn:uuid:")
    assert (last["data"]["receipt"], last["data"]["conversation"]) == (
        world.receipt().model_dump(mode="json"),
        "c1",
    )
    assert len({event["id"] for event in events}) == 4


def test_a_change_within_a_state_is_a_notice_with_a_new_revision(world):
    world.sandbox.script("pending")
    world.refund()
    world.sweep(after="10s")
    world.sandbox.set_status("re_1", "requires_action")
    world.sweep(after="1m")
    event = world.events()[-1]
    assert (event.type, event.data.revision, event.data.notify) == ("trueup.notice.updated", 4, True)


def test_paging_by_cursor(world):
    world.refund()
    first = world.ledger.events(limit=2)
    rest = world.ledger.events(after=first[-1].sequence)
    assert (first + rest, world.ledger.events(after=rest[-1]["sequence"])) == (world.events(), [])


@pytest.mark.parametrize("cursor", ["abc", "-1", 1.5, True, "9" * 30, "99"])
def test_a_cursor_that_this_feed_never_gave_is_an_error(lite, cursor):
    with pytest.raises(InvalidRequest, match="cursor"):
        lite.ledger.events(after=cursor)


@contextlib.contextmanager
def slow_submit(world, key, *, commit):
    """A submit whose transaction stays open for the length of the block."""
    request = Request(
        action="stripe.refund",
        params=world.params(payment=f"pi_{key}"),
        key=key,
        actor="a",
        conversation="c",
        defer=True,
    )
    written, end = threading.Event(), threading.Event()

    def work(tx):
        intake.take(
            tx, world.ledger.context, request, request.draft(world.ledger.context.registry), Caller("a")
        )
        written.set()
        end.wait()
        if not commit:
            raise RuntimeError

    with ThreadPoolExecutor() as pool:
        pool.submit(world.store.write, work)
        written.wait()
        try:
            yield
        finally:
            end.set()


def test_a_late_commit_is_not_skipped_and_nothing_stalls_the_feed(pg, postgres):
    with postgres.connect(autocommit=False) as unrelated:
        unrelated.execute("SELECT txid_current()")
        with slow_submit(pg, "late", commit=True), slow_submit(pg, "undone", commit=False):
            pg.refund("quick", defer=True)
            [quick] = pg.ledger.events()
        [late] = pg.ledger.events(after=quick.sequence)
    assert (quick.subject, late.subject) == ("quick", "late")


def test_readers_that_race_writers_see_every_event_once(world):
    def read():
        seen = []
        while len(seen) < 120:
            seen += world.ledger.events(after=seen[-1].sequence if seen else None, limit=7)
        return seen

    with ThreadPoolExecutor(8) as pool:
        readers = [pool.submit(read) for _ in range(2)]
        list(pool.map(lambda n: world.refund(f"k{n}", payment=f"pi_{n}", defer=True), range(120)))
    assert readers[0].result() == readers[1].result() == world.ledger.events()


def test_a_transition_whose_event_cannot_be_written_does_not_happen(pg):
    pg.sql("ALTER TABLE {}events ADD CHECK (subject <> 'k1')")
    with pytest.raises(DatabaseError) as caught:
        pg.refund(asked="marker")
    assert (pg.states(), pg.sandbox.requests()) == ([], [])
    assert "$12.00" not in str(caught.value)
