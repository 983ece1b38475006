"""Dead deliveries go again under the same id, and no stale message follows a newer one."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

from ledger.admin import Selection, Who
from tests.support.servers import wait_for
from tests.support.tasks import ruling_card
from tests.support.world import ISSUED, UNCONFIRMED

WHO = ("--operator", "ana", "--reason", "the bot is back")


def run(world, *arguments):
    result = world.cli("replay", *arguments, *WHO, "--json")
    assert result.exit_code == 0, result.output
    return [(each["replayed"], each["skipped"]) for each in map(json.loads, result.stdout.splitlines())]


def heard(receiver):
    return [event["data"]["receipt"]["text"] for event in receiver.taken if event["data"]["notify"]]


def lose_three(world, receiver, **settings):
    """Leaves an unknown refund whose requested, submitting and unknown are all dead."""
    world.provider(recheck_unknown=["30m"])
    world.configure(announce={"bot": receiver.settings | {"retries": []}})
    receiver.answer = lambda event: 500
    world.sandbox.script("disconnect")
    world.refund()
    world.sweep()
    world.configure(announce={"bot": receiver.settings | settings})
    receiver.answer = lambda event: 204


def test_dead_deliveries_go_again_in_order_ahead_of_one_that_waits(world, receiver):
    lose_three(world, receiver, retries=["1d"])
    receiver.answer = lambda event: 500
    world.sweep(after="40m")
    receiver.answer = lambda event: 204
    assert run(world, "--dry-run") == run(world) == [(3, 0)]
    world.sweep()
    assert [event["id"] for event in receiver.taken] == [event.id for event in world.events()]
    assert (heard(receiver), run(world)) == ([UNCONFIRMED, ISSUED], [(0, 0)])
    [act] = json.loads(world.cli("show", "k1", "--json").stdout)["acts"]
    assert (act["kind"], act["operator"]) == ("replay", "ana")


def test_what_a_delivered_message_has_overtaken_is_skipped(world, receiver):
    lose_three(world, receiver)
    world.sweep(after="40m")
    assert run(world) == [(0, 3)]
    world.sweep()
    assert heard(receiver) == [ISSUED]
    assert "not delivered to bot, skipped" in world.cli("show", "k1").stdout
    assert world.cli("events", "--dead").stdout == ""


def test_all_sends_what_was_overtaken_even_to_a_receiver_that_skips(lite, receiver):
    lose_three(lite, receiver)
    lite.sweep(after="40m")
    lite.configure(announce={"bot": receiver.settings | {"skip_superseded": True}})
    assert run(lite, "--all") == [(3, 0)]
    lite.sweep()
    assert heard(receiver) == [ISSUED, UNCONFIRMED]


def test_a_silent_event_does_not_overtake_the_only_news(lite, receiver):
    lose_three(lite, receiver, retries=[])
    lite.cli("resolve", "k1", "--as", "succeeded", *WHO)
    receiver.answer = lambda event: 500 if event["data"]["notify"] else 204
    lite.cli("reconcile", "k1")
    lite.sweep()
    assert receiver.types() == ["updated"]
    receiver.answer = lambda event: 204
    assert run(lite) == [(2, 2)]
    lite.sweep()
    assert heard(receiver)[-1] == "A person on our team has attested that the refund of $12.00 went through."


def test_keys_and_a_receiver_narrow_it(lite, receiver):
    lite.configure(announce=dict.fromkeys(("bot", "log"), receiver.settings | {"retries": []}))
    receiver.answer = lambda event: 500
    lite.refund()
    lite.sweep()
    lite.ledger.cards.add(ruling_card())
    lite.sweep()
    assert run(lite, "renew", "--receiver", "log") == [(1, 0)]
    assert "Did you mean 'bot'" in lite.cli("replay", "--receiver", "bt", *WHO).stderr
    assert "Nothing was replayed" in lite.cli("replay", "k1", "k9", *WHO).stderr
    assert run(lite) == [(4, 0), (3, 0)]


def test_it_waits_for_a_courier_that_is_delivering_something_newer(world, receiver):
    lose_three(world, receiver)
    go = threading.Event()
    receiver.answer = lambda event: go.wait(30) and 204
    with ThreadPoolExecutor() as pool:
        sweep = pool.submit(world.sweep, "40m")
        wait_for(lambda: len(receiver.tried) == 4)
        [hasty] = world.ledger.admin.replay(Who("ana", "now"), Selection(), patience=0)
        patient = pool.submit(world.ledger.admin.replay, Who("ana", "now"), Selection())
        go.set()
        sweep.result()
        assert (hasty.replayed, hasty.busy, patient.result()[0].skipped) == (0, 3, 3)
    world.sweep()
    assert heard(receiver) == [ISSUED]


def test_after_a_pause_each_person_gets_the_newest_message(world, receiver):
    world.configure(announce={"bot": receiver.settings | {"skip_superseded": True}})
    world.cli("pause", "announcements", *WHO)
    world.lose(1)
    world.sweep(after="3s")
    world.refund("new", defer=True)
    world.cli("pause", "writes", *WHO)
    world.cli("resume", "announcements", *WHO)
    world.sweep()
    assert (receiver.types("k0"), receiver.types("new"), heard(receiver)) == (
        ["succeeded"],
        ["requested"],
        [ISSUED],
    )


def test_a_correction_arrives_with_the_message_that_it_takes_back(world, receiver):
    world.lose(1)
    world.cli("resolve", "k0", "--as", "succeeded", *WHO)
    world.cli("reconcile", "k0")  # bears the operator out, in a revision that is no news
    world.sandbox.set_status("re_1", "failed")
    world.cli("reconcile", "k0")
    world.configure(announce={"bot": receiver.settings | {"skip_superseded": True}})
    world.sweep()
    assert [text.split()[0] for text in heard(receiver)] == ["A", "Correction:"]
    assert heard(receiver) == world.told("k0")[1:]
