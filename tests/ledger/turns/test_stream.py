"""A streamed reply lets each sentence go once it is checked, and never sooner."""

import asyncio

import pytest

from ledger import InvalidRequest
from tests.support.world import UNCONFIRMED
from trueup.streaming import ReplyStream

DRAFTS = [
    "Sorry about that. I've refunded $12.00 to your card. Anything else?",
    "I've refunded you. Here are the details:\n\n- Amount: $12.00\n- Card: Visa\n\nAnything else?",
    "Hello.\n\nHere is what I did:\n1. Refunded $12.00\n2. Read your note\n\nBye now.",
    "Thanks, Dr. Lee. We open at 9 a.m. on Jan. 8. I have refunded you! 🎉 See you.",
    "Use this:\n```\nI refunded you. Done.\n```\n> I refunded you.\nThat is all.",
    "Fine. > I've refunded you. ``` I've refunded you.",
    "## Summary\n- Refunded $12.00\n\n✓ All is well. ",
    "I've refunded you",
    "",
]


def chunks(text, size):
    return [text[start : start + size] for start in range(0, len(text), size)]


@pytest.mark.parametrize("size", [1, 7, 1000])
def test_the_pieces_are_the_reply_that_is_saved_and_the_one_that_reply_gives(lite, size):
    lite.sandbox.script("disconnect")
    lite.refund()
    for number, draft in enumerate(DRAFTS):
        turn = lite.turn(f"m{number}")
        streamed, saved = "".join(turn.stream(chunks(draft, size))), turn.saved()
        assert streamed == saved.text
        assert streamed.endswith(UNCONFIRMED)
        assert [draft[each.start : each.end] for each in saved.findings] == [
            each.text for each in saved.findings
        ]
        assert streamed.split() == turn.reply(draft).text.split()


def test_a_sentence_goes_before_the_next_is_asked_for(lite):
    reply = ReplyStream(lite.turn())
    assert [reply.add(each) for each in ("Hello", " there. ", None, "I've refunded", " you. ", "Bye. ")] == [
        "",
        "Hello there.",
        "",
        "",
        "",
        " Bye.",
    ]
    assert reply.end() == "\n\n○ No changes made."


def test_a_message_before_a_tool_call_is_checked_and_is_not_the_reply(lite):
    turn = lite.turn()
    reply = ReplyStream(turn)
    assert reply.add("One moment. I've refunded you.") + reply.end(receipts=False) == "One moment."
    assert turn.saved().wording == ""


def test_a_long_list_is_offered_a_bounded_number_of_times(lite, monkeypatch):
    turn, offered = lite.turn(), []
    check = turn.check_part
    monkeypatch.setattr(
        turn, "check_part", lambda held, **options: offered.append(len(held)) or check(held, **options)
    )
    lines = ["- An apple a day.\n"] * 5000
    assert "".join(turn.stream(lines)).count("apple") == 5000
    assert sum(offered) < 10 * len("".join(lines))


@pytest.mark.parametrize("bad", [[b"bytes"], ["x" * 150_000] * 2])
def test_what_is_no_draft_is_refused(lite, bad):
    with pytest.raises(InvalidRequest, match="draft must be text"):
        list(lite.turn().stream(bad))


def test_it_can_be_awaited(lite):
    async def tokens():
        for each in chunks(DRAFTS[0], 5):
            yield each

    async def main():
        turn = await lite.ledger.aio.turn(
            conversation="c", message_id="m", actor="a", text="", no_change_line="never"
        )
        return [each async for each in turn.stream(tokens())]

    assert asyncio.run(main()) == ["Sorry about that.", " Anything else?"]
