"""The Stripe executor against a server that we did not write."""

import subprocess
from pathlib import Path

import pytest
import stripe

from tests.support.servers import program
from tests.support.world import ISSUED, UNCONFIRMED

# The package's own command listens on every interface. The header asks this wrapper to lose one answer.
SERVE = """
const app = require("stripe-stateful-mock").createExpressApp();
const lost = new Set();
const server = require("http").createServer((request, response) => {
  const key = request.headers["idempotency-key"] || "";
  if (key.startsWith("lose-") && !lost.has(key)) {
    lost.add(key);
    response.end = () => request.socket.destroy();
  }
  app(request, response);
}).listen(0, "127.0.0.1", () => console.log(server.address().port));
"""


@pytest.fixture(scope="module")
def peer_url():
    folder = Path(__file__).parents[2] / "peers"
    with subprocess.Popen([program("node"), "-e", SERVE], cwd=folder, stdout=subprocess.PIPE) as node:
        yield f"http://127.0.0.1:{int(node.stdout.readline())}"
        node.kill()


@pytest.fixture
def peer(peer_url, lite):
    lite.provider(api_base=peer_url)
    client = stripe.StripeClient("sk_test_peer", base_addresses={"api": peer_url})
    return getattr(client, "v1", client)  # release 11 has no such namespace


@pytest.fixture
def charge(peer):
    return peer.charges.create({"amount": 10_000, "currency": "usd", "source": "tok_visa"}).id


def test_a_refund_is_made_and_rechecked(lite, peer, charge):
    receipt = lite.refund("plain", payment=charge)
    [made] = peer.refunds.list({"charge": charge}).data
    assert (receipt.text, receipt.reference, made.amount) == (ISSUED, made.id, 1200)
    lite.sweep(after="2h")
    assert lite.evidence("plain")[-1].finding == "succeeded"


def test_a_lost_answer_is_found_among_many_pages(lite, peer, charge):
    for _ in range(105):
        peer.refunds.create({"charge": charge, "amount": 1})
    assert lite.refund("lose-1", payment=charge).text == UNCONFIRMED
    lite.sweep(after="3s")
    assert lite.receipt("lose-1").text == ISSUED
    assert len(lite.evidence("lose-1")[-1].exchanges) == 2
    assert peer.charges.retrieve(charge).amount_refunded == 1305


def test_the_check_reads_its_charges(lite, peer, charge):
    peer.refunds.create({"charge": charge, "amount": 9000})
    assert "only $10.00 of the payment is left" in lite.refund("over", payment=charge).text
    assert lite.refund("missing", payment="ch_none").reason == "payment_not_found"


def test_a_key_that_was_used_for_another_request_goes_to_a_person(lite, peer, charge):
    peer.refunds.create({"charge": charge, "amount": 5}, {"idempotency_key": "used"})
    receipt = lite.refund("used", payment=charge)
    assert (receipt.state, receipt.stuck) == ("unknown", "mismatch")


def test_the_bots_own_call_through_the_sdk(lite, peer, charge):
    def send(key):
        return peer.refunds.create({"charge": charge, "amount": 1200}, {"idempotency_key": key})

    params = lite.params(payment=charge)
    receipt = lite.ledger.attempt(
        "stripe.refund", params, send=send, key="own", actor="bot", conversation="c1"
    )
    assert (receipt.text, receipt.reference) == (ISSUED, peer.refunds.list({"charge": charge}).data[0].id)
