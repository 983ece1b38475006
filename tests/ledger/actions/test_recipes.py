"""A recipe that could not work fails at the start, and a drill proves one that can."""

import json

import pytest

from executors.testing import assert_honest
from ledger import InvalidRequest, SettingsError
from tests.support import desk as help_desk
from tests.support.world import toml

LAMP, DESK = {"title": "Lamp", "body": "Broken"}, {"title": "Desk", "body": "Wobbly"}
TOOL = f"{help_desk.__name__}:create_ticket"


def by_title(marker, arguments):
    return next((each["id"] for each in help_desk.search_tickets(arguments["title"])), None)


def fuzzy(marker, arguments):
    return help_desk.tickets()


def blind(marker, arguments):
    return None


def broken(marker, arguments):
    return {"error": "no access"}


async def awaited(marker, arguments):
    return help_desk.find(marker, arguments)


def always(error):
    return True


def recipe(lite, **changes):
    lite.configure(tools={"create_ticket": help_desk.RECIPE | changes})


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        (
            {"marker": "bdy"},
            "tools.create_ticket.marker: the tool has no argument 'bdy'. Did you mean 'body'?",
        ),
        ({"subject": "{titel}"}, "tools.create_ticket.subject: the tool has no argument 'titel'"),
        ({"key": "idempotency_key"}, "tools.create_ticket.key"),
        ({"subject": "title"}, "must name an argument"),
        ({"lookup": "nowhere:find"}, "tools.create_ticket.lookup: cannot load"),
        ({"lookup": f"{help_desk.__name__}:fnd"}, "has no attribute 'fnd'"),
        ({"lookup": f"{help_desk.__name__}:tickets"}, "must take (marker, arguments)"),
        ({"refused": "no such ticket"}, "module:attribute"),
        ({"function": f"{help_desk.__name__}:RECIPE"}, "cannot be called"),
        ({"lokup": "x"}, "Did you mean 'lookup'?"),
        ({"read_only": True}, "read_only takes no"),
        ({"action": "stripe.refund"}, "an action has its own"),
        (dict.fromkeys(help_desk.RECIPE) | {"action": "stripe.refnd"}, "Did you mean 'stripe.refund'?"),
    ],
)
def test_a_recipe_that_could_not_work_fails_at_the_start_and_in_doctor(lite, changes, said):
    with lite.config.open("a") as file:
        file.write(f"tools = {toml({'create_ticket': help_desk.RECIPE | changes})}\n")
    with pytest.raises(SettingsError) as caught:
        type(lite.ledger).open(lite.config)
    doctor = lite.cli("doctor", "--json")
    assert (said in str(caught.value), doctor.exit_code != 0) == (True, True)
    assert json.dumps(said)[1:-1] in doctor.stdout


def test_arguments_that_cannot_be_checked_at_the_start_are_before_the_tool_runs(lite, desk):
    recipe(lite, lookup=f"{__name__}:blind", marker="bdy")
    assert "tools.create_ticket.function" in lite.cli("doctor").stdout
    with pytest.raises(SettingsError, match="no argument 'bdy'"):
        lite.turn().guard("create_ticket", LAMP, desk.create_ticket)
    assert (lite.states(), desk.tickets()) == ([], [])


def test_a_dollar_sign_in_a_summary_is_no_variable(lite):
    lite.configure(tools={"refund": {"summary": "the refund of ${amount}", "reference": "refunds.0.id"}})
    step = lite.turn().guard("refund", {"amount": 12}, lambda amount: {"id": "o1", "refunds": [{"id": "r1"}]})
    assert step.receipt.text == "The refund of $12: refund reported success (r1)."


@pytest.mark.parametrize(
    ("lookup", "states"), [("fuzzy", ["unknown", "succeeded"]), ("broken", ["unknown"] * 2)]
)
def test_a_record_counts_only_if_it_holds_the_marker(lite, desk, lookup, states):
    recipe(lite, lookup=f"{__name__}:{lookup}")
    desk.script("drop", "lose")
    for arguments in (LAMP, DESK):
        lite.turn(arguments["title"]).guard("create_ticket", arguments, desk.create_ticket)
    lite.sweep(after="1m")
    assert lite.states() == states


def test_stuck_says_what_to_do_about_a_tool(lite, desk):
    desk.script("lose")
    key = lite.turn().guard("create_ticket", LAMP, desk.create_ticket).key
    [group] = lite.ledger.admin.stuck()
    assert ("trueup resolve" in group.meaning, key in lite.cli(*group.next_command.split()[1:]).stdout) == (
        True,
        True,
    )
    assert lite.cli("resend", key, "--operator", "a", "--reason", "b", "--yes").exit_code != 0
    assert (lite.cli("show", key).exit_code, len(desk.tickets())) == (0, 1)


@pytest.mark.parametrize(
    "changes", [{}, {"lookup": f"{__name__}:awaited", "function": TOOL, "approver": "dana"}]
)
def test_a_drill_proves_a_recipe(lite, desk, changes):
    recipe(lite, reference="id", **changes)
    ran = lite.cli(
        "drill", "create_ticket", "--params", json.dumps(LAMP), "--other", json.dumps(DESK), "--yes"
    )
    assert (ran.exit_code, ran.stdout.count("passed"), len(desk.tickets()), lite.states()) == (0, 3, 2, [])


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"lookup": f"{__name__}:blind"}, "the marker does not survive"),
        ({"lookup": f"{__name__}:by_title"}, "does not hold the marker"),
        ({"lookup": f"{__name__}:broken"}, "The lookup raised"),
        ({"reference": "title"}, "does not give the id"),
        ({"refused": f"{__name__}:always"}, "names an error that it has never seen"),
    ],
)
def test_a_drill_fails_a_recipe_that_would_mislead(lite, desk, changes, cause):
    recipe(lite, **changes)
    with pytest.raises(AssertionError, match=cause):
        assert_honest(lite.ledger, "tools.create_ticket", LAMP, DESK, function=desk.create_ticket)


def test_a_drill_says_what_it_lacks(lite):
    recipe(lite, lookup=f"{__name__}:blind")
    with pytest.raises(InvalidRequest, match="Add function"):
        assert_honest(lite.ledger, "create_ticket", LAMP, DESK)
