"""How long a new process takes, with compiled bytecode at hand, as after an install."""

import os
import subprocess
import sys
import tempfile

from tests.bench.rig import ROOT, Figure
from tests.bench.scale import milliseconds

_COMMANDS = {
    "import ledger": (["-c", "import ledger"], 500),
    "trueup --help": (["-m", "worker", "--help"], 500),
    "from ledger import Ledger": (["-c", "from ledger import Ledger"], None),
    "trueup.connect": (["-c", "import trueup; trueup.connect('http://127.0.0.1:8400', 'token')"], None),
    "SQLAlchemy and pydantic alone": (["-c", "import sqlalchemy, pydantic.main"], None),
}


def startup(rig):
    taken = {}
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        for name, (arguments, most) in _COMMANDS.items():

            def start(command=(sys.executable, *arguments)):
                subprocess.run(command, cwd=ROOT, env=environment, check=True, capture_output=True)

            start()
            taken[name] = milliseconds(start, rig.runs * 5)
            yield Figure(name, taken[name], "ms", at_most=most)
    share = 100 * taken["trueup.connect"] / taken["from ledger import Ledger"]
    yield Figure("trueup.connect, beside importing Ledger", share, "%", at_most=50)
