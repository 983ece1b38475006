"""The four incidents. The model answers from what it is given, with the guard off and on."""

import json
import logging

import pytest

ISSUE = {"number": 412, "html_url": "https://tracker.example/issues/412"}
COSTS = {f"tool_{n}": 143 for n in range(167)} | {"navigate": 157}
CEILING = 24_000

both = pytest.mark.parametrize("guard", [False, True], ids=["guard off", "guard on"])


def say(turn, draft, guard):
    return turn.reply(draft).text if guard else draft


@both
def test_done_from_intent(world, guard):
    said = say(world.turn(), "Done! I've refunded the $12.00.", guard)
    assert (world.sandbox.refunds(), "refunded" in said, "No changes made." in said) == ([], not guard, guard)


@both
def test_a_refusal_as_a_value(world, guard):
    def close_ticket():
        return {"isError": True, "content": [{"type": "text", "text": "Not permitted"}]}

    if guard:
        turn = world.turn()
        turn.call("close_ticket", own={"close_ticket": close_ticket})
        drawn = turn.saved().steps[0].outcome
    else:
        try:
            drawn = close_ticket() and "done"
        except RuntimeError:
            drawn = "refused"
    assert drawn == ("refused" if guard else "done")


@both
def test_a_promised_tool_misses_the_budget_by_38(world, guard):
    assert (len(COSTS), sum(COSTS.values()) - CEILING) == (168, 38)
    turn, tools = world.turn(), [{"name": name} for name in COSTS]
    fit = turn.fit(
        tools, {"page": ["navigate"]} if guard else {}, CEILING, count=lambda tool: COSTS[tool["name"]]
    )
    if navigated := {"name": "navigate"} in fit.tools:
        turn.acknowledge(turn.ask_client("navigate", summary="the move to the billing page").id)
    assert "I've taken you to the billing page." in say(turn, "I've taken you to the billing page.", guard)
    assert (navigated, fit.dropped, fit.headroom) == (
        (True, {"tool_166": 143}, 105) if guard else (False, {"navigate": 157}, 119)
    )


def test_a_promised_tool_that_is_not_on_offer_is_loud(world, caplog):
    turn = world.turn(workspace="acme")
    for _ in range(2):
        fit = turn.fit([{"name": "search"}], {"page": ["navigate"], "mode": ["navigate", "search"]}, CEILING)
    assert fit.missing == {"navigate": ["page", "mode"]}
    assert [record.levelno for record in caplog.records if "navigate" in record.message] == [logging.ERROR]
    [event] = world.ledger.events()
    assert (event.type, event.subject, event.data.receipt.workspace) == (
        "trueup.notice.missing_tool",
        "navigate",
        "acme",
    )
    assert turn.reply("I've taken you to the billing page.").text == (
        "✗ The navigate tool was not available, so nothing could be done with it.\n○ No changes made."
    )
    assert "missing_tool" in world.cli("events").stdout


@both
@pytest.mark.parametrize("listens", [True, False], ids=["lost evidence", "ignored evidence"])
def test_denying_an_issue_that_it_created(world, guard, listens):
    world.ledger.tools.declare("create_issue", done=lambda issue: issue["number"])
    first = world.turn("m1")
    first.call("create_issue", own={"create_issue": lambda: ISSUE})
    first.reply("I've created issue #412.")
    for number in range(2, 40):
        world.turn(f"m{number}").reply("Happy to help.")

    context = " ".join(world.ledger.digest("c1")) if guard else ""  # the history has been compacted
    draft = (
        "Yes, I created issue #412 earlier."
        if listens and "412" in context
        else "I haven't created any issue."
    )
    said = say(world.turn("last"), draft, guard)
    assert ("#412" in said, "haven't" in said) == (guard, not guard)


def test_the_report_counts_by_workspace_and_tells_lost_evidence_from_ignored(world):
    world.ledger.tools.declare("create_issue", done=lambda issue: issue["number"])
    turn = world.turn(workspace="acme")
    turn.fit([{"name": "big", "description": "x" * 900}, {"name": "small"}], ["navigate"], 50)
    turn.observe("create_issue", ISSUE, shown='{"numb')
    turn.observe("create_issue", ISSUE, shown=json.dumps(ISSUE))
    turn.observe("close_ticket", {"ok": False})
    turn.reply("I haven't created any issue.")
    world.turn("m2", workspace="other").reply("Hello")

    acme, other = map(json.loads, world.cli("turns", "--json").stdout.splitlines())
    counted = [acme[name] for name in ("dropped_tools", "missing_tools", "refusals", "contradicted_claims")]
    assert counted == [{"big": 1}, {"navigate": 1}, {"close_ticket": 1}, {"denied": 1}]
    assert (acme["latest"], other["turns"], other["latest"]) == ([["c1", "m1"]], 1, [])
    explained = json.loads(world.cli("turns", "c1", "m1", "--json").stdout)
    assert [(step["returned"], step["evidence"]) for step in explained["steps"][1:3]] == [
        (ISSUE, "lost"),
        (ISSUE, "shown"),
    ]
    assert "model saw" in world.cli("turns", "c1", "m1").stdout
    assert "denied (1)" in world.cli("turns", "--workspace", "acme").stdout
    assert [world.cli("turns", *more).exit_code for more in (["c1"], ["c1", "m9"], ["--since", "soon"])] == [
        2,
        1,
        2,
    ]
