"""An operator's acts, through the forms that the pages hold."""

import pytest

from tests.support.console import acts_done, signed_in
from worker.web.console.rendering import RESULT_COOKIE

WHO = "Sam via operator"


@pytest.fixture
def operator(lite_api):
    return signed_in(lite_api, person="Sam")


def test_a_reconcile_settles_on_evidence_and_records_who_and_why(world, api):
    world.lose(1)
    operator = signed_in(api, person="Sam")
    page = operator.operation("k0")
    assert (operator.submit(page, "reconcile", reason=" ").status, world.receipt("k0").state) == (
        422,
        "unknown",
    )
    after = operator.get(operator.submit(page, "reconcile", reason="It is back").headers["Location"])
    assert "The provider answered. It is now succeeded." in after.text
    assert (world.receipt("k0").state, world.evidence("k0", "lookup")[-1].by) == ("succeeded", WHO)
    assert acts_done(world) == [("reconcile", WHO, "It is back")]
    assert set(after.forms) == {"sign-out", "operations", "reconcile", "note"}


def test_a_resend_needs_its_preview_and_sends_once(lite, operator):
    lite.lose(2, "drop")
    preview = operator.submit(operator.operation("k0"), "preview", reason="Lost")
    assert "$12.00" in preview.text
    for changed in ({"seal": ""}, {"key": "k1"}, {"shown": "[4, []]"}):
        assert "Preview it first" in operator.submit(preview, "resend", reason="Lost", **changed).text
    assert len(lite.sandbox.requests("refund")) == 2
    assert operator.submit(preview, "resend", reason="Lost").status == 303
    assert operator.submit(preview, "resend", reason="Lost").status == 303  # a second click
    again = operator.submit(preview, "resend", reason="Lost", once="another tab")
    assert (again.status, "moved on" in again.text) == (409, True)
    assert (lite.receipt("k0").state, len(lite.sandbox.requests("refund"))) == ("succeeded", 3)
    assert acts_done(lite) == [("resend preview", WHO, "Lost"), ("resend", WHO, "Lost")]


def test_a_preview_is_spent_by_someone_elses_resend(lite, operator):
    lite.lose(1, "drop")
    preview = operator.submit(operator.operation("k0"), "preview", reason="Lost")
    lite.sandbox.script("drop")
    lite.cli("resend", "k0", "--yes", "--operator", "other", "--reason", "Lost")
    assert "moved on" in operator.submit(preview, "resend", reason="Lost").text
    assert (lite.receipt("k0").state, lite.operation("k0").attempts) == ("unknown", 2)


def test_a_resend_passes_only_the_other_refunds_that_were_shown_and_ticked(lite, operator):
    lite.lose(1, "drop")
    first = lite.sandbox.refund("pi_k0", 300)["id"]
    preview = operator.submit(operator.operation("k0"), "preview", reason="Lost")
    assert f"{first} $3.00" in preview.text
    assert operator.submit(preview, "resend", reason="Lost").status == 409
    lite.sandbox.refund("pi_k0", 1200)
    assert operator.submit(preview, "resend", reason="Lost", despite_others="on").status == 409
    assert lite.sandbox.refunds("k0") == []
    preview = operator.submit(operator.operation("k0"), "preview", reason="Lost")
    assert operator.submit(preview, "resend", reason="Lost", despite_others="on").status == 303
    assert len(lite.sandbox.refunds("k0")) == 1


def test_no_resend_is_offered_for_what_is_there_or_whose_key_has_expired(lite, operator):
    lite.lose(1)
    lite.lose(1, "drop", prefix="old")
    found = operator.submit(operator.operation("k0"), "preview", reason="Lost")
    assert "Not sent. It is succeeded." in found.text
    lite.advance("25h")
    page = operator.operation("old0")
    assert "may have forgotten its key" in page.text
    assert "preview" not in page.forms


def test_resolve_holds_to_the_revision_that_was_shown(lite, operator):
    lite.lose(1, "drop")
    page, verdict = operator.operation("k0"), {"as": "failed", "reason": "Not in the dashboard"}
    for bad in ({"revision": ""}, {"as": "unknown"}, {"reason": ""}):
        assert operator.submit(page, "resolve", **verdict | bad).status == 422
    lite.cli("resolve", "k0", "--as", "pending", "--operator", "other", "--reason", "Seen")
    stale = operator.submit(page, "resolve", **verdict)
    assert (stale.status, lite.receipt("k0").state) == (409, "pending")
    assert 'value="Not in the dashboard"' in stale.html
    assert operator.submit(stale, "resolve", **verdict).status == 303
    assert (lite.receipt("k0").state, acts_done(lite)[-1]) == ("failed", ("resolve", WHO, verdict["reason"]))


def test_note_snooze_and_cancel(lite, operator):
    lite.lose(1, "drop")
    lite.sweep("2h")
    assert operator.submit(operator.operation("k0"), "note", reason="Asked", snooze="soon").status == 422
    operator.submit(operator.operation("k0"), "note", reason="Asked them", snooze="4h")
    assert "not found, snoozed" in operator.operation("k0").text
    assert "+1 snoozed" in operator.get().text
    lite.refund("queued", defer=True)
    operator.submit(operator.operation("queued"), "cancel", reason="A slip")
    assert lite.receipt("queued").reason == "cancelled"
    assert acts_done(lite) == [("note", WHO, "Asked them"), ("cancel", WHO, "A slip")]


def test_a_pause_shows_stops_the_work_and_ends(lite, operator):
    lite.lose(1)
    page, stale = operator.get("/console/pauses"), operator.operation("k0")
    assert [operator.submit(page, "pause", lane=bad, reason="r").status for bad in ("", "send:x")] == [
        422
    ] * 2
    operator.submit(page, "pause", lane="lookup:stripe", length="1h", reason="They asked")
    assert f"lookups of stripe paused by {WHO}" in operator.get().text
    assert "reconcile" not in operator.operation("k0").forms
    assert operator.submit(stale, "reconcile", reason="Now").status == 409
    page = operator.get("/console/pauses")
    clicks = [operator.submit(page, "resume", reason="Over", once=tab).status for tab in "aab"]
    assert clicks == [303, 303, 409]
    assert acts_done(lite) == [("pause", WHO, "They asked"), ("resume", WHO, "Over")]


def test_reconcile_records_its_reason_alike_from_every_surface(lite, lite_api):
    lite.lose(4, "drop")
    lite.cli("reconcile", "k0", "--operator", "sam", "--reason", "why")
    lite_api.post("/v1/operations/k1/reconcile", {"operator": "sam", "reason": "why"}, role="operator")
    visitor = signed_in(lite_api, person="sam")
    visitor.submit(visitor.operation("k2"), "reconcile", reason="why")
    page = visitor.operation("k3")
    page.forms["recheck"] = page.forms["reconcile"]
    visitor.submit(page, "recheck", reason="why")
    names = {"k0": "sam"} | dict.fromkeys(("k1", "k2", "k3"), "sam via operator")
    assert acts_done(lite) == [("reconcile", name, "why") for name in names.values()]
    assert {key: lite.evidence(key, "lookup")[-1].by for key in names} == names


def test_reconcile_needs_no_reason_and_a_dry_run_records_none(lite, lite_api):
    lite.lose(1)
    lite.cli("reconcile", "--dry-run", "--operator", "sam", "--reason", "why")
    assert lite.cli("reconcile", "--reason", "why").exit_code == 2
    assert lite_api.post("/v1/operations/k0/reconcile", b"", role="operator")["state"] == "succeeded"
    assert acts_done(lite) == []


def test_a_result_waits_for_its_own_page_and_no_other_session_can_read_it(lite, lite_api, operator):
    lite.lose(2)
    address = operator.submit(operator.operation("k0"), "note", reason="Asked").headers["Location"]
    other = signed_in(lite_api)
    other.cookies[RESULT_COOKIE] = operator.cookies[RESULT_COOKIE]
    pages = [other.get(address), operator.operation("k1"), operator.get(address), operator.get(address)]
    assert ['role="status">Noted.' in each.html for each in pages] == [False, False, True, False]


def test_a_form_whose_server_died_while_acting_does_not_act_again(lite, operator, monkeypatch):
    lite.lose(1)
    page = operator.operation("k0")
    operator.submit(page, "note", reason="Asked")
    lite.sql("UPDATE forms SET result = NULL")
    monkeypatch.setattr("worker.web.console.forms.WAIT_SECONDS", 0)
    again = operator.submit(page, "note", reason="Asked")
    assert (again.status, "is not known" in again.text, len(acts_done(lite))) == (503, True, 1)


def test_a_stale_page_neither_snoozes_a_new_flag_nor_ends_a_newer_pause(lite, operator):
    lite.lose(1, "drop")
    operator.submit(operator.get("/console/pauses"), "pause", lane="send:stripe", length="1d", reason="Slow")
    operation, pauses = operator.operation("k0"), operator.get("/console/pauses")
    lite.sweep("2h")
    lite.cli("pause", "writes", "stripe", "--operator", "other", "--reason", "It pays twice")
    assert operator.submit(operation, "note", reason="Fine", snooze="4h").status == 409
    assert "other has paused writes of stripe" in operator.submit(pauses, "resume", reason="Over").text
    assert lite.operation("k0").snoozed_until is None
    assert lite.store.read(lambda tx: tx.paused("send:stripe")).operator == "other"


def test_a_bulk_act_needs_a_selection_and_a_verb_that_make_sense(lite, operator):
    lite.lose(1, "drop")
    assert "Nothing is selected" in operator.get("/console/bulk").text
    assert "No operation matches" in operator.get("/console/bulk", state="failed").text
    page = operator.get("/console/bulk", state="unknown")
    for bad in ({"verb": ""}, {"state": ""}, {"state": "odd"}, {"row": "k0"}, {"snooze": "soon"}):
        assert operator.submit(page, "job-preview", **{"verb": "note"} | bad).status == 422, bad
    assert [operator.get("/console/job", id=each).status for each in (1, "x", 2**70)] == [404, 422, 422]
    job = operator.act(page, "job-preview", verb="cancel")
    assert ("nothing to start" in job.text, "job-start" in job.forms) == (True, False)
    assert "discarded" in operator.act(job, "job-stop").text
