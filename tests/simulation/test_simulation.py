"""The slice of the simulation that CI runs. `scripts/simulate` runs any number of seeds."""

import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from tests.simulation import command, database, history
from tests.simulation.faults import NAMES
from tests.simulation.plants import PLANTS

ROOT = Path(__file__).parents[2]
SLICE = 80
LONGEST_SEARCH = 500


@pytest.fixture(scope="module")
def sqlite():
    with database.sqlite() as opened:
        yield opened


def kept(seed, opened):
    done = history.run(seed, opened)
    assert done.violation is None, done.readable()
    return done


def test_the_promises_hold_while_every_fault_fires(sqlite):
    fired, totals = Counter(), Counter()
    # It goes on until the rarest fault has fired, because a change to the product changes each history.
    for seed in range(LONGEST_SEARCH):
        done = kept(seed, sqlite)
        fired += done.faults
        totals += done.totals
        if not (unseen := (set(NAMES) - set(fired)) | (set(done.totals) - set(totals))) and seed >= SLICE:
            break
    assert unseen == set()


def test_the_promises_hold_on_postgresql(postgres):
    with database.postgresql(postgres.url) as opened:
        digests = [kept(seed, opened).digest for seed in (*range(1000, 1006), 1000)]
    assert digests[0] == digests[-1]


def test_a_seed_decides_everything(sqlite):
    seeds = range(2000, 2006)
    first = [history.run(seed, sqlite) for seed in seeds]
    assert [history.run(seed, sqlite) for seed in reversed(seeds)] == first[::-1]
    assert len({each.digest for each in first}) == len(seeds)

    arguments = [
        sys.executable,
        "-m",
        "tests.simulation",
        "--from",
        "2000",
        "--seeds",
        "6",
        "--processes",
        "2",
        "--json",
    ]
    printed = subprocess.check_output(arguments, cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": "random"})
    here = command.summary([(each, each.digest) for each in first], 0)
    assert json.loads(printed) | {"cpu_seconds": 0} == here | {"trace": None}


@pytest.mark.parametrize("name", PLANTS)
def test_a_planted_bug_is_caught(name, sqlite):
    plant = PLANTS[name]
    with plant.bug():
        searched = (history.run(seed, sqlite, **plant.focus) for seed in range(LONGEST_SEARCH))
        caught = next((h for h in searched if h.violation and h.violation.check == plant.caught_by), None)
    assert caught, f"no seed shows {plant.caught_by}"
    assert history.run(caught.seed, sqlite, **plant.focus).violation is None


def test_a_failure_prints_its_seed_and_its_trace(capsys):
    with PLANTS["the event outside the transaction"].bug():
        assert command.main(["--from", "7", "--seeds", "2", "--processes", "1"]) == 1
    printed = capsys.readouterr().out
    assert "VIOLATION P6 event and row disagree" in printed
    assert "Replay it with: scripts/simulate --seed 7" in printed
    assert all(name in printed for name in NAMES)
