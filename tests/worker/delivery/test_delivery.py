"""Pushing events: at least once, in order for each operation, with dead ones kept."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.receiver import SECRET
from tests.support.servers import free_port, wait_for
from worker.sweeps import Sweeper

ALL = ["requested", "submitting", "succeeded"]


def status(world):
    return json.loads(world.cli("status", "--json").stdout)


def test_a_webhook_gets_each_event_once_and_signed(world, receiver):
    world.refund()
    world.configure(announce={"bot": receiver.settings | {"secret": f"whsec_b2xkIHNlY3JldA== {SECRET}"}})
    world.sweep()
    world.sweep(after="1m")
    assert receiver.taken == [event.model_dump(mode="json") for event in world.events()]
    assert [event["headers"]["webhook-id"] for event in receiver.tried] == [
        event.id for event in world.events()
    ]
    assert status(world)["receivers"] == {"bot": {"undelivered": 0, "dead": 0, "error": None}}


def test_a_retry_keeps_the_id_and_holds_back_only_its_own_operation(world, receiver):
    world.configure(announce={"bot": receiver.settings | {"retries": ["1m", "1m"]}})
    receiver.answer = lambda event: (
        500 if (event["subject"], event["data"]["to"]) == ("k1", "submitting") else 200
    )
    world.sandbox.script("disconnect")
    world.refund("k1")
    world.refund("k2", distinct=True)
    world.sweep()
    world.sweep(after="3s")
    assert (world.receipt().state, receiver.types("k1"), receiver.types("k2")) == (
        "succeeded",
        ["requested"],
        ALL,
    )
    [problem] = status(world)["problems"]
    assert problem.startswith("Deliveries to bot are being retried: http_500, for ")

    receiver.answer = lambda event: 200
    world.sweep(after="2m")
    assert receiver.types("k1") == ["requested", "submitting", "unknown", "succeeded"]
    assert [event["id"] for event in receiver.tried].count(world.events()[1].id) == 2


@pytest.mark.parametrize(("answer", "tries"), [(500, 3), ((307, {"Location": "/"}), 3)])
def test_a_dead_delivery_is_kept_and_the_next_event_follows(world, receiver, answer, tries):
    world.configure(announce={"bot": receiver.settings | {"retries": ["1m", "1m"]}})
    receiver.answer = lambda event: answer if event["data"]["to"] == "submitting" else 200
    world.refund()
    for _ in range(4):
        world.sweep(after="2m")
    assert (receiver.types(), len(receiver.tried)) == (["requested", "succeeded"], 2 + tries)
    assert (status(world)["receivers"]["bot"]["dead"], status(world)["healthy"]) == (1, False)
    assert json.loads(world.cli("events", "--dead", "--json").stdout)["id"] == world.events()[1].id


def test_a_receivers_retry_after_is_obeyed(lite, receiver):
    lite.configure(announce={"bot": receiver.settings})
    receiver.answer = lambda event: (429, {"Retry-After": "600"})
    lite.refund(defer=True)
    lite.sweep()
    lite.sweep(after="9m")
    assert len(receiver.tried) == 1
    lite.sweep(after="2m")
    assert len(receiver.tried) == 2


def test_receivers_that_hang_or_refuse_block_no_other(world, receiver, redis):
    release = threading.Event()
    receiver.answer = lambda event: release.wait() and 200
    refusing = receiver.settings | {"url": f"http://127.0.0.1:{free_port()}/"}
    stream = {"type": "redis", "url": redis.url, "stream": "news"}
    world.configure(announce={"a": receiver.settings | {"timeout": "100s"}, "b": refusing, "c": stream})
    world.refund()
    with ThreadPoolExecutor() as pool:
        pool.submit(world.sweep)
        wait_for(lambda: redis.client.xlen("news") == 3)
        assert receiver.taken == []
        release.set()
    entries = [fields for _, fields in redis.client.xrange("news")]
    assert [(entry["id"], json.loads(entry["event"])) for entry in entries] == [
        (e["id"], e) for e in receiver.taken
    ]


def test_a_streams_batch_keeps_each_operations_order_across_a_failure(world, redis):
    world.configure(announce={"bot": {"type": "redis", "url": redis.url, "stream": "news"}})
    redis.client.set("news", "not a stream")
    world.lose(2)
    world.sweep()
    assert status(world)["receivers"]["bot"]["error"]
    redis.client.delete("news")
    world.cli("reconcile")  # so that newer events are due before the ones that failed
    world.sweep()
    world.sweep(after="1m")
    added = [json.loads(fields["event"]) for _, fields in redis.client.xrange("news")]
    for key in ("k0", "k1"):
        assert world.types(key) == ["requested", "submitting", "unknown", "succeeded"]
        assert [e["id"] for e in added if e["subject"] == key] == [e.id for e in world.events(key)]


def test_a_python_function_beside_the_settings_file(world, caplog):
    module = f"bot_{world.folder.name}"
    (world.folder / f"{module}.py").write_text(
        "seen = []\n"
        "def tell(event):\n"
        "    seen.append(event.data.to)\n"
        "    if len(seen) == 2:\n"
        "        raise RuntimeError('marker')\n"
    )
    world.configure(announce={"bot": {"type": "python", "function": f"{module}:tell"}})
    world.refund()
    world.sweep()
    assert "RuntimeError at" in status(world)["receivers"]["bot"]["error"]
    world.sweep(after="2s")
    assert __import__(module).seen == ["requested", "submitting", "submitting", "succeeded"]
    assert "marker" not in caplog.text


def test_a_receiver_can_start_at_the_end_of_the_feed(world, receiver):
    world.refund("old")
    world.configure(announce={"bot": receiver.settings | {"start": "end"}})
    world.sweep()
    world.refund("new")
    world.sweep()
    assert (receiver.types("old"), receiver.types("new")) == ([], ALL)


def test_sweeps_that_overlap_deliver_once_and_in_order(world, receiver):
    world.configure(announce={"bot": receiver.settings})
    keys = world.lose(30)
    world.advance("3s")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: world.sweep(), range(4)))
    world.sweep()
    assert {tuple(receiver.types(key)) for key in keys} == {
        ("requested", "submitting", "unknown", "succeeded")
    }


SHOWN, GO_ON = [], threading.Event()


def overrun(event):
    if event.data.to == "submitting":
        GO_ON.wait()
    SHOWN.append(event.data.to)


def test_a_function_that_overruns_is_never_overtaken(lite):
    function = {
        "type": "python",
        "function": f"{__name__}:overrun",
        "timeout": "300ms",
        "retries": ["1s"] * 1000,
    }
    lite.configure(announce={"bot": function})
    lite.refund()
    sweeper = Sweeper(lite.ledger)

    def sweep():
        lite.advance("2s")
        sweeper.sweep()
        return status(lite)["receivers"]["bot"]["error"]

    wait_for(lambda: sweep() == "still_running")
    GO_ON.set()
    wait_for(lambda: sweep() is None and "succeeded" in SHOWN)
    assert SHOWN == ALL
