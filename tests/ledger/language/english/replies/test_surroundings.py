"""What stands around the answers: small talk, signatures, qualifiers, and sheer bulk."""

import pytest

from ledger.language.english.replies.reply import read_reply
from tests.ledger.language.english.replies.lists import SHEET, TODAY, brief

QUALIFIERS = """Hold fire|Audit first|Cash permitting|Belay that|For discussion|Provisional|Sleep on it
|Finance To Countersign|Without Prejudice|Pay Half|Travel Only|Store Credit|In Installments|Over the weekend
|Following the meeting|I'm still working|Happy to discuss|Have a think|I was too quick|Overruled|Unsend"""
PLACES = [
    "{}.\n1 yes",
    "1 yes, {}",
    "1 yes. Thanks, {}",
    "1 yes\nThanks\n{}",
    "1 yes\n--\nHelen Moss\nCFO\n{}",
]


@pytest.mark.parametrize("place", PLACES)
def test_a_qualifier_passes_for_neither_small_talk_nor_a_name(place):
    for qualifier in map(str.strip, QUALIFIERS.split("|")):
        assert not read_reply(place.format(qualifier), SHEET, TODAY).answers, qualifier


def test_small_talk_hides_neither_the_answers_nor_what_qualifies_them():
    reply = "Morning! Sorry for the delay, was travelling. 1 yes, 2 no. Boarding now."
    assert brief(reply) == "1=yes 2=no"
    assert not read_reply(f"{reply} But hold everything", SHEET, TODAY).answers


def test_what_may_be_our_own_line_cut_short_is_asked():
    assert brief("1. Approve") == "1:ask"
    assert brief("1. Approve\n2. Reject") == "1=yes 2=no"


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Hi,\n\uff11. Yes  IF José agrees — café first…", "Yes IF José agrees — café first…"),
        ("<p>2 no. 1 only if René &amp; Co agree</p>", "only if René & Co agree"),
        ("> 1. Approve a $120.00 refund…\nAsk Zoë (Legal)", "Ask Zoë (Legal)"),
    ],
)
def test_a_note_is_the_persons_own_words(text, note):
    assert read_reply(text, SHEET, TODAY).notes[1] == note


@pytest.mark.parametrize(
    "bulk", ["1 yes, " * 5000, "1 yes\n" * 5000, "1 yes" + "\n" * 5000 + "if it is due"], ids=len
)
def test_more_than_a_person_would_write_gives_no_answer(bulk):
    reading = read_reply(bulk, SHEET, TODAY)
    assert reading.asks
    assert not reading.answers


def test_a_long_quoted_history_does_not_count_as_bulk():
    assert brief("1 yes\n\n" + "> an older message\n" * 5000) == "1=yes"
