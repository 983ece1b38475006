"""Runs seeded histories of the real ledger against a faulty world, and checks the ten promises."""

import argparse
import contextlib
import hashlib
import json
import multiprocessing
import os
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, replace
from functools import partial

from tests.simulation import database, history
from tests.simulation.faults import NAMES


def run_seeds(url, seeds):
    """The histories, and the CPU time that they took. Only the first failure keeps its trace."""
    histories, failed, began = [], False, time.process_time()
    with database.postgresql(url) if url else database.sqlite() as opened:
        for seed in seeds:
            done = history.run(seed, opened)
            keep = len(seeds) == 1 or (done.violation and not failed)
            failed = failed or bool(done.violation)
            histories.append((done if keep else replace(done, trace=[]), done.digest))
    return histories, time.process_time() - began


def simulate(seeds, processes, url):
    shares = [seeds[start::processes] for start in range(min(processes, len(seeds)))]
    if len(shares) == 1:
        results = [run_seeds(url, seeds)]
    else:
        with ProcessPoolExecutor(len(shares), multiprocessing.get_context("spawn")) as pool:
            results = list(pool.map(partial(run_seeds, url), shares))
    histories = sorted((each for share, _ in results for each in share), key=lambda each: each[0].seed)
    return histories, sum(seconds for _, seconds in results)


def summary(histories, cpu_seconds):
    fired = sum((each.faults for each, _ in histories), Counter())
    digests = "".join(digest for _, digest in histories)
    return {
        "histories": len(histories),
        "cpu_seconds": round(cpu_seconds, 1),
        "digest": hashlib.sha256(digests.encode()).hexdigest()[:16],
        "totals": dict(sum((each.totals for each, _ in histories), Counter())),
        "faults": {name: fired[name] for name in NAMES},
        "failures": [
            {"seed": each.seed, **asdict(each.violation)} for each, _ in histories if each.violation
        ],
    }


def in_words(report):
    counts = ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in report["totals"].items())
    return [
        *(f"{count:>10,}  {name}" for name, count in report["faults"].items()),
        f"\n{report['histories']:,} histories in {report['cpu_seconds']} s of CPU, digest {report['digest']}",
        counts,
        *(f"seed {each['seed']}: {each['check']}: {each['detail']}" for each in report["failures"]),
        f"{len(report['failures'])} failed",
    ]


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="scripts/simulate", description=__doc__)
    parser.add_argument("--seeds", type=int, default=1000, metavar="N", help="how many histories (1000)")
    parser.add_argument("--from", dest="first", type=int, default=0, metavar="S", help="the first seed (0)")
    parser.add_argument("--seed", type=int, metavar="S", help="run this one, and print its trace")
    parser.add_argument(
        "--processes", type=int, default=os.cpu_count() or 1, metavar="N", help="one for each core"
    )
    parser.add_argument("--postgres", action="store_true", help="on a private PostgreSQL, in place of SQLite")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_args(arguments)
    if options.seeds < 1 or options.processes < 1:
        parser.error("--seeds and --processes must be 1 or more")
    one = options.seed is not None
    seeds = [options.seed] if one else range(options.first, options.first + options.seeds)

    with contextlib.ExitStack() as stack:
        url = None
        if options.postgres:
            from tests.support.servers import Postgres

            url = stack.enter_context(Postgres()).url
        histories, cpu_seconds = simulate(seeds, options.processes, url)
    report = summary(histories, cpu_seconds)
    trace = next((each.readable() for each, _ in histories if each.trace), None)
    lines = [json.dumps(report | {"trace": trace})] if options.json else [trace, *in_words(report)]
    sys.stdout.write("\n".join(filter(None, lines)) + "\n")
    return 1 if report["failures"] else 0
