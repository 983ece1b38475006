"""What the verbs of `ledger.admin` share: who and why, a selection, and a preview."""

from datetime import timedelta

import pytest

from ledger import InvalidRequest, NotFound, State
from ledger.admin import Selection, Who
from ledger.model.errors import NotAllowed
from ledger.store import acts

SAM = Who("sam", "checked")
VERBS = {
    "resolve": lambda admin, chosen, **more: admin.resolve(SAM, chosen, State.FAILED, **more),
    "cancel": lambda admin, chosen, **more: admin.cancel(SAM, chosen, **more),
    "note": lambda admin, chosen, **more: admin.note(SAM, chosen, timedelta(hours=1), **more),
    "resend": lambda admin, chosen, **more: admin.resend(SAM, chosen, **more),
}


def done(world):
    return [(key, act.kind, act.operator, act.reason) for key, act in world.store.read(acts.newest, 20)][::-1]


def three_for(world, verb):
    if verb != "cancel":
        return world.lose(3, "drop")
    return [world.refund(f"k{n}", defer=True, distinct=True).key for n in range(3)]


@pytest.mark.parametrize("verb", VERBS)
def test_a_verb_previews_a_filter_and_then_acts_on_no_more_than_its_limit(world, verb):
    keys, oldest_two = three_for(world, verb), Selection(provider="stripe", limit=2)
    before = list(map(world.operation, keys))
    previewed = VERBS[verb](world.ledger.admin, oldest_two, dry_run=True)
    assert [(each.operation.key, each.refusal) for each in previewed] == [("k0", None), ("k1", None)]
    assert (list(map(world.operation, keys)), done(world)) == (before, [])

    results = VERBS[verb](world.ledger.admin, oldest_two)
    assert done(world) == [(key, verb, "sam", "checked") for key in keys[:2]]
    assert world.operation("k2") == before[2]
    if verb != "resend":
        assert [each.operation.text for each in previewed] == [each.operation.text for each in results]


@pytest.mark.parametrize("verb", VERBS)
def test_no_keys_select_nothing_and_no_selection_is_refused(lite, verb):
    three_for(lite, verb)
    assert VERBS[verb](lite.ledger.admin, Selection(keys={})) == []
    with pytest.raises(InvalidRequest, match="Select the operations"):
        VERBS[verb](lite.ledger.admin, Selection())
    assert done(lite) == []


def test_a_stale_revision_or_a_wrong_key_stops_a_lookup_or_a_resend_before_it_starts(lite):
    lite.lose(2, "drop")
    for verb in (lite.ledger.admin.reconcile, lite.ledger.admin.resend):
        with pytest.raises(NotAllowed, match="moved on"):
            verb(SAM, Selection(keys={"k0": None, "k1": 1}))
        with pytest.raises(NotFound):
            verb(SAM, Selection(keys={"k0": None, "k9": None}))
    assert (lite.sandbox.requests("lookup"), done(lite)) == ([], [])


def test_a_bot_does_not_load_it(lite):
    code = "import sys, ledger; ledger.Ledger.open(); print('ledger.admin' in sys.modules)"
    process = lite.start(code=code)
    assert (process.wait(60), process.output()) == (0, "False\n")
