"""`/metrics`, for Prometheus. They are read from the database, so every server reports the same figures."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from fastapi import APIRouter, Response
from prometheus_client import generate_latest
from prometheus_client.core import GaugeMetricFamily as Gauge
from prometheus_client.registry import Collector

from ledger import Ledger, Stuck
from ledger.admin.status import Status
from ledger.aio import in_thread
from worker.web.access import VIEWER
from worker.web.common import Plain

router = APIRouter(include_in_schema=False)


@router.get("/metrics", dependencies=[VIEWER])  # it names providers and counts the work
async def get_metrics(ledger: Plain) -> Response:
    body, media_type = await in_thread(render, ledger)
    return Response(body, media_type=media_type)


def render(ledger: Ledger) -> tuple[bytes, str]:
    """The body, and its content type."""
    reading = _Reading(ledger.admin.status())
    return generate_latest(reading), "text/plain; version=0.0.4; charset=utf-8"


@dataclass
class _Reading(Collector):
    status: Status

    def collect(self) -> Iterator[Gauge]:
        status, providers, receivers = self.status, self.status.providers, self.status.receivers
        yield _gauge("operations", "Operations, by state.", status.states, "state")
        stuck = {(name, reason): 0 for name in providers for reason in Stuck}
        stuck |= {(group.provider, group.reason): group.count for group in status.groups}
        yield _gauge("stuck", "Stuck operations and cards that are not snoozed.", stuck, "provider", "reason")
        yield _gauge("snoozed", "Stuck operations that are snoozed.", status.snoozed)
        oldest = self._age(status.oldest_unresolved) or 0
        yield _gauge("oldest_unresolved_age_seconds", "Age of the oldest unresolved operation.", oldest)
        yield _gauge("sweeping", "1 if a sweep finished recently.", status.sweeping)
        yield _gauge("last_sweep_age_seconds", "Time since a sweep finished.", self._age(status.last_sweep))
        lag = {name: each.lag for name, each in providers.items()}
        yield _gauge("due_lag_seconds", "How long the oldest due work has waited.", lag, "provider")
        errors = {name: each.lookup_errors for name, each in providers.items()}
        yield _gauge("lookup_errors", "Operations whose last lookup failed.", errors, "provider")
        up = {name: each.up for name, each in providers.items()}
        yield _gauge("provider_up", "0 in an outage, or while it refuses our credentials.", up, "provider")
        failing = {
            (name, work): self._age(each.failing_since) or 0
            for name, provider in providers.items()
            for work, each in (("sends", provider.sends), ("lookups", provider.lookups))
        }
        yield _gauge("failing_seconds", "How long an outage has lasted, or 0.", failing, "provider", "work")
        yield _gauge("healthy", "1 if nothing is wrong.", status.healthy)
        oldest_first = sorted(status.troubles, key=lambda each: each.since)
        ages = {(t.kind, t.name or "*"): self._age(t.since) or 0 for t in reversed(oldest_first)}
        yield _gauge("trouble_age_seconds", "How long each trouble has lasted.", ages, "kind", "name")
        yield _gauge("cards", "Cards, by state.", status.cards, "state")
        unexecuted = status.unexecuted_cards
        yield _gauge("unexecuted_cards", "Cards that are answered and not yet carried out.", unexecuted)
        owed = {name: each.undelivered for name, each in receivers.items()}
        yield _gauge("undelivered_events", "Events that a receiver is still owed.", owed, "receiver")
        dead = {name: each.dead for name, each in receivers.items()}
        yield _gauge("dead_events", "Events whose delivery was given up.", dead, "receiver")
        paused = {(pause.what, pause.name or "*"): 1 for pause in status.pauses}
        yield _gauge("paused", "1 for each pause in force.", paused, "what", "name")

    def _age(self, moment: datetime | None) -> float | None:
        return max(0, (self.status.now - moment).total_seconds()) if moment else None


def _gauge(name: str, meaning: str, value: float | Mapping[Any, float] | None, *labels: str) -> Gauge:
    """With labels, `value` holds a number for each one's value, or for each tuple of them."""
    if not isinstance(value, Mapping):
        return Gauge(f"trueup_{name}", meaning, value)
    family = Gauge(f"trueup_{name}", meaning, labels=labels)
    for each, number in value.items():
        family.add_metric([*map(str, each if isinstance(each, tuple) else [each])], number)
    return family
