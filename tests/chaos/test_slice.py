"""A short, seeded slice of scripts/chaos."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.chaos.run import run
from tests.chaos.sites import Embedded, Production

SEED = 1


class SmallProduction(Production):
    bots, workers, beats, warm = 1, 2, 1, True


class SmallEmbedded(Embedded):
    bots, warm = 1, True


FAULTS = [
    ("freeze_worker", "worker-0"),
    ("silence_in_transaction", "postgres"),
    ("kill_gateway_after_write", "gateway"),
    ("kill_worker", "worker-1"),
    ("kill_server", "server"),
    ("kill_bot", "bot-0"),
    ("restart_redis_thrice", "redis"),
    ("crash_postgres", "postgres"),
]
RUNS = [
    (SmallProduction, 80, FAULTS),
    (SmallProduction, 20, [("fail_over", "everything")]),
    (SmallEmbedded, 40, [("kill_run", "run"), ("kill_bot", "bot-0")]),
]


@pytest.mark.timeout(0)  # a run gives up by itself when nothing moves, and says why
def test_real_faults_under_load_break_no_promise(tmp_path_factory):
    sites = [kind(tmp_path_factory.mktemp(kind.name), SEED) for kind, _, _ in RUNS]
    # All at once, since each spends most of its time waiting for leases to end.
    with ThreadPoolExecutor(len(RUNS)) as pool:
        reports = list(pool.map(lambda site, each: run(site, *each[1:]), sites, RUNS))

    for report, (_, operations, planned) in zip(reports, RUNS, strict=True):
        # On its own, since a run that was cut short breaks many promises, and those would hide the cause.
        assert not report["violations"]["stopped early"], report["violations"]["stopped early"][0]
        assert {name: cases for name, cases in report["violations"].items() if cases} == {}
        assert report["faults"] == {kind: 1 for kind, _ in planned}
        assert report["requests"] >= operations
        assert report["least load at a fault"] > 0
    broken, failed_over, _ = reports
    assert {"lost_response", "pending"} <= broken["provider faults"].keys()
    assert failed_over["failovers"]["keys imported"] > 0
