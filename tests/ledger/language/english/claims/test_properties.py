from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.language import Fact
from ledger.language.english.claims.check import check_claims
from ledger.language.english.claims.sentences import drop
from ledger.model.states import Outcome

PIECES = (
    "I've |I |not |refunded |moved |has been |is now |task 7|$12.00|#4|to Sam|Friday|Feb 31|2026-13-45"
    "|99pm|Done|failed|all ٣ tasks|²|İ|ſun|and |if |, |. |? |:|\n|\n- |\n2. |**|\"|'|```|✅| "
)
drafts = st.lists(st.sampled_from(PIECES.split("|")) | st.text(max_size=4), max_size=30).map("".join)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | drafts,
    lambda inner: st.lists(inner),
    max_leaves=3,
)
records = st.dictionaries(st.sampled_from(["id", "amount", "currency", "due", "owner"]), values, max_size=3)
facts = st.builds(
    Fact,
    name=st.sampled_from(["stripe.refund", "tasks.reschedule", "getOrder", ""]),
    outcome=st.sampled_from(Outcome),
    this_turn=st.booleans(),
    requested=records,
    confirmed=records,
)


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(drafts, st.lists(facts, max_size=3))
def test_findings_are_ordered_spans_of_the_draft(draft: str, record: list[Fact]) -> None:
    findings, end = check_claims(draft, record), 0
    for finding in findings:
        assert end <= finding.start < finding.end <= len(draft)
        assert finding.text == draft[finding.start : finding.end] == finding.text.strip()
        end = finding.end
    assert check_claims(draft, record) == findings
    assert len(drop(draft, findings)) < len(draft) or not findings


@settings(derandomize=True, deadline=None, database=None)
@given(st.text())
def test_any_string_can_be_checked_and_cut(draft: str) -> None:
    assert len(drop(draft, check_claims(draft, []))) <= len(draft)
