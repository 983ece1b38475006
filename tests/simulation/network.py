"""What lies between Trueup and the bank. A request that has left lands whatever becomes of its sender."""

import asyncio
import hmac
import itertools
import json
from functools import partial

from ledger.actions import Trouble
from ledger.operations.lookup import webhooks

SECRET = "simulated"
TIMEOUT = 10
_RETRY_WEBHOOK = 20


class Network:
    def __init__(self, world):
        self.world = world
        self._asked = itertools.count()
        self._newest = {}

    async def pay(self, bank, key, params):
        def leaving():
            self.world.checks.sent(bank, key, params)
            if self.world.faults.fires("look-alike payment"):
                bank.make_look_alike(params)

        return await self.call(f"pay {key}", lambda: bank.pay(key, params), leaving)

    async def find(self, bank, key, reference):
        number, found = await self.call(f"find {key}", lambda: (next(self._asked), bank.find(key, reference)))
        self._note_order("lookups out of order", key, number)
        return found

    async def call(self, what, serve, leaving=None):
        """A read fails less often than a write, or few histories would get as far as a write."""
        world, faults, process = self.world, self.world.faults, asyncio.get_running_loop()
        fires = partial(faults.fires, scale=1 if leaving else 0.25)
        faults.strike("before", "call")
        await asyncio.sleep(0)  # a freeze takes hold here: after the last look at any deadline
        process.require_alive()
        if fires("connection refused"):
            raise Trouble("connection_refused", reached=False, outage=True)
        if fires("rate limited"):
            raise Trouble("rate_limited", reached=False, retry_after=2)
        world.log(f"calls {what}")
        if leaving:
            leaving()
        answer = process.create_future()

        def land():
            result = serve()
            world.log(f"BANK answers {what}: {result}")
            if not fires("answer lost"):
                slow = world.random.uniform(1, TIMEOUT - 1) if faults.fires("answer slow") else 0
                process.call_later(
                    slow + faults.latency(), lambda: answer.done() or answer.set_result(result)
                )

        if not fires("request lost"):
            late = fires("request arrives after its timeout")
            delay = world.random.uniform(TIMEOUT, 5 * TIMEOUT) if late else faults.latency()
            world.scheduler.outside.call_later(delay, land)
        result = await answer
        faults.strike("after", "call")
        if fires("answer garbled"):
            raise Trouble("http_500", outage=True)
        return result

    def post_webhook(self, bank, view, step):
        world, faults = self.world, self.world.faults
        body = json.dumps({"id": f"{view['reference']}/{step}", **view}).encode()
        headers = {"Signature": hmac.new(SECRET.encode(), body, "sha256").hexdigest()}

        def receive():
            world.log(f"takes the webhook: {view['reference']} is {view['status']}")
            self._note_order("webhooks out of order", view["reference"], step)
            webhooks.receive(world.ledger.context, bank.kind, headers, body)
            return True

        def post(delay):
            world.scheduler.outside.call_later(delay, world.start, "server", receive, retry_unless_taken)

        def retry_unless_taken(taken):
            if not taken and not world.scheduler.halted:
                post(_RETRY_WEBHOOK)

        # Where webhooks are the only evidence, the contract is that they come at least once.
        if bank.kind == "mute" or not faults.fires("webhook lost"):
            for _ in range(1 + faults.fires("webhook repeated")):
                late = faults.fires("webhook late")
                post(world.random.random() * world.random.choice((60, 900)) if late else faults.latency())

    def _note_order(self, fault, about, number):
        if number < self._newest.get((fault, about), number):
            self.world.faults.count(fault)
        else:
            self._newest[fault, about] = number
