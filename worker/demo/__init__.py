"""`trueup demo`: the real worker and beat on the embedded default, against the sandbox."""

import secrets
import tempfile
from dataclasses import dataclass
from pathlib import Path

from rich.console import Console

from executors.testing import Sandbox
from ledger import Ledger, Receipt
from ledger.model.settings import Settings
from worker.demo import decisions, refunds, turns
from worker.demo.stage import Stage
from worker.service import Service
from worker.web.server import WebServer


@dataclass(frozen=True)
class DemoReport:
    receipts: list[Receipt]
    differences: list[str]


def play(out: Console) -> DemoReport:
    with tempfile.TemporaryDirectory(prefix="trueup-demo-") as name, Sandbox() as sandbox:
        folder = Path(name)
        providers = {
            "stripe": refunds.provider_settings(sandbox),
            "tasks": decisions.provider_settings(folder),
        }
        settings = Settings.read(
            {
                "database_url": f"sqlite:///{folder / 'trueup.db'}",
                "tick": "250ms",
                "providers": providers,
                "tokens": {"demo": {"role": "operator", "secret": secrets.token_hex(16)}},
            }
        )
        with (
            Ledger(settings) as ledger,
            Service(settings, worker=True, beat=True),
            WebServer(ledger, "127.0.0.1", 0) as server,
        ):
            sandbox.send_webhooks(f"{server.url}/v1/webhooks/stripe")
            stage = Stage(out, ledger)
            refunds.play(stage, ledger, sandbox)
            differences = decisions.play(stage, ledger, sandbox, folder) + turns.play(stage, ledger)
            stage.heading("The ledger beside the provider's own books.")
            table, unequal = refunds.compare(ledger, sandbox)
            out.print(table)
            if not differences + unequal:
                out.print("\nThey agree, and no refund was made twice.", style="bold green")
            return DemoReport([ledger.receipt(scene.key) for scene in refunds.SCENES], differences + unequal)
