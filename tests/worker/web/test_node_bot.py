"""The example bot in Node, against `trueup run --port`."""

import json
import shutil
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from standardwebhooks import Webhook

from ledger.store import deliveries
from tests.support.api import SECRETS, Api, start_server
from tests.support.node import install
from tests.support.receiver import SECRET
from tests.support.servers import free_port, program, wait_for
from tests.support.world import ISSUED, UNCONFIRMED

BOT = Path(__file__).parents[3] / "examples/node-bot/bot.mjs"
MESSAGE = {
    "conversation": "shop/7",
    "message_id": "m1",
    "text": "It broke",
    "payment": "pi_1",
    "amount": 1200,
}


class Bot(Api):
    def __init__(self, world):
        super().__init__(free_port())
        self.world = world
        receiver = {"type": "webhook", "url": f"{self.url}/trueup", "secret": SECRET, "retries": ["1s"] * 60}
        world.provider(recheck_unknown=["1m"])
        world.configure(tick="200ms", announce={"bot": receiver})
        self.trueup = start_server(world, "run")
        install(world.folder, "trueup-client")
        shutil.copy(BOT, world.folder)
        self.start()

    def start(self):
        secrets = {"BOT_TOKEN": SECRETS["bot"], "ANNOUNCE_SECRET": SECRET}
        self.process = subprocess.Popen(
            [program("node"), BOT.name],
            env=secrets | {"TRUEUP_URL": self.trueup.url, "PORT": str(self.port)},
            cwd=self.world.folder,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.world.processes.append(self.process)
        with self.process.stdout:
            assert self.process.stdout.readline().startswith("Listening")

    def label(self):
        [label] = self.get("/desk", role=None)["labels"].values()
        return label["label"], label["revision"]

    def said(self):
        return [message["text"] for message in self.get("/desk", role=None)["said"]]

    def announce(self, event, secret=SECRET, age=0):
        body, at = json.dumps(event), datetime.now(UTC) - timedelta(seconds=age)
        headers = {"webhook-id": event["id"], "webhook-timestamp": str(int(at.timestamp()))}
        headers["webhook-signature"] = Webhook(secret).sign(event["id"], at, body)
        return self.post("/trueup", body.encode(), role=None, headers=headers).status

    def await_deliveries(self):
        self.world.ledger.events()
        wait_for(lambda: self.world.store.read(deliveries.backlog, "bot")[:2] == (0, 0))


@pytest.fixture
def bot(world):
    return Bot(world)


def test_from_a_lost_response_to_one_announcement_then_a_restart_and_a_correction(world, bot):
    world.sandbox.script("disconnect")
    reply = bot.post("/chat", MESSAGE, role=None)["text"]
    assert (reply, bot.label()) == (f"Sorry about that.\n\n? {UNCONFIRMED}", ("refund-unconfirmed", 3))
    bot.await_deliveries()

    world.advance("2m")
    wait_for(lambda: bot.label() == ("refunded", 4))
    bot.post("/chat", MESSAGE, role=None)  # the chat platform delivers the message again
    bot.await_deliveries()
    assert bot.said() == [reply, ISSUED]

    bot.process.kill()
    bot.process.wait()
    world.sandbox.set_status("re_1", "failed", "expired_or_canceled_card")
    world.advance("2h")
    wait_for(lambda: world.states() == ["failed"])
    bot.start()
    events = bot.trueup.get("/v1/events")["events"]
    receipt = world.receipt(events[0]["subject"])
    assert (receipt.outcome, bot.label()) == ("reversed", ("refund-failed", receipt.revision))

    bot.await_deliveries()
    assert {bot.announce(event) for event in reversed(events)} == {200}
    assert bot.label() == ("refund-failed", receipt.revision)
    assert bot.said() == [reply, ISSUED, receipt.text]
    assert len(world.sandbox.requests("refund")) == 1

    forged = events[3] | {"id": "forged"}
    assert [bot.announce(forged, secret="whsec_b3RoZXI="), bot.announce(forged, age=600)] == [401, 401]
    assert bot.post("/trueup", forged, role=None).status == 401
    assert len(bot.said()) == 3
