"""How many requests a backlog takes, at the default rate limit, where the provider has lists."""

import time

from tests.bench import backlog
from tests.bench.rig import Figure, sweeping
from tests.support import github
from tests.support.servers import wait_for

_LATER = {"recheck_unknown": ["10m"], "recheck_pending": ["10m"]}


def requests(rig):
    count = rig.size(4000)
    with rig.world() as world:
        made = _lose_refunds(world, count, others=0)
        for refund in made:
            world.sandbox.set_status(refund["id"], "pending")
        with sweeping(world):
            yield from _round(world, "lost refunds", "15m", count, 1)
            for refund in made:
                world.sandbox.set_status(refund["id"], "succeeded")
            yield from _round(world, "pending refunds", "15m", count, 2)
            yield from _round(world, "rechecks of successes", "2h", count, 3)
        _verify(world, {each["metadata"]["operation_key"]: each["id"] for each in made}, lookups=3)

    few = max(20, count // 20)
    with rig.world() as world:
        made = _lose_refunds(world, few, others=150)
        with sweeping(world):
            asked, _ = _round(world, "lost refunds, each among 150 others", "15m", few, 1)
        _verify(world, {each["metadata"]["operation_key"]: each["id"] for each in made}, lookups=1)
    yield Figure(asked.name, asked.value, at_most=few * 1.1 + 4)

    with rig.world() as world, github.FakeGitHub() as hub:
        world.provider("hub", **hub.settings | _LATER | {"rate_limit": 2})
        hub.lose_answer()
        github.submit(world, "create_issue", "lost-0-key", title="Leak")
        backlog.copy(world, world.operation("lost-0-key"), "lost-0-", count - 1)
        truth = {"lost-0-key": "1"} | {
            key: str(hub.add_issue("Leak", f"<!-- trueup:{key.encode().hex()} -->", "bot")["number"])
            for key in _keys(world)[1:]
        }
        with sweeping(world):
            yield from _round(world, "lost GitHub issues", "15m", count, 1, lambda: hub.requests)
        _verify(world, truth, lookups=1)


def _keys(world):
    return [key for (key,) in world.sql("SELECT key FROM {}operations ORDER BY id")]


def _lose_refunds(world, count, others):
    world.provider(rate_limit=20, **_LATER)
    world.sandbox.add_payment("pi_other", 10**9)
    world.sandbox.add_payment("pi_lost-0-")
    world.sandbox.script("drop")
    world.refund("lost-0-key", payment="pi_lost-0-")
    backlog.copy(world, world.operation("lost-0-key"), "lost-0-", count - 1)
    made = []
    for key in _keys(world):
        world.sandbox.add_payment(payment := f"pi_{key.removesuffix('key')}")
        made.append(world.sandbox.refund(payment, 1200, {"operation_key": key}))
        world.sandbox.add_payment(other := f"pi_beside-{key}")
        for _ in range(others):
            world.sandbox.refund(other, 1)
    return made


def _round(world, what, after, count, number, seen=None):
    seen = seen or world.sandbox.requests
    before, began = len(seen()), time.monotonic()
    world.advance(after)
    looked = "SELECT count(*) FROM {}evidence WHERE step = 'lookup'"
    wait_for(lambda: world.sql(looked)[0][0] >= count * number, 60 + count / 10)
    yield Figure(f"Requests for {count:,} {what}", len(seen()) - before, at_most=max(4, count / 40))
    yield Figure(f"Time for {count:,} {what}", time.monotonic() - began, "s")


def _verify(world, truth, lookups):
    assert dict(world.sql("SELECT key, reference FROM {}operations")) == truth
    backlog.verify(world, "lost", len(truth), reference="o.reference", lookups=lookups)
