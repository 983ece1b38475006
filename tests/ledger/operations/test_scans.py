import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest

from ledger.operations.adoption import Adoption
from ledger.store import providers
from tests.support import backlog, github
from tests.support.servers import wait_for
from tests.support.world import ISSUED


def lose(world, count, *, arrived=True, prefix="k", at=None):
    """Unknown refunds, by way of an import, which is quick. Returns what the provider made of them."""
    at = world.now().isoformat() if at is None else at
    keys = [f"{prefix}{n}" for n in range(count)]
    backlog.load(world, backlog.table(*(backlog.refund_row(key, payment=f"pi_{key}", at=at) for key in keys)))
    for key in keys:
        world.sandbox.add_payment(f"pi_{key}")
    return [world.sandbox.refund(f"pi_{key}", 1200, {"operation_key": key}) for key in keys if arrived]


def others(world, count):
    for number in range(count):
        if number % 100 == 0:
            world.sandbox.add_payment(payment := f"pi_other{len(world.sandbox.refunds())}")
        world.sandbox.refund(payment, 1)


def asked(world, job):
    """How many lists by time, and how many lookups of one operation, the job takes."""
    before = len(world.sandbox.requests())
    job()
    seen = world.sandbox.requests()[before:]
    singles = sum("payment_intent" in each.params for each in seen)
    return len(seen) - singles, singles


def findings(world, prefix):
    query = """SELECT DISTINCT finding FROM {}evidence v JOIN {}operations o ON o.id = v.operation_id
               WHERE step = 'lookup' AND o.key LIKE :keys"""
    return {finding for (finding,) in world.sql(query, keys=f"{prefix}%")}


def test_one_scan_settles_all_that_are_due_whatever_the_batch_and_each_has_its_own_evidence(world):
    world.provider(rate_limit=20)
    made = lose(world, 620)
    assert asked(world, world.sweep) == (7, 0)
    assert world.states() == ["succeeded"] * 620
    for refund in made[::41]:
        key = refund["metadata"]["operation_key"]
        [[exchange]] = [entry.exchanges for entry in world.evidence(key, "lookup")]
        assert [each["id"] for each in exchange["answer"]["ours"]] == [refund["id"]]
        assert (world.receipt(key).reference, world.told(key)) == (refund["id"], [ISSUED])


def test_pending_refunds_and_rechecks_fall_due_together_and_undoing_still_takes_a_read_by_reference(lite):
    made = lose(lite, 30)
    for refund in made:
        lite.sandbox.set_status(refund["id"], "pending")
    lite.sweep()
    for refund in made:
        lite.sandbox.set_status(refund["id"], "succeeded")
    assert asked(lite, lambda: lite.sweep("7s")) == (1, 0)
    assert lite.sql("SELECT count(DISTINCT next_check_at), count(*) FROM operations") == [(1, 30)]

    lite.sandbox.set_status(made[3]["id"], "failed")
    assert asked(lite, lambda: lite.sweep("2h")) == (1, 1)
    assert [state for state in lite.states() if state != "succeeded"] == ["failed"]
    assert lite.receipt("k3").outcome == "reversed"


def test_a_whole_scan_shows_absence_which_settles_nothing(lite):
    lose(lite, 30, arrived=False)
    others(lite, 150)
    assert asked(lite, lite.sweep) == (2, 0)
    assert (findings(lite, "k"), set(lite.states())) == ({"absent"}, {"unknown"})


@pytest.mark.parametrize("fault", ["fail_before", "empty", "disconnect"])
def test_a_scan_that_was_cut_short_proves_no_absence(lite, fault):
    lose(lite, 10, prefix="old")
    others(lite, 100)
    lose(lite, 15, prefix="new")
    lite.sandbox.script(on="lookup")
    lite.sandbox.script(fault, on="lookup", times=2)
    assert asked(lite, lite.sweep) == (3, 10)
    assert findings(lite, "old") == findings(lite, "new") == {"succeeded"}


def test_it_gives_up_early_on_an_account_full_of_other_traffic_and_does_not_try_again(lite):
    lite.provider(rate_limit=1000, concurrency=4)
    lose(lite, 30)
    others(lite, 1000)
    assert asked(lite, lite.sweep) == (4, 30)
    assert findings(lite, "k") == {"succeeded"}


def test_a_provider_whose_clock_is_behind_proves_no_absence(lite):
    lite.advance("3d")
    lose(lite, 25)
    assert asked(lite, lite.sweep) == (1, 25)
    assert findings(lite, "k") == {"succeeded"}


def test_a_refund_made_long_after_its_request_is_found_and_so_is_one_with_no_date(lite):
    lose(lite, 20, prefix="late", at="2020-01-01T00:00:00Z")
    assert asked(lite, lite.sweep) == (2, 0)
    lose(lite, 20, prefix="undated", at="")
    assert asked(lite, lite.sweep) == (1, 0)
    assert lite.states() == ["succeeded"] * 40


def test_a_duplicate_on_another_page_and_a_wrong_amount_are_flagged(lite):
    lite.sandbox.add_payment("pi_elsewhere")
    lite.sandbox.refund("pi_elsewhere", 1200, {"operation_key": "k1"})
    others(lite, 120)
    lose(lite, 25)
    lose(lite, 1, prefix="big", arrived=False)
    lite.sandbox.refund("pi_big0", 5000, {"operation_key": "big0"})
    lite.sweep()
    assert [(each.state, each.stuck) for each in map(lite.receipt, ("k0", "k1", "big0"))] == [
        ("succeeded", None),
        ("unknown", "duplicate"),
        ("unknown", "mismatch"),
    ]


def test_a_page_counts_for_nothing_once_the_row_has_moved_on(lite):
    made = lose(lite, 25)
    lite.sandbox.script("hang", on="lookup")
    with ThreadPoolExecutor() as pool:
        sweep = pool.submit(lite.sweep)
        wait_for(lite.sandbox.requests)
        lite.sandbox.set_status(made[0]["id"], "failed")
        lite.cli("reconcile", "k0")
        lite.sandbox.release()
        sweep.result()
    assert lite.states() == ["failed"] + ["succeeded"] * 24
    assert [entry.finding for entry in lite.evidence("k0", "lookup")] == ["failed"]


def test_a_resend_rests_on_a_lookup_of_its_own(lite):
    lite.provider(resend=True)
    keys = lite.lose(20, "drop")
    lite.sweep("10s")
    assert lite.states() == ["succeeded"] * 20
    assert all(lite.evidence(key, "lookup")[0].exchanges[0]["params"]["payment_intent"] for key in keys)


@pytest.mark.parametrize("dry_run", [(), ("--dry-run",)])
def test_reconcile_scans_too(lite, dry_run):
    lite.provider(rate_limit=20)
    lose(lite, 150)
    printed = []
    assert asked(lite, lambda: printed.append(lite.cli("reconcile", "--json", *dry_run).stdout)) == (2, 0)
    assert [json.loads(line)["state"] for line in printed[0].splitlines()] == ["succeeded"] * 150
    assert set(lite.states()) == {"unknown" if dry_run else "succeeded"}


def test_github_issues_and_comments_come_from_one_list_each_and_a_copied_marker_does_not_count(lite):
    with github.FakeGitHub() as hub:
        lite.provider("hub", **hub.settings, scan_from=3)
        for number in range(1, 5):
            hub.script(process=number < 4)
            github.submit(lite, "create_issue", f"issue{number}", title=f"Leak {number}")
        hub.add_issue("Leak 4", f"<!-- trueup:{b'issue4'.hex()} -->", author="ana")
        for number in range(1, 5):
            hub.script(process=number < 4)
            github.submit(lite, "comment", f"comment{number}", number=number, body="On it")
        before = len(hub.requests)
        lite.sweep("3s")
        assert len(hub.requests) - before == 2
    assert lite.states() == (["succeeded"] * 3 + ["unknown"]) * 2
    assert findings(lite, "issue4") == findings(lite, "comment4") == {"absent"}


@pytest.mark.parametrize("job", ["sweep", "reconcile"])
@pytest.mark.parametrize(("fault", "page"), [("fail_before", 0), ("fail_before", 2), ("rate_limit", 2)])
def test_a_scan_goes_on_from_the_page_that_failed(lite, job, fault, page):
    lose(lite, 15, prefix="old")
    others(lite, 185)
    lose(lite, 15, prefix="new")
    for _ in range(page):
        lite.sandbox.script(on="lookup")
    lite.sandbox.script(fault, on="lookup")
    assert asked(lite, lambda: lite.cli(job)) == (4, 0)
    assert lite.states() == ["succeeded"] * 30


def test_a_scan_that_outlasts_a_lease_keeps_its_place(lite, monkeypatch):
    monkeypatch.setattr("ledger.operations.pace._COMMIT_SECONDS", 33)  # which leaves two for six pages
    lite.provider(rate_limit=2)
    lose(lite, 15, prefix="old")
    others(lite, 500)
    lose(lite, 15, prefix="new")
    assert asked(lite, lite.sweep)[1] == 0
    assert lite.states() == ["succeeded"] * 30


def test_a_scan_that_a_pause_overtook_is_made_again(lite):
    lose(lite, 25)
    lite.sandbox.script("hang", on="lookup")
    with ThreadPoolExecutor() as pool:
        sweep = pool.submit(lite.sweep)
        wait_for(lite.sandbox.requests)
        assert (
            lite.cli("pause", "lookups", "--operator", "sam", "--reason", "seen in the dashboard").exit_code
            == 0
        )
        lite.sandbox.release()
        sweep.result()
    assert (
        lite.cli("resume", "lookups", "--operator", "sam", "--reason", "seen in the dashboard").exit_code == 0
    )
    assert asked(lite, lite.sweep) == (1, 0)


def test_operations_that_are_hours_apart_share_one_scan(lite):
    now, keys = lite.now(), [f"k{n}" for n in range(30)]
    times = ((now - timedelta(hours=2 * n)).isoformat() for n in range(30))
    rows = (backlog.refund_row(key, payment=f"pi_{key}", at=at) for key, at in zip(keys, times, strict=True))
    backlog.load(lite, backlog.table(*rows))
    for key in keys:
        lite.sandbox.add_payment(f"pi_{key}")
        lite.sandbox.refund(f"pi_{key}", 1200, {"operation_key": key})
    assert asked(lite, lite.sweep) == (1, 0)
    assert lite.states() == ["succeeded"] * 30


def test_a_scan_also_settles_imported_rows_that_were_spaced_out(world):
    world.provider(rate_limit=2)  # so that 120 are due at once
    lose(world, 290)
    assert asked(world, world.sweep) == (3, 0)
    assert world.states() == ["succeeded"] * 290


def test_rows_that_are_imported_while_a_worker_scans_are_scanned_for_too(lite, monkeypatch):
    def adopt_after_a_scan(self, tx, drafts):
        standing = providers.lock(tx, "stripe")
        providers.update_locked(tx, replace(standing, scanned_to=self.began))
        adopt(self, tx, drafts)

    adopt = Adoption.adopt
    monkeypatch.setattr(Adoption, "adopt", adopt_after_a_scan)
    lose(lite, 25)
    assert asked(lite, lite.sweep) == (1, 0)
