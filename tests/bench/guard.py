"""What a guard adds to a tool that does nothing, in a new conversation and in a long one."""

import statistics
import time

from ledger import Rule
from tests.bench.rig import Figure, provider


def guards(rig):
    with provider() as service, rig.world(service) as world:

        def timed(conversation, number, **options):
            turn = world.ledger.turn(conversation=conversation, message_id=f"m{number}", actor="bot", text="")
            began = time.perf_counter()
            step = turn.guard("tool", {"number": number}, lambda number: {"id": number}, **options)
            assert step.ran
            return (time.perf_counter() - began) * 1000

        rig.rest()
        count = rig.size(300)
        reads = [timed(f"read-{n}", n, rule=Rule(read_only=True)) for n in range(count)]
        new = [timed(f"new-{n}", n) for n in range(count)]
        long = [timed("long", n) for n in range(5 * count)][-count:]
    yield Figure("A guarded read adds", statistics.median(reads), "ms")
    yield Figure("A guarded write adds", statistics.median(new), "ms")
    yield Figure("A guarded write adds, late in a long conversation", statistics.median(long), "ms")
