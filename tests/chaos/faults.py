"""The faults. Each one checks that it really happened, and then brings back only what it killed."""

import contextlib
import os
import random
import signal
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import psycopg

from tests.chaos.sites import LONGEST_LEASE
from tests.support.servers import wait_for

# worker-0 and beat-0 are never killed, so no restart can hide a failure to heal.
TARGETS = {
    "kill_worker": ("worker-1", "worker-2"),
    "kill_beat": ("beat-1",),
    "kill_server": ("server",),
    "kill_bot": ("bot-0", "bot-1"),
    "kill_receiver": ("receiver",),
    "kill_run": ("run",),
    "freeze_worker": ("worker-0", "worker-1", "worker-2"),
    "freeze_beat": ("beat-0", "beat-1"),
    "freeze_server": ("server",),
    "freeze_bot": ("bot-0", "bot-1"),
    "crash_postgres": ("postgres",),
    "crash_backend": ("postgres",),
    "restart_redis": ("redis",),
    "restart_redis_thrice": ("redis",),
    "flush_redis": ("redis",),
    "cut_postgres": ("postgres",),
    "cut_redis": ("redis",),
    "cut_provider": ("provider",),
    "half_open_redis": ("redis",),
}
# Each list is gone through in turn, so the shortest runs get the faults at its head.
PROCESS_FAULTS = {
    "production": [
        "freeze_worker", "kill_worker", "crash_postgres", "restart_redis_thrice", "kill_bot", "kill_server",
        "kill_beat", "crash_backend", "restart_redis", "kill_worker", "freeze_bot", "kill_receiver",
        "freeze_beat", "kill_worker", "freeze_server", "freeze_worker", "kill_bot",
    ],
    "embedded": ["kill_run", "kill_bot", "kill_run"],
}  # fmt: skip
OTHER_FAULTS = ["cut_postgres", "half_open_redis", "flush_redis", "cut_provider", "cut_redis"]


def schedule(scenario, count, seed):
    """`count` process faults, and in production half as many again to connections and Redis's data."""
    chance, kinds, order = random.Random(seed), PROCESS_FAULTS[scenario], []
    others = OTHER_FAULTS * count if scenario == "production" else []
    for start in range(0, count, len(kinds)):
        batch = kinds[: count - start]
        batch += others[start // 2 : (start + len(batch)) // 2]
        chance.shuffle(batch)
        order += batch
    return [(kind, chance.choice(TARGETS[kind])) for kind in order]


class Faults:
    """Faults overlap: each runs in a thread, and waits only for an earlier one on its own target."""

    def __init__(self, site):
        self.site = site
        self._running, self._all = {}, []
        self._pool = ThreadPoolExecutor(16)
        self._leaving = threading.Event()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        """No thread may start a process after the site has been taken down."""
        self._leaving.set()
        self._pool.shutdown()

    def over(self, target=None):
        """Also raises what a fault's thread raised."""
        busy = set()
        for name, future in self._running.items():
            if future.done():
                future.result()
            else:
                busy.add(name)
        return target not in busy if target else not busy

    def fire(self, kind, target):
        act = getattr(self, f"_{kind}", None) or getattr(self, f"_{kind.rpartition('_')[0]}")
        self._running[target] = future = self._pool.submit(act, target)
        self._all.append((kind, future))

    def fired(self):
        return Counter(kind for kind, future in self._all if future.result())

    def _kill(self, name):
        process = self.site.processes[name]
        killed = process.kill()
        process.start()
        process.wait_until_ready(self._leaving)
        return killed

    def _freeze(self, name):
        process = self.site.processes[name]
        frozen = process.freeze()
        self._leaving.wait(LONGEST_LEASE + 1)
        process.thaw()
        return frozen

    def _crash_postgres(self, _):
        with self._recovery() as (backends, recovered):
            self.site.postgres.stop(signal.SIGKILL)
            for pid in backends:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            self.site.postgres.start_after_crash()
        return recovered()

    def _crash_backend(self, _):
        """The postmaster answers by ending all the others, and recovering from its log."""
        with self._recovery() as (backends, recovered):
            os.kill(backends[0], signal.SIGKILL)
            return wait_for(lambda: self._leaving.is_set() or recovered(), 120, "PostgreSQL to recover")

    @contextlib.contextmanager
    def _recovery(self):
        """Yields the pids of the server's processes, ours first, and a test for a recovery since."""
        postgres = self.site.postgres

        def recoveries():
            return (postgres.folder / "log").read_text().count("automatic recovery in progress")

        def recovered():
            with contextlib.suppress(psycopg.OperationalError):
                return recoveries() > before and postgres.ping()

        before = recoveries()
        with contextlib.closing(postgres.connect()) as connection:
            rows = connection.execute("SELECT pid FROM pg_stat_activity ORDER BY pid <> pg_backend_pid()")
            yield [pid for (pid,) in rows], recovered

    def _restart_redis(self, _):
        redis = self.site.redis
        before = redis.client.info()["run_id"]
        redis.stop(signal.SIGKILL)
        redis.start()
        return redis.client.info()["run_id"] != before

    def _restart_redis_thrice(self, name):
        restarts = []
        for _ in range(3):
            restarts.append(self._restart_redis(name))
            time.sleep(0.2)  # so that the next one meets clients in the middle of reconnecting
        return all(restarts)

    def _flush_redis(self, _):
        client = self.site.redis.client
        client.set("witness", 1)
        client.flushall()
        return not client.exists("witness")

    def _cut(self, name):
        return self._soon(lambda: self.site.relays[name].cut(deaf_for=0.3))

    def _half_open(self, name):
        return self._soon(self.site.relays[name].leave_half_open)

    def _soon(self, attempt):
        """After an earlier fault, there may for a while be nothing to break."""
        return any(attempt() or self._leaving.wait(0.1) for _ in range(600))
