"""What the demos play on: a scratch ledger beside a sandbox, and the way that scenes print."""

import contextlib
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from executors.testing import Sandbox
from ledger import Ledger
from ledger.model.operation import Json
from ledger.model.settings import Settings

_PATIENCE_SECONDS = 12


@contextlib.contextmanager
def scratch(
    stripe: Json, tokens: Mapping[str, str], **more: object
) -> Iterator[tuple[Ledger, Sandbox, Path]]:
    """`stripe` adds to that provider's settings, and `tokens` holds a secret for each role."""
    with tempfile.TemporaryDirectory(prefix="trueup-demo-") as name, Sandbox() as sandbox:
        folder, reach = Path(name), {"type": "stripe", "api_key": sandbox.api_key, "api_base": sandbox.url}
        table = {
            "database_url": f"sqlite:///{folder / 'trueup.db'}",
            "providers": {"stripe": reach | stripe, "tasks": _task_table(folder)},
            "tokens": {f"demo-{role}": {"role": role, "secret": each} for role, each in tokens.items()},
        }
        with Ledger(Settings.read(table | more)) as ledger:
            yield ledger, sandbox, folder


def _task_table(folder: Path) -> Json:
    """Makes the chatbot's own table of tasks, and returns its provider's settings."""
    with contextlib.closing(sqlite3.connect(file := folder / "tasks.db")) as database:
        database.executescript(
            "CREATE TABLE tasks (id integer PRIMARY KEY, "
            "status text CHECK (status IN ('open', 'done')), due date);"
            "INSERT INTO tasks VALUES (7, 'open', '2026-10-15')"
        )
    columns = {name: name for name in ("id", "status", "due")}
    return {"type": "records", "url": f"sqlite:///{file}", "table": "tasks", "columns": columns}


class Stage:
    def __init__(self, out: Console, ledger: Ledger) -> None:
        self.out = out
        self._ledger = ledger
        self._cursor: str | None = None
        self._start = time.monotonic()

    def on(self, ledger: Ledger) -> "Stage":
        """For a scene with a ledger of its own. The clock runs on."""
        other = Stage(self.out, ledger)
        other._start = self._start
        return other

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
