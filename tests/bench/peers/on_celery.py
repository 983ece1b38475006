"""A Celery task for each operation, tuned: no ORM, no results, kept connections, a prepared statement."""

import os
import subprocess
import sys
import threading

import psycopg
import urllib3
from celery import Celery

from tests.bench.peers import job
from tests.bench.rig import CORES, running

# What `--tune` tries: the pool, its size in each worker, and the number of workers.
CHOICES = [
    *(("prefork", size, 1) for size in (CORES, 4 * CORES, 32 * CORES)),
    *(("threads", size, CORES) for size in (4, 16, 40)),
    *(("solo", 1, count) for count in (CORES, CORES + 1, 2 * CORES)),
]
BEST = {0.0: ("solo", 1, 2 * CORES), 0.05: ("threads", 40, CORES)}
COUNT = 5_000

app = Celery(set_as_current=__name__ == "__main__")
app.conf.update(task_ignore_result=True, worker_prefetch_multiplier=0, worker_enable_remote_control=False)
_own = threading.local()


@app.task(name="settle")
def settle(key):
    if not hasattr(_own, "cursor"):
        database = psycopg.connect(os.environ["DATABASE"], autocommit=True, cursor_factory=psycopg.RawCursor)
        _own.cursor, _own.http = database.cursor(), urllib3.connection_from_url(os.environ["PROVIDER"])
    body = _own.http.urlopen("GET", f"/refunds?key={key}").data
    _own.cursor.execute(job.SETTLE, job.arguments(key, body), prepare=True)


def workers(rig, environment, keys, choice):
    pool, size, count = choice
    with app.connection_for_write(rig.redis.url) as broker:
        producer = broker.Producer()
        for key in keys:
            app.send_task("settle", [key], producer=producer, ignore_result=True)
    quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat", "--loglevel=error"]
    command = ["-m", __name__, "-q", "-b", rig.redis.url, "worker", f"-P{pool}", f"-c{size}", *quiet]
    environment |= {"C_FORCE_ROOT": "1", "PYTHONWARNINGS": "ignore"}
    return running(*[command] * count, env=environment, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    app.start(sys.argv[1:])
