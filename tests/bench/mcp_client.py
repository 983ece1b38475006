"""MCP clients with no library, so that the time is the relay's. One request is open at a time."""

import contextlib
import http.client
import json
import socket
import subprocess
import tempfile
import threading

from tests.support.servers import wait_for

_REVISION = "2025-11-25"
_HELLO = {"protocolVersion": _REVISION, "capabilities": {}, "clientInfo": {"name": "bench", "version": "1"}}
_LONGEST_SECONDS = 1800


class _Client:
    asked = 0

    def ask(self, method, params):
        self.asked += 1
        answer = self.send({"jsonrpc": "2.0", "id": self.asked, "method": method, "params": params})
        assert (answer.get("id"), "result" in answer) == (self.asked, True), answer
        return answer["result"]

    def greet(self):
        self.ask("initialize", _HELLO)
        self.send({"jsonrpc": "2.0", "method": "notifications/initialized"})
        return self

    def wake(self):
        """After a pause, so that no timed call pays for a new connection."""
        self.call("read", "wake")

    def call(self, tool, text):
        result = self.ask("tools/call", {"name": tool, "arguments": {"text": text}})
        assert (result["content"][0]["text"], result.get("isError", False)) == (text, False), result


class _OnStdio(_Client):
    def __init__(self, process):
        self._process = process

    def send(self, message):
        self._process.stdin.write(json.dumps(message).encode() + b"\n")
        self._process.stdin.flush()
        return json.loads(self._process.stdout.readline()) if "id" in message else None


class _OnHttp(_Client):
    def __init__(self, connection, path, token):
        self._connection, self._path = connection, path
        self._headers = {
            "Accept": "application/json, text/event-stream",
            "Authorization": f"Bearer {token}",
            "Content-Type": "application/json",
            "MCP-Protocol-Version": _REVISION,
        }

    def send(self, message):
        self._connection.request("POST", self._path, json.dumps(message).encode(), self._headers)
        response = self._connection.getresponse()
        body = response.read()
        assert response.status in (200, 202), (response.status, body)
        if session := response.getheader("Mcp-Session-Id"):
            self._headers["Mcp-Session-Id"] = session
        if response.getheader("Content-Type", "").startswith("text/event-stream"):
            body = body.rpartition(b"\ndata:")[2].removeprefix(b"data:")
        return json.loads(body) if "id" in message else None

    def wake(self):
        self._connection.close()  # a server drops one that has been idle
        super().wake()


@contextlib.contextmanager
def on_stdio(command, **options):
    with _started(command, **options) as process:
        yield _OnStdio(process).greet()


@contextlib.contextmanager
def on_http(command, port, path, token, **options):
    def listening():
        assert process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    with _started(command, **options) as process, contextlib.closing(connection):
        try:
            wait_for(listening, 120)
            yield _OnHttp(connection, path, token).greet()
        finally:
            process.terminate()


@contextlib.contextmanager
def _started(command, **options):
    """The process ends with its input. One that hangs is killed, which ends any read from it."""
    with tempfile.TemporaryFile() as log:
        pipe = subprocess.PIPE
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=log, **options)
        (limit := threading.Timer(_LONGEST_SECONDS, process.kill)).start()
        try:
            yield process
        except Exception as error:
            log.seek(0)
            error.add_note(f"{command} said: {log.read()[-1000:].decode(errors='replace')}")
            raise
        finally:
            limit.cancel()
            try:
                process.communicate(timeout=30)
            finally:
                process.kill()
