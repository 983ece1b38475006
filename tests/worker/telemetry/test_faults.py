"""Logs and fault reports. They belong to a whole process, so each test starts one."""

import json

START = """
import logging, sys
from ledger.model.errors import describe
from ledger.model.settings import load_settings
from worker import telemetry
log = logging.getLogger("trueup")
telemetry.start(load_settings())
"""


def run(world, code):
    process = world.start(code=code)
    assert process.wait(60) == 0, process.output()
    return [json.loads(line) for line in process.output().splitlines()]


def test_four_thousand_rows_with_one_fault_are_one_event_and_a_line_each(lite, sentry):
    lite.configure(sentry_dsn=sentry.dsn)
    code = """
def store(row):
    return {}[row] if row < 4000 else 1 / 0
for row in range(4001):
    try:
        store(row)
    except Exception as error:
        log.error("key=%s: it cannot be stored: %s", f"order: {row}", describe(error))
log.warning("key=%s state=%s", "two\\nlines", "unknown")
"""
    *errors, warning = run(lite, START + code)
    assert [line["key"] for line in errors] == [f"order: {row}" for row in range(4001)]
    assert set(errors[0]) == {"time", "level", "logger", "key", "message"}
    assert (warning["level"], warning["key"], warning["state"]) == ("warning", "two\nlines", "unknown")

    raised = [fault["exception"]["values"][0] for fault in sentry.faults]
    assert [each["type"] for each in raised] == ["KeyError", "ZeroDivisionError"]
    assert [frame["function"] for frame in raised[0]["stacktrace"]["frames"]] == ["<module>", "store"]
    assert sentry.faults[0]["extra"]["key"] == "order: 0"
    assert "order" not in str(sentry.faults[0]["fingerprint"])


def test_a_hosts_own_sentry_client_is_left_alone(lite, sentry):
    lite.configure(sentry_dsn=sentry.dsn)
    before = """
import sentry_sdk
sentry_sdk.init(default_integrations=False)
sentry_sdk.set_tag("whose", "the-hosts")
host = sentry_sdk.get_client()
"""
    after = """
from ledger import Ledger
from worker.sweeps import Sweeper
Sweeper(Ledger.open()).sweep()
log.error("A fault")
assert sentry_sdk.get_client() is host
"""
    run(lite, before + START + after)
    assert (len(sentry.faults), len(sentry.checkins)) == (1, 1)
    assert "the-hosts" not in "".join(sentry.envelopes)


def test_the_sdk_is_not_loaded_by_a_bot_nor_by_a_worker_without_a_dsn(lite):
    code = """
import os, worker.cli
from ledger import Ledger
from worker.sweeps import Sweeper
Sweeper(Ledger.open()).sweep()
log.error("A fault")
os.environ["TRUEUP_SENTRY_DSN"] = "http://public@127.0.0.1:1/1"
Ledger.open().events()
assert "sentry_sdk" not in sys.modules
"""
    assert [line["message"] for line in run(lite, START + code)] == ["A fault"]


def test_a_batch_of_changes_is_logged_as_each_would_be_alone(lite):
    key = 'a "quoted" \\ key'
    lite.refund(key)
    code = f"""
from ledger import Ledger
from worker.telemetry import logs
logs.install()
operation = Ledger.open().operation({key!r})
logs.log_changes([operation] * 2)
logs.log.info("key=%s state=%s stuck=%s", operation.key, operation.state, "no")
"""
    process = lite.start(code=code)
    assert process.wait() == 0
    *batch, alone = (json.loads(line) | {"time": None} for line in process.output().splitlines())
    assert (batch, alone["key"]) == ([alone] * 2, key)
