"""In a browser: each lever shows its real result once, acts once, and keeps a refused form."""

from playwright.sync_api import expect

from tests.support.browser import pull
from tests.support.console import acts_done


def test_a_banner_is_the_real_result_and_is_shown_once(world, site):
    world.lose(1, "drop")
    page = site.open("/console/operation?key=k0&done=resend")
    banner = page.get_by_role("status")
    expect(banner).to_have_count(0)

    world.sandbox.script("fail_before", on="lookup", times=100)
    pull(page, "Reconcile")
    expect(banner).to_have_text("The lookup got no answer (http_503). It is still unknown.")
    page.reload()
    expect(banner).to_have_count(0)

    world.sandbox.clear()
    pull(page, "Resend")
    world.sandbox.script("fail_before")
    page.get_by_role("button", name="Send again").click()
    expect(banner).to_have_text("Sent again, with no clear answer (http_503). It is still unknown.")
    pull(page, "Resend")
    page.get_by_role("button", name="Send again").click()
    expect(banner).to_have_text("Sent again. It is now succeeded.")

    page.goto("/console/pauses")
    page.get_by_label("What").select_option("send:stripe")
    pull(page, "Pause")
    expect(banner).to_contain_text("Paused writes of stripe until")
    world.advance("2h")
    page.reload()
    expect(page.locator("main")).not_to_contain_text("Paused")


def test_a_double_click_on_two_servers_acts_once_and_shows_that_result(world, site):
    world.lose(2, "drop")
    world.refund("queued", defer=True)
    page, site.double_clicks = site.open("/console/operation?key=k0"), True
    banner = page.get_by_role("status")

    pull(page, "Reconcile")
    expect(banner).to_contain_text("The provider has no such record.")
    pull(page, "Note or snooze")
    expect(banner).to_have_text("Noted.")
    pull(page, "Resend")
    page.get_by_role("button", name="Send again").click()
    expect(banner).to_have_text("Sent again. It is now succeeded.")
    page.goto("/console/operation?key=k1")
    pull(page, "Resolve", "failed")
    expect(banner).to_contain_text("Resolved as failed.")
    page.goto("/console/operation?key=queued")
    pull(page, "Cancel")
    expect(banner).to_contain_text("Cancelled.")
    page.goto("/console/pauses")
    page.get_by_label("What").select_option("lookup:stripe")
    pull(page, "Pause")
    expect(banner).to_contain_text("Paused lookups of stripe")
    pull(page, "Resume lookups of stripe")
    expect(banner).to_have_text("Resumed lookups of stripe.")

    kinds = ["reconcile", "note", "resend preview", "resend", "resolve", "cancel", "pause", "resume"]
    assert [kind for kind, *_ in acts_done(world)] == kinds
    assert site.doubled == [[200, 200] if kind == "resend preview" else [303, 303] for kind in kinds]
    assert len(world.sandbox.requests("refund")) == 3


def test_a_refused_form_keeps_all_that_was_chosen(world, site):
    world.provider("other", **world.stripe_settings(world.sandbox))
    world.lose(1, "drop")
    page = site.open("/console/pauses")
    page.get_by_label("What").select_option("lookup:other")
    page.get_by_label("How long").select_option("Until resumed")
    pull(page, "Pause", reason=" ")
    expect(page.get_by_role("alert")).to_contain_text("The reason is required")
    pull(page, "Pause")
    assert [(each.lane, each.until) for each in world.store.read(lambda tx: tx.pauses)] == [
        ("lookup:other", None)
    ]

    page.goto("/console/operation?key=k0")
    page.locator("summary", has_text="Resolve").click()
    page.get_by_label("Reference").fill("re_mistyped")
    pull(page, "Resolve", "succeeded", reason='Seen in the "dashboard"')
    form = page.get_by_role("form", name="Resolve")
    expect(page.get_by_role("alert")).to_have_text(
        "A lookup by that reference does not find it. Check it, or leave it out."
    )
    expect(form.get_by_label("succeeded")).to_be_checked()
    expect(form.get_by_label("Reference")).to_have_value("re_mistyped")
    expect(form.get_by_label("Reason")).to_have_value('Seen in the "dashboard"')

    world.cli("resend", "k0", "--yes", "--operator", "other", "--reason", "Lost")
    form.get_by_role("button").click()
    expect(form).to_have_count(0)
    expect(page.get_by_role("alert")).to_contain_text('You wrote: Seen in the "dashboard"')


def test_resuming_says_first_what_has_grown_too_old(world, site):
    page = site.open("/console/pauses")
    for length in ("Until resumed", "15m"):
        page.get_by_label("What").select_option("send:stripe")
        page.get_by_label("How long").select_option(length)
        pull(page, "Pause")
    expect(page.get_by_role("status")).to_contain_text("Nothing was changed")
    for key in ("a", "b"):
        world.sandbox.add_payment(f"pi_{key}")
        world.refund(key, payment=f"pi_{key}")
    page.reload()
    expect(page.locator("main")).to_contain_text("Waiting for stripe: 2 ($24.00)")

    world.advance("25h")
    pull(page, "Resume writes of stripe")
    expect(page.get_by_role("alert")).to_contain_text("Too old to send by now: 2 ($24.00)")
    assert world.store.read(lambda tx: tx.paused("send:stripe"))
    pull(page, "Resume writes of stripe", "Hold them")
    world.sweep()
    assert world.states() == ["requested"] * 2
    pull(page, "Decide on writes of stripe", "Send them")
    world.sweep()
    assert world.states() == ["succeeded"] * 2
