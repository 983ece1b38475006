"""Requests made from the OpenAPI document, valid and not, meet no 500 and get the answers it describes."""

import json
import subprocess
import sys

from tests.support.api import SECRETS, serving
from tests.support.tasks import refund_card
from worker.web.app import describe_api

# Names that exist, so that bodies reach the ledger and do not all end in a 404.
CONFIG = """
[parameters]
"path.conversation" = "c1"
"path.message_id" = "m1"
"path.key" = "k1"
"query.wait" = 0
"""


def test_generated_requests(pg):
    pg.refund()
    pg.turn()
    pg.ledger.cards.add(refund_card("k1"))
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
    assert f"Tested: {len(describe_api()['paths']) - 1}" in done.stdout
    assert len(pg.ledger.saved_turn("c1", "m1").saved().steps) > 10
