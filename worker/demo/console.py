"""`trueup demo --console`: the console on a night's data, with the real worker running behind it."""

import secrets
import tempfile
import time
from pathlib import Path

import click
from rich.console import Console

from executors.testing import Sandbox
from ledger import Ledger
from ledger.model.settings import Settings
from worker.demo import decisions, night
from worker.service import Service
from worker.web.server import WebServer

_SECONDS_BETWEEN_CUSTOMERS = 15


def serve_until_interrupted(out: Console, port: int) -> None:
    tokens = {role: secrets.token_hex(16) for role in ("operator", "viewer")}
    with tempfile.TemporaryDirectory(prefix="trueup-demo-") as name, Sandbox() as sandbox:
        folder = Path(name)
        settings = Settings.read(
            {
                "database_url": f"sqlite:///{folder / 'trueup.db'}",
                "providers": {
                    "stripe": night.provider_settings(sandbox),
                    "tasks": decisions.provider_settings(folder),
                },
                "tokens": {f"demo-{role}": {"role": role, "secret": each} for role, each in tokens.items()},
            }
        )
        with Ledger(settings) as ledger:
            server = WebServer(ledger, "127.0.0.1", port)  # binds now, so that a taken port fails at once
            out.print("Playing three hours of refunds against the sandbox, with an outage in them...")
            shop = night.Shop(ledger, sandbox)
            shop.play_night()
            with Service(settings, worker=True, beat=True), server:
                out.print(f"\nThe console is at {server.url}/console\n", style="bold")
                for role, secret in tokens.items():
                    out.print(f"  To sign in as {'the ' + role + ':':<14}{secret}")
                out.print("\nUse Chrome, Edge or Firefox: Safari keeps a secure cookie only over HTTPS.")
                out.print("Ctrl-C ends the demo, and deletes its data.")
                if out.is_terminal:
                    click.launch(f"{server.url}/console")
                while True:
                    time.sleep(_SECONDS_BETWEEN_CUSTOMERS)
                    shop.serve_a_customer()
