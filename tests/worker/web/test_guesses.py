"""The limit on wrong tokens, and whom it must not lock out."""

import pytest

from ledger import SettingsError
from tests.support.api import SECRETS, TOKENS, Api
from tests.support.console import Visitor, signed_in
from trueup import connect
from worker.web import guesses
from worker.web.console.guard import SESSION_COOKIE
from worker.web.server import WebServer

LONG = "f3" * 16


@pytest.fixture
def api(lite):
    """The usual tokens are short enough to be locked out. The clock stands still at `api.now`."""
    lite.configure(tokens=TOKENS | {"long": {"role": "operator", "secret": LONG}})
    with WebServer(lite.ledger, "127.0.0.1", 0) as server:
        client = Api(server.port, server)
        client.now, server.app.state.tokens.guesses.clock = 0, lambda: client.now
        yield client


def ask(api, token, address=None):
    """The test is the proxy, which is believed because it is on this host."""
    headers = {"Authorization": f"Bearer {token}"} | ({"X-Forwarded-For": address} if address else {})
    return api.get("/v1/openapi.json", role=None, headers=headers)


def guess(api, address=None):
    return [ask(api, f"guess-{n}", address).status for n in range(guesses.MOST_WRONG + 1)]


def test_guessing_is_stopped_for_a_minute_and_a_right_guess_then_looks_like_a_wrong_one(api, caplog):
    assert guess(api) == [401] * 10 + [429]
    api.now = 45
    wrong, right = ask(api, "another"), ask(api, SECRETS["operator"])
    assert (wrong.problem, wrong.headers["Retry-After"]) == ((429, "unauthenticated"), "15")
    assert (right.text, right.headers["Retry-After"]) == (wrong.text, "15")
    assert (caplog.text.count("wrong tokens"), "guess-" in caplog.text) == (1, False)
    with connect(api.url, "another") as bot, pytest.raises(SettingsError, match="does not know the token"):
        bot.receipt("k")
    api.now = 60
    assert [ask(api, each).status for each in (SECRETS["operator"], "another")] == [200, 401]


def test_a_stranger_cannot_lock_out_a_long_token_another_address_or_the_health_check(api):
    operator = signed_in(api, token=LONG)
    guess(api)
    assert (ask(api, LONG).status, operator.get().status) == (200, 200)
    assert Visitor(api).sign_in(token=LONG).status == 303
    assert ask(api, SECRETS["operator"], "192.0.2.7").status == 200
    for token in ("wrong", SECRETS["bot"]):
        health = api.get("/healthz?check=server", role=None, headers={"Authorization": f"Bearer {token}"})
        assert health.status == 200
    assert api.get("/v1/operations", role=None).status == 401
    assert ask(api, "wrong").status == 429  # a right token wins no guesses back


def test_a_bot_that_repeats_an_old_token_is_slowed_and_locks_nobody_out(api):
    assert [ask(api, "old").status for _ in range(30)] == [401] * 10 + [429] * 20
    assert ask(api, SECRETS["operator"]).status == 200
    assert {*guess(api), ask(api, SECRETS["operator"]).status} == {429}


def test_sign_in_shares_the_limit_and_keeps_the_name(api):
    visitor = Visitor(api)
    assert [visitor.sign_in(token=f"guess-{n}").status for n in range(11)] == [403] * 10 + [429]
    page = visitor.sign_in(person="Sam")
    assert (page.status, page.headers["Retry-After"], SESSION_COOKIE in visitor.cookies) == (429, "60", False)
    assert "Try again in 60 seconds" in page.text
    assert 'value="Sam"' in page.html
    assert ask(api, SECRETS["operator"]).status == 429


def test_a_forged_cookie_is_a_guess_too(api):
    """Its signature is made from the token, so it would test a guess as well as the token itself."""
    operator = signed_in(api)
    assert {Visitor(api, {SESSION_COOKIE: f"forged.{n}"}).get().status for n in range(11)} == {303}
    assert operator.get().status == 303
    api.now = 60
    assert operator.get().status == 200


def test_an_ipv6_network_is_one_address_and_a_flood_of_addresses_shares_one_count(api, monkeypatch):
    assert [ask(api, "x", f"2001:db8::{n + 1}").status for n in range(11)] == [401] * 10 + [429]
    assert guess(api, "::ffff:192.0.2.1")[-1] == ask(api, "x", "192.0.2.1").status == 429
    monkeypatch.setattr(guesses, "MOST_ADDRESSES", 3)
    assert [ask(api, "x", f"192.0.2.{n + 2}").status for n in range(13)] == [401] * 11 + [429] * 2
    counts = api.server.app.state.tokens.guesses
    assert (len(counts), ask(api, LONG, "192.0.2.99").status) == (4, 200)
    api.now = 60
    assert (ask(api, "x").status, len(counts)) == (401, 1)
