"""Markers are planted in secrets, people's words and provider bodies. Errors are forced. None may get out."""

import base64
import json
import re
import signal

import pytest

from tests.support.servers import Postgres, free_port, wait_for
from worker.web.metrics import render

HOSTILE = """
import asyncio, logging, threading, warnings
from ledger.actions import Params, action

TOKEN = "MARKER_variable"

class Note(Params):
    text: str

@action(summary=lambda params: "the note")
def write(params: Note, key):
    password = "MARKER_local"
    raise RuntimeError(f"MARKER_executor {params.text} {password}")

@write.lookup
def find(params, key):
    raise KeyError(params.text) from OSError("MARKER_cause")

def seek(marker, arguments):
    raise LookupError(arguments)

def policy(proposal):
    raise ValueError(f"MARKER_policy {proposal}")

def tell(event):
    raise RuntimeError(f"MARKER_receiver {event}")

class Litter:
    def __del__(self):
        raise OSError("MARKER_del")

async def fail():
    raise OSError("MARKER_task")

async def noisy(event):
    library = logging.getLogger("library")
    library.warning("Cannot reach %s", TOKEN)
    library.warning(TOKEN)
    library.error(f"Cannot read {TOKEN}", exc_info=OSError(TOKEN), stack_info=True, extra={"body": TOKEN})
    logging.getLogger("trueup").warning("%d rows", TOKEN)
    warnings.warn(TOKEN)
    threading.Thread(target=int, args=[TOKEN]).start()
    asyncio.ensure_future(fail())
    Litter()
"""


def leaks(world, sentry):
    """Provider bodies and people's words are kept as evidence on purpose, so only errors are searched."""
    errors = [
        world.sql("SELECT error FROM {}deliveries UNION ALL SELECT error FROM {}providers"),
        world.sql("SELECT reason, explanation FROM {}operations"),
        [each.get("error") for key in keys(world) for e in world.evidence(key) for each in e.exchanges],
        [entry.detail for key in keys(world) for entry in world.evidence(key)],
    ]
    places = {
        "output": "".join(process.output() for process in world.processes),
        "sentry": "".join(sentry.envelopes),
        "stored": str(errors),
        "status": world.cli("status", "--json").output + world.cli("stuck").output,
        "metrics": render(world.ledger)[0].decode(),
    }
    return {(place, m) for place, text in places.items() for m in re.findall(r"(?i)MARKER_\w+", text)}


def keys(world):
    return [key for (key,) in world.sql("SELECT key FROM {}operations")]


def fault_types(sentry):
    return {each["type"] for fault in sentry.faults for each in fault.get("exception", {}).get("values", [])}


def hostile(world):
    """Named for its folder, since this process imports it too."""
    module = f"hostile_{world.folder.name}"
    (world.folder / f"{module}.py").write_text(HOSTILE)
    return module


@pytest.fixture
def postgres():
    """One of its own, since it is stopped."""
    with Postgres() as server:
        yield server


def test_nothing_gets_out_of_a_worker_whatever_fails(pg, postgres, redis, sentry):
    module, sandbox = hostile(pg), pg.sandbox
    sandbox.api_key = "sk_test_MARKER_key"
    redis.client.config_set("requirepass", "MARKER_broker")
    pg.provider(api_key=sandbox.api_key, webhook_secret="whsec_MARKER_webhook", recheck_unknown=["200ms"])
    pg.provider("guarded", **pg.stripe_settings(sandbox), policy=f"{module}:policy")
    pg.provider("notes", type=f"{module}:write")
    secret = base64.b64encode(b"thirty-two bytes of test secret!").decode()
    pg.configure(
        database_url=postgres.url.replace("@", ":MARKER_database@"),
        broker_url=redis.url.replace("//", "//:MARKER_broker@"),
        sentry_dsn=sentry.dsn.replace("@", ":MARKER_dsn@"),
        tick="100ms",
        tools={"note": {"subject": "{text}", "summary": "{text}", "lookup": f"{module}:seek"}},
        announce={
            "raises": {"type": "python", "function": f"{module}:tell", "retries": []},
            "noisy": {"type": "python", "function": f"{module}:noisy"},
            "hook": {
                "type": "webhook",
                "url": f"http://user:MARKER_hook@127.0.0.1:{free_port()}/MARKER_path",
                "secret": f"whsec_{secret}",
                "retries": [],
            },
        },
    )
    words = {"asked": "MARKER_asked", "confirmation": "MARKER_consent", "defer": True}
    bodies = ["<html>MARKER_html", '{"id": {"MARKER_shape": 1}}', '{"data": "MARKER_list", "object": "list"}']
    for number, body in enumerate(bodies):
        sandbox.add_payment(f"pi_garbled{number}")
        sandbox.script("empty", body=body, process=False)
        sandbox.script("empty", body=body, on="lookup")
        pg.refund(f"garbled{number}", payment=f"pi_garbled{number}", **words)
    sandbox.script("bad_gateway", body='{"error": {"message": "MARKER_error"}}', on="lookup")
    pg.refund("policy", provider="guarded", **words)
    for key in ("executor", "insert"):
        pg.ledger.submit(
            "notes.write", {"text": f"MARKER_{key}"}, key=key, actor="a", conversation="c", **words
        )
    for tool in ("note", "bare"):
        pg.turn(text="MARKER_turn").guard(tool, {"text": "MARKER_argument"}, lambda text: int(text))
    # PostgreSQL quotes the whole row that fails a check.
    pg.sql("ALTER TABLE {}operations ADD CHECK (key <> 'insert' OR attempts = 0)")

    processes = [pg.start("beat"), worker := pg.start("worker")]
    # The clock is moved only after the sends, or they would wait for a lookup that raises.
    wait_for(lambda: {"RuntimeError", "ValueError", "DatabaseError"} <= fault_types(sentry))
    wanted = {"RuntimeError", "KeyError", "LookupError", "ValueError", "OSError", "DatabaseError"}
    wait_for(lambda: wanted <= fault_types(sentry) or pg.advance("200ms"))
    wait_for(lambda: len(sandbox.requests("lookup")) > 4)
    wait_for(lambda: len(sentry.alerts) >= 2 or pg.advance("3s"))
    postgres.stop()
    wait_for(lambda: "Cannot use the database" in worker.output())
    redis.stop(signal.SIGKILL)
    wait_for(lambda: "Connection to broker lost" in worker.output())
    for process in processes:
        wait_for(lambda process=process: '"logger": "celery' in process.output())
        process.terminate()
    assert [process.wait(30) for process in processes] == [0, 0]
    postgres.start()
    pg.store.close()  # its pooled connections are dead

    assert leaks(pg, sentry) == set()
    lines = [json.loads(line) for process in processes for line in process.output().splitlines()]
    said = "\n".join(line["message"] for line in lines)
    for text in (
        "Cannot reach _",
        "UserWarning",
        "A thread failed",
        "A clean-up failed",
        "malformed",
    ):
        assert text in said
    assert {"asyncio", "library"} <= {line["logger"] for line in lines}
    assert "insert" in {line.get("key") for line in lines if line["level"] == "error"}
    assert secret not in said + "".join(sentry.envelopes)
    assert "Traceback" not in said
    assert not re.search('"(vars|context_line|breadcrumbs|request|argv)"', "".join(sentry.envelopes))


@pytest.mark.parametrize(
    "setting",
    [
        {"database_url": "postgres://me:MARKER_password@127.0.0.1:{port}/db?sslpassword=MARKER_query"},
        {"database_url": "postgresql://me:MARKER_password@127.0.0.1:MARKER_port/db"},
        {"database_url": "mysql://me:MARKER_password@127.0.0.1/db"},
        {"broker_url": "redis://:MARKER_pass/word@127.0.0.1:{port}"},
        {"sentry_dsn": "http://public:MARKER_secret@127.0.0.1:{port}/MARKER_project"},
        {"sentry_dsn": "http://public@127.0.0.1:MARKER_port/1"},
    ],
)
def test_a_bad_url_is_not_repeated(lite, setting, monkeypatch):
    [(name, url)] = setting.items()
    monkeypatch.setenv(f"TRUEUP_{name.upper()}", url.format(port=free_port()))
    result = lite.cli("run" if name == "broker_url" else "sweep")
    assert (result.exit_code, name.split("_")[0] in result.output) == (1, True)
    assert "marker" not in result.output.lower()


def test_a_command_that_crashes_is_one_line_and_one_event(lite, sentry):
    (lite.folder / "broken.py").write_text(
        "from ledger.actions import Provider\n"
        "class Broken(Provider):\n"
        "    def actions(self):\n"
        "        raise OSError('MARKER_crash')\n"
    )
    lite.config.write_text(f'sentry_dsn = "{sentry.dsn}"\nproviders.broken.type = "broken:Broken"\n')
    process = lite.start("status")
    assert process.wait(60) == 1
    assert json.loads(process.output())["message"] == "The command failed: OSError at broken.py:4"
    assert (fault_types(sentry), "MARKER" in "".join(sentry.envelopes)) == ({"OSError"}, False)


def test_the_search_finds_what_the_defaults_of_python_and_the_sdk_let_out(lite, sentry):
    lite.refund()
    lite.sql("UPDATE operations SET explanation = 'MARKER_stored'")
    code = f"""
import sentry_sdk
sentry_sdk.init({sentry.dsn!r}, auto_enabling_integrations=False, auto_session_tracking=False)
raise OSError("MARKER_default")
"""
    assert lite.start(code=code).wait(60) == 1
    assert leaks(lite, sentry) == {
        ("output", "MARKER_default"),
        ("sentry", "MARKER_default"),
        ("stored", "MARKER_stored"),
    }
