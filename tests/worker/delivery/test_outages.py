"""A receiver that is down, busy or gone loses nothing, and catches up. A bad message is no outage."""

import json
from collections import Counter
from datetime import timedelta

import pytest

from tests.support.receiver import Receiver
from tests.support.servers import free_port

WHO = ("--operator", "ana", "--reason", "the bot is back")
ALL = ["requested", "submitting", "succeeded"]


def refunds(world, *keys):
    for key in keys:
        world.sandbox.add_payment(f"pi_{key}")
        world.refund(key, payment=f"pi_{key}")


def report(world):
    return world.ledger.admin.deliveries().receivers["bot"]


def replay(world, *arguments):
    return json.loads(world.cli("replay", *arguments, *WHO, "--json").stdout)


def tries(receiver, key):
    return sum(event["subject"] == key for event in receiver.tried)


def test_forty_messages_arrive_within_a_minute_of_the_end_of_a_long_outage(world, receiver):
    world.configure(announce={"bot": receiver.settings | {"retries": ["1s", "1m"]}})
    receiver.answer = lambda event: 503
    refunds(world, *(keys := [f"k{n}" for n in range(40)]))
    world.sweep()
    first, began = len(receiver.tried), report(world).since
    for _ in range(9):
        world.sweep(after="30m")
    world.sweep(after="5s")
    down = report(world)
    assert len(receiver.tried) == first + 9
    assert (down.standing, down.error, down.since) == ("failing", "http_503", began)
    assert (down.waiting, down.dead, down.oldest) == (120, 0, world.events("k0")[0].time)
    assert down.next_try <= world.now() + timedelta(seconds=30)

    receiver.answer = lambda event: 204
    world.sweep(after="30s")
    assert [receiver.types(key) for key in keys] == [ALL] * 40
    assert (report(world).standing, report(world).waiting, report(world).since) == ("ok", 0, None)


@pytest.mark.parametrize("news", [[], ["k2"]], ids=["probe", "new event"])
def test_a_single_message_catches_up_too(world, receiver, news):
    world.configure(announce={"bot": receiver.settings | {"retries": ["1d"]}})
    receiver.answer = lambda event: 500
    refunds(world, "k1")
    for wait in ("0s", "2h", "2h", "10s"):
        world.sweep(after=wait)
    assert (len(receiver.tried), report(world).dead) == (3, 0)
    receiver.answer = lambda event: 204
    refunds(world, *news)
    world.sweep(after="0s" if news else "1m")
    assert receiver.types() == ALL


def test_a_closed_port_is_an_outage_with_one_message_and_costs_no_retries(lite, receiver):
    closed = receiver.settings | {"url": f"http://127.0.0.1:{free_port()}/", "retries": []}
    lite.configure(announce={"bot": closed})
    refunds(lite, "k1")
    for _ in range(3):
        lite.sweep(after="1h")
    assert (report(lite).standing, report(lite).waiting, report(lite).dead) == ("failing", 3, 0)


def test_a_receiver_that_comes_and_goes_is_still_caught_up_with(lite, receiver):
    lite.configure(announce={"bot": receiver.settings | {"retries": ["1d"]}})
    receiver.answer = lambda event: 502
    refunds(lite, "k1", "k2", "k3")
    lite.sweep()
    receiver.answer = lambda event: 502 if receiver.taken else 204
    lite.sweep(after="1m")
    assert (len(receiver.taken), report(lite).standing) == (1, "failing")
    receiver.answer = lambda event: 204
    lite.sweep(after="1m")
    assert len(receiver.taken) == 9


@pytest.mark.parametrize(("answer", "most"), [(500, 2), (504, 4)])
@pytest.mark.parametrize("bad", [["bad"], ["bad", "worse"]], ids=["one", "two"])
def test_a_poisoned_message_is_no_outage_and_keeps_to_its_retries(lite, receiver, bad, answer, most):
    lite.configure(announce={"bot": receiver.settings | {"retries": ["1h", "1h"]}})
    receiver.answer = lambda event: answer if event["subject"] in bad else 204
    refunds(lite, *bad)
    lite.sweep()
    for key in "abcdef":
        refunds(lite, key)
        lite.sweep(after="2s")
        assert receiver.types(key) == ALL
        assert report(lite).standing == "ok" or len(bad) == 2
    for _ in range(3):
        lite.sweep(after="5m")
    assert (report(lite).standing, report(lite).dead) == ("ok", 0)
    assert tries(receiver, "bad") <= most
    for key in "gh":
        refunds(lite, key)
        lite.sweep(after="2h")
    assert report(lite).dead == len(bad)


def test_a_poisoned_message_does_not_hide_the_end_of_an_outage(lite, receiver):
    lite.configure(announce={"bot": receiver.settings})
    receiver.answer = lambda event: 500
    refunds(lite, "k1", "bad")
    lite.sweep()
    receiver.answer = lambda event: 500 if event["subject"] == "bad" else 204
    for _ in range(2):
        lite.sweep(after="30s")
    assert (receiver.types(), report(lite).standing) == (ALL, "ok")


@pytest.mark.parametrize("status", [429, 503])
def test_retry_after_holds_the_whole_receiver_and_costs_no_retries(world, receiver, status):
    world.configure(announce={"bot": receiver.settings | {"retries": [], "concurrency": 1}})
    receiver.answer = lambda event: (status, {"Retry-After": "600"})
    refunds(world, "k1", "k2")
    world.sweep()
    refunds(world, "k3")
    world.sweep(after="5m")
    held = report(world)
    assert (len(receiver.tried), held.standing, held.error) == (1, "held", f"http_{status}")
    assert held.next_try - held.since == timedelta(minutes=10)
    world.sweep(after="6m")
    assert (len(receiver.tried), report(world).since) == (2, held.since)
    receiver.answer = lambda event: 204
    world.sweep(after="11m")
    assert (len(receiver.taken), report(world).standing) == (9, "ok")


def test_a_bare_429_holds_for_longer_each_time_and_in_another_process(lite, receiver):
    lite.configure(announce={"bot": receiver.settings | {"retries": []}})
    receiver.answer = lambda event: 429
    refunds(lite, "k1")
    lite.sweep()
    lite.sweep(after="1m")
    assert report(lite).next_try - lite.now() > timedelta(seconds=15)
    receiver.answer = lambda event: (429, {"Retry-After": "3600"})
    lite.sweep(after="1m")
    refunds(lite, "k2")
    lite.start("sweep").wait(80)
    assert lite.sql("SELECT count(*) FROM deliveries WHERE state = 'due'") == [(6,)]
    assert len(receiver.tried) == 3


def test_a_410_disables_the_receiver_until_a_replay(world, receiver):
    world.configure(announce={"bot": receiver.settings | {"retries": []}})
    receiver.answer = lambda event: 410
    refunds(world, "k1")
    world.sweep()
    receiver.answer = lambda event: 204
    refunds(world, "k2")
    world.sweep(after="5d")
    gone = report(world)
    assert (gone.standing, gone.waiting, gone.dead, gone.next_try) == ("disabled", 6, 0, None)
    preview = replay(world, "--dry-run")
    world.sweep()
    assert len(receiver.tried) == 1
    assert preview == replay(world) | {"dry_run": True}
    assert (preview["replayed"], preview["released"], preview["enabled"]) == (0, 6, True)
    assert (replay(world)["released"], replay(world)["enabled"]) == (0, False)
    world.sweep()
    assert (receiver.types("k1"), receiver.types("k2")) == (ALL, ALL)


def test_a_new_address_enables_it_too(world, receiver):
    world.configure(announce={"bot": receiver.settings})
    receiver.answer = lambda event: 410
    refunds(world, "k1")
    world.sweep()
    assert receiver.settings["url"] not in repr(world.sql("SELECT * FROM {}receivers"))
    with Receiver() as moved:
        world.configure(announce={"bot": moved.settings})
        world.sweep()
    assert (moved.types(), report(world).standing) == (ALL, "ok")


@pytest.mark.parametrize("answer", [500, (429, {"Retry-After": "3600"})], ids=["failing", "held"])
def test_replay_releases_what_an_outage_or_a_hold_keeps_waiting(world, receiver, answer):
    world.configure(announce={"bot": receiver.settings})
    receiver.answer = lambda event: answer
    refunds(world, "k1", "k2")
    world.sweep()
    world.sweep(after="10m")
    receiver.answer = lambda event: 204
    assert "0 due again, 0 skipped as overtaken, 6 released" in world.cli("replay", "--all", *WHO).stdout
    world.sweep()
    assert Counter(event["subject"] for event in receiver.taken) == {"k1": 3, "k2": 3}


def test_replaying_a_key_releases_only_its_own_and_uses_up_no_retry(world, receiver):
    world.configure(announce={"bot": receiver.settings | {"retries": ["1d"], "concurrency": 1}})
    receiver.answer = lambda event: 204 if event["subject"] == "fine" else 500
    refunds(world, "k1", "k2", "fine")
    world.sweep()
    assert [replay(world, key)["released"] for key in ("fine", "k1", "k1")] == [0, 3, 0]
    world.sweep()
    assert (tries(receiver, "k1"), tries(receiver, "k2"), report(world).dead) == (2, 1, 0)
    [act] = json.loads(world.cli("show", "k1", "--json").stdout)["acts"]
    assert (act["kind"], act["detail"]["released"]) == ("replay", 3)
    world.cli("pause", "announcements", *WHO)
    assert "Nothing goes until announcements are resumed." in world.cli("replay", *WHO).stdout


def test_a_hold_is_no_longer_after_the_clock_steps_back(lite, receiver):
    lite.configure(announce={"bot": receiver.settings})
    receiver.answer = lambda event: (429, {"Retry-After": "60"})
    refunds(lite, "k1")
    lite.sweep()
    receiver.answer = lambda event: 204
    lite.advance(-timedelta(days=1))
    lite.sweep()
    lite.sweep(after="2m")
    assert receiver.types() == ALL
