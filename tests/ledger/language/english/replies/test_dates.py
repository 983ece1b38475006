"""Dates, as read on Wednesday 14 October 2026 for a task that is due the next day."""

from datetime import date

import pytest

from ledger.language.english.replies.reply import read_reply
from tests.ledger.language.english.replies.lists import ITEMS, SHEET, TODAY, brief, sheet_of

TAKEN = {
    "10-14": "today|tonight",
    "10-16": "Fri|this Friday|coming Friday|the day after tomorrow|Friday the 16th|Friday 16|Fri, Oct 16"
    "|Friday at 5pm|EOD Friday|Friday EOD|Friday morning|16 Oct (Fri)|Friday this week",
    "10-17": "3 days from now|in three days",
    "10-20": "the 20th|20th of October|October twentieth|Tuesday of next week|20 Oct|20Oct|Oct20|Tues",
    "10-21": "the twenty-first|October twenty first|in a week|a week today",
    "10-23": "a week from Friday|Friday next week|next week Friday|next Friday the 23rd",
    "10-28": "in two weeks|in a fortnight|2 weeks from today",
    "10-30": "Oct. 30th, 2026|30-Oct-26|2026-10-30|2026/10/30|10/30|30.10.2026|30-10|10/30/26|30 Oct 26",
    "10-31": "end of month|the end of October|EOM",
    "11-02": "first Monday of November|the 2nd|Monday 2/11",
    "11-11": "11/11",
    "11-14": "in a month",
    "2027-01-05": "Jan 5|5 January next year",
    "2028-02-29": "29 February",
}
ASKED = (
    "next Friday|Wednesday|this Monday|next week|11/3|the 14th|31 November|29 Feb 2027|yesterday|1 Oct 2026"
    "|Friday the 15th|Friday or Monday|November|2 weeks|in 3 business days|fifth Friday of November|13/13"
    "|0000-01-01|after Friday|last Friday"
)


@pytest.mark.parametrize(("text", "day"), [(t, day) for day, ts in TAKEN.items() for t in ts.split("|")])
def test_takes_a_date_with_one_reading(text, day):
    assert brief(f"3 move to {text}") == f"3={day}"


@pytest.mark.parametrize("text", ASKED.split("|"))
def test_asks_about_a_date_that_is_ambiguous_impossible_or_past(text):
    assert brief(f"3 move to {text}") == "3:ask"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3 push back a week", "3=10-22"),
        ("3 bring forward by 1 day", "3=10-14"),
        ("3 two days later", "3=10-17"),
        ("3 bring forward by 2 days", "3:ask"),
        ("3 move by 2 days", "3:ask"),
        ("5 push by 2 days", "5:ask"),
    ],
)
def test_counts_from_the_date_that_was_shown(text, expected):
    assert brief(text) == expected


@pytest.mark.parametrize(("order", "day"), [("day-first", "2027-03-11"), ("month-first", "11-03")])
def test_a_date_order_settles_a_numeric_date(order, day):
    assert brief("3 move to 11/3", sheet_of(*ITEMS, date_order=order)) == f"3={day}"


def test_the_question_names_the_candidates():
    (ask,) = read_reply("3 next Friday", SHEET, TODAY).asks
    assert ask.text == "Do you mean Friday 16 October 2026 or Friday 23 October 2026?"


def test_next_week_is_ambiguous_on_a_sunday():
    assert not read_reply("3 Friday next week", SHEET, date(2026, 10, 18)).answers
