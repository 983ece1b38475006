"""The sandbox, as Stripe's own SDK and a shell see it."""

import json
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import pytest
import stripe

from tests.support.servers import wait_for


@pytest.fixture
def refund(sandbox):
    client = stripe.StripeClient(sandbox.api_key, base_addresses={"api": sandbox.url}, max_network_retries=0)
    v1 = getattr(client, "v1", client)  # release 11 has no such namespace
    return lambda amount=100, key="k": v1.refunds.create(
        {"payment_intent": "pi_1", "amount": amount}, {"idempotency_key": key}
    )


def test_a_key_replays_its_first_answer_until_it_is_forgotten(sandbox, refund):
    sandbox.script("pending")
    refund()
    sandbox.set_status("re_1", "succeeded")
    replay = refund()
    assert (replay.id, replay.status) == ("re_1", "pending")
    assert replay.last_response.headers["Idempotent-Replayed"] == "true"
    with pytest.raises(stripe.IdempotencyError):
        refund(200)
    sandbox.forget_keys()
    assert refund().id == "re_2"


def test_a_stored_500_is_replayed_though_the_refund_exists(sandbox, refund):
    sandbox.script("stored_500")
    for _ in range(2):
        with pytest.raises(stripe.APIError):
            refund()
    assert len(sandbox.refunds()) == 1


def test_a_key_that_is_still_running_gets_a_409(sandbox, refund):
    sandbox.script(delay=2)
    with ThreadPoolExecutor() as pool:
        first = pool.submit(refund)
        wait_for(sandbox.requests)
        with pytest.raises(stripe.APIError) as caught:
            refund()
    assert (caught.value.http_status, first.result().id) == (409, "re_1")


def test_it_pays_no_more_than_the_payment(refund):
    with pytest.raises(stripe.InvalidRequestError):
        refund(10_001)


def test_it_is_steered_over_http(sandbox, refund):
    def post(name, arguments):
        return urllib.request.urlopen(f"{sandbox.url}/sandbox/{name}", json.dumps(arguments).encode())

    post("script", {"fault": "partial"})
    refund()
    assert json.load(urllib.request.urlopen(f"{sandbox.url}/sandbox/refunds"))[0]["amount"] == 40
    with pytest.raises(urllib.error.HTTPError) as caught:
        post("script", {"fault": "explode"})
    assert "There is no fault 'explode'" in json.load(caught.value)["error"]
