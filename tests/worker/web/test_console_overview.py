"""The overview, in a browser."""

import re

from playwright.sync_api import expect

from ledger.admin import Selection, Who
from ledger.model.jobs import Plan
from tests.support.browser import PHONE
from tests.support.tasks import refund_card, ruling_card


def test_an_outage_from_its_first_minute_to_the_resend(site):
    world = site.world
    world.configure(tick="1m")
    world.lose(3, "fail_before")
    world.sweep("1m")
    page = site.open(viewport=PHONE)
    stripe = page.get_by_role("listitem").filter(has=page.get_by_role("link", name="stripe", exact=True))
    expect(page.get_by_role("heading", level=1)).to_have_text("It is them.")
    expect(stripe).to_contain_text(re.compile(r"Sends have been failing for \d+s \(http_503\)"))
    expect(stripe).not_to_contain_text("Lookups")

    world.advance("1h")
    world.lose(1, "fail_before", prefix="late")
    world.sweep()
    page.reload()
    expect(page.get_by_role("link", name="Note or snooze")).to_be_visible()
    expect(page.get_by_role("link", name="resend")).to_have_count(0)
    assert page.locator("html").bounding_box()["width"] == PHONE["width"]

    world.refund("fine")
    world.ledger.cards.add(ruling_card())
    world.ledger.cards.add(refund_card())
    world.ledger.cards.answer("refund", "approve", sender="dana", defer=True)
    page.reload()
    expect(stripe.locator(".good")).to_have_text("ok")
    tile = page.get_by_role("link", name="Answered and not yet done")
    expect(tile.locator("strong")).to_have_text("1")
    tile.click()
    expect(page.locator("tbody tr")).to_have_text([re.compile("Approve a .12.00 refund")])
    page.goto("/console")
    expect(page.get_by_role("link", name="Preview a resend")).to_have_attribute(
        "href", "/console/bulk?provider=stripe&stuck=not_found&verb=resend"
    )

    admin, who = world.ledger.admin, Who("ana", "Incident 7")
    job = admin.start_job(who, admin.preview_job("ana", Plan("reconcile"), Selection(provider="stripe")).id)
    admin.pause(who, "writes", "stripe", None)
    page.reload()
    expect(stripe.locator(".warn")).to_have_text("paused")
    expect(page.get_by_role("link", name=re.compile("Resume.*not found"))).to_have_attribute(
        "href", "/console/pauses"
    )
    expect(page.get_by_role("link", name=f"Job {job.id}")).to_have_attribute(
        "href", f"/console/job?id={job.id}"
    )
