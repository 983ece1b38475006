"""`trueup demo`: the real worker and beat on the embedded default, against the sandbox."""

import secrets
from dataclasses import dataclass

from rich.console import Console

from ledger import Receipt
from worker.demo import decisions, gateway, refunds, turns
from worker.demo.stage import Stage, scratch
from worker.service import Service
from worker.web.server import WebServer


@dataclass(frozen=True)
class DemoReport:
    receipts: list[Receipt]
    differences: list[str]


def play(out: Console) -> DemoReport:
    with (
        scratch(refunds.STRIPE, {"operator": secrets.token_hex(16)}, tick="250ms") as (
            ledger,
            sandbox,
            folder,
        ),
        Service(ledger.settings, worker=True, beat=True),
        WebServer(ledger, "127.0.0.1", 0) as server,
    ):
        sandbox.send_webhooks(f"{server.url}/v1/webhooks/stripe")
        stage = Stage(out, ledger)
        refunds.play(stage, ledger, sandbox)
        differences = decisions.play(stage, ledger, sandbox, folder) + turns.play(stage, ledger)
        differences += gateway.play(stage, folder / "gateway")
        stage.heading("The ledger beside the provider's own books.")
        table, unequal = refunds.compare(ledger, sandbox)
        out.print(table)
        if not differences + unequal:
            out.print("\nThey agree, and no refund was made twice.", style="bold green")
        return DemoReport([ledger.receipt(scene.key) for scene in refunds.SCENES], differences + unequal)
