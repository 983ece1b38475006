"""What all processes share about a provider: its rate limit, and its breaker."""

from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True)
class ProviderState:
    name: str
    free_at: datetime | None = None  # the first moment that no request has reserved
    throttled_until: datetime | None = None  # from Retry-After
    down_until: datetime | None = None  # null unless it counts as down; then, the time of the next probe
    suspects_until: datetime | None = None  # the next probe by a row that has erred before
    failing: list[int] = field(default_factory=list)  # operations that met an outage since its last answer
    probes: int = 0
    denied: bool = False  # its last answer turned our credentials away
    down_since: datetime | None = None
    error: str | None = None  # the code of its last outage
    scan_until: datetime | None = None  # a drain is reading its lists, and the other lookups wait
    scanned_to: datetime | None = None  # what fell due by then has had its scan
    written_at: datetime | None = None
