"""One lookup for each operation: Trueup beside its peers, and how fast its announcements follow."""

import os
import statistics
import time

from tests.bench import backlog
from tests.bench.peers import job
from tests.bench.rig import Figure, provider, sweeping
from tests.support.servers import wait_for

COUNT = 30_000
LATENCIES = (0.0, 0.05)


def drain(rig, world, service, prefix, count):
    """Returns the rate, and the largest peak of a worker's memory in MB."""
    backlog.add(world, prefix, count)
    rig.rest()
    with sweeping(world) as workers:
        world.advance("15m")
        rate = service.rate(count, lambda: backlog.all_settled(world))
        memory = max(map(_peak_memory, workers))
    backlog.verify(world, prefix, count)
    return rate, memory


def ours(rig, service, count, **options):
    with rig.world(service, **options) as world:
        return drain(rig, world, service, "lost", count)


def theirs(rig, service, peer, choice):
    count, environment = (
        rig.size(peer.COUNT),
        os.environ | {"DATABASE": rig.postgres.url, "PROVIDER": service.url},
    )
    with rig.postgres.connect() as connection:
        keys = job.add(connection, count)
        rig.rest()
        with peer.workers(rig, environment, keys, choice):
            rate = service.rate(count, lambda: job.all_settled(connection))
        job.verify(connection, count)
    return rate


def _peers():
    from tests.bench.peers import on_celery, on_pgqueuer

    return {"PgQueuer": (on_pgqueuer, 2), "Celery": (on_celery, 5)}


def lookups(rig):
    for latency in LATENCIES:
        at, rates = f"at {latency * 1000:.0f} ms", {name: [] for name in ("Trueup", *_peers())}
        with provider(latency) as service:
            for _ in range(rig.runs):  # in turns, so that a slow minute hits all alike
                rates["Trueup"].append(ours(rig, service, rig.size(COUNT))[0])
                for name, (peer, _) in _peers().items():
                    rates[name].append(theirs(rig, service, peer, peer.BEST[latency]))
        rates = {name: statistics.median(each) for name, each in rates.items()}
        yield from (Figure(f"{name} {at}", rate, "/s") for name, rate in rates.items())
        for name, (_, times) in _peers().items():
            yield Figure(f"Trueup over {name} {at}", rates["Trueup"] / rates[name], "x", at_least=times)
    with provider() as service:
        rates = [ours(rig, service, rig.size(10_000), embedded=True)[0] for _ in range(rig.runs)]
    yield Figure("The embedded default at 0 ms", statistics.median(rates), "/s")


def tune(rig):
    for latency in LATENCIES:
        with provider(latency) as service:
            for name, (peer, _) in _peers().items():
                for choice in peer.CHOICES:
                    if latency and name == "Celery" and choice[1] * choice[2] < 30:
                        continue  # so few calls at once cannot cover the latency
                    rate = theirs(rig, service, peer, choice)
                    yield Figure(f"{name} {choice} at {latency * 1000:.0f} ms", rate, "/s")


def announcements(rig):
    count, runs = rig.size(COUNT), []
    with provider() as service:
        for _ in range(rig.runs):
            with rig.world(service) as world:
                settled, _ = drain(rig, world, service, "lost", count)
                runs.append((settled, *_announce(rig, world, count * 4)))
    settled, feed, stream = map(statistics.median, zip(*runs, strict=True))
    yield Figure("Events read from the feed", feed, "/s")
    yield Figure("Events delivered to a Redis stream", stream, "/s")
    yield Figure("The feed over settling", feed / settled, "x", at_least=1)
    yield Figure("The stream over settling", stream / settled, "x", at_least=1)


def _announce(rig, world, count):
    world.sql("UPDATE {}events SET position = NULL")  # so that the reader pays for publishing them too
    rig.rest()
    began, cursor, ids = time.monotonic(), None, []
    while page := world.ledger.events(after=cursor, limit=1000):
        ids += [event.id for event in page]
        cursor = page[-1].sequence
    feed = count / (time.monotonic() - began)
    assert len(ids) == len(set(ids)) == count

    world.configure(announce={"bot": {"type": "redis", "stream": "bench"}})
    with sweeping(world):
        wait_for(lambda: rig.redis.client.xlen("bench") >= count, 600)
    entries = rig.redis.client.xrange("bench")
    assert sorted(fields["id"] for _, fields in entries) == sorted(ids)
    first, last = (int(entries[n][0].partition("-")[0]) for n in (0, -1))  # Redis numbers them by its clock
    return feed, count / max(1, last - first) * 1000


def _peak_memory(process):
    with open(f"/proc/{process.pid}/status") as status:  # noqa: PTH123
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024
