"""A card's close or assignment is undone on the small GitHub, and on a real Gitea."""

import uuid

import pytest

from tests.support.gitea import Gitea
from tests.support.github import FakeGitHub

OPTIONS = [
    {"kind": "complete", "action": "hub.close_issue", "params": {"number": 1}},
    {
        "kind": "reassign",
        "action": "hub.assign",
        "params": {"number": 1},
        "people": {"ana": "Ana", "bot": "Bot"},
    },
]


@pytest.fixture(params=["github", "gitea"])
def issue(request, lite):
    """Reads the state and the assignees of the repository's one issue."""
    with (FakeGitHub if request.param == "github" else Gitea)() as server:
        if request.param == "github":
            settings = server.settings
            server.add_issue()
        else:
            settings = server.repository(uuid.uuid4().hex)
            server.api("POST", path := f"/repos/{settings['repository']}/issues", "reader", title="Printer")
        lite.provider("hub", **settings)

        def read():
            found = server.issues[1] if request.param == "github" else server.api("GET", f"{path}/1")
            return found["state"], [user["login"] for user in found["assignees"] or ()]

        yield read


def test_a_close_and_an_assignment_are_taken_back(lite, issue):
    cards = lite.ledger.cards
    cards.add({"key": "printer", "decider": "dana", "question": "Printer", "options": OPTIONS})
    cards.answer("printer", "complete", sender="dana")
    assert ("was reopened." in cards.undo("printer", sender="dana").text, issue()) == (True, ("open", []))
    for login in ("ana", "bot"):
        assert cards.answer("printer", "reassign", login, sender="dana", amend=True).state == "executed"
        assert issue() == ("open", [login])
    assert (cards.undo("printer", sender="dana").state, issue()) == ("executed", ("open", ["ana"]))
