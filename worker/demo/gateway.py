"""The MCP scene: the real `trueup mcp`, with no worker beside it, before a server that dies after a write."""

import contextlib
import itertools
import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, cast

import trueup_command
from executors.mcp.answers import is_error, words_of
from ledger import Ledger, Outcome, Receipt
from ledger.model.errors import TrueupError
from ledger.model.operation import Json
from ledger.model.settings import Settings
from worker.demo import helpdesk
from worker.demo.stage import Stage

_CUSTOMER = "the customer"
_HELLO = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "demo", "version": "1"}}
_CALL = {
    "name": "create_ticket",
    "arguments": {"title": "Broken lamp", "body": "It arrived in pieces."},
    "_meta": {"trueup/conversation": _CUSTOMER},
}
_LONGEST_SECONDS = 90
_SETTINGS = """
tick = "250ms"

[providers.helpdesk]
type = "mcp"
command = {command}
literal = true
answer_within = "30s"  # a busy machine may be slow to open the ledger
recheck_unknown = ["1s"]

[providers.helpdesk.tools.create_ticket]
summary = "the new ticket"
marker = "body"
lookup = {{ tool = "search_tickets", arguments = {{ query = "{{marker}}" }}, at = "tickets" }}
"""


def play(stage: Stage, folder: Path) -> list[str]:
    """Returns what differs from the server's own books."""
    stage.heading("A model calls an MCP server through `trueup mcp`.")
    folder.mkdir()
    (books := folder / "tickets.jsonl").touch()
    command = json.dumps([sys.executable, "-I", helpdesk.__file__, str(books)], ensure_ascii=False)
    (config := folder / "trueup.toml").write_text(_SETTINGS.format(command=command), encoding="utf-8")
    settings = Settings.read({"database_url": f"sqlite:///{folder / 'trueup.db'}"})
    with Ledger(settings) as ledger, _host(config) as ask:

        def receipts() -> list[Receipt]:
            return ledger.receipts(conversation=_CUSTOMER)

        def tell_model(story: str) -> Json:
            stage.aside(story)
            answer = ask("tools/call", _CALL)
            stage.say("To the model, with isError" if is_error(answer) else "To the model", words_of(answer))
            return answer

        first = tell_model("create_ticket: the server stores the ticket, and dies before it answers.")
        tell_model("The model makes the same call again. It joins the first, and is not sent.")
        stage.aside("The gateway restarts the server, and the recipe looks with search_tickets.")
        stage.on(ledger).announce_until(lambda: all(each.outcome is Outcome.DONE for each in receipts()))
        tickets = [ticket["id"] for ticket in helpdesk.read_tickets(books)]
        stage.aside(f"The server's own books hold {len(tickets)} ticket: {', '.join(tickets)}.")
        return compare(first, receipts(), tickets)


def compare(first: Json, receipts: list[Receipt], tickets: list[str]) -> list[str]:
    differences = []
    if not (is_error(first) and words_of(first).startswith("UNCONFIRMED")):
        differences.append("the model was not told that the ticket is unconfirmed")
    ours = [each.reference if each.outcome is Outcome.DONE else each.outcome.value for each in receipts]
    if len(tickets) != 1 or ours != tickets:
        differences.append(f"the tickets are {ours} here, and {tickets} there")
    return differences


@contextlib.contextmanager
def _host(config: Path) -> Iterator[Callable[[str, Json], Json]]:
    """Starts the gateway as a model's host would, and yields a function that makes a request."""
    command = [sys.executable, "-P", trueup_command.__file__, "--config", str(config), "mcp", "helpdesk"]
    # These variables would point it at the user's own ledger and Sentry.
    environment = {n: v for n, v in os.environ.items() if not n.startswith(("TRUEUP_", "SENTRY_"))}
    log, numbers, pipe = config.with_name("gateway.log"), itertools.count(1), subprocess.PIPE
    with log.open("wb") as errors:
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=errors, env=environment)  # noqa: S603
    stdin, stdout = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)

    def send(message: Json) -> None:
        with contextlib.suppress(OSError):  # if it has ended, the next read tells
            os.write(stdin.fileno(), json.dumps({"jsonrpc": "2.0"} | message).encode() + b"\n")

    def ask(method: str, params: Json) -> Json:
        send({"id": next(numbers), "method": method, "params": params})
        if not (line := stdout.readline()):
            raise TrueupError(f"`trueup mcp` gave no answer. {log.read_text(errors='replace')[-500:]}")
        return cast(Json, json.loads(line))

    (limit := threading.Timer(_LONGEST_SECONDS, process.kill)).start()
    try:
        ask("initialize", _HELLO)
        send({"method": "notifications/initialized"})
        yield ask
    finally:
        try:
            process.communicate()  # once its input ends, it stops its server and exits
        finally:
            limit.cancel()
