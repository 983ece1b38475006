"""The writes that a card's answer asks for, in the order in which they are made."""

from typing import NamedTuple

from ledger.model.cards import UNDO, StoredCard
from ledger.model.operation import Operation
from ledger.model.states import Outcome, State
from trueup.cards import Answer, Option, OptionStep


class Write(NamedTuple):
    answer: Answer
    option: Option
    step: OptionStep


def plan_of(card: StoredCard) -> tuple[Write, ...]:
    """What takes an earlier decision back comes first."""
    back = (Option(kind="approve", action=each.action, params=each.params) for each in card.reversals)
    chosen = [*((UNDO, option) for option in back), *((each, card.option_for(each)) for each in card.answers)]
    return tuple(Write(answer, option, step) for answer, option in chosen if option for step in option.writes)


def step_ids(card: StoredCard) -> tuple[int, ...]:
    """The operations of the steps that have been started."""
    return (*card.earlier_steps, card.operation_id) if card.operation_id else ()


def has_steps(card: StoredCard) -> bool:
    """Whether its answer asks for more than one write."""
    return bool(card.earlier_steps) or len(plan_of(card)) > 1


def clears_the_way(operation: Operation) -> bool:
    """A step that went through only in part does not: the next one may rest on all of it."""
    return operation.state is State.SUCCEEDED and operation.outcome is not Outcome.PARTIAL
