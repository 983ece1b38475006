"""Submitting and reading operations, and attempts that the bot sends itself."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import PARAMS, refund, segment, serving, start_server
from tests.support.world import ISSUED, QUEUED, UNCONFIRMED


def pay(world, key="k1"):
    return {"result": "answered", "answer": world.sandbox.refund("pi_1", 1200, {"operation_key": key})}


def report(api, leave, body):
    return api.post(f"/v1/attempts/{leave['attempt']}/report", body)


def test_a_submit_answers_with_the_receipt_and_a_repeat_has_no_second_effect(world, api):
    first, second = (api.post("/v1/operations", refund(asked="It broke")) for _ in range(2))
    assert (
        first.json
        == second.json
        == api.get("/v1/operations/k1").json
        == world.receipt().model_dump(mode="json")
    )
    assert (first["text"], world.operation().asked, len(world.sandbox.refunds())) == (ISSUED, "It broke", 1)


def test_a_lost_response_and_a_refusal_are_receipts_and_not_errors(world, api):
    world.sandbox.script("disconnect")
    assert api.post("/v1/operations", refund())["text"] == UNCONFIRMED
    assert api.post("/v1/operations", refund("k2", params=PARAMS | {"amount": 5}))["reason"] == "subject_busy"
    assert api.post("/v1/operations", refund("k3", distinct=True, defer=True))["text"] == QUEUED


def test_a_key_reused_with_other_parameters_names_the_fields(api):
    api.post("/v1/operations", refund())
    answer = api.post("/v1/operations", refund(params=PARAMS | {"amount": 1, "currency": "eur"}))
    assert (answer.problem, answer.json["fields"]) == ((422, "key_conflict"), ["amount", "currency"])


def test_the_key_may_come_in_a_header_quoted_or_bare(lite_api):
    def submit(header, key=None):
        return lite_api.post("/v1/operations", refund(key, defer=True), headers={"Idempotency-Key": header})

    assert submit('a"b\\c')["key"] == submit(r'"a\"b\\c"')["key"] == 'a"b\\c'
    assert lite_api.get("/v1/operations/" + segment(r'"a\"b\\c"')).status == 404
    assert submit("one", key="another").problem == (422, "invalid_request")
    assert lite_api.post("/v1/operations", refund(None)).problem == (400, "missing_key")


def test_any_key_can_be_read_back(lite_api):
    keys = ["a/b", "a%2Fb", "a b", "a+b", "a?b#c", "100%", "/", "a/", "a//b", "..", "{x}", "k" * 255]
    for key in keys:
        lite_api.post("/v1/operations", refund(key, defer=True, distinct=True))
    assert [lite_api.get(f"/v1/operations/{segment(key)}")["key"] for key in keys] == keys
    assert lite_api.get("/v1/operations/a/b")["key"] == "a/b"
    assert lite_api.get("/v1/operations/%ff%00").problem == (422, "invalid_request")


def test_one_of_many_callers_on_two_servers_gets_leave(world, api):
    with serving(world) as other, ThreadPoolExecutor(12) as pool:
        answers = list(pool.map(lambda each: each.post("/v1/attempts", refund()), [api, other] * 6))
    [leave] = [answer for answer in answers if answer["send"]]
    assert [answer["attempt"] for answer in answers].count(None) == 11
    assert (leave["receipt"]["state"], leave["report_within"]) == ("submitting", 35)
    assert report(api, leave, pay(world))["text"] == ISSUED
    assert world.sandbox.requests("refund") == []


def test_a_report_outlives_the_server_that_gave_leave(lite, lite_api):
    first = start_server(lite)
    leave = first.post("/v1/attempts", refund())
    first.server.kill()
    assert report(lite_api, leave, pay(lite))["text"] == ISSUED
    assert lite.types() == ["requested", "submitting", "succeeded"]


def test_a_report_repeated_at_once_is_stored_once(world, api):
    leave, body = api.post("/v1/attempts", refund()), pay(world)
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: report(api, leave, body)["text"], range(8))) == {ISSUED}
    assert (len(world.evidence(step="submit")), world.told()) == (1, [ISSUED])


def test_a_second_report_cannot_take_back_a_doubt(world, api):
    leave = api.post("/v1/attempts", refund())
    assert report(api, leave, {"result": "unknown"})["state"] == "unknown"
    assert report(api, leave, {"result": "not_sent"})["state"] == "unknown"
    assert not api.post("/v1/attempts", refund())["send"]


def test_a_bot_that_never_reports_leaves_it_unknown_and_a_late_report_decides_nothing(world, api):
    leave = api.post("/v1/attempts", refund())
    world.sweep(after="1m")
    assert (world.receipt().state, world.receipt().reason) == ("unknown", "sender_lost")
    pay(world)
    assert report(api, leave, {"result": "rejected"})["state"] == "unknown"
    world.sweep()
    assert world.told() == [UNCONFIRMED, ISSUED]


@pytest.mark.parametrize("delay", [None, "1m"])
def test_what_never_left_may_be_tried_again_and_the_old_report_does_not_touch_the_new_try(world, api, delay):
    old = api.post("/v1/attempts", refund())
    world.sweep(after=delay)
    assert report(api, old, {"result": "not_sent"})["state"] == "requested"
    new = api.post("/v1/attempts", refund())
    assert report(api, old, {"result": "not_sent"})["state"] == "submitting"
    assert report(api, new, pay(world))["text"] == ISSUED


def test_an_answer_that_proves_nothing_is_read_back(lite, lite_api):
    claim = {"result": "answered", "answer": {"ok": True}}
    assert report(lite_api, lite_api.post("/v1/attempts", refund()), claim)["state"] == "unknown"
    leave = lite_api.post("/v1/attempts", refund("k2", distinct=True))
    pay(lite, "k2")
    assert report(lite_api, leave, claim)["state"] == "succeeded"


def test_a_rejection_fails_it_and_a_made_up_attempt_is_not_found(lite_api):
    leave = lite_api.post("/v1/attempts", refund())
    wrong = {"attempt": leave["attempt"].replace("-2-", "-1-")}
    assert report(lite_api, wrong, {"result": "not_sent"}).problem == (404, "not_found")
    failed = report(lite_api, leave, {"result": "rejected", "reason": "declined"})
    assert (failed["state"], failed["reason"]) == ("failed", "declined")
    again = lite_api.post("/v1/attempts", refund())
    assert (again["send"], again["receipt"]) == (False, failed.json)
