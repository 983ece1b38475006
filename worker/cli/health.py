"""How things stand: `status` and `stuck`. Neither calls a provider."""

from datetime import timedelta

import click

from ledger.admin.status import ProviderStatus, span
from ledger.admin.stuck import SOON
from ledger.model.acts import name_of
from ledger.model.money import format_totals
from worker.cli.choosing import provider_option
from worker.cli.common import (
    UNRESOLVED_EXIT,
    csv_option,
    escape,
    json_option,
    open_ledger,
    print_csv,
    print_fields,
    print_json,
)
from worker.oncall.export import as_csv


@click.command()
@click.option("--sweeping", is_flag=True, help="For health checks: only whether a sweep finished recently.")
@json_option
def status(sweeping: bool, as_json: bool) -> None:
    """Say whether the trouble is ours or a provider's, and count what is unresolved."""
    ledger = open_ledger()
    if sweeping:
        alive = ledger.admin.sweep_state() == "ok"
        print_json({"sweeping": alive}) if as_json else click.echo(
            "Sweeping." if alive else "No recent sweep."
        )
        raise SystemExit(0 if alive else UNRESOLVED_EXIT)
    found = ledger.admin.status()
    if as_json:
        print_json(found)
    else:
        click.echo("\n".join([found.verdict, *(f"  {escape(problem)}" for problem in found.problems), ""]))
        oldest, snoozed = found.oldest_unresolved, f" ({found.snoozed} snoozed)" if found.snoozed else ""
        print_fields(
            {
                "last sweep": f"{span(found.now - found.last_sweep)} ago" if found.last_sweep else "never",
                "operations": ", ".join(f"{n} {state}" for state, n in found.states.items() if n) or "none",
                "unresolved": f"{found.unresolved}"
                + (f", the oldest for {span(found.now - oldest)}" if oldest else ""),
                "cards": ", ".join(f"{n} {state}" for state, n in found.cards.items() if n) or None,
                "stuck": (", ".join(f"{n} {reason}" for reason, n in found.stuck.items()) or "0") + snoozed,
            }
            | {f"provider {escape(name)}": _provider_line(each) for name, each in found.providers.items()}
            | {
                f"receiver {name}": f"{r.undelivered} undelivered, {r.dead} dead"
                for name, r in found.receivers.items()
            }
            | {f"paused {escape(name_of(p.lane))}": f"by {p.operator}: {p.reason}" for p in found.pauses}
        )
    if found.unresolved or not found.healthy:
        raise SystemExit(UNRESOLVED_EXIT)


@click.command()
@provider_option
@csv_option
@json_option
def stuck(provider: str | None, csv: bool, as_json: bool) -> None:
    """Group what is stuck by provider and reason, each group with its next command."""
    admin = open_ledger().admin
    groups, now = admin.stuck(provider), admin.now()
    if as_json:
        for group in groups:
            print_json(vars(group) | {"count": group.count})
    elif csv:
        names = (
            "provider",
            "reason",
            "operations",
            "cards",
            "snoozed",
            "oldest",
            "keys_expiring",
            "keys_expired",
        )
        rows = ([*(getattr(group, name) for name in names), format_totals(group.totals)] for group in groups)
        print_csv(as_csv((*names, "money"), rows))
    else:
        for group in groups:
            click.secho(escape(f"{group.provider} {group.reason}: {group.count}. {group.meaning}"), bold=True)
            expiry = f"{group.keys_expiring} expire within {span(SOON)}, {group.keys_expired} have expired"
            print_fields(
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
            click.echo("Nothing is stuck.")
    if any(group.count for group in groups):
        raise SystemExit(UNRESOLVED_EXIT)


def _provider_line(each: ProviderStatus) -> str:
    parts = (
        each.standing,
        each.unresolved and f"{each.unresolved} unresolved",
        each.lookup_errors and f"{each.lookup_errors} with lookup errors",
        each.lag >= 5 and f"work due for {span(timedelta(seconds=each.lag))}",
    )
    return ", ".join(part for part in parts if part)
