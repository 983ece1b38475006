"""Imported cards take delegates, reminders and steps."""

import pytest

from ledger.store import cards
from tests.support.backlog import json_lines, load, refuse, table
from tests.support.tasks import ruling_card

HEADER = "key,decider,question,Delegates,Remind Every"


@pytest.mark.parametrize("cell", ["tom; 007", '"tom, 007"', '"[""tom"", ""007""]"'])
def test_delegates_and_reminders_are_read(lite, cell):
    load(lite, table(f"a,dana,Renew?,{cell},2d", "b,dana,Renew?,NULL,", header=HEADER))
    stored = [lite.store.read(cards.find, key) for key in "ab"]
    assert [(card.delegates, card.remind_every) for card in stored] == [(("tom", "007"), 172800), ((), None)]
    assert [bool(card.remind_at) for card in stored] == [True, False]


@pytest.mark.parametrize(
    ("cells", "column"),
    [
        ('"Nair, Priya; tom",', "Delegates"),
        ("1.2E+15,", "Delegates"),
        ("41.0,", "Delegates"),
        (",2", "Remind Every"),
    ],
)
def test_a_bad_cell_is_named(lite, cells, column):
    assert f"Line 2, column {column}:" in refuse(lite, table(f"a,dana,Renew?,{cells}", header=HEADER))


def test_the_amounts_of_steps_are_converted_as_an_options_are(lite):
    step = {"action": "stripe.refund", "params": lite.params(amount="12.00")}
    rows = json_lines(ruling_card(options=[{"kind": "approve", "steps": [step]}], delegates=["tom"]))
    load(lite, rows, "--amounts", "major")
    card = lite.ledger.cards.get("renew")
    assert (card.options[0].steps[0].params["amount"], card.delegates) == (1200, ("tom",))
