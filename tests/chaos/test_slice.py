"""A short, seeded slice of scripts/chaos."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.chaos.run import run
from tests.chaos.sites import Embedded, Production

SEED = 1


@pytest.mark.timeout(900)  # the run gives up by itself when nothing moves, and says why
def test_real_faults_under_load_break_no_promise(tmp_path_factory):
    # Both at once, since each spends most of its time waiting for leases to end.
    with ThreadPoolExecutor(1) as pool:
        beside = pool.submit(run, Embedded(tmp_path_factory.mktemp("embedded"), SEED), 60, 2)
        production = run(Production(tmp_path_factory.mktemp("production"), SEED), 140, 6)
    embedded = beside.result()

    for report in (production, embedded):
        assert {name: cases for name, cases in report["violations"].items() if cases} == {}
        assert {"lost_response", "lost_request", "pending"} <= report["provider faults"].keys()
    assert production["webhooks"] > 0
    assert (production["operations"], production["process faults"]) == (140, 6)
    assert (embedded["operations"], embedded["faults"]) == (60, {"kill_bot": 1, "kill_run": 1})
