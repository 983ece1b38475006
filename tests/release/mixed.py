"""The second kind of kept ledger: settled and open work of every executor, with cards, turns and a pause."""

import json

from tests.release.reading import printed, stories
from tests.support.tasks import refund_card, ruling_card, task_card

OPERATOR = ("--operator", "ana", "--reason", "Agreed with finance")
ALIASES = {"stripe-alias": "stripe-unknown", "shop-alias": "shop-queued"}
TURNS = ("m1", "m2")  # of the conversation c3


def play(world, systems, receiver):
    """Returns the ids of a check-in, and of the question asked back about it."""
    # The first one's deliveries are left dead, and the second one's to be retried.
    receiver.answer = lambda event: 500 if event["subject"] in ("hub-done", "tasks-done") else 204
    world.configure(announce={"bot": receiver.settings | {"retries": []}})

    _submit_to_each(world, systems, "done", asked="It's broken: 100% «kaputt»", confirmation="Yes")
    world.sweep()
    world.configure(announce={"bot": receiver.settings})
    _submit(world, "tasks.complete", systems.task("tasks-done"), "tasks-done")
    systems.shop.faults.append((403, {}))
    _submit(world, "shop.credit", systems.credit("shop-failed"), "shop-failed")
    _turns(world, systems)
    checkins = _cards(world, systems)
    world.sweep()

    _open_work(world, systems)
    _import(world, systems)
    world.ledger.cards.add(refund_card("answered", payment=systems.refund("answered")["payment"]))
    world.ledger.cards.answer("answered", "approve", sender="dana", conversation="c2", defer=True)
    printed(world, "pause", "writes", "shop", *OPERATOR)
    return checkins


def _submit(world, action, params, key, conversation="c1", **options):
    return world.ledger.submit(action, params, key=key, actor="dana", conversation=conversation, **options)


def _submit_to_each(world, systems, name, **options):
    for action, params in {
        "stripe.refund": systems.refund(f"stripe-{name}"),
        "hub.create_issue": {"title": f"hub-{name}"},
        "chat.post_message": {"channel": "support", "text": f"chat-{name}"},
        "shop.credit": systems.credit(f"shop-{name}"),
        "desk.open_ticket": {"title": f"desk-{name}"},
    }.items():
        _submit(world, action, params, f"{action.partition('.')[0]}-{name}", **options)


def _open_work(world, systems):
    world.sandbox.script("disconnect")
    systems.hub.lose_answer()
    systems.slack.script()
    systems.shop.faults.append("lose")
    _submit_to_each(world, systems, "unknown")
    _submit_to_each(world, systems, "queued", defer=True)
    for alias, key in ALIASES.items():
        first = world.receipt(key)
        _submit(world, first.action, first.requested, alias, "c2", defer=True)

    world.sandbox.script("pending")
    _submit(world, "stripe.refund", systems.refund("stripe-pending"), "stripe-pending")
    systems.shop.faults.append({"status": "queued"})
    _submit(world, "shop.credit", systems.credit("shop-pending"), "shop-pending")

    _submit(world, "stripe.refund", systems.refund("stripe-large", 8000), "stripe-large")
    moved = systems.task("tasks-moved", approver="lee") | {"due": "2026-10-16"}
    _submit(world, "tasks.reschedule", moved, "tasks-moved")

    # One reassignment's follow-up is lost, and the other's is not made yet.
    systems.slack.script()
    _submit(world, "tasks.reassign", systems.task("tasks-given") | {"owner": "priya"}, "tasks-given")
    queued = systems.task("tasks-queued") | {"owner": "priya"}
    _submit(world, "tasks.reassign", queued, "tasks-queued", defer=True)

    # The bot makes this write itself, and stops before it reports.
    own = systems.task("tasks-own")
    world.ledger.begin_attempt("tasks.complete", own, key="tasks-own", actor="dana", conversation="c1")
    systems.tasks.sql(f"UPDATE tasks SET status = 'done' WHERE id = {own['id']}")


def _cards(world, systems):
    cards, checkins = world.ledger.cards, world.ledger.checkins
    changed = systems.task("changed")["id"]
    cards.add(task_card(changed, "changed", "Q4 plan"))
    cards.add(task_card(systems.task("unclear")["id"], "unclear", "Vendor contract"))
    cards.add(ruling_card("recorded"))
    cards.add(refund_card("open", payment=systems.refund("open")["payment"]))
    checkin = checkins.create(decider="dana", conversation="c2", timezone="Europe/London")

    # Somebody edits the task after it was listed, so its card is asked again as `changed#2`.
    systems.tasks.sql(f"UPDATE tasks SET status = 'review' WHERE id = {changed}")
    systems.tasks.sql(f"DELETE FROM writes WHERE task = {changed}")
    reply = checkins.reply(checkin.id, "1 done\n2 reassign\n3 no", sender="dana", message_id="m7")
    return [checkin.id, reply.checkin.id]


def _import(world, systems):
    refund = {"action": "stripe.refund"}
    rows = [
        refund | {"key": "imported", "state": "submitting", "params": systems.refund("imported")},
        refund
        | {"key": "imported-card", "decider": "sam", "question": "Approve a $12.00 refund?"}
        | {"params": systems.refund("imported-card"), "answer": "approve", "answered_at": "2026-01-05"},
    ]
    world.sandbox.refund("pi_imported", 1200, {"operation_key": "imported"})
    file = world.folder / "backlog.jsonl"
    file.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    printed(world, "import", str(file))


def open_turn(world, message_id):
    return world.ledger.turn(conversation="c3", message_id=message_id, actor="bot", text="The lamp is broken")


def _turns(world, systems):
    world.ledger.tools.declare("search", read_only=True)
    world.ledger.tools.declare("label", done=lambda issue: issue["number"], summary="the new label")
    turn = open_turn(world, TURNS[0])
    turn.fit([{"name": "search"}, {"name": "weather"}], {"instructions": ["search", "calendar"]}, 1)
    turn.submit("stripe.refund", systems.refund("turn"))
    issue = {"number": 412, "url": "https://desk.test/412"}
    turn.observe("label", issue, arguments={"name": "lamps"}, shown="Labelled 412")
    turn.observe("search", {"hits": 2})
    turn.observe("archive", {"error": "Not allowed"})
    turn.observe("rename", {"ok": True}, confirmed=False)
    turn.observe("some_plugin", {"ok": True})
    turn.observe("upload", TimeoutError())
    turn.reply("Sorry about the lamp. I've refunded $120.00.")

    unfinished = open_turn(world, TURNS[1])
    unfinished.begin("export")
    unfinished.ask_client("open_page", summary="the returns page")


def read(world, checkins):
    """All that a user can read, by the public calls and commands."""
    ledger, receipts = world.ledger, printed(world, "list")
    [status] = printed(world, "status", exit_code=3)
    return {
        "receipts": receipts,
        "aliases": [ledger.receipt(alias).key for alias in ALIASES],
        "stories": stories(world, [each["key"] for each in receipts]),
        "cards": printed(world, "cards", "list"),
        "checkins": [ledger.checkins.get(each).model_dump(mode="json") for each in checkins],
        "turns": [ledger.saved_turn("c3", each).saved().model_dump(mode="json") for each in TURNS],
        "explained": [found for each in TURNS for found in printed(world, "turns", "c3", each)],
        "events": printed(world, "events"),
        "dead": [event["id"] for event in printed(world, "events", "--dead")],
        "pauses": status["pauses"],
        "receivers": status["receivers"],
    }
