"""What waits and why, and whether an event has reached anyone."""

import json
import shlex
from datetime import timedelta

import pytest

from ledger import InvalidRequest
from ledger.admin import Who
from ledger.admin.deliveries import tellings
from ledger.events import feed
from ledger.store import events
from tests.support.api import serving
from tests.support.world import ISSUED

WHO = ("--operator", "ana", "--reason", "the bot is back")


def told(world, key="k0"):
    """How each message about the operation stands."""

    def read(tx):
        rows = [row for row in events.on_topic(tx, f"operation/{operation.id}") if row.data["notify"]]
        return list(tellings(tx, world.ledger.settings, rows).values())

    operation = world.operation(key)
    feed.publish(world.store)
    return world.store.read(read)


def verdicts(world, key="k0"):
    return [(each.verdict, each.told) for each in told(world, key)]


def test_each_message_says_why_it_waits_and_until_when(world, receiver):
    world.configure(announce={"bot": receiver.settings | {"retries": ["1h"], "concurrency": 1}})
    receiver.answer = lambda event: 500 if event["subject"] == "k1" else 204
    world.refund("k1")
    world.refund("k2", distinct=True)
    world.sweep()
    world.refund("k3", distinct=True, defer=True)
    page = world.ledger.admin.deliveries()
    assert [(each.key, each.why, each.text) for each in page.messages] == [
        ("k1", "Its last try failed (http_500).", None),
        ("k1", "An earlier event of its own has to go first (http_500).", None),
        ("k1", "An earlier event of its own has to go first (http_500).", ISSUED),
        ("k3", "It is due.", None),
    ]
    assert [(each.next_try - page.now) // timedelta(minutes=50) for each in page.messages] == [1, 1, 1, 0]
    assert page.messages[0].since == world.events()[0].time
    world.cli("pause", "announcements", *WHO)
    page = world.ledger.admin.deliveries()
    assert {(each.why, each.next_try) for each in page.messages} == {("Announcements are paused.", None)}
    assert (page.receivers["bot"].paused, page.receivers["bot"].next_try) == (True, None)


def test_pages_hold_each_message_once_and_the_command_names_the_next(world, receiver):
    never = receiver.settings | {"retries": []}
    world.configure(announce={"a": never, "b": never, "late": never | {"start": "end"}})
    receiver.answer = lambda event: 500
    world.refund("dead")
    assert world.ledger.admin.deliveries().receivers["late"].waiting == 0
    world.sweep()
    world.refund("new", distinct=True, defer=True)
    seen, more = [], []
    for _ in range(3):
        page = json.loads(world.cli("deliveries", "--limit", "3", *more, "--json").stdout)
        seen += [(each["position"], each["receiver"], each["state"]) for each in page["messages"]]
        more = shlex.split(world.cli("deliveries", "--limit", "3", *more).stdout.partition("Add: ")[2])
    dead = [(position, name, "dead") for position in (1, 2, 3) for name in "ab"]
    assert (seen, more) == (dead + [(4, name, "waiting") for name in ("a", "b", "late")], [])
    assert len(world.ledger.admin.deliveries("b", dead=True).messages) == 3
    for bad in ({"after": "x"}, {"after": "9" * 30 + ":a"}, {"limit": 0}, {"receiver": "c"}):
        with pytest.raises(InvalidRequest):
            world.ledger.admin.deliveries(**bad)


def test_only_what_reached_someone_counts_as_told(world, receiver):
    world.lose(1)
    world.sweep(after="3s")
    assert verdicts(world) == [("handed", True), ("nobody", False)]
    world.configure(announce={"bot": receiver.settings | {"retries": []}})
    assert verdicts(world)[1] == ("waiting", False)
    receiver.answer = lambda event: 500
    world.sweep()
    assert verdicts(world)[1] == ("dead", False)
    assert told(world)[1].ways[0].text == "not delivered to bot, dead, http_500"
    receiver.answer = lambda event: 204
    world.cli("replay", *WHO)
    world.sweep()
    assert verdicts(world) == [("delivered", True)] * 2


def test_a_listener_is_shown_as_behind_and_its_messages_as_taken_or_not(world):
    def listen(function=lambda _: None):
        world.ledger.listen(function, follow=False)

    def behind():
        found = world.ledger.admin.deliveries().listeners["chat"]
        return found.waiting, found.retried, found.unread, found.oldest

    listen()
    world.lose(1)
    world.sweep(after="3s")
    assert (behind(), verdicts(world)[1]) == ((0, 0, 4, world.events("k0")[0].time), ("waiting", False))
    listen(lambda _: 1 / 0)
    assert (behind(), verdicts(world)[1]) == ((1, 1, 0, world.events("k0")[3].time), ("waiting", False))
    world.sandbox.set_status("re_1", "failed")
    world.cli("reconcile", "k0")
    world.advance("1m")
    listen()
    assert (behind(), verdicts(world)[1:]) == ((0, 0, 0, None), [("skipped", False), ("delivered", True)])


def test_what_a_listener_took_is_pruned_with_its_event(world):
    world.lose(1)
    world.sweep(after="3s")
    world.ledger.listen(lambda _: None, follow=False)
    assert world.sql("SELECT state FROM {}announced") == [("delivered",)]
    world.sweep(after="40d")
    assert world.ledger.admin.prune(Who("ana", "old"), timedelta(days=30)).rows["events"] == 4
    assert world.sql("SELECT count(*) FROM {}announced") == [(0,)]


def test_over_http_a_viewer_looks_and_an_operator_replays(lite, receiver):
    lite.configure(announce={"bot": receiver.settings})
    receiver.answer = lambda event: 410
    lite.refund()
    lite.sweep()
    with serving(lite) as api:

        def replay(role="operator", **body):
            return api.post("/v1/replay", {"reason": "it is back"} | body, role=role)

        page = api.get("/v1/deliveries?limit=2", role="viewer")
        assert (page["receivers"]["bot"]["standing"], len(page["messages"])) == ("disabled", 2)
        assert api.get("/v1/deliveries").problem == replay("viewer").problem == (403, "forbidden")
        assert [replay(**bad).status for bad in ({"position": 10**30}, {"keys": ["k9"]})] == [404, 404]
        assert replay(keys=[]).status == api.get("/v1/deliveries?after=x", role="viewer").status == 422
        [result] = replay(position=page["messages"][1]["position"], receiver="bot").json
        assert (result["released"], result["enabled"]) == (3, True)
    receiver.answer = lambda event: 204
    lite.sweep()
    assert len(receiver.taken) == 3
