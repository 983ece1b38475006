"""Sends and lookups are judged apart, and the command, the metrics and the alerts agree."""

import itertools
from datetime import timedelta

import pytest
import sqlalchemy as sa

from ledger.admin import Selection, outages
from tests.support.mcp_desk import Desk
from tests.worker.gateway.test_writes import call, gateway
from tests.worker.telemetry.test_metrics import figures

_numbers = itertools.count()


def send(world, count=1, fault=None, **changes):
    for key in [f"r{next(_numbers)}" for _ in range(count)]:
        world.sandbox.add_payment(f"pi_{key}")
        if fault:
            world.sandbox.script(fault, **changes)
        world.refund(key, payment=f"pi_{key}")


def provider(world, name="stripe"):
    return world.ledger.admin.status().providers[name]


def seen(world, name="stripe"):
    """The standing of sends and of lookups, once the other readers are known to say the same."""
    status = world.ledger.admin.status()
    each = status.providers[name]
    failing = "failing" in (each.sends.standing, each.lookups.standing)
    assert figures(world)["provider_up", name] == each.up == (not failing)
    assert (each.standing == "ok", "them" in status.fault) == (not failing, failing)
    assert world.cli("status").stdout.startswith(status.verdict)
    return each.sends.standing, each.lookups.standing


def minutes(world, since):
    return (world.now() - since) // timedelta(minutes=1)


def outage_alerts(sentry):
    return [each for each in sentry.alerts if each["tags"]["reason"] == "outage"]


def test_three_operations_and_a_closed_port_are_an_outage_with_one_alert(world, sentry):
    world.configure(sentry_dsn=sentry.dsn)
    world.sandbox.go_down()
    send(world, 3)
    world.sweep("40s")
    assert seen(world)[0] == "failing"
    for _ in range(3):
        world.sweep("10m")
    [alert] = sentry.alerts
    assert alert["tags"] == {"kind": "alert", "reason": "outage", "provider": "stripe"}
    assert "Sends have been failing for 4" in alert["logentry"]["formatted"]
    assert minutes(world, provider(world).since) == 30
    world.sandbox.come_back()
    world.sweep("11m")
    assert (world.states(), seen(world)) == (["succeeded"] * 3, ("ok", "ok"))

    send(world, 3, "drop")
    world.sweep("1m")
    assert len({tuple(each["fingerprint"]) for each in outage_alerts(sentry)}) == 2


def test_every_send_answered_503_while_reads_work(world):
    for _ in range(9):
        send(world, 1, "fail_before")
        world.sweep("5m")
    assert seen(world) == ("failing", "ok")
    assert (provider(world).error, minutes(world, provider(world).sends.failing_since)) == ("http_503", 45)
    assert figures(world)["failing_seconds", "stripe", "sends"] // 60 == 45
    send(world)
    assert seen(world) == ("ok", "ok")


def test_more_dropped_sends_than_are_read_keep_their_start(world, monkeypatch):
    monkeypatch.setattr(outages, "_WINDOW", 4)
    send(world, 1, "disconnect")  # a blip of the day before
    world.sweep("1m")
    world.advance("1d")
    for _ in range(4):
        send(world, 3, "drop")
        world.sweep("1m")
    assert (seen(world), minutes(world, provider(world).since)) == (("failing", "ok"), 4)


def test_a_good_send_does_not_reset_an_outage_of_lookups(world):
    send(world, 6, "disconnect")
    world.sandbox.script("fail_before", on="lookup", times=None, process=False)
    for _ in range(3):
        world.sweep("10m")
    since = provider(world).lookups.failing_since
    world.sandbox.clear()
    send(world)
    world.sandbox.script("fail_before", on="lookup", times=None)
    assert (seen(world), provider(world).since, minutes(world, since)) == (("ok", "failing"), since, 20)
    assert "Lookups have been failing for 20m" in world.cli("status").stdout


def test_a_few_lucky_sends_do_not_hide_an_outage(lite):
    for _ in range(3):
        send(lite, 4, "fail_before")
        send(lite)
        lite.sweep("20s")
    assert (seen(lite), minutes(lite, provider(lite).since)) == (("failing", "ok"), 1)
    send(lite, 2)
    assert seen(lite) == ("ok", "ok")


def test_a_poisoned_operation_and_a_blip_are_no_outage(lite, sentry):
    lite.configure(sentry_dsn=sentry.dsn)
    send(lite, 4, "disconnect")
    assert provider(lite).up
    lite.sweep("1m")
    assert seen(lite) == ("unproven", "ok")
    assert "sends failed when last tried, 6" in lite.cli("status").stdout

    send(lite)
    lite.provider(resend=True)
    lite.sandbox.script("fail_before", key="k1", times=None)
    lite.refund()
    for _ in range(4):
        lite.sweep("10m")
    assert (lite.operation().attempts > 2, provider(lite).up, sentry.alerts) == (True, True, [])
    assert provider(lite).sends.standing == "unproven"
    send(lite)
    assert seen(lite) == ("ok", "ok")


def troubles(world):
    return {each.kind: each for each in world.ledger.admin.status().troubles}


def test_two_failed_sends_are_a_trouble_though_no_outage(world):
    send(world, 2, "fail_before")
    world.sweep("30s")
    assert world.ledger.admin.status().healthy
    world.sweep("40s")
    trouble = troubles(world)["failing"]
    assert (minutes(world, trouble.since), provider(world).up) == (1, True)
    assert "Sends failed when last tried" in trouble.sentence
    send(world)
    assert world.ledger.admin.status().healthy


def test_a_good_send_does_not_hide_two_operations_whose_lookups_fail(world):
    send(world, 2, "disconnect")
    world.sandbox.script("fail_before", on="lookup", times=None, process=False)
    for _ in range(3):
        world.sweep("10m")
    world.sandbox.clear()
    send(world)
    assert minutes(world, troubles(world)["failing"].since) == 20


def test_writes_that_are_all_turned_away_as_too_many_are_a_trouble(world):
    world.sandbox.script("rate_limit", times=None)
    send(world, 2)
    for _ in range(3):
        world.sweep("1m")
    assert (world.states(), minutes(world, troubles(world)["rate_limited"].since)) == (["requested"] * 2, 3)
    world.sandbox.clear()
    world.sweep("2m")
    assert (world.states(), troubles(world)) == (["succeeded"] * 2, {})


def test_an_outage_says_when_it_was_last_tried(lite):
    send(lite, 3, "fail_before")
    lite.sweep("10m")
    assert "and were last tried 10m ago" in troubles(lite)["outage"].sentence


def test_the_preview_of_a_resend_warns_of_an_outage_of_sends(lite):
    send(lite, 3, "fail_before")
    lite.sweep("20m")
    words = ("resend", "--provider", "stripe", "--dry-run", "--operator", "ana", "--reason", "Lost")
    assert lite.cli(*words).output.count("Sends to stripe have been failing for 20m (http_503)") == 1
    send(lite)
    assert "have been failing" not in lite.cli(*words).output


def test_operations_that_fail_while_the_others_are_answered_are_no_outage(lite):
    keys = lite.lose(3, "drop")
    for key in keys:
        lite.sandbox.script("fail_before", on="lookup", payment=f"pi_{key}", times=None)
    lite.sweep("5s")
    send(lite, 3, "disconnect")
    send(lite)
    lite.sweep("3s")
    lite.sweep("15m")
    assert [bool(lite.operation(key).errors_since) for key in keys] == [True] * 3
    assert seen(lite) == ("ok", "ok")


@pytest.mark.parametrize("count", [3, 8])
def test_trouble_ends_once_the_work_is_settled_and_says_what_is_known(lite, count):
    lite.sandbox.go_down()
    send(lite, count)
    lite.sweep("1m")
    assert not provider(lite).up
    keys = [each.key for page in lite.ledger.admin.operations(Selection()) for each in page]
    assert lite.cli("cancel", *keys, "--operator", "ana", "--reason", "Done by hand").exit_code == 0
    lite.sandbox.come_back()
    lite.sweep("1h")
    lite.sweep("10m")
    assert (seen(lite)[0], lite.ledger.admin.status().healthy) == ("unproven", True)
    assert "sends failed when last tried, 7" in lite.cli("status").stdout


def test_refused_credentials_say_since_when_and_alert(lite, sentry):
    lite.configure(sentry_dsn=sentry.dsn)
    for _ in range(3):
        send(lite, 1, "reject", http=403, code=None)
        lite.sweep("5m")
    [trouble] = lite.ledger.admin.status().troubles
    assert (trouble.kind, minutes(lite, trouble.since)) == ("denied", 15)
    assert [each["tags"]["reason"] for each in sentry.alerts] == ["denied"]


def test_one_guarded_tool_is_down_while_another_works(world, desk):
    for number in range(3):
        desk.script("drop")
        turn = world.turn(f"m{number}")
        turn.guard("create_ticket", {"title": f"Lamp {number}"}, desk.create_ticket)
        for each in range(3):
            turn.guard("send_email", {"to": f"{number}.{each}"}, lambda to: {"id": to})
    world.sweep("1m")
    assert seen(world, "tools") == ("failing", "ok")
    world.turn("m9").guard("create_ticket", {"title": "Chair"}, desk.create_ticket)
    assert seen(world, "tools") == ("ok", "ok")


def test_writes_through_the_gateway(lite, tmp_path):
    server = Desk(tmp_path / "desk")
    server.answer_next(*[{"content": [{"type": "text", "text": "502 Bad Gateway"}], "isError": True}] * 3)
    with gateway(lite, server) as client:
        for title in ("Lamp", "Chair", "Desk"):
            call(client, title=title)
        lite.sweep("1m")
        assert seen(lite, "desk") == ("failing", "ok")
        call(client, title="Shelf")
        assert seen(lite, "desk") == ("ok", "ok")


def test_evidence_is_read_by_its_index(lite):
    send(lite, 3, "drop")
    engine, asked = lite.store.dialect.engine, []
    sa.event.listen(engine, "before_cursor_execute", lambda *each: asked.append(each[2:4]))
    lite.store.read(outages.read)
    with engine.connect() as connection:
        queries = [each for each in asked if "evidence" in each[0]]
        plans = [str(connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {q}", v).all()) for q, v in queries]
    assert len(plans) >= 4
    assert not [plan for plan in plans if "SCAN evidence" in plan or "SCAN operations" in plan]
