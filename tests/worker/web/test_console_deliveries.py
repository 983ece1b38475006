"""The deliveries page, in a browser."""

from playwright.sync_api import expect

from tests.support.browser import PHONE


def test_an_operator_enables_a_receiver_and_sends_one_message_again(site, world, receiver):
    world.configure(announce={"bot": receiver.settings | {"retries": ["1d"], "concurrency": 1}})
    receiver.answer = lambda event: 410
    world.refund("<b>k1")
    world.sweep()
    world.refund("k2", distinct=True)
    looking = site.open("/console/deliveries", role="viewer")
    expect(looking.get_by_text("The receiver is disabled (http_410).")).to_have_count(6)
    expect(looking.locator("main form")).to_have_count(0)

    page = site.open("/console/deliveries", viewport=PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    whole = page.get_by_role("form", name="Send all to bot")
    whole.get_by_label("Reason").fill("The route is back")
    site.double_clicks = True
    whole.get_by_role("button", name="Enable and send").click()
    expect(page.get_by_role("status")).to_contain_text("6 released from waiting. The receiver is enabled")
    receiver.answer = lambda event: 500 if event["data"]["receipt"]["key"] != "k2" else 204
    world.sweep()
    page.reload()
    expect(page.get_by_role("status")).to_have_count(0)
    expect(page.get_by_role("link", name="<b>k1")).to_have_count(3)

    receiver.answer = lambda event: 204
    row = page.get_by_role("listitem").filter(has_text="Its last try failed (http_500).")
    row.locator("summary").press("Enter")
    row.get_by_label("Reason").fill("The bug is fixed")
    row.get_by_label("Reason").press("Enter")
    expect(page.get_by_role("status")).to_contain_text("3 released from waiting.")
    world.sweep()
    page.reload()
    expect(page.get_by_text("Nothing waits.")).to_be_visible()
    assert receiver.types("<b>k1") == ["requested", "submitting", "succeeded"]
