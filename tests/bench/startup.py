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
    "SQLAlchemy and pydantic alone": (["-c", "import sqlalchemy, pydantic.main"], None),
}


def startup(rig):
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        for name, (arguments, most) in _COMMANDS.items():

            def start(command=(sys.executable, *arguments)):
                subprocess.run(command, cwd=ROOT, env=environment, check=True, capture_output=True)

            start()
            yield Figure(name, milliseconds(start, rig.runs * 5), "ms", at_most=most)
