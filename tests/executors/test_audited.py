"""What an audit makes of GitHub, Slack and an HTTP service."""

import pytest

from tests.support.audit import audit
from tests.support.github import DRILLS, FakeGitHub, error, submit
from tests.support.service import GOOD, Service
from tests.support.slack import CHANNEL, FakeSlack

WHO = {"actor": "bot", "conversation": "c1"}


@pytest.fixture
def hub(lite):
    with FakeGitHub() as server:
        server.add_issue()
        lite.provider("hub", **server.settings)
        yield server


@pytest.fixture
def slack(lite):
    with FakeSlack() as server:
        lite.provider("chat", **server.settings)
        yield server


def each_verb(world):
    for verb, drill in DRILLS.items():
        assert submit(world, verb, verb, **drill["params"]).outcome == "done"


def post(world, key, **params):
    return world.ledger.submit(
        "chat.post_message", {"channel": "support", "text": key} | params, key=key, **WHO
    )


def test_github_writes_that_stand_match_under_any_token(lite, hub):
    each_verb(lite)
    hub.issues[2]["state"] = "closed"
    lite.provider("hub", token=hub.reader_token)
    assert (audit(lite), len(hub.writes)) == ((0, 4, {}), 4)


@pytest.mark.parametrize("status", [301, 404, 410])
def test_issues_that_are_gone_have_changed_since(lite, hub, status):
    each_verb(lite)
    hub.gone = {1: status, 2: status}
    assert audit(lite) == (0, 0, dict.fromkeys(DRILLS, "changed_since"))
    assert lite.states() == ["succeeded"] * 4


def test_edits_and_a_reopening_have_changed_since(lite, hub):
    each_verb(lite)
    hub.issues[1] |= {"state": "open", "state_reason": "reopened", "assignees": [{"login": "bob"}]}
    hub.issues[2]["body"] += "More"
    hub.comments.clear()
    assert audit(lite) == (0, 0, dict.fromkeys(DRILLS, "changed_since"))
    assert "Since then, the comment is gone." in lite.cli("audit").stdout


def test_a_partial_issue_stays_gone_in_a_second_audit(lite, hub):
    lite.provider("hub", token=hub.reader_token)
    assert submit(lite, "create_issue", title="Leak", labels=["bug"]).outcome == "partial"
    assert audit(lite) == (0, 1, {})
    hub.gone[2] = 410
    assert audit(lite) == audit(lite) == (0, 0, {"k1": "changed_since"})


def test_lost_access_is_not_taken_for_deletion(lite, hub):
    each_verb(lite)
    assert submit(lite, "assign", "failed", number=1, assignees=["ghost"]).reason == "dropped"
    lite.provider("hub", repository="acme/out-of-sight")
    assert (
        lite.cli("retarget", "hub", "--same-records", "--operator", "ana", "--reason", "Moved").exit_code == 0
    )
    unlisted = None  # the lists cannot be read either, and that is no one key's
    assert audit(lite) == (3, 0, dict.fromkeys([*DRILLS, "failed", unlisted], "unreadable"))


@pytest.mark.parametrize("happened", [False, True])
@pytest.mark.parametrize("verb", DRILLS)
def test_a_github_failure_is_read_back(lite, hub, verb, happened):
    hub.script(error(422), process=happened)
    assert submit(lite, verb, **DRILLS[verb]["params"]).state == "failed"
    assert audit(lite) == ((3, 0, {"k1": "mismatch"}) if happened else (0, 1, {}))
    # Only a marker shows that it was our write.
    assert lite.states() == ["succeeded" if happened and verb in ("create_issue", "comment") else "failed"]


def test_a_failure_that_a_later_request_made_good(lite, hub):
    hub.script(error(422))
    for key in ("k1", "k2"):
        submit(lite, "close_issue", key, number=1)
    assert audit(lite) == (0, 1, {"k1": "changed_since"})


def test_a_failed_close_that_cannot_be_read_is_no_match(lite, hub):
    hub.script(error(422))
    submit(lite, "close_issue", number=1)
    hub.script(error(500), on="GET")
    assert audit(lite) == (3, 0, {"k1": "unreadable"})


def test_a_close_that_only_an_operator_vouched_for_is_read(lite, hub):
    hub.script()
    submit(lite, "close_issue", number=1)
    lite.sql("UPDATE {}operations SET state = 'succeeded', outcome = 'done'")
    assert audit(lite) == (3, 0, {"k1": "said_done_record_unchanged"})
    hub.issues[1]["state"] = "closed"
    assert audit(lite) == (0, 1, {})


def test_slack_messages(lite, slack):
    for key in ("kept", "edited", "deleted"):
        post(lite, key)
    slack.script("is_archived")
    assert post(lite, "sent after all").state == "failed"
    slack.script("is_archived", acts=False)
    post(lite, "failed")
    slack.posted()[1]["edited"] = {}
    del slack.channels[CHANNEL][2]
    changed = {"edited": "changed_since", "deleted": "changed_since"}
    assert audit(lite) == (3, 2, changed | {"sent after all": "mismatch"})
    assert lite.receipt("sent after all").text.startswith("Correction:")


def test_a_reply_that_landed_outside_its_thread_is_looked_for_there(lite, slack):
    slack.script({"ok": True, "messages": []}, method="conversations.replies", acts=False)
    assert post(lite, "astray", thread_ts="1790000000.000001").outcome == "partial"
    assert audit(lite) == (0, 1, {})


def test_an_http_service(lite):
    with Service() as shop:
        lite.provider("shop", **shop.settings)
        for key in ("kept", "declined", "lost"):
            lite.ledger.submit("shop.credit", GOOD, key=key, **WHO)
        shop.faults = [(403, {})]
        assert lite.ledger.submit("shop.credit", GOOD, key="given", **WHO).state == "failed"
        shop.credits[1]["status"] = "declined"
        shop.credits[2] |= {"id": "cr_4", "key": "given"}
        lite.advance("1m")
        wrong = {"declined": "mismatch", "given": "mismatch", "lost": "said_done_record_unchanged"}
        assert (audit(lite), len(shop.writes)) == ((3, 1, wrong), 4)
