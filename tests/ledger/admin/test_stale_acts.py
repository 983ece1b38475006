"""An act is refused if what its author saw has changed, and a verdict buries no evidence."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from ledger import State
from ledger.admin import Selection, Who
from tests.support.api import serving
from tests.support.servers import wait_for
from tests.support.world import ISSUED

SIGNED = ("--operator", "sam", "--reason", "checked")


def resolve(world, state, revision=None, reference=None, by="sam", key="k0"):
    one = Selection.of(key, revision)
    [result] = world.ledger.admin.resolve(Who(by, "checked"), one, State(state), reference)
    return result.refusal


def look(world, key="k0"):
    [[result]] = world.ledger.admin.reconcile("sam", Selection.of(key))
    return result


def pay_under_its_key(world, times):
    marks = world.operation("k0").submitted["metadata"]
    return [world.sandbox.refund("pi_k0", 1200, marks)["id"] for _ in range(times)]


def revisions(world):
    rows = world.sql(
        "SELECT revision FROM {}events WHERE subject = 'k0' AND revision IS NOT NULL ORDER BY id"
    )
    return [row[0] for row in rows]


def test_a_flag_has_a_revision_with_one_event_and_is_no_news(world):
    world.lose(1, "drop")
    seen, told = world.receipt("k0").revision, world.told("k0")
    world.sweep("2h")
    last = world.events("k0")[-1]
    assert (last.type, last.data.revision) == ("trueup.notice.stuck", seen + 1)
    assert (revisions(world), world.told("k0")) == ([1, 2, 3, 4], told)
    assert resolve(world, "failed", seen) == (
        "It has moved on to revision 4: it is flagged not_found. Look at it again."
    )
    look(world)
    assert resolve(world, "failed", seen + 1) is None


def test_a_colleague_who_only_lowered_a_flag_is_not_overwritten(world):
    world.lose(1, "disconnect")
    resolve(world, "failed")
    world.sweep("2h")
    seen, told = world.receipt("k0").revision, world.told("k0")
    assert resolve(world, "succeeded", seen, by="lee") is None
    refusal = resolve(world, "failed", seen)
    assert "lee resolved it as succeeded; the flag contradicted was lowered" in refusal
    assert (world.told("k0"), revisions(world)) == (told, list(range(1, seen + 2)))


def test_every_surface_refuses_a_verdict_on_what_was_found_twice_meanwhile(lite):
    lite.lose(1, "drop")
    seen, listed = lite.receipt("k0").revision, lite.folder / "keys.csv"
    listed.write_text(lite.cli("list", "--csv").stdout)
    pay_under_its_key(lite, 2)
    look(lite)
    why = "it is flagged duplicate, as re_1 and re_2"
    for words in (["k0", "--revision", str(seen)], ["--file", str(listed)]):
        assert why in lite.cli("resolve", *words, "--as", "failed", *SIGNED).stderr
    with serving(lite) as api:
        body = {"reason": "checked", "as": "failed", "revision": seen}
        answer = api.post("/v1/operations/k0/resolve", body, role="operator")
    assert (answer.status, why in answer.text, lite.receipt("k0").state) == (409, True, "unknown")


@pytest.mark.parametrize(
    ("state", "names_revision"), [("failed", True), ("pending", True), ("succeeded", False)]
)
def test_a_verdict_does_not_bury_a_duplicate(lite, state, names_revision):
    lite.lose(1, "drop")
    pay_under_its_key(lite, 2)
    seen = look(lite).after.revision
    assert resolve(lite, state, seen if names_revision else None) is None
    assert lite.receipt("k0").stuck == "duplicate"


def test_a_list_of_bare_keys_does_not_lower_a_duplicate(lite):
    lite.lose(2, "drop")
    pay_under_its_key(lite, 2)
    look(lite)
    outputs = [lite.cli("resolve", "k0", "k1", "--as", "succeeded", *SIGNED).stderr for _ in range(2)]
    assert "k0: It stays flagged duplicate" in outputs[0]
    assert ("k0: It is flagged duplicate" in outputs[1], lite.receipt("k0").stuck) == (True, "duplicate")
    assert (resolve(lite, "succeeded"), lite.receipt("k0").stuck) == (None, None)


def test_a_dismissed_duplicate_comes_back_with_a_third_record_or_against_a_failure(world):
    world.lose(1, "drop")
    pay_under_its_key(world, 2)
    resolve(world, "succeeded", look(world).after.revision)
    assert look(world).after.stuck is None
    pay_under_its_key(world, 1)
    third = look(world).after
    assert (third.stuck, third.duplicates) == ("duplicate", ["re_1", "re_2", "re_3"])
    pay_under_its_key(world, 1)
    look(world)
    assert "re_4" in resolve(world, "succeeded", third.revision)
    resolve(world, "failed")
    resolve(world, "failed")
    assert (world.receipt("k0").stuck, look(world).after.stuck) == (None, "duplicate")


def test_a_correction_names_the_revision_that_was_told_and_not_a_later_flag(lite):
    lite.lose(1, "drop")
    resolve(lite, "failed")
    told = lite.receipt("k0").revision
    pay_under_its_key(lite, 2)
    resolve(lite, "succeeded", look(lite).after.revision)
    assert (lite.events("k0")[-1].data.revision, lite.events("k0")[-1].data.corrects) == (told + 2, told)


def test_a_flag_that_moves_during_a_lookup_does_not_make_its_answer_late(world):
    world.lose(1, "disconnect")
    world.sandbox.script("hang", on="lookup")
    world.provider(stuck_after="1s")
    with ThreadPoolExecutor() as pool:
        looking = pool.submit(look, world)
        wait_for(lambda: world.sandbox.requests("lookup"))
        world.ledger.admin.pause(Who("lee", "wait"), "lookups", None, None)
        world.sql("UPDATE {}operations SET next_check_at = created_at")  # so that the lane is visited
        world.sweep("2s")
        assert world.receipt("k0").stuck == "overdue"
        world.sandbox.release()
        assert looking.result().after.text == ISSUED


def test_a_ticket_holds_though_flags_came_before_it(world):
    world.ledger.admin.pause(Who("lee", "wait"), "writes", None, None)
    world.refund(defer=True)
    world.sweep("2h")
    assert world.receipt().stuck == "overdue"
    world.ledger.admin.resume(Who("lee", "go"), "writes", None)
    request = {"key": "k1", "actor": "bot", "conversation": "c1"}
    leave = world.ledger.begin_attempt("stripe.refund", world.params(), **request)
    made = world.sandbox.refund("pi_1", 1200, world.operation().submitted["metadata"])
    assert world.ledger.report_attempt(leave.attempt, made).text == ISSUED
    assert not any(each.late for each in world.evidence())


def test_a_verdict_with_no_revision_is_refused_if_a_colleague_came_first_while_it_asked(world):
    world.lose(1, "drop")
    made = world.sandbox.refund("pi_k0", 1200)["id"]
    world.sandbox.script("hang", on="lookup")
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(resolve, world, "succeeded", reference=made)
        wait_for(lambda: world.sandbox.requests("lookup"))
        resolve(world, "failed", by="lee")
        world.sandbox.release()
        assert "lee resolved it as failed" in slow.result()


def test_a_cancel_is_not_refused_for_a_flag_that_its_own_lookup_raised(lite):
    seen = lite.refund(defer=True).revision
    lite.advance("2h")
    lite.sandbox.go_down()
    [result] = lite.ledger.admin.cancel(Who("sam", "stop"), Selection.of("k1", seen))
    assert (result.refusal, "stuck" in lite.types()) == (None, True)


@pytest.mark.parametrize("state", ["succeeded", "pending"])
def test_a_reference_that_does_not_exist_is_flagged_until_a_person_mends_it(world, state):
    world.lose(1, "drop")
    world.sandbox.go_down()
    assert resolve(world, state, reference="re_typo") is None
    world.sandbox.come_back()
    assert look(world).after.stuck is None  # the provider may lag
    for wait in ("2h", "2d", "40d"):
        world.sweep(wait)
        assert world.receipt("k0").stuck == "contradicted"
    assert "does not find it" in resolve(world, state, reference="re_other")
    assert resolve(world, state, reference=world.sandbox.refund("pi_k0", 1200)["id"]) is None
    world.sweep("2h")
    assert (world.receipt("k0").text, world.receipt("k0").stuck) == (ISSUED, None)


def test_a_reference_that_could_not_be_checked_is_asked_about_until_the_provider_answers(lite):
    lite.lose(1, "drop")
    lite.sandbox.go_down()
    signed = ("--operator", "sam", "--reason", "Seen")
    said = lite.cli("resolve", "k0", "--as", "succeeded", "--reference", "re_typo", *signed)
    assert "could not be asked about the reference" in said.stderr
    lite.sweep("80m")
    lite.sandbox.come_back()
    lite.sweep("80m")
    assert lite.receipt("k0").stuck == "contradicted"


@pytest.mark.parametrize("command", [["reconcile", "k0"], ["audit", "--since", "1d"]])
def test_reconcile_and_audit_flag_it_and_a_dismissal_holds(lite, command):
    lite.lose(1, "drop")
    lite.sandbox.go_down()
    resolve(lite, "succeeded", reference="re_typo")
    lite.sandbox.come_back()
    lite.advance("20m")
    assert (lite.cli(*command).exit_code != 0, lite.receipt("k0").stuck) == (True, "contradicted")
    resolve(lite, "succeeded")
    assert look(lite).after.stuck is None
    assert "no such record" in lite.cli("audit", "--since", "1d").stdout


def test_a_failure_drops_a_false_reference_so_that_the_real_record_is_found(lite):
    lite.lose(1, "disconnect")
    lite.sandbox.go_down()
    resolve(lite, "succeeded", reference="re_typo")
    lite.sandbox.come_back()
    lite.sweep("2h")
    resolve(lite, "failed")
    assert (look(lite).after.state, lite.receipt("k0").reference) == ("succeeded", "re_1")


@pytest.mark.parametrize(("knew", "flag"), [(True, None), (False, "contradicted")])
def test_with_no_reference_an_empty_lookup_counts_if_the_operator_could_not_know_of_it(lite, knew, flag):
    lite.lose(1, "drop")
    if not knew:
        lite.sandbox.go_down()
    lite.sweep("10m")
    resolve(lite, "succeeded")
    if not knew:
        lite.sandbox.come_back()
    lite.advance("2h")
    assert look(lite).after.stuck == flag


def test_previews_change_nothing(lite):
    lite.lose(1, "drop")
    lite.refund(defer=True)
    before = lite.ledger.events()
    for words in (["resolve", "k0", "--as", "failed"], ["cancel", "k1"], ["note", "k0", "--snooze", "1h"]):
        assert ": 1. Nothing was changed." in lite.cli(*words, "--dry-run").stdout
    assert lite.cli("cancel", "k0", "--dry-run").exit_code == 1
    with serving(lite) as api:
        body = {"reason": "checked", "dry_run": True}
        assert api.post("/v1/operations/k1/cancel", body, role="operator")["state"] == "failed"
        assert (
            api.post("/v1/operations/k0/resolve", body | {"as": "failed"}, role="operator")["state"]
            == "failed"
        )
    assert (lite.ledger.events(), lite.sql("SELECT * FROM acts")) == (before, [])


def test_a_503_is_told_from_an_answer(lite):
    lite.lose(1, "drop")

    def resend():
        return lite.ledger.admin.resend(Who("sam", "again"), Selection.of("k0"))[0]

    assert (look(lite).trouble, look(lite).summary) == (
        None,
        "The provider has no such record. It is still unknown.",
    )
    lite.sandbox.script("fail_before", on="lookup", http=503, times=3)
    assert look(lite).summary == "The lookup got no answer (http_503). It is still unknown."
    unsent = resend()
    assert (unsent.sent, unsent.trouble) == (False, "http_503")
    with serving(lite) as api:
        assert api.post("/v1/operations/k0/reconcile", role="operator")["trouble"] == "http_503"
    lite.sandbox.script("fail_before", http=503)
    assert resend().summary == "Sent again, with no clear answer (http_503). It is still unknown."
    assert resend().summary == "Sent again. It is now succeeded."
