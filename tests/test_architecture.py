"""The walks in the architecture page name files that really run."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

TRACED = """
import sys, threading
from ledger import Ledger
from worker.sweeps import Sweeper
from executors.testing import move_clock
from datetime import timedelta

ran, tracing = set(), False
def note(frame, event, _):
    if tracing and event == "call" and frame.f_code.co_flags & 1:  # a function, and no module or class body
        ran.add(frame.f_code.co_filename)
threading.setprofile(note)
sys.setprofile(note)

ledger = Ledger.open()
refund = {"payment": "pi_1", "amount": 1200, "currency": "usd"}
%s
tracing = False
print(*ran, sep="\\n")
"""

WALKS = {
    "One operation": """
tracing = True
assert ledger.submit("stripe.refund", refund, key="k", actor="bot", conversation="c").state == "unknown"
move_clock(ledger, timedelta(minutes=1))
Sweeper(ledger).sweep()
assert ledger.receipt("k").outcome == "done"
""",
    "One guarded call": """
turn = ledger.turn(conversation="c", message_id="m", actor="bot", text="")
tracing = True
assert turn.guard("create_ticket", {}, lambda: {"id": 1}).outcome == "done"
""",
    "One reply": """
option = {"kind": "approve", "action": "stripe.refund", "params": refund}
ledger.cards.add({"key": "k", "decider": "dana", "question": "Refund?", "options": [option]})
checkin = ledger.checkins.create(decider="dana", conversation="c")
tracing = True
reply = ledger.checkins.reply(checkin.id, "1 yes", sender="dana", message_id="m")
assert reply.lines[0].card.state == "executed"
""",
}


@pytest.mark.parametrize("walk", WALKS)
def test_every_file_of_a_walk_runs(walk, lite, receiver):
    section = (ROOT / "docs/architecture.md").read_text().split(f"## {walk}\n")[1].split("\n## ")[0]
    named = {
        (ROOT / path).resolve() for path in re.findall(r"\(\.\./((?:trueup|ledger|worker)/[^)]+)\)", section)
    }
    lite.configure(announce={"bot": receiver.settings})
    if walk == "One operation":
        lite.sandbox.script("disconnect")

    process = lite.start(code=TRACED % WALKS[walk])

    assert process.wait(60) == 0, process.output()
    assert len(named) > 5
    assert named - {Path(line).resolve() for line in process.output().splitlines()} == set()
