import json
import re
import urllib.request

import pytest

from tests.support.backlog import load, refund_row, table
from tests.support.servers import free_port, wait_for
from tests.support.world import ISSUED, UNCONFIRMED
from worker.demo import refunds


def submit(world, *more, key="k1", **params):
    options = (
        "--key",
        key,
        "--actor",
        "me",
        "--conversation",
        "c1",
        "--params",
        json.dumps(world.params(**params)),
    )
    return world.cli("submit", "stripe.refund", *options, *more)


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize(
    ("fault", "more", "state", "code"),
    [
        ("ok", (), "succeeded", 0),
        ("disconnect", (), "unknown", 3),
        ("fail", (), "failed", 1),
        ("ok", ("--defer",), "requested", 0),
    ],
)
def test_submit_exits_by_outcome(lite, fault, more, state, code):
    lite.sandbox.script(fault)
    result = submit(lite, "--json", *more)
    assert (result.exit_code, lines(result)) == (code, [lite.receipt().model_dump(mode="json")])
    assert lite.receipt().state == state


def test_reconcile_ignores_the_schedule_and_a_dry_run_stores_nothing(world):
    world.lose(3)
    before = world.operation("k0"), world.evidence("k0")
    dry = world.cli("reconcile", "--dry-run", "--json")
    assert [(line["was"], line["state"], line["text"]) for line in lines(dry)] == [
        ("unknown", "succeeded", ISSUED)
    ] * 3
    assert (world.operation("k0"), world.evidence("k0")) == before

    assert (world.cli("reconcile", "k1").exit_code, world.states()) == (
        0,
        ["unknown", "succeeded", "unknown"],
    )
    result = world.cli("reconcile", "--provider", "stripe", "--state", "unknown")
    assert result.stdout.endswith("Looked up: 2. Changed: 2. Unresolved, unanswered or stuck: 0.\n")
    assert world.events("k0")[-1].data.by == "reconcile"


def test_reconcile_sits_out_a_short_rate_limit(lite):
    lite.lose(5)
    lite.sandbox.script("rate_limit", on="lookup")
    assert (lite.cli("reconcile").exit_code, lite.states()) == (0, ["succeeded"] * 5)


def test_a_new_customer_does_not_wait_behind_reconcile(lite):
    lite.provider(rate_limit=10, scan_from=1000)
    load(lite, table(*(refund_row(f"old{n}", payment=f"pi_old{n}") for n in range(300))))
    reconciling = lite.start("reconcile")
    wait_for(lambda: lite.sandbox.requests("lookup"))
    assert lite.refund().text == ISSUED
    assert reconciling.poll() is None
    assert len(lite.sandbox.requests("lookup")) < 150


def test_reconcile_leaves_what_was_never_sent(lite):
    lite.refund(defer=True)
    result = lite.cli("reconcile", "k1", "--json")
    assert (result.exit_code, lines(result)[0]["finding"], lite.sandbox.requests()) == (3, None, [])


def test_looking_calls_no_provider(world):
    world.lose(1)
    world.sweep(after="3s")
    world.refund(defer=True)
    asked = len(world.sandbox.requests())

    [shown] = lines(world.cli("show", "k0", "--json"))
    assert [each["to"] for each in shown["transitions"]] == [
        "requested",
        "submitting",
        "unknown",
        "succeeded",
    ]
    assert [each["step"] for each in shown["evidence"]] == ["check", "submit", "lookup"]
    assert lines(world.cli("list", "--json", "--state", "succeeded")) == [shown["receipt"]]
    assert [line["sequence"][-1] for line in lines(world.cli("events", "--json", "--after", "3"))] == [
        "4",
        "5",
    ]
    status = world.cli("status", "--json")
    assert (status.exit_code, lines(status)[0]["unresolved"], lines(status)[0]["healthy"]) == (3, 1, True)
    assert UNCONFIRMED in world.cli("show", "k0").stdout
    assert re.search(rf"^k0 +succeeded +done +{re.escape(ISSUED)}$", world.cli("list").stdout, re.MULTILINE)
    assert len(world.sandbox.requests()) == asked


def test_lists_are_streamed_whole(lite, monkeypatch):
    monkeypatch.setattr("ledger.admin.selection.PAGE", 2)
    monkeypatch.setattr("worker.cli.look.PAGE", 2)
    lite.lose(5)
    assert [len(lines(lite.cli(name, "--json"))) for name in ("list", "events", "reconcile")] == [5, 15, 5]


def test_stored_text_stays_text(lite):
    submit(lite, "--asked", "\x1b[2Jhello\n[red]there[/red] :smile:", key="[bold]k")
    output = lite.cli("show", "[bold]k").stdout
    assert r"\x1b[2Jhello\n[red]there[/red] :smile:" in output
    assert "[bold]k" in output


@pytest.mark.parametrize(
    ("arguments", "settings", "message"),
    [
        (("show", "k2"), "", "No operation has the key 'k2'"),
        (("reconcile", "k2"), "", "No operation has the key 'k2'"),
        (("reconcile", "--provider", "strip"), None, "Did you mean 'stripe'?"),
        (("events", "--after", "x"), "", "A cursor is"),
        (("list",), "tik = 1", "Did you mean 'tick'?"),
        (("status",), 'database_url = "postgresql://me:marker@127.0.0.1:{port}/x"', "Connection refused"),
        (
            ("migrate",),
            'database_url = "postgresql://me:marker@127.0.0.1:{port}/x"',
            "Cannot use the database",
        ),
        (("run",), 'database_url = "sqlite:///no/such/folder.db"', "its folder does not exist"),
        (("list",), 'database_url = "sqlite:///trueup.toml"', "file is not a database"),
        (("worker",), "", "need a broker_url"),
        (("beat",), 'broker_url = "amqp://me:marker@127.0.0.1"', "broker_url: write it as redis://"),
        (
            ("sweep",),
            '[announce.a]\ntype = "webhook"\nurl = "http://127.0.0.1"\nsecret = "marker!"',
            "whsec_",
        ),
        (("sweep",), '[announce.a]\ntype = "email"', "announce.a.type: should be"),
        (("init",), "", "exists already"),
    ],
)
def test_a_mistake_gets_one_clear_line(lite, arguments, settings, message):
    if settings is not None:
        lite.config.write_text(settings.format(port=free_port()))
    result = lite.cli(*arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert message in result.stderr
    assert "marker" not in result.stderr


def test_wrong_usage_exits_2_and_a_conflict_1(lite):
    assert (
        lite.cli(
            "submit", "a.b", "--key", "k", "--actor", "a", "--conversation", "c", "--params", "{"
        ).exit_code
        == 2
    )
    submit(lite)
    conflict = submit(lite, amount=5)
    assert (conflict.exit_code, "different amount" in conflict.stderr) == (1, True)


def test_init_and_the_sandbox_command_work_together(lite):
    lite.config.unlink()
    assert lite.cli("init").exit_code == 0
    sandbox = lite.start("sandbox", "--port", "0", "--fault", "disconnect")
    url = wait_for(lambda: re.search(r"http://\S+", sandbox.output()))[0]
    lite.config.write_text(lite.config.read_text().replace("http://127.0.0.1:8420", url))
    follower = lite.start("events", "--follow")

    assert (submit(lite).exit_code, lite.cli("reconcile").exit_code) == (3, 0)
    assert len(json.load(urllib.request.urlopen(f"{url}/sandbox/refunds"))) == 1
    wait_for(lambda: ISSUED in follower.output())
    for process in (sandbox, follower):
        process.terminate()
        assert process.wait(30) == 0


def test_the_demo(lite):
    process = lite.start("demo")
    assert process.wait(90) == 0, process.output()
    assert process.output().index(UNCONFIRMED) < process.output().index(ISSUED)
    assert "Correction: we told you earlier" in process.output()
    assert "3. Q4 plan, due Thu 15 Oct — Task 7 was moved" in process.output()
    assert "The server's own books hold 1 ticket: T-101." in process.output()


def test_the_demos_comparison_can_fail(lite):
    for scene in refunds.SCENES:
        lite.sandbox.add_payment(f"pi_{scene.key}")
        lite.refund(scene.key, scene.amount, f"pi_{scene.key}")
    assert refunds.compare(lite.ledger, lite.sandbox)[1] == []
    lite.sandbox.refund("pi_1", 1200, {"operation_key": refunds.SCENES[0].key})
    assert len(refunds.compare(lite.ledger, lite.sandbox)[1]) == 1


@pytest.mark.parametrize("step", ["payment", "refund"])
def test_credentials_that_are_refused_show_at_once(world, step):
    world.sandbox.script("reject", on=step, http=403, code=None, body="The key rk_marker may not")
    world.refund()
    assert "The provider stripe is refusing our credentials." in world.cli("status").stdout
    assert "marker" not in world.cli("show", "k1", "--json").stdout
    world.refund("k2", distinct=True)
    assert lines(world.cli("status", "--json"))[0]["providers"]["stripe"]["standing"] == "ok"
