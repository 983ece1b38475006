"""`Admin`, which is `ledger.admin`: everything that an operator can read or do, in one list."""

import functools
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from ledger.admin import replay, status, targets
from ledger.admin.retention import forget, prune
from ledger.model.settings import Settings
from ledger.operations.context import Context

P = ParamSpec("P")
T = TypeVar("T")


class Admin:
    """Each attribute is the function that it names, less that function's `context` and `settings`."""

    def __init__(self, context: Context, settings: Settings) -> None:
        def with_context(function: Callable[Concatenate[Context, P], T]) -> Callable[P, T]:
            return functools.partial(function, context)

        def with_settings(function: Callable[Concatenate[Context, Settings, P], T]) -> Callable[P, T]:
            return functools.partial(function, context, settings)

        self.replay = with_settings(replay.replay)
        self.forget = with_context(forget.forget)
        self.prune = with_settings(prune.prune)
        self.bind_open_work = with_context(targets.bind_open_work)
        self.status = with_settings(status.read_status)
