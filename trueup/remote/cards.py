"""`cards`, over HTTP."""

from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from typing import Any

from pydantic import BaseModel

from trueup.cards import CardReceipt
from trueup.errors import InvalidRequest, log
from trueup.receipts import Json, Record
from trueup.remote.server import Server, path_of


class _Listed(Record):
    cards: list[CardReceipt]
    other_spelling: str | None


class RemoteCards:
    def __init__(self, server: Server) -> None:
        self._server = server

    def validate(self, card: BaseModel | Mapping[str, Any]) -> BaseModel | Mapping[str, Any]:
        """Gives the card back as it is, since the class `Card` comes only with the whole of Trueup."""
        self._server.post(dict[str, bool], "/card-checks", _fields(card))
        return card

    def add(self, card: BaseModel | Mapping[str, Any]) -> CardReceipt:
        return self._server.post(CardReceipt, "/cards", _fields(card), slow=True)

    def get(self, key: str) -> CardReceipt:
        return self._server.get(CardReceipt, path_of("/cards/{}", key))

    def answer(
        self,
        key: str,
        kind: str,
        value: date | str | None = None,
        *,
        sender: str,
        conversation: str | None = None,
        defer: bool = False,
        note: str | None = None,
        amend: bool = False,
    ) -> CardReceipt:
        body = {"kind": kind, "value": value, "sender": sender, "conversation": conversation, "defer": defer}
        # An amendment that arrived twice could overturn a decision made in between.
        return self._act(key, "answer", body | {"note": note, "amend": amend}, repeatable=not amend)

    def undo(self, key: str, *, sender: str) -> CardReceipt:
        return self._act(key, "undo", {"sender": sender}, repeatable=False)

    def snooze(self, key: str, until: date | timedelta | str, *, sender: str) -> CardReceipt:
        return self._act(key, "snooze", {"until": _span_as_text(until), "sender": sender})

    def delegate(self, key: str, to: str, *, sender: str) -> CardReceipt:
        return self._act(key, "delegate", {"to": to, "sender": sender})

    def withdraw(self, key: str, *, by: str = "bot") -> CardReceipt:
        return self._act(key, "withdraw", {"by": None if by == "bot" else by})

    def list(
        self,
        *,
        decider: str | None = None,
        state: str | Iterable[str] | None = None,
        after: str | None = None,
        limit: int = 100,
    ) -> list[CardReceipt]:
        states = [*state] if isinstance(state, Iterable) and not isinstance(state, str) else state
        page = self._server.get(
            _Listed, "/card-list", decider=decider, state=states, after=after, limit=limit
        )
        if page.other_spelling:
            log.warning("cards.list: there are open cards for that decider's name in another letter case.")
        return page.cards

    def _act(self, key: str, verb: str, body: Json, *, repeatable: bool = True) -> CardReceipt:
        path = f"{path_of('/cards/{}', key)}/{verb}"
        return self._server.post(CardReceipt, path, body, slow=True, repeatable=repeatable)


def _fields(card: object) -> Json:
    if not isinstance(card, BaseModel | Mapping):
        raise InvalidRequest("Bad card: it must be a mapping of its fields.")
    return {name: _span_as_text(value) for name, value in dict(card).items()}


def _span_as_text(value: object) -> object:
    return f"{value.total_seconds():f}s" if isinstance(value, timedelta) else value
