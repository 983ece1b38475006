"""The records behind a card: reading them to show, and remembering what was shown."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ledger.actions import Trouble, runtime
from ledger.actions.registry import Configured
from ledger.model.answers import Option
from ledger.model.cards import params_for
from ledger.model.cleaning import clean
from ledger.model.errors import InvalidRequest
from ledger.model.operation import Json, Operation
from ledger.operations.context import Context
from ledger.operations.pace import Pace
from ledger.operations.request import parse_params

log = logging.getLogger("trueup")


@dataclass(frozen=True)
class Target:
    """What an option would write to."""

    name: str
    configured: Configured
    params: Any


def name_of(operation: Operation) -> str:
    return f"{operation.provider}/{operation.subject}"


def target_of(context: Context, option: Option) -> Target | None:
    """None if the option has no action, or none that this process knows."""
    try:
        params, _ = parse_params(context.registry, option.action or "", params_for(option))
    except InvalidRequest:
        return None
    configured = context.registry.actions[option.action or ""]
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
