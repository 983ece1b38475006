"""Settings that change under open work."""

import json

import pytest

from ledger import KeyConflict
from tests.support.service import GOOD, Service
from tests.support.tasks import Tasks, refund_card, task_card
from tests.support.world import ISSUED

WHO = ("--operator", "ana", "--reason", "we moved")
BOT = {"actor": "bot", "conversation": "c1"}


def retarget(world, *arguments):
    result = world.cli("retarget", *arguments, *WHO, "--json")
    return result.exit_code, json.loads(result.stdout)


def rename(world):
    world.configure(providers={"payments": world.table["providers"]["stripe"]})


@pytest.fixture
def shops(lite):
    with Service() as old, Service() as new:
        lite.provider("shop", **old.settings, resend=True)
        yield old, new


def credit(world, key="k1", **options):
    return world.ledger.submit("shop.credit", GOOD, key=key, **BOT, **options)


def test_a_refund_that_is_unknown_is_not_made_again_under_its_providers_new_name(world):
    world.sandbox.script("disconnect")
    world.refund()
    rename(world)
    for key in ("k1", "k2", "k2"):
        assert world.refund(key, provider="payments").key == "k1"
    assert world.refund("k3", amount=5, provider="payments").reason == "subject_busy"
    assert world.refund("k4", amount=9000, provider="payments", distinct=True).outcome == "refused"
    world.sweep(after="1m")
    assert (world.receipt().stuck, "trueup retarget" in world.cli("status").stdout) == ("no_executor", True)

    assert retarget(world, "stripe", "--to", "payments") == (0, {"operations": 1, "cards": 0, "left": {}})
    world.sweep()
    assert (world.receipt().text, world.receipt().stuck, len(world.sandbox.refunds())) == (ISSUED, None, 1)


def test_a_turn_that_runs_again_under_the_providers_new_name_pays_once(lite):
    first = lite.turn().submit("stripe.refund", lite.params())
    rename(lite)
    assert lite.turn().submit("payments.refund", lite.params()).key == first.key
    with pytest.raises(KeyConflict):
        lite.turn().submit("payments.refund", lite.params(amount=700))
    assert len(lite.sandbox.refunds()) == 1


def test_a_turn_that_runs_again_under_a_new_name_and_a_new_address_sends_nothing(lite, shops):
    lite.turn().submit("shop.credit", GOOD)
    lite.configure(providers={"store": shops[1].settings})
    with pytest.raises(KeyConflict):
        lite.turn().submit("store.credit", GOOD)
    assert [len(each.credits) for each in shops] == [1, 0]


def test_cards_follow_a_renamed_provider(lite):
    lite.ledger.cards.add(refund_card())
    rename(lite)
    lite.ledger.cards.answer("refund", "approve", sender="dana")
    assert retarget(lite, "stripe", "--to", "payments", "--dry-run")[1]["cards"] == 1
    lite.sweep(after="20s")
    assert lite.ledger.cards.get("refund").stuck == "no_executor"
    retarget(lite, "stripe", "--to", "payments")
    lite.sweep(after="20s")
    assert lite.ledger.cards.get("refund").state == "executed"


def test_two_providers_that_share_a_subject_stay_apart(lite, shops):
    old, new = shops
    old.faults = ["lose"]
    credit(lite)
    lite.sweep()  # a worker reports that it has the first
    lite.configure(providers={"other": new.settings})  # as in a bot that knows only its own provider
    assert lite.ledger.submit("other.credit", GOOD, key="k2", **BOT).outcome == "done"


def test_an_unknown_credit_is_not_resent_to_another_address(lite, shops):
    old, new = shops
    old.faults = ["lose"]
    credit(lite)
    lite.provider("shop", base_url=new.url)
    lite.sweep(after="1m")
    assert lite.cli("resend", "k1", "--yes", *WHO).exit_code != 0
    assert (lite.receipt().stuck, new.seen, "trueup retarget shop" in lite.cli("status").stdout) == (
        "mismatch",
        [],
        True,
    )
    assert "target of shop" in lite.cli("doctor").stdout
    new.seen.clear()  # doctor tries the credentials
    code, result = retarget(lite, "shop")
    assert (code, "--same-records" in result["left"]["k1"]) == (3, True)

    lite.provider("shop", base_url=old.url + "/")
    lite.sweep(after="1m")
    assert (lite.receipt().outcome, lite.receipt().stuck, len(old.credits), new.seen) == ("done", None, 1, [])


def test_putting_the_settings_back_lets_a_resend_go_on(lite, shops):
    old, new = shops
    old.faults = ["drop"]
    credit(lite)
    for address in (new.url, old.url):
        lite.provider("shop", base_url=address)
        lite.sweep(after="1m")
    assert (lite.receipt().outcome, len(old.credits), new.seen) == ("done", 1, [])


def test_sent_work_moves_when_the_new_address_holds_the_same_records(lite, shops):
    old, new = shops
    old.faults, new.credits = ["lose"], old.credits
    credit(lite)
    lite.provider("shop", base_url=new.url)
    lite.sweep(after="1m")
    assert retarget(lite, "shop", "--same-records")[1]["operations"] == 1
    lite.sweep()
    assert (lite.receipt().outcome, new.writes) == ("done", [])
    assert "retarget" in lite.cli("show", "k1").stdout


@pytest.mark.parametrize("wait", ["1s", "2m", "2d"])
def test_queued_work_waits_for_an_operator_and_does_not_grow_too_old_unasked(lite, shops, wait):
    old, new = shops
    credit(lite, defer=True)
    lite.provider("shop", base_url=new.url)
    lite.sweep(after=wait)
    assert (lite.receipt().reason, lite.receipt().stuck, old.seen, new.seen) == (
        "target_changed",
        "mismatch",
        [],
        [],
    )
    assert retarget(lite, "shop")[0] == 0
    lite.sweep()
    assert (lite.receipt().outcome, lite.receipt().stuck) == ("refused" if wait == "2d" else "done", None)


def test_a_named_account_may_be_reached_at_any_address_but_may_not_change(lite, shops):
    old, new = shops
    lite.provider("shop", account="eu")
    credit(lite, defer=True)
    lite.provider("shop", account="us")
    lite.sweep()
    assert (lite.receipt().stuck, old.seen) == ("mismatch", [])
    lite.provider("shop", account="eu", base_url=new.url)
    lite.sweep(after="10s")
    assert (lite.receipt().outcome, lite.receipt().stuck) == ("done", None)


def test_new_credentials_and_limits_are_no_move_but_live_keys_are(lite):
    lite.lose(1)
    lite.provider(api_key="sk_live_1", timeout="5s")
    lite.sweep(after="5s")
    assert (lite.receipt("k0").stuck, lite.sandbox.requests("lookup")) == ("mismatch", [])
    lite.provider(api_key="rk_test_read_only")
    lite.sweep(after="1m")
    assert lite.receipt("k0").outcome == "done"


@pytest.mark.parametrize("way", ["queued", "card"])
def test_no_row_of_another_table_is_marked(tasks, way):
    world = tasks.world
    tasks.sql("CREATE TABLE archive AS SELECT * FROM tasks")
    if way == "card":
        world.ledger.cards.add(task_card())
    else:
        world.ledger.submit("tasks.complete", {"id": 7}, key="card:plan", defer=True, **BOT)
    world.provider("tasks", table="archive")
    if way == "card":
        world.ledger.cards.answer("plan", "complete", sender="dana")
    world.sweep()
    assert (world.receipt("card:plan").stuck, tasks.sql("SELECT 1 FROM archive WHERE status = 'done'")) == (
        "mismatch",
        [],
    )


def test_a_process_without_the_address_leaves_the_binding_to_the_worker(lite, monkeypatch):
    tasks = Tasks(lite)
    lite.provider("tasks", url="${TASKS_URL}")
    lite.ledger.submit("tasks.complete", {"id": 7}, key="k1", defer=True, **BOT)
    monkeypatch.setenv("TASKS_URL", tasks.url)
    lite.configure()
    lite.sweep()
    assert (lite.receipt().outcome, "address" in lite.operation().target) == ("done", True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["gone"], "give its new name with --to"), (["stripe", "--to", "strip"], "Did you mean 'stripe'")],
)
def test_a_name_that_the_settings_lack_is_refused(lite, arguments, message):
    result = lite.cli("retarget", *arguments, *WHO)
    assert (result.exit_code, message in result.stderr) == (1, True)


def test_a_provider_with_a_new_name_and_a_new_address_gets_no_second_request(lite, shops):
    old, new = shops
    old.faults = ["lose"]
    credit(lite)
    lite.configure(providers={"store": new.settings})
    assert lite.ledger.submit("store.credit", GOOD, key="k2", **BOT).reason == "subject_busy"


def test_work_that_may_have_gone_stays_with_its_target_and_is_not_called_unsent(lite, shops):
    old, new = shops
    credit(lite, defer=True)
    restore = lite.back_up()
    lite.sweep()
    restore()
    lite.provider("shop", base_url=new.url)
    lite.advance("2m")
    assert (credit(lite).stuck, lite.cli("cancel", "k1", *WHO).exit_code) == ("mismatch", 0)
    lite.sweep(after="1m")
    assert ("Nothing was sent" in lite.receipt().text, new.seen) == (False, [])
    lite.provider("shop", base_url=old.url)
    lite.sweep(after="20m")
    assert (lite.receipt().outcome, len(old.credits)) == ("done", 1)


def test_a_bot_without_the_key_still_binds_the_address(lite):
    lite.provider(api_key="${NO_SUCH_KEY}")
    lite.refund(defer=True)
    lite.provider(api_key=lite.sandbox.api_key, api_base=lite.sandbox.url + "/elsewhere")
    lite.sweep()
    assert lite.receipt().reason == "target_changed"


def test_the_upgrade_binds_the_open_work_of_the_last_release(tasks):
    world = tasks.world
    world.ledger.cards.add(task_card())
    world.ledger.submit("tasks.complete", {"id": 8}, key="k1", defer=True, **BOT)
    world.sql("UPDATE {}cards SET targets = NULL")
    world.sql("UPDATE {}operations SET target = NULL")
    world.ledger.admin.bind_open_work()
    world.provider("tasks", table="archive")
    world.ledger.cards.answer("plan", "complete", sender="dana")
    world.sweep()
    assert [world.receipt(key).reason for key in ("k1", "card:plan")] == ["target_changed"] * 2
