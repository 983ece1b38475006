"""What a bot can rely on, whether it calls `open` or `connect`, and whether or not it awaits."""

import asyncio
import inspect

import pytest

import trueup
from tests.support.api import PARAMS
from tests.support.desk import RECIPE
from tests.support.world import ISSUED, UNCONFIRMED

WHO = {"key": "k1", "actor": "bot", "conversation": "c1"}
LAMP = {"title": "Lamp", "body": "Broken"}


class Awaited:
    """The async face, called as the plain one is, so that one test serves both."""

    def __init__(self, face):
        self._face = face

    def __getattr__(self, name):
        found = getattr(self._face, name)
        if name in ("cards", "checkins"):
            return Awaited(found)
        if name in ("tools", "run"):
            return found
        return lambda *args, **kwargs: asyncio.run(self._finish(found(*args, **kwargs)))

    @staticmethod
    async def _finish(begun):
        result = [each async for each in begun] if inspect.isasyncgen(begun) else await begun
        return Awaited(result) if isinstance(result, trueup.AsyncTurn) else result


@pytest.fixture(params=["plain", "aio"])
def bot(request, face):
    def give(**settings):
        ledger = face(**settings)
        return ledger if request.param == "plain" else Awaited(ledger.aio)

    return give


def turn_of(ledger, message_id="m1", **options):
    return ledger.turn(conversation="c1", message_id=message_id, actor="bot", text="Please help", **options)


def test_a_submit_has_one_effect_and_reads_back_as_the_ledger_holds_it(bot, lite):
    ledger = bot()
    receipt = ledger.submit("stripe.refund", PARAMS, **WHO, metadata={"thread": 7})
    assert (type(receipt), receipt.outcome, receipt.text) == (trueup.Receipt, trueup.Outcome.DONE, ISSUED)
    assert ledger.submit("stripe.refund", PARAMS, **WHO) == ledger.receipt("k1") == lite.receipt() == receipt
    assert ledger.receipts(conversation="c1") == [receipt]
    assert ledger.receipts(conversation="c1", after="k1") == []
    assert ledger.events() == ledger.events(conversation="c1") == lite.ledger.events() != []
    assert ledger.events(conversation="c2") == ledger.events(ledger.events()[-1].sequence) == []
    assert ledger.digest("c1") == lite.ledger.digest("c1") != []


def test_a_lost_refund_is_unconfirmed_and_is_announced_once(bot, lite, sandbox):
    ledger, told = bot(), []
    ledger.listen(told.append, follow=False)
    sandbox.script("disconnect")
    assert ledger.submit("stripe.refund", PARAMS, **WHO).text == UNCONFIRMED
    lite.sweep("1m")
    for _ in range(2):
        ledger.listen(told.append, follow=False)
    assert [(type(each), each.conversation, each.text) for each in told] == [
        (trueup.Announcement, "c1", ISSUED)
    ]


def test_a_guarded_tool_that_loses_its_answer_runs_once_and_the_reply_is_true(bot, lite, desk):
    ledger = bot(tools={"create_ticket": RECIPE})
    desk.script("lose")
    turn = turn_of(ledger)
    first, retry = (turn.guard("create_ticket", LAMP, desk.create_ticket) for _ in range(2))
    assert (type(first), first.outcome, first.ran, type(first.error)) == (
        trueup.Guarded,
        "unconfirmed",
        True,
        TimeoutError,
    )
    assert (retry.key, retry.ran, len(desk.tickets())) == (first.key, False, 1)

    said = "".join(turn.stream(["Sorry about ", "that. I've created ", "the ticket. Bye."]))
    assert said == turn.saved().text == f"Sorry about that. Bye.\n\n? {first.receipt.text}"
    lite.sweep("1m")
    assert ledger.receipt(first.key).outcome == "done"
