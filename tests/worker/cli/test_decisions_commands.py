"""Notes, amendments, delegates and chosen cards, on the command line."""

import csv
import json
import re

from tests.support.tasks import Tasks, refund_card, ruling_card, task_card

DANA = ("--sender", "dana")


def test_a_ruling_is_put_off_handed_on_amended_and_undone(lite):
    lite.ledger.cards.add(ruling_card(delegates=["=tom"]))

    def run(*words, code=0):
        result = lite.cli("cards", *words)
        assert result.exit_code == code, result.output
        return result.output

    assert "snoozed until" in run("snooze", "renew", "3d", *DANA)
    assert re.search("delegated to +=tom", run("delegate", "renew", "=tom", *DANA))
    assert re.search(
        "answered by +=tom", run("answer", "renew", "approve", "--sender", "=tom", "--note", "=1+1")
    )
    run("snooze", "renew", "3d", *DANA, code=1)
    run("answer", "renew", "reject", *DANA, code=1)
    assert re.search("amends +renew", run("answer", "renew", "reject", *DANA, "--amend"))
    assert re.search("state +open", run("undo", "renew", *DANA))
    first, second, _ = csv.DictReader(run("list", "--csv").splitlines())
    assert [first[name] for name in ("answered_by", "delegates", "note")] == ["'=tom", "'=tom", "'=1+1"]
    assert (first["amended_by"], second["amends"]) == (second["key"], "renew")


def test_what_cannot_be_undone_exits_with_1(lite):
    lite.ledger.cards.add(refund_card())
    lite.ledger.cards.answer("refund", "approve", sender="dana")
    result = lite.cli("cards", "undo", "refund", *DANA)
    assert (result.exit_code, "undone" in result.output) == (1, True)


def test_a_name_in_another_letter_case_is_pointed_out_beside_the_data(lite):
    lite.ledger.cards.add(ruling_card(decider="Dana"))
    result = lite.cli("cards", "list", "--decider", "dana", "--json")
    assert (result.stdout, "'Dana', which differs only in letter case" in result.stderr) == ("", True)
    assert lite.cli("cards", "list", "--decider", "Dana").stderr == ""
    assert "letter case" in lite.cli("checkins", "create", "--decider", "dana", "--conversation", "c").output


def test_a_reply_to_chosen_cards_shows_each_change_and_the_rest(lite):
    Tasks(lite)
    for card in (ruling_card("spare"), ruling_card(), task_card()):
        lite.ledger.cards.add(card)
    chosen = ("--decider", "dana", "--conversation", "c", "--card", "plan", "--card", "renew")
    made = json.loads(lite.cli("checkins", "create", *chosen, "--json").stdout)
    text = "1 give to Priya and move to Jan 8, 2 drop it. Also can you book me a car?"
    read = lite.cli("checkins", "preview", made["id"], text, *DANA).output
    assert re.search(r"for the bot .*a car\?\n1 +reassign +priya\n1 +reschedule .*\n2 +drop", read), read
    result = lite.cli("checkins", "reply", made["id"], text, *DANA, "--message-id", "m")
    assert (result.exit_code, bool(re.search("Left for the bot: .*a car", result.output))) == (0, True)
    shown = lite.cli("cards", "show", "plan").output
    assert re.search(r"1 +tasks.reassign +done +card:plan\n2 +tasks.reschedule +done +\S+", shown), shown
