"""Requests made from the OpenAPI document, valid and not, meet no 500 and get the answers it describes."""

import json
import subprocess
import sys

from ledger.admin import Selection
from tests.support.api import PARAMS, SECRETS, refund, serving
from tests.support.jobs import preview
from tests.support.tasks import refund_card
from worker.web.app import describe_api

# Names that exist, so that bodies reach the ledger and do not all end in a 404.
CONFIG = """
[parameters]
"path.conversation" = "c1"
"path.message_id" = "m1"
"path.key" = "k1"
"path.job" = 1
"query.wait" = 0
"""


def test_generated_requests(pg):
    pg.refund()
    pg.turn()
    pg.ledger.cards.add(refund_card("k1"))
    preview(pg, "note", Selection.of("k1"))
    (pg.folder / "schemathesis.toml").write_text(CONFIG)
    (pg.folder / "openapi.json").write_text(json.dumps(describe_api()))
    with serving(pg) as api:
        command = [sys.executable, "-m", "schemathesis.cli", "run", "openapi.json", f"--url={api.url}"]
        command += [f"--header=Authorization: Bearer {SECRETS['bot']}", "--exclude-path=/healthz"]
        command += ["--checks=not_a_server_error,content_type_conformance,response_schema_conformance"]
        command += ["--phases=fuzzing", "--seed=1", "--max-examples=15", "--generation-database=none"]
        command += ["--suppress-health-check=all", "--no-shrink", "--no-color"]
        done = subprocess.run(command, cwd=pg.folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert f"Tested: {sum(map(len, describe_api()['paths'].values())) - 1}" in done.stdout
    assert len(pg.ledger.saved_turn("c1", "m1").saved().steps) > 10


AWKWARD = ["a\0b", "\ud83d", {"\ud83d": "\0"}, float("nan"), 10**30, "9999-12-31T23:59:59-23:00"]


def spoiled(value):
    """The value, with one part at a time made awkward."""
    yield from AWKWARD
    if isinstance(value, dict):
        yield value | {"\ud83d": 1}
        yield from (value | {name: each} for name, item in value.items() for each in spoiled(item))
    elif isinstance(value, list):
        yield from ([each] for each in spoiled(value[0]))


def test_values_that_a_database_or_an_encoder_refuses_meet_no_500(pg):
    """Generated bodies seldom get past validation with a real action. These start from ones that do."""
    pg.turn()
    pg.ledger.cards.add(refund_card("k1"))
    checkin = pg.ledger.checkins.create(decider="dana", conversation="c1").id
    turn, tool = "/v1/turns/c1/m1", {"tool": "t", "arguments": {"a": 1}, "summary": "s"}
    reply = {"checkin": checkin, "text": "1 hm", "sender": "dana", "sent_at": 0, "headers": {"a": "b"}}
    option = {"kind": "reassign", "label": "l", "people": {"a": "b"}}
    pg.ledger.cards.add(refund_card("k3", delegates=["tom"]))
    reply |= {"sender_name": "Dana"}
    proposals = {"answers": [{"number": 1, "kind": "approve", "value": None, "note": "n"}], "rest": "r"}
    bodies = {
        "/v1/operations": refund(asked="a", confirmation="c"),
        "/v1/turns": {"conversation": "c2", "message_id": "m", "actor": "a", "text": "t", "workspace": "w"},
        f"{turn}/submit": {"action": "stripe.refund", "params": PARAMS, "confirmation": "c"},
        f"{turn}/dispatch": {
            "call": {"type": "tool_use", "id": "i", "name": "stripe_refund", "input": PARAMS}
        },
        f"{turn}/begin": tool,
        f"{turn}/observe": tool
        | {"result": {"id": 1, "url": "u"}, "shown": "s", "step": 1, "confirmed": True},
        f"{turn}/ask-client": {"name": "n", "summary": "s"},
        f"{turn}/fit": {"tools": [{"name": "n", "about": "a"}], "promised": {"p": ["x"]}, "budget": 1},
        f"{turn}/check": {"draft": "d"},
        f"{turn}/reply": {"draft": "d"},
        "/v1/cards": refund_card("k2", options=[option], conversation="c", expires_at=None, expires_in=None),
        "/v1/cards/k1/answer": {"kind": "reject", "value": None, "sender": "dana", "conversation": "c"},
        "/v1/card-checks": refund_card("k4", delegates=["tom"], remind_every="1d"),
        "/v1/cards/k3/snooze": {"until": "3d", "sender": "dana"},
        "/v1/cards/k3/delegate": {"to": "tom", "sender": "dana"},
        "/v1/cards/k3/answer": {"kind": "reject", "sender": "tom", "note": "n", "amend": True},
        "/v1/cards/k3/undo": {"sender": "dana"},
        "/v1/checkins": {"decider": "dana", "conversation": "c", "timezone": "UTC", "cards": ["k1"]},
        "/v1/replies/for-reader": reply,
        "/v1/replies/preview": reply | {"proposals": proposals},
        "/v1/replies": reply | {"message_id": "m"},
    }
    failed = []
    with serving(pg) as api:
        for path, body in bodies.items():
            for number, each in enumerate(spoiled(body)):
                if path == "/v1/cards" and isinstance(each, dict) and each.get("key") == "k2":
                    each = each | {"key": f"k2-{number}"}  # a conflict would end it early
                if api.post(path, json.dumps(each).encode()).status >= 500:
                    failed.append((path, each))
            assert api.post(path, body).status == 200, path
        assert [api.get(path).status for path in (turn, "/v1/events?limit=1000")] == [200, 200]
    assert failed == []
