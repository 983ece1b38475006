import contextlib
import os
import shutil
import uuid

import pytest

import trueup
from executors.testing import Sandbox
from ledger.model.settings import Settings
from ledger.store import Store
from tests.support import desk as help_desk
from tests.support.api import SECRETS, serving
from tests.support.receiver import Receiver
from tests.support.sentry import Sentry
from tests.support.servers import Postgres, Redis
from tests.support.tasks import Tasks
from tests.support.world import World


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch):
    for name in [name for name in os.environ if name.startswith(("TRUEUP_", "SENTRY_"))]:
        monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def postgres():
    with Postgres("fsync=off") as server:  # it matters only when the machine itself fails
        yield server


@pytest.fixture
def redis():
    with Redis() as server:
        yield server


@pytest.fixture
def sandbox():
    with Sandbox() as server:
        server.add_payment("pi_1", 10_000)
        yield server


@pytest.fixture
def receiver():
    with Receiver() as server:
        yield server


@pytest.fixture
def sentry():
    with Sentry() as server:
        yield server


@pytest.fixture(scope="session")
def empty_ledger(tmp_path_factory):
    """Copying a file is far quicker than migrating one."""
    file = tmp_path_factory.mktemp("empty") / "trueup.db"
    with contextlib.closing(Store(Settings.read({"database_url": f"sqlite:///{file}"}))) as store:
        store.migrate()
    return file


@pytest.fixture
def lite(tmp_path, sandbox, empty_ledger):
    """A world on the embedded default."""
    shutil.copy(empty_ledger, tmp_path)
    with contextlib.closing(World(tmp_path, {"database_url": "sqlite:///trueup.db"}, sandbox)) as world:
        yield world


@pytest.fixture
def pg(tmp_path, sandbox, postgres):
    """A world on PostgreSQL, in a schema of its own."""
    database = {"database_url": postgres.url, "database_schema": f"t{uuid.uuid4().hex}"}
    with contextlib.closing(World(tmp_path, database, sandbox)) as world:
        yield world


@pytest.fixture(params=["lite", "pg"])
def world(request):
    """Runs the test on each database."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def tasks(world):
    """The chatbot's own table, in the same kind of database as the ledger."""
    return Tasks(world)


@pytest.fixture
def pg_tasks(pg):
    return Tasks(pg)


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """The module of the help desk, with no tickets yet."""
    help_desk.open_desk(tmp_path, monkeypatch)
    return help_desk


@pytest.fixture(params=["open", "connect"])
def face(request, lite):
    """Runs the test on each kind of ledger. `face(**settings)` configures `lite`, and gives a bot's ledger.

    `lite` is the same ledger from behind, for its clock and its sweeps.
    """
    with contextlib.ExitStack() as stack:

        def give(**settings):
            lite.configure(**settings)
            if request.param == "open":
                return stack.enter_context(trueup.open(lite.config))
            url = stack.enter_context(serving(lite)).url
            return stack.enter_context(trueup.connect(url, SECRETS["bot"]))

        give.kind = request.param
        yield give
