"""An operation's page, `trueup show` and the API's timeline give the evidence that is needed to act."""

import json
import re

import pytest

from ledger import State
from ledger.admin import Selection, Who
from ledger.model.jobs import Plan
from tests.support.api import serving
from tests.support.console import signed_in
from tests.support.service import GOOD, Service
from tests.support.tasks import refund_card
from tests.support.world import ISSUED, QUEUED, UNCONFIRMED

SAM = ("--operator", "sam", "--reason", "Looking into it")
LEVERS = {"reconcile", "preview", "resolve", "cancel", "note"}


def opened(world, key="k1"):
    """The page, and its evidence alone. No page holds JSON."""
    with serving(world) as api:
        page = signed_in(api).operation(key)
    assert page.status == 200
    assert not re.search(r"[{\[]\s*[\"']\w+[\"']", page.text)
    top = page.html.partition('aria-label="Evidence">')[2].partition("</section>")[0]
    page.top = " ".join(re.sub("<[^>]+>", " ", top).replace("&#39;", "'").split())
    return page


def compared(world, key="k1"):
    rows = world.ledger.admin.story(key).concern.compared
    return {row.name: (row.ours, row.theirs) for row in rows if row.differs}


def tellings(world, key="k1"):
    timeline = world.ledger.admin.story(key).timeline
    return [(each.telling.standing, each.telling.sentence) for each in timeline if each.telling]


@pytest.fixture
def shop(lite):
    with Service() as service:
        lite.provider("shop", **service.settings)
        service.credit = lambda: lite.ledger.submit(
            "shop.credit", GOOD, key="k1", actor="bot", conversation="c1"
        )
        yield service


def test_a_duplicate_shows_both_refunds_everywhere(world, api):
    world.sandbox.script("disconnect")
    world.refund()
    world.sandbox.refund("pi_1", 700, {"operation_key": "k1"})
    world.sweep("1m")
    assert re.search(r"more than once.* re_1 .*amount \$12\.00.* re_2 .*amount \$7\.00", opened(world).top)
    assert re.search(r"re_1 .*\$12\.00.*\nre_2 .*\$7\.00", world.cli("show", "k1").stdout)
    served = api.get("/v1/timelines/k1", role="viewer").json
    printed = json.loads(world.cli("show", "k1", "--json").stdout)
    assert [each["reference"] for each in served["concern"]["records"]] == ["re_1", "re_2"]
    assert (served["concern"], served["related"]) == (printed["concern"], printed["related"])
    assert [
        api.get(f"/v1/timelines/{key}", role=role).status for key, role in (("k1", "bot"), ("k9", "viewer"))
    ] == [403, 404]


def test_a_second_reference_shows_beside_the_first(lite, shop):
    shop.faults = [{"status": "queued"}]
    shop.credit()
    shop.credits[0] = shop.credits[0] | {"id": "cr_7"}
    lite.cli("reconcile", "k1")
    assert re.search(r"cr_1 on the receipt .*\$12\.00.* cr_7 .*\$12\.00", opened(lite).top)


def test_a_mismatch_shows_both_sides_as_money(world):
    world.sandbox.script(amount=1500)
    world.refund()
    assert compared(world) == {"amount": ("$12.00", "$15.00")}
    page = opened(world)
    assert ("payment pi_1 pi_1" in page.top, "amount ≠ differs $12.00 $15.00" in page.top) == (True, True)
    assert not re.search(r"amount\w* (\w+ )?\d", page.text)
    assert re.search(r"amount +\$12\.00 +\$15\.00 +differs", shown := world.cli("show", "k1").stdout)
    assert '{"' not in shown


def test_stripes_own_units_are_not_taken_for_minor_units(lite):
    lite.sandbox.add_payment("pi_isk", 900_000, "isk")
    lite.sandbox.script(amount=150_000)
    lite.refund(payment="pi_isk", currency="isk")
    assert compared(lite) == {"amount": ("1,200 ISK", "1,500 ISK")}
    assert set(re.findall(r"([\d,]+) ISK", opened(lite).text)) == {"0", "1,200", "1,500", "9,000"}


@pytest.mark.parametrize(
    ("made", "differing"),
    [
        ({"amount": 1201}, {"amount": ("$12.00", "$12.01")}),
        ({"currency": "EUR"}, {"amount": ("$12.00", "€12.00"), "currency": ("usd", "eur")}),
    ],
)
def test_a_services_mismatch_shows_both_sides(lite, shop, made, differing):
    shop.faults = [made]
    shop.credit()
    assert compared(lite) == differing


def test_a_record_under_another_key_shows_that_key(lite, shop):
    shop.faults = [{"status": "queued"}]
    shop.credit()
    shop.faults = [(200, {"data": [shop.credits[0] | {"key": "k2"}]})]
    lite.cli("reconcile", "k1")
    assert compared(lite) == {"key": ("k1", "k2")}


def test_a_row_that_someone_changed_shows_what_it_holds_now(tasks):
    world = tasks.world
    tasks.submit("reschedule", due="2026-10-23")
    world.sql("UPDATE {}operations SET state = 'unknown', outcome = 'unconfirmed', next_check_at = since")
    tasks.sql("UPDATE tasks SET due = '2026-11-02' WHERE id = 7")
    world.sweep("1m")
    assert compared(world) == {"due": ("2026-10-23", "2026-11-02")}
    assert "Someone else has changed the record" in opened(world).top


def test_an_executor_that_names_no_sides_shows_its_answer(lite):
    lite.sandbox.script(amount=1500)
    lite.refund()
    lite.sql("UPDATE evidence SET detail = json_remove(detail, '$.found')")
    assert re.search(r"The provider answered id re_1 .*amount \$15\.00", opened(lite).top)


def test_an_unknown_status_is_named(lite):
    lite.sandbox.script(status="under_review")
    lite.refund()
    assert "status — under_review" in opened(lite).top


def test_a_changed_target_names_the_part_and_offers_no_lookup(lite, shop):
    shop.faults = ["lose"]
    shop.credit()
    with Service() as other:
        lite.provider("shop", base_url=other.url)
        lite.sweep("1m")
    page = opened(lite)
    assert ("another target" in page.top, list(compared(lite))) == (True, ["address"])
    assert page.forms.keys() & LEVERS == {"resolve", "note"}


def test_a_contradiction_shows_what_was_said_and_what_is_so(world):
    world.refund()
    world.sandbox.set_status("re_1", "failed", "expired_or_canceled_card")
    world.cli("reconcile", "k1")
    top = opened(world).top
    assert compared(world) == {"outcome": ("done", "reversed")}
    assert (ISSUED in top, "the card has expired" in top, "nobody to tell" in top) == (True, True, True)


def test_a_verdict_that_the_provider_overturns_is_named_as_one(lite):
    lite.lose(1)
    lite.ledger.admin.resolve(Who("sam", "Not there"), Selection.of("k0"), State.FAILED)
    lite.cli("reconcile", "k0")
    assert compared(lite, "k0") == {"outcome": ("failed", "done")}
    assert "an operator's word it went through (re_1)" in opened(lite, "k0").top


def test_a_success_that_the_provider_cannot_find_says_so(lite):
    lite.refund()
    lite.sql("UPDATE operations SET reference = 're_404'")
    lite.advance("1m")
    lite.cli("reconcile", "k1")
    assert compared(lite) == {"outcome": ("done", "no record of it")}


def test_what_was_not_found_shows_the_other_refunds_and_the_last_real_answer(world):
    world.refund("earlier", 300)
    world.sandbox.script("drop")
    world.refund()
    world.sandbox.refund("pi_1", 1200)
    world.sweep("2h")
    top = opened(world).top
    assert re.search(
        r"has no record of it.* made by hand\. re_2 \$12\.00, succeeded.* earlier succeeded re_1", top
    )
    world.sandbox.script("fail_before", on="lookup", times=None)
    world.cli("reconcile", "k1")
    assert re.search(r"Last lookup, \w+ ago No usable answer: HTTP 503\..* re_2 ", opened(world).top)
    assert re.search(r"last lookup .*HTTP 503.*\nalso at the provider +re_2", world.cli("show", "k1").stdout)


def test_aliases_conversations_and_cards_are_named(world):
    world.ledger.cards.add(refund_card("pay"))
    world.sandbox.script("drop")
    key = world.ledger.cards.answer("pay", "approve", sender="dana").operation.key
    world.ledger.submit("stripe.refund", world.params(), key="again", actor="bot", conversation="c2")
    page = opened(world, "again")
    assert {"/console/card?key=pay", "/console/conversation?id=c2"} <= set(page.links())
    assert ("Alias again by bot in c2" in page.text, page.forms["note"]["key"]) == (True, key)
    assert re.search(r"aliases +again in c2\nalso told +c2\ncards +pay", world.cli("show", key).stdout)


def test_a_follow_up_its_parent_and_a_job_are_linked(lite):
    lite.refund()
    lite.refund("next", 100)
    lite.sql("UPDATE operations SET parent_id = 1 WHERE key = 'next'")
    lite.sql("UPDATE operations SET follow_up = :it WHERE key = 'k1'", it='{"key": "next"}')
    job = lite.ledger.admin.preview_job("sam", Plan("note"), Selection.of("next"))
    lite.ledger.admin.start_job(Who("sam", "All of them"), job.id)
    lite.sweep()
    assert "Follow-up next" in opened(lite).text
    page = opened(lite, "next")
    assert ("Follows k1" in page.text, page.links().count(f"/console/job?id={job.id}")) == (True, 2)


def test_a_verdict_with_a_false_reference_can_be_given_the_right_one(lite):
    lite.lose(1, "drop")
    lite.cli("pause", "lookups", *SAM)
    lite.ledger.admin.resolve(Who("sam", "By hand"), Selection.of("k0"), State.SUCCEEDED, "re_typo")
    lite.cli("resume", "lookups", *SAM)
    lite.sweep("2h")
    page = opened(lite, "k0")
    assert re.search(r"done no record of it reference re_typo .* an operator's word", page.top)
    assert 'name="reference"' in page.html


def test_what_a_pause_made_too_old_says_so(lite):
    lite.cli("pause", "writes", *SAM)
    lite.refund()
    lite.advance("3d")
    lite.cli("resume", "writes", *SAM)
    lite.sweep()
    assert "A pause held it for longer" in opened(lite).top


def test_only_levers_that_apply_are_offered_each_with_the_revision(world, api):
    world.refund("paid")
    world.lose(1, "drop")
    world.refund("queued", 500, defer=True)
    operator = signed_in(api)

    def levers(key):
        forms = {name: form for name, form in operator.operation(key).forms.items() if name in LEVERS}
        assert {form["revision"] for form in forms.values()} == {str(world.operation(key).revision)}
        return set(forms)

    assert (levers("paid"), levers("queued")) == ({"reconcile", "note"}, {"cancel", "note"})
    assert levers("k0") == LEVERS - {"cancel"}
    world.cli("pause", "writes", "stripe", *SAM)
    assert levers("k0") == {"reconcile", "resolve", "note"}
    held = [
        "A pause holds it: writes of stripe" in operator.operation(key).text for key in ("queued", "paid")
    ]
    assert held == [True, False]
    world.cli("pause", "lookups", *SAM)
    assert levers("k0") == {"resolve", "note"}
    assert not signed_in(api, "viewer").operation("k0").forms.keys() & LEVERS


def test_a_tools_nested_arguments_and_result_are_lists(world, desk):
    arguments = {"title": "Lamp", "lines": [{"sku": "a1", "sizes": [1, 2]}] * 500}
    step = world.turn().guard("order", arguments, lambda **_: '{"order": {"id": 7, "paid": true}}')
    page = opened(world, step.key)
    assert ("sku a1 sizes 1, 2" in page.text, "order id 7 paid yes" in page.text) == (True, True)
    assert ("and 484 more" in page.text, len(page.html) < 40_000) == (True, True)
    assert page.forms.keys() & LEVERS == {"note"}


def test_only_a_message_that_arrived_is_green(world, receiver):
    world.configure(announce={"bot": receiver.settings})
    world.lose(1)
    receiver.answer = lambda event: 503 if event["data"]["to"] == "succeeded" else 204
    world.sweep("1m")
    assert [standing for standing, _ in tellings(world, "k0")][1:] == ["waiting"]
    last = opened(world, "k0").html.rpartition('<li class="warn">')[2]
    assert ("not told yet" in last, 'class="good"' in last, "/console/deliveries" in last) == (
        True,
        False,
        True,
    )
    assert "not told yet" in world.cli("show", "k0").stdout
    receiver.answer = lambda event: 204
    world.sweep("1h")
    assert tellings(world, "k0")[1:] == [("delivered", ISSUED)]


def test_a_message_that_was_given_up_was_never_told(lite, receiver):
    lite.configure(announce={"bot": receiver.settings | {"retries": []}})
    lite.lose(1)
    receiver.answer = lambda event: 500 if event["data"]["to"] == "succeeded" else 204
    lite.sweep("1m")
    assert tellings(lite, "k0")[1:] == [("dead", ISSUED)]
    assert "never told" in opened(lite, "k0").text


def test_with_no_receiver_the_bot_has_its_own_answer_and_nobody_gets_the_rest(lite):
    lite.lose(1)
    lite.sweep("1m")
    assert tellings(lite, "k0") == [("handed", UNCONFIRMED), ("nobody", ISSUED)]
    assert '<li class="good">' not in opened(lite, "k0").html


@pytest.mark.parametrize("cause", ["deferred", "paused", "rate_limit", None])
def test_the_queued_sentence_shows_if_the_bot_was_left_with_it(lite, cause):
    if cause == "paused":
        lite.cli("pause", "writes", *SAM)
    elif cause == "rate_limit":
        lite.sandbox.script(cause)
    given = lite.refund(defer=cause == "deferred").text
    lite.cli("resume", "writes", *SAM)
    lite.sweep("5m")
    assert (given, lite.receipt().text) == (QUEUED if cause else ISSUED, ISSUED)
    assert [sentence for standing, sentence in tellings(lite) if standing == "handed"] == [given]
    assert (QUEUED in opened(lite).text, QUEUED in lite.cli("show", "k1").stdout) == (bool(cause),) * 2
