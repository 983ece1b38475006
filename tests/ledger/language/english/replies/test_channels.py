"""What chat adds to a reply is not the reply. What the person put among it still is."""

from dataclasses import replace

import pytest

from ledger.language.channel import typed_lines
from ledger.language.english.replies.quotes import own_words
from ledger.language.english.replies.reply import read_reply
from tests.ledger.language.english.replies.lists import ITEMS, SHEET, TODAY, brief, sheet_of

TEAMS_REPLY = (
    '<blockquote itemscope itemtype="http://schema.skype.com/Reply" itemid="17"><strong itemprop="mri">Bot'
    '</strong><p itemprop="preview">Check-in K7: decisions are waiting for you. 1. Approve a $1</p>'
    "</blockquote>"
)
ADDRESSED = [
    "<@U0BOT12345> {}",
    "<@U0BOT12345|trueup>: {}",
    "<@U0BOT12345>{}",
    "{} <@U0BOT12345>",
    "{}. Thanks <@U0BOT12345>!",
    "{}\n<@U0BOT12345>",
    "Hi <@U0BOT12345>, {}",
    "hey <@U0BOT12345> {} :pray::skin-tone-4:",
    "<@U0BOT12345>\n{}",
    "<@!80351110224678912> {}",
    "<@&165511591545143296> {} (edited)",
    "<users/1234567890> {}",
    "<at>Trueup</at> {}",
    '<p><at id="0">Acme</at>&nbsp;<at id="1">Bot</at>&nbsp;{}</p>',
    '<div><span itemscope itemtype="http://schema.skype.com/Mention" itemid="0">Ops 2</span> {}</div>',
    TEAMS_REPLY + "\n<p><at>Acme Assistant</at> {}</p>",
    '<attachment id="17"></attachment>{}',
    '<quoted messageId="17"/> {}',
    "@Bot {}",
    "@trueup_bot, {}",
    "@Acme Finance Bot {}",
    "/reply@trueup_bot {}",
    "@15550100123 {} <This message was edited>",
    "@\u2068Acme Helper\u2069 {}",
    "&gt; decisions are waiting for you\n<@U0BOT12345> *{}*",
    "<@U0BOT12345> ```{}```",
    "<@U0BOT12345> _*{}*_",
    "<html><head><style>p {{}}</style><!--[if mso]><xml><o:a>96</o:a></xml><![endif]--></head>"
    '<body><div style="display:none">1 no</div><p>{}<o:p></o:p></p></body></html>',
]


@pytest.mark.parametrize("frame", ADDRESSED)
def test_the_answers_are_read_as_if_they_had_come_bare(frame):
    assert brief(frame.format("1 yes, 2 no")) == "1=yes 2=no"
    assert brief(frame.format("approve 1")) == "1=yes"
    assert brief(frame.format("yes"), sheet_of(ITEMS[0])) == "1=yes"
    assert not read_reply(frame.format("1 yes if finance agrees"), SHEET, TODAY).answers


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 :+1::skin-tone-3: 2 :x:", "1=yes 2=no"),
        (":one: :white_check_mark: :two: :thumbsdown_tone2:", "1=yes 2=no"),
        ("1 :ok: 4 :b:", "1=yes 4=Downtown"),
        ('<p>1 <emoji id="yes" alt="👍" title="Yes"></emoji></p>', "1=yes"),
        ("1 <:approved:216154654256398347>", "1=yes"),
        ("1 &amp; 2 `approved`", "1=yes 2=yes"),
        ("3 move to _Oct 30_ <@U0BOT12345>", "3=10-30"),
        ("3 move to <!date^1793318400^{date}|Oct 30>", "3=10-30"),
        ("1 approve <https://shop.example/orders/2|order 4417>", "1=yes"),
        ("<@U0BOT12345> 1 yes\n<@U0BOT12345> 2 no", "1=yes 2=no"),
        ("<!here> <@U0BOT12345> <@U0TOM> 1 yes", "1=yes"),
        ("3 push by 2 days <@U0BOT12345>", "3=10-17"),
        ("Sorry for the delay <@U0BOT12345>: 1 yes", "1=yes"),
        ("/approve@trueup_bot 1", "1=yes"),
        ("<html><body><p>3 move to Oct\n30</p></body></html>", "3=10-30"),
    ],
)
def test_reads_what_the_person_saw(text, expected):
    assert brief(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "<@U0BOT12345> 1 yes if <@U0TOM> agrees",
        "1 yes pending <@U0TOM>",
        "1 approved by <@U0TOM>",
        "<@U0BOT12345> <@U0TOM> approve 1",
        "<@U0BOT12345> <@U0TOM> approved 1",
        "<@U0PRIYA|priya> please approve 1",
        "<!here> can you approve 1",
        "@Bot Tom approved 1",
        "@Bot Maybe 1 yes",
        "1 ok <@U0TOM>?",
        "1 yes <i mean no>",
        "<p>1 yes <if Tom agrees></p>",
        "1 ~yes~",
        "1 ~~yes~~",
        "1 yes :raised_hand:",
        "1 yes :thinking_face:",
        "1 yes <https://example.com|once this is signed>",
        "&gt;&gt;&gt; Tom said\n1 yes",
        "/cancel@trueup_bot 1 yes",
    ],
)
def test_a_mention_or_a_mark_that_means_something_stops_the_answer(text):
    assert not read_reply(text, SHEET, TODAY).answers


@pytest.mark.parametrize(
    ("text", "handed_on"),
    [
        ("<@U0BOT> 5 give to <@U0PRIYA>", "5 give to @U0PRIYA"),
        ("5 <@U0PRIYA|priya>", "5 @priya"),
        ("5 ask <@U0TOM|tommy> to decide", "5 ask @U0TOM to decide"),
        ("<at>Bot</at> 5 to <at>Priya Nair</at>", "5 to @Priya_Nair"),
        ("<at>Priya Nair</at> can take 5", "@Priya_Nair can take 5"),
        ("5 to [Priya](tg://user?id=42)", "5 to @Priya"),
        ("<@U0BOT> 1 yes, tell <!subteam^S1|@finance> in <#C1|ops>", "1 yes, tell @finance in #ops"),
        ("<@U0PRIYA>", "@U0PRIYA"),
    ],
)
def test_any_other_mention_is_handed_on_as_one_token(text, handed_on):
    sheet = sheet_of(*(replace(item, delegates=("U0TOM",)) for item in ITEMS))
    assert [line.text for line in own_words(text, sheet).lines] == [handed_on]


def test_plain_text_is_left_as_it_is():
    text = "3 Friday 10:30:00 @3pm, 2 * 3 * 4, a_b_c, x < y > z, dana@example.com, yes*"
    assert typed_lines(text) == [text]


HOSTILE = (
    "<@|<@a|<!|<!--|<p><!--|<at>|<p style='display:none'>|[|[a](http://|<http://|*a |_|:a|:x:|@a |@a.|/a|a."
)
HOSTILE += (
    "|\u2068@|the sender |If the sender, |pfptBannerStart\npfptBannerEnd\n|Sent from a |Thanks, A |a-|a@|www."
)


@pytest.mark.parametrize("unit", HOSTILE.split("|"), ids=ascii)
def test_a_large_hostile_message_is_read(unit):
    line = unit * (9000 // len(unit.encode()))
    assert not read_reply("\n".join([line] * 10), SHEET, TODAY).answers
