from pathlib import Path

import pytest

from tests.ledger.language.english.replies.samples import beside, cases, taken


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).with_name("labelled").glob("*.txt")), ids=lambda p: p.stem
)
def test_takes_no_wrong_answer_and_nearly_every_clear_one(path):
    wrong, missed, clear = [], [], 0
    for reply, sheet, today, right in cases(path):
        found, needed = taken(reply, sheet, today), {answer for answer in right if answer[0] != "?"}
        wrong += [(reply, answer) for answer in found - {answer.lstrip("?") for answer in right}]
        missed += [(reply, answer) for answer in needed - found - beside(reply, sheet, today)]
        clear += len(needed)
    assert wrong == []
    assert len(missed) <= 0.04 * clear, missed
