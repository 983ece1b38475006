"""Announcements reach the chat once each, with no table of the bot's own."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from ledger import InvalidRequest
from tests.support.world import ISSUED


def heard(world, **options):
    told = []
    world.ledger.listen(told.append, follow=False, **options)
    return [(each.conversation, each.text) for each in told]


def ask_in(world, conversation, key, **options):
    return world.ledger.submit(
        "stripe.refund", world.params(), key=key, actor="bot", conversation=conversation, **options
    )


def test_each_conversation_is_told_once_and_the_cursor_outlives_the_process(world):
    world.sandbox.script("disconnect")
    ask_in(world, "a", "k1", metadata={"thread": 7})
    ask_in(world, "b", "k2")
    assert heard(world) == []
    world.sweep(after="1m")
    assert sorted(heard(world)) == [("a", ISSUED), ("b", ISSUED)]
    world.configure()
    assert heard(world) == []
    assert world.ledger.next_announcement("mail").metadata == {"thread": 7}


def test_a_message_that_is_overtaken_is_dropped(lite):
    lite.sandbox.script("disconnect")
    lite.refund(defer=True)
    lite.sweep()
    lite.sweep(after="1m")
    assert (len(lite.told()), heard(lite)) == (2, [("c1", ISSUED)])


def test_one_that_cannot_be_told_holds_up_no_other_and_is_not_lost(world, caplog):
    world.lose(2)
    world.sweep(after="1m")
    tried = []

    def tell(each):
        tried.append(each.event.subject)
        if each.event.subject == "k0":
            raise ConnectionError("s3cret")

    world.ledger.listen(tell, follow=False)
    assert (sorted(tried), "s3cret" in caplog.text) == (["k0", "k0", "k1"], False)
    world.advance("10s")
    assert len(heard(world)) == 1


def test_what_a_dead_listener_held_comes_again_under_the_same_id(world):
    world.lose(1)
    world.sweep(after="1m")
    held = world.ledger.next_announcement()
    assert heard(world) == []
    world.advance("2m")
    assert world.ledger.next_announcement().id == held.id


def test_listeners_of_one_name_share_the_work(world):
    world.lose(12)
    world.sweep(after="1m")
    with ThreadPoolExecutor(3) as pool:
        assert sum(map(len, pool.map(lambda _: heard(world), range(3)))) == 12


def test_a_new_listener_leaves_old_history_alone_and_a_pause_holds_it(lite):
    lite.lose(1, prefix="old")
    lite.sweep(after="1m")
    lite.advance("2d")
    lite.lose(1)
    lite.sweep(after="1m")
    lite.cli("pause", "announcements", "--operator", "ana", "--reason", "wrong wording")
    assert heard(lite) == []
    lite.cli("resume", "announcements", "--operator", "ana", "--reason", "mended")
    assert len(heard(lite)) == 1


def test_it_follows_until_it_is_stopped_and_keeps_what_it_told(lite):
    stop = threading.Event()
    listener = threading.Thread(target=lambda: lite.ledger.listen(lambda _: stop.set(), stop=stop))
    listener.start()
    lite.lose(2)
    lite.sweep(after="1m")
    listener.join()
    lite.advance("2m")
    assert len(heard(lite)) == 1


def test_it_can_be_awaited_and_cancelled(lite):
    lite.lose(1)
    lite.sweep(after="1m")

    async def main():
        told = asyncio.Queue()
        task = asyncio.create_task(lite.ledger.aio.listen(told.put))
        first = await told.get()
        task.cancel()
        await asyncio.wait([task])
        return first.text

    assert asyncio.run(main()) == ISSUED
    lite.advance("2m")
    assert heard(lite) == []


def test_receipts_and_events_by_conversation_follow_aliases_and_page(world):
    world.sandbox.script("disconnect")
    ask_in(world, "a", "k1")
    ask_in(world, "b", "k2")
    world.lose(2, prefix="c")
    world.ledger.cards.add(
        {"key": "q", "decider": "dana", "question": "Go?", "options": [{"kind": "approve"}]}
        | {"conversation": "b", "metadata": {"thread": 7}}
    )
    world.sweep(after="1m")
    ledger = world.ledger
    assert [[each.key for each in ledger.receipts(conversation=c)] for c in ("b", "c1", "x")] == [
        ["k1"],
        ["c0", "c1"],
        [],
    ]
    assert [each.key for each in ledger.receipts(conversation="c1", after="c0", limit=1)] == ["c1"]
    for name in ("a", "b", "c1", "x"):
        concerning = [e for e in ledger.events() if name in (e.data.conversation, *e.data.also_tell)]
        assert ledger.events(conversation=name) == concerning
    card, settled = ledger.events(conversation="b")
    assert (card.data.metadata, ledger.events(card.sequence, limit=1, conversation="b")) == (
        {"thread": 7},
        [settled],
    )


def test_a_cards_metadata_goes_to_its_operation(lite):
    option = {"kind": "approve", "action": "stripe.refund", "params": lite.params()}
    card = {"key": "q", "decider": "dana", "question": "Go?", "options": [option], "metadata": {"thread": 7}}
    lite.ledger.cards.add(card)
    assert lite.ledger.cards.answer("q", "approve", sender="dana").operation.metadata == {"thread": 7}


@pytest.mark.parametrize("metadata", ["text", {"a": "x" * 5000}, {"a": object()}, {"a": "\0"}])
def test_bad_metadata_is_refused_before_anything_is_sent(lite, metadata):
    with pytest.raises(InvalidRequest, match="metadata"):
        lite.refund(metadata=metadata)
    assert lite.states() == []


def test_each_conversation_gets_its_own_metadata_until_it_is_forgotten(world):
    world.sandbox.script("disconnect")
    for name in "abc":
        ask_in(world, name, f"k{name}", metadata={"channel": name})
    world.cli("forget", "c", "--operator", "ana", "--reason", "asked", "--yes")
    world.sweep(after="1m")
    told = []
    world.ledger.listen(told.append, follow=False)
    assert {each.conversation: each.metadata for each in told} == {
        "a": {"channel": "a"},
        "b": {"channel": "b"},
        "c": None,
    }
