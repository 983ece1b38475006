"""The sentences that ask back. None of them repeats the person's words."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import date
from typing import Literal

from ledger.language.english.date_words import MONTHS, WEEKDAYS
from ledger.language.english.replies.offer import OfferedAnswers
from ledger.language.english.replies.outcomes import Decision
from ledger.language.port import Ask
from ledger.model.checkins import Deferral
from ledger.model.money import format_money
from trueup.cards import Answer

UNCLEAR = "I could not be sure what you meant."
UNREAD = "I could not be sure what you meant by some of your words."
CONDITIONAL = "I cannot act on an answer that has a condition."
CONFLICT = "I read more than one answer to this."
QUALIFIED = "Another part of your message may change this answer, so I did not act on it."
OTHER_SUM = "That sum is not the one that was asked for."
NO_START = "I have no date to count from."
SEVERAL_FIT = "Your words fit more than one item, so please use the number."
REMIND_WHEN = "On which day shall I remind you? Give one date, from tomorrow on."
DROP_WHAT = 'That could be an answer. To close the question with no change, write "take it off my list".'
NOT_CLOSED = 'It was not marked done. To take back your last change, write "undo".'
TASK_OR_DECISION = 'To hand over only the decision, write "ask", the name, and "to decide".'
_FOR_A_REMINDER = 'For a reminder, write "remind me" and the day.'
REOPEN = 'To mark it as not done, write "reopen" and its number.'
MISNUMBERED = "Your answers all have the same number."
WHICH = Ask(
    None, "I could not tell which item you meant. Reply in plain text with each number and your answer."
)
NO_SUCH_ITEM = Ask(None, "You gave a number that is not on this list. Which item did you mean?")

_WHY: dict[str, Literal["unread", "qualified"]] = {
    UNREAD: "unread",
    CONDITIONAL: "qualified",
    QUALIFIED: "qualified",
}
_ABOUT: dict[str, Deferral] = {REMIND_WHEN: "snooze", DROP_WHAT: "drop", TASK_OR_DECISION: "delegate"}


def _either(parts: Iterable[str]) -> str:
    *others, last = parts
    return f"{', '.join(others)} or {last}" if others else last


def _day(day: date) -> str:
    weekday = next(name for name, n in WEEKDAYS.items() if n == day.weekday())
    month = next(name for name, n in MONTHS.items() if n == day.month)
    return f"{weekday} {day.day} {month} {day.year}".title()


def again(offer: OfferedAnswers, why: str = UNCLEAR) -> Ask:
    """The list adds how to answer."""
    return Ask(offer.item.number, why, why=_WHY.get(why, "ambiguous"), about=_ABOUT.get(why))


def with_the_rest(ask: Ask) -> Ask:
    return replace(ask, text=f"{ask.text} I made neither change, so please give both again.")


def confirm(
    offer: OfferedAnswers, answers: tuple[Answer, ...], note: str | None = None, *, final: bool = False
) -> Ask:
    wanted = " and ".join(_worded(answer, offer) for answer in answers)
    lead = "This cannot be undone, and you wrote more beside your answer. " if final else ""
    return Ask(offer.item.number, f"{lead}Shall I {wanted}?", answers[0], also=answers[1:], note=note)


def _worded(answer: Answer, offer: OfferedAnswers) -> str:
    if isinstance(answer.value, date):
        return f"move it to {_day(answer.value)}"
    if answer.kind == "reassign":
        return f"give it to {offer.people[str(answer.value)]}"
    wording = {"approve": "go ahead", "reject": "turn it down", "complete": "mark it done"}
    return wording.get(answer.kind, f"go with {answer.value}")


def time_left_out(time: str, decision: Decision) -> str:
    taken = "The reminder goes by the day" if decision.snooze else "Only the date can be set"
    return f'{taken}, so "{time}" was not applied.'


def who_decides(offer: OfferedAnswers, named: Collection[str] = ()) -> Ask:
    """`named` are the delegates that their words fit."""
    delegates = sorted(named) or offer.item.delegates
    names = _either(offer.people.get(name, name) for name in delegates) if delegates else ""
    ask = Ask(offer.item.number, "Only you can decide this one.", about="delegate")
    if len(named) == 1:
        return replace(ask, text=f"Shall I ask {names} to decide this?", delegate=delegates[0])
    return replace(ask, text=f"I can hand this decision to {names}. Who should decide?") if names else ask


def the_item_itself(offer: OfferedAnswers, answer: Answer) -> Ask:
    """For a date that may be meant for the reminder, or a name that may be meant for who decides."""
    if isinstance(answer.value, date):
        text = f"Shall I change its own date to {_day(answer.value)}? {_FOR_A_REMINDER}"
    else:
        text = f"Shall I make {offer.people[str(answer.value)]} its owner? {TASK_OR_DECISION}"
    return Ask(offer.item.number, text, answer)


def which_date(offer: OfferedAnswers, dates: Iterable[date], today: date) -> Ask:
    readings, number = sorted(set(dates)), offer.item.number
    ahead = [day for day in readings if day >= today]
    if not readings:
        return Ask(number, "I could not find that day on the calendar. Which date do you mean?")
    if not ahead:
        return Ask(number, f"{_day(readings[-1])} has passed. Which date do you mean?")
    proposal = Answer("reschedule", ahead[0]) if len(ahead) == 1 else None
    return Ask(number, f"Do you mean {_either(map(_day, ahead))}?", proposal)


def which_name(offer: OfferedAnswers, answers: set[Answer]) -> Ask:
    names = sorted(offer.people.get(str(a.value), str(a.value)) for a in answers)
    if len(set(names)) < len(names):
        names = sorted(f"{offer.people.get(str(a.value), '')} ({a.value})" for a in answers)
    if len(names) > 6:
        return Ask(offer.item.number, "Several people have that name. What is the full name?")
    return Ask(offer.item.number, f"Do you mean {_either(names)}?")


def which_choice(offer: OfferedAnswers, index: int) -> Ask:
    label = offer.labels[index]
    return Ask(offer.item.number, f"Do you mean {label}?", Answer("choice", label))


def lower_amount(offer: OfferedAnswers, amount: int) -> Ask:
    text = f"That is less than was asked for. Do you approve {format_money(amount, offer.currency)} instead?"
    return Ask(offer.item.number, text, amount=amount)
