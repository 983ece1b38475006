"""Dates, as read on Wednesday 14 October 2026 for a task that is due the next day."""

from datetime import date, timedelta

import pytest

from ledger.language.english.replies.calendar import Calendar, Span
from ledger.language.english.replies.dates import find_date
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
    "10-19": "in 3 business days|three working days from now|in 3 weekdays|2 workdays after tomorrow",
    "10-15": "the next business day",
    "10-25": "Sunday of next week|next week Sunday|the Sunday of next week",
    "10-18": "Sunday this week",
    "10-27": "the 27|the 27 please|Tuesday the 27|the 27 at 3pm|the 27 of this month",
    "11-04": "the 4|the 4 of next month",
    "11-13": "the second Friday of November|2nd Friday next month|November's second Friday",
    "11-20": "the second to last Friday of November|the penultimate Friday in November",
    "11-27": "the last Friday of November|final Friday of next month",
    "11-30": "the last working day of November",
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
    "|Friday the 15th|Friday or Monday|November|2 weeks|fifth Friday of November|13/13"
    "|0000-01-01|after Friday|last Friday|second Friday|the 2nd Monday|the first Sunday"
    "|November second Monday|the second week of November|the second last Friday|Oct 30 2062|30/10/62"
    "|in 30 years|the 27 people|the 32"
    "|Friday the 27|Friday next month|the Friday after next|in 2 working weeks"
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


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("jan 8 at 3pm", "at 3pm"),
        ("at 9:30 tomorrow", "at 9:30"),
        ("friday morning at 10", "morning at 10"),
        ("2026-11-02t15:00", "15:00"),
        ("tonight", "tonight"),
        ("friday", ""),
    ],
)
def test_a_time_of_day_is_handed_on(text, time):
    when, end = find_date(text, 0, Calendar(TODAY, None), ())
    assert (when.time, end) == (time, len(text))


@pytest.mark.parametrize("way", [1, -1])
def test_working_days_agree_with_counting_them_one_by_one(way):
    for start in (TODAY + timedelta(n) for n in range(7)):
        days = [day for n in range(1, 30) if (day := start + timedelta(way * n)).weekday() < 5]
        assert [Span(n, "working day").after(start, way) for n in range(1, 16)] == [(d,) for d in days[:15]]


def test_the_number_of_an_item_after_the_is_still_that_item():
    assert brief("2 yes. Hold the 2") == "2:held"
