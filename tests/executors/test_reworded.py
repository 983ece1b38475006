"""A turn that is run again, and words its text differently, does not write twice."""

import pytest

from ledger import KeyConflict
from tests.support.github import FakeGitHub
from tests.support.service import GOOD, Service
from tests.support.slack import FakeSlack


def run_three_times(world, action, first, reworded):
    made = world.turn().submit(action, first)
    assert (made.outcome, world.turn().submit(action, first).key) == ("done", made.key)
    with pytest.raises(KeyConflict):
        world.turn().submit(action, reworded)


def test_a_new_issue(lite):
    with FakeGitHub() as hub:
        lite.provider("hub", **hub.settings)
        run_three_times(lite, "hub.create_issue", {"title": "Leak"}, {"title": "There is a leak"})
        assert len(hub.issues) == 1


def test_a_slack_message_while_one_run_may_still_post_two(lite):
    first, second = ({"channel": "support", "text": text} for text in ("It is out", "It has shipped"))
    with FakeSlack() as slack:
        lite.provider("chat", **slack.settings)
        run_three_times(lite, "chat.post_message", first, second)
        assert len(slack.posted()) == 1
        turn = lite.turn("m2")
        assert [turn.submit("chat.post_message", each).outcome for each in (first, second)] == ["done"] * 2


def test_an_http_action_that_says_so(lite):
    with Service() as shop:
        shop.orders.add("order one")
        shop.action["subject_is_content"] = True
        lite.provider("shop", **shop.settings)
        run_three_times(lite, "shop.credit", GOOD, GOOD | {"order": "order one"})
        assert len(shop.credits) == 1
