"""The example chatbots, on the official SDKs, against a scripted model server."""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from tests.support.world import ISSUED, UNCONFIRMED


def as_anthropic(step, number):
    call = isinstance(step, dict)
    block = (
        {"type": "tool_use", "id": f"t{number}", "name": "stripe_refund", "input": step}
        if call
        else {"type": "text", "text": step}
    )
    usage = {"input_tokens": 1, "output_tokens": 1}
    return {
        "id": "m",
        "type": "message",
        "role": "assistant",
        "model": "scripted",
        "content": [block],
        "stop_reason": "tool_use" if call else "end_turn",
        "usage": usage,
    }


def as_openai(step, number):
    message = {"role": "assistant", "content": step}
    if isinstance(step, dict):
        function = {"name": "stripe_refund", "arguments": json.dumps(step)}
        message |= {
            "content": None,
            "tool_calls": [{"id": f"t{number}", "type": "function", "function": function}],
        }
    choice = {
        "index": 0,
        "message": message,
        "finish_reason": "tool_calls" if "tool_calls" in message else "stop",
    }
    return {"id": "m", "object": "chat.completion", "created": 0, "model": "scripted", "choices": [choice]}


def chat(world, sdk, script, lines):
    received = []

    class Model(BaseHTTPRequestHandler):
        def do_POST(self):
            received.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
            shape = {"/v1/messages": as_anthropic, "/v1/chat/completions": as_openai}[self.path]
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(shape(script[len(received) - 1], len(received))).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Model) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        environment = {
            "ANTHROPIC_BASE_URL": url,
            "OPENAI_BASE_URL": f"{url}/v1",
            "ANTHROPIC_API_KEY": "x",
            "OPENAI_API_KEY": "x",
        }
        environment |= {"MODEL": "scripted", "PYTHONPATH": os.pathsep.join(sys.path), "PYTHONUTF8": "1"}
        bot = Path(__file__).parents[1] / "examples" / f"{sdk}_bot.py"
        done = subprocess.run(
            [sys.executable, bot],
            input=lines,
            env=environment,
            cwd=world.folder,
            capture_output=True,
            text=True,
        )
        server.shutdown()
    assert done.returncode == 0, done.stderr
    return done.stdout, received


@pytest.mark.parametrize("sdk", ["anthropic", "openai"])
def test_a_model_that_retries_and_overclaims(lite, sdk):
    lite.sandbox.script("disconnect")
    script = [lite.params(), lite.params(), "I'm sorry about the lamp. I've refunded your $12.00."]
    said, received = chat(lite, sdk, script, "Refund pi_1, please\n")
    assert said == f"I'm sorry about the lamp.\n\n? {UNCONFIRMED}\n"
    assert ("did_this_happen" in received[0], "Do NOT call it again" in received[1]) == (True, True)
    assert len(lite.sandbox.requests("refund")) == 1


@pytest.mark.parametrize("sdk", ["anthropic", "openai"])
def test_a_model_that_later_denies_it(lite, sdk):
    said, received = chat(
        lite,
        sdk,
        [lite.params(), "You're welcome.", "I haven't issued any refund."],
        "Refund pi_1\nDid you?\n",
    )
    assert said == f"You're welcome.\n\n✓ {ISSUED}\n✓ {ISSUED}\n"
    assert "DONE | stripe.refund | ref re_1" in received[2]
