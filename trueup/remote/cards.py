"""`cards` and `checkins`, over HTTP."""

from collections.abc import Mapping
from datetime import date, datetime, timedelta
from typing import Any

from pydantic import BaseModel

from trueup.cards import CardReceipt, Checkin, Reading, Reply
from trueup.errors import InvalidRequest
from trueup.receipts import Json
from trueup.remote.server import Server, path_of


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
    ) -> CardReceipt:
        body = {"kind": kind, "value": value, "sender": sender, "conversation": conversation, "defer": defer}
        return self._server.post(CardReceipt, path_of("/cards/{}/answer", key), body, slow=True)

    def withdraw(self, key: str, *, by: str = "bot") -> CardReceipt:
        return self._server.post(
            CardReceipt, path_of("/cards/{}/withdraw", key), {"by": None if by == "bot" else by}, slow=True
        )


class RemoteCheckins:
    def __init__(self, server: Server) -> None:
        self._server = server

    def create(self, *, decider: str, conversation: str, timezone: str = "UTC", limit: int = 20) -> Checkin:
        body = {"decider": decider, "conversation": conversation, "timezone": timezone, "limit": limit}
        return self._server.post(Checkin, "/checkins", body, slow=True, repeatable=False)

    def get(self, checkin: str) -> Checkin:
        return self._server.get(Checkin, path_of("/checkins/{}", checkin))

    def preview(
        self,
        checkin: str | None,
        text: str,
        *,
        sender: str,
        sent_at: datetime | None = None,
        conversation: str | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Reading:
        body = _message(checkin, text, headers, sender=sender, sent_at=sent_at, conversation=conversation)
        return self._server.post(Reading, "/replies/preview", body)

    def reply(
        self,
        checkin: str | None,
        text: str,
        *,
        sender: str,
        message_id: str,
        sent_at: datetime | None = None,
        conversation: str | None = None,
        headers: Mapping[str, str] | None = None,
        defer: bool = False,
    ) -> Reply:
        body = _message(checkin, text, headers, sender=sender, sent_at=sent_at, conversation=conversation)
        return self._server.post(
            Reply, "/replies", body | {"message_id": message_id, "defer": defer}, slow=True
        )


def _fields(card: object) -> Json:
    if not isinstance(card, BaseModel | Mapping):
        raise InvalidRequest("Bad card: it must be a mapping of its fields.")
    fields = dict(card)
    if isinstance(span := fields.get("expires_in"), timedelta):
        fields["expires_in"] = f"{span.total_seconds():f}s"
    return fields


def _message(
    checkin: str | None, text: str, headers: Mapping[str, str] | None, **rest: Any
) -> dict[str, Any]:
    """A mail's headers may be an `email.message.Message`, whose values are not all text."""
    given = {name: str(value) for name, value in (headers or {}).items()}
    return {"checkin": checkin, "text": text, "headers": given} | rest
