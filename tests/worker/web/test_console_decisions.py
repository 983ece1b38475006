"""The console shows steps, amendments, delegates and reminders."""

from tests.support.api import serving
from tests.support.console import signed_in
from tests.support.tasks import Tasks, ruling_card
from tests.worker.web.test_console_pages import AS_TEXT, HOSTILE


def missing(page, *parts):
    return [part for part in parts if part not in page.text]


def test_each_step_leads_to_its_operation(lite):
    Tasks(lite)
    owners = ("sam", "nobody", "lee")
    steps = [{"action": "tasks.reassign", "params": {"id": 7, "owner": owner}} for owner in owners]
    lite.ledger.cards.add(ruling_card(options=[{"kind": "approve", "steps": steps}]))
    card = lite.ledger.cards.answer("renew", "approve", sender="dana")
    with serving(lite) as api:
        viewer = signed_in(api, "viewer")
        page, listing = viewer.get("/console/card", key="renew"), viewer.get("/console/cards")
        assert api.get("/v1/cards", role="viewer")["cards"] == [card.model_dump(mode="json")]
    states = ("done", "failed", "skipped")
    assert missing(page, *(f"Step {n} of 3: tasks.reassign {s}" for n, s in enumerate(states, 1))) == []
    assert (missing(page, "then tasks.reassign", "owner nobody"), "Only recorded" in page.text) == ([], False)
    assert missing(listing, "Step 1 done", "Step 2 failed", "Step 3 skipped") == []
    assert [len({link for link in each.links() if "operation?" in link}) for each in (page, listing)] == [
        2,
        2,
    ]


def test_a_card_shows_who_has_it_who_answered_and_what_amended_it(world, api):
    cards, viewer = world.ledger.cards, signed_in(api, "viewer")

    def pages(key="renew"):
        return viewer.get("/console/card", key=key), viewer.get("/console/cards")

    cards.add(ruling_card(delegates=["tom", HOSTILE], remind_every="2d"))
    assert missing(pages()[0], "Reminders every 2d", "reminder due in") == []
    world.sweep("3d")
    cards.delegate("renew", "tom", sender="dana")
    cards.snooze("renew", "5d", sender="dana")
    assert [missing(page, "delegated to tom", "snooze ends in") for page in pages()] == [[], []]
    assert "reminded" in pages()[0].text

    cards.answer("renew", "approve", sender="tom", note=HOSTILE)
    later = cards.answer("renew", "reject", sender="dana", amend=True).key
    page, listing = pages()
    assert missing(page, "Answered by tom, a delegate", f"changed later, by {later}") == []
    assert missing(listing, "by tom", "The decision that it changes", "The decision that changed it") == []
    assert "/console/card?key=renew" in pages(later)[0].links()
    assert [(AS_TEXT in each.text, HOSTILE in each.html) for each in (page, listing)] == [(True, False)] * 2
