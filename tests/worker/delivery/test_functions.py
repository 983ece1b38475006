"""Python receivers that are slow, hang, or raise what would cancel a task."""

import asyncio
import json
import threading
import time
from datetime import timedelta

import pytest

from ledger.actions import user_calls
from tests.support.servers import wait_for
from worker.delivery import courier, receivers

ALL = ["requested", "submitting", "succeeded"]


class Bot:
    heard = None
    does = None


def plain(event):
    Bot.heard.append((event.subject, event.data.to))
    Bot.does(event)


async def awaited(event):
    plain(event)


async def threaded(event):
    await asyncio.to_thread(plain, event)


@pytest.fixture
def release():
    Bot.heard = []
    yield (release := threading.Event())
    release.set()
    wait_for(none_overdue)


@pytest.fixture
def no_grace(monkeypatch):
    monkeypatch.setattr(receivers.Function, "grace", timedelta(0))


def none_overdue():
    return all(each.over for each in list(user_calls._overdue))


def listen(world, function="plain", **settings):
    table = {"type": "python", "function": f"{__name__}:{function}", "timeout": "200ms"}
    world.configure(announce={"bot": table | settings})


def heard(key="k1"):
    return [state for subject, state in Bot.heard if subject == key]


def standing(world):
    return json.loads(world.cli("status", "--json").stdout)["receivers"]["bot"]


@pytest.mark.parametrize("function", ["plain", "threaded"])
def test_a_function_that_returns_just_after_its_timeout_has_taken_the_event(lite, release, function):
    Bot.does = lambda event: time.sleep(0.3)
    listen(lite, function)
    lite.refund()
    for _ in range(3):
        lite.sweep(after="1m")
    assert (heard(), standing(lite)) == (ALL, {"undelivered": 0, "dead": 0, "error": None})


@pytest.mark.parametrize("retries", [["1s"] * 9, []], ids=["retried", "dead"])
def test_one_that_returns_long_after_has_taken_it_too(world, release, no_grace, retries):
    Bot.does = lambda event: event.data.to == "succeeded" and release.wait()
    listen(world, retries=retries)
    world.refund()
    for _ in range(3):
        world.sweep(after="1m")
    assert standing(world)["error"] in ("timeout", "still_running")
    release.set()
    wait_for(lambda: standing(world) == {"undelivered": 0, "dead": 0, "error": None})
    world.sweep(after="1m")
    assert heard() == ALL


def test_another_process_is_not_given_an_event_that_is_still_being_handled(
    world, release, no_grace, receiver, monkeypatch
):
    monkeypatch.setattr(courier, "_RENEW_SECONDS", 0.1)
    Bot.does = lambda event: release.wait()
    listen(world)
    world.refund()
    world.sweep()
    world.advance("10m")
    wait_for(lambda: not world.store.read(courier.deliveries.has_work, "bot"))
    world.configure(announce={"bot": receiver.settings})  # so that what the other one delivers shows
    assert "0 released" in world.cli("replay", "--operator", "ana", "--reason", "It waits").stdout
    world.start("sweep").wait(60)
    assert receiver.types() == []
    release.set()
    wait_for(none_overdue)
    world.sweep()
    assert (heard(), receiver.types()) == (ALL[:1], ALL[1:])


def test_one_that_raises_after_its_timeout_is_given_the_event_again(lite, release, no_grace):
    Bot.does = lambda event: len(Bot.heard) == 1 and release.wait() and 1 / 0
    listen(lite)
    lite.refund()
    lite.sweep()
    release.set()
    wait_for(none_overdue)
    lite.sweep(after="2s")
    assert heard() == ["requested", *ALL]


@pytest.mark.parametrize("function", ["plain", "threaded"])
def test_one_that_hangs_holds_few_threads_and_shows_in_status(lite, release, no_grace, function, monkeypatch):
    monkeypatch.setattr(user_calls, "MAX_OVERDUE", 2)
    Bot.does = lambda event: release.wait()
    listen(lite, function, concurrency=1)
    lite.lose(5)
    for _ in range(3):
        lite.sweep(after="1m")
    assert (len(Bot.heard), standing(lite)["error"]) == (2, "still_running")


@pytest.mark.parametrize("error", [asyncio.CancelledError, GeneratorExit, SystemExit, BaseException])
@pytest.mark.parametrize("function", ["plain", "awaited"])
def test_whatever_one_raises_is_backed_off_and_starves_nothing(lite, release, function, error):
    def does(event):
        if event.subject == "k1":
            raise error

    Bot.does = does
    listen(lite, function, concurrency=1, retries=["1h"])
    lite.refund("k1")
    lite.refund("k2", distinct=True)
    for _ in range(3):
        lite.sweep(after="1m")
    assert (heard("k1"), heard("k2")) == (["requested"], ALL)
    assert standing(lite)["error"].startswith(f"{error.__name__} at test_functions.py")
