"""Banners, footers and signatures around the answers. The wordings are model-written."""

import textwrap

import pytest

from ledger.language.english.replies.quotes import own_words
from ledger.language.english.replies.reply import read_reply
from ledger.language.english.replies.signature import strip_greeting_and_signature
from tests.ledger.language.english.replies.lists import ITEMS, SHEET, TODAY, brief, sheet_of

BANNERS = [
    "CAUTION: This email originated from outside of the organization. Do not click links or open attachments "
    "unless you recognize the sender and know the content is safe.",
    "[EXTERNAL]",
    "This message came from outside Northwind. Remain on your guard.",
    "*** EXTERNAL EMAIL ***",
    "You don't often get email from dana@example.com. Learn why this is important<https://aka.ms/Learn>",
    "[Some people who received this message don't often get email from d.o@example.com. Learn why this is "
    "important at https://aka.ms/Learn ]",
    "⚠️ External sender. Think before you click!",
    "WARNING - This message came from outside Northwind. If it looks suspicious, report it to the Help Desk.",
    "External Email: Use caution when opening attachments, clicking links, or responding to this email.",
    "ATTENTION: This e-mail was sent from an external source. Never give out your password or credentials.",
    "This Message Is From an Untrusted Sender\nYou have not previously corresponded with this sender.",
    "ZjQcmQRYFpfptBannerStart\nAnything that the firm chose\nZjQcmQRYFpfptBannerEnd",
    "==========\nNOTICE: EXTERNAL SENDER. VERIFY THE SENDER BEFORE OPENING LINKS.\n==========",
    "ACHTUNG: Diese E-Mail stammt von einem externen Absender. Klicken Sie nicht auf Links oder Anhänge.",
]
FOOTERS = [
    "This email and any files transmitted with it are confidential and intended solely for the use of the "
    "individual or entity to whom they are addressed. If you have received this email in error please notify "
    "the system manager.",
    "CONFIDENTIALITY NOTICE: The contents of this message may be legally privileged. If you are not the "
    "intended recipient, any disclosure, copying or action taken in reliance on it is prohibited. Please "
    "delete it and let the sender know.",
    "Any views or opinions presented are solely those of the author and do not necessarily represent those "
    "of Northwind Traders. The company accepts no liability for damage caused by any virus in this email.",
    "Northwind Ltd is registered in England and Wales, company no. 01234567. Registered office: 12 High "
    "Street, London, EC1A 1BB.",
    "This email has been checked for viruses by Avast antivirus software.\nwww.avast.com",
    "--\nThis message has been scanned for viruses and dangerous content by MailScanner, and is believed to "
    "be clean.",
    '--\nYou received this message because you are subscribed to the Google Groups "Ops" group.\nTo '
    "unsubscribe from this group and stop receiving emails from it, send an email to ops+leave@example.com.",
    "_______________\nOps mailing list\nops@lists.example.org\nhttps://lists.example.org/listinfo/ops",
    "🌳 Please consider the environment before printing this e-mail.",
    "Sent from my Huawei P30 phone",
    "Sent from my iPhone - apologies for any typos",
    "Sent with Proton Mail secure email.",
    "Get Outlook for Android<https://aka.ms/AAb9ysg>",
    "Sent using <@U0APP|Zapier>",
]
HIDDEN = [
    "Hold this until Monday.",
    "Do not act on this email.",
    "Please disregard this message.",
    "This email was sent in error.",
    "Only if the recipient has signed.",
    "This message is confidential and subject to board consent.",
    "This email is confidential until Legal has seen it.",
    "This email is confidential and not final.",
    "Check the attachment first.",
    "Do not use this.",
    "This is not authorised.",
    "This email is confidential, privileged and embargoed.",
    "This confidential email and its attachments still need the consent of the board.",
    "If you are not the intended recipient delete it, and ask Tom first.",
    "Nothing in this email constitutes approval.",
    "This message is unofficial.",
    "Please verify the recipient.",
    "The recipient looks suspicious.",
    "This message is a scam.",
    "Please review the attachment.",
    "Legal must see this email.",
    "PS wait for my call",
]


def wrapped(text, width):
    return "\n".join(
        part for line in text.split("\n") for part in textwrap.wrap(line, width, break_long_words=False)
    )


def left(text, *names):
    sheet = sheet_of(*ITEMS, names=names)
    return [line.text for line in strip_greeting_and_signature(own_words(text, sheet).lines, sheet)]


@pytest.mark.parametrize("width", [60, 72, 998])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_notice_is_not_the_reply(gap, width):
    for banner in BANNERS:
        assert left(wrapped(banner, width) + gap + "1 yes\n2 no") == ["1 yes", "2 no"], banner
        assert brief(wrapped(banner, width) + gap + "no", sheet_of(ITEMS[0])) == "1=no", banner
    for footer in FOOTERS:
        assert left("1 yes\n\nThanks,\nDana" + gap + wrapped(footer, max(width, 70))) == ["1 yes"], footer


@pytest.mark.parametrize("hidden", HIDDEN)
def test_what_the_person_put_in_a_notice_is_handed_on(hidden):
    for notice in BANNERS[:11] + FOOTERS:
        for text in (
            f"1 yes\n\n{notice}. {hidden}",
            f"1 yes\n{hidden}\n{notice}",
            f"{notice}\n{hidden}\n1 yes",
        ):
            assert hidden in " ".join(left(text)), text


def test_notices_in_the_quoted_history_cast_no_doubt():
    history = f"From: Assistant\nSent: today\n\n{BANNERS[0]}\n\n{SHEET.text}\n\n{FOOTERS[1]}"
    assert brief(f"{BANNERS[0]}\n\n1 yes\n\n{FOOTERS[0]}\n{history}") == "1=yes"


@pytest.mark.parametrize(
    "text",
    [
        "[EXTERNAL] 1 yes",
        "CAUTION: External email. 1 yes",
        f"1 yes. {FOOTERS[0]}",
        "1 yes Tha\nZjQcmQRYFpfptBannerStart\nExternal\nZjQcmQRYFpfptBannerEnd\n1 yes\nThanks",
    ],
)
def test_a_notice_may_share_a_line_with_the_answers(text):
    assert brief(text) == "1=yes"


def test_an_automatic_reply_with_a_footer_is_still_ignored():
    assert read_reply(f"This is an automated message.\n{FOOTERS[0]}", SHEET, TODAY).ignored


@pytest.mark.parametrize(
    ("sender", "signature"),
    [
        ("oluwaseun", "\nOluwaseun"),
        ("oluwaseun", "\nOlu"),
        ("oluwaseun", " - Oluwaseun"),
        ("oluwaseun", " thanks oluwaseun"),
        ("Oluwaseun Adeyemi", "\noluwaseun adeyemi"),
        ("o.adeyemi@corp.com", "\nOluwaseun"),
        ("oadeyemi@corp.com", "\nOluwaseun Adeyemi\nCorp"),
        ("U02AB3CD9", "\n\nOluwaseun"),
        ("cfo@corp.com", "\n\nNgozi"),
        ("vishal", "\nVishal Agarwal"),
        ("U02AB3CD9", "\nThanks,\nVishal"),
        ("U02AB3CD9", "\n\nHelen Fleming\nCFO"),
        ("dana", "\nD."),
        ("may", "\nMay"),
        ("robert", "\nThanks,\nBob"),
        ("robert", "\n\nИван Петров"),
        ("田中 太郎", "\n田中太郎"),
        ("प्रिया", "\nप्रिया"),
        ("U02AB3CD9", "\nRegards,\nمحمد علي"),
        ("U02AB3CD9", "\n\n张伟\nFinance Director\n📞 +86 10 5550 1234"),
        ("dana", "\n\nBest,\nDana\n\nDana van der Berg (she/her)\nHead of People & Culture | Northwind"),
    ],
)
def test_a_signature_is_known_by_the_senders_name_or_by_its_shape(sender, signature):
    assert left(f"1 yes{signature}", sender) == ["1 yes"]


@pytest.mark.parametrize(
    "line", ["Espera", "等一下", "Dana Declined", "Dana Pending", "Dana says later", "Dana?"]
)
def test_a_word_that_is_not_the_senders_name_is_handed_on(line):
    assert left(f"1 yes\n\n{line}", "dana") == ["1 yes", line]


def test_the_senders_name_can_still_be_an_answer():
    assert left("5 give to\nPriya", "priya") == ["5 give to", "Priya"]
    assert left("5 reassign - Priya", "priya") == ["5 reassign - Priya"]


def test_a_request_beside_a_notice_is_not_lost():
    request = "Please print the document for Mei."
    assert left(f"{BANNERS[0]}\n\n{request}\n1 yes") == [request, "1 yes"]
    assert left(f"1 yes\n{request}\n{FOOTERS[0]}") == ["1 yes", request]


@pytest.mark.parametrize(
    ("sender", "text"),
    [
        ("U02AB3CD9", "<@U0BOT12345> 1 :+1::skin-tone-4:"),
        ("o.adeyemi@example.com", f"{BANNERS[0]}\n\n1 yes\nOluwaseun\n\n{FOOTERS[1]}"),
    ],
    ids=["chat", "mail"],
)
def test_a_message_is_taken_as_it_arrived(lite, sender, text):
    ledger = lite.ledger
    ledger.cards.add({"key": "k", "decider": sender, "question": "Renew?", "options": [{"kind": "approve"}]})
    checkin = ledger.checkins.create(decider=sender, conversation="c")
    reply = ledger.checkins.reply(checkin.id, text, sender=sender, message_id="m")
    assert ([line.card.state for line in reply.lines], reply.checkin, reply.rest) == (["recorded"], None, "")
