"""A shop that credits orders, on loopback, with the settings that describe it to the `http` executor."""

import json
import threading
from dataclasses import dataclass
from email.message import Message
from urllib.parse import parse_qs, unquote

from tests.support.loopback import Loopback

TOKEN = "shop-token-that-writes"
READ_ONLY_TOKEN = "shop-token-that-reads"
GOOD = {"order": "o1", "amount": 1200, "currency": "usd"}
MISSING = GOOD | {"order": "no-such-order"}


@dataclass
class Seen:
    method: str
    path: str
    query: dict
    headers: Message
    body: bytes


class Service(Loopback):
    """`faults` holds what happens to the next requests, one each.

    "drop" hangs up before acting, and "lose" after. "cut" acts and sends half of the answer. "hang" never
    answers. A dict is merged into the new credit. (status, body) or (status, body, headers) is answered
    without acting.
    """

    def __init__(self, *, idempotent=True):
        self.idempotent = idempotent
        self.orders = {"o1"}
        self.credits = []
        self.seen = []
        self.faults = []
        self.page_size = 1000
        self._lock = threading.Lock()
        self._closed = threading.Event()
        super().__init__(self._serve)
        self.action = {
            "description": "Give store credit for an order.",
            "params": {"order": "string", "amount": "amount", "currency": "currency"},
            "subject": "{order}",
            "summary": "the credit of {amount}",
            "submit": {
                "path": "/orders/{order}/credits",
                "headers": {"Idempotency-Key": "{key}"},
                "body": {"amount": "{amount}", "currency": "{currency}"},
                "refused": {"403": "we are not allowed to give it", "404": "the order was not found"},
            },
            "lookup": {"path": "/credits", "query": {"key": "{key}"}, "at": "data", "complete": True},
            "answer": {name: name for name in ("status", "key", "amount", "currency", "url")}
            | {"reference": "id", "succeeded": ["done"], "pending": ["queued"], "failed": ["declined"]},
            "contract": {"lookup_lag": "5s"} | ({"key_lifetime": "24h"} if idempotent else {}),
        }
        self.settings = {
            "type": "http",
            "base_url": self.url,
            "headers": {"Authorization": f"Bearer {TOKEN}"},
            "rate_limit": 0,
            "actions": {"credit": self.action},
        }
        self.read_only = self.settings | {"headers": {"Authorization": f"Bearer {READ_ONLY_TOKEN}"}}

    def __exit__(self, *_):
        self._closed.set()
        super().__exit__()

    @property
    def writes(self):
        return [seen for seen in self.seen if seen.path.startswith("/orders/")]

    def _serve(self, handler):
        path, _, query = handler.path.partition("?")
        body = handler.rfile.read(int(handler.headers.get("Content-Length", 0)))
        seen = Seen(handler.command, path, parse_qs(query), handler.headers, body)
        with self._lock:
            self.seen.append(seen)
            fault = self.faults.pop(0) if self.faults else {}
            acts = isinstance(fault, dict) or fault in ("lose", "cut")
            answer = self._route(seen, fault if isinstance(fault, dict) else {}) if acts else fault
        if fault == "hang":
            self._closed.wait()
        if fault in ("drop", "lose", "hang"):
            return
        status, content, headers = (*answer, {})[:3]
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        handler.send_response(status)
        for name, value in (headers | {"Content-Length": len(content)}).items():
            handler.send_header(name, value)
        handler.end_headers()
        handler.wfile.write(content[: len(content) // 2] if fault == "cut" else content)

    def _route(self, seen, changes):
        token = seen.headers.get("Authorization", "").removeprefix("Bearer ")
        if token not in (TOKEN, READ_ONLY_TOKEN):
            return 401, {"error": f"no such token: {token}"}
        match seen.method, *map(unquote, seen.path.split("/")[1:]):
            case "POST", "orders", order, "credits":
                return self._credit(seen, order, changes) if token == TOKEN else (403, {"error": "read only"})
            case "GET", "credits":
                found = [each for each in self.credits if each["key"] in seen.query["key"]]
                start = int(seen.query.get("after", [0])[0])
                end = start + self.page_size
                return 200, {"data": found[start:end]} | ({"next": end} if end < len(found) else {})
            case "POST", "credits", "search":
                keys = json.loads(seen.body)["keys"]
                return 200, {"data": [each for each in self.credits if each["key"] in keys]}
            case "GET", "credits", reference if found := [c for c in self.credits if c["id"] == reference]:
                return 200, found[0]
        return 404, {"error": "not found"}

    def _credit(self, seen, order, changes):
        if order not in self.orders:
            return 404, {"error": "no such order"}
        asked = json.loads(seen.body) | {"order": order, "key": seen.headers["Idempotency-Key"]}
        if self.idempotent and (earlier := [each for each in self.credits if each["key"] == asked["key"]]):
            return (
                (200, earlier[0]) if asked.items() <= earlier[0].items() else (422, {"error": "key reused"})
            )
        reference = f"cr_{len(self.credits) + 1}"
        made = {"id": reference, "status": "done", "url": f"{self.url}/credits/{reference}"}
        self.credits.append(asked | made | changes)
        return 201, self.credits[-1]
