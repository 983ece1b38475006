import asyncio
import inspect

import pytest

from tests.support.servers import wait_for
from tests.support.tasks import refund_card
from tests.support.world import ISSUED

WHO = {"actor": "bot", "conversation": "c1"}
INTERNAL = {"operation", "alisten", "aguard", "astream", "rule_for", "check_part", "end_stream"}
INTERNAL |= {"begin_call", "report_call"}


def calls(thing):
    return {name for name in dir(thing) if not name.startswith("_") and callable(getattr(thing, name))}


def test_every_call_can_be_awaited(lite):
    ledger, aio = lite.ledger, lite.ledger.aio
    pairs = [(ledger, aio), (ledger.cards, aio.cards), (ledger.checkins, aio.checkins)]
    pairs.append((lite.turn(), asyncio.run(aio.saved_turn("c1", "m1"))))
    for plain, awaited in pairs:
        assert calls(awaited) == calls(plain) - {"open"} - INTERNAL
        assert all(
            inspect.iscoroutinefunction(getattr(awaited, name)) for name in calls(awaited) - {"stream"}
        )
    assert inspect.isasyncgenfunction(pairs[-1][1].stream)


def test_many_calls_wait_at_once_and_the_loop_stays_free(world):
    async def bot():
        submit = world.ledger.aio.submit
        jobs = asyncio.gather(
            *(submit("stripe.refund", world.params(payment=f"pi_{n}"), key=f"k{n}", **WHO) for n in range(40))
        )
        await asyncio.to_thread(wait_for, lambda: len(world.sandbox.refunds()) == 40)
        world.sandbox.release()
        return await jobs

    world.provider(timeout="100s")
    world.sandbox.script("hang", times=None)
    for n in range(40):
        world.sandbox.add_payment(f"pi_{n}")
    assert {receipt.text for receipt in asyncio.run(bot())} == {ISSUED}


def test_the_hosts_coroutines_run_on_its_own_loop(world):
    async def bot():
        async def send(key):
            loops.append(asyncio.get_running_loop())
            return world.sandbox.refund("pi_1", 1200, {"operation_key": key})

        aio, loops = world.ledger.aio, []
        assert (await aio.attempt("stripe.refund", world.params(), send=send, key="k1", **WHO)).text == ISSUED
        turn = await aio.turn(message_id="m1", text="hello", **WHO)
        assert "re_2" in (await turn.call("send", {"key": "x"}, own={"send": send})).text
        assert loops == [asyncio.get_running_loop()] * 2
        await aio.cards.add(refund_card())
        checkin = await aio.checkins.create(decider="dana", conversation="c2")
        return await aio.checkins.reply(checkin.id, "1 yes", sender="dana", message_id="m")

    assert asyncio.run(bot()).text.endswith(ISSUED)


def test_a_cancelled_await_still_records_the_answer(lite):
    async def bot():
        job = asyncio.ensure_future(lite.ledger.aio.submit("stripe.refund", lite.params(), key="k1", **WHO))
        await asyncio.to_thread(wait_for, lite.sandbox.refunds)
        job.cancel()
        with pytest.raises(asyncio.CancelledError):
            await job

    lite.sandbox.script("hang")
    asyncio.run(bot())
    lite.sandbox.release()
    wait_for(lambda: lite.receipt().text == ISSUED)
