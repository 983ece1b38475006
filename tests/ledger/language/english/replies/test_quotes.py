import textwrap

import pytest

from ledger.language.english.replies.quotes import own_words
from ledger.language.english.replies.reply import read_reply
from tests.ledger.language.english.replies.lists import ITEMS, SHEET, TODAY, brief, sheet_of

STYLES = {
    "bare": ("", ""),
    "marked": ("", "> "),
    "nested": ("", " > > "),
    "indented": ("", "\t"),
    "wrapped header": ("On Wed, 14 Oct 2026 at 09:00, Assistant\n<bot@example.com> wrote:\n", "> "),
    "fields": ("________________\nFrom: Assistant\nSent: Wednesday\nTo: Dana\nSubject: Check-in\n\n", ""),
    "original": ("-----Original Message-----\nFrom: Assistant\n\n", ""),
    "German": ("Am 14.10.2026 um 09:00 schrieb Assistant <bot@example.com>:\n", "> "),
    "French": ("Le 14 oct. 2026 à 09:00, Assistant a écrit :\n", ""),
}


def quote(sheet, style, width):
    header, mark = STYLES[style]
    lines = [part for line in sheet.text.split("\n") for part in textwrap.wrap(line, width) or [""]]
    return header + "\r\n".join(mark + line for line in lines)


@pytest.mark.parametrize("width", [15, 30, 72, 200])
@pytest.mark.parametrize("style", STYLES)
def test_an_echo_gives_nothing_and_hides_nothing(style, width):
    for sheet in (SHEET, *map(sheet_of, ITEMS)):
        assert not read_reply(quote(sheet, style, width), sheet, TODAY).answers
    assert brief("2 no\n\n" + quote(SHEET, style, width)) == "2=no"


@pytest.mark.parametrize("sheet", [SHEET, *map(sheet_of, ITEMS)])
def test_any_run_of_five_words_or_more_gives_nothing(sheet):
    said = sheet.text.split(" ")
    for start in range(len(said)):
        for end in range(start + 5, min(start + 30, len(said))):
            part = " ".join(said[start:end])
            assert len(part.split()) < 5 or not read_reply(part, sheet, TODAY).answers, part


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("> 1. Approve a $120.00 refund…\nyes\n> 2. Renew the analytics…\nno", "1=yes 2=no"),
        ("1. Approve a $120.00 refund on order 4417? No\n4. Offsite venue - B", "1=no 4=Downtown"),
        ("> 2. Renew the analytics subscription? yes", "2=yes"),
        ("From: Assistant\nSent: today\n\n4. Offsite venue\nA", "4=Lakeside"),
        ("yes\n> 1. Approve a $120.00 refund…\nno\n> 2. Renew the analytics…", "1:ask"),
        ("> 1. Approve a $120.00 refund…\n> 2. Renew the analytics…\nyes", "ask"),
        ("> 1. Approve the new laptop?\nyes", "ask"),
        ("2 no\nFrom: Dana\nSent: Monday\n\n1 yes", "2=no"),
        ("1 yes\nFrom: Assistant\nSent: today\n\nCheck-in K7\n\nPS hold that", "1:ask"),
        ("<p>1&nbsp;no</p><blockquote><p>2 yes</p></blockquote>", "1=no"),
        ("<ol><li>no</li><li><b>yes</b></li></ol>", "1=no 2=yes"),
        ('"1. Approve a $120.00 refund on order 4417"', "ignored"),
        ("Re: 3. Q4 plan, due Thu 15 Oct", "ignored"),
        ("2 no 1. Approve a $120.00 refund on order 4417", "1:ask 2=no"),
        ("<p>1 <s>yes</s></p>", "1:ask"),
    ],
)
def test_tells_inline_answers_from_quoted_words(text, expected):
    assert brief(text) == expected


@pytest.mark.parametrize(
    ("text", "own"),
    [
        ("Renew the analytics subscription", "Renew the analytics subscription"),
        (
            "renew the analytics subscription, and 3 is done",
            "renew the analytics subscription, and 3 is done",
        ),
        ("Renew the analytics subscription, no", "no"),
        ("Renew the analytics subscription - too dear", "- too dear"),
        ("Renew the analytics subscription\n\nno", "no"),
        ("Renew the analytics subscription?", ""),
        ("> Renew the analytics subscription", ""),
    ],
)
def test_our_question_said_as_an_order_is_the_persons_own(text, own):
    assert "".join(line.text for line in own_words(text, SHEET).lines) == own
