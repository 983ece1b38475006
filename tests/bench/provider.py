"""A provider that costs as little as one can, since it shares the cores: `provider.py PORT LATENCY`."""

import asyncio
import json
import os
import sys
import time

import uvloop

_HEAD = b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%b"
_RECORD = b'{"id": "re_%b", "key": "%b", "status": "succeeded", "amount": 1200, "currency": "usd"}'

lookups = []
began = []


class Provider(asyncio.Protocol):
    def connection_made(self, transport):
        self.transport, self.received = transport, b""

    def data_received(self, data):
        self.received += data
        head, whole, body = self.received.partition(b"\r\n\r\n")
        if not whole or (head.startswith(b"POST") and not body.endswith(b"}")):
            return
        self.received = b""
        target = head.split(b" ", 2)[1]
        if target.startswith(b"/refunds?key="):
            lookups.append(key := target[13:])
            began or began.append(time.time())
            self.answer(b'{"data": [%b]}' % (_RECORD % (key, key)), LATENCY)
        elif target == b"/refunds":
            key = json.loads(body)["key"].encode()
            self.transport.abort() if key.startswith(b"lost") else self.answer(_RECORD % (key, key), 0)
        elif target == b"/count":
            self.answer(b"%d" % len(lookups), 0)
        elif target == b"/close-books":
            books = {"lookups": len(lookups), "keys": len(set(lookups)), "began": began and began.pop()}
            lookups.clear()
            self.answer(json.dumps(books).encode(), 0)

    def answer(self, body, delay):
        if delay:
            asyncio.get_running_loop().call_later(delay, self.answer, body, 0)
        elif not self.transport.is_closing():
            self.transport.write(_HEAD % (len(body), body))


async def serve(port):
    server = await asyncio.get_running_loop().create_server(Provider, "127.0.0.1", port, backlog=4096)
    await server.serve_forever()


if __name__ == "__main__":
    LATENCY = float(sys.argv[2])
    if hasattr(os, "SCHED_BATCH"):  # a real provider does not take its caller's core at each request
        os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    uvloop.run(serve(int(sys.argv[1])))
