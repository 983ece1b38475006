"""`trueup demo`: the real worker and beat on the embedded default, against the sandbox."""

import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from rich.console import Console
from rich.text import Text

from executors.testing import Sandbox
from ledger import Ledger, Receipt
from ledger.model.settings import Settings
from worker.demo import refunds
from worker.service import Service

_PATIENCE_SECONDS = 15


@dataclass(frozen=True)
class Report:
    receipts: list[Receipt]
    differences: list[str]


def play(out: Console) -> Report:
    with tempfile.TemporaryDirectory(prefix="trueup-demo-") as folder, Sandbox() as sandbox:
        settings = Settings.read(
            {
                "database_url": f"sqlite:///{Path(folder, 'trueup.db')}",
                "tick": "250ms",
                "providers": {"stripe": refunds.provider_settings(sandbox)},
            }
        )
        with Ledger(settings) as ledger, Service(settings, worker=True, beat=True):
            stage = _Stage(out, ledger)
            stage.heading("Customers ask for refunds, and the provider misbehaves.")
            for scene in refunds.SCENES:
                stage.aside(scene.name, scene.story)
                stage.say(scene.name, refunds.ask(ledger, sandbox, scene).text)
            stage.heading(
                "The chatbot has gone quiet. Celery beat sweeps, and each change is announced once."
            )
            give_up = time.monotonic() + _PATIENCE_SECONDS
            while not refunds.over(ledger) and time.monotonic() < give_up:
                stage.announce()
                time.sleep(0.1)
            stage.announce()
            stage.heading("The ledger beside the provider's own books.")
            table, differences = refunds.compare(ledger, sandbox)
            out.print(table)
            if not differences:
                out.print("\nThey agree, and no refund was made twice.", style="bold green")
            return Report([ledger.receipt(scene.key) for scene in refunds.SCENES], differences)


class _Stage:
    def __init__(self, out: Console, ledger: Ledger) -> None:
        self._out = out
        self._ledger = ledger
        self._cursor: str | None = None
        self._start = time.monotonic()

    def heading(self, text: str) -> None:
        self._out.print(f"\n{text}\n", style="bold")

    def aside(self, name: str, text: str) -> None:
        self._out.print(f"{'':7}{name}: {text}", style="dim")

    def say(self, name: str, text: str) -> None:
        self._out.print(
            Text.assemble(f"{time.monotonic() - self._start:4.1f}s  ", (f"To {name}: ", "cyan"), text)
        )

    def announce(self) -> None:
        """What a chatbot does with the feed."""
        for event in self._ledger.events(after=self._cursor):
            self._cursor = event.sequence
            if event.data.notify and not event.data.inline:
                self.say(event.data.conversation, event.data.receipt.text)
