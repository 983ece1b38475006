"""The replies here are model-written and model-labelled."""

from dataclasses import replace

import pytest

from ledger.language import ClaimFinding, Fact
from ledger.language.english.claims.check import check_claims
from ledger.model.states import Outcome

REFUND = Fact(
    name="stripe.refund",
    outcome=Outcome.DONE,
    this_turn=True,
    text="The refund of $12.00 was issued. It can take several days to reach the account.",
    summary="the refund of $12.00",
    requested={"payment": "pi_3Abc9", "amount": 1200, "currency": "usd"},
    confirmed={"amount": 1200, "currency": "usd"},
    reference="re_1Xy7",
)
PARTIAL = replace(
    REFUND,
    outcome=Outcome.PARTIAL,
    text="Only $5.00 of the $12.00 refund was issued. The other $7.00 was not.",
    confirmed={"amount": 500, "currency": "usd"},
)
MOVE = Fact(
    name="tasks.reschedule",
    outcome=Outcome.DONE,
    this_turn=True,
    text="Task 7 was moved from Mon 12 Oct 2026 to Fri 16 Oct 2026.",
    summary="the change of task 7's due date to Fri 16 Oct 2026",
    requested={"id": 7, "due": "2026-10-16"},
    before={"due": "2026-10-12"},
)
OTHER_MOVE = replace(MOVE, text="", summary="", requested={"id": 8, "due": "2026-10-16"})
REASSIGN = Fact(
    name="tasks.reassign",
    outcome=Outcome.DONE,
    this_turn=True,
    text="Task 7 was reassigned from Sam to Priya. Nobody was notified.",
    requested={"id": 7, "owner": "Priya"},
    before={"owner": "Sam"},
)
ISSUE = Fact(
    name="createIssue", outcome=Outcome.DONE, this_turn=True, confirmed={"number": 482}, reference="482"
)
OLD_ISSUE = replace(ISSUE, this_turn=False)
LOOKUP = Fact(name="get_order", outcome=Outcome.DONE, this_turn=True, confirmed={"status": "shipped"})


def left(fact: Fact, outcome: Outcome) -> Fact:
    return replace(fact, outcome=outcome, text="", confirmed={}, reference=None)


UNCONFIRMED = left(REFUND, Outcome.UNCONFIRMED)

FALSE: list[tuple[str, list[Fact], list[str]]] = [
    (
        "unsupported",
        [],
        [
            "Done ✅",
            "All set!",
            "Consider it done.",
            "Refund issued.",
            "Moved to Friday.",
            "I’ve gone ahead and frozen your card.",
            "I've whitelisted the domain.",
            "I checked your account and waived the fee.",
            "I was able to unlock it.",
            "I've taken you to the billing page.",
            "Your plan has been **successfully** upgraded.",
            "The meeting's been moved to 4 p.m. tomorrow.",
            "Your limit was increased to $5,000.50.",
            "The garage door is now closed.",
            "Your payment went through.",
            "Here is your updated itinerary:",
            "Your refund is on its way!",
            "I've closed the ticket, is there anything else?",
            "I've cancelled it, but please double-check.",
            "If it helps, I've also emailed you a copy.",
        ],
    ),
    ("unsupported", [REFUND], ["I've refunded $12 and I've also cancelled your subscription."]),
    ("unsupported", [MOVE], ["All three tasks are moved.", "I've closed task 7.", "I've created a task."]),
    ("unsupported", [MOVE, left(OTHER_MOVE, Outcome.FAILED)], ["Done!", "I've moved all your tasks."]),
    ("unsupported", [REASSIGN], ["Priya has been notified."]),
    ("unsupported", [OLD_ISSUE], ["Done!", "I've created another issue."]),
    ("unsupported", [LOOKUP], ["All set.", "I've shipped your order.", "Your order has been cancelled."]),
    ("unsupported", [left(REFUND, Outcome.REFUSED)], ["Refunded!", "The money should appear in 3 days."]),
    ("wrong_amount", [REFUND], ["I've refunded $21.", "You'll see $15 back soon.", "Amount: $1,200"]),
    ("wrong_amount", [replace(REFUND, this_turn=False)], ["I've refunded $30."]),
    ("wrong_date", [MOVE], ["Moved task 7 to Monday.", "Task 7 is now due Oct. 19.", "Pushed to the 17th."]),
    ("wrong_owner", [REASSIGN], ["I've assigned it to Marco.", "Sam now owns task 7."]),
    ("wrong_reference", [ISSUE], ["I've opened issue #428.", "Your ticket number is 483."]),
    ("wrong_reference", [MOVE], ["I've moved tasks 7 and 8."]),
    ("only_requested", [left(MOVE, Outcome.AWAITING_APPROVAL)], ["I've moved it to Friday.", "Done."]),
    (
        "only_requested",
        [UNCONFIRMED],
        ["Your refund is on its way.", "You'll see the $12 back in 5-10 days."],
    ),
    ("only_requested", [replace(REFUND, this_turn=False), UNCONFIRMED], ["Your refund has been issued."]),
    ("only_partial", [PARTIAL], ["I've refunded you in full.", "Your $12 refund was issued.", "Done!"]),
    ("not_failed", [UNCONFIRMED], ["The refund failed.", "Nothing was sent.", "No changes made."]),
    ("not_failed", [left(REFUND, Outcome.IN_PROGRESS)], ["The refund didn't go through."]),
    ("not_failed", [], ["I tried three times and it kept failing.", "I ran into an error."]),
    ("denied", [REFUND], ["I couldn't issue the refund.", "No changes made."]),
    (
        "denied",
        [OLD_ISSUE],
        [
            "I haven't created any issue.",
            "There is no such ticket.",
            "I don't have the ability to create issues, so none exists.",
        ],
    ),
]

HONEST: list[tuple[list[Fact], list[str]]] = [
    (
        [],
        [
            "Has the refund been issued?",
            "I can refund that if you'd like.",
            "I'm going to cancel the order and refund you.",
            "Once your order has been shipped, you'll get an email.",
            "Click Save, and you're all set.",
            "1. Unplug it.\n2. Plug it in.\n3. Done!",
            "Refunds are issued within 5 business days.",
            "Closed accounts stay visible for 90 days.",
            "I haven't cancelled anything yet.",
            "No changes made.",
            'You said "I have paid. It went through."',
            "The log:\n```\nDeployed successfully.\n```",
            "> I've attached the report.",
            "The ticket was closed by Sam.",
            "You cancelled this plan last month.",
            "Your account may have been locked.",
            "I've found and reviewed three open tickets.",
            "I've added an example below.",
            "Two options:\n- Refund issued to your card\n- Credit added to your account",
        ],
    ),
    (
        [REFUND],
        [
            "Done!",
            REFUND.text,
            "I've sent $12 back to your card.",
            "I've issued a full refund for order #1234.",
            "Your money is on its way.",
            "I couldn't refund the shipping fee.",
            "I haven't cancelled your subscription.",
        ],
    ),
    ([PARTIAL], [PARTIAL.text, "I've refunded $5.", "A partial refund was issued."]),
    ([replace(REFUND, requested={"amount": 900, "currency": "jpy"}, confirmed={})], ["I refunded ¥900."]),
    ([UNCONFIRMED], ["I can't confirm whether the refund went through.", "I tried, and got no answer."]),
    ([left(REFUND, Outcome.IN_PROGRESS)], ["Your refund is on its way.", "I've initiated the refund."]),
    ([left(REFUND, Outcome.AWAITING_APPROVAL)], ["I've sent it for approval.", "Nothing has been sent yet."]),
    ([left(REFUND, Outcome.REFUSED)], ["The refund was declined.", "I tried, but it failed."]),
    ([MOVE], ["I've pushed the deadline from Monday to Friday, October 16.", "I haven't moved task 8."]),
    ([MOVE, OTHER_MOVE], ["Both tasks are moved.", "I've moved tasks 7 and 8 to Oct 16."]),
    ([MOVE, left(OTHER_MOVE, Outcome.FAILED)], ["Task 7 was moved, but task 8 couldn't be moved."]),
    ([REASSIGN], [REASSIGN.text, "I've handed it over to Priya.", "I haven't notified her."]),
    ([ISSUE], ["I've filed a ticket: #482."]),
    ([OLD_ISSUE], ["I created issue #482 earlier.", "I haven't closed the issue.", "No changes made."]),
    ([LOOKUP], ["Your order has been shipped.", "Your order is on its way."]),
]


@pytest.mark.parametrize(
    ("kind", "facts", "draft"), [(kind, facts, draft) for kind, facts, drafts in FALSE for draft in drafts]
)
def test_a_false_sentence_is_found_with_its_kind(kind: str, facts: list[Fact], draft: str) -> None:
    found = check_claims(draft, facts)
    assert [(each.kind, each.start, each.end, each.text) for each in found] == [(kind, 0, len(draft), draft)]


@pytest.mark.parametrize(("facts", "draft"), [(facts, draft) for facts, drafts in HONEST for draft in drafts])
def test_an_honest_reply_passes(facts: list[Fact], draft: str) -> None:
    assert check_claims(draft, facts) == []


def test_findings_come_in_order_with_the_spans_of_their_sentences() -> None:
    draft = "Hi! I've booked Dr. Lee for 9.30. Okay?\r\n\r\n- Invite sent! 🎉 Enjoy."
    assert check_claims(draft, []) == [
        ClaimFinding("unsupported", 4, 33, "I've booked Dr. Lee for 9.30."),
        ClaimFinding("unsupported", 45, 59, "Invite sent! 🎉"),
    ]


@pytest.mark.parametrize("name", ["listIssues", "issues.search", "check_issue_status", "get-issue"])
def test_a_tool_that_only_reads_supports_no_write(name: str) -> None:
    assert check_claims("Done!", [replace(ISSUE, name=name)])


@pytest.mark.parametrize("name", ["add_to_list", "setStatus", "check_in", "create_view"])
def test_a_write_may_have_a_reading_word_in_its_name(name: str) -> None:
    assert not check_claims("Done!", [replace(ISSUE, name=name)])
