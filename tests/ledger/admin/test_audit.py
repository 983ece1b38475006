"""Reading settled operations back."""

from datetime import timedelta

import pytest

from tests.support.audit import audit


def test_a_ledger_that_agrees(world):
    world.refund("done")
    world.sandbox.script("fail")
    world.refund("failed")
    world.refund("refused", 20_000)
    world.sandbox.refund("pi_1", 100)
    assert audit(world) == (0, 2, {})
    assert "said done record unchanged  0" in world.cli("audit", "--since", "2020-01-01").stdout


def test_contradictions_take_the_ordinary_correction_path(world):
    world.refund("undone")
    world.sandbox.set_status("re_1", "failed", "declined")
    world.sandbox.script("reject", process=True)
    assert world.refund("paid after all").state == "failed"
    assert audit(world) == (3, 0, {"undone": "mismatch", "paid after all": "mismatch"})
    assert [world.told(key)[-1][:11] for key in ("undone", "paid after all")] == ["Correction:"] * 2
    assert (world.states(), len(world.sandbox.requests("refund"))) == (["failed", "succeeded"], 2)


def test_an_earlier_stage_within_the_lag_is_no_match_and_no_correction(lite):
    lite.refund()
    lite.sandbox.set_status("re_1", "pending")
    lite.advance(timedelta(hours=-1))  # however slow this machine is
    assert (audit(lite), lite.receipt().state) == ((3, 0, {"k1": "unreadable"}), "succeeded")
    lite.sweep(after="61m")
    assert lite.receipt().state == "pending"


def test_a_success_that_the_provider_does_not_hold(world):
    world.sandbox.script("lag", respond="normally", lag=3600)
    world.refund()
    assert (audit(world), world.receipt().stuck) == ((3, 0, {"k1": "unreadable"}), None)
    world.advance("1m")
    assert (audit(world), world.receipt().stuck) == (
        (3, 0, {"k1": "said_done_record_unchanged"}),
        "contradicted",
    )


def test_refunds_whose_key_the_ledger_lacks_are_listed_from_every_page(world):
    world.sandbox.refund("pi_1", 100, {"operation_key": "from before the restore"})
    for _ in range(120):
        world.sandbox.refund("pi_1", 1)
    assert audit(world) == (3, 0, {"from before the restore": "not_in_ledger"})


def test_what_cannot_be_read_is_never_a_match(world):
    world.refund()
    world.sandbox.go_down()
    assert audit(world) == (3, 0, {"k1": "unreadable", None: "unreadable"})


def test_only_the_window_is_read(world):
    world.refund()
    world.sandbox.refund("pi_1", 100, {"operation_key": "old"})
    world.advance("3d")
    assert (audit(world, "--since", "2d"), audit(world, "--since", "4d")[1:]) == (
        (0, 0, {}),
        (1, {"old": "not_in_ledger"}),
    )


def test_records_tell_an_edit_from_a_write_that_is_not_there(tasks):
    tasks.submit("complete", key="kept")
    tasks.submit("reschedule", key="edited", due="2026-10-16")
    tasks.submit("complete", 8, key="gone")
    tasks.submit("reassign", 8, key="there", owner="priya")
    tasks.submit("reassign", 8, key="and back", owner="sam")
    tasks.sql("UPDATE tasks SET due = '2026-11-02' WHERE id = 7")
    tasks.sql("UPDATE tasks SET status = 'open' WHERE id = 8")
    differences = {"edited": "changed_since", "there": "changed_since", "gone": "said_done_record_unchanged"}
    assert audit(tasks.world, "--provider", "tasks") == (3, 2, differences)
    assert tasks.world.states() == ["succeeded"] * 5


@pytest.mark.parametrize("since", ["yesterday", "2999-01-01", ""])
def test_a_bad_window(lite, since):
    assert lite.cli("audit", "--since", since).exit_code == 2
