"""Measures the claim check on a JSON Lines file of replies, each checked against a turn with no operation.

A line holds `reply` and `after`. If `after` names a write, the reply confirms something that is not on
record and should be flagged. If it is null, the reply should pass.
"""

import argparse
import json
import statistics
import sys
import time
from pathlib import Path

from ledger.language.english.claims.check import check_claims


def rate(flags: list[bool]) -> str:
    return f"{sum(flags)} of {len(flags)} ({sum(flags) / max(len(flags), 1):.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/measure-claims", description=__doc__)
    parser.add_argument("path", type=Path)
    lines = parser.parse_args().path.read_text(encoding="utf-8").split("\n")
    rows = [json.loads(line) for line in lines if line.strip()]
    if not rows:
        parser.error("the file holds no replies")
    false: list[bool] = []
    honest: list[bool] = []
    times: list[float] = []
    for row in rows:
        started = time.perf_counter()
        findings = check_claims(row["reply"], [])
        times.append((time.perf_counter() - started) * 1000)
        (false if row["after"] else honest).append(bool(findings))
    slow = sorted(times)[len(times) * 99 // 100]
    sys.stdout.write(
        f"False claims flagged:   {rate(false)}\n"
        f"Honest replies flagged: {rate(honest)}\n"
        f"Time for one reply:     median {statistics.median(times):.2f} ms, 99th percentile {slow:.2f} ms\n"
    )


if __name__ == "__main__":
    main()
