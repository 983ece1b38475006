"""The kinds of reply. The expected readings are model-labelled."""

from dataclasses import replace
from datetime import date

import pytest

from ledger.language import Item
from ledger.language.english.replies.reply import read_reply
from ledger.model.errors import InvalidRequest
from tests.ledger.language.english.replies.lists import ITEMS, SHEET, TODAY, VENUES, brief, sheet_of
from trueup.cards import Answer, Option

ALL_HELD = "1:held 2:held 3:held 4:held 5:held"
KINDS = {
    "1. Approved, 2. Yes, 3. Move to Friday.": "1=yes 2=yes 3=10-16",
    "1. no 2. yes 4. A": "1=no 2=yes 4=Lakeside",
    "2) no\n4) A": "2=no 4=Lakeside",
    "1 n 2 y 5 done": "1=no 2=yes 5=done",
    "#1: fine; #2 - decline": "1=yes 2=no",
    "1no/2yes/4b": "1=no 2=yes 4=Downtown",
    "No to 1, yes to 2": "1=no 2=yes",
    "number one rejected number two yes": "1=no 2=yes",
    "1 and 2 declined": "1=no 2=no",
    "1—2 no, 4 Downtown": "1=no 2=no 4=Downtown",
    "2-3 ok": "2=yes 3:ask",
    "yes to everything": "1=yes 2=yes 3:ask 4:ask 5:ask",
    "approve all but 1": "2=yes 3:ask 4:ask 5:ask",
    "1 no, the others are fine": "1=no 2=yes 3:ask 4:ask 5:ask",
    "all fine": "ask",
    "approved": "ask",
    "no, yes": "ask",
    "2, 4": "2:ask 4:ask",
    "2 no, 9 yes": "2=no ask",
    "1. no\n1. yes": "1:ask 2:ask 3:ask 4:ask 5:ask",
    "5. ok": "5:ask",
    "5 yep, mark as done": "5=done",
    "5 not finished": "5:remarks",
    "3 nearly finished, 5 should be done Monday": "3:remarks 5:remarks",
    "3 finished?": "3:queries",
    "2 don’t renew": "2=no",
    "1 no objection, proceed": "1=yes",
    "2 not now. 1 yes no": "1:ask 2:held",
    "2 ok provided it is cheaper": "2:ask",
    "1 yes unless it was paid. 4 A": "1:ask 4=Lakeside",
    "1 ok, 2 ok. Actually cancel 1": "1:held 2=yes",
    "2 no 1 yes 2 yes": "1=yes 2:ask",
    "5 next Tuesday": "5:ask",
    "5 move to 4/5": "5:ask",
    "5 move to Nov 3. 4. A": "4=Lakeside 5=11-03",
    "3 delay by 4 days": "3=10-19",
    "5 Monday the 20th": "5:ask",
    "1 yes, refund $120 for order 4417": "1=yes",
    "1 yes, order 4418": "1:ask",
    "1 approve €120": "1:ask",
    "1 approve $200": "1:ask",
    "3 hand to Nair, 5 to Alex": "3=priya 5:ask",
    "2 yes\n--\nHead of Finance\n1 Sample Road, Suite 4\nSent from my iPad": "2=yes",
    "2 yes\nCheers\nDana\nPS wait on 2": "2:held",
    "Automatic reply: I am away. 1. For urgent matters call Sam": "ignored",
    "<div>my answers are in blue</div>": "ask",
    "1 👎🏻 2 👍 5 ✔️": "1=no 2=yes 5:ask",
    "Loved “2. Renew the analytics subscription?”": "ask",
    "１．ｎｏ　２：ｙｅｓ": "1=no 2=yes",
    "① no 2️⃣ yes": "1=no 2=yes",
    "፩ yes": "ask",
    "1² yes": "1:ask",
    "4. 1": "4:ask",
    "1 approve the subscription": "1:ask",
    "---------- Forwarded message ---------\nFrom: Lee\n\n1 approved": "ask",
    "1 yes 2 yes but hold everything": ALL_HELD,
    "wait, no": ALL_HELD,
    "cancel that": ALL_HELD,
    "1 yes, 2 yes. Run it past Legal.": "1:ask 2:ask",
    "If the audit passes:\n1 yes\n2 yes": "1:ask 2:ask",
    "1 yes if 2 is approved": "1:ask 2:ask",
    "1 yes, 2 payments": "1:ask 2:ask",
    "1 don't approve yet": "1:held",
    "1 yes. I'll get back to you on the rest.": "1=yes 2:held 3:held 4:held 5:held",
    "1 don't reject": "1:ask",
    "1 ~~yes~~": "1:ask",
    "Thanks!": "ignored",
    "": "ignored",
}


@pytest.mark.parametrize(("text", "expected"), KINDS.items())
def test_reads_each_kind_of_reply(text, expected):
    assert brief(text) == expected


@pytest.mark.parametrize(
    ("number", "text", "expected"),
    [
        (1, "yes", "1=yes"),
        (1, "all good", "1:ask"),
        (2, "No thanks", "2=no"),
        (2, "wait, no", "2:held"),
        (3, "done", "3=done"),
        (3, "Friday", "3=10-16"),
        (3, "3 Nov", "3=11-03"),
        (3, "3 Oct 30", "3=10-30"),
        (3, "3 Nov 26", "3:ask"),
        (4, "B", "4=Downtown"),
        (5, "Priya Nair", "5=priya"),
        (5, "Thanks,\nPriya", "ignored"),
    ],
)
def test_a_list_of_one_takes_an_answer_with_no_number(number, text, expected):
    assert brief(text, sheet_of(ITEMS[number - 1])) == expected


def test_says_when_no_item_was_named():
    assert read_reply("yes", sheet_of(ITEMS[0]), TODAY).unnumbered
    assert read_reply("yes", SHEET, TODAY).unnumbered
    assert not read_reply("1 yes", SHEET, TODAY).unnumbered


def test_a_plain_yes_confirms_a_proposal():
    sheet = sheet_of(replace(ITEMS[2], proposal=Answer("reschedule", date(2026, 10, 23))))
    assert [brief(text, sheet) for text in ("yes", "no", "no, Monday")] == ["3=10-23", "3:remarks", "3=10-19"]
    assert (
        brief("yes", sheet_of(replace(ITEMS[2], proposal=Answer("complete")))) == "3=done"
    )  # it was put to them
    assert brief("3 yes") == "3:ask"


def test_a_lower_amount_is_asked_back_with_that_amount():
    reading = read_reply("1 ok but just $79.50", SHEET, TODAY)
    assert not reading.answers
    assert [(ask.number, ask.amount) for ask in reading.asks] == [(1, 7950)]


def test_marks_a_correction():
    reading = read_reply("sorry, 1 should be no", SHEET, TODAY)
    assert (reading.answers, reading.corrected) == ({1: Answer("reject")}, {1})


def test_keeps_a_condition_as_a_note_and_does_not_say_it_back():
    reading = read_reply("1 yes if finance agrees", SHEET, TODAY)
    assert reading.notes == {1: "yes if finance agrees"}
    assert "finance" not in reading.asks[0].text


def test_a_card_may_mix_kinds():
    sheet = sheet_of(Item(4, "Offsite venue", (*VENUES, Option(kind="reject"))))
    assert [brief(text, sheet) for text in ("no", "A", "yes")] == ["4=no", "4=Lakeside", "4:ask"]


def test_the_verb_of_a_negative_question_is_not_a_no():
    assert brief("reject", sheet_of(Item(2, "Reject the claim?", (Option(kind="approve"),)))) == "2:ask"


def test_refuses_more_than_100_kb():
    with pytest.raises(InvalidRequest):
        read_reply("é" * 50_001, SHEET, TODAY)


@pytest.mark.parametrize("ask", ["Can you cancel", "Can you stop", "Could you hold", "would you call off"])
@pytest.mark.parametrize("item", ["the refund", "1"])
def test_a_question_that_asks_to_stop_holds(ask, item):
    assert brief(f"{ask} {item}?") == "1:held"


def test_a_question_about_a_hold_is_a_query():
    assert brief("is 1 on hold?") == "1:queries"
