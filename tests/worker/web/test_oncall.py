"""Providers' webhooks and the operator's levers, over HTTP."""

import pytest

from tests.support.api import serving
from tests.support.servers import wait_for
from tests.support.world import ISSUED

WHY = {"reason": "checked", "operator": "sam"}


def test_twenty_copies_of_a_webhook_at_once_are_all_acknowledged(world):
    world.provider(webhook_secret=world.sandbox.webhook_secret, recheck_pending=["1h"])
    world.sandbox.script("pending")
    world.refund()
    with serving(world) as api:
        assert api.post("/v1/webhooks/stripe", b"{}", role="operator").problem == (401, "bad_signature")
        assert api.post("/v1/webhooks/other", b"{}", role=None).problem == (404, "not_found")
        world.sandbox.send_webhooks(f"{api.url}/v1/webhooks/stripe", copies=20)
        world.sandbox.set_status("re_1", "succeeded")
        wait_for(lambda: len(world.sandbox.webhook_answers()) == 20)
    assert world.sandbox.webhook_answers() == [200] * 20
    world.sweep()
    assert (world.told().count(ISSUED), len(world.sandbox.requests("lookup"))) == (1, 1)


@pytest.mark.parametrize("lever", ["resolve", "resend", "cancel", "note", "reconcile"])
def test_a_bot_has_no_levers(lite, lite_api, lever):
    [key] = lite.lose(1, "drop")
    assert lite_api.post(f"/v1/operations/{key}/{lever}", WHY).problem == (403, "forbidden")
    assert lite_api.post("/v1/pause", WHY | {"what": "writes"}).problem == (403, "forbidden")


def test_an_operator_looks_and_steps_in(world, api):
    def post(path, **body):
        return api.post(f"/v1/{path}", WHY | body, role="operator")

    world.lose(2, "drop")
    world.sweep("2h")
    assert [group["totals"] for group in api.get("/v1/stuck", role="viewer").json] == [{"usd": 2400}]
    assert post("pause", what="writes", **{"for": "1h"})["operator"] == "sam via operator"
    assert api.get("/v1/status", role="viewer")["fault"] == ["us"]
    assert post("operations/k0/resend").problem == (409, "not_allowed")
    assert post("resume", what="writes").status == 200
    assert not post("operations/k0/resend", dry_run=True)["sent"]
    assert post("operations/k0/resend", revision=4)["receipt"]["text"] == ISSUED
    assert post("operations/k1/note", snooze="1h")["stuck"] == "not_found"
    assert post("operations/k1/reconcile")["state"] == "unknown"
    assert post("operations/k1/cancel").problem == (409, "not_allowed")
    assert post("operations/k1/resolve", revision=2, **{"as": "failed"}).problem == (409, "not_allowed")
    assert post("operations/k1/resolve", **{"as": "failed"})["reason"] == "attested"
    assert post("operations/k9/resolve", **{"as": "failed"}).problem == (404, "not_found")
    assert len(world.sandbox.refunds()) == 1


def test_metrics_are_for_viewers_and_operators(lite, lite_api):
    lite.lose(2)
    statuses = [lite_api.get("/metrics", role=role).status for role in (None, "bot", "viewer", "operator")]
    assert statuses == [401, 403, 200, 200]
    answer = lite_api.get("/metrics", role="viewer")
    assert answer.headers["Content-Type"].startswith("text/plain; version=0.0.4")
    assert 'trueup_operations{state="unknown"} 2.0' in answer.text
