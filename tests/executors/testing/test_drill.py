"""The drill passes honest executors, and names what is wrong with the others."""

import json
from datetime import timedelta

import pytest

from executors.stripe import Stripe
from executors.stripe.refund import Refund
from executors.testing import assert_honest
from executors.testing.drill import Drill
from ledger import InvalidRequest
from ledger.actions import Absent, Succeeded, Trouble
from tests.support.github import DRILLS, FakeGitHub
from tests.support.service import GOOD, MISSING, Service
from tests.support.service import READ_ONLY_TOKEN as SHOP_READER
from tests.support.slack import READ_ONLY_TOKEN as SLACK_READER
from tests.support.slack import FakeSlack


def stripe_drill(world):
    return {
        "action": "stripe.refund",
        "params": world.params(),
        "other": world.params(500),
        "missing": world.params(payment="pi_none"),
        "cannot_write": {"api_key": "rk_test_read_only"},
        "patience": timedelta(0),
    }


def assert_all_pass(results):
    assert [result.passed for result in results] == [True] * 7


def test_stripe_passes_with_two_refunds_and_the_users_ledger_is_untouched(lite):
    assert_all_pass(assert_honest(lite.ledger, **stripe_drill(lite)))
    assert ([refund["amount"] for refund in lite.sandbox.refunds()], lite.states()) == ([1200, 500], [])


@pytest.mark.parametrize("marker", [None, "markers"])
@pytest.mark.parametrize(
    ("verb", "params", "other"),
    [
        ("complete", {"id": 7}, {"id": 8}),
        ("reschedule", {"id": 7, "due": "2026-10-16"}, {"id": 7, "due": "2026-10-19"}),
        ("reassign", {"id": 7, "owner": "priya"}, {"id": 8, "owner": "priya"}),
        ("update", {"id": 7, "values": {"points": 2}}, {"id": 7, "values": {"points": 3}}),
    ],
)
def test_records_pass(tasks, verb, params, other, marker):
    tasks.world.provider("tasks", updatable=["points"], marker_table=marker)
    read_only = tasks.url + ("%20-cdefault_transaction_read_only%3Don" if tasks.ledger_schema else "?mode=ro")
    options = {"missing": params | {"id": 99}, "cannot_write": {"url": read_only}, "actor": "dana"}
    assert_all_pass(assert_honest(tasks.world.ledger, f"tasks.{verb}", params, other, **options))
    assert tasks.writes() == 2


@pytest.mark.parametrize("verb", DRILLS)
def test_github_passes(lite, verb):
    with FakeGitHub() as hub:
        hub.add_issue(), hub.add_issue()
        lite.provider("hub", **hub.settings)
        weak = {"token": hub.no_write_token}
        results = assert_honest(lite.ledger, f"hub.{verb}", **DRILLS[verb], cannot_write=weak)
        assert_all_pass(results)
        assert "executor_fault" not in str(results)


@pytest.mark.parametrize("place", ["channel", "thread", "person"])
def test_slack_passes(lite, place):
    with FakeSlack() as slack:
        lite.provider("chat", **slack.settings)
        params = {"channel": "priya" if place == "person" else "support", "text": "One"}
        params |= {"thread_ts": slack.add("Is it out?")} if place == "thread" else {}
        options = {"missing": params | {"channel": "C0000NOWHERE"}, "cannot_write": {"token": SLACK_READER}}
        other = params | {"text": "Two"}
        assert_all_pass(assert_honest(lite.ledger, "chat.post_message", params, other, **options))
        assert sum(len(slack.posted(channel)) for channel in slack.channels) == 2


@pytest.mark.parametrize("idempotent", [True, False])
def test_http_passes_from_the_command_line(lite, idempotent):
    with Service(idempotent=idempotent) as shop:
        lite.provider("shop", **shop.settings)
        given = {"params": GOOD, "other": GOOD | {"amount": 5}, "missing": MISSING}
        options = [f"--{name}={json.dumps(value)}" for name, value in given.items()]
        weak = f"--cannot-write=headers.Authorization=Bearer {SHOP_READER}"
        result = lite.cli("drill", "shop.credit", "--yes", weak, *options)
        assert (result.exit_code, result.stdout.count("passed: "), len(shop.credits)) == (0, 7, 2)


def test_a_service_that_lacks_the_key_lifetime_in_its_settings_fails(lite):
    with Service() as shop:
        lite.provider("shop", **shop.settings)
        shop.idempotent = False
        with pytest.raises(AssertionError, match="repeat the key: It forgets the key"):
            assert_honest(lite.ledger, "shop.credit", GOOD, GOOD | {"amount": 5})


def test_a_request_that_is_turned_away_is_not_blamed_on_the_executor(lite):
    with Service() as shop:
        lite.provider("shop", **shop.settings)
        with pytest.raises(AssertionError, match="lose the response: Nothing was written"):
            assert_honest(lite.ledger, "shop.credit", GOOD, MISSING, patience=timedelta(0))


def test_what_the_check_refuses_is_not_sent_as_a_repeat(lite):
    lite.provider(limits={"usd": 100})
    results = Drill(lite.ledger.settings, **stripe_drill(lite)).run()
    assert (lite.sandbox.refunds(), [result.passed for result in results].count(None)) == ([], 3)


class ForgetsTheKey(Refund):
    def payload(self, intent):
        return super().payload(intent) | {"metadata": {}}


class SendsNoIdempotencyKey(Refund):
    async def submit(self, intent, call):
        reply = await self._api.request(call, "post", "/v1/refunds", self.payload(intent))
        return self.interpret(intent, reply.body)


class SaysOk(Refund):
    async def submit(self, intent, call):
        return Succeeded(reference="re_imagined")


class TakesErrorsForAbsence(Refund):
    async def lookup(self, batch, call):
        try:
            return await super().lookup(batch, call)
        except Trouble:
            return {intent.key: Absent() for intent in batch}


class Dishonest(Stripe):
    def actions(self):
        kinds = (ForgetsTheKey, SendsNoIdempotencyKey, SaysOk, TakesErrorsForAbsence)
        return {kind.__name__: kind(self._api, self.settings) for kind in kinds}


@pytest.mark.parametrize(
    ("verb", "check", "cause"),
    [
        ("ForgetsTheKey", "lose the response", "It forgets the key"),
        ("SendsNoIdempotencyKey", "repeat the key", "It forgets the key"),
        ("SaysOk", "do it and read it back", "It says ok without writing"),
        ("TakesErrorsForAbsence", "look up while it fails", 'It turns an error into "absent"'),
    ],
)
def test_an_executor_that_is_wrong_on_purpose_fails_with_its_cause(lite, verb, check, cause):
    lite.provider(type=f"{__name__}:Dishonest")
    with pytest.raises(AssertionError, match=f"{check}: {cause}"):
        assert_honest(lite.ledger, **stripe_drill(lite) | {"action": f"stripe.{verb}"})


def test_parameters_that_write_nothing_do_not_pass(lite):
    results = Drill(lite.ledger.settings, "stripe.refund", lite.params(20_000), lite.params(30_000)).run()
    assert [result.check for result in results if result.passed is False] == [
        "do it and read it back",
        "lose the response",
    ]


def test_every_request_is_validated_before_the_first_write(lite):
    with pytest.raises(InvalidRequest, match="amount"):
        assert_honest(lite.ledger, **stripe_drill(lite) | {"missing": lite.params("12.00")})
    assert lite.sandbox.requests() == []


def test_live_credentials_are_refused(lite):
    lite.provider(api_key="sk_live_x")
    with pytest.raises(InvalidRequest, match="live credentials"):
        assert_honest(lite.ledger, **stripe_drill(lite))
    assert lite.sandbox.requests() == []


def test_the_command_asks_first_and_shows_both_sides(lite):
    command = (
        "drill",
        "stripe.refund",
        "--params",
        json.dumps(lite.params()),
        "--other",
        json.dumps(lite.params(5)),
    )
    assert (lite.cli(*command).exit_code, lite.sandbox.requests()) == (1, [])
    result = lite.cli(*command, "--yes")
    assert (result.exit_code, result.stdout.count("passed: "), result.stdout.count("not run: ")) == (0, 5, 2)
    assert "system holds  succeeded re_1" in result.stdout
    assert lite.cli(*command, "--yes", "--cannot-write", "api_key=sk_test_that_can").exit_code == 3
