"""The announcement receiver's process. It turns some events away once, and fails after taking some."""

import random
import sys
import time

from aiohttp import web
from standardwebhooks import Webhook

from tests.chaos.journal import Journal


def main(port, secret, seed):
    journal, verifier, seen = Journal("received.jsonl"), Webhook(secret), set()

    async def take(request):
        event = verifier.verify(await request.read(), dict(request.headers))
        luck = random.Random(f"{seed}/{event['subject']}/{event['data']['revision']}").random()
        first = event["id"] not in seen
        seen.add(event["id"])
        if first and luck < 0.01:
            return web.Response(status=503)
        journal.add(event=event, at=time.time())
        return web.Response(status=500 if first and luck < 0.02 else 204)

    app = web.Application()
    app.add_routes([web.post("/", take)])
    web.run_app(app, host="127.0.0.1", port=int(port), access_log=None, print=started)


def started(_):
    print("Started.", flush=True)  # noqa: T201


if __name__ == "__main__":
    main(*sys.argv[1:])
