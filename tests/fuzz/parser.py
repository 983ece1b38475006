"""A parser under test, the inputs that it is given, and the shapes that make a careless one slow."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from tests.fuzz.mutation import at, mutate, places, put

SLOT = "§"  # where a long run goes in a text
SHAPES = (" ", "\n", "9", "1,", "1.", '"', "'", "[", "(", "<", "-", "a", "a ", "\u0301", ", ")


@dataclass(frozen=True)
class Parser:
    name: str
    read: Callable[[str], object]  # returns something true if the input was taken
    samples: Sequence[object]  # valid inputs: texts, or values to write as JSON
    refusals: tuple[type[Exception], ...] = ()  # any other exception is a crash
    clauses: Sequence[str] = ()  # shapes of its own
    spared: Sequence[str] = ()  # shapes that a library beneath it is known to be slow on
    size: int = 2000  # the usual input is no longer than this

    def __call__(self, text):
        try:
            return self.read(text)
        except self.refusals:
            return None

    @property
    def shapes(self):
        return [shape for shape in (*SHAPES, *self.clauses) if shape not in self.spared]

    def valid(self):
        return [s.replace(SLOT, "") if isinstance(s, str) else json.dumps(s) for s in self.samples]

    def mutant(self, seed):
        random = Random(f"{self.name}/{seed}")
        samples = [s.replace(SLOT, "") if isinstance(s, str) else s for s in self.samples]
        return mutate(random.choice(samples), random, samples)

    def stretched(self, shape, size):
        """Inputs that hold a run of `size` characters: alone, at each slot, and after each JSON string."""
        yield (run := shape * (size // len(shape)))
        for sample in self.samples:
            if isinstance(sample, str):
                parts = sample.split(SLOT)
                yield from ("".join([*parts[:n], run, *parts[n:]]) for n in range(1, len(parts)))
                continue
            for path in places(sample):
                if isinstance(old := at(sample, path), str):
                    yield json.dumps(put(sample, path, old + run))


def as_bytes(text):
    """A lone surrogate becomes bytes that are not UTF-8."""
    return text.replace("\udcff", "\0\1").encode(errors="surrogatepass").replace(b"\0\1", b"\xff")
