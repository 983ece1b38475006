"""One history's parts, its settings, its trace and its verdict."""

import random
import traceback
from collections import Counter
from dataclasses import dataclass

from ledger import DatabaseUnavailable
from tests.simulation.bank import Bank
from tests.simulation.checks import Checks
from tests.simulation.faults import Faults
from tests.simulation.network import SECRET, TIMEOUT, Network
from tests.simulation.person import Person
from tests.simulation.record import Record
from tests.simulation.scheduler import Killed, Process, Scheduler


@dataclass(frozen=True)
class Violation:
    check: str
    detail: str


class World:
    operator = "olga"
    lease = 3 * TIMEOUT + 5

    def __init__(self, seed, database, faults=None, banks=None):
        self.random = chance = random.Random(seed)
        self.scheduler = Scheduler()
        self.trace = []
        self.violation = None
        self.database = database
        self.clock_behind = 0
        self.ledger = None
        self.jobs = 0  # that have begun and not ended
        self.wishes = {}
        self.asked = []  # of the wishes on one card, only the first
        self.verdicts = set()
        self._names = Counter()

        kinds = banks or chance.choice(
            (["keyed"], ["keyed"], ["bare"], ["mute"], ["keyed", "bare"], ["tool"])
        )
        self.banks = {kind: Bank(self, kind, webhooks=chance.random() < 0.5) for kind in kinds}
        self.resend = chance.random() < 0.6
        self.checks_ask_the_bank = chance.random() < 0.3
        self.faults = Faults(self, faults)
        self.network = Network(self)
        self.record = Record(database)
        self.checks = Checks(self)
        self.person = Person(self)

    def settings(self):
        provider = {
            "type": "tests.simulation.executor:SimulatedProvider",
            "timeout": f"{TIMEOUT}s",
            "rate_limit": self.random.choice((0, 0, 0, 20)),
            "resend": self.resend,
            "recheck_succeeded": ["30m", "6h"],
            "webhook_secret": SECRET,
        }
        cards = {"grace": self.random.choice(("0s", "0s", "20s")), "answer_max_age": "1h"}
        self.log(f"banks {list(self.banks)}, resend {self.resend}, rate {provider['rate_limit']}, {cards}")
        return {
            "providers": dict.fromkeys(self.banks, provider),
            "cards": cards,
            "announce": {"bot": {"type": "python", "function": "tests.simulation.person:receive"}},
        }

    @property
    def now(self):
        return self.scheduler.now

    def wishes_on(self, card):
        return [each for each in self.wishes.values() if card and each.card == card]

    def log(self, line):
        if not self.scheduler.halted:
            self.trace.append((self.now, self.scheduler.current.name, line))

    def fail(self, check, detail):
        """Only the first counts. The history stops there."""
        if not self.scheduler.halted:
            self.log(f"VIOLATION {check}: {detail}")
            self.violation = Violation(check, detail)
            self.scheduler.halted = True

    def process(self, role):
        self._names[role] += 1
        return Process(self.scheduler, f"{role}-{self._names[role]}")

    def start(self, process, job, then=lambda result: None):
        """Runs a job on a thread of the process, or of a new one in that role."""

        def thread():
            result = None
            try:
                result = job()
            except (Killed, DatabaseUnavailable) as error:
                self.log(f"ends with {type(error).__name__}")
            except Exception as error:  # noqa: BLE001 - the history's verdict
                self.fail("unexpected error", "".join(traceback.format_exception(error)))
            self.jobs -= 1
            then(result)

        self.jobs += 1
        (self.process(process) if isinstance(process, str) else process).spawn(thread)
