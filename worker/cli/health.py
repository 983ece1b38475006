"""How things stand: `status` and `stuck`. Neither calls a provider."""

import shlex
from datetime import datetime, timedelta

import click

from ledger.admin.provider_status import ProviderStatus
from ledger.admin.spans import span
from ledger.admin.stuck import SOON
from ledger.model.acts import name_of
from ledger.model.money import format_totals
from trueup.cleaning import escape
from worker.cli import output
from worker.cli.choosing import provider_option
from worker.cli.common import csv_option, open_ledger
from worker.cli.output import WithJson
from worker.oncall.export import as_csv

_COLUMNS = ("provider", "reason", "operations", "cards", "snoozed", "oldest", "keys_expiring", "keys_expired")


@click.command(cls=WithJson)
@click.option("--sweeping", is_flag=True, help="For health checks: only whether a sweep finished recently.")
def status(sweeping: bool) -> None:
    """Say whether the trouble is ours or a provider's, and count what is unresolved."""
    ledger = open_ledger()
    if sweeping:
        alive = ledger.admin.sweep_state() == "ok"
        output.result({"sweeping": alive}, "Sweeping." if alive else "No recent sweep.")
        output.exit_if_unresolved(not alive)
        return
    found = ledger.admin.status()
    output.as_json(found)
    output.lines(found.verdict, *(f"  {problem}" for problem in found.problems), "")
    oldest, snoozed = found.oldest_unresolved, f" ({found.snoozed} snoozed)" if found.snoozed else ""
    age = f", the oldest for {span(found.now - oldest)}" if oldest else ""
    output.fields(
        {
            "last sweep": f"{span(found.now - found.last_sweep)} ago" if found.last_sweep else "never",
            "operations": ", ".join(f"{n} {state}" for state, n in found.states.items() if n) or "none",
            "unresolved": f"{found.unresolved}{age}",
            "cards": ", ".join(f"{n} {state}" for state, n in found.cards.items() if n) or None,
            "stuck": (", ".join(f"{n} {reason}" for reason, n in found.stuck.items()) or "0") + snoozed,
        }
        | {f"provider {escape(name)}": _provider_line(p, found.now) for name, p in found.providers.items()}
        | {
            f"receiver {name}": f"{found.receiver_label(name)}; {r.undelivered} undelivered, {r.dead} dead"
            for name, r in found.receivers.items()
        }
        | {f"paused {escape(name_of(p.lane))}": f"by {p.operator}: {p.reason}" for p in found.pauses}
    )
    _say_which_settings(found.troubles)
    output.exit_if_unresolved(found.unresolved or not found.healthy)


@click.command(cls=WithJson)
@provider_option
@csv_option
def stuck(provider: str | None, csv: bool) -> None:
    """Group what is stuck by provider and reason, each group with its next command."""
    admin = open_ledger().admin
    groups, now = admin.stuck(provider), admin.now()
    output.as_json(*(vars(group) | {"count": group.count} for group in groups))
    if csv:
        rows = ([*(getattr(each, name) for name in _COLUMNS), format_totals(each.totals)] for each in groups)
        output.csv(as_csv((*_COLUMNS, "money"), rows))
    else:
        for group in groups:
            output.lines(f"{group.provider} {group.reason}: {group.count}. {group.meaning}", bold=True)
            expiry = f"{group.keys_expiring} expire within {span(SOON)}, {group.keys_expired} have expired"
            output.fields(
                {
                    "  oldest": group.oldest and span(now - group.oldest),
                    "  money": format_totals(group.totals) or None,
                    "  keys": expiry if group.keys_expiring or group.keys_expired else None,
                    "  cards": f"{group.cards}. See `trueup cards list --stuck`." if group.cards else None,
                    "  snoozed": f"{group.snoozed} more" if group.snoozed else None,
                    "  next": group.next_command,
                }
            )
        if not groups:
            output.lines("Nothing is stuck.")
        _say_which_settings(groups)
    output.exit_if_unresolved(any(group.count for group in groups))


def _say_which_settings(suggested: object) -> None:
    if suggested and (config := click.get_current_context().find_root().obj):
        output.lines("", f"For these commands, first: export TRUEUP_CONFIG={shlex.quote(config)}")


def _provider_line(each: ProviderStatus, now: datetime) -> str:
    works = (("sends", each.sends), ("lookups", each.lookups))
    parts = (
        each.label,
        *(f"{what} {work.in_words(now)}" for what, work in works if work.standing != "ok"),
        each.unresolved and f"{each.unresolved} unresolved",
        each.lookup_errors and f"{each.lookup_errors} with lookup errors",
        each.lag >= 5 and f"work due for {span(timedelta(seconds=each.lag))}",
    )
    return "; ".join(part for part in parts if part)
