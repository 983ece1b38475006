"""How the demo prints."""

import time
from collections.abc import Callable

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from ledger import Ledger

_PATIENCE_SECONDS = 12


class Stage:
    def __init__(self, out: Console, ledger: Ledger) -> None:
        self.out = out
        self._ledger = ledger
        self._cursor: str | None = None
        self._start = time.monotonic()

    def heading(self, text: str) -> None:
        self.out.print(f"\n{text}\n", style="bold")

    def aside(self, text: str) -> None:
        self.out.print(f"{'':7}{text}", style="dim")

    def say(self, label: str, text: str) -> None:
        first, _, rest = text.partition("\n")
        self.out.print(
            Text.assemble(f"{time.monotonic() - self._start:4.1f}s  ", (f"{label}: ", "cyan"), first)
        )
        if rest:
            self.out.print(Padding(Text(rest), (0, 0, 0, 7), expand=False))

    def announce_until(self, over: Callable[[], bool]) -> None:
        """What a chatbot does with the feed."""
        give_up = time.monotonic() + _PATIENCE_SECONDS
        while True:
            last = over() or time.monotonic() > give_up
            for event in self._ledger.events(after=self._cursor):
                self._cursor = event.sequence
                if event.data.notify and not event.data.inline:
                    self.say(f"To {event.data.conversation or 'the approver'}", event.data.receipt.text)
            if last:
                return
            time.sleep(0.1)
