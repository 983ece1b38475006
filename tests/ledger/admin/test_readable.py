"""Stored documents as a person reads them."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.admin.readable import MOST_FIELDS, Reader
from ledger.model.roles import ParamRoles


def count(fields):
    return sum(1 + count(each.items) for each in fields)


@pytest.mark.parametrize(
    ("value", "line"),
    [
        ({"amount": 1200, "currency": "usd"}, "amount: $12.00, currency: usd"),
        ({"amount_refunded": 5, "currency": "JPY"}, "amount refunded: ¥5, currency: JPY"),
        ({"currency": "eur", "lines": [{"amount": -50}]}, "currency: eur, lines: ((amount: -€0.50))"),
        ({"amount": 1200}, "amount: 1200"),
        ({"amount": 12.5, "currency": "usd"}, "amount: 12.5, currency: usd"),
        ({"amount": 1200, "currency": "gold"}, "amount: 1200, currency: gold"),
        ({"tags": ["a", "b"], "done": False, "to": None}, "tags: a, b, done: no, to: none"),
        ({"text": '{"id": 7, "by": {"name": "Al"}}'}, "text: (id: 7, by: (name: Al))"),
        ('Made it: {"id": 7}. Bye {"cut', 'Made it: (id: 7). Bye {"cut'),
        ({"[forgotten]": True}, "[forgotten]"),
    ],
)
def test_values_are_named_and_money_is_money(value, line):
    assert Reader().line(value) == line


def test_an_action_names_its_own_money():
    reader = Reader(ParamRoles(money="price", currency="unit"))
    assert reader.line({"price": 5, "unit": "gbp"}) == "price: £0.05, unit: gbp"


@pytest.mark.parametrize(
    ("currency", "amount", "sent", "answered", "shown"),
    [
        ("usd", 1200, 1200, 500, "$5.00"),
        ("isk", 1200, 120_000, 50_000, "500 ISK"),  # Stripe counts in hundredths of it
        ("usd", 1200, "12.00", "5.5", "$5.50"),
        ("usd", 1200, None, 500, "500"),
    ],
)
def test_an_answers_amount_is_read_in_the_units_of_the_request(currency, amount, sent, answered, shown):
    wire = Reader(currency=currency).for_wire(amount, {"body": {"amount": sent}})
    assert wire.line({"amount": answered}) == f"amount: {shown}"


def test_a_vast_document_is_cut_and_says_so():
    rows, after = Reader().fields({"rows": [{"n": n} for n in range(9000)], "text": "x" * 9000})
    assert (rows.items[-1].text, after.text[-26:]) == ("and 8,975 more", " and 7,500 more characters")
    deep = "x"
    for _ in range(40):
        deep = json.dumps({"a": deep}) if len(str(deep)) < 500 else [deep]
    assert "too deep" in Reader().line(deep)
    assert len(Reader().line('[{"a":' * 50_000, 10_000)) < 2000


names = st.sampled_from(["amount", "currency", "created", "a", ""])
documents = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["usd", '{"a": [1]}', "1.5"]),
    lambda inner: st.lists(inner) | st.dictionaries(names, inner),
    max_leaves=200,
)


@settings(max_examples=60, deadline=None)
@given(documents)
def test_any_document_is_bounded_and_holds_no_json(value):
    for reader in (Reader(currency="usd"), Reader(currency="usd").for_wire(1200, value)):
        assert count(reader.fields(value)) <= 2 * MOST_FIELDS
        assert not set("{}[]") & set(reader.line(value, 100_000))


def test_a_tools_amount_stays_a_number_since_its_unit_is_not_known(lite):
    asked = {"amount": 12, "currency": "usd"}
    key = lite.turn().guard("refund", asked, lambda **_: "re_1").key
    shown = lite.cli("show", key).output
    assert "amount: 12," in shown
    assert "$" not in shown
