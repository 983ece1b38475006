"""The child that all modern clients share. It sees only ids and progress tokens of ours."""

from executors.mcp.wire import handshake, messages
from executors.mcp.wire.connection import own_id
from executors.mcp.wire.session import open_session
from ledger.actions import Json
from worker.web.mcp.calls import Call, Client
from worker.web.mcp.front import Front
from worker.web.mcp.reply import Reply
from worker.web.mcp.sessions import progress_token

_SUBSCRIPTION = "io.modelcontextprotocol/subscriptionId"
_LOG_LEVEL = "io.modelcontextprotocol/logLevel"
# The errors for which the specification names a status.
_STATUSES = {messages.METHOD_NOT_FOUND: 404, -32020: 400, -32021: 400, -32022: 400}


class SharedChild:
    def __init__(self, front: Front) -> None:
        self.front = front
        self.child = open_session(front.upstream, self._deliver)
        self.open: dict[str, Call] = {}  # by the id that the child saw

    def _deliver(self, message: Json, raw: bytes) -> None:
        self.front.hear(message)
        params = messages.part(message, "params")
        if messages.is_request(message):
            self.front.spawn(self.child.send(handshake.decline(message)))
        elif call := self.open.get(str(messages.part(params, "_meta").get(_SUBSCRIPTION))):
            theirs = _with_meta(message, "params", _SUBSCRIPTION, call.request["id"])
            call.reply.event(messages.dump(theirs))
        elif message.get("method") == "notifications/progress":
            call = self.open.get(str(params.get("progressToken")))
            if call and (token := progress_token(call.request)) is not None:
                call.reply.event(messages.dump(message | {"params": params | {"progressToken": token}}))
        elif message.get("method") == "notifications/message":
            # A log line does not name its request. Where it could be another client's, it is dropped.
            asking = [each for each in self.open.values() if _LOG_LEVEL in _meta(each.request, "params")]
            if len(asking) == 1:
                asking[0].reply.event(raw)


class SharedCall(Call):
    def __init__(self, shared: SharedChild, client: Client, request: Json, raw: bytes, reply: Reply) -> None:
        super().__init__(shared.front.calls, client, request, raw, reply)
        self.scope = None  # a modern client cancels by closing its stream, and never by id
        self._shared = shared

    @property
    def asks_client(self) -> bool:
        return False

    async def ask(self, method: str, params: Json) -> Json:
        response = await self._shared.child.ask(method, params, like=self.request)
        if method == "tools/list":
            self._shared.front.mirror.learn(response)
        return response

    async def _exchange(self, request: Json, raw: bytes | None) -> tuple[Json, bytes]:
        sent = request | {"id": (ours := own_id())}
        if progress_token(request) is not None:
            sent = _with_meta(sent, "params", "progressToken", ours)
        self._shared.open[ours] = self
        try:
            response, _ = await self._shared.child.exchange(sent)
        finally:
            del self._shared.open[ours]
        if request["method"] == "tools/list":
            self._shared.front.mirror.learn(response)
        if _meta(response, "result").get(_SUBSCRIPTION) == ours:
            response = _with_meta(response, "result", _SUBSCRIPTION, request["id"])
        response = response | {"id": request["id"]}
        return response, messages.dump(response)

    def _answer(self, response: Json, raw: bytes, *, unchanged: bool) -> None:
        code = messages.part(response, "error").get("code")
        if "error" in response and self.request["method"] == "server/discover":
            return self.reply.answer(raw, 400)  # the child is a legacy one, and at 400 a client falls back
        return self.reply.answer(raw, _STATUSES.get(code, 200) if isinstance(code, int) else 200)


def _meta(message: Json, part: str) -> Json:
    return messages.part(message, part, "_meta")


def _with_meta(message: Json, part: str, name: str, value: object) -> Json:
    return message | {part: message[part] | {"_meta": _meta(message, part) | {name: value}}}
