"""A PgQueuer job for each operation, on asyncpg, aiohttp and uvloop, in a process for each core."""

import contextlib
import os
import subprocess
import sys

import aiohttp
import asyncpg
import uvloop
from pgqueuer import AsyncpgDriver, Queries, QueueManager

from tests.bench.peers import job
from tests.bench.rig import CORES, running

# What `--tune` tries: the batch, the jobs under way, and the connections, in each process.
CHOICES = [(batch, batch * n, pool) for batch in (25, 50, 100, 250) for n in (2, 4) for pool in (4, 8)]
BEST = {0.0: (100, 400, 8), 0.05: (250, 500, 4)}
COUNT = 20_000


async def work(batch, most, connections):
    url, provider = os.environ["DATABASE"], os.environ["PROVIDER"]
    manager = QueueManager(Queries(AsyncpgDriver(await asyncpg.connect(url))))

    async def keep(_):
        """The default resets the session at each release, which costs a round trip."""

    pool = await asyncpg.create_pool(url, min_size=connections, max_size=connections, reset=keep)
    session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))

    @manager.entrypoint("settle")
    async def settle(queued):
        key = queued.payload.decode()
        async with session.get(f"{provider}/refunds?key={key}") as response:
            body = await response.read()
        await pool.execute(job.SETTLE, *job.arguments(key, body))

    sys.stdout.write("ready\n")
    sys.stdout.flush()
    sys.stdin.read()  # closed once all are ready, so that no start-up is timed
    await manager.run(batch_size=batch, max_concurrent_tasks=most)


async def _ask(url, method, *arguments):
    connection = await asyncpg.connect(url)
    await getattr(Queries(AsyncpgDriver(connection)), method)(*arguments)
    await connection.execute("ANALYZE pgqueuer" if method == "enqueue" else "SELECT 1")
    await connection.close()


@contextlib.contextmanager
def workers(rig, environment, keys, choice):
    url, count = rig.postgres.url, len(keys)
    uvloop.run(_ask(url, "install"))
    try:
        uvloop.run(_ask(url, "enqueue", ["settle"] * count, [key.encode() for key in keys], [0] * count))
        command = ["-m", __name__, *map(str, choice)]
        with running(
            *[command] * CORES, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as started:
            for process in started:
                process.stdout.readline()
            for process in started:
                process.stdin.close()
            yield
    finally:
        uvloop.run(_ask(url, "uninstall"))


if __name__ == "__main__":
    uvloop.run(work(*map(int, sys.argv[1:])))
