"""The seeded slice of `scripts/fuzz`. It counts steps, where the script reads a clock."""

import cProfile
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest

from executors.github.api import _NEXT
from tests.fuzz.catalogue import parsers
from tests.fuzz.parser import Parser

MUTANTS = 150
SUPERLINEAR = 15  # linear work gives 10 at most, and a little more where a cache is warm at 1x
ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def every():
    with parsers() as found:
        yield found


def steps(parser, text):
    """Calls of functions, Python's and C's. What a regular expression does inside one is not seen."""
    with cProfile.Profile() as profile:
        parser(text)
    return sum(entry.callcount for entry in profile.getstats())


def superlinear(parser, size=150):
    pairs = (
        (shape, pair)
        for shape in parser.clauses
        for pair in islice(zip(*(parser.stretched(shape, n) for n in (size, 10 * size)), strict=True), 2)
    )
    return {shape for shape, (one, ten) in pairs if steps(parser, ten) > SUPERLINEAR * steps(parser, one)}


def test_each_sample_is_valid_so_that_its_mutants_reach_far(every):
    assert [(p.name, text) for p in every for text in p.valid() if not p.read(text)] == []


def test_a_mutant_is_read_or_refused(every):
    for parser in every:
        taken = set()
        for n in range(MUTANTS):
            try:
                taken.add(bool(parser(parser.mutant(f"0/{n}"))))
            except Exception as error:
                error.add_note(f"Replay it: scripts/fuzz --seed 0 --only '{parser.name}' (mutant 0/{n})")
                raise
        assert taken == {True, False}, parser.name


def test_repeated_clauses_take_linear_work(every):
    for parser in every:
        parser(parser.valid()[0])  # so that no import is counted
    assert {parser.name: shapes for parser in every if (shapes := superlinear(parser))} == {}


def test_quadratic_work_is_noticed():
    careless = Parser("careless", lambda text: [len(b) for _ in text.split() for b in text.split()], [])
    assert superlinear(Parser(**vars(careless) | {"clauses": ["a few words ", "x"]})) == {"a few words "}


@pytest.mark.parametrize("name", ["tool results", "import, CSV", "import, times", "key files", "durations"])
def test_a_megabyte_of_one_character_ends(every, name):
    """A pattern that backtracks over it would take some 10^11 steps, and so meet the suite's timeout."""
    [parser] = [each for each in every if each.name == name]
    for shape in ' 9"[':
        for text in parser.stretched(shape, 990_000):
            parser(text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("settings", "a = " + "[" * 5000),
        ("settings", "tick = " + "9" * 5000),
        ("stripe, error", '{"error": null}'),
        ("stripe, refund", "\udcff"),
        (
            "hub, issue",
            '{"id": 9, "html_url": "https://a.test", "body": "<!-- trueup:6b31 -->", "user": null}',
        ),
        ("hub, X-Total-Count", "9" * 5000),
        ("hub, Link", "<http://[>; rel=next"),
        ("chat, history", '{"ok": true, "messages": [], "response_metadata": {"next_cursor": "\\ud800"}}'),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_what_once_crashed_is_refused(every, name, text):
    [parser] = [each for each in every if each.name == name]
    assert not parser(text)


def test_a_link_header_of_brackets_ends():
    assert not _NEXT.search("<" * 2_000_000)


def test_the_script_runs():
    command = [sys.executable, "-m", "tests.fuzz", "--seconds", "0.1", "--seed", "1", "--only", "durations"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.endswith(" 0 faults.\n")
