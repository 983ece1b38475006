"""From an operation to its card and its conversation, on a phone and by keyboard."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.tasks import refund_card


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def press(locator):
    locator.focus()
    locator.page.keyboard.press("Enter")


def test_a_mismatch_is_judged_from_its_evidence_its_card_and_its_conversation(world, site):
    turn = world.turn(text="x" * 300)
    turn.guard(
        "order", {"lines": [{"sku": "y" * 300, "more": {"a": {"b": {"c": "z" * 99}}}}] * 9}, lambda **_: 7
    )
    turn.reply("I have refunded you $15.00.")
    world.ledger.cards.add(refund_card())
    checkin = world.ledger.checkins.create(decider="dana", conversation="c1")
    world.sandbox.script(amount=1500)
    world.ledger.checkins.reply(checkin.id, "1 yes", sender="dana", message_id="r1")
    page, complaints = site.open("/console/operation?key=card:refund", viewport=PHONE), []
    page.on("console", lambda message: complaints.append(message.text))

    evidence = page.get_by_role("region", name="Evidence")
    expect(evidence.locator(".differs td")).to_have_text(["$12.00", "$15.00"])
    tops = [page.locator(each).bounding_box()["y"] for each in (".concern", ".levers", ".timeline")]
    assert (tops, fits(page)) == (sorted(tops), True)
    press(page.get_by_role("link", name="refund", exact=True))
    expect(page.get_by_role("region", name="Answer")).to_contain_text("1 yes")
    assert fits(page)
    press(page.get_by_role("link", name="c1").first)
    expect(page.locator("del")).to_have_text("I have refunded you $15.00.")
    press(page.locator("summary", has_text="Arguments"))
    expect(page.get_by_text("y" * 300).first).to_be_visible()
    assert fits(page)
    press(page.get_by_role("link", name="card:refund"))
    expect(evidence).to_be_visible()
    assert complaints == []


def test_a_double_click_withdraws_a_card_once(world, site):
    world.ledger.cards.add(refund_card())
    page = site.open("/console/card?key=refund")
    site.double_clicks = True
    press(page.locator("summary", has_text="Withdraw"))
    page.keyboard.press("Tab")
    page.keyboard.type("Asked by mistake\n")
    expect(page.get_by_role("status")).to_contain_text("Withdrawn")
    expect(page.locator(".timeline li", has_text="Asked by mistake")).to_have_count(1)
    assert (world.ledger.cards.get("refund").state, site.doubled) == ("withdrawn", [[303, 303]])
