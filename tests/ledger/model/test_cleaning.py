"""The quick test may fail what is clean, and must never pass what is not."""

from hypothesis import example, given
from hypothesis import strategies as st

from trueup.cleaning import MAX_DEPTH, MAX_TEXT, MAX_TOTAL, Cleaner, is_clean

TEXTS = st.text("a\u00e9\x00\ud800\udfff", max_size=3) | st.text("a\u00e9", max_size=3)
LEAVES = (
    TEXTS | st.none() | st.booleans() | st.floats() | st.sampled_from([1, 2**64 - 1, 2**64, -(2**64), b"a"])
)
VALUES = st.recursive(
    LEAVES,
    lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(TEXTS | st.integers(), inner),
    max_leaves=4,
)


@given(VALUES, st.integers(0, MAX_DEPTH + 2))
@example("a" * (MAX_TEXT + 1), 0)
@example({"a" * (MAX_TEXT + 1): 1}, 0)
@example([None] * MAX_TOTAL, 0)
@example([], MAX_DEPTH)
def test_what_passes_the_quick_test_would_not_be_changed(value, depth):
    for _ in range(depth):
        value = [value]
    cleaner = Cleaner()
    kept = cleaner.json(value)
    assert not is_clean([value]) or (kept == value and not cleaner.changed)


def test_the_usual_answer_passes():
    assert is_clean([{"id": "re_1", "amount": 1200, "live": False, "tags": ["caf\u00e9", None]}])
