"""Whole exchanges, from the words that a person sends to the writes that follow."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from ledger import Answer, InvalidRequest, NotFound
from tests.ledger.admin.retention.test_forget import MARK, forget, holding
from tests.ledger.cards.test_checkins import VENUE, Dana
from tests.support.tasks import Tasks, refund_card, ruling_card, task_card
from tests.support.world import ISSUED

OFFSITE = ruling_card("offsite", "Approve the offsite budget?", delegates=["tom"])
DECK = task_card(key="deck", question="Board deck, due Thu 15 Oct", delegates=["tom"])
BANNER = (
    "CAUTION: This email originated from outside of the organization. Do not click links or open "
    "attachments unless you recognize the sender and know the content is safe.\n\n"
)


def listed(world, tasks):
    dana = Dana(world)
    dana.tasks, dana.cards = tasks, world.ledger.cards
    dana.checkin(OFFSITE, DECK, refund_card(), VENUE)
    return dana


@pytest.fixture
def dana(lite):
    return listed(lite, Tasks(lite))


@pytest.fixture
def on_each(tasks):
    return listed(tasks.world, tasks)


def refunds(dana):
    return len(dana.world.sandbox.refunds())


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("<@U0BOT12345> 1 yes, 3 no", {}),
        ("<at>Trueup</at> 1 yes, 3 no", {}),
        (f"{BANNER}1 yes, 3 no", {}),
        ("1 yes, 3 no\n\nOluwaseun", {"sender_name": "Oluwaseun Adeyemi"}),
        ("1 yes, 3 no\n\nDana", {}),
        ("<@U0BOT> {id}: 1 yes, 3 no", {"to": None, "conversation": "elsewhere"}),
        (BANNER + "{id}: 1 yes, 3 no", {"to": None, "conversation": "elsewhere"}),
    ],
)
def test_what_the_channel_adds_is_not_the_reply(dana, text, options):
    reply = dana.says(text.format(id=dana.list.id), **options)
    assert (reply.questions, reply.rest) == ([], "")
    assert [line.card.answer.kind for line in reply.lines] == ["approve", "reject"]


def test_a_name_in_another_letter_case_is_said(lite):
    lite.ledger.cards.add(ruling_card(decider="Dana"))
    dana, hint = Dana(lite), "for 'Dana', which differs from 'dana' in letter case"
    assert hint in dana.checkin().text
    theirs = lite.ledger.checkins.create(decider="Dana", conversation="c2")
    assert hint in dana.says("1 yes", to=theirs).text
    assert hint in dana.says("1 yes", to=None).text
    assert hint in dana.says(f"{theirs.id}: 1 yes", to=None).text
    with pytest.raises(InvalidRequest, match=hint):
        dana.checkin(cards=["renew"])


def test_two_changes_get_a_line_each(on_each):
    reply = on_each.says("2 give to Priya and move to Jan 8", message_id="m")
    first, second = (line.text for line in reply.lines)
    assert ("priya" in first.lower(), "8 Jan 2027" in second, reply.questions) == (True, True, [])
    assert on_each.says("", message_id="m") == reply
    assert (on_each.tasks.get("owner"), on_each.tasks.get("due"), on_each.tasks.writes()) == (
        "priya",
        "2027-01-08",
        2,
    )


def test_the_rest_goes_to_the_bot_also_on_a_repeat(on_each):
    for _ in range(2):
        reply = on_each.says("1 approved, 2 done. Also can you book me a car for 6pm?", message_id="m")
        assert (reply.rest.endswith("can you book me a car for 6pm?"), reply.questions) == (True, [])
    assert on_each.states("offsite", "deck") == ["recorded", "executed"]


@pytest.mark.parametrize("to", ["latest", None])
def test_a_message_about_something_else_asks_nothing(dana, to):
    reply = dana.says("Can you book me a car for 6pm?", to=to)
    assert (reply.text, reply.checkin, reply.rest) == ("", None, "Can you book me a car for 6pm?")


def test_a_yes_after_other_talk_confirms_nothing(dana):
    dana.says("3 approved, tell finance to use the events cost centre")
    dana.says("Can you book me a car for 6pm?")
    dana.says("yes")
    assert refunds(dana) == 0


def test_a_note_is_kept_and_the_line_says_so(dana):
    [line] = dana.says("1 approved, tell finance to use the events cost centre").lines
    assert (line.card.state, line.card.note) == ("recorded", "tell finance to use the events cost centre")
    assert line.text.endswith("Your note was kept with the decision, and not acted on.")


@pytest.mark.parametrize("thread", ["question", "list", "none"])
@pytest.mark.parametrize("yes", ["yes", "3 yes"])
def test_a_note_beside_money_is_confirmed_and_survives(dana, thread, yes):
    asked = dana.says("3 approved, tell finance to use the events cost centre")
    assert (asked.lines, len(asked.questions), refunds(dana)) == ([], 1, 0)
    [line] = dana.says(yes, to={"question": asked.checkin, "list": dana.list, "none": None}[thread]).lines
    assert (ISSUED in line.text, dana.world.sql("SELECT answer_note FROM {}cards WHERE key = 'refund'")) == (
        True,
        [("tell finance to use the events cost centre",)],
    )


def test_the_rest_beside_money_is_handed_over_once(dana):
    asked = dana.says("3 approved. Also can you book me a car for 6pm?")
    assert ("book me a car" in asked.rest, refunds(dana)) == (True, 0)
    assert (dana.says("yes").rest, refunds(dana)) == ("", 1)


@pytest.mark.parametrize("to", ["latest", None])
@pytest.mark.parametrize("correction", ["sorry, 2 Jan 15", "sorry, Jan 15", "actually, 2: January 15"])
def test_a_date_is_corrected(on_each, correction, to):
    on_each.says("2 move to Jan 8")
    [line] = on_each.says(correction, to=to).lines
    assert (on_each.tasks.get("due"), line.card.amends) == ("2027-01-15", "deck")
    on_each.says("sorry, 2 Jan 20", to=to)
    assert (on_each.tasks.get("due"), on_each.tasks.writes()) == ("2027-01-20", 3)
    assert "20 Jan 2027" in on_each.says("2 done?").text


def test_a_different_answer_with_no_word_of_correction_is_confirmed(dana):
    dana.says("2 move to Jan 8")
    asked = dana.says("2 give to Priya and move to Jan 15")
    assert asked.text.endswith('Do you now want "give to Priya Nair and move to Fri 15 Jan 2027"?')
    assert dana.tasks.writes() == 1
    dana.says("yes")
    assert (dana.tasks.get("owner"), dana.tasks.get("due")) == ("priya", "2027-01-15")


def test_an_old_confirmation_does_not_undo_a_later_decision(dana):
    dana.says("2 move to Jan 8")
    asked = dana.says("2 Jan 15")
    dana.says("sorry, 2 Jan 20")
    assert dana.says("yes", to=asked.checkin).questions
    assert dana.tasks.get("due") == "2027-01-20"


def test_a_correction_that_is_unclear_is_asked_and_then_taken(dana):
    dana.says("2 move to Jan 8")
    assert "Do you mean" in dana.says("sorry, 2 next Friday").text
    dana.says("23 Oct")
    assert dana.tasks.get("due") == "2026-10-23"


@pytest.mark.parametrize("to", ["latest", None])
@pytest.mark.parametrize("words", ["reopen it", "undo that", "undo 2", "reopen 2"])
def test_it_is_reopened_and_can_be_decided_again(dana, words, to):
    dana.says("1 yes, 3 yes")
    dana.says("2 done")
    dana.says(words, to=to)
    assert (dana.tasks.get("status"), dana.cards.get("offsite").amended_by) == ("open", None)
    dana.says("2 move to Jan 8")
    assert dana.tasks.get("due") == "2027-01-08"


def test_a_correction_with_no_number_goes_to_the_one_item_that_it_fits(dana):
    dana.says("1 yes, 2 move to Jan 8")
    dana.says("sorry, Jan 15")
    assert dana.tasks.get("due") == "2027-01-15"


def test_a_dropped_card_comes_back(dana):
    dana.says("1 drop it")
    assert dana.says("undo that").checkin.cards == {1: "offsite#2"}


@pytest.mark.parametrize("to", ["latest", None])
@pytest.mark.parametrize("words", ["undo that", "sorry, no"])
def test_a_correction_with_no_number_after_two_decisions_is_asked(dana, words, to):
    dana.says("1 yes, 4 A")
    assert dana.says(words, to=to).text.startswith("Do you mean 1 or 4?")
    assert [dana.cards.get(key).amended_by for key in ("offsite", "venue")] == [None, None]


def test_a_ruling_is_undone_and_given_again(dana):
    dana.says("1 yes")
    assert "Nothing was changed" not in dana.says("undo 1").text
    [line] = dana.says("1 no").lines
    assert (line.card.answer, line.card.amends) == (Answer("reject"), "offsite")


def test_money_is_not_undone_and_the_line_says_so(dana):
    dana.says("3 yes")
    for text in ("undo 3", "3 no", "sorry, 3 no"):
        reply = dana.says(text)
        assert (reply.questions, reply.text.endswith(ISSUED), refunds(dana)) == ([], False, 1)


def test_a_correction_with_no_thread_does_not_land_on_a_newer_list(lite):
    tasks, dana = Tasks(lite), Dana(lite)
    dana.checkin(DECK)
    dana.says("1 move to Jan 8")
    dana.checkin(task_card(8, "other", "Vendor contract"))
    for text in ("sorry, 1 Jan 15", "sorry, Jan 15"):
        assert dana.says(text, to=None).text.startswith("Which check-in do you mean?")
    assert (tasks.writes(), dana.states("other")) == (1, ["open"])


def test_a_time_of_day_is_not_dropped_silently(dana):
    [line] = dana.says("2 move to Jan 8 at 3pm").lines
    assert (dana.tasks.get("due"), line.text == f"2. {line.card.text}") == ("2027-01-08", False)


def test_a_reminder(on_each):
    days = (datetime.now(UTC) + timedelta(days=ahead) for ahead in range(7, 360))
    summer = next(day for day in days if day.month == 7)
    [line] = on_each.says(f"1 remind me on {summer.day} July {summer.year}", sent_at=None).lines
    assert line.card.snoozed_until == datetime(summer.year, 7, summer.day, 8, tzinfo=UTC)
    assert "09:00" in line.text
    older, newer = on_each.list, on_each.checkin()
    assert ("offsite" in newer.cards.values(), "1 decision is put off" in newer.text) == (False, True)
    assert on_each.says("1 yes", to=older).lines[0].card.state == "recorded"


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("drop it", "reason", "dropped"),
        ("ask Tom to decide", "delegated_to", "tom"),
        ("remind me Monday", "state", "open"),
    ],
)
def test_not_now_not_me_not_at_all(lite, text, field, value):
    dana = Dana(lite)
    dana.checkin(OFFSITE)
    reply = dana.says(text, sent_at=None)
    assert (reply.questions, reply.lines[0].card[field]) == ([], value)
    assert "still open. Nothing was changed" not in reply.text


def test_a_delegate_answers_his_own_list(on_each):
    on_each.says("1 ask Tom to decide")
    toms = on_each.world.ledger.checkins.create(decider="tom", conversation="c3")
    [line] = on_each.says("yes", to=None, sender="tom", conversation="c3").lines
    assert (toms.cards, line.card.answered_by) == ({1: "offsite"}, "tom")
    assert "tom" in on_each.says("1 yes").text


def test_a_delegate_answers_only_his_items_on_the_deciders_list(dana):
    reply = dana.says("1 yes, 3 yes, 4 A", sender="tom")
    assert reply.questions == ["Only dana can answer 3, 4. Nothing was changed there."]
    assert dana.states("offsite", "refund", "venue") == ["recorded", "open", "open"]
    assert dana.world.ledger.checkins.preview(dana.list.id, "3 yes", sender="tom").answers == {}
    assert "refund" not in dana.says("yes", sender="tom").text


def test_each_persons_yes_is_for_their_own_question(dana):
    dana.says("3 approved, tell finance to use the events cost centre")
    dana.says("1 yes if finance agrees", sender="tom")
    assert dana.says("yes", sender="tom").lines[0].card.key == "offsite"
    assert refunds(dana) == 0
    assert dana.says("yes").lines[0].card.key == "refund"


@pytest.mark.parametrize("to", ["latest", None])
def test_answers_by_name_whichever_list_they_are_read_against(dana, to):
    dana.checkin(cards=["venue", "deck", "refund", "offsite"])
    reply = dana.says("approve the offsite budget, and the board deck is done", to=to)
    assert (reply.questions, dana.states("offsite", "deck")) == ([], ["recorded", "executed"])


def test_a_check_in_of_chosen_cards(on_each):
    on_each.says("1 yes")
    chosen = on_each.checkin(cards=["venue", "offsite", "deck", "venue"], limit=1)
    assert (chosen.cards, "oldest" in chosen.text) == ({1: "venue", 2: "deck"}, False)
    assert chosen.text.endswith("1 decision is no longer open, and not listed.")
    assert on_each.says("1 B").lines[0].card.key == "venue"
    assert on_each.checkin(cards=[]).cards == {}


def test_bad_choices_of_cards(dana):
    dana.cards.add(ruling_card("sams", decider="sam"))
    for bad in ("venue", ["sams"], [7], ["venue"] * 100):
        with pytest.raises(InvalidRequest):
            dana.checkin(cards=bad)
    with pytest.raises(NotFound, match="'nope'"):
        dana.checkin(cards=["venue", "nope"])


def test_a_question_back_gives_its_instruction_once(dana):
    assert dana.says("2. Yes").text.count('"done"') == 1


def test_a_response_from_the_first_release_still_draws(dana):
    reply = dana.says("1 yes", message_id="m")
    old = {
        "lines": [{"number": 1, "card": 1, "remark": None}],
        "questions": [],
        "checkin": None,
        "root": 1,
        "answered": [],
    }
    dana.world.sql("UPDATE {}replies SET response = :old", old=json.dumps(old))
    assert dana.says("1 yes", message_id="m") == reply


@pytest.mark.parametrize("to", ["latest", None])
def test_on_a_list_of_one_a_bare_yes_is_for_the_new_question(lite, to):
    dana = Dana(lite)
    dana.checkin(refund_card())
    dana.says("approve but only $8")
    dana.says("yes", to=to)
    assert [refund["amount"] for refund in lite.sandbox.refunds()] == [800]


def test_one_yes_does_not_confirm_two_things_and_loses_neither(dana):
    dana.checkin(refund_card("second", 500))
    dana.says(
        "3 approved, tell finance to use the events cost centre\n5 approved, tell Sam to file the receipt"
    )
    assert (dana.says("yes").checkin.cards, refunds(dana)) == ({3: "refund", 5: "second"}, 0)
    assert dana.says("5 yes").lines[0].card.note == "tell Sam to file the receipt"


def test_a_hold_comes_before_any_question(dana):
    dana.world.configure(cards={"grace": "1m"})
    dana.says("3 yes")
    dana.checkin()
    dana.says("1 yes, 3 A")
    dana.says("scratch that", to=None)
    dana.world.sweep(after="2m")
    assert refunds(dana) == 0


def test_a_note_reaches_the_action(lite):
    lite.provider("desk", type="tests.ledger.cards.test_steps:memo")
    option = {"kind": "approve", "action": "desk.memo", "params": {"to": "finance"}, "note": "remark"}
    dana = Dana(lite)
    dana.checkin(ruling_card(options=[option]))
    dana.says("1 approved, tell finance to use the events cost centre")
    assert dana.says("yes").text.endswith("Your note goes with it.")
    assert lite.operation("card:renew").requested["remark"] == "tell finance to use the events cost centre"


def test_forget_erases_the_rest_and_what_waits_to_be_confirmed(dana):
    assert MARK in dana.says(f"1 approved. Also can you book {MARK} a car?").rest
    assert dana.says(f"3 approved, tell finance to ring {MARK}").questions
    dana.says(f"2 done, tell {MARK} about it", sender="tom")
    dana.world.sweep(after="2h")
    forget(dana.world, conversation="c2")
    assert holding(dana.world) == set()
