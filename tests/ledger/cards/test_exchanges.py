"""A message is read in the light of the one before it."""

from datetime import UTC, date, datetime

import pytest

from ledger import Answer
from tests.ledger.cards.test_checkins import VENUE, Dana
from tests.support.tasks import Tasks, refund_card, ruling_card, task_card

YEAR = datetime.now(UTC).year + 1
SETUP = 2  # the writes that `listed` makes
JUNE = datetime(YEAR, 6, 1, 9, tzinfo=UTC)
JULY = f"6 July {YEAR}"
TOO_FAR = f"6 July {YEAR + 1}"


def listed(world, tasks):
    dana = Dana(world)
    tasks.sql("UPDATE tasks SET approver = 'dana'")
    dana.tasks, dana.card = tasks, world.ledger.cards.get
    dana.checkin(
        ruling_card("offsite", "Approve the offsite budget?", delegates=["tom"]),
        task_card(key="deck", question="Board deck", delegates=["priya", "sam"]),
        task_card(8, "vendor", "Vendor contract"),
        refund_card(delegates=["tom"]),
        VENUE,
    )
    return dana


@pytest.fixture
def lite(lite):
    """A reminder must be within a year of the ledger's clock, whatever today is."""
    lite.advance(JUNE - lite.now())
    return lite


@pytest.fixture
def dana(lite):
    return listed(lite, Tasks(lite))


def say(dana, *texts, **options):
    return [dana.says(text, **options) for text in texts][-1]


def snooze(dana, *texts, **options):
    return say(dana, *texts, sent_at=JUNE, **options)


@pytest.mark.parametrize("to", ["latest", None])
def test_ok_confirms_a_hand_over(tasks, to):
    dana = listed(tasks.world, tasks)
    assert '"yes" to go ahead' not in dana.says("4 ask Tom").text
    dana.says("ok", to=to)
    assert (dana.card("refund").state, dana.card("refund").delegated_to) == ("open", "tom")


def test_a_hand_over_waits_for_its_yes(dana):
    say(dana, "1 ask Tom, 4 ask Tom", "ok", "1 yes", "2 done", "4 yes")
    assert [(dana.card(key).state, dana.card(key).delegated_to) for key in ("offsite", "refund")] == [
        ("open", "tom")
    ] * 2


@pytest.mark.parametrize(
    "first",
    [
        *("remind me", "ask Bob to decide", "not me", "kill it", "ask Tom to decide"),
        *(f"remind me {JULY}", f"remind me {TOO_FAR}"),
    ],
)
def test_after_not_now_or_not_me_a_bare_answer_decides_nothing(lite, first):
    dana = Dana(lite)
    dana.checkin(refund_card(delegates=["tom"]), ruling_card(), limit=1)
    snooze(dana, first, "ok", "hmm whatever", "yes", "no")
    assert dana.states("refund") == ["open"]
    dana.says("1 yes")
    assert dana.states("refund") == ["executed"]


@pytest.mark.parametrize(
    "texts",
    [
        ("2 remind me", JULY),
        (f"2 remind me {TOO_FAR}", JULY),
        (f"2 remind me {TOO_FAR}", f"sorry, {JULY}"),
        ("2 remind me next Friday", "ok", JULY),
        ("2 remind me July 5", "actually July 6"),
        ("2 remind me July 5", "make that July 6"),
        ("2 remind me July 5", "3 done?", "sorry, 2 July 6"),
    ],
)
def test_a_date_after_remind_me_is_the_reminders(dana, texts):
    snooze(dana, *texts)
    assert (dana.card("deck").snoozed_until.date(), dana.tasks.writes() - SETUP) == (date(YEAR, 7, 6), 0)


def test_a_reminder_too_far_off_is_asked_about(dana):
    [question] = snooze(dana, f"2 remind me {TOO_FAR}").questions
    assert "within a year" in question
    assert "On which day" in question


def test_an_ok_after_a_hand_over_that_was_refused_decides_nothing(lite):
    dana = Dana(lite)
    dana.checkin(refund_card(delegates=["tom", "sam"]))
    assert "Only dana" in dana.says("1 ask Sam to decide", sender="tom").text
    dana.says("ok", sender="tom")
    assert dana.states("refund") == ["open"]


def test_an_ok_to_a_card_that_expires_too_soon_to_be_put_off_decides_nothing(lite):
    dana = Dana(lite)
    dana.checkin(refund_card(expires_in="30m"))
    assert "not put off" in snooze(dana, f"remind me {JULY}").text
    snooze(dana, "ok")
    assert dana.states("refund") == ["open"]


def test_a_date_that_may_be_either_is_asked(dana):
    for text in ("2 July 6", "2 actually move it to July 7"):
        assert "its own date" in snooze(dana, "2 remind me July 5", text).text
    assert dana.tasks.writes() - SETUP == 0
    snooze(dana, "2 move to July 8")
    assert dana.tasks.get("due") == f"{YEAR}-07-08"


@pytest.mark.parametrize(
    "texts",
    [("2 ask Priya to decide", "sorry, Sam", "yes"), ("2 ask Bob to decide", "Sam"), ("2 ask Sam", "ok")],
)
def test_a_name_after_a_hand_over_is_who_decides(dana, texts):
    assert "Priya" not in say(dana, *texts[:-1]).text or "Bob" in texts[0]
    dana.says(texts[-1])
    assert (dana.card("deck").delegated_to, dana.tasks.writes() - SETUP) == ("sam", 0)


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("actually 2 Feb", "2027-02-02"),
        ("sorry, 5 Feb", "2027-02-05"),
        ("sorry, 2 weeks from today", "2026-10-28"),
    ],
)
def test_a_figure_in_a_correction_is_part_of_its_date(dana, text, due):
    say(dana, "3 Jan 8", text)
    assert (dana.tasks.get("due", 8), dana.states("deck")) == (due, ["open"])


@pytest.mark.parametrize("text", ["sorry, push by 3 days", "sorry, the 4", "2 Feb"])
def test_an_unclear_correction_is_asked_about_the_same_item(dana, text):
    assert say(dana, "3 Jan 8", text).checkin.cards == {3: "vendor"}


@pytest.mark.parametrize(
    ("text", "paid"),
    [
        ("Please call the whole thing off", 0),
        ("The customer withdrew the request", 0),
        ("sorry, I meant 1", 0),
        ("sorry, 1 yes", 0),
        ("thanks", 1),
        ("ok", 1),
        ("2 done", 1),
        ("Can you book me a car for 6pm?", 1),
    ],
)
def test_a_second_thought_holds_what_cannot_be_undone(dana, text, paid):
    dana.world.configure(cards={"grace": "1m"})
    say(dana, "4 yes", text)
    dana.world.sweep(after="2m")
    assert len(dana.world.sandbox.refunds()) == paid


@pytest.mark.parametrize("text", ["Please call the whole thing off", "sorry, I meant 1"])
def test_it_is_held_with_no_thread_and_a_newer_list(dana, text):
    dana.world.configure(cards={"grace": "1m"})
    dana.says("4 yes")
    dana.checkin(cards=["deck", "venue"])
    dana.says(text, to=None)
    assert dana.states("refund", "refund#2") == ["withdrawn", "open"]


@pytest.mark.parametrize("again", ["1 no", "no"])
def test_to_repeat_a_different_answer_confirms_it(dana, again):
    assert say(dana, "1 yes", "1 no", again).lines[0].card.answer == Answer("reject")


@pytest.mark.parametrize("texts", [("1 yes", "1 no", "yes"), ("1 no", "1 yes", "no")])
def test_to_go_back_to_the_first_answer_leaves_it(dana, texts):
    [line] = say(dana, *texts).lines
    assert (line.card.amended_by, line.card.key, line.card.note) == (None, "offsite", None)
    assert line.text.endswith(("It was left as it was.", "changed nothing."))


@pytest.mark.parametrize("to", ["latest", None])
def test_a_number_says_which_was_meant(dana, to):
    dana.says("1 yes, 2 done")
    say(dana, "undo that", "2", to=to)
    assert (dana.tasks.get("status"), dana.card("offsite").amended_by) == ("open", None)


def test_an_undo_finds_the_list_that_has_its_number(dana):
    dana.says("3 Jan 8")
    dana.checkin(cards=["deck", "venue"])
    assert [line.number for line in dana.says("undo 3", to=None).lines] == [3]
    assert dana.tasks.get("due", 8) == "2026-10-15"


def test_a_new_owner_does_not_contradict_a_new_date(dana):
    assert say(dana, "2 Jan 8", "2 give to Priya").questions == []
    assert dana.says("2 Jan 15").questions
    assert (dana.tasks.get("due"), dana.tasks.get("owner")) == ("2027-01-08", "priya")


def test_discarded_words_are_not_the_decisions_note(dana):
    say(dana, "1 yes if legal agrees", "1 yes", "1 yes if the board agrees")
    assert dana.card("offsite").note is None
    say(dana, "2 Jan 8", "2 almost done")
    assert dana.card("deck").note == "almost done"
