"""The operator's levers. Each records who and why, and none can cause a second effect."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from ledger import InvalidRequest
from ledger.admin import Selection
from ledger.model.acts import Who
from ledger.store import acts
from tests.support.servers import wait_for
from tests.support.service import GOOD, Service
from tests.support.world import ISSUED, QUEUED
from worker.oncall.keys import read_keys

WHO = ("--operator", "sam", "--reason", "seen in the dashboard")
ATTESTED = "A person on our team has attested that the refund of $12.00 went through."
DENIED = "A person on our team has attested that the refund of $12.00 did not go through."


def act(world, *words, exits=0):
    result = world.cli(*words, *WHO)
    assert result.exit_code == exits, result.output
    return result.output


def log(world):
    return [(key, each.kind, each.operator, each.reason) for key, each in world.store.read(acts.newest, 100)]


def lose(world, fault="drop"):
    world.sandbox.script(fault)
    assert world.refund().state == "unknown"


def strand(world):
    """Leaves the row as a sender that is frozen just before its call would."""
    world.sandbox.script("hang", process=False)
    pool = ThreadPoolExecutor()
    sending = pool.submit(world.refund)
    wait_for(lambda: world.operation().state == "submitting" if world.states() else False)
    return sending


def test_paused_writes_wait_inline_and_in_the_worker(world):
    act(world, "pause", "writes", "stripe")
    assert world.refund().text == QUEUED
    assert world.attempt(lambda key: pytest.fail("it was sent"), key="k2", distinct=True).state == "requested"
    world.sweep("2m")
    assert "sam has paused writes of stripe" in world.cli("status").stdout
    assert world.sandbox.requests() == []
    act(world, "resume", "writes", "stripe")
    world.sweep("2m")
    assert world.receipt().text == ISSUED
    assert [entry[1:] for entry in log(world)] == [(kind, "sam", WHO[3]) for kind in ("resume", "pause")]


def test_a_pause_during_the_check_stops_the_send(world):
    world.sandbox.script("hang", on="payment")
    with ThreadPoolExecutor() as pool:
        sending = pool.submit(world.refund)
        wait_for(world.sandbox.requests)
        act(world, "pause", "writes")
        world.sandbox.release()
        assert (sending.result().text, world.sandbox.refunds()) == (QUEUED, [])


def test_paused_lookups_end_by_themselves_and_still_reach_a_person(world):
    lose(world, "disconnect")
    act(world, "pause", "lookups", "stripe", "--for", "3h")
    world.sweep("2h")
    assert "sam has paused lookups" in world.cli("reconcile").stderr
    assert (world.sandbox.requests("lookup"), world.receipt().stuck) == ([], "overdue")
    world.sweep("61m")
    assert (world.receipt().text, world.cli("status").exit_code) == (ISSUED, 0)


def test_paused_announcements_are_kept(world, receiver):
    world.configure(announce={"bot": receiver.settings})
    act(world, "pause", "announcements")
    world.refund()
    world.sweep()
    assert "All announcements are paused" in act(world, "resume", "announcements", "bot", exits=1)
    assert receiver.tried == []
    act(world, "resume", "announcements")
    world.sweep()
    assert receiver.types() == ["requested", "submitting", "succeeded"]


def test_mistakes_in_a_pause(lite):
    assert "Did you mean 'stripe'?" in act(lite, "pause", "writes", "strip", exits=1)
    assert "longer than 0s" in act(lite, "pause", "writes", "--for", "0s", exits=1)
    assert "no pause" in act(lite, "resume", "lookups", exits=1)
    assert lite.cli("pause", "writes", "--operator", "sam").exit_code == 2
    assert lite.cli("pause", "writes", "--operator", " ", "--reason", "x").exit_code == 1
    assert log(lite) == []


@pytest.mark.parametrize(("state", "text"), [("succeeded", ATTESTED), ("failed", DENIED)])
def test_a_verdict_is_worded_as_one_and_silence_does_not_disturb_it(world, state, text):
    lose(world)
    world.sweep("2h")
    act(world, "resolve", "k1", "--as", state, "--revision", "4")
    event = world.events()[-1]
    assert (event.data.by, event.data.notify, event.data.receipt.text) == ("sam", True, text)
    assert "dashboard" not in event.model_dump_json()
    for wait in ("2h", "2d", "9d", "30d"):
        world.sweep(wait)
    receipt = world.receipt()
    assert (receipt.text, receipt.reason, receipt.stuck, receipt.confirmed) == (text, "attested", None, None)
    assert (len(world.sandbox.requests("lookup")), world.operation().next_check_at) == (5, None)
    assert log(world) == [("k1", "resolve", "sam", WHO[3])]


def test_evidence_corrects_a_verdict(world):
    lose(world, "disconnect")
    act(world, "resolve", "k1", "--as", "failed")
    world.sweep("2h")
    assert (
        world.told()[-1] == f"Correction: we told you earlier that the refund of $12.00 had failed. {ISSUED}"
    )
    assert (world.receipt().stuck, world.events()[-2].data.corrects) == ("contradicted", 4)
    act(world, "resolve", "k1", "--as", "succeeded")
    world.sweep("2d")
    assert (world.receipt().stuck, world.receipt().revision) == (None, 6)


def test_evidence_that_bears_a_verdict_out_is_no_news(world):
    lose(world, "disconnect")
    act(world, "resolve", "k1", "--as", "succeeded")
    world.sweep("2h")
    assert (world.receipt().text, world.receipt().reference, world.told()[-1]) == (ISSUED, "re_1", ATTESTED)


def test_a_refund_made_by_hand_is_checked_by_its_reference(world):
    lose(world)
    made = world.sandbox.refund("pi_1", 500)
    act(world, "resolve", "k1", "--as", "succeeded", "--reference", made["id"])
    world.sweep("2h")
    assert world.receipt().outcome == "partial"
    assert world.told()[-1].startswith("Correction:")


def test_a_mistyped_reference_is_refused_unless_the_provider_cannot_be_asked(lite):
    lose(lite)
    lite.sandbox.add_payment("pi_2")
    for wrong in ("re_typo", lite.sandbox.refund("pi_2", 1200)["id"]):
        assert "does not find it" in act(
            lite, "resolve", "k1", "--as", "succeeded", "--reference", wrong, exits=1
        )
    assert (lite.receipt().state, lite.receipt().reference) == ("unknown", None)
    lite.sandbox.go_down()
    act(lite, "resolve", "k1", "--as", "succeeded", "--reference", "re_9")
    assert lite.receipt().reference == "re_9"


def test_a_verdict_is_not_taken_for_evidence_by_an_executor_that_trusts_the_ledger(tasks):
    world = tasks.world
    params, names = {"id": 7}, {"key": "k1", "actor": "dana", "conversation": "c1"}
    assert world.ledger.attempt("tasks.complete", params, send=lambda key: 1 / 0, **names).state == "unknown"
    act(world, "resolve", "k1", "--as", "succeeded")
    world.sweep("2h")
    assert world.receipt().reason == "attested"


def test_an_operator_can_take_back_a_verdict_and_not_the_providers_answer(world):
    lose(world)
    act(world, "resolve", "k1", "--as", "succeeded")
    act(world, "resolve", "k1", "--as", "failed")
    assert world.told()[-1].startswith("Correction:")
    assert world.told()[-1].endswith(DENIED)
    world.refund("k2")
    assert "own answer" in act(world, "resolve", "k2", "--as", "failed", exits=1)


def test_what_cannot_be_resolved(world):
    lose(world)
    world.refund("queued", defer=True, distinct=True)
    for words, why in [
        (["k1", "--revision", "2"], "moved on to revision 3"),
        (["queued"], "never sent"),
        (["nobody"], "No operation has this key"),
        (["k\0"], "No operation has this key"),
    ]:
        assert why in act(world, "resolve", *words, "--as", "failed", exits=1)
    for words in ([], ["--provider", "stripe"], ["k1", "queued", "--revision", "3"]):
        act(world, "resolve", *words, "--as", "failed", exits=2)
    assert world.cli("resolve", "k1", "--as", "failed", "--operator", "sam").exit_code == 2
    assert (world.states(), log(world)) == (["unknown", "requested"], [])


@pytest.mark.parametrize("reports", [True, False])
def test_a_sender_that_never_reported_may_still_wake(world, reports):
    sending = strand(world)
    assert "has not reported" in act(world, "resolve", "k1", "--as", "failed", exits=1)
    world.sweep("1m")
    assert "may still wake" in act(world, "resolve", "k1", "--as", "failed", exits=1)
    if reports:
        world.sandbox.release()
        sending.result()
    else:
        world.advance("61m")
    act(world, "resolve", "k1", "--as", "failed")
    world.sandbox.release()
    sending.result()


@pytest.mark.parametrize("form", ["--csv", "--json", "plain", "spreadsheet"])
def test_keys_from_a_file_and_its_revisions(lite, form):
    keys = [*lite.lose(2, "drop", prefix="-k"), *lite.lose(1, "disconnect", prefix="007")]
    listed = (
        "\n".join(keys) if form == "plain" else lite.cli("list", form.replace("spreadsheet", "--csv")).stdout
    )
    file = lite.folder / "keys"
    file.write_text(
        *([f"Stuck\n\n{listed}".replace(",", ";"), "utf-16"] if form == "spreadsheet" else [listed])
    )
    lite.cli("reconcile", "0070")
    output = act(lite, "resolve", "--file", str(file), "--as", "failed", exits=1)
    assert ("own answer" if form == "plain" else "moved on") in output
    assert lite.states() == ["failed", "failed", "succeeded"]


@pytest.mark.parametrize(
    "text",
    [
        '[\n  {\n    "key": "007",\n    "revision": 3.0\n  },\n  {"key": "k2"}\n]\n',
        '```json\n{"key": "007", "revision": 3},\n{"key": "k2"},\n```\n',
        "```\nKey;Revision\n007;3,0\nk2;\n```\n",
    ],
)
def test_keys_as_jq_a_chat_or_a_spreadsheet_leaves_them(text):
    assert read_keys(text.encode()) == {"007": 3, "k2": None}


def test_a_bad_row_among_the_keys_is_named():
    with pytest.raises(InvalidRequest, match="Line 3 of the file holds no key"):
        read_keys(b'{"key": "k1"}\n\n{"name": "k2"}\n')


def test_cancel_ends_only_what_was_never_sent(world):
    world.provider(limits={"usd": 100}, approver="dana")
    assert world.refund().outcome == "awaiting_approval"
    world.sandbox.script("disconnect")
    world.refund("k2", 50)
    assert "It is unknown" in act(world, "cancel", "k1", "k2", exits=1)
    world.sweep()
    assert world.receipt().text == "The refund of $12.00 was not made: it was cancelled. Nothing was sent."
    assert world.ledger.cards.get("approval:k1").state == "withdrawn"


def test_a_cancel_during_the_check_stops_the_send(world):
    world.sandbox.script("hang", on="payment")
    with ThreadPoolExecutor() as pool:
        sending = pool.submit(world.refund)
        wait_for(world.sandbox.requests)
        act(world, "cancel", "k1")
        world.sandbox.release()
        assert (sending.result().reason, world.sandbox.refunds()) == ("cancelled", [])


def test_a_snooze_quiets_it_while_checks_go_on(world):
    lose(world)
    world.sweep("2h")
    act(world, "note", "k1", "--snooze", "4h")
    world.sweep("2h")
    [group] = map(json.loads, world.cli("stuck", "--json").stdout.splitlines())
    assert (group["count"], group["snoozed"], len(world.sandbox.requests("lookup"))) == (0, 1, 2)
    assert json.loads(world.cli("status", "--json").stdout)["healthy"]
    assert "seen in the dashboard (snoozed for 4h)" in world.cli("show", "k1").stdout
    world.sweep("3h")
    assert (world.cli("stuck").exit_code, world.receipt().revision) == (3, 4)


def test_resend_previews_asks_and_keeps_the_key(world):
    keys = world.lose(3, "drop")
    world.lose(1, "disconnect", prefix="made")
    assert (
        "Can be sent again: 3, for $36.00." in world.cli("resend", "--provider", "stripe", "--dry-run").stdout
    )
    assert world.states() == ["unknown"] * 4
    assert "Send these 3 again?" in act(world, "resend", "--provider", "stripe", exits=1)
    assert len(world.sandbox.requests("refund")) == 4
    assert "Sent again: 3 (3 succeeded)." in act(world, "resend", "--provider", "stripe", "--yes")
    assert sorted(seen.key for seen in world.sandbox.requests("refund")[4:]) == keys
    assert (len(world.sandbox.refunds()), world.events("k0")[-1].data.by) == (4, "sam")
    assert sorted(log(world)) == [(key, "resend", "sam", WHO[3]) for key in keys]


def test_a_resend_can_be_previewed_while_writes_are_paused(lite):
    lose(lite)
    act(lite, "pause", "writes")
    assert "Can be sent again: 1," in lite.cli("resend", "k1", "--dry-run").stdout
    assert "has paused all writes" in act(lite, "resend", "k1", "--yes", exits=1)
    assert lite.sandbox.refunds() == []


def test_resend_acts_only_on_what_is_still_as_previewed(world):
    def meanwhile(previews):
        world.lose(1, "drop", prefix="new")
        world.sandbox.refund("pi_k0", 1200, {"operation_key": "k0"})
        world.sandbox.refund("pi_k1", 1200)
        act(world, "resolve", "k2", "--as", "failed")
        return True

    world.lose(4, "drop")
    results = world.ledger.admin.resend(Who("sam", "why"), Selection(provider="stripe"), confirm=meanwhile)
    assert [each.operation.key for each in results if not each.refusal] == ["k3"]
    assert [seen.key for seen in world.sandbox.requests("refund")[5:]] == ["k3"]
    assert world.states() == ["succeeded", "unknown", "failed", "succeeded", "unknown"]


def test_resend_shows_other_refunds_and_holds_back(world):
    lose(world)
    world.sandbox.refund("pi_1", 1200)
    assert "pi_1 also has re_1 ($12.00, succeeded, made " in act(world, "resend", "k1", "--yes", exits=1)
    assert len(world.sandbox.refunds()) == 1
    act(world, "resend", "k1", "--yes", "--despite-others")
    assert len(world.sandbox.refunds("k1")) == 1


def test_resend_refuses_where_a_repeat_could_be_a_second_effect(lite):
    lose(lite)
    lite.sandbox.script("fail_before", on="lookup")
    assert "no clear answer" in act(lite, "resend", "k1", "--yes", exits=1)
    act(lite, "pause", "writes", "--for", "1h")
    assert "has paused" in act(lite, "resend", "k1", "--yes", exits=1)
    lite.advance("23h")
    assert "forgotten its key" in act(lite, "resend", "k1", "--yes", exits=1)
    lite.attempt(lambda key: 1 / 0, key="own", distinct=True)
    assert "carried the key" in act(lite, "resend", "own", "--yes", exits=1)
    with Service(idempotent=False) as shop:
        lite.provider("shop", **shop.settings)
        shop.faults = ["drop"]
        lite.ledger.submit("shop.credit", GOOD, key="credit", actor="bot", conversation="c1")
        assert "does not remember keys" in act(lite, "resend", "credit", "--yes", exits=1)
        assert (len(shop.writes), len(lite.sandbox.requests("refund"))) == (1, 1)
