"""A job outlives its worker, is shared by several, waits for its provider, and can be stopped."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from ledger import Ledger
from ledger.actions import NotSent
from ledger.admin import Selection, Who
from ledger.admin.jobs import lane, verbs
from ledger.model.jobs import Plan, RowState
from tests.support.jobs import FAILED, UNKNOWN, acts_on, start, tallies, work
from tests.support.servers import wait_for

WHO = Who("lee", "An incident.")
SENT = ("done", "Sent again. It is succeeded.")
LOST = ("done", "Sent again, and no answer came. Lookups go on.")


def sends(world):
    return len(world.sandbox.requests("refund"))


def die_before_counting(world):
    """What a worker leaves if it is killed just after the verb's commit."""
    job, rows = world.store.write(lane.claim, world.ledger.context)
    verbs.handle(world.ledger.context, job, rows)


def test_a_worker_killed_half_way_through_a_resend_makes_no_duplicate(world):
    admin, keys = world.ledger.admin, world.lose(12, "drop")
    job = start(world, "resend")
    world.sandbox.script("hang", payment="pi_k5")
    process = world.start("sweep")
    wait_for(lambda: world.sandbox.refunds("k5") and world.states().count("succeeded") == 6)
    process.kill()
    process.wait()
    world.sandbox.release()
    assert (
        admin.job(job).count(RowState.DONE) == 3
    )  # batches of one and of two are counted, but not the third

    world.sweep("2m")
    assert (admin.job(job).state, admin.job(job).count(RowState.DONE)) == ("done", 12)
    assert (sends(world), world.states()) == (24, ["succeeded"] * 12)
    assert {(len(world.sandbox.refunds(key)), len(acts_on(world, key, "resend"))) for key in keys} == {(1, 1)}


@pytest.mark.parametrize("plan", [FAILED, Plan("note"), Plan("reconcile")], ids=lambda plan: plan.verb)
def test_an_act_that_was_committed_just_before_a_crash_counts_as_done(world, plan):
    world.lose(2)
    job = start(world, plan)
    die_before_counting(world)
    assert not lane.take_turn(world.ledger.context)
    world.advance("61s")
    work(world)
    found = world.ledger.admin.job(job)
    assert (found.state, found.count(RowState.DONE), len(acts_on(world, "k0", plan.verb))) == ("done", 2, 1)


def test_a_stopped_job_still_counts_what_a_dead_worker_did(world):
    admin = world.ledger.admin
    world.lose(3, "drop")
    job = start(world, "resend")
    die_before_counting(world)
    assert admin.stop_job("lee", job).waiting == "The last batch is not counted yet."
    world.advance("61s")
    work(world)
    assert (tallies(world, job), admin.job(job).waiting) == ({SENT: 1, ("todo", None): 2}, None)


def test_a_worker_that_wakes_after_its_lease_does_not_act_again(world):
    context = world.ledger.context
    world.lose(2, "drop")
    for verb in ("note", "resend"):
        job = start(world, verb)
        frozen, rows = world.store.write(lane.claim, context)
        _, batch = world.store.read(verbs.sift, frozen, rows)
        world.advance("61s")
        work(world)
        done = tallies(world, job)
        if verb == "note":  # it moves no revision, so nothing but the job's own act shows that it is done
            verbs.rule(context, verbs.who_of(frozen), frozen.plan, Selection.of("k0", batch[0][1].revision))
        verbs.handle(context, frozen, rows)
        assert (len(acts_on(world, "k0", verb)), tallies(world, job)) == (1, done)
    assert (sends(world), done) == (4, {SENT: 2})


def test_a_worker_that_wakes_after_its_lease_ends_a_job_whose_last_rows_it_did(world, monkeypatch):
    context, handle, left = world.ledger.context, verbs.handle, []
    world.lose(2)
    job = start(world, "reconcile")

    def overtaken_in_vain(*batch):
        monkeypatch.setattr(verbs, "handle", handle)
        world.advance("61s")
        world.sandbox.script("fail_before", on="lookup", times=2)
        lane.take_turn(context)
        left.append(world.ledger.admin.job(job).count(RowState.TODO))
        return handle(*batch)

    monkeypatch.setattr(verbs, "handle", overtaken_in_vain)
    lane.take_turn(context)
    found = world.ledger.admin.job(job)
    assert (left, found.count(RowState.DONE), found.state, found.waiting) == ([2], 2, "done", None)


def test_what_a_worker_did_after_its_lease_is_counted_though_the_next_had_skipped_it(world, monkeypatch):
    context, handle = world.ledger.context, verbs.handle
    world.lose(1)
    job = start(world, "reconcile")

    def overtaken(context, job, rows):
        skipped = verbs.Handled(replace(rows[0], state=RowState.SKIPPED, result=verbs.CHANGED))
        monkeypatch.setattr(verbs, "handle", lambda *_: [skipped])
        world.advance("61s")
        lane.take_turn(context)
        return handle(context, job, rows)

    monkeypatch.setattr(verbs, "handle", overtaken)
    lane.take_turn(context)
    assert tallies(world, job) == {("done", "Looked up. It is succeeded."): 1}


def test_several_workers_share_jobs_and_act_once_on_each_row(world):
    keys = world.lose(20, "drop")
    first, second = start(world, "resend"), start(world, "resend")

    def serve(_):
        with Ledger.open(world.config) as ledger:
            wait_for(
                lambda: not lane.take_turn(ledger.context) and all(j.ended for j in ledger.admin.jobs().rows)
            )

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(serve, range(3)))
    assert (sends(world), world.states()) == (40, ["succeeded"] * 20)
    rows = [row for job in (first, second) for row in world.ledger.admin.job_rows(job, state=RowState.DONE)]
    assert sorted(row.key for row in rows) == sorted(keys)


def test_a_stop_lets_only_the_batch_in_hand_finish(world):
    admin = world.ledger.admin
    world.lose(5, "drop")
    job = start(world, "resend")
    world.sandbox.script("hang")
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work, world)
        wait_for(lambda: world.sandbox.refunds("k0"))
        assert admin.stop_job("lee", job).state == "stopped"
        world.sandbox.release()
        working.result()
    found = admin.stop_job("another", job)
    assert (found.stopped_by, found.count(RowState.DONE), found.count(RowState.TODO)) == ("lee", 1, 4)
    world.advance("10m")
    assert (lane.take_turn(world.ledger.context), sends(world)) == (False, 6)


@pytest.mark.parametrize("what", ["writes", "lookups"])
def test_a_pause_holds_a_resend_until_it_ends(world, what):
    admin = world.ledger.admin
    world.lose(2, "drop")
    job = start(world, "resend")
    admin.pause(WHO, what, "stripe", None)
    world.sweep()
    assert admin.job(job).waiting == f"lee has paused {what} of stripe. The job goes on when that ends."
    assert tallies(world, job) == {("todo", None): 2}
    admin.resume(WHO, what, "stripe")
    world.sweep()
    assert (tallies(world, job), admin.job(job).waiting) == ({SENT: 2}, None)


def test_a_job_that_is_held_for_a_day_expires(lite):
    admin = lite.ledger.admin
    lite.lose(1, "drop")
    job = start(lite, "reconcile")
    admin.pause(WHO, "lookups", None, None)
    lite.advance("25h")
    admin.resume(WHO, "lookups", None)
    assert (lane.take_turn(lite.ledger.context), admin.job(job).state) == (False, "expired")


def test_a_throttled_send_waits_and_is_not_taken_for_a_change(world):
    world.lose(3, "drop")
    job = start(world, "resend")
    world.sandbox.script("rate_limit", retry_after=120)
    work(world)
    assert "stripe has asked for no requests until" in world.ledger.admin.job(job).waiting
    assert tallies(world, job) == {("todo", None): 3}
    world.advance("3m")
    work(world)
    assert (tallies(world, job), len(acts_on(world, "k0", "resend"))) == ({SENT: 3}, 1)


@pytest.mark.parametrize("verb", ["reconcile", "resend"])
def test_an_outage_of_lookups_costs_no_row(world, verb):
    admin = world.ledger.admin
    world.lose(5, "drop")
    world.sandbox.script("fail_before", on="lookup", times=None)
    job = admin.preview_job("dana", Plan(verb), UNKNOWN).id
    if verb == "reconcile":
        admin.start_job(WHO, job)
    for _ in range(4 * lane.MOST_TRIES):
        world.advance("5m")
        work(world)
    assert "Requests to stripe get no usable answer (http_503)" in admin.job(job).waiting
    assert admin.job(job).count(RowState.DONE, RowState.SKIPPED) == 0
    world.sandbox.clear()
    world.advance("5m")
    work(world)
    assert admin.job(job).count(RowState.DONE if verb == "reconcile" else RowState.TODO) == 5


def test_flags_that_an_outage_raises_meanwhile_skip_no_row_of_a_resend(lite):
    admin = lite.ledger.admin
    lite.lose(2, "drop")
    job = start(lite, "resend")
    admin.pause(WHO, "writes", None, None)
    lite.sandbox.script("fail_before", on="lookup", times=None)
    lite.sweep("2h")
    assert lite.operation("k0").stuck == "lookup_errors"
    assert lite.operation("k0").revision > admin.job_rows(job)[0].revision
    lite.sandbox.clear()
    admin.resume(WHO, "writes", None)
    work(lite)
    assert tallies(lite, job) == {SENT: 2}


def test_a_resend_sends_nothing_while_other_sends_are_failing(lite):
    lite.lose(2, "drop")
    job = start(lite, "resend")
    lite.advance("1m")
    lite.lose(3, "fail_before", prefix="live")
    work(lite)
    assert "Sends to stripe have been failing since" in lite.ledger.admin.job(job).waiting
    assert sends(lite) == 5
    lite.advance("2m")
    work(lite)
    assert tallies(lite, job) == {SENT: 2}


def test_while_sends_fail_a_resend_risks_one_row_after_each_wait(world):
    world.lose(10, "drop")
    job = start(world, "resend")
    world.sandbox.script("fail_before", times=None)
    for tried in (1, 2):
        world.advance("2m")
        work(world)
        assert tallies(world, job) == {LOST: tried, ("todo", None): 10 - tried}
    assert "http_503" in world.ledger.admin.job(job).waiting
    world.sandbox.clear()
    world.advance("2m")
    work(world)
    assert tallies(world, job) == {LOST: 2, SENT: 8}


def test_a_row_that_alone_gets_no_answer_is_given_up(lite):
    lite.lose(3)
    lite.sandbox.script("fail_before", on="lookup", payment="pi_k0", times=None)
    job = start(lite, "reconcile")
    for _ in range(lane.MOST_TRIES):
        work(lite)
        lite.advance("5m")
    assert tallies(lite, job) == {
        ("done", "Looked up. It is succeeded."): 2,
        ("skipped", "Each try came to nothing (http_503)."): 1,
    }


def test_a_write_that_turns_out_not_to_have_left_is_no_setback(lite):
    leave = lite.ledger.begin_attempt(
        "stripe.refund", lite.params(), key="k1", actor="bot", conversation="c1"
    )
    job = start(lite, "reconcile", Selection.of("k1"))
    lite.ledger.report_attempt(leave.attempt, NotSent("unreachable"))
    work(lite)
    assert tallies(lite, job) == {("skipped", "It was never sent, so there is nothing to look up."): 1}
