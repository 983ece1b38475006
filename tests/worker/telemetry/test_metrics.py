import re
from pathlib import Path

import yaml
from prometheus_client.parser import text_string_to_metric_families

from tests.support.tasks import refund_card
from worker.web.metrics import render

ROOT = Path(__file__).parents[3]


def families(world):
    body, content_type = render(world.ledger)
    assert content_type.startswith("text/plain; version=0.0.4")
    return list(text_string_to_metric_families(body.decode()))


def figures(world):
    return {
        (sample.name.removeprefix("trueup_"), *sample.labels.values()): sample.value
        for family in families(world)
        for sample in family.samples
    }


def test_the_figures_of_a_bad_night(world, receiver):
    world.configure(announce={"bot": receiver.settings | {"retries": []}})
    receiver.answer = lambda event: 500 if event["subject"] == "fine" else 204
    world.refund("fine")
    world.lose(6)
    world.sandbox.go_down()
    world.sweep(after="2h")
    world.sweep(after="1m")
    world.ledger.cards.add(refund_card())
    world.ledger.cards.answer("refund", "approve", sender="dana", conversation="c2", defer=True)
    world.cli("pause", "writes", "stripe", "--operator", "ana", "--reason", "outage")
    world.advance("5h")

    found = figures(world)
    expected = {
        ("operations", "succeeded"): 1,
        ("operations", "unknown"): 6,
        ("operations", "failed"): 0,
        ("stuck", "stripe", "lookup_errors"): 6,
        ("stuck", "stripe", "not_found"): 0,
        ("sweeping",): 0,
        ("provider_up", "stripe"): 0,
        ("unexecuted_cards",): 1,
        ("undelivered_events", "bot"): 2,
        ("dead_events", "bot"): 3,
        ("paused", "stripe", "writes"): 1,
    }
    assert {name: found[name] for name in expected} == expected
    assert found["lookup_errors", "stripe"] >= 4
    hours = [found[name,] // 3600 for name in ("oldest_unresolved_age_seconds", "last_sweep_age_seconds")]
    assert (hours, found["due_lag_seconds", "stripe"] > 4 * 3600) == ([7, 5], True)


def test_a_ledger_that_was_never_swept_claims_no_sweep(lite):
    found = figures(lite)
    assert (found["sweeping",], ("last_sweep_age_seconds",) in found) == (0, False)
    lite.sweep()
    assert figures(lite)["sweeping",] == 1


def test_the_rules_name_real_metrics_and_the_manual_names_them_all(lite):
    names = {family.name for family in families(lite)}
    [group] = yaml.safe_load((ROOT / "deploy/alerts.yml").read_text())["groups"]
    for rule in group["rules"]:
        assert set() < set(re.findall(r"trueup_\w+", rule["expr"])) <= names, rule["alert"]
    assert set(re.findall(r"`(trueup_\w+)`", (ROOT / "docs/monitoring.md").read_text())) == names
