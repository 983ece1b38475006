"""The records behind a card: reading them to show, and remembering what was shown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, get_origin

from ledger.actions import Trouble, runtime
from ledger.actions.port import fields_of
from ledger.actions.registry import Configured
from ledger.model.cards import StoredCard
from ledger.model.errors import InvalidRequest, log
from ledger.model.money import is_currency
from ledger.model.operation import Json, Operation
from ledger.operations.context import Context
from ledger.operations.pace import Pace
from ledger.operations.request import parse_params
from trueup.cards import Answer, Option
from trueup.cleaning import clean


@dataclass(frozen=True)
class Target:
    """What an option would write to."""

    name: str
    configured: Configured
    params: Any


def name_of(operation: Operation) -> str:
    return f"{operation.provider}/{operation.subject}"


def filled_by_answer(context: Context, option: Option) -> str | None:
    """The parameter that takes the date or the person from the answer, if the option has one."""
    roles = context.registry.roles_of(option.action)
    return {"reschedule": roles.date, "reassign": roles.person}.get(option.kind)


def params_for(context: Context, option: Option, answer: Answer | None = None) -> Json:
    """The option's parameters with the answer filled in. With no answer, a stand-in that is never sent."""
    if not (name := filled_by_answer(context, option)):
        return option.params
    value = str(answer.value if answer else next(iter(option.people), date.max))
    configured = context.registry.find(option.action or "")
    spec = fields_of(configured.action.params).get(name) if configured else None
    return option.params | {name: [value] if spec and get_origin(spec.annotation) is list else value}


def money_to_approve(context: Context, card: StoredCard) -> tuple[int, str] | None:
    """The amount in minor units and the currency, if a yes to the card moves money."""
    if option := card.option_for(Answer("approve")):
        roles = context.registry.roles_of(option.action)
        amount, currency = option.params.get(roles.money), option.params.get(roles.currency)
        if isinstance(amount, int) and is_currency(currency):
            return amount, str(currency).lower()
    return None


def target_of(context: Context, option: Option) -> Target | None:
    """None if the option has no action, or none that this process knows."""
    try:
        params, _ = parse_params(context.registry, option.action or "", params_for(context, option))
    except InvalidRequest:
        return None
    configured = context.registry.require(option.action or "", option.params)
    return Target(f"{configured.provider.name}/{configured.action.subject(params)}", configured, params)


def targets_of(context: Context, options: Iterable[Option]) -> dict[str, Target]:
    return {target.name: target for option in options if (target := target_of(context, option))}


async def read(context: Context, targets: Sequence[Target]) -> Json:
    """Snapshots by name. A record that cannot be read is left out: showing a card must not depend on it."""
    paces = {
        t.configured.provider.name: Pace(context, t.configured.provider.name, even_if_down=True)
        for t in targets
    }

    async def snapshot(target: Target) -> Json:
        call = paces[target.configured.provider.name].call()
        found = await call.run(lambda: target.configured.action.snapshot(target.params, call))
        if isinstance(found, Trouble):
            log.warning(
                "provider=%s: a record cannot be read: %s", target.configured.provider.name, found.reason
            )
        return {target.name: clean(found)} if isinstance(found, dict) else {}

    found = await runtime.together([snapshot(target) for target in targets])
    return {name: record for each in found for name, record in each.items()}
