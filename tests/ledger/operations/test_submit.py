"""One key, one intent, at most one effect."""

import asyncio
import itertools
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

from ledger import InvalidRequest, KeyConflict, NotFound, SettingsError
from tests.support.servers import wait_for
from tests.support.world import ISSUED, QUEUED, UNCONFIRMED


def test_each_step_from_the_person_to_the_wire_is_kept_apart(world):
    world.sandbox.add_payment("pi_2", 900_000, "isk")
    world.refund("k1", 500, "pi_2", "ISK", asked="I want my money back", confirmation="yes, 500")
    operation = world.operation()
    assert (operation.asked, operation.confirmation) == ("I want my money back", "yes, 500")
    assert (operation.proposed["currency"], operation.requested["currency"]) == ("ISK", "isk")
    assert (operation.authorised_by, operation.conversation) == ("bot", "c1")
    assert operation.submitted == {
        "payment_intent": "pi_2",
        "amount": 50_000,
        "metadata": {"operation_key": "k1"},
    }
    assert operation.created_at <= operation.authorised_at <= operation.first_sent_at
    assert "money" not in repr(operation)


def test_every_question_to_the_provider_is_evidence(world):
    world.sandbox.script("drop")
    world.refund()
    world.sandbox.script("fail_before", on="lookup")
    world.sweep(after="3s")
    world.sweep(after="15s")
    evidence = world.evidence()
    assert [
        (e.step, e.finding, e.exchanges[0]["request"], e.exchanges[0].get("error")) for e in evidence
    ] == [
        ("check", "allowed", "GET /v1/payment_intents/pi_1", None),
        ("submit", "inconclusive", "POST /v1/refunds", "connection_lost"),
        ("lookup", "inconclusive", "GET /v1/refunds", "http_503"),
        ("lookup", "absent", "GET /v1/refunds", None),
    ]
    assert sum(len(entry.exchanges) for entry in evidence) == len(world.sandbox.requests())
    assert evidence[-1].exchanges[0]["params"]["payment_intent"] == "pi_1"
    assert all(a.at < b.at for a, b in itertools.pairwise(evidence))
    assert "secret" not in str([entry.exchanges for entry in evidence])


def test_the_operation_is_committed_before_the_provider_is_called(world):
    world.sandbox.script("hang")
    with ThreadPoolExecutor() as pool:
        call = pool.submit(world.refund)
        wait_for(world.sandbox.refunds)
        assert world.receipt().text == "The refund of $12.00 is being sent and is not confirmed yet."
        world.sandbox.release()
        assert call.result().text == ISSUED


def test_a_retry_after_the_callers_rollback_keeps_the_key(pg, postgres):
    pg.sandbox.script("disconnect")
    with postgres.connect(autocommit=False) as own:
        own.execute("CREATE TEMP TABLE refunds_of_the_bot AS SELECT 'k1' AS key")
        assert pg.refund().text == UNCONFIRMED
        own.rollback()
    assert pg.refund().text == UNCONFIRMED
    assert len(pg.sandbox.requests("refund")) == 1


def test_equal_amounts_under_two_keys_are_two_refunds_and_one_key_twice_is_one(world):
    first, again, second = world.refund("a"), world.refund("a"), world.refund("b")
    assert (again, second.reference, len(world.sandbox.requests("refund"))) == (first, "re_2", 2)


def test_a_key_with_other_parameters_names_the_fields(world):
    world.refund()
    with pytest.raises(KeyConflict, match="'k1' was already used with a different amount, payment") as caught:
        world.refund(amount=1300, payment="pi_2")
    assert pickle.loads(pickle.dumps(caught.value)).fields == ["amount", "payment"]
    assert world.refund(currency="USD").reference == "re_1"


def test_many_callers_with_one_key_send_once(world):
    with ThreadPoolExecutor(12) as pool:
        receipts = list(pool.map(lambda _: world.refund(), range(12)))
    assert {receipt.key for receipt in receipts} == {"k1"}
    assert world.types() == ["requested", "submitting", "succeeded"]
    assert len(world.sandbox.requests("refund")) == 1


def test_a_new_key_for_an_unresolved_intent_is_an_alias_for_good(world):
    world.sandbox.script("disconnect")
    world.refund("first")
    assert world.refund("second").key == "first"
    world.sweep(after="3s")
    assert world.refund("second") == world.receipt("second") == world.receipt("first")
    with pytest.raises(KeyConflict):
        world.refund("second", 1300)
    assert len(world.sandbox.requests("refund")) == 1


def test_new_keys_that_race_become_one_operation(world):
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(lambda n: world.refund(f"k{n}", defer=True).key, range(8)))
    assert (len(keys), world.states()) == (1, ["requested"])


def test_other_parameters_are_refused_while_the_subject_is_busy_unless_distinct(world):
    world.sandbox.script("disconnect")
    world.refund("first")
    receipt = world.refund("second", 500)
    assert (receipt.outcome, receipt.reason) == ("refused", "subject_busy")
    assert receipt.text == (
        "The refund of $5.00 was not made: an earlier request for the same thing was still unsettled "
        "at the time. Nothing was sent."
    )
    assert world.refund("third", distinct=True).reference == "re_2"


def test_distinct_refunds_that_race_never_pass_the_check_together(world):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda n: world.refund(f"k{n}", 4000, distinct=True), range(6)))
    assert sorted(world.receipt(f"k{n}").outcome for n in range(6)) == ["done"] * 2 + ["refused"] * 4
    assert len(world.sandbox.requests("refund")) == 2


def test_a_deferred_submit_needs_no_secret_and_the_worker_sends_it(world, monkeypatch):
    world.provider(api_key="${A_STRIPE_KEY}")
    with pytest.raises(SettingsError, match="A_STRIPE_KEY"):
        world.refund()
    assert world.states() == []
    assert (world.refund(defer=True).text, world.sandbox.requests()) == (QUEUED, [])
    monkeypatch.setenv("A_STRIPE_KEY", world.sandbox.api_key)
    world.sweep()
    assert [(e.data.notify, e.data.inline) for e in world.events()] == [
        (False, True),
        (False, False),
        (True, False),
    ]
    assert world.told() == [ISSUED]


def test_a_repeat_sends_what_was_never_sent(world):
    world.sandbox.go_down()
    world.refund()
    world.sandbox.come_back()
    assert world.refund().text == ISSUED


@pytest.mark.parametrize("key", ["", "a" * 256, "nul\0", "new\nline", "café", " padded", "padded ", None, 7])
def test_a_bad_key_is_rejected_and_never_cleaned(lite, key):
    with pytest.raises(InvalidRequest, match="printable ASCII"):
        lite.refund(key)


def test_an_awkward_key_reaches_the_provider_as_it_is(world):
    key = "'; DROP--%s &=[]{}\"\\" + "x" * 230
    world.sandbox.script("disconnect")
    world.refund(key, asked="nul\0 and half a pair \ud83d")
    world.sweep(after="3s")
    assert (world.receipt(key).state, world.sandbox.requests("refund")[0].key) == ("succeeded", key)


def test_mistyped_names_get_a_clear_error(lite):
    with pytest.raises(InvalidRequest, match=r"Did you mean 'stripe\.refund'"):
        lite.refund(provider="strip")
    with pytest.raises(NotFound, match="'k1'"):
        lite.receipt()


def test_the_plain_call_works_inside_a_running_loop(lite):
    async def bot():
        return lite.refund()

    assert asyncio.run(bot()).text == ISSUED


def test_a_thread_can_submit_after_the_main_thread_has_returned(lite):
    code = """
import threading
from ledger import Ledger
ledger = Ledger.open()
def serve():
    threading.main_thread().join()
    params = {"payment": "pi_1", "amount": 1200, "currency": "usd"}
    ledger.submit("stripe.refund", params, key="k1", actor="bot", conversation="c1")
threading.Thread(target=serve).start()
"""
    process = lite.start(code=code)
    assert (process.wait(), process.output(), lite.receipt().text) == (0, "", ISSUED)


def test_a_retry_under_the_payments_other_id_is_refused(world):
    world.sandbox.script("disconnect")
    world.refund("first")
    assert world.refund("second", payment="ch_1").reason == "subject_busy"
    assert world.refund("third", payment="ch_1", distinct=True).reference == "re_2"


def test_an_aliases_conversation_is_named_in_later_events(world):
    world.sandbox.script("disconnect")
    world.refund()
    world.ledger.submit("stripe.refund", world.params(), key="k2", actor="bot", conversation="c2")
    world.sweep(after="3s")
    assert (world.events()[-1].data.to, world.events()[-1].data.also_tell) == ("succeeded", ["c2"])
