import pytest

from ledger.language import ClaimFinding
from ledger.language.english.claims.check import check_claims
from ledger.language.english.claims.sentences import drop


@pytest.mark.parametrize(
    ("draft", "left"),
    [
        ("Nothing to  drop.\n", "Nothing to  drop.\n"),
        ("Done!", ""),
        ("Thanks. I've cancelled it. Anything else?", "Thanks. Anything else?"),
        ("Hello.\n\nI've cancelled it.\n\nBye.", "Hello.\n\nBye."),
        ("**Done! Have a good day.**", "Have a good day."),
        ("Your booking has been updated:\n\n- Seat: 4A\n  - Window\n- Bags: 2\n\nBye.", "Bye."),
        ("Thanks. I've booked it. Here are the details:\n- Seat: 4A\n\nBye.", "Thanks.\n\nBye."),
        ("I've booked it.\n\nHere are the details:\n- Seat: 4A\n\nBye.", "Bye."),
        ("Hi.\n\n### Refund processed\n- Card: Visa\n\nBye.", "Hi.\n\nBye."),
        ("1. I found it.\n2. I closed it.\n   - At noon\n3. Call us.", "1. I found it.\n2. Call us."),
        ("Here is what I did:\n- Closed the ticket\n- Emailed Sam\n\nBye.", "Bye."),
        ("Notes:\n- I found it.\n- I closed it.", "Notes:\n- I found it."),
        ("I closed it.\n\nYou can:\n- Wait\n- Call", "You can:\n- Wait\n- Call"),
        ("I closed it.\n\n```\n  3. a\n7. b\n```", "```\n  3. a\n7. b\n```"),
    ],
)
def test_what_is_left_is_tidy(draft: str, left: str) -> None:
    assert drop(draft, check_claims(draft, [])) == left


def test_a_span_outside_the_draft_is_ignored() -> None:
    assert drop("Hello.", [ClaimFinding("unsupported", 3, 99, "")]) == "Hello."
