"""`claims=`: the bot's model says what a draft claims, and the record says whether that is true."""

import asyncio
import json
import threading

import pytest

import trueup
from tests.support.api import PARAMS
from tests.support.world import ISSUED
from tests.trueup.test_contract import bot, turn_of  # noqa: F401
from trueup.claims import LONGEST_DRAFT, MOST_EXTRACTED

FALSE = "Ich habe Ihnen 120,00 $ erstattet."
DRAFT = f"Das tut mir leid. {FALSE} Kann ich sonst helfen?"
KEPT = "Das tut mir leid. Kann ich sonst helfen?"
NOTHING = "○ No changes made."
REFUNDED = {"sentence": FALSE, "kind": "done", "verb": "refunded", "amounts": ["120.00"]}


@pytest.fixture
def lite_turn(lite):
    return lambda **options: turn_of(lite.ledger, **options)


def test_a_german_claim_is_judged_against_the_record(bot):  # noqa: F811
    ledger, asked = bot(), []

    async def claims(request):
        asked.append(request)
        return f"```json\n{json.dumps({'claims': [REFUNDED]})}\n```"

    turn = turn_of(ledger, claims=claims)
    turn.submit("stripe.refund", PARAMS)
    checked, reply = turn.check(DRAFT), turn.reply(DRAFT)
    assert (reply.wording, reply.lines, reply.unchecked) == (KEPT, [f"✓ {ISSUED}"], False)
    assert [(each.kind, DRAFT[each.start : each.end]) for each in reply.findings] == [("wrong_amount", FALSE)]
    assert checked == trueup.Checked(reply.findings)
    assert json.loads(asked[0].prompt) == {"actions": ["stripe.refund"], "draft": DRAFT}
    assert ledger.saved_turn("c1", "m1").saved() == reply
    assert "".join(turn.stream(list(DRAFT))) == reply.text
    assert (turn.saved(), len(asked)) == (reply, 3)


def test_a_draft_that_nobody_could_read_is_marked_and_gets_its_line(bot):  # noqa: F811
    turn = turn_of(bot(), no_change_line="never", claims=lambda request: 1 / 0)
    reply = turn.reply(DRAFT)
    assert (reply.text, reply.unchecked, reply.findings) == (f"{DRAFT}\n\n{NOTHING}", True, [])
    assert (turn.saved(), turn.check(DRAFT).unchecked) == (reply, True)
    assert "".join(turn.stream([DRAFT])) == reply.text
    assert turn.saved().unchecked
    assert turn.for_claims(DRAFT).answer_schema == trueup.DraftClaims.model_json_schema()
    assert turn.reply("Guten Tag, wie kann ich helfen?", extracted=[]).lines == []
    assert not turn.saved().unchecked


@pytest.mark.parametrize(
    "rubbish",
    [
        None,
        "Sure, here you go",
        7,
        {},
        [REFUNDED | {"true": True}],
        [REFUNDED | {"amounts": ["120,00"]}],
        [REFUNDED | {"sentence": " "}],
        [REFUNDED | {"sentence": "\ud800"}],
        [REFUNDED | {"sentence": "I have refunded you $120."}],
        [REFUNDED] * (MOST_EXTRACTED + 1),
    ],
    ids=lambda each: ascii(each)[-40:],
)
def test_for_rubbish_the_grammar_stands_in(lite_turn, rubbish):
    turn = lite_turn(claims=lambda request: rubbish)
    assert (turn.reply(DRAFT).wording, turn.saved().unchecked) == (DRAFT, True)
    english = turn.reply("Sorry. I've refunded $12.00.")
    assert (english.wording, english.unchecked) == ("Sorry.", False)


def test_a_function_that_hangs_is_not_waited_for(lite_turn):
    release = threading.Event()
    try:
        assert lite_turn(claims=lambda request: release.wait(), claims_timeout=0.001).reply(DRAFT).unchecked
    finally:
        release.set()


def test_an_omission_lets_through_nothing_that_the_grammar_catches(lite_turn):
    assert lite_turn(claims=lambda request: []).reply("Sorry. I've refunded $12.00.").wording == "Sorry."


def test_a_long_draft_is_not_sent_to_the_model(lite_turn):
    turn = lite_turn(claims=lambda request: [])
    assert turn.reply(DRAFT + " " * LONGEST_DRAFT).unchecked
    assert (turn.for_claims(" "), turn.reply().unchecked) == (None, False)


def test_an_async_function_runs_on_the_loop_that_awaits_the_reply(lite):
    loops = []

    async def claims(request):
        loops.append(asyncio.get_running_loop())
        return [REFUNDED]

    async def main():
        turn = await turn_of(lite.ledger.aio, claims=claims)
        assert (await turn.reply(DRAFT)).wording == KEPT
        assert "".join([each async for each in turn.stream([DRAFT])]) == f"{KEPT}\n\n{NOTHING}"
        assert loops == [asyncio.get_running_loop()] * 2

    asyncio.run(main())


@pytest.mark.parametrize("options", [{"claims": []}, {"claims_timeout": 0}, {"claims_timeout": "5"}])
def test_wrong_options_are_refused(lite_turn, options):
    with pytest.raises(trueup.InvalidRequest, match="claims"):
        lite_turn(**options)


def test_a_denial_shows_the_earlier_receipt_again(lite, lite_turn):
    lite_turn().submit("stripe.refund", PARAMS)
    denial = {"sentence": "Es wurde nie erstattet.", "kind": "retracted", "verb": "refunded"}
    reply = lite_turn(message_id="m2", claims=lambda request: [denial]).reply(denial["sentence"])
    assert reply.text == f"✓ {ISSUED}"


def test_the_mark_is_no_dropped_sentence_in_the_reports(lite, lite_turn):
    lite_turn().reply(DRAFT)
    assert lite.ledger.admin.explain_turn("c1", "m1").findings == []
