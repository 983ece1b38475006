"""One alert for each group and one check-in a minute, as a server that stands in for Sentry receives them."""

from datetime import timedelta

import pytest
import sqlalchemy as sa

from ledger import SettingsError
from ledger.operations import drain
from tests.support.servers import free_port, wait_for
from worker.sweeps import Sweeper

WHO = ("--operator", "ana", "--reason", "handover")


@pytest.fixture
def site(world, sentry):
    world.configure(sentry_dsn=sentry.dsn)
    return world


@pytest.fixture
def small(lite, sentry):
    lite.configure(sentry_dsn=sentry.dsn)
    return lite


def look(world, after):
    """One tick of a worker that has just started, with all the work that it finds."""
    world.advance(after)
    sweeper = Sweeper(world.ledger)
    sweeper.drain("lookup:stripe")
    sweeper.tick()
    sweeper.finish()


def counts(sentry):
    return [alert["extra"]["count"] for alert in sentry.alerts]


def looking(world):
    """A jump of the clock would end the lease of a worker that is sending."""
    return world.sql("SELECT 1 FROM {}alerts WHERE name = 'turn' AND count = 1")


def start_of_a_minute(world):
    world.advance(timedelta(seconds=61 - world.now().second))


def test_a_group_is_one_alert_with_its_count_age_money_and_next_command(site, sentry):
    site.lose(3, "drop")
    site.sandbox.add_payment("pi_eur", currency="eur")
    site.sandbox.script("drop")
    site.refund("euros", 500, "pi_eur", "eur")
    site.refund("fine")
    for _ in range(3):
        site.sweep(after="2h")
    [alert] = sentry.alerts
    command = "trueup resend --provider stripe --stuck not_found --dry-run"
    assert alert["logentry"]["formatted"] == (
        "4 stuck at stripe (not_found), worth €5.00 + $36.00, the oldest for 2h. "
        f"The provider answers, and has no record of them. Next: {command}"
    )
    assert alert["tags"] == {"kind": "alert", "provider": "stripe", "reason": "not_found"}
    assert (alert["extra"]["totals"], alert["extra"]["next_command"]) == ({"usd": 3600, "eur": 500}, command)


def test_a_growing_group_is_announced_once_it_stops_growing(site, sentry):
    for wave in "abc":
        site.lose(2, "drop", prefix=wave)
        site.advance("30s")
    look(site, "58m40s")
    look(site, "30s")
    look(site, "30s")
    assert sentry.alerts == []
    for _ in range(3):
        look(site, "11s")
    assert counts(sentry) == [6]


def test_a_group_that_keeps_growing_waits_two_minutes_at_most(small, sentry):
    for wave in "abcde":
        small.lose(1, "drop", prefix=wave)
        small.advance("70s")
    look(small, "54m40s")
    for _ in range(4):
        look(small, "70s")
    assert counts(sentry) == [3]
    assert "In all, 5 are unresolved there." in sentry.alerts[0]["logentry"]["formatted"]


def test_one_sweep_counts_every_batch_of_a_provider_that_is_down(small, sentry, monkeypatch):
    monkeypatch.setattr(drain, "MAX_BATCH", 2)
    small.lose(25)
    small.sandbox.go_down()
    small.sweep(after="1m")
    small.sweep(after="2h")
    raised = [(a["tags"]["reason"], a["extra"]["count"]) for a in sentry.alerts]
    assert raised == [("outage", 1), ("lookup_errors", 25)]


def test_an_old_straggler_does_not_hide_a_new_outage(small, sentry):
    small.lose(1, "drop")
    small.sweep(after="2h")
    for wave, size in (("a", 3), ("b", 6), ("c", 6)):
        small.lose(size, "drop", prefix=wave)
        small.sweep(after="2h")
    assert counts(sentry) == [1, 10]
    assert sentry.alerts[0]["fingerprint"] != sentry.alerts[1]["fingerprint"]


def test_a_group_is_recalled_daily_and_is_news_again_after_a_snooze_or_clearing(small, sentry):
    small.lose(1, "drop")
    small.sweep(after="2h")
    small.sweep(after="23h")
    assert counts(sentry) == [1]
    small.sweep(after="2h")
    assert counts(sentry) == [1, 1]

    assert small.cli("note", "k0", "--snooze", "3h", *WHO).exit_code == 0
    small.sweep(after="2h")
    assert counts(sentry) == [1, 1]
    small.sweep(after="2h")
    assert counts(sentry) == [1, 1, 1]

    assert small.cli("resolve", "k0", "--as", "failed", *WHO).exit_code == 0
    small.lose(2, "drop", prefix="later")
    small.sweep()
    small.sweep(after="2h")
    assert counts(sentry) == [1, 1, 1, 2]
    first, reminder, woken, again = (tuple(alert["fingerprint"]) for alert in sentry.alerts)
    assert (first == reminder, len({first, woken, again})) == (True, 3)
    assert len({alert["event_id"] for alert in sentry.alerts}) == 4


@pytest.mark.parametrize("how", ["unreachable", 500, 429])
def test_an_alert_that_sentry_did_not_take_is_sent_again(small, sentry, how):
    start_of_a_minute(small)
    small.provider(stuck_after="10s")
    small.lose(1, "drop")
    small.sweep()  # this minute's check-in, so that the alert is what fails
    if how == "unreachable":
        small.configure(sentry_dsn=f"http://public@127.0.0.1:{free_port()}/1")
    else:
        sentry.status = how
    small.sweep(after="20s")
    assert (small.receipt("k0").stuck, sentry.alerts) == ("not_found", [])
    sentry.status = 200
    small.configure(sentry_dsn=sentry.dsn)
    small.sweep()
    small.sweep()
    assert counts(sentry) == [1]


@pytest.mark.parametrize(("refused", "taken"), [("check_in", (1, 0)), ("event", (0, 1))])
def test_alerts_and_check_ins_do_not_hold_each_other_up(small, sentry, refused, taken):
    small.lose(1, "drop")
    sentry.refused_type = refused
    small.sweep(after="2h")
    assert (len(sentry.alerts), len(sentry.checkins)) == taken


def test_ticks_go_on_while_sentry_hangs_and_no_other_worker_repeats_the_send(site, sentry):
    site.lose(1)
    sentry.answering.clear()
    sweepers = [Sweeper(site.ledger), Sweeper(site.ledger)]
    sweepers[0].tick()
    wait_for(lambda: sentry.envelopes)
    site.advance("20s")
    assert [sweeper.tick() for sweeper in sweepers] == [["lookup:stripe"]] * 2
    sweepers[1].finish()
    assert (len(sentry.envelopes), sentry.checkins) == (1, [])
    sentry.answering.set()
    sweepers[0].finish()
    assert len(sentry.checkins) == 1


def test_idle_ticks_do_not_look_for_stuck_groups(small):
    sweeper, statements = Sweeper(small.ledger), []
    sa.event.listen(small.store.dialect.engine, "before_cursor_execute", lambda *a: statements.append(a[2]))
    for _ in range(5):
        small.advance("1s")
        sweeper.tick()
        sweeper.finish()
    assert sum("GROUP BY operations.provider, operations.stuck" in each for each in statements) == 1


def test_dead_deliveries_are_one_alert(small, sentry, receiver):
    receiver.answer = lambda event: 500
    small.configure(announce={"bot": receiver.settings | {"retries": []}})
    small.refund()
    small.sweep()
    small.sweep(after="1h")
    [text] = [alert["logentry"]["formatted"] for alert in sentry.alerts]
    assert text.startswith("Dead deliveries to bot: 3 (http_500), the oldest for ")
    assert text.endswith("Next: trueup replay --receiver bot --dry-run")


@pytest.mark.parametrize(
    ("answer", "at_once", "reason"),
    [(410, True, "receiver_disabled"), (429, False, "receiver_failing"), (503, False, "receiver_failing")],
)
def test_a_receiver_that_takes_nothing_is_one_alert(small, sentry, receiver, answer, at_once, reason):
    receiver.answer = lambda event: answer
    small.configure(announce={"bot": receiver.settings})
    small.lose(6)
    small.refund("fine")
    small.sweep()
    assert len(sentry.alerts) == at_once
    for _ in range(3):
        small.sweep(after="5m")
    assert [each["tags"] for each in sentry.alerts] == [
        {"kind": "alert", "reason": reason, "receiver": "bot"}
    ]
    [trouble] = small.ledger.admin.status().troubles
    assert (trouble.kind, f"for 15m (http_{answer})" in trouble.sentence) == (reason, True)


def test_sweeps_every_ten_seconds_check_in_once_a_minute_with_a_margin(site, sentry):
    start_of_a_minute(site)
    for _ in range(10):
        look(site, "10s")
    assert [(each["monitor_slug"], each["status"]) for each in sentry.checkins] == [
        ("trueup-sweep", "ok")
    ] * 2
    config = sentry.checkins[0]["monitor_config"]
    assert config["schedule"] == {"type": "interval", "value": 1, "unit": "minute"}
    assert config["checkin_margin"] == 2


def test_a_minute_in_which_every_lookup_failed_is_an_error(site, sentry):
    site.provider(recheck_unknown=["10m"])
    site.lose(8)
    site.sandbox.go_down()
    site.sweep(after="15m")
    site.sweep(after="1m")
    site.sweep(after="1m")
    site.sandbox.come_back()
    site.sweep(after="15m")
    assert [each["status"] for each in sentry.checkins] == ["error", "error", "error", "ok"]


def test_one_answered_lookup_is_enough_for_ok(small, sentry):
    small.lose(2)
    small.sandbox.script("bad_gateway", on="lookup")
    small.sweep(after="1m")
    assert (sorted(small.states()), sentry.checkins[0]["status"]) == (["succeeded", "unknown"], "ok")


def test_beat_two_workers_and_a_sweep_from_cron_raise_one_alert(pg, redis, sentry):
    pg.lose(30, "drop")
    pg.refund("fine")
    pg.configure(broker_url=redis.url, tick="100ms", sentry_dsn=sentry.dsn)
    start_of_a_minute(pg)
    for process in [pg.start(name) for name in ("beat", "worker", "worker")]:
        wait_for(lambda process=process: "Started" in process.output())
    wait_for(lambda: sentry.checkins and not looking(pg))
    pg.advance("2h")
    wait_for(lambda: all(pg.receipt(f"k{n}").stuck for n in range(30)))
    cron = pg.start("sweep")
    assert cron.wait(60) == 3
    wait_for(lambda: sentry.alerts or (not looking(pg) and pg.advance("3s")))
    for process in pg.processes:
        process.terminate()
    assert [process.wait(30) for process in pg.processes] == [0, 0, 0, 3]
    assert (counts(sentry), sentry.faults) == ([30], [])


def test_the_standard_variable_is_enough(lite, sentry, monkeypatch):
    monkeypatch.setenv("SENTRY_DSN", sentry.dsn)
    assert lite.cli("sweep").exit_code == 0
    assert len(sentry.checkins) == 1


def test_a_bad_dsn_stops_a_sweep_and_not_a_look(lite):
    lite.configure(sentry_dsn="${NOT_SET_HERE}")
    with pytest.raises(SettingsError, match="NOT_SET_HERE"):
        lite.sweep()
    assert lite.cli("status").exit_code == 0
