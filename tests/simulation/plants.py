"""Bugs, each put into the product for the length of a search, with the check that has to catch it."""

import contextlib
import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from unittest import mock

from ledger import Ledger, State
from ledger.actions import Absent, Failed, refusals
from ledger.cards import amending, execution, steps
from ledger.model import plans
from ledger.model.cards import CardState, StoredCard
from ledger.model.operation import Operation
from ledger.operations import clock, intake, judge, schedule
from ledger.operations.send import after_refusal, sending
from ledger.store import events, operations
from tests.simulation import seams


@dataclass(frozen=True)
class Plant:
    bug: Callable
    caught_by: str
    focus: dict = field(default_factory=dict)  # narrows the search, so that it is short


@contextlib.contextmanager
def replaced(function, make):
    """Swaps a function for `make(function)`, in each module of the product that has imported it."""
    planted, name = make(function), function.__name__
    with contextlib.ExitStack() as stack:
        for title, module in list(sys.modules.items()):
            if title.startswith(("ledger.", "worker.")) and vars(module).get(name) is function:
                stack.enter_context(mock.patch.object(module, name, planted))
        yield


def new_key_on_resend():
    use = sending.Sender.call

    async def planted(self, permit):
        sent = permit.operation
        if sent.attempts > 1:
            permit = replace(permit, operation=replace(sent, key=f"{sent.key}-try-{sent.attempts}"))
        return await use(self, permit)

    return mock.patch.object(sending.Sender, "call", planted)


@contextlib.contextmanager
def no_fencing():
    """Any lease passes for one's own, and a finding applies however late it comes."""

    def applied(operation, claimed, finding, rules):
        return judge.after_lookup(operation, finding, rules)

    with (
        replaced(schedule.holds, lambda _: lambda current, claimed: current.lease_until is not None),
        replaced(judge.too_late, lambda _: applied),
    ):
        yield


def absent_taken_as_failed():
    def make(after_lookup):
        return lambda operation, finding, rules: after_lookup(
            operation, Failed() if isinstance(finding, Absent) else finding, rules
        )

    return replaced(judge.after_lookup, make)


def event_outside_the_transaction():
    def make(add):
        def later(tx, rows):
            world = seams.world
            if rows:
                world.start(world.scheduler.current, lambda: world.ledger.context.store.write(add, rows))

        return later

    return replaced(events.add, make)


def cursor_that_skips():
    """The cursor is taken for a time, so a page that ends amid the events of one commit loses the rest."""
    read = Ledger.events

    def planted(self, after=None, *, limit=10_000):
        feed = read(self)
        moment = next((event.time for event in feed if event.sequence == after), None)
        return [event for event in feed if moment is None or event.time > moment][:limit]

    return mock.patch.object(Ledger, "events", planted)


def card_executed_twice():
    """Whoever finds the card executing takes that for its own work, under a key of its own."""

    def make(advance):
        def planted(editor, card):
            if card.state is not CardState.EXECUTING or card.approves:
                return advance(editor, card)
            [first] = operations.get(editor.tx, [card.operation_id])
            if not first.attempts and not operations.find(editor.tx, key := f"{first.key}-again"):
                draft = replace(first, key=key, revision=0, text="", told="")
                intake.take_derived(editor.tx, editor.context, draft, by=editor.by.name)
            return card

        return planted

    return replaced(execution.advance, make)


def rest_asked_as_a_whole():
    """When the time runs out in mid-plan, the new card offers every step again."""

    def planted(editor, card, ended, made, why, shown):
        return editor.ask_again(card, ended, why)

    return mock.patch.object(steps, "_ask_about_rest", planted)


def step_past_an_unknown_one():
    def make(clears_the_way):
        return lambda operation: clears_the_way(operation) or operation.state is State.UNKNOWN

    return replaced(plans.clears_the_way, make)


def amendment_not_stored():
    return replaced(amending.record, lambda _: lambda editor, card, amendment, **given: card)


def amendment_that_takes_nothing_back():
    def make(prepare):
        return lambda *given: replace(prepare(*given), reversals=())

    return replaced(amending.prepare, make)


def delegate_acting_as_the_decider():
    def make(draft_of):
        return lambda context, card, number=1: draft_of(context, replace(card, answered_by=None), number)

    return replaced(steps.draft_of, make)


def error_taken_as_refusal():
    return replaced(refusals.what_error_proves, lambda _: lambda error, refused: refusals.Proof.SEEMS_REFUSED)


def retry_that_does_not_wait():
    async def planted(self, call):
        return None

    return mock.patch.object(after_refusal.EarlierRefusals, "objection", planted)


PLANTS = {
    "an error taken as a refusal": Plant(
        error_taken_as_refusal,
        "P3 settled without evidence",
        {"banks": ["tool"], "faults": {"tool returns a fault as its result": 1, "lookup lags": 1}},
    ),
    "a retry that does not wait for the lookup": Plant(
        retry_that_does_not_wait,
        "P2 refusal believed",
        {
            "banks": ["tool"],
            "ways": ["submit"],
            "faults": {"tool refuses after it has paid": 1, "lookup lags": 1},
        },
    ),
    "a new key on resend": Plant(
        new_key_on_resend,
        "P2 duplicate effect",
        {"banks": ["keyed"], "ways": ["submit"], "faults": {"answer lost": 0.8, "lookup lags for hours": 1}},
    ),
    "no fencing": Plant(
        no_fencing,
        "P7 old news overwrote new",
        {
            "banks": ["bare"],
            "ways": ["submit"],
            "faults": {"payment pending": 1, "commit held up past the lease": 0.15},
        },
    ),
    "absent taken as failed": Plant(
        absent_taken_as_failed,
        "P3 settled without evidence",
        {"faults": {"answer lost": 0.8, "lookup lags for hours": 1}},
    ),
    "waiting work sent with no lookup": Plant(
        lambda: mock.patch.object(Operation, "may_have_gone", return_value=False),
        "P2 sent twice",
        {"banks": ["bare"], "ways": ["defer"], "faults": {"backup restored": 1}},
    ),
    "a step of the clock left unmended": Plant(
        lambda: replaced(clock.mend, lambda _: lambda tx, context: None),
        "P10 stalled by the clock",
        {"ways": ["submit"], "faults": {"clock steps back": 0.5, "request lost": 0.8}},
    ),
    "the event outside the transaction": Plant(event_outside_the_transaction, "P6 event and row disagree"),
    "a cursor that skips": Plant(
        cursor_that_skips, "P6 feed skipped an event", {"ways": ["card"], "faults": {}}
    ),
    "a card executed twice": Plant(
        card_executed_twice,
        "P8 card executed twice",
        {"ways": ["card"], "faults": {"connection refused": 0.7}},
    ),
    "a finished step offered again": Plant(
        rest_asked_as_a_whole, "P8 step repeated", {"ways": ["plan"], "faults": {"connection refused": 0.4}}
    ),
    "a step run past an unknown one": Plant(
        step_past_an_unknown_one, "P8 step out of turn", {"ways": ["plan"], "faults": {"answer lost": 0.8}}
    ),
    "an amendment that is not stored": Plant(
        amendment_not_stored, "P8 amendment lost", {"ways": ["choice"], "faults": {}}
    ),
    "an amendment that takes nothing back": Plant(
        amendment_that_takes_nothing_back, "P8 amendment misapplied", {"ways": ["choice"], "faults": {}}
    ),
    "an answer by a stranger": Plant(
        lambda: mock.patch.object(StoredCard, "may_answer", return_value=True),
        "P8 answered by a stranger",
        {"ways": ["card"], "faults": {}},
    ),
    "a delegate who acts as the decider": Plant(
        delegate_acting_as_the_decider, "P8 authority borrowed", {"ways": ["card"], "faults": {}}
    ),
}
