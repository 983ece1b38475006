"""A disk with no room: a clear error on every surface, nothing committed is lost, and work goes on after.

A limit on the size of a process's files makes its writes fail as a full disk does, and needs no root.
"""

import json
import os
import resource
import subprocess
import sys

from tests.support.api import refund, start_server
from tests.support.servers import wait_for

CLEAR = "See that its disk has room"
ROOM = resource.getrlimit(resource.RLIMIT_FSIZE)

BOT = """
import itertools, json, resource, sys
from ledger import DatabaseUnavailable, Ledger

ledger = Ledger.open()
ledger.context.registry.prepare()
soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
def submit(n):
    params = {"payment": f"pi_k{n}", "amount": 1200, "currency": "usd"}
    return ledger.submit("stripe.refund", params, key=f"k{n}", actor="bot", conversation="c1")

resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[1]), hard))
told = {}
try:
    for n in itertools.count():
        told[f"k{n}"] = submit(n).state
except DatabaseUnavailable as error:
    refused = str(error)
readable = ledger.receipt("k0").state
resource.setrlimit(resource.RLIMIT_FSIZE, (soft, hard))
print(json.dumps({"told": told, "refused": refused, "readable": readable, "again": submit(n).state}))
"""


def leave(process, room):
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (room, ROOM[1]))


def test_a_bot_is_told_and_loses_nothing(lite):
    for n in range(40):
        lite.sandbox.add_payment(f"pi_k{n}")
    bot = lite.start("700000", code=BOT)
    assert bot.wait(60) == 0, bot.output()
    seen = json.loads(bot.output().splitlines()[-1])
    assert CLEAR in seen["refused"]
    assert (seen["readable"], seen["again"]) == ("succeeded", "succeeded")
    assert {key: lite.receipt(key).state for key in seen["told"]} == seen["told"]
    lite.sweep(after="1m")
    lite.sweep(after="1m")
    assert lite.states() == ["succeeded"] * (len(seen["told"]) + 1)
    assert len(lite.sandbox.refunds()) == len(seen["told"]) + 1
    assert lite.sql("PRAGMA integrity_check") == [("ok",)]


def test_a_command_says_so_in_one_line(lite):
    arguments = ["submit", "stripe.refund", "--key", "k1", "--params", json.dumps(lite.params())]
    arguments += ["--actor", "bot", "--conversation", "c1"]
    done = subprocess.run(
        [sys.executable, "-m", "worker", "--config", lite.config, *arguments],
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONPATH": os.pathsep.join(sys.path)},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, ROOM[1])),
        capture_output=True,
        text=True,
    )
    [line] = done.stderr.splitlines()
    assert (done.returncode, done.stdout, lite.sandbox.refunds()) == (1, "", [])
    assert CLEAR in line
    assert lite.cli(*arguments).exit_code == 0


def test_the_server_and_the_worker_say_so_and_go_on_once_there_is_room(lite):
    lite.configure(tick="100ms")
    api = start_server(lite, "run")
    assert api.post("/v1/operations", refund("before"))["state"] == "succeeded"
    leave(api.server, 30_000)  # which its log stays under, and the ledger is past
    assert api.post("/v1/operations", refund("refused")).problem == (503, "database_unavailable")
    assert api.get("/v1/operations/before")["state"] == "succeeded"
    lite.refund("queued", defer=True)
    wait_for(lambda: api.server.output().count(CLEAR) > 1, what="the server and the worker to log it")
    assert len(lite.sandbox.refunds()) == 1  # what cannot be recorded is not sent

    leave(api.server, ROOM[0])
    wait_for(lambda: lite.receipt("queued").state == "succeeded")
    assert api.post("/v1/operations", refund("refused"))["state"] == "succeeded"
    assert len(lite.sandbox.refunds()) == 3
    assert "Traceback" not in api.server.output()
