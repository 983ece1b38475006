"""Actions whose money, date and person are not called `amount`, `due` and `owner`."""

from datetime import date

import pytest

from ledger import InvalidRequest, SettingsError
from ledger.actions import Amount, Currency, Params, action
from tests.ledger.cards.test_checkins import Dana
from tests.support.github import FakeGitHub
from tests.support.service import Service
from tests.support.tasks import PEOPLE

WRITTEN = {}


class Refund(Params):
    total: Amount
    unit: Currency


class Move(Params):
    job: int
    deadline: date


class Handover(Params):
    job: int
    lead: str


def write(params, key):
    WRITTEN[key] = params.model_dump(mode="json")


@action(summary=lambda params: "the refund", money="total", currency="unit")
def refund(params: Refund, key):
    write(params, key)


@action(summary=lambda params: f"the plan for job {params.job}", date="deadline")
def plan(params: Move, key):
    write(params, key)


@action(summary=lambda params: f"the staffing of job {params.job}", person="lead")
def staff(params: Handover, key):
    write(params, key)


@action(summary=str, date="dedline")
def misspelt(params: Move, key):
    raise NotImplementedError


@action(summary=str, money="total")
def without_currency(params: Refund, key):
    raise NotImplementedError


ACTIONS = [refund, plan, staff]
for each in (*ACTIONS, misspelt, without_currency):
    each.lookup(lambda params, key: key in WRITTEN)


@pytest.fixture
def shop(lite):
    WRITTEN.clear()
    lite.provider("shop", type=f"{__name__}:ACTIONS")
    return lite


def asked(world, *options, question="Job 7"):
    dana = Dana(world)
    dana.checkin({"key": "job", "decider": "dana", "question": question, "options": options})
    return dana


def found(turn, draft):
    return [finding.kind for finding in turn.check(draft).findings]


MOVE = {"kind": "reschedule", "action": "shop.plan", "params": {"job": 7}}
GIVE = {"kind": "reassign", "action": "shop.staff", "params": {"job": 7}, "people": PEOPLE}


def test_declared_money_is_in_minor_units_and_counts_in_totals(shop):
    turn = shop.turn()
    turn.submit("shop.refund", {"total": 1200, "unit": "usd"}, "k1")
    assert found(turn, "I refunded $1,200.00.") == ["wrong_amount"]
    assert found(turn, "I refunded $12.00.") == []
    assert (shop.operation().amount, shop.operation().currency) == (1200, "usd")


def test_a_small_sum_is_not_taken_for_a_count(shop):
    turn = shop.turn()
    turn.submit("shop.refund", {"total": 500, "unit": "usd"})
    assert found(turn, "I refunded $5.00 twice.") == ["unsupported"]


def test_a_declared_date_and_person_are_checked(shop):
    turn = shop.turn()
    turn.submit("shop.plan", {"job": 7, "deadline": "2027-01-08"})
    turn.submit("shop.staff", {"job": 7, "lead": "priya"})
    assert found(turn, "I moved it to Jan 8. I assigned it to Priya.") == []
    assert found(turn, "I moved it to Jan 9. I assigned it to Sam.") == ["wrong_date", "wrong_owner"]


@pytest.mark.parametrize(
    ("reply", "filled"), [("move to Jan 8", {"deadline": "2027-01-08"}), ("give to Priya", {"lead": "priya"})]
)
def test_an_answer_fills_the_declared_parameter(shop, reply, filled):
    [line] = asked(shop, MOVE, GIVE).says(reply).lines
    assert (line.card.state, WRITTEN) == ("executed", {"card:job": {"job": 7} | filled})


def test_a_card_must_leave_the_declared_parameter_to_the_answer(shop):
    with pytest.raises(InvalidRequest, match="the answer fills `deadline`"):
        asked(shop, MOVE | {"params": {"job": 7, "deadline": "2027-01-08"}})


def test_a_lower_amount_replaces_the_declared_money(shop):
    pays = {"kind": "approve", "action": "shop.refund", "params": {"total": 12000, "unit": "usd"}}
    dana = asked(shop, pays, question="Refund $120.00?")
    lower = dana.says("yes but only $80")
    assert "Approve $80.00 in place of $120.00?" in lower.text
    dana.says("yes", to=lower.checkin)
    assert list(WRITTEN.values()) == [{"total": 8000, "unit": "usd"}]


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("misspelt", "the date of shop.misspelt names no parameter: 'dedline'"),
        ("without_currency", "the currency of shop.without_currency names no parameter: 'currency'"),
    ],
)
def test_a_declared_name_must_be_a_parameter(lite, name, error):
    with pytest.raises(SettingsError, match=error):
        lite.provider("shop", type=f"{__name__}:{name}")


@pytest.fixture
def service(lite):
    def declare(verb, params, **roles):
        submit = {"path": "/", "body": {name: f"{{{name}}}" for name in params}}
        table = {"params": params, "subject": "it", "summary": "the change", "submit": submit} | roles
        table["answer"] = {"reference": "id", "record_means": "succeeded"}
        lite.provider("shop", **server.settings | {"actions": {verb: table}})
        server.faults = [(200, {"id": 1})]

    with Service() as server:
        yield declare


def test_an_http_action_knows_its_money_by_its_type(lite, service):
    service("refund", {"total": "amount", "unit": "currency"})
    turn = lite.turn()
    turn.submit("shop.refund", {"total": 1200, "unit": "usd"})
    assert (found(turn, "I refunded $1,200.00."), found(turn, "I refunded $12.00.")) == (["wrong_amount"], [])


def test_an_http_action_names_its_date_and_person(lite, service):
    service("plan", {"job": "integer", "deadline": "date"}, date="deadline")
    [line] = asked(lite, MOVE).says("move to Jan 8").lines
    assert line.card.operation.requested == {"job": 7, "deadline": "2027-01-08"}
    service("staff", {"job": "integer", "assignee": "string"}, person="assignee")
    lite.ledger.cards.add({"key": "who", "decider": "dana", "question": "Who?", "options": [GIVE]})
    card = lite.ledger.cards.answer("who", "reassign", "priya", sender="dana")
    assert (card.state, card.operation.requested) == ("executed", {"job": 7, "assignee": "priya"})


def test_a_person_goes_into_a_list_of_assignees(lite):
    with FakeGitHub() as hub:
        hub.add_issue("Leak", "")
        lite.provider("hub", **hub.settings)
        give = {"kind": "reassign", "action": "hub.assign", "params": {"number": 1}, "people": {"bob": "Bob"}}
        assert asked(lite, give).says("give to Bob").text.endswith("was assigned to bob.")
