"""What Trueup's own tests use, for users' tests too."""

from datetime import timedelta

from executors.testing.drill import assert_honest
from executors.testing.drill_results import DrillResult
from executors.testing.sandbox import Fault, Sandbox
from executors.testing.sandbox.protocol import Seen
from ledger import Ledger
from ledger.store import overview

__all__ = ["DrillResult", "Fault", "Sandbox", "Seen", "assert_honest", "move_clock"]


def move_clock(ledger: Ledger, by: timedelta) -> None:
    """Moves time forward, for good, for every process that uses this ledger. Never use it on a real one."""
    ledger.context.store.write(overview.move_clock, by)
