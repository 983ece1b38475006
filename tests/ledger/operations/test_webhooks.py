"""A webhook is stored once and prompts a lookup. Only where nothing can be asked is it the evidence."""

import hmac
import itertools
import json
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from urllib.parse import urlencode

import pytest
import stripe
from standardwebhooks import Webhook

from executors.testing.sandbox.webhooks import sign
from ledger import InvalidRequest, NotFound, SettingsError
from ledger.model.errors import BadSignature
from ledger.operations.lookup.webhooks import receive
from tests.support.github import FakeGitHub, submit
from tests.support.receiver import SECRET
from tests.support.servers import wait_for
from tests.support.service import GOOD, Service
from tests.support.world import ISSUED

SLOW = {"recheck_unknown": ["1h"], "recheck_pending": ["1h"], "stuck_after": "9h"}


@pytest.fixture
def site(world):
    world.provider(webhook_secret=f"whsec_retired {world.sandbox.webhook_secret}", **SLOW)
    return world


def post(world, event):
    body = json.dumps(event).encode()
    return receive(world.ledger.context, "stripe", sign(body), body)


def stored(world):
    return world.sql("SELECT count(*) FROM {}webhooks")[0][0]


def test_a_webhook_makes_a_lookup_due_and_sets_no_state(site):
    site.sandbox.script("pending")
    site.refund()
    site.sandbox.set_status("re_1", "succeeded")
    site.sweep()
    assert (post(site, site.sandbox.events()[-1]), site.receipt().state) == (1, "pending")
    site.sweep()
    assert (site.receipt().text, len(site.sandbox.requests("lookup"))) == (ISSUED, 1)


def test_twenty_copies_at_once_and_other_ids_for_the_same_fact_give_one_transition(site):
    site.sandbox.script("disconnect")
    site.refund()
    [event] = site.sandbox.events()
    events = [event] * 20 + [event | {"id": f"evt_other{n}"} for n in range(3)]
    with ThreadPoolExecutor(len(events)) as pool:
        assert sum(pool.map(lambda each: post(site, each), events)) == stored(site) == 4
    site.sweep()
    # The first copy gives the reference, which is a revision and no news.
    assert site.types() == ["requested", "submitting", "unknown", "updated", "succeeded"]
    assert site.told().count(ISSUED) == len(site.sandbox.requests("lookup")) == 1


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
def test_in_any_order_the_end_is_what_the_provider_holds(lite, order):
    lite.provider(webhook_secret=lite.sandbox.webhook_secret, **SLOW)
    lite.sandbox.script("pending")
    lite.refund()
    lite.sandbox.set_status("re_1", "succeeded")
    lite.sandbox.set_status("re_1", "failed", "declined")
    for index in order:
        post(lite, lite.sandbox.events()[index] | {"created": 1})
        lite.sweep()
    assert lite.types() == ["requested", "submitting", "pending", "failed"]


@pytest.mark.parametrize("with_key", [True, False])
def test_a_webhook_that_beats_the_answer_is_not_lost(site, with_key):
    site.sandbox.script("hang", status="pending")
    with ThreadPoolExecutor() as pool:
        sending = pool.submit(site.refund)
        wait_for(site.sandbox.refunds)
        site.sandbox.set_status("re_1", "succeeded")
        event = site.sandbox.events()[-1]
        event["data"]["object"] |= {} if with_key else {"metadata": {}}
        post(site, event)
        site.sandbox.release()
        assert sending.result().state == "pending"
    site.sweep()
    assert (site.types()[2:], site.told().count(ISSUED)) == (["pending", "succeeded"], 1)


def test_a_webhook_during_a_stale_lookup_causes_another(site):
    site.sandbox.script("pending")
    site.refund()
    site.sandbox.script("hang", on="lookup")
    with ThreadPoolExecutor() as pool:
        sweeping = pool.submit(site.sweep, "2h")
        wait_for(lambda: site.sandbox.requests("lookup"))
        site.sandbox.set_status("re_1", "succeeded")
        post(site, site.sandbox.events()[-1])
        site.sandbox.release()
        sweeping.result()
    site.sweep()
    assert site.told().count(ISSUED) == 1


def test_a_late_failure_is_corrected_even_after_the_rechecks_have_ended(site):
    site.refund()
    site.sweep("40d")
    site.sandbox.set_status("re_1", "failed", "declined")
    post(site, site.sandbox.events()[-1])
    site.sweep()
    assert site.receipt().outcome == "reversed"


def test_a_webhook_fills_the_reference_and_a_second_one_flags_a_duplicate(site):
    site.sandbox.script("disconnect")
    site.refund()
    post(site, site.sandbox.events()[0])
    assert (site.receipt().state, site.receipt().reference) == ("unknown", "re_1")
    site.sandbox.refund("pi_1", 1200, {"operation_key": "k1"})
    post(site, site.sandbox.events()[1])
    assert (site.receipt().stuck, site.receipt().reference) == ("duplicate", "re_1")


def test_a_refunded_charge_prompts_a_lookup_and_other_events_are_not_kept(site):
    site.sandbox.script("disconnect")
    site.refund()
    charge = {"object": {"object": "charge", "id": "ch_1", "payment_intent": "pi_1", "receipt_email": "a@b"}}
    assert post(site, {"id": "evt_8", "type": "customer.created", "data": {"object": {}}}) == 0
    assert post(site, {"id": "evt_9", "type": "charge.refunded", "data": charge}) == 1
    site.sweep()
    assert site.receipt().state == "succeeded"
    assert "a@b" not in str(site.sql("SELECT * FROM {}webhooks"))


@pytest.mark.parametrize("odd", ["\0", "\ud800", "x" * 100_000, 7, None, {"a": []}])
def test_odd_values_in_a_signed_event_are_stored_and_match_nothing(site, odd):
    refund = {"object": "refund", "id": odd, "status": odd, "metadata": {"operation_key": odd}}
    assert post(site, {"id": f"evt_{odd}", "type": f"{odd}", "data": {"object": refund}}) == 1
    charge = {"object": {"id": odd, "payment_intent": odd}}
    assert post(site, {"id": "evt_2", "type": "charge.refunded", "data": charge}) == 1


def stripe_header(body, secret="whsec_sandbox", age=0):
    stamp = int(time.time()) - age
    return stripe.WebhookSignature.generate_signature_header(body.decode(), secret, stamp)


def test_only_a_fresh_signature_of_the_raw_body_counts(lite):
    lite.provider(webhook_secret="whsec_old whsec_sandbox")
    lite.refund()
    body, context = json.dumps(lite.sandbox.events()[0]).encode(), lite.ledger.context
    good = stripe_header(body)
    bad = [stripe_header(body, "whsec_x"), stripe_header(body + b" "), good.replace("v1", "v0"), "", "t=1e9"]
    for header in [*bad, good[:-1] + "é", stripe_header(body, age=400), stripe_header(body, age=-400)]:
        with pytest.raises(BadSignature):
            receive(context, "stripe", {"Stripe-Signature": header}, body)
    assert stored(lite) == 0
    for header, new in ((f"{good},v1=00", 1), (stripe_header(body, "whsec_old"), 0)):
        assert receive(context, "stripe", {"Stripe-Signature": header}, body) == new
    assert stripe.WebhookSignature.verify_header(
        body.decode(), sign(body)["Stripe-Signature"], "whsec_sandbox"
    )
    with pytest.raises(InvalidRequest):
        receive(context, "stripe", sign(b"[" * 100_000), b"[" * 100_000)


def test_a_provider_without_a_secret_takes_none_and_only_the_server_needs_the_secret(lite, tasks):
    with pytest.raises(NotFound):
        post(lite, {})
    with FakeGitHub() as hub:
        lite.provider("hub", **hub.settings, webhook_secret="${NOT_SET}")
        assert submit(lite, "create_issue", title="Leak").state == "succeeded"
    tasks.world.provider("tasks", webhook_secret="x")
    with pytest.raises(SettingsError, match="takes no webhooks"):
        tasks.world.sweep()


def test_github_needs_the_sha256_signature(lite):
    lite.provider("hub", type="github", token="t", repository="a/b", webhook_secret="It's")
    body = b"{}"
    right = hmac.new(b"It's", body, "sha256").hexdigest()
    assert receive(lite.ledger.context, "hub", {"X-Hub-Signature-256": f"sha256={right}"}, body) == 0
    with pytest.raises(BadSignature):
        receive(lite.ledger.context, "hub", {"X-Hub-Signature": f"sha256={right}"}, body)


@pytest.mark.parametrize("form", [False, True])
def test_github_prompts_a_lookup_and_a_copied_marker_settles_nothing(lite, form):
    def deliver(key):
        issue = {"number": 99, "body": f"<!-- trueup:{key.encode().hex()} -->"}
        event = {"action": "opened", "repository": {"full_name": hub.settings["repository"]}, "issue": issue}
        body = (urlencode({"payload": json.dumps(event)}) if form else json.dumps(event)).encode()
        headers = {"X-Hub-Signature-256": "sha256=" + hmac.new(b"s", body, "sha256").hexdigest()}
        return receive(lite.ledger.context, "hub", headers, body)

    with FakeGitHub() as hub:
        lite.provider("hub", **hub.settings, webhook_secret="s", **SLOW)
        hub.lose_answer()
        assert submit(lite, "create_issue", title="Leak").state == "unknown"
        assert (deliver("k1"), deliver("k1"), lite.receipt().reference) == (1, 0, None)
        lite.sweep()
        assert (lite.receipt().state, lite.receipt().reference) == ("succeeded", "1")


@pytest.fixture
def shop(world):
    """A service that cannot be asked."""
    with Service() as service:
        action = service.action | {"lookup": None, "webhook_at": "data"}
        world.provider(
            "shop", **service.settings | SLOW | {"actions": {"credit": action}}, webhook_secret=SECRET
        )
        yield service


def credit(world):
    return world.ledger.submit("shop.credit", GOOD, key="k1", actor="bot", conversation="c1")


def tell(world, status, age=timedelta(0), **changes):
    record = {"id": "cr_1", "key": "k1", "status": status, "amount": 1200, "currency": "usd"} | changes
    body, when = json.dumps({"data": record}), datetime.now(UTC) - age
    headers = {"webhook-id": "m", "webhook-timestamp": str(int(when.timestamp()))}
    headers["webhook-signature"] = Webhook(SECRET).sign("m", when, body)
    receive(world.ledger.context, "shop", headers, body.encode())
    world.sweep()
    return world.receipt()


def test_with_no_lookup_the_signed_webhook_is_the_evidence(world, shop):
    shop.faults = ["lose"]
    credit(world)
    world.sweep("10h")
    assert (world.receipt().state, world.receipt().stuck) == ("unknown", "overdue")
    with pytest.raises(BadSignature):
        tell(world, "done", age=timedelta(minutes=6))
    assert tell(world, "done", key="k2", id="cr_2").state == "unknown"
    receipt = tell(world, "done")
    assert (receipt.state, receipt.reference, receipt.stuck, len(shop.seen)) == ("succeeded", "cr_1", None, 1)
    assert world.evidence()[-1].exchanges[0]["request"] == "signed webhook"


@pytest.mark.parametrize(
    ("statuses", "end"),
    [(order, "succeeded") for order in itertools.permutations(["queued", "done"])]
    + [(order, "failed") for order in itertools.permutations(["queued", "done", "declined"])],
)
def test_with_no_lookup_any_order_ends_the_same(world, shop, statuses, end):
    shop.faults = [{"status": "queued"}]
    credit(world)
    assert [tell(world, status) for status in statuses][-1].state == end
    assert world.types().count(end) == 1


def test_a_stale_webhook_takes_nothing_back(world, shop):
    credit(world)
    assert (tell(world, "queued").revision, world.receipt().stuck) == (3, None)


def test_a_webhook_that_matched_nothing_is_matched_later(world, shop):
    with pytest.raises(NotFound):
        tell(world, "done", key=None)
    shop.faults = [{"status": "queued"}]
    credit(world)
    world.sweep()
    assert world.receipt().state == "succeeded"


@pytest.mark.parametrize(
    ("changes", "stuck"),
    [
        ({"amount": 9999}, "mismatch"),
        ({"id": "cr_2"}, "duplicate"),
        ({"status": "new"}, "unrecognised_status"),
    ],
)
def test_a_webhook_that_does_not_fit_reaches_a_person(world, shop, changes, stuck):
    shop.faults = [{"status": "queued"}]
    credit(world)
    receipt = tell(world, **{"status": "done"} | changes)
    assert (receipt.state, receipt.stuck) == ("pending", stuck)
