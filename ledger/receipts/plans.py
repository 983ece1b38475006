"""The steps of a card's answer in words: which were done, and which were not."""

import re
from collections.abc import Sequence
from datetime import date

from ledger.model.cards import UNDECIDED, CardState, StoredCard
from ledger.model.dates import format_date
from ledger.model.operation import Operation
from ledger.model.plans import Write, plan_of
from ledger.model.states import State
from ledger.receipts.receipt import as_receipt
from trueup.cards import Answer, StepReceipt
from trueup.cleaning import without_controls

# True of one operation, and misleading beside another that has been sent.
_NOTHING_HAPPENED = re.compile(r"(?<=\.) Nothing (was|has been) [^.]*\.")
_SETTLED_AS = {State.SUCCEEDED: "done", State.FAILED: "failed"}


def word_answer(card: StoredCard, answer: Answer) -> str:
    if isinstance(answer.value, date):
        return f"move to {format_date(answer.value)}"
    words = answer.value or {"approve": "yes", "reject": "no", "complete": "done"}.get(
        answer.kind, answer.kind
    )
    if answer.kind == "reassign" and (option := card.option_for(answer)):
        words = f"give to {option.people[words]}"
    return " ".join(words.split())


def word_answers(card: StoredCard) -> str:
    return " and ".join(word_answer(card, each) for each in card.answers)


def name_step(card: StoredCard, write: Write) -> str:
    """For a step that has no operation to give its summary."""
    return word_answer(card, write.answer) if len(write.option.writes) == 1 else write.step.action


def step_receipts(card: StoredCard, operations: Sequence[Operation]) -> tuple[StepReceipt, ...]:
    plan, sent = plan_of(card), any(each.attempts or each.unchecked for each in operations)
    started = [_started(each, beside_a_send=sent) for each in operations]
    failed = any(each.state is State.FAILED for each in operations)
    goes_on = card.state in (*UNDECIDED, CardState.EXECUTING) and not failed
    ending = "is waiting for its turn" if goes_on else "was not started"
    if card.reason == "write_imported":
        ending = "will not be started from here"  # whoever made the first write may have made this one
    rest = [
        StepReceipt(
            action=write.step.action,
            state="waiting" if goes_on else "skipped",
            text=without_controls(f"Step {number} of {len(plan)} ({name_step(card, write)}) {ending}."),
            operation=None,
        )
        for number, write in enumerate(plan[len(started) :], len(started) + 1)
    ]
    return (*started, *rest)


def among_others(text: str) -> str:
    """An operation's sentence, as it stands beside those of other steps."""
    return _NOTHING_HAPPENED.sub("", text)


def _started(operation: Operation, *, beside_a_send: bool) -> StepReceipt:
    receipt = as_receipt(operation)
    called_off = operation.reason == "cancelled" and not operation.attempts
    return StepReceipt.model_validate(
        {
            "action": operation.action,
            "state": "skipped" if called_off else _SETTLED_AS.get(operation.state, "started"),
            "text": among_others(receipt.text) if beside_a_send else receipt.text,
            "operation": receipt,
        }
    )
