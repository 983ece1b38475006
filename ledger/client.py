"""`Ledger`, the chatbot's one entry point."""

import functools
import inspect
import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Self

from pydantic import BaseModel

from ledger.actions import runtime
from ledger.actions.registry import Registry
from ledger.aio import AsyncLedger
from ledger.cards.cards import Cards
from ledger.cards.carrying import finish, submit_and_see_through
from ledger.cards.checkins import Checkins
from ledger.events import Event, feed
from ledger.model.cleaning import clean
from ledger.model.errors import InvalidRequest, NotFound
from ledger.model.operation import Operation
from ledger.model.settings import Settings, load_settings
from ledger.model.turns import StoredTurn
from ledger.operations.context import Context
from ledger.operations.request import Request, require_key, require_name
from ledger.operations.send import own_calls
from ledger.operations.send.sending import ReadySend
from ledger.operations.submit import Submission
from ledger.receipts import Receipt
from ledger.store import Store, Transaction, operations, turns
from ledger.turns import record
from ledger.turns.tools import Tools
from ledger.turns.turn import Turn

if TYPE_CHECKING:
    from ledger.admin.admin import Admin

Parameters = Mapping[str, Any] | BaseModel


class Ledger:
    """Safe to share between threads, to inherit across a fork, and to call inside a running event loop."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.context = Context(Store(settings), Registry(settings), settings.cards)
        if self.context.store.verify():
            self.admin.bind_open_work()
        self.cards = Cards(self.context)
        self.checkins = Checkins(self.context)
        self.tools = Tools(self.context.registry)
        self.aio = AsyncLedger(self)

    @classmethod
    def open(cls, config: str | os.PathLike[str] | None = None) -> Self:
        """Opens the ledger that `config` describes: else $TRUEUP_CONFIG, ./trueup.toml, or ./trueup.db."""
        return cls(load_settings(config))

    @functools.cached_property
    def admin(self) -> "Admin":
        """What operators read and do. It is imported on first use, so a bot never loads it."""
        from ledger.admin.admin import Admin

        return Admin(self.context, self.settings)

    def close(self) -> None:
        self.context.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def submit(
        self,
        action: str,
        params: Parameters,
        *,
        key: str,
        actor: str,
        conversation: str,
        asked: str | None = None,
        confirmation: str | None = None,
        distinct: bool = False,
        defer: bool = False,
    ) -> Receipt:
        """Records the operation, then sends it, or with `defer` leaves that to the worker.

        Every outcome is a receipt. An error means bad arguments or settings, a key that names another
        intent, or no database; in each case this call has sent nothing.
        """
        request = Request(
            action=action,
            params=params,
            key=key,
            actor=actor,
            conversation=conversation,
            asked=asked,
            confirmation=confirmation,
            distinct=distinct,
            defer=defer,
        )
        return Receipt.of(submit_and_see_through(self.context, request))

    def attempt(
        self,
        action: str,
        params: Parameters,
        *,
        send: Callable[[str], object],
        key: str,
        actor: str,
        conversation: str,
        asked: str | None = None,
        confirmation: str | None = None,
        distinct: bool = False,
    ) -> Receipt:
        """Like `submit`, but the provider call is the bot's own: `send(key)`, on the caller's thread.

        It runs for at most one caller. If it raises, the operation is `unknown`.
        """
        if not callable(send) or inspect.iscoroutinefunction(send):
            raise InvalidRequest(
                "`send` must be a plain function of the key. For an async one, use `ledger.aio`."
            )
        request = Request(
            action=action,
            params=params,
            key=key,
            actor=actor,
            conversation=conversation,
            asked=asked,
            confirmation=confirmation,
            distinct=distinct,
            own_call=True,
        )
        submission = Submission(self.context, request)
        permit = runtime.run(submission.begin())
        if not isinstance(permit, ReadySend):
            return Receipt.of(finish(self.context, permit, retry=submission.repeat))
        try:
            answer = send(permit.operation.key)
        except BaseException as error:
            unknown = runtime.run(submission.raised(permit, error))
            if isinstance(error, Exception):
                return Receipt.of(unknown)
            raise
        return Receipt.of(finish(self.context, runtime.run(submission.returned(permit, answer)), retry=False))

    def begin_attempt(
        self,
        action: str,
        params: Parameters,
        *,
        key: str,
        actor: str,
        conversation: str,
        asked: str | None = None,
        confirmation: str | None = None,
        distinct: bool = False,
    ) -> own_calls.Leave:
        """The first half of `attempt`. At most one caller gets leave to send."""
        request = Request(
            action=action,
            params=params,
            key=key,
            actor=actor,
            conversation=conversation,
            asked=asked,
            confirmation=confirmation,
            distinct=distinct,
            own_call=True,
        )
        submission = Submission(self.context, request)
        permit = runtime.run(submission.begin())
        if isinstance(permit, ReadySend):
            return own_calls.Leave.of(permit)
        standing = finish(self.context, permit, retry=submission.repeat)
        return own_calls.Leave(send=False, receipt=Receipt.of(standing))

    def report_attempt(self, attempt: str, answer: object) -> Receipt:
        """The second half, from any process. `answer` is what the call returned or raised, or a finding."""
        reported = runtime.run(own_calls.report(self.context, attempt, answer))
        return Receipt.of(finish(self.context, reported, retry=False))

    def turn(
        self, *, conversation: str, message_id: str, actor: str, text: str, workspace: str = "default"
    ) -> Turn:
        """Opens the turn for one message from the person. The same message again is the same turn."""
        names = {
            "conversation": conversation,
            "message_id": message_id,
            "actor": actor,
            "workspace": workspace,
        }
        for what, name in names.items():
            require_name(what, name)
        if not isinstance(text, str):
            raise InvalidRequest("`text` is the person's words, and must be text.")

        def open_turn(tx: Transaction) -> StoredTurn:
            return turns.add_if_absent(tx, StoredTurn(**names, text=clean(text), created_at=tx.now))  # type: ignore[arg-type]

        return Turn(self.context, self.tools, self.context.store.write(open_turn))

    def saved_turn(self, conversation: str, message_id: str, *, run: str | None = None) -> Turn:
        """A turn that was opened before, or `NotFound`. Given a turn's `run`, it goes on as that run."""
        stored = self.context.store.read(record.require_turn, conversation, message_id)
        return Turn(self.context, self.tools, stored, run)

    def digest(self, conversation: str, *, limit: int = 20) -> list[str]:
        """What was done in a conversation, a short line each, to replay in place of old tool output."""
        require_name("conversation", conversation)
        if type(limit) is not int or not 2 <= limit <= 1000:
            raise InvalidRequest("The limit must be from 2 to 1000.")
        return self.context.store.read(record.digest, conversation, limit)

    def receipt(self, key: str) -> Receipt:
        """The operation as it stands. Raises `NotFound` for a key that was never submitted."""
        return Receipt.of(self.operation(key))

    def operation(self, key: str) -> Operation:
        """Internal, as `context` and `settings` are: the whole record behind a receipt."""
        require_key(key)
        if found := self.context.store.read(operations.find, key):
            return found
        raise NotFound(f"No operation has the key {key!r}. `trueup list` shows the keys.")

    def events(self, after: str | int | None = None, *, limit: int = 10_000) -> list[Event]:
        """The events that follow a cursor, oldest first. The cursor is the last handled `sequence`."""
        return feed.read(self.context.store, after, limit)
