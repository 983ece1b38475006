"""The GitHub executor against a real Gitea."""

import uuid

import pytest

from executors.github.reading import marker
from executors.testing import assert_honest
from tests.support.audit import audit
from tests.support.gitea import Gitea
from tests.support.github import DRILLS, submit


@pytest.fixture(scope="module")
def gitea():
    with Gitea() as server:
        yield server


@pytest.fixture
def repo(gitea, lite):
    """The API path of a new repository with one issue, which `reader` opened."""
    settings = gitea.repository(uuid.uuid4().hex)
    lite.provider("hub", **settings)
    path = f"/repos/{settings['repository']}"
    gitea.api("POST", f"{path}/issues", "reader", title="Printer")
    return path


def lead(gitea, repo, number):
    return f"Issue #{number} ({gitea.url}{repo.removeprefix('/repos')}/issues/{number})"


def add_labels(gitea, repo, *names):
    for name in names:
        gitea.api("POST", f"{repo}/labels", name=name, color="#112233")


def assignees(gitea, repo, number):
    return sorted(user["login"] for user in gitea.api("GET", f"{repo}/issues/{number}")["assignees"] or ())


def test_each_verb(lite, gitea, repo):
    add_labels(gitea, repo, "a", "b", "urgent")
    issue = lead(gitea, repo, 2)
    made = submit(lite, "create_issue", title="Leak", assignees=["ana"], labels=["Urgent"])
    assert (made.text, made.confirmed["labels"]) == (f"{issue} was created.", ["urgent"])
    said = submit(lite, "comment", "k2", number=2, body="On it")
    assert (said.outcome, said.url) == ("done", f"{made.url}#issuecomment-{said.reference}")
    assert submit(lite, "assign", "k3", number=2, assignees=["bot"]).text == f"{issue} was assigned to bot."
    assert assignees(gitea, repo, 2) == ["ana", "bot"]
    assert submit(lite, "close_issue", "k4", number=2).text == f"{issue} was closed."
    assert submit(lite, "close_issue", "k5", number=2).outcome == "unchanged"


def test_a_lost_issue_is_found_closed_and_pages_back(lite, gitea, repo):
    gitea.lose_answer = True
    assert submit(lite, "create_issue", "a --> b", title="Leak").state == "unknown"
    copied = gitea.api("PATCH", f"{repo}/issues/2", state="closed")["body"]
    gitea.api("POST", f"{repo}/issues", "ana", title="Copy", body=copied)
    for n in range(4):
        gitea.api("POST", f"{repo}/issues", title=f"Other {n}")
    lite.sweep(after="3s")
    assert lite.receipt("a --> b").text == f"{lead(gitea, repo, 2)} was created."
    assert gitea.api("POST", f"{repo}/issues", title="Next")["number"] == 8


def test_a_lost_comment_is_made_once(lite, gitea, repo):
    for n in range(3):
        gitea.api("POST", f"{repo}/issues/1/comments", body=f"Earlier {n}")
    gitea.lose_answer = True
    assert submit(lite, "comment", number=1, body="On it").state == "unknown"
    lite.sweep(after="3s")
    assert (lite.receipt().outcome, gitea.api("GET", f"{repo}/issues/1")["comments"]) == ("done", 4)


def test_a_lost_assignment_and_a_lost_close_are_read_back(lite, gitea, repo):
    for verb, params, said in [
        ("assign", {"assignees": ["ana"]}, "assigned to ana"),
        ("close_issue", {}, "closed"),
    ]:
        gitea.lose_answer = True
        assert submit(lite, verb, verb, number=1, **params).state == "unknown"
        lite.sweep(after="3s")
        assert lite.receipt(verb).text == f"{lead(gitea, repo, 1)} is now {said}."
    steps = [step["type"] for step in gitea.api("GET", f"{repo}/issues/1/timeline")]
    assert steps == ["assignees", "close"]


def test_what_a_reader_sets_is_silently_dropped(lite, gitea, repo):
    add_labels(gitea, repo, "urgent")
    lite.provider("hub", token=gitea.tokens["reader"])
    made = submit(lite, "create_issue", title="Leak", assignees=["ana"], labels=["urgent"])
    assert (made.outcome, made.text) == (
        "partial",
        f'{lead(gitea, repo, 2)} was created, but it is missing the assignee ana and the label "urgent".',
    )
    assigned = submit(lite, "assign", "k2", number=2, assignees=["ana"])
    assert (assigned.state, assigned.reason, assignees(gitea, repo, 2)) == ("failed", "dropped", [])


def test_refusals(lite, gitea, repo):
    assert submit(lite, "assign", number=1, assignees=["ghost"]).reason == "not_assignable"
    assert submit(lite, "create_issue", "k2", title="Leak", assignees=["ghost"]).reason == "invalid"
    assert submit(lite, "create_issue", "k3", title="Leak", labels=["new"]).outcome == "partial"
    gitea.api("DELETE", f"{repo}/issues/1")
    assert submit(lite, "comment", "k4", number=1, body="On it").reason == "hidden"
    lite.provider("hub", token=gitea.tokens["reader"])
    assert submit(lite, "close_issue", "k5", number=2).reason == "permission_denied"


@pytest.mark.parametrize("verb", DRILLS)
def test_the_drill_passes_with_another_accounts_read_only_token(lite, gitea, repo, verb):
    gitea.api("POST", f"{repo}/issues", title="Kettle")
    weak = {"token": gitea.read_only_token}
    results = assert_honest(lite.ledger, f"hub.{verb}", **DRILLS[verb], cannot_write=weak)
    assert [result.passed for result in results] == [True] * 7


def test_an_audit_tells_what_was_deleted_or_reopened(lite, gitea, repo):
    submit(lite, "create_issue", "kept", title="Leak", body="Line one\r\n\r\nLine two  \n")
    submit(lite, "create_issue", "deleted", title="Draught")
    submit(lite, "assign", "on the deleted", number=3, assignees=["ana"])
    submit(lite, "comment", "under the deleted", number=3, body="On it")
    comment = submit(lite, "comment", "unsaid", number=1, body="On it")
    submit(lite, "close_issue", "reopened", number=1)
    assert audit(lite) == (0, 6, {})
    gitea.api("DELETE", f"{repo}/issues/3")
    gitea.api("DELETE", f"{repo}/issues/comments/{comment.reference}")
    gitea.api("PATCH", f"{repo}/issues/1", state="open")
    changed = dict.fromkeys(["deleted", "on the deleted", "under the deleted", "unsaid"], "changed_since")
    assert audit(lite) == (3, 1, changed | {"reopened": "said_done_record_unchanged"})


def test_one_scan_of_each_list_settles_lost_issues_and_comments_and_shows_what_never_came(lite, gitea, repo):
    lite.provider("hub", scan_from=2)
    for n in range(5):
        gitea.lose_answer = True
        submit(lite, "create_issue", f"issue{n}", title=f"Leak {n}")
    for n in range(5):
        gitea.lose_answer = True
        submit(lite, "comment", f"comment{n}", number=n + 1, body="On it")
    copied = gitea.api("PATCH", f"{repo}/issues/2", state="closed")["body"]
    gitea.api("POST", f"{repo}/issues", "ana", title="Copy", body=copied)
    gitea.api("DELETE", f"{repo}/issues/6")
    gitea.api("DELETE", f"{repo}/issues/comments/{gitea.api('GET', f'{repo}/issues/5/comments')[0]['id']}")
    lite.sweep(after="3s")
    for kind, path in (("issue", "issues"), ("comment", "issues/comments")):
        seen = [entry for n in range(5) for entry in lite.evidence(f"{kind}{n}", "lookup")]
        assert [entry.finding for entry in seen] == ["succeeded"] * 4 + ["absent"]
        assert {(e.exchanges[0]["request"], "ours" in e.exchanges[0]["answer"]) for e in seen} == {
            (f"GET /api/v1{repo}/{path}", True)
        }


def test_an_audit_finds_posts_that_the_ledger_lacks(lite, gitea, repo):
    gitea.api("POST", f"{repo}/issues", title="Leak", body=marker("issue"))
    gitea.api("POST", f"{repo}/issues/1/comments", body=marker("comment"))
    gitea.api("POST", f"{repo}/issues/1/comments", "ana", body=marker("copied"))
    assert audit(lite) == (3, 0, {"issue": "not_in_ledger", "comment": "not_in_ledger"})
