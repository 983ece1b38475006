"""`trueup demo --console`: the console on a night's data, with the real worker running behind it."""

import logging
import secrets
import time

import click
from rich.console import Console

from ledger.model.errors import log
from worker.demo import chat, night
from worker.demo.stage import scratch
from worker.service import Service
from worker.web.server import WebServer

_SECONDS_BETWEEN_CUSTOMERS = 15


def serve_until_interrupted(out: Console, port: int) -> None:
    tokens = {role: secrets.token_hex(16) for role in ("operator", "viewer")}
    with (
        chat.receiving() as receiver,
        scratch(night.STRIPE, tokens, announce={"chat": receiver}) as (ledger, sandbox, _),
    ):
        server = WebServer(ledger, "127.0.0.1", port)  # binds now, so that a taken port fails at once
        out.print("Playing three hours of refunds against the sandbox, with an outage in them...")
        shop = night.Shop(ledger, sandbox)
        log.setLevel(logging.ERROR)  # the night's warnings are staged, and would bury the address
        shop.play_night()
        with Service(ledger.settings, worker=True, beat=True), server:
            out.print(f"\nThe console is at {server.url}/console\n", style="bold")
            for role, secret in tokens.items():
                out.print(f"  To sign in as {'the ' + role + ':':<14}{secret}")
            out.print("\nTo try: start the resend that waits under Jobs, search for chat-parcel, and")
            out.print("see under Deliveries why one customer has not been told.")
            out.print("\nUse Chrome, Edge or Firefox: Safari keeps a secure cookie only over HTTPS.")
            out.print("Ctrl-C ends the demo, and deletes its data.")
            if out.is_terminal:
                click.launch(f"{server.url}/console")
            while True:
                time.sleep(_SECONDS_BETWEEN_CUSTOMERS)
                shop.serve_a_customer()
