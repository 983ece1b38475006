"""The readers of providers' answers and webhooks: each executor's own code, above a canned transport."""

import hmac
import time
from dataclasses import replace
from datetime import UTC, datetime
from unittest import mock

from executors.github.reading import marker
from ledger import InvalidRequest
from ledger.actions import Absent, Call, Failed, Pending, Rejected, Succeeded, Trouble, Webhook, http
from ledger.model.operation import StoredWebhook
from ledger.operations.lookup.webhooks import read_stored
from ledger.operations.notes import note_finding
from ledger.operations.request import Request
from tests.fuzz.parser import Parser, as_bytes
from tests.fuzz.texts import REFUND, storable
from trueup.cleaning import MAX_NAME

NOW = datetime(2026, 10, 14, tzinfo=UTC)
SECRET = "webhook-secret"
KEYED = {"metadata": {"operation_key": "k1"}}
STRIPE = {"id": "re_1", "object": "refund", "amount": 1200, "currency": "usd", "payment_intent": "pi_1"}
STRIPE |= {"status": "succeeded", "created": 1792143000} | KEYED
ISSUE = {"id": 9, "number": 1, "html_url": "https://a.test/1", "body": marker("k1"), "state": "open"}
ISSUE |= {
    "title": "Leak",
    "user": {"login": "bot"},
    "assignees": [{"login": "ana"}],
    "labels": [{"name": "bug"}],
}
MESSAGE = {"ts": "1792143000.000001", "bot_id": "B1"}
MESSAGE |= {"metadata": {"event_type": "trueup_operation", "event_payload": {"key": "k1"}}}
CREDIT = {
    "id": "cr_1",
    "key": "k1",
    "status": "done",
    "amount": 1200,
    "currency": "usd",
    "url": "http://a.test",
}
PARAMS = {
    "stripe.refund": REFUND,
    "hub.create_issue": {"title": "Leak", "assignees": ["ana"]},
    "chat.post_message": {"channel": "#support", "text": "Hello"},
    "shop.credit": {"order": "o1", "amount": 1200, "currency": "usd"},
}
BEFORE = {"hub.create_issue": {"author": "bot"}, "chat.post_message": {"channel": "C000SUPPORT", "bot": "B1"}}


async def _no_wait():
    pass


async def _new_call():
    return Call(_no_wait, 60, float("inf"))


def answer_parsers(ledger, loop):
    registry = ledger.context.registry
    registry.prepare()

    def intent(name):
        request = Request(action=name, params=PARAMS[name], key="k1", actor="bot", conversation="c1")
        operation = replace(
            request.draft(registry), created_at=NOW, first_sent_at=NOW, before=BEFORE.get(name)
        )
        return registry.require(name).action, operation

    def answers(name, step, status=200, header=None, body=b""):
        """Every request gets the text as its answer, or as one header of it."""
        action, operation = intent(name)

        def read(text):
            headers = {header: text[:8190]} if header else {}  # aiohttp refuses a longer one
            response = http.Response(status, headers, body if header else as_bytes(text))
            call = loop.run_until_complete(_new_call())

            async def send(method, url, **_):
                if url.endswith("/user"):
                    return http.Response(200, {}, b'{"login": "bot"}')
                if header and len(call.exchanges) > 1:
                    return replace(response, headers={})
                return response if len(call.exchanges) < 4 else http.Response(503, {}, b"")

            async def ask():
                if step == "lookup":
                    return (await action.lookup([action.intent(operation)], call))["k1"]
                return await action.submit(action.intent(operation), call)

            with mock.patch.object(http, "send", send):
                note = note_finding(step, loop.run_until_complete(ask()), call)
            storable([(evidence := note.evidence(NOW, "fuzz")).detail, evidence.exchanges])
            assert len(getattr(note.result, "reference", None) or "") <= MAX_NAME
            return isinstance(note.result, Absent if header else Succeeded | Pending | Failed | Rejected)

        return read

    def webhooks(name):
        action, operation = intent(name)
        provider = registry.require(name).provider

        def read(text):
            body, stamp = as_bytes(text), int(time.time())
            plain, timed = (
                hmac.digest(SECRET.encode(), m, "sha256").hex() for m in (body, b"%d.%b" % (stamp, body))
            )
            headers = {"stripe-signature": f"t={stamp},v1={timed}", "x-hub-signature-256": plain}
            signals = provider.read_webhook(Webhook(headers, body, (SECRET,)))
            read_stored(action, operation, [StoredWebhook(**vars_of(signal)) for signal in signals])
            return signals

        return read

    def vars_of(signal):
        named = {name: getattr(signal, name) for name in ("id", "kind", "key", "reference", "record")}
        return named | {"provider": "any", "at": NOW, "action": None}

    def answer(title, sample, *arguments, **options):
        return Parser(title, answers(*arguments, **options), [sample], (Trouble,), size=800)

    def webhook(name, *samples):
        return Parser(f"{name.partition('.')[0]}, webhook", webhooks(name), samples, (InvalidRequest,))

    error = {
        "error": {"type": "invalid_request_error", "code": "charge_disputed", "message": "No", "param": "a"}
    }
    page = {"data": [STRIPE, STRIPE | {"id": "re_2", "metadata": {}}], "has_more": False}
    posted = {"ok": True, "channel": "C000SUPPORT", "ts": MESSAGE["ts"], "message": MESSAGE}
    history = {"ok": True, "messages": [MESSAGE], "has_more": False, "response_metadata": {"next_cursor": ""}}
    charge = {"object": {"id": "ch_1", "payment_intent": "pi_1"}}
    github = ("hub.create_issue", "lookup", 200)
    return [
        answer("stripe, refund", STRIPE, "stripe.refund", "submit"),
        answer("stripe, error", error, "stripe.refund", "submit", 400),
        answer("stripe, list", page, "stripe.refund", "lookup"),
        answer("hub, issue", ISSUE, "hub.create_issue", "submit"),
        answer("hub, error", {"message": "No"}, "hub.create_issue", "submit", 403),
        answer("hub, list", [ISSUE], "hub.create_issue", "lookup"),
        answer(
            "hub, Link",
            '§<http://127.0.0.1:1/a§>; rel="last", <http://127.0.0.1:1/b>§; rel=next',
            *github,
            "Link",
            b"[]",
        ),
        answer("hub, X-Total-Count", "0§", *github, "X-Total-Count", b"[]"),
        answer("chat, post", posted, "chat.post_message", "submit"),
        answer("chat, history", history, "chat.post_message", "lookup"),
        answer("shop, record", CREDIT, "shop.credit", "submit"),
        answer("shop, list", {"data": [CREDIT]}, "shop.credit", "lookup"),
        Parser(
            "Retry-After",
            lambda text: http.retry_after({"Retry-After": text}),
            ["12§", "Fri, 16§ Oct 2999 09:30:00 +0200"],
        ),
        Parser("Date", lambda text: http.date_of({"Date": text}), ["Fri, 16§ Oct 2026 09:30:00§ GMT"]),
        webhook(
            "stripe.refund",
            {"id": "evt_1", "type": "refund.updated", "data": {"object": STRIPE}},
            {"id": "evt_2", "type": "charge.refunded", "data": charge},
        ),
        webhook(
            "hub.create_issue", {"action": "opened", "repository": {"full_name": "acme/hub"}, "issue": ISSUE}
        ),
        webhook("shop.credit", {"data": [CREDIT]}),
    ]
