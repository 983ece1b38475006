"""The sentences that ask back. None of them repeats the person's words."""

from collections.abc import Iterable
from datetime import date
from string import ascii_uppercase

from ledger.language.english.date_words import MONTHS, WEEKDAYS
from ledger.language.english.replies.offer import OfferedAnswers
from ledger.language.port import Ask
from ledger.model.money import format_money
from trueup.cards import Answer

UNCLEAR = "I could not be sure what you meant."
CONDITIONAL = "I cannot act on an answer that has a condition."
CONFLICT = "I read more than one answer to this."
QUALIFIED = "Another part of your message may change this answer, so I did not act on it."
OTHER_SUM = "That sum is not the one that was asked for."
NO_START = "I have no date to count from."
MISNUMBERED = "Your answers all have the same number."
WHICH = Ask(
    None, "I could not tell which item you meant. Reply in plain text with each number and your answer."
)
NO_SUCH_ITEM = Ask(None, "You gave a number that is not on this list. Which item did you mean?")

_HINTS = {
    "approve": '"yes"',
    "reject": '"no"',
    "complete": '"done" if it is finished',
    "reschedule": '"move to" and a date',
    "reassign": '"give to" and a name',
}


def _either(parts: Iterable[str]) -> str:
    *others, last = parts
    return f"{', '.join(others)} or {last}" if others else last


def _day(day: date) -> str:
    weekday = next(name for name, n in WEEKDAYS.items() if n == day.weekday())
    month = next(name for name, n in MONTHS.items() if n == day.month)
    return f"{weekday} {day.day} {month} {day.year}".title()


def again(offer: OfferedAnswers, why: str = UNCLEAR) -> Ask:
    hints = [f'"{letter}" for {label}' for letter, label in zip(ascii_uppercase, offer.labels, strict=False)]
    hints += [hint for kind, hint in _HINTS.items() if kind in offer.kinds]
    return Ask(offer.item.number, f"{why} Say {_either(hints)}." if hints else why)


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
