"""A bot's own model proposes, and the ledger decides."""

import asyncio
import json
import os
import subprocess
import sys
import threading
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import jsonschema
import openai
import pytest
from pydantic import BaseModel

from ledger import Answer, InvalidRequest
from tests.ledger.cards.test_checkins import VENUE, Dana
from tests.support.loopback import Loopback
from tests.support.servers import wait_for
from tests.support.tasks import WEDNESDAY, Tasks, refund_card, ruling_card, task_card
from tests.support.world import ISSUED
from tests.test_examples import as_anthropic
from trueup import reader as readers
from trueup.reader import Proposals, ProposedAnswer

ROOT = Path(__file__).parents[3]
ALL = ("refund", "renew", "plan", "venue")


def entry(number, kind, value=None, **more):
    return {"number": number, "kind": kind, "value": value} | more


class Model:
    """Gives the same result to every request, and keeps the requests."""

    def __init__(self, *answers, **more):
        self.result, self.requests = {"answers": list(answers)} | more, []

    def __call__(self, request):
        self.requests.append(request)
        return self.result


@pytest.fixture
def dana(lite):
    dana = Dana(lite)
    dana.tasks = Tasks(lite)
    dana.checkin(refund_card(), ruling_card(), task_card(delegates=["tom"]), VENUE)
    return dana


def refunds(dana):
    return len(dana.world.sandbox.refunds())


def test_what_can_be_undone_is_taken_and_each_line_says_how_it_was_read(tasks):
    dana = Dana(tasks.world)
    dana.checkin(refund_card(), ruling_card(), task_card(), VENUE)
    model = Model(
        entry(2, "approve"),
        entry(3, "reassign", "Priya Nair"),
        entry(3, "reschedule", "2027-01-08"),
        entry(4, "choice", "b"),
    )
    reply = dana.says("2 gerne, 3 an Priya und auf den achten Januar, 4 lieber in der Stadt", reader=model)
    assert (reply.questions, [line.number for line in reply.lines]) == ([], [2, 3, 3, 4])
    assert reply.lines[0].text.endswith('I read this as "yes".')
    assert reply.lines[2].text.endswith('I read this as "give to Priya Nair and move to Fri 8 Jan 2027".')
    assert (tasks.get("owner"), tasks.get("due")) == ("priya", "2027-01-08")
    assert reply.lines[3].card.answer == Answer("choice", "Downtown")


@pytest.mark.parametrize(
    "text", ["Das Abo bitte verlängern", "サブスクは更新してください", "подписку продлеваем"]
)
def test_a_reply_with_no_number(dana, text):
    reply = dana.says(text, reader=Model(entry(2, "approve")))
    assert (reply.questions, reply.rest, dana.states("renew")) == ([], "", ["recorded"])


@pytest.mark.parametrize("thread", ["question", "list", "none"])
@pytest.mark.parametrize("yes", ["yes", "1 yes", "ja", "1 ja"])
def test_money_is_confirmed_once(dana, thread, yes):
    model = Model(entry(1, "approve"))
    asked = dana.says("1 genehmigt", reader=model)
    assert asked.text.endswith('I read this as "yes". That cannot be undone. Shall I go ahead?')
    assert (refunds(dana), dana.states("refund")) == (0, ["open"])
    reply = dana.says(
        yes, to={"question": asked.checkin, "list": dana.list, "none": None}[thread], reader=model
    )
    assert (ISSUED in reply.text, reply.questions, refunds(dana)) == (True, [], 1)
    if "ja" in yes:
        assert model.requests[1].items[0].confirming == (ProposedAnswer(number=1, kind="approve"),)


@pytest.mark.parametrize("kind", ["reject", "hold", "unclear"])
def test_a_confirmation_that_is_declined_leaves_the_card_open(dana, kind):
    dana.says("1 genehmigt", reader=Model(entry(1, "approve")))
    dana.says("nein", reader=Model(entry(1, kind)))
    assert (refunds(dana), dana.states("refund")) == (0, ["open"])


def test_two_confirmations_are_answered_together(dana):
    dana.checkin(refund_card("second", 500))
    model = Model(entry(1, "approve"), entry(5, "approve"))
    assert len(dana.says("1 genehmigt, 5 genehmigt", reader=model).questions) == 2
    assert (dana.says("ja, beide", reader=model).questions, refunds(dana)) == ([], 2)


def test_another_item_can_be_answered_while_one_waits_to_be_confirmed(dana):
    dana.says("1 genehmigt", reader=Model(entry(1, "approve")))
    reply = dana.says("Das Abo verlängern", reader=Model(entry(2, "approve")))
    assert (reply.questions, dana.states("refund", "renew")) == ([], ["open", "recorded"])


def test_turning_down_a_request_is_confirmed(lite):
    lite.provider(limits={"usd": 1000}, approver="dana")
    lite.refund()
    dana = Dana(lite)
    dana.checkin()
    assert "cannot be undone" in dana.says("1 abgelehnt", reader=Model(entry(1, "reject"))).text
    dana.says("yes")
    assert lite.receipt().state == "failed"


@pytest.mark.parametrize(
    "text",
    [
        "hold 2",
        "2 gerne. Wait, no",
        "2 yes 2 no",
        "2 yes. Actually scratch 2",
        "2 yes if finance agrees",
        "2 yes, 4 A, unless the price went up",
        "2 gerne\nPS hold 2 until I call",
        "yes",
        "3 vielleicht",
    ],
)
def test_a_reader_cannot_override_what_the_grammar_saw(dana, text):
    dana.says(text, reader=Model(entry(2, "approve")))
    assert dana.states("renew") == ["open"]


def test_a_reader_does_not_pick_one_of_two_dates(dana):
    dana.says(
        "2 gerne\n3 next Friday", reader=Model(entry(2, "approve"), entry(3, "reschedule", "2026-10-23"))
    )
    assert dana.states("renew", "plan") == ["recorded", "open"]


def test_the_grammars_answer_stands_unless_the_reader_holds_it(dana):
    dana.says("2 yes\n3 hmpf", reader=Model(entry(2, "reject")))
    dana.says("4 A\n3 hmpf", reader=Model(entry(4, "hold")))
    assert (dana.world.ledger.cards.get("renew").answer, dana.states("venue")) == (
        Answer("approve"),
        ["open"],
    )


@pytest.mark.parametrize(
    "bad",
    [
        entry(9, "approve"),
        entry(True, "approve"),
        entry(3, "approve"),
        entry(3, "drop"),
        entry(3, "reassign", "Mallory"),
        entry(3, "delegate", "sam"),
        entry(3, "reschedule", "Friday"),
        entry(3, "reschedule", "2020-01-01"),
        entry(4, "choice", "C"),
        entry(1, "approve", "80"),
        entry(1, "approve", amount=80),
        entry(2, "reject"),
        "yes",
    ],
)
def test_one_bad_proposal_voids_them_all(dana, bad):
    text = "1 hmpf\n2 gerne\n3 hmpf\n4 hmpf"
    assert dana.says(text, reader=Model(entry(2, "approve"), bad)).text == dana.says(text).text
    assert dana.states(*ALL) == ["open"] * 4


@pytest.mark.parametrize(
    "rubbish", [None, 7, "approve it", b"\xff", "[" * 10**5, {"answers": 2}, object()], ids=type
)
def test_rubbish_changes_nothing(dana, rubbish):
    assert dana.says("2 gerne", reader=lambda _: rubbish).text == dana.says("2 gerne").text


class Own(BaseModel):
    number: int = 3
    kind: str = "reschedule"
    value: date = date(2027, 1, 8)


MOVE = entry(3, "reschedule", "2027-01-08")


@pytest.mark.parametrize(
    "shape",
    [
        Proposals(answers=[ProposedAnswer(**MOVE)]),
        [ProposedAnswer(**MOVE)],
        (MOVE, MOVE),
        MOVE | {"value": date(2027, 1, 8)},
        Own(),
        json.dumps({"answers": [MOVE], "rest": None}),
        f"```json\n{json.dumps([MOVE])}\n```",
    ],
)
def test_any_shape_will_do(dana, shape):
    reading = dana.world.ledger.checkins.preview(
        dana.list.id, "3 später", sender="dana", sent_at=WEDNESDAY, reader=lambda _: shape
    )
    assert (reading.answers, dana.tasks.writes()) == ({3: Answer("reschedule", date(2027, 1, 8))}, 0)


@pytest.mark.parametrize("error", [ValueError, InvalidRequest, SystemExit, asyncio.CancelledError])
def test_a_reader_that_raises_changes_nothing_and_its_words_are_not_logged(dana, caplog, error):
    def fail(request):
        raise error(request.text)

    assert dana.says("2 geheimnisvoll", reader=fail).checkin.cards == {2: "renew"}
    assert (error.__name__ in caplog.text, "geheim" in caplog.text) == (True, False)


def test_a_reader_that_hangs_holds_nothing_and_its_threads_are_bounded(dana):
    release, calls = threading.Event(), []

    def hang(request):
        calls.append(request)
        release.wait()
        return [entry(2, "approve")]

    try:
        for _ in range(readers.MOST_OVERDUE + 3):
            assert dana.says("2 gerne", reader=hang, reader_timeout=0.001).checkin.cards == {2: "renew"}
        assert dana.says("4 A").lines[0].card.state == "recorded"
    finally:
        release.set()
    wait_for(lambda: not readers._overdue)
    assert (len(calls), dana.states("renew")) == (readers.MOST_OVERDUE, ["open"])
    assert dana.says("2 gerne", reader=hang).lines[0].card.state == "recorded"


def test_a_reader_may_write_to_the_ledger(dana):
    def read(_):
        dana.world.ledger.cards.withdraw("renew")
        return [entry(2, "approve")]

    assert dana.says("2 gerne", reader=read).lines[0].card.state == "withdrawn"


def test_it_is_called_only_when_it_is_needed(dana):
    model = Model(entry(2, "approve"))
    first = dana.says("2 gerne", message_id="m", reader=model)
    assert dana.says("2 gerne", message_id="m", reader=model) == first
    dana.says("4 A", reader=model)
    dana.says("Thanks", reader=model)
    dana.says("3 fertig", sender="sam", reader=model)
    dana.says("3 fertig", headers={"Auto-Submitted": "auto-replied"}, reader=model)
    dana.says("3 " + "fertig " * 600, reader=model)
    assert len(model.requests) == 1


def test_the_request_holds_their_own_words_and_the_list_as_shown(dana):
    model = Model()
    dana.says("<@U0BOT> 2 Gerne, Jörg\n\nOn Wed, Bot wrote:\n> an earlier secret", reader=model)
    [request] = model.requests
    assert (request.text, request.shown, request.today) == ("2 Gerne, Jörg", dana.list.text, WEDNESDAY.date())
    assert (request.items[2].people, request.items[2].due) == (
        ("Priya Nair", "Sam Okafor"),
        date(2026, 10, 15),
    )
    assert [word for word in ("pi_1", "secret", "stripe.") if word in request.model_dump_json()] == []
    assert "Gerne" not in repr(request)


def test_only_the_persons_own_words_become_a_note_or_the_rest(dana):
    model = Model(
        entry(2, "approve", note="nur ein jahr"), entry(4, "choice", "A", note="Invented"), rest="Ein Taxi"
    )
    reply = dana.says("2 gerne, nur ein Jahr. 4 am See. Ein Taxi bitte", reader=model)
    assert ([line.card.note for line in reply.lines], reply.rest) == (["nur ein Jahr", None], "Ein Taxi")


def test_an_undo_a_reminder_and_a_delegate(dana):
    cards = dana.world.ledger.cards
    dana.says("3 erledigt", reader=Model(entry(3, "complete")))
    dana.says("3 rückgängig", reader=Model(entry(3, "undo")))
    day = datetime.now(UTC).date() + timedelta(days=150)
    dana.says("2 nicht jetzt", sent_at=None, reader=Model(entry(2, "snooze", day.isoformat())))
    assert (dana.tasks.get("status"), cards.get("renew").snoozed_until.date()) == ("open", day)
    dana.checkin(ruling_card("hire", delegates=["tom"]), cards=["hire"])
    dana.says("soll Tom entscheiden", reader=Model(entry(1, "delegate", "Tom")))
    assert cards.get("hire").delegated_to == "tom"


def test_with_no_thread_and_two_lists_it_is_confirmed(dana):
    dana.checkin(cards=["renew"])
    model = Model(entry(1, "approve"))
    assert dana.says("einverstanden", to=None, reader=model).text.endswith("Is that right?")
    assert dana.says("ja", to=None, reader=model).lines[0].card.state == "recorded"


def test_proposals_for_another_list_are_not_used(dana):
    checkins = dana.world.ledger.checkins
    request = checkins.for_reader(None, "2 gerne", sender="dana", conversation="c2", sent_at=WEDNESDAY)
    proposals = readers.consult(Model(entry(2, "approve")), request)
    dana.checkin()
    assert dana.says("2 gerne", to=None, proposals=proposals).lines == []


def test_a_delegate_gains_nothing_through_a_reader(dana):
    reply = dana.says(
        "2 gerne, 3 fertig", sender="tom", reader=Model(entry(2, "approve"), entry(3, "complete"))
    )
    assert ("Only dana can answer 2" in reply.text, dana.states("renew")) == (True, ["open"])


def test_an_async_reader(dana):
    loops, cancelled = [], threading.Event()

    async def read(_):
        loops.append(asyncio.get_running_loop())
        return [entry(2, "approve")]

    async def hang(_):
        try:
            await asyncio.Event().wait()
        finally:
            cancelled.set()

    async def bot():
        preview = dana.world.ledger.aio.checkins.preview
        assert not (
            await preview(dana.list.id, "2 gerne", sender="dana", reader=hang, reader_timeout=0.2)
        ).answers
        assert await asyncio.to_thread(cancelled.wait, 30)
        assert (await preview(dana.list.id, "2 gerne", sender="dana", reader=read)).answers
        assert loops == [asyncio.get_running_loop()]

    asyncio.run(bot())
    assert dana.says("2 gerne", reader=read).lines[0].card.state == "recorded"


@pytest.mark.parametrize(
    "bad", [{"reader": "gpt"}, {"reader": print, "proposals": []}, {"reader_timeout": 0}, {"sender_name": 7}]
)
def test_bad_arguments(dana, bad):
    with pytest.raises(InvalidRequest):
        dana.says("2 yes", **bad)


def scripted(received, respond):
    def serve(handler):
        received.append(json.loads(handler.rfile.read(int(handler.headers["Content-Length"]))))
        handler.send_response(200)
        handler.send_header("Content-Type", "application/json")
        handler.end_headers()
        handler.wfile.write(json.dumps(respond).encode())

    return Loopback(serve)


YES = {"answers": [entry(1, "approve", note=None)], "rest": None}


def test_the_example_on_the_real_sdk(lite):
    lite.ledger.cards.add(refund_card())
    received, example = [], ROOT / "examples/anthropic_reader.py"
    with scripted(received, as_anthropic(json.dumps(YES), 1)) as server:
        environment = {"ANTHROPIC_BASE_URL": server.url, "ANTHROPIC_API_KEY": "x", "MODEL": "scripted"}
        done = subprocess.run(
            [sys.executable, example, "dana"],
            input="1 genehmigt\nja\n",
            env=environment | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONUTF8": "1"},
            cwd=lite.folder,
            capture_output=True,
            text=True,
        )
    assert ("Shall I go ahead?" in done.stdout, ISSUED in done.stdout) == (True, True), done.stderr
    jsonschema.validate(YES, received[0]["output_config"]["format"]["schema"])
    assert (ROOT / "docs/replies.md").read_text().split("```py\n")[1].split("```")[0] in example.read_text()


def test_the_schema_is_already_what_openais_strict_mode_wants(dana):
    received, content = [], [{"type": "output_text", "text": json.dumps(YES), "annotations": []}]
    with (
        scripted(
            received, {"output": [{"type": "message", "role": "assistant", "content": content}]}
        ) as server,
        openai.OpenAI(base_url=server.url, api_key="x") as client,
    ):

        def read(request):
            return client.responses.parse(
                model="m", input=request.prompt, text_format=Proposals
            ).output_parsed

        assert "cannot be undone" in dana.says("1 genehmigt", reader=read).text
    assert received[0]["text"]["format"]["schema"] == Proposals.model_json_schema()


def test_a_reader_that_passes_over_part_of_a_message_with_no_numbers_is_not_silent(dana):
    reply = dana.says("Verlängerung gerne, Plan erledigt", reader=Model(entry(2, "approve")))
    assert reply.text.endswith("I took no answer to any item that is not shown here.")
