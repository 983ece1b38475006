"""What every step works with."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from ledger.actions import Action, Contract
from ledger.actions.registry import Registry
from ledger.model.operation import Operation
from ledger.model.settings import CardSettings
from ledger.operations.schedule import Rules
from ledger.store import Store


@dataclass(frozen=True)
class Context:
    store: Store
    registry: Registry
    cards: CardSettings
    random: Callable[[], float] = random.random

    def action_of(self, operation: Operation) -> Action[Any] | None:
        configured = self.registry.actions.get(operation.action)
        return configured.action if configured else None

    def rules(self, operation: Operation, now: datetime) -> Rules:
        action = self.action_of(operation)
        settings = self.registry.settings_of(operation.provider)
        if action is None:
            return Rules(settings, Contract(), now, self.random())
        return Rules(settings, action.contract, now, self.random(), action.scans and operation.attempts > 0)
