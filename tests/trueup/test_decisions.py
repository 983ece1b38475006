"""Amendments, delegates, queries and readers behave alike on every face of a bot."""

import asyncio
import threading
from datetime import date, timedelta

import pytest

import trueup
from tests.support.tasks import Tasks, refund_card, ruling_card, task_card
from tests.trueup.test_connect import LOSSES, api, ledger, spoiler
from tests.trueup.test_contract import bot

__all__ = ["api", "bot", "ledger", "spoiler"]

FIRST, SECOND = (date.today() + timedelta(days=days) for days in (9, 16))  # noqa: DTZ011
YES = {"answers": [{"number": 1, "kind": "approve"}]}


def keys(cards):
    return [card.key for card in cards]


def test_cards_are_listed_and_chosen_for_a_checkin(bot, lite, caplog):
    ledger = bot()
    for key, decider in (("a/1?", "Dana"), ("b", "lee"), ("c", "Dana"), ("d", "Dana")):
        ledger.cards.add(ruling_card(key, decider=decider))
    ledger.cards.withdraw("c")
    assert ledger.cards.list() == lite.ledger.cards.list()
    assert keys(ledger.cards.list(decider="Dana", state="open")) == ["a/1?", "d"]
    assert keys(ledger.cards.list(state={"withdrawn", trueup.CardState.OPEN}, after="a/1?", limit=2)) == [
        "b",
        "c",
    ]
    assert ledger.cards.list(state=[]) == lite.ledger.cards.list(state=[])
    assert "letter case" not in caplog.text
    assert ledger.cards.list(decider="dana") == []
    assert ("letter case" in caplog.text, "Dana" in caplog.text) == (True, False)
    checkin = ledger.checkins.create(decider="Dana", conversation="c1", cards=("d", "a/1?"))
    assert checkin.cards == {1: "d", 2: "a/1?"}


def test_a_decision_is_put_off_handed_on_amended_and_undone(bot, lite):
    tasks, key = Tasks(lite), "acme/app#12"
    cards = bot().cards
    cards.add(task_card(key=key, delegates=("tom",), remind_every=timedelta(days=1)))
    for until in (timedelta(hours=2), "3h", FIRST, lite.now() + timedelta(days=2)):
        assert cards.snooze(key, until, sender="dana").snoozed_until > lite.now()
    assert cards.delegate(key, "tom", sender="dana").delegated_to == "tom"
    first = cards.answer(key, "reschedule", FIRST, sender="dana", note="As agreed")
    assert (first.answered_by, first.note) == ("dana", "As agreed")
    assert cards.answer(key, "reschedule", SECOND, sender="dana").remark
    second = cards.answer(key, "reschedule", SECOND, sender="dana", amend=True)
    assert (second.amends, cards.get(key).amended_by, tasks.get("due")) == (key, second.key, str(SECOND))
    assert (cards.undo(second.key, sender="dana").amends, tasks.get("due")) == (second.key, str(FIRST))


def test_steps_come_back_with_their_operations(bot, lite):
    Tasks(lite)
    cards = bot().cards
    steps = [
        trueup.OptionStep(action="tasks.reassign", params={"id": 7, "owner": "sam"}),
        {"action": "tasks.reschedule", "params": {"id": 7, "due": FIRST}},
    ]
    cards.add(ruling_card(options=[{"kind": "approve", "steps": steps}]))
    card = cards.answer("renew", "approve", sender="dana")
    assert [(type(step), step.state) for step in card.steps] == [(trueup.StepReceipt, "done")] * 2
    assert card == lite.ledger.cards.get("renew")


def test_faults_are_the_same_errors(bot):
    ledger = bot()
    cards, said = ledger.cards, {"sender": "dana", "message_id": "m1"}
    cards.add(ruling_card(delegates=["tom"]))
    checkin = ledger.checkins.create(decider="dana", conversation="c1").id
    for missing in (
        lambda: cards.undo("none", sender="dana"),
        lambda: cards.snooze("none", "1d", sender="dana"),
        lambda: cards.delegate("none", "tom", sender="dana"),
        lambda: cards.list(after="none"),
        lambda: ledger.checkins.create(decider="dana", conversation="c1", cards=["none"]),
    ):
        with pytest.raises(trueup.NotFound):
            missing()
    for wrong in (
        lambda: cards.list(state="asleep"),
        lambda: cards.list(state=7),
        lambda: cards.list(limit=0),
        lambda: cards.list(decider=""),
        lambda: cards.snooze("renew", "soon", sender="dana"),
        lambda: cards.snooze("renew", timedelta(days=-1), sender="dana"),
        lambda: cards.delegate("renew", "eve", sender="dana"),
        lambda: cards.undo("renew", sender="eve"),
        lambda: cards.answer("renew", "approve", sender="dana", note=7),
        lambda: cards.add(ruling_card("other", remind_every=5)),
        lambda: ledger.checkins.create(decider="dana", conversation="c1", cards="renew"),
        lambda: ledger.checkins.reply(checkin, "1 yes", **said, reader="a model"),
        lambda: ledger.checkins.reply(checkin, "1 yes", **said, reader=dict, proposals=YES),
    ):
        with pytest.raises(trueup.InvalidRequest):
            wrong()
    assert cards.get("renew").state == "open"


def test_a_reader_runs_in_the_bot_once_and_one_that_fails_changes_nothing(bot, lite):
    ledger, asked, freed = bot(), [], threading.Event()
    ledger.cards.add(ruling_card())
    checkin = ledger.checkins.create(decider="dana", conversation="c1").id

    def reply(message_id, **options):
        return ledger.checkins.reply(
            checkin, "1 einverstanden", sender="dana", message_id=message_id, **options
        )

    def reader(request):
        asked.append(request)
        return YES

    faulty = [
        {"reader": lambda request: 1 / 0},
        {"reader": lambda request: freed.wait(), "reader_timeout": 0.01},
        {"reader": lambda request: {"answers": [{"number": 9, "kind": "approve"}]}},
        {"reader": lambda request: {"answers": [], "rest": "x" * 2_000_000}},
        {"proposals": object()},
    ]
    for number, options in enumerate(faulty):
        assert reply(f"bad{number}", **options).questions
    freed.set()
    assert ledger.checkins.for_reader(checkin, "1 yes", sender="dana") is None
    request = ledger.checkins.for_reader(checkin, "1 einverstanden", sender="dana")
    assert request == lite.ledger.checkins.for_reader(checkin, "1 einverstanden", sender="dana")
    reading = ledger.checkins.preview(checkin, "1 einverstanden", sender="dana", proposals=YES)
    assert (reading.answers, ledger.cards.get("renew").state) == ({1: trueup.Answer("approve")}, "open")
    assert [reply("m1", reader=reader).lines[0].card.state for _ in range(2)] == ["recorded"] * 2
    assert asked == [request]


def test_an_async_reader_runs_on_the_callers_loop(face):
    ledger, loops = face(), []
    ledger.cards.add(ruling_card())
    checkin = ledger.checkins.create(decider="dana", conversation="c1").id

    async def reader(request):
        loops.append(asyncio.get_running_loop())
        return YES

    async def main():
        await ledger.aio.checkins.reply(
            checkin, "1 einverstanden", sender="dana", message_id="m", reader=reader
        )
        return asyncio.get_running_loop()

    assert ([asyncio.run(main())], ledger.cards.get("renew").state) == (loops, "recorded")


def test_a_signature_is_known_by_the_senders_name_and_the_rest_is_handed_on(bot):
    ledger = bot()
    ledger.cards.add(ruling_card(decider="U123"))
    checkin = ledger.checkins.create(decider="U123", conversation="c1").id
    text = "1 yes. Also can you book me a car for 6pm?\n\nOluwaseun"
    reply = ledger.checkins.reply(checkin, text, sender="U123", sender_name="Oluwaseun Ade", message_id="m")
    assert (reply.lines[0].card.state, reply.rest.endswith("book me a car for 6pm?")) == ("recorded", True)


def test_a_lost_amendment_or_undo_arrives_once_and_the_rest_is_safe_to_repeat(ledger, spoiler, lite):
    cards = ledger.cards
    cards.add(ruling_card(delegates=["tom"]))
    cards.add(refund_card())
    spoiler.lose_every_other(LOSSES["no answer"])
    cards.snooze("renew", FIRST, sender="dana")
    cards.delegate("renew", "tom", sender="dana")
    assert cards.answer("renew", "approve", sender="tom", note="For a year").remark is None
    assert lite.types("renew") == ["open", "updated", "updated", "delegated", "answered", "recorded"]
    for call in (
        lambda: cards.answer("renew", "reject", sender="dana", amend=True),
        lambda: cards.undo("renew", sender="dana"),
    ):
        spoiler.lose_every_other(LOSSES["no answer"])
        with pytest.raises(trueup.ServerUnreachable, match="so it was not repeated"):
            call()
        assert len(spoiler.routes) == 1
