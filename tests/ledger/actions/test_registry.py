"""An executor is imported when it is needed, and wrong settings still fail before anything is sent."""

import json

import pytest

from ledger import SettingsError
from tests.support.api import TOKENS
from tests.support.github import FakeGitHub
from tests.support.service import Service
from tests.support.slack import FakeSlack
from tests.support.tasks import Tasks

REFUND = "'stripe.refund', {'payment': 'pi_1', 'amount': 1200, 'currency': 'usd'}, key='k1', defer=True"
DEFERRALS = {
    "submit": f"ledger.submit({REFUND}, actor='bot', conversation='c1')",
    "turn": f"ledger.turn(conversation='c1', message_id='m1', actor='bot', text='Hello').submit({REFUND})",
}


@pytest.fixture
def five(lite):
    """A ledger with a provider of each type."""
    with FakeGitHub() as hub, FakeSlack() as chat, Service() as shop:
        Tasks(lite)
        for name, server in {"hub": hub, "chat": chat, "shop": shop}.items():
            lite.provider(name, **server.settings)
        yield lite


@pytest.mark.parametrize("way", DEFERRALS)
def test_a_deferred_refund_imports_no_other_executor_and_no_http_client(five, way):
    twice = f"{DEFERRALS[way]}; " * 2
    process = five.start(code=f"import sys, trueup; ledger = trueup.open(); {twice}print(*sys.modules)")
    assert process.wait(60) == 0, process.output()
    loaded = set(process.output().split())
    assert {name.split(".")[1] for name in loaded if name.startswith("executors.")} == {"stripe"}
    assert not loaded & {"stripe", "aiohttp", "executors.stripe.sdk", "worker"}
    five.sweep()
    assert five.receipt().state == "succeeded"


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"type": "githib"}, "providers.hub.type: should be one of"),
        ({"timeout": 10}, "providers.hub.timeout: write a duration"),
        ({"policy": "nowhere:rule"}, "providers.hub.policy: cannot load"),
        ({"type": "nowhere:Desk"}, "providers.hub.type: cannot load"),
    ],
)
def test_what_needs_no_executor_fails_when_the_ledger_opens(five, wrong, words):
    with pytest.raises(SettingsError, match=words):
        five.provider("hub", **wrong)


def test_an_executors_own_settings_fail_before_a_send_and_at_its_first_use(five):
    five.provider("hub", tokn="x")
    deferred = {"key": "k2", "actor": "bot", "conversation": "c1", "defer": True}
    for use in (five.refund, lambda: five.ledger.submit("hub.create_issue", {"title": "Leak"}, **deferred)):
        with pytest.raises(SettingsError, match=r"providers\.hub: there is no setting 'tokn'"):
            use()
    assert (five.states(), five.sandbox.requests()) == ([], [])


@pytest.mark.parametrize("command", ["run", "serve --port 0", "worker"])
def test_they_fail_at_the_start_of_a_worker_or_a_server(five, redis, command):
    five.configure(tokens=TOKENS, broker_url=redis.url)
    five.provider("hub", tokn="x")
    process = five.start(*command.split())
    assert (process.wait(60), "there is no setting 'tokn'" in process.output()) == (1, True)


def test_they_fail_in_doctor(five):
    five.provider("hub", tokn="x")
    result = five.cli("doctor", "--json")
    [check] = json.loads(result.stdout)["checks"]
    assert (result.exit_code, check["name"], "'tokn'" in check["found"]) == (3, "settings", True)
