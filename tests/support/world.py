"""A ledger, its settings file and a sandbox, with short words for what tests do to them."""

import json
import os
import signal
import sys
from datetime import timedelta

import sqlalchemy as sa

from executors.testing import move_clock
from ledger import Ledger
from ledger.model.section import parse_duration
from ledger.model.settings import load_settings
from ledger.store import Store, operations
from tests.support import backups
from tests.support.cli import invoke
from tests.support.waiting import Process, wait_for
from tests.support.warm import WarmProcess
from worker.sweeps import Sweeper

UNCONFIRMED = (
    "The refund of $12.00 is not confirmed yet. It may or may not have gone through, so please do not ask "
    "for it again. We are checking and will tell you."
)
ISSUED = "The refund of $12.00 was issued. It can take several days to reach the account."
QUEUED = "The refund of $12.00 is queued. Nothing has been sent yet."


def toml(value):
    if isinstance(value, dict):
        named = {json.dumps(name) if "@" in str(name) else name: item for name, item in value.items()}
        return "{" + ", ".join(f"{n} = {toml(item)}" for n, item in named.items() if item is not None) + "}"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else json.dumps(value)


class World:
    def __init__(self, folder, database, sandbox, warm=False):
        self.warm = warm
        self.folder = folder
        self.sandbox = sandbox
        self.config = folder / "trueup.toml"
        self.processes = []
        self.ledger = None
        self.table = database | {"providers": {"stripe": self.stripe_settings(sandbox)}}
        self.configure()

    @staticmethod
    def stripe_settings(sandbox):
        return {"type": "stripe", "api_key": sandbox.api_key, "api_base": sandbox.url, "rate_limit": 0}

    def configure(self, **top):
        self.table |= top
        lines = (f"{name} = {toml(value)}\n" for name, value in self.table.items() if value is not None)
        self.config.write_text("".join(lines))
        if self.ledger:
            self.ledger.close()
        else:
            store = Store(load_settings(self.config))
            store.migrate()
            store.close()
        self.ledger = Ledger.open(self.config)
        self.store = self.ledger.context.store

    def provider(self, name="stripe", **settings):
        providers = self.table["providers"]
        self.configure(providers=providers | {name: providers.get(name, {}) | settings})

    def close(self):
        for process in self.processes:
            process.kill()
            process.wait()
        self.ledger.close()

    def params(self, amount=1200, payment="pi_1", currency="usd"):
        return {"payment": payment, "amount": amount, "currency": currency}

    def refund(self, key="k1", amount=1200, payment="pi_1", currency="usd", provider="stripe", **options):
        params = self.params(amount, payment, currency)
        return self.ledger.submit(
            f"{provider}.refund", params, key=key, actor="bot", conversation="c1", **options
        )

    def attempt(self, send, key="k1", **options):
        return self.ledger.attempt(
            "stripe.refund", self.params(), send=send, key=key, actor="bot", conversation="c1", **options
        )

    def turn(self, message_id="m1", text="Please refund me", **options):
        return self.ledger.turn(conversation="c1", message_id=message_id, actor="bot", text=text, **options)

    def lose(self, count, fault="disconnect", prefix="k", provider="stripe", sandbox=None):
        """Makes `count` unknown refunds, each on a payment of its own, and returns their keys."""
        sandbox, keys = sandbox or self.sandbox, [f"{prefix}{n}" for n in range(count)]
        sandbox.script(fault, times=count)
        for key in keys:
            sandbox.add_payment(f"pi_{key}")
            assert self.refund(key, payment=f"pi_{key}", provider=provider).state == "unknown"
        return keys

    def advance(self, by):
        move_clock(self.ledger, by if isinstance(by, timedelta) else parse_duration(by))

    def sweep(self, after=None):
        if after:
            self.advance(after)
        Sweeper(self.ledger).sweep()

    def now(self):
        return self.store.read(lambda tx: tx.now)

    def receipt(self, key="k1"):
        return self.ledger.receipt(key)

    def operation(self, key="k1"):
        return self.ledger.operation(key)

    def evidence(self, key="k1", step=None):
        found = self.store.read(operations.evidence_of, self.operation(key))
        return [entry for entry in found if step in (None, entry.step)]

    def events(self, key="k1"):
        return [event for event in self.ledger.events() if event.subject == key]

    def types(self, key="k1"):
        return [event.type.rpartition(".")[2] for event in self.events(key)]

    def told(self, key="k1"):
        return [event.data.receipt.text for event in self.events(key) if event.data.notify]

    def states(self):
        return [operation.state for operation in self.store.read(operations.page, limit=100_000)]

    def sql(self, text, **parameters):
        """Runs a statement behind the product's back. `{}` stands for the schema."""
        prefix = f"{self.store.dialect.schema}." if self.store.dialect.schema else ""
        with self.store.dialect.engine.begin() as connection:
            result = connection.execute(sa.text(text.replace("{}", prefix)), parameters)
            return result.all() if result.returns_rows else None

    def wait_until_blocked_by(self, pid):
        """Until some session waits for a lock that this backend of PostgreSQL holds."""
        wait_for(lambda: self.sql("SELECT 1 FROM pg_locks WHERE :pid = ANY(pg_blocking_pids(pid))", pid=pid))

    def back_up(self):
        """Returns a function that restores the ledger to this moment."""
        with self.store.dialect.engine.begin() as connection:
            rows = backups.dump(connection)

        def restore():
            with self.store.dialect.engine.begin() as connection:
                backups.load(connection, rows, self.store.dialect.schema)

        return restore

    def cli(self, *arguments):
        return invoke(["--config", str(self.config), *arguments], catch_exceptions=False)

    def start(self, *arguments, code=None, warm=None, **options):
        """Starts `trueup ARGUMENTS`, or Python code, as a process of its own.

        In a warm world, a plain command is a `WarmProcess`. Code is one only if it asks.
        """
        if warm is None:
            warm = self.warm and not code and options.keys() <= {"cwd"}
        if not warm:  # a shell that runs the tests in the background has them ignore Ctrl-C
            options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
        log = self.folder / f"process-{len(self.processes)}.log"
        environment = {
            "PATH": os.environ["PATH"],
            "TRUEUP_CONFIG": str(self.config),
            "PYTHONPATH": os.pathsep.join(sys.path),
            "DESK_FILE": os.environ.get("DESK_FILE", ""),
        }
        command = [sys.executable, *(["-c", code] if code else ["-m", "worker"]), *arguments]
        with log.open("w") as out:
            process = (WarmProcess if warm else Process)(
                command, stdout=out, stderr=out, env=environment, **{"cwd": self.folder} | options
            )
        process.output = log.read_text
        self.processes.append(process)
        return process
