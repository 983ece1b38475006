"""The servers, and a ledger on them that real beat and worker processes look after."""

import contextlib
import itertools
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from dataclasses import dataclass
from pathlib import Path

from executors.testing import Sandbox
from ledger.store import overview
from tests.support.servers import Postgres, Redis, free_port, wait_for
from tests.support.world import World

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
ROOT = Path(__file__).parents[2]
_names = (f"bench_{n}" for n in itertools.count())


@dataclass
class Figure:
    name: str
    value: float
    unit: str = ""
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self):
        if self.at_least is not None:
            return self.value >= self.at_least
        return None if self.at_most is None else self.value <= self.at_most


@contextlib.contextmanager
def running(*commands, **options):
    """Python processes, which end with the block."""
    processes = [subprocess.Popen([sys.executable, *each], cwd=ROOT, **options) for each in commands]
    try:
        yield processes
    finally:
        for process in processes:
            process.terminate()
        for process in processes:
            process.wait()


class Provider:
    def __init__(self, port):
        self.url = f"http://127.0.0.1:{port}"

    def ask(self, path):
        with urllib.request.urlopen(self.url + path) as answer:
            return json.load(answer)

    def rate(self, count, all_stored):
        """Operations a second, from the first lookup that it gets to the last commit."""
        give_up = time.monotonic() + 60 + count / 50
        while self.ask("/count") < count * 0.9:
            assert time.monotonic() < give_up, "the lookups stopped"
            time.sleep(0.1)
        wait_for(all_stored, 20 + count / 200, "the last commit")
        ended, books = time.time(), self.ask("/close-books")
        assert books["lookups"] == books["keys"] == count, books
        return count / (ended - books["began"])


@contextlib.contextmanager
def provider(latency=0.0):
    port = free_port()

    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with running(["-m", "tests.bench.provider", str(port), str(latency)]):
        wait_for(listening)
        yield Provider(port)


def shop(url):
    return {
        "type": "http",
        "base_url": url,
        "rate_limit": 0,
        "concurrency": 100,
        "recheck_unknown": ["10m"],  # a backlog falls due at once, when the clock is moved
        "actions": {
            "refund": {
                "subject": "{order}",
                "summary": "the refund of {amount}",
                "params": {"order": "string", "amount": "amount", "currency": "currency"},
                "submit": {
                    "path": "/refunds",
                    "body": {name: f"{{{name}}}" for name in ("key", "order", "amount", "currency")},
                },
                "lookup": {"path": "/refunds", "query": {"key": "{key}"}, "at": "data", "complete": True},
                "answer": {name: name for name in ("key", "amount", "currency", "status")}
                | {"reference": "id", "succeeded": ["succeeded"]},
            }
        },
    }


class Rig(contextlib.ExitStack):
    def __init__(self, runs, scale):
        super().__init__()
        self.runs, self.scale = runs, scale

    def __enter__(self):
        self.postgres, self.redis = self.enter_context(Postgres()), self.enter_context(Redis())
        return self

    def size(self, count):
        return max(10, int(count * self.scale))

    def rest(self):
        """So that no run pays for the one before it."""
        self.redis.client.flushall()
        with self.postgres.connect() as connection:
            connection.execute("VACUUM ANALYZE")
            connection.execute("CHECKPOINT")

    @contextlib.contextmanager
    def world(self, provider=None, *, embedded=False, **settings):
        schema = next(_names)
        places = {"database_url": self.postgres.url, "database_schema": schema, "broker_url": self.redis.url}
        with tempfile.TemporaryDirectory() as folder, Sandbox() as sandbox:
            world = World(Path(folder), settings | ({} if embedded else places), sandbox)
            try:
                if provider:
                    world.configure(providers={"shop": shop(provider.url)})
                yield world
            finally:
                world.close()
                with self.postgres.connect() as connection:
                    connection.execute(f"DROP SCHEMA IF EXISTS {schema} CASCADE")


@contextlib.contextmanager
def sweeping(world):
    """Beat and a worker for each core, or `trueup run` where there is no broker. Yields the workers."""
    commands = ["worker"] * CORES + ["beat"] if "broker_url" in world.table else ["run"]
    started, since = [world.start(command) for command in commands], world.now()
    try:
        wait_for(lambda: all("Started" in each.output() for each in started))
        wait_for(lambda: (world.store.read(overview.last_sweep) or since) > since)
        yield started[:CORES]
    finally:
        for process in started:
            process.terminate()
        for process in started:
            process.wait()
