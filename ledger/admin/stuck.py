"""What is stuck, in one group for each provider and reason. Alerts, the command and the console share it."""

import shlex
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from ledger.admin.selection import PAGE, require_provider
from ledger.model.cards import StoredCard
from ledger.model.states import Stuck
from ledger.operations.context import Context
from ledger.operations.resends import key_safe_for
from ledger.store import Transaction, cards, overview

SOON = timedelta(hours=6)

_ADVICE = {
    Stuck.LOOKUP_ERRORS: ("Lookups get no usable answer.", "reconcile {chosen}"),
    Stuck.NOT_FOUND: ("The provider answers, and has no record of them.", "resend {chosen} --dry-run"),
    Stuck.OVERDUE: ("They are taking longer than they should.", "reconcile {chosen}"),
    Stuck.NO_EXECUTOR: ("The workers' settings lack the action.", "doctor"),
    Stuck.MISMATCH: (
        "The provider's record differs from what was asked, or its settings point elsewhere now.",
        "list {chosen}",
    ),
    Stuck.DUPLICATE: ("More than one record carries the key.", "list {chosen}"),
    Stuck.UNRECOGNISED_STATUS: ("The provider reports a status that is not known here.", "list {chosen}"),
    Stuck.CONTRADICTED: ("The provider contradicts what a person was told.", "list {chosen}"),
}
# A tool remembers no key, so a resend is no remedy.
_ADVICE_ON_TOOLS = {
    Stuck.NOT_FOUND: (
        "The lookup finds nothing. Check the system, and `trueup resolve` each.",
        "list {chosen}",
    ),
    Stuck.OVERDUE: (
        "A lost call has no lookup: check the system, and `trueup resolve` it. "
        "An approved one waits for the bot to make it.",
        "list {chosen}",
    ),
}


@dataclass(kw_only=True)
class Group:
    """Snoozed operations count only under `snoozed`."""

    provider: str
    reason: Stuck
    meaning: str
    next_command: str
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
    require_provider(context, provider)
    return [group for group in context.store.read(read_groups, context) if provider in (None, group.provider)]


def read_groups(tx: Transaction, context: Context) -> list[Group]:
    """The largest first."""
    groups: dict[tuple[str, Stuck], Group] = {}

    def group_for(provider: str, reason: Stuck, since: datetime | None) -> Group:
        own = _ADVICE_ON_TOOLS if context.registry.has_tools(provider) else {}
        meaning, command = (_ADVICE | own)[reason]
        command = "trueup " + command.format(chosen=f"--provider {shlex.quote(provider)} --stuck {reason}")
        group = groups.setdefault(
            (provider, reason), Group(provider=provider, reason=reason, meaning=meaning, next_command=command)
        )
        group.oldest = min(filter(None, (group.oldest, since)), default=None)
        return group

    for row in overview.stuck_totals(tx, _deadlines(tx, context), SOON):
        group = group_for(row.provider, row.stuck, None if row.snoozed else row.oldest)
        if row.snoozed:
            group.snoozed += row.number
            continue
        group.operations += row.number
        group.keys_expiring += row.expiring
        group.keys_expired += row.expired
        if row.currency:
            group.totals[row.currency] += int(row.amount)
    after = 0  # a card that has an operation is stuck only because that is, and is not counted again
    while page := cards.page(tx, after, PAGE, states=cards.BEFORE_EXECUTION, stuck=True):
        after = page[-1].id
        for card in page:
            group_for(_provider_of(card), card.stuck or Stuck.NO_EXECUTOR, card.answered_at).cards += 1
    return sorted(groups.values(), key=lambda group: (-group.count, group.provider, group.reason))


def _deadlines(tx: Transaction, context: Context) -> dict[str, datetime]:
    """For each action whose provider remembers keys: what was first sent before this cannot be resent."""
    return {
        name: tx.now - key_safe_for(lifetime, configured.provider.settings)
        for name, configured in context.registry.actions.items()
        if (lifetime := configured.action.contract.key_lifetime)
    }


def _provider_of(card: StoredCard) -> str:
    option = card.answer and card.option_for(card.answer)
    return ((option and option.action) or "cards").partition(".")[0]
