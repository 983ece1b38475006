"""The text of a check-in: each card under its number, with what each answer will do."""

from collections.abc import Callable, Mapping
from string import ascii_uppercase

from ledger.actions.user_calls import HOOK_FAULTS
from ledger.cards.records import filled_by_answer, target_of, targets_of
from ledger.model.cards import StoredCard
from ledger.model.checkins import Entry, StoredCheckin
from ledger.model.errors import describe, log
from ledger.operations.context import Context
from ledger.receipts.cards import card_text, plain_line, sentence
from trueup.cards import Option, OptionStep

_MOST_NAMES = 8


def write_checkin(
    context: Context, checkin: StoredCheckin, cards: Mapping[int, StoredCard], waiting: int
) -> str:
    count = len(checkin.entries)
    if not count:
        return f"Check-in {checkin.name}: no decisions are waiting for you."
    decisions = "1 decision is" if waiting == 1 else f"{waiting} decisions are"
    heading = f"Check-in {checkin.name}: {decisions} waiting for you."
    if waiting > count:
        heading += f" These are the oldest {count}."
    items = "\n".join(write_item(context, entry, cards[entry.card_id]) for entry in checkin.entries)
    # No example reply: a mail client may echo it, and it would look like an answer.
    return f"{heading}\n\n{items}\n\nReply with each number and your answer. What you leave out stays open."


def write_item(context: Context, entry: Entry, card: StoredCard, ask: str | None = None) -> str:
    lines = [card_text(card), *_changes(context, entry, card), *filter(None, [ask])]
    if not entry.proposal:
        lines.append(_offers(context, card))
    return f"{entry.number}. " + "\n   ".join(map(plain_line, lines))


def _changes(context: Context, entry: Entry, card: StoredCard) -> list[str]:
    """The question was written when the card was added, and the record may have moved on."""
    return [
        f"Since this was written, {change}."
        for name, target in targets_of(context, card.options).items()
        if (then := card.written.get(name))
        and (now := entry.shown.get(name))
        and (change := _ask(target.configured.action.changes, None, then, now, instead="it has changed"))
        and change not in (card.why or "")
    ]


def _ask(hook: Callable[..., object], *args: object, instead: str | None) -> str | None:
    """A fault in one action's wording must not keep the whole list from its reader."""
    try:
        return str(words) if (words := hook(*args)) else None
    except HOOK_FAULTS as error:
        log.error("An action could not word its card: %s", describe(error))
        return instead


def _offers(context: Context, card: StoredCard) -> str:
    options, letters = list(card.options), iter(ascii_uppercase)
    kinds = {option.kind for option in options}
    if "approve" in kinds and "reject" not in kinds:
        options.append(Option(kind="reject"))
    offers = [
        _offer(context, card, option, next(letters) if option.kind == "choice" else "") for option in options
    ]
    *most, last = offers
    return sentence(f"say {', '.join(most)}, or {last}" if most else f"say {last}")


def _offer(context: Context, card: StoredCard, option: Option, letter: str) -> str:
    effect = ", then ".join(_effect(context, option, step) for step in option.writes)
    recorded = "" if effect else " (only recorded)"
    if option.steps or (option.action and not option.action.endswith(f".{option.kind}")):
        recorded = f" (with {effect})"  # the words alone would hide what it does
    match option.kind:
        case "approve":
            return f'"yes" to go ahead with {effect}' if effect else '"yes" to record your approval'
        case "reject" if effect:
            return f'"no" to go ahead with {effect}'
        case "reject":
            return '"no" to turn it down' if card.approves else '"no" to close this with no change'
        case "complete":
            return f'"done" to mark it done{recorded}'
        case "reschedule":
            return f'"move to" and a date to change its date{recorded}'
        case "reassign":
            names = (
                f" ({', '.join(sorted(option.people.values()))})" if len(option.people) <= _MOST_NAMES else ""
            )
            return f'"give to" and a name{names} to reassign it{recorded}'
    return f'"{letter}" for {option.label}' + (f" ({effect})" if effect else "")


def _effect(context: Context, option: Option, step: OptionStep) -> str:
    """With a date or a name still to come, there is no summary."""
    target = None if filled_by_answer(context, option, step) else target_of(context, option, step)
    return (target and _ask(target.configured.action.summary, target.params, instead=None)) or step.action
