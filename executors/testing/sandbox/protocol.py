"""Stripe's routes, its idempotency layer, and the scripted faults, on aiohttp."""

import asyncio
import json
import time
from collections.abc import Callable
from dataclasses import dataclass

from aiohttp import web

from executors.testing.sandbox.books import Answer, Books, error
from executors.testing.sandbox.faults import Fault, Step
from executors.testing.sandbox.webhooks import WebhookSender

_NO_FAULT = Fault()


@dataclass(frozen=True)
class Seen:
    """A request that reached the sandbox."""

    step: Step
    params: dict[str, str]
    key: str | None
    at: float


class StripeRoutes:
    def __init__(self) -> None:
        self.webhooks = WebhookSender()
        self.books = Books(self.webhooks.changed)
        self.script: list[Fault] = []
        self.seen: list[Seen] = []
        self.keys: dict[str, tuple[dict[str, str], Answer | None]] = {}
        self.released = asyncio.Event()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/v1/refunds", self._create),
            web.get("/v1/refunds", self._list),
            web.get("/v1/refunds/{id}", self._retrieve),
            web.get("/v1/{kind:payment_intents|charges}/{id}", self._payment),
        ]

    async def _list(self, request: web.Request) -> web.StreamResponse:
        query = dict(request.query)
        return await self._read(request, "lookup", query, lambda: self.books.list_refunds(query))

    async def _retrieve(self, request: web.Request) -> web.StreamResponse:
        name = request.match_info["id"]
        about = {"id": name, "payment_intent": self.books.refunds.get(name, {}).get("payment_intent", "")}
        return await self._read(request, "lookup", about, lambda: self.books.read_refund(name))

    async def _payment(self, request: web.Request) -> web.StreamResponse:
        name, expand = request.match_info["id"], "latest_charge" in request.query.values()
        about = {"payment_intent": name}
        return await self._read(
            request, "payment", about, lambda: self.books.read_payment(name, expand=expand)
        )

    async def _read(
        self, request: web.Request, step: Step, params: dict[str, str], read: Callable[[], Answer]
    ) -> web.StreamResponse:
        fault = self._admit(request, step, params)
        answer = read()  # before the delay, so that a slow answer is also a stale one
        await asyncio.sleep(fault.delay)
        return await self._respond(request, answer, fault)

    async def _create(self, request: web.Request) -> web.StreamResponse:
        form = {name: str(value) for name, value in (await request.post()).items()}
        fault = self._admit(request, "refund", form)
        key = request.headers.get("Idempotency-Key", "")
        if request.headers["Authorization"].endswith("_read_only"):
            return await self._respond(request, error(403, "This key may not write."), _NO_FAULT)
        if not (fault.process or fault.stored):
            return await self._respond(request, _scripted_error(fault), fault)
        if key in self.keys:
            first_form, answer = self.keys[key]
            if first_form != form:
                answer = error(400, "The key was used with other parameters.", kind="idempotency_error")
            elif answer is None:
                answer = error(409, "A request with this key is running.", "idempotency_key_in_use")
            else:
                return await self._respond(request, answer, fault, {"Idempotent-Replayed": "true"})
            return await self._respond(request, answer, fault)

        if key:
            self.keys[key] = (form, None)
        await asyncio.sleep(fault.delay)
        answer = self.books.create_refund(form, fault) if fault.process else _scripted_error(fault)
        if key:
            self.keys[key] = (form, _scripted_error(fault) if fault.stored else answer)
        return await self._respond(request, answer, fault)

    def _admit(self, request: web.Request, step: Step, params: dict[str, str]) -> Fault:
        """Checks the credentials, notes the request, and takes the first fault that fits it."""
        if not request.headers.get("Authorization", "").startswith(("Bearer sk_test_", "Bearer rk_test_")):
            _, body = error(401, "The sandbox takes only keys that start with sk_test_ or rk_test_.")
            raise web.HTTPUnauthorized(text=json.dumps(body), content_type="application/json")
        self.books.advance()
        key = request.headers.get("Idempotency-Key")
        self.seen.append(Seen(step, params, key, time.monotonic()))
        payment = params.get("payment_intent") or params.get("charge")
        for index, fault in enumerate(self.script):
            if fault.on == step and fault.key in (None, key) and fault.payment in (None, payment):
                if fault.times == 1:
                    del self.script[index]
                elif fault.times:
                    self.script[index] = fault.model_copy(update={"times": fault.times - 1})
                return fault
        return _NO_FAULT

    async def _respond(
        self, request: web.Request, answer: Answer, fault: Fault, headers: dict[str, str] | None = None
    ) -> web.StreamResponse:
        headers = dict(headers or {})
        if fault.retry_after is not None:
            headers["Retry-After"] = f"{fault.retry_after:g}"
        match fault.respond:
            case "error":
                answer = _scripted_error(fault)
            case "body":
                return web.Response(status=fault.http, text=fault.body, headers=headers)
            case "redirect":
                return web.Response(status=307, headers={"Location": str(request.rel_url)})
            case "hang":
                await self.released.wait()
            case "disconnect" | "cut" | "drip":
                return await self._break_off(request, json.dumps(answer[1]).encode(), fault)
        return web.json_response(answer[1], status=answer[0], headers=headers)

    async def _break_off(self, request: web.Request, body: bytes, fault: Fault) -> web.StreamResponse:
        transport, released = request.transport, self.released
        if transport and fault.respond != "disconnect":
            transport.write(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n" % len(body))
            for byte in body[: len(body) // 2]:
                if transport.is_closing() or (fault.respond == "drip" and released.is_set()):
                    break
                transport.write(bytes([byte]))
                await asyncio.sleep(0.2 if fault.respond == "drip" else 0)
        if transport:
            transport.close()
        return web.Response()


def _scripted_error(fault: Fault) -> Answer:
    return error(fault.http, fault.body or "A scripted error.", fault.code)
