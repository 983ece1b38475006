"""Hands each announcement to the bot. The ledger keeps the cursor, so the bot needs no table."""

import asyncio
import contextlib
import inspect
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Any

from trueup.errors import DatabaseUnavailable, InvalidRequest, describe, log
from trueup.events import Event
from trueup.receipts import Json, Record
from trueup.threads import in_thread

_POLL_SECONDS = 0.5


class Announcement(Record):
    """Say `text` in `conversation`. `id` stays the same if it is handed out again."""

    id: str
    conversation: str
    text: str
    metadata: Json | None
    event: Event


class Listening(ABC):
    """What a ledger needs for `listen`, whether it is in this process or behind a server."""

    @abstractmethod
    def next_announcement(
        self, name: str = "chat", *, done: str | None = None, failed: str | None = None, take: bool = True
    ) -> Announcement | None:
        """One step of `listen`. `done` or `failed` is the id of the one that it gave before.

        Without `take`, it only records that.
        """

    def listen(
        self,
        tell: Callable[[Announcement], object],
        *,
        name: str = "chat",
        follow: bool = True,
        stop: threading.Event | None = None,
    ) -> None:
        """Calls `tell` for each message that a conversation is owed, until `stop` is set.

        Without `follow`, it returns once none is due. Listeners of one `name` share the work. If `tell`
        raises, that message is tried again later, and the others go on.
        """
        if not callable(tell) or inspect.iscoroutinefunction(tell):
            raise InvalidRequest("`tell` must be a plain function. For an async one, use `ledger.aio`.")
        stop, steps = stop or threading.Event(), _Steps(self, name, follow)
        try:
            while not stop.is_set():
                if found := steps.take():
                    with steps.telling(found):
                        if inspect.isawaitable(tell(found)):
                            raise InvalidRequest("`tell` is async, and told nobody. Use `ledger.aio`.")
                elif not follow or stop.wait(_POLL_SECONDS):
                    return
        finally:
            steps.finish()

    async def alisten(
        self,
        tell: Callable[[Announcement], object],
        *,
        name: str = "chat",
        follow: bool = True,
        stop: threading.Event | asyncio.Event | None = None,
    ) -> None:
        """`listen`, to await. `tell` may be async. Cancelling it stops it too."""
        steps = _Steps(self, name, follow)
        try:
            while not (stop and stop.is_set()):
                if found := await in_thread(steps.take):
                    with steps.telling(found):
                        if inspect.isawaitable(told := tell(found)):
                            await told
                elif follow:
                    await asyncio.sleep(_POLL_SECONDS)
                else:
                    return
        finally:
            await in_thread(steps.finish)


class _Steps:
    """Keeps the report on the last announcement until the ledger has taken it."""

    def __init__(self, ledger: Listening, name: str, follow: bool) -> None:
        self._ledger, self._name, self._follow = ledger, name, follow
        self._report: dict[str, Any] = {}
        self._away = False

    def take(self) -> Announcement | None:
        try:
            found = self._ledger.next_announcement(self._name, **self._report)
        except DatabaseUnavailable as error:
            if not self._follow:
                raise
            if not self._away:
                log.warning("listener=%s: it waits for the ledger: %s", self._name, describe(error))
            self._away = True
            return None
        self._report, self._away = {"failed": found.id} if found else {}, False
        return found

    @contextlib.contextmanager
    def telling(self, found: Announcement) -> Iterator[None]:
        try:
            yield
            self._report = {"done": found.id}
        except Exception as error:  # noqa: BLE001 - it is tried again
            log.error(
                "listener=%s: key=%s is not told yet: %s", self._name, found.event.subject, describe(error)
            )

    def finish(self) -> None:
        with contextlib.suppress(DatabaseUnavailable):
            if self._report:
                self._ledger.next_announcement(self._name, take=False, **self._report)
