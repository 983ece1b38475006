"""What is stuck, in one group for each provider and reason. Alerts, the command and the console share it."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from ledger.admin.advice import Members, advise
from ledger.admin.provider_status import ProviderStatus, is_wrapped, read_providers
from ledger.admin.selection import require_provider
from ledger.model.states import Stuck
from ledger.operations.context import Context
from ledger.operations.paused_queue import HELD
from ledger.operations.resends import key_safe_for
from ledger.store import Transaction, overview

SOON = timedelta(hours=6)


@dataclass(kw_only=True)
class Group:
    """Snoozed operations count only under `snoozed`."""

    provider: str
    reason: Stuck
    meaning: str = ""
    next_command: str = ""
    next_act: str = ""  # reconcile, resend, resend_one, resolve, note or resume
    operations: int = 0
    cards: int = 0  # answered, and never made into an operation
    snoozed: int = 0
    oldest: datetime | None = None
    totals: Counter[str] = field(default_factory=Counter)  # minor units, by currency
    keys_expiring: int = 0  # can still be resent, and soon cannot
    keys_expired: int = 0

    @property
    def count(self) -> int:
        return self.operations + self.cards


def read_stuck(context: Context, provider: str | None = None) -> list[Group]:
    groups = context.store.read(lambda tx: read_groups(tx, context, read_providers(tx, context.settings)))
    if not (chosen := [group for group in groups if provider in (None, group.provider)]):
        require_provider(context, provider)
    return chosen


def read_groups(tx: Transaction, context: Context, providers: Mapping[str, ProviderStatus]) -> list[Group]:
    """The largest first."""
    groups: dict[tuple[str, Stuck], Group] = {}
    members: dict[tuple[str, Stuck], Members] = defaultdict(Members)

    def group_for(provider: str, reason: Stuck, since: datetime | None) -> tuple[Group, Members]:
        group = groups.setdefault((provider, reason), Group(provider=provider, reason=reason))
        group.oldest = min(filter(None, (group.oldest, since)), default=None)
        return group, members[provider, reason]

    for row in overview.stuck_totals(tx, _deadlines(tx, context), SOON, HELD):
        group, inside = group_for(row.provider, row.stuck, None if row.snoozed else row.oldest)
        inside.operations += row.number
        inside.queued += row.queued
        inside.too_old += row.held
        inside.resendable += row.remembered - row.expired
        if row.snoozed:
            group.snoozed += row.number
            continue
        group.operations += row.number
        group.keys_expiring += row.expiring
        group.keys_expired += row.expired
        if row.currency:
            group.totals[row.currency] += int(row.amount)
    for card in overview.stuck_cards(tx):
        group, inside = group_for((card.action or "cards").partition(".")[0], card.reason, card.since)
        group.cards += 1
        inside.lacking_action |= bool(card.action and not context.registry.find(card.action))
    for (name, reason), group in groups.items():
        members[name, reason].of_tools = context.registry.has_tools(name) or is_wrapped(tx, name)
        advice = advise(tx, name, reason, members[name, reason], providers.get(name))
        group.meaning, group.next_command, group.next_act = advice.meaning, advice.command, advice.verb
    return sorted(groups.values(), key=lambda group: (-group.count, group.provider, group.reason))


def _deadlines(tx: Transaction, context: Context) -> dict[str, datetime]:
    """For each action whose provider remembers keys: what was first sent before this cannot be resent."""
    return {
        name: tx.now - key_safe_for(lifetime, configured.provider.settings)
        for name, configured in context.registry.actions.items()
        if (lifetime := configured.action.contract.key_lifetime)
    }
