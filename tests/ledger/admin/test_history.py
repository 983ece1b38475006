"""The history of acts, in which all that one command or job did is one entry."""

from ledger.admin import Selection, Who
from ledger.store import acts, cards
from tests.support.jobs import start, work
from tests.support.tasks import refund_card


def lines(page):
    return [
        (each.act.kind, each.operations, each.cards, each.key or each.card, each.job) for each in page.rows
    ]


def test_each_command_and_each_job_is_one_entry(world):
    admin, keys, who = world.ledger.admin, world.lose(3, "drop"), Who("dana", "Why not.")
    world.ledger.cards.add(refund_card("card"))
    job = start(world, "resend", Selection.of("k2"))
    (world.folder / "keys").write_text("k0\nk1\n")
    file = ("--file", str(world.folder / "keys"), "--operator", "lee", "--reason", "Gone.")
    assert world.cli("resolve", "--as", "failed", *file).exit_code == 0
    for key in keys[:2]:
        admin.note(Who("dana", "The same words."), Selection.of(key))
    admin.pause(who, "writes", None, None)
    admin.pause(who, "announcements", None, None)
    admin.resume(who, "writes", None)
    world.store.write(
        lambda tx: acts.add_on_cards(tx, [(cards.find(tx, "card").id, who.act("note", tx.now))])
    )
    work(world)

    first = admin.history(limit=5)
    rest = admin.history(first.older, limit=3)
    assert lines(first) + lines(rest) == [
        ("note", 0, 1, "card", None),
        ("resume", 0, 0, None, None),
        ("pause", 0, 0, None, None),
        ("pause", 0, 0, None, None),
        ("note", 1, 0, "k1", None),
        ("note", 1, 0, "k0", None),
        ("resolve", 2, 0, "k0", None),
        ("resend", 1, 0, "k2", job),
    ]
    assert (rest.older, rest.rows[-1].act.reason) == (None, "The provider is back.")
    [(after, key, _)] = admin.acted_on(rest.rows[1].id, limit=1)
    assert (key, [each[1] for each in admin.acted_on(rest.rows[1].id, after)]) == ("k0", ["k1"])


def test_a_script_that_keeps_its_who_gets_a_new_entry_later(lite):
    who = Who("dana", "Nightly.")
    lite.lose(1)
    for wait in ("0s", "1m", "1d"):
        lite.advance(wait)
        lite.ledger.admin.note(who, Selection.of("k0"))
    assert [each.operations for each in lite.ledger.admin.history().rows] == [1, 2]
