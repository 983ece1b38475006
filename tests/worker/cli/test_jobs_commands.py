"""`trueup jobs`."""

import json

from tests.support.servers import wait_for

ME = ("--operator", "dana")
WHY = (*ME, "--reason", "It is over.")


def test_a_resend_is_previewed_started_and_followed(world):
    world.lose(3, "drop")
    world.sandbox.refund("pi_k2", 100)
    made = world.cli("jobs", "preview", "resend", "--provider", "stripe", *ME)
    assert (made.exit_code, "No worker is running" in made.stdout) == (0, True)
    assert world.cli("jobs", "show", "1").exit_code == 3
    assert world.cli("jobs", "start", "1", *WHY).exit_code == 1

    world.cli("sweep")
    shown = world.cli("jobs", "show", "1")
    assert shown.exit_code == 0
    assert all(
        text in shown.stdout for text in ("ready", "$24.00", "--despite-others", "trueup jobs start 1")
    )
    assert world.cli("jobs", "start", "1", "--despite-others", *WHY).exit_code == 0
    world.cli("sweep")

    rows = world.cli("jobs", "show", "1", "--rows", "--json")
    found = [json.loads(line) for line in rows.stdout.splitlines()]
    assert (rows.exit_code, [(row["state"], len(row["others"])) for row in found]) == (
        0,
        [("done", 0), ("done", 0), ("done", 1)],
    )
    assert "Sent again. It is succeeded." in world.cli("jobs", "show", "1", "--rows", "done").stdout
    assert "It is over." in world.cli("jobs", "list").stdout
    assert json.loads(world.cli("jobs", "list", "--json").stdout)["tallies"][0]["totals"] == {"usd": 3600}


def test_a_running_worker_takes_a_job_and_a_file_s_revisions_count(lite):
    lite.lose(2, "drop")
    (lite.folder / "keys.csv").write_text("key,revision\nk0,\nk1,1\n")
    lite.cli("jobs", "preview", "note", "--snooze", "4h", "--file", str(lite.folder / "keys.csv"), *ME)
    lite.start("run")
    wait_for(lambda: lite.ledger.admin.sweep_state() == "ok")
    ended = lite.cli("jobs", "start", "1", "--wait", *WHY)
    assert (ended.exit_code, "It has changed since it was selected." in ended.stdout) == (3, True)
    assert [lite.operation(key).snoozed_until is not None for key in ("k0", "k1")] == [True, False]


def test_stopping_and_wrong_usage(lite):
    assert lite.cli("jobs", "list").stdout == "No jobs.\n"
    lite.lose(1)
    wrong = (
        ["note"],
        ["resolve", "k0"],
        ["note", "k0", "--as", "failed"],
        ["cancel", "k0", "--snooze", "1h"],
    )
    assert {lite.cli("jobs", "preview", *words, *ME).exit_code for words in wrong} == {2}
    lite.cli("jobs", "preview", "note", "k0", *ME)
    assert lite.cli("jobs", "start", "1", *ME).exit_code == 2
    stopped = lite.cli("jobs", "stop", "1", *ME)
    assert (stopped.exit_code, "not reached" in stopped.stdout) == (0, True)
    assert [lite.cli("jobs", "show", number).exit_code for number in ("1", "2")] == [3, 1]
