"""Each problem is named, with its fix, and looking for them writes to no provider."""

import json

import pytest

from executors.testing import Sandbox
from tests.support.github import FakeGitHub
from tests.support.servers import free_port
from tests.support.service import Service
from tests.support.slack import FakeSlack


def problems(world):
    result = world.cli("doctor", "--json")
    report = json.loads(result.stdout)
    found = {c["name"]: f"{c['found']} {c['fix']}" for c in report["checks"] if c["ok"] is False}
    assert all(c["fix"] for c in report["checks"] if c["ok"] is False)
    assert (result.exit_code, report["healthy"]) == (3 if found else 0, not found)
    return found


def test_a_sound_deployment(tasks, redis, receiver):
    world = tasks.world
    world.configure(broker_url=redis.url, announce={"bot": receiver.settings})
    world.refund()
    world.sweep()
    assert problems(world) == {}
    assert "in test mode" in world.cli("doctor").stdout
    assert (len(world.sandbox.requests("refund")), tasks.writes()) == (1, 0)


def test_bad_settings_and_an_unreachable_or_unmigrated_database(pg):
    for text, name, words in [
        ("tik = '1s'", "settings", "Did you mean 'tick'?"),
        (f"database_url = 'postgresql://a:hunter2@127.0.0.1:{free_port()}/x'", "schema", "database_url"),
        (f"database_url = '{pg.table['database_url']}'\ndatabase_schema = 'new'", "schema", "trueup migrate"),
    ]:
        pg.config.write_text(text)
        assert words in problems(pg)[name]
        assert "hunter2" not in pg.cli("doctor").output


def test_beat_the_broker_and_missing_secrets(lite):
    lite.provider(webhook_secret="${NO_HOOK}")
    lite.configure(
        broker_url=f"redis://:hunter2@127.0.0.1:{free_port()}/0",
        tokens={"bot": {"role": "bot", "secret": "${NO_TOKEN}"}},
    )
    found = problems(lite)
    assert set(found) == {"broker", "beat", "tokens", "webhooks of stripe"}
    assert ("NO_TOKEN" in found["tokens"], "hunter2" in str(found)) == (True, False)
    lite.sweep()
    lite.advance("5m")
    assert "5m ago" in problems(lite)["beat"]


@pytest.mark.parametrize(
    ("fake", "wrong"),
    [
        (FakeGitHub, {"token": "wrong"}),
        (FakeGitHub, {"repository": "acme/other"}),
        (FakeSlack, {"token": "wrong"}),
        (Service, {"headers": {"Authorization": "wrong"}}),
    ],
)
def test_each_providers_credentials(lite, fake, wrong):
    with fake() as server:
        lite.provider("other", **server.settings)
        lite.sweep()
        assert problems(lite) == {}
        lite.provider("other", **wrong)
        assert list(problems(lite)) == ["provider other"]


def test_a_refused_key_and_a_table_that_does_not_fit(tasks):
    tasks.world.provider(api_key="wrong")
    tasks.world.provider("tasks", marker_table="missing")
    found = problems(tasks.world)
    assert "working credentials" in found["provider stripe"]
    assert "table_does_not_fit" in found["provider tasks"]


@pytest.mark.parametrize("fault", ["ok", "pending", "disconnect"])
def test_keys_that_do_not_see_the_ledgers_operations(lite, fault):
    lite.sandbox.script(fault)
    before = lite.refund()
    with Sandbox() as test_mode:
        lite.provider(api_base=test_mode.url)
        assert "test keys against live operations" in problems(lite)["mode of stripe"]
    assert lite.receipt() == before


def test_an_action_that_the_workers_lack(lite):
    lite.sweep()
    lite.provider("other", **lite.stripe_settings(lite.sandbox))
    assert "A worker lacks: other.refund." in problems(lite)["actions"]
    lite.sweep("2m")
    assert problems(lite) == {}


def test_undelivered_and_dead_events(lite, receiver):
    receiver.answer = lambda event: 500
    lite.configure(announce={"bot": receiver.settings | {"retries": ["1m"]}})
    lite.refund()
    lite.sweep()
    assert "Undelivered: 3. Dead: 0. Last error: http_500." in problems(lite)["events to bot"]
    lite.sweep("2m")
    assert "trueup replay" in problems(lite)["events to bot"]


def test_a_module_that_hides_ours(lite):
    lite.sweep()
    (lite.folder / "worker.py").write_text("")
    (lite.folder / "executors").mkdir()
    assert problems(lite) == {}
    (lite.folder / "ledger.py").write_text("")
    assert "ledger.py hides" in problems(lite)["modules"]
