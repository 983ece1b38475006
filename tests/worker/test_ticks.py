"""Ticks keep coming whatever the hosts' clocks do, and never pile up."""

import json
import signal

import pytest

from tests.support.servers import wait_for
from worker.app import TICK, make_app

QUEUE = "trueup:trueup"

# Steps the wall clock as Celery reads it, on SIGUSR1. The ledger's own clock is PostgreSQL's.
STEPPING = """
import datetime as module, signal, sys, time
import celery.app.base, celery.beat, celery.utils.time, celery.worker.request
from worker.cli import main

step, real = [0], time.time

class Stepped(module.datetime):
    @classmethod
    def now(cls, tz=None):
        return module.datetime.now(tz) + module.timedelta(seconds=step[0])

def take_step(*_):
    step[0] = int(sys.argv[2])
    print("stepped", flush=True)

celery.app.base.datetime = celery.worker.request.datetime = Stepped
time.time = lambda: real() + step[0]
signal.signal(signal.SIGUSR1, take_step)
main([sys.argv[1]])
"""


@pytest.fixture
def site(pg, redis):
    pg.configure(broker_url=redis.url, tick="100ms")
    return pg


def swept(world):
    return world.sql("SELECT swept_at FROM {}ledger")[0][0]


def sweeps_go_on(world):
    for _ in range(3):
        last = swept(world)
        wait_for(lambda last=last: swept(world) != last, seconds=20, what="a sweep")


@pytest.mark.parametrize(
    ("stepped", "other", "seconds"),
    [("run", None, -3600), ("beat", "worker", -3600), ("worker", "beat", 3600)],
)
def test_sweeps_go_on_when_a_hosts_clock_steps(site, stepped, other, seconds):
    if other:
        site.start(other)
    else:
        site.configure(broker_url=None)
    process = site.start(stepped, str(seconds), code=STEPPING)
    wait_for(lambda: swept(site))
    process.send_signal(signal.SIGUSR1)
    wait_for(lambda: "stepped" in process.output())
    sweeps_go_on(site)
    site.refund(defer=True)
    wait_for(lambda: site.states() == ["succeeded"], seconds=20)


def test_beat_piles_up_no_ticks_while_no_worker_runs(site, redis):
    site.configure(tick="10ms")
    site.start("beat")
    wait_for(lambda: redis.client.info("commandstats").get("cmdstat_llen", {}).get("calls", 0) > 400, 20)
    assert 0 < redis.client.llen(QUEUE) <= 20
    site.start("worker")
    wait_for(lambda: swept(site))


def test_hours_of_expired_ticks_are_dropped_unread_and_work_is_done(site, redis):
    make_app(site.ledger.settings).send_task(TICK, expires=0)
    message = json.loads(redis.client.rpop(QUEUE))
    pile = [message | {"properties": message["properties"] | {"delivery_tag": str(n)}} for n in range(28_800)]
    redis.client.lpush(QUEUE, *map(json.dumps, pile))
    site.refund(defer=True)
    site.start("worker")
    wait_for(lambda: site.states() == ["succeeded"] and not redis.client.llen(QUEUE), seconds=30)
    assert redis.client.info("commandstats")["cmdstat_brpop"]["calls"] < 3000
