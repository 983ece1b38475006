"""Trueup names the version of Stripe's API, whichever release of the SDK is installed."""

import stripe

from ledger.actions import transport


def test_every_request_names_our_version_whatever_the_sdk_and_the_bot_prefer(lite, monkeypatch):
    sent, fetch = [], transport.fetch

    def note(method, url, headers, *rest):
        sent.append((method, headers["Stripe-Version"]))
        return fetch(method, url, headers, *rest)

    monkeypatch.setattr(transport, "fetch", note)
    monkeypatch.setattr(stripe, "api_version", "2019-02-19")
    monkeypatch.setattr("stripe._api_version._ApiVersion.CURRENT", "2020-08-27")
    lite.lose(1)
    lite.sweep("3s")
    assert lite.receipt("k0").state == "succeeded"
    assert sent == [(method, "2026-12-16.endive") for method in ("get", "post", "get")]
    assert stripe.api_version == "2019-02-19"
