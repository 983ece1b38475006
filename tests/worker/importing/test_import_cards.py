"""Imported answers wait for an operator."""

import json
from datetime import timedelta

from ledger.admin import Who
from ledger.store import cards
from tests.support.backlog import json_lines, load, refuse, table
from tests.support.cli import invoke
from tests.support.tasks import refund_card, ruling_card, task_card
from tests.support.world import ISSUED

SIGNED = ("--operator", "lee", "--reason", "checked with finance")


def approved(world, key="refund", days=40, **more):
    moment = (world.now() - timedelta(days=days)).isoformat()
    return refund_card(key, **more) | {"answer": "approve", "answered_at": moment}


def card(world, key="refund"):
    return world.ledger.cards.get(key)


def test_nothing_acts_on_an_imported_answer_or_asks_it_again(world):
    expired = refund_card("late", expires_at="2020-01-01")
    rows = json_lines(approved(world), ruling_card(answer="No"), refund_card("open", 500), expired)
    assert load(world, rows)["cards"] == {"answered": 2, "open": 2}
    world.sweep(after="10d")
    world.ledger.cards.answer("refund", "approve", sender="dana")
    assert world.ledger.checkins.create(decider="dana", conversation="c2").cards == {1: "open"}
    assert [world.types(key) for key in ("refund", "renew", "late")] == [
        ["answered"],
        ["answered"],
        ["expired"],
    ]
    assert not any(event.data.notify for event in world.ledger.events())
    assert (world.states(), world.store.read(cards.count_awaiting_release)) == ([], 2)
    assert "until an operator releases it" in world.cli("cards", "list").output
    assert load(world, rows)["skipped"] == 4


def test_release_previews_asks_and_then_pays_once_whatever_the_age(world):
    rows = json_lines(approved(world, expires_at="2020-01-01"))
    load(world, rows)
    command = ["--config", str(world.config), "cards", "release", *SIGNED]
    declined = invoke(command, input="n\n")
    assert "Makes the refund of $12.00 on pi_1." in declined.output
    assert "40d" in declined.output
    assert "older than answer_max_age; the card has expired" in declined.output
    assert (declined.exit_code, card(world).awaits_release) == (1, True)

    assert invoke(command, input="y\n").exit_code == 0
    for _ in range(2):
        load(world, rows)
        world.sweep()
    done = card(world)
    assert (done.state, done.reviewed_by, done.review_reason) == ("executed", "lee", "checked with finance")
    assert (len(world.sandbox.refunds()), world.told("card:refund")) == (1, [ISSUED])
    assert world.events("refund")[1].data.by == "lee"


def test_only_the_chosen_answers_are_released_or_discarded(world):
    undated = refund_card("undated", answer="yes")
    load(world, json_lines(approved(world, "old"), approved(world, "new", days=1), undated))
    assert world.cli("cards", "release", "--yes").exit_code == 2
    assert world.cli("cards", "release", "old", "typo", "--yes", *SIGNED).exit_code == 1
    listed = world.cli("cards", "release", "--dry-run", "--json", "--yes", *SIGNED).stdout.splitlines()
    assert [json.loads(line)["key"] for line in listed] == ["old", "new", "undated"]
    world.cli("cards", "release", "--max-age", "7d", "--yes", *SIGNED)
    world.cli("cards", "release", "old", "--discard", "--yes", *SIGNED)
    world.sweep()
    assert [card(world, key).state for key in ("old", "new", "undated")] == [
        "withdrawn",
        "executed",
        "answered",
    ]
    assert len(world.sandbox.refunds()) == 1


def test_a_release_leaves_alone_what_has_changed_or_come_since_its_preview(world):
    load(world, json_lines(approved(world), approved(world, "dropped")))
    [page] = world.ledger.admin.preview_release()
    world.ledger.cards.answer("refund", "reject", sender="dana")
    world.ledger.cards.withdraw("dropped")
    load(world, json_lines(approved(world, "later")))
    shown = {each.key: each.records for each in page}
    assert world.ledger.admin.release(Who("lee", "ok"), shown) == 0
    world.sweep()
    assert (card(world).state, card(world, "later").awaits_release, world.states()) == ("recorded", True, [])


def test_a_record_that_changes_after_the_operator_saw_it_is_asked_about_again(world, tasks):
    load(world, json_lines(task_card(answer={"kind": "reschedule", "value": "30 Oct 2036"})))
    assert '"due": "2026-10-15"' in world.cli("cards", "release", "--yes", *SIGNED).output
    tasks.sql("UPDATE tasks SET due = '2026-12-01' WHERE id = 7")
    world.sweep()
    assert (card(world, "plan").replaced_by, tasks.get("due")) == ("plan#2", "2026-12-01")


def test_a_table_of_cards_needs_no_json(world, tasks):
    rows = [
        "a,dana,Refund?,stripe.refund,pi_1,1200,usd,,Approved,",
        "b,dana,Q4 plan,tasks.reassign,,,,7,reassign,priya",
        "c,dana,Contract,tasks.complete,,,,8,done,",
        "d,dana,Renew?,,,,,,no,",
    ]
    load(world, table(*rows, header="key,decider,question,action,payment,amount,currency,id,answer,value"))
    world.cli("cards", "release", "--yes", *SIGNED)
    world.sweep()
    assert [card(world, key).state for key in "abcd"] == ["executed"] * 3 + ["recorded"]
    assert (tasks.get("owner"), tasks.get("status", 8)) == ("priya", "done")


def test_a_card_whose_answer_would_be_lost_or_repeated_is_a_bad_row(lite):
    lite.ledger.cards.add(refund_card("live"))
    rows = json_lines(
        approved(lite, "live"),
        approved(lite, "paid", state="executed"),
        refund_card("odd", answer="complete"),
        refund_card("blank", answered_at="2020-01-01"),
    )
    places = [line.partition(":")[0] for line in refuse(lite, rows).splitlines()[1:]]
    assert places == [
        f"Line {n}, column {c}" for n, c in enumerate(["answer", "state", "answer", "answer"], 1)
    ]


def test_amounts_inside_options_are_read_like_any_other(lite):
    rows = json_lines(refund_card(amount=12.5))
    assert "--amounts major" in refuse(lite, rows)
    load(lite, rows, "--amounts", "major")
    assert card(lite).options[0].params["amount"] == 1250
