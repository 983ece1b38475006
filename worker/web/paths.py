"""Lets a key, a conversation or a message id stand in a path, whatever characters it holds.

Servers decode a path before it is routed, which turns an encoded slash into a separator. Here the path
stays encoded, and each parameter is decoded after it has matched.
"""

from urllib.parse import quote, unquote, unquote_to_bytes

from starlette.convertors import Convertor, register_url_convertor
from starlette.types import ASGIApp, Receive, Scope, Send


class _Encoded(Convertor[str]):
    regex = "[^/]+"

    def convert(self, value: str) -> str:
        return unquote(value, errors="surrogateescape")  # the ledger refuses what was not UTF-8


class _EncodedToTheEnd(_Encoded):
    regex = ".+"


register_url_convertor("name", _Encoded())
register_url_convertor("rest", _EncodedToTheEnd())

# For route paths. Importing them from here is what registers the convertors in time.
KEY = "{key:name}"
LAST_KEY = "{key:rest}"  # it ends the path, so a bare slash is part of it
CONVERSATION = "{conversation:name}"
MESSAGE_ID = "{message_id:name}"


class EncodedPaths:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if raw := scope.get("raw_path"):
            scope["path"] = "/".join(quote(unquote_to_bytes(part), safe="") for part in raw.split(b"/"))
        await self._app(scope, receive, send)
