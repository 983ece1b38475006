"""Gives every parser mutated inputs, then compares its CPU time on long runs of one and ten times the size.

Exits with 1 if a parser crashes, hangs or is clearly superlinear. Nothing here opens a socket.
"""

import argparse
import gc
import itertools
import random
import signal
import sys
import time
import traceback

from tests.fuzz.catalogue import parsers
from tests.fuzz.parser import Parser

SUPERLINEAR = 30  # linear work gives 10 at most, and quadratic work up to 100
NOISE = 0.005  # seconds; a shorter time says more about the machine than about the parser
HANG = 10  # seconds of CPU for one input


class Hang(BaseException):
    """Not an `Exception`, which a parser might catch."""


def hang(*_: object) -> None:
    raise Hang


def say(line: str) -> None:
    sys.stdout.write(f"{line}\n")
    sys.stdout.flush()


class Trial:
    def __init__(self, parser: Parser) -> None:
        self.parser = parser
        self.faults: set[str] = set()

    def cost(self, text: str, origin: str) -> float:
        signal.setitimer(signal.ITIMER_PROF, HANG)
        began = time.perf_counter(), time.thread_time()
        try:
            self.parser(text)
        except (Exception, Hang) as error:  # noqa: BLE001 - every crash is reported
            frame = traceback.extract_tb(error.__traceback__)[-1]
            self.fault(
                f"{type(error).__name__} at {frame.filename}:{frame.lineno}", f"{origin}, {text!a:.200}"
            )
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
        # The CPU clock may tick coarsely, and the wall clock counts other processes. Each errs upward.
        return min(time.perf_counter() - began[0], time.thread_time() - began[1] or 1)

    def fault(self, kind: str, detail: str) -> None:
        if kind not in self.faults:
            self.faults.add(kind)
            say(f"FAULT  {self.parser.name}: {kind}: {detail}")

    def fuzz(self, seed: int, seconds: float) -> int:
        end = time.process_time() + seconds
        numbers = itertools.takewhile(lambda _: time.process_time() < end, itertools.count())
        return len([self.cost(self.parser.mutant(f"{seed}/{n}"), f"mutant {seed}/{n}") for n in numbers])

    def growth(self, shape: str, scale: int) -> tuple[float, float]:
        """The ratio and the longer time, at the worst place for a run of this shape."""
        size, worst, origin = self.parser.size * scale, [], f"a run of {shape!a}"
        for pair in zip(*(self.parser.stretched(shape, n) for n in (size, 10 * size)), strict=True):
            small, large = (self.cost(text, origin) for text in pair)
            if large > SUPERLINEAR * small / 2 and NOISE < large < HANG:  # the best of several is the truer
                small, large = (min(self.cost(text, origin) for _ in range(3)) for text in pair)
            worst.append((large > NOISE, large / small if large > NOISE else large, large / small, large))
            if large > NOISE and large > SUPERLINEAR * small:
                self.fault(f"superlinear on {shape!a}", f"{large * 1000:.0f} ms, {pair[0]!a:.60}")
        return max(worst)[2:]


def main() -> int:
    options = argparse.ArgumentParser(prog="scripts/fuzz", description=__doc__)
    options.add_argument("--seconds", type=float, default=60, help="CPU time for mutants, over all parsers")
    options.add_argument("--seed", type=int, default=random.SystemRandom().randrange(10**6))
    options.add_argument("--only", default="", help="the parsers whose name holds this")
    options.add_argument("--scale", type=int, default=1, help="multiplies the usual size; 0 skips the runs")
    given = options.parse_args()
    signal.signal(signal.SIGPROF, hang)
    say(f"Seed {given.seed}. For each shape: CPU time at 10x the size over that at 1x, and the time at 10x.")
    with parsers() as found:
        if not (trials := [Trial(parser) for parser in found if given.only in parser.name]):
            options.error(f"the parsers are: {'; '.join(parser.name for parser in found)}")
        gc.freeze()  # or a collection that walks every loaded module is charged to one input
        mutants = 0
        for trial in trials:
            mutants += (count := trial.fuzz(given.seed, given.seconds / len(trials)))
            shapes = trial.parser.shapes if given.scale else ()
            cells = [(shape, *trial.growth(shape, given.scale)) for shape in shapes]
            say(
                f"{trial.parser.name}: {count:,} mutants; 1x is "
                f"{trial.parser.size * given.scale:,} characters"
            )
            for start in range(0, len(cells), 3):
                row = cells[start : start + 3]
                say(
                    "".join(
                        f"  {shape!a:<18.18} {ratio:4.1f}x {t * 1000:6.1f} ms " for shape, ratio, t in row
                    )
                )
    faults = sum(len(trial.faults) for trial in trials)
    say(f"{len(trials)} parsers, {mutants:,} mutants, {faults} faults.")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
