"""The stored response to a reply: its questions back, and its lines as the cards are now."""

from dataclasses import replace

from ledger.cards.listing import write_item
from ledger.cards.transition import lines_of, receipt_of
from ledger.model.cards import CardState, StoredCard
from ledger.model.checkins import Entry, StoredCheckin, new_code
from ledger.model.operation import Json
from ledger.operations.context import Context
from ledger.receipts.cards import card_text, one_line, plain_line
from ledger.store import Transaction, cards, checkins
from trueup.cards import Checkin, Line, Reply

_STILL_OPEN = "This is still open. Nothing was changed."
_TO_DECIDE = "To decide it now, send its number and your answer."
_OPEN_AGAIN = "The earlier decision was undone, and this is open again."


def ask_back(
    tx: Transaction,
    context: Context,
    root: StoredCheckin,
    sender: str,
    entries: list[Entry],
    questions: list[str],
) -> StoredCheckin | None:
    back = None
    if questions:
        new = replace(
            root,
            decider=sender,
            entries=tuple(entries),
            created_at=tx.now,
            root_id=root.id,
            asked_back_id=None,
            code=new_code(context.random()),
        )
        back = checkins.insert(tx, new, lambda _: "\n".join(questions))
    if sender == root.decider:  # the decider's "yes" must not confirm what a delegate was asked
        checkins.set_asked_back(tx, root.id, back.id if back else None)
    return back


def write_question(context: Context, entry: Entry, card: StoredCard, ask: str | None) -> str:
    """Under a question about putting it off, the usual 'say "yes" to go ahead' would mislead."""
    if not (entry.about and ask):
        return write_item(context, entry, card, ask)
    lines = (card_text(card), ask if entry.delegate else f"{ask} {_TO_DECIDE}")
    return f"{entry.number}. " + "\n   ".join(map(plain_line, lines))


def add_new_questions(tx: Transaction, context: Context, root: StoredCheckin, response: Json) -> Json:
    """Asks the cards that have taken the place of the reply's own, under the same numbers."""
    earlier = checkins.get(tx, response["checkin"])
    entries, questions = list(earlier.entries if earlier else ()), list(response["questions"])
    known = len(entries)
    for line in response["lines"]:
        card = last_replacement(tx, cards.get(tx, [line["card"]])[0])
        if (
            card.id != line["card"]
            and card.state is CardState.OPEN
            and line["number"] not in [e.number for e in entries]
        ):
            entries.append(entry := Entry(line["number"], card.id, card.shown))
            questions.append(write_item(context, entry, card))
    if len(entries) == known:
        return response
    back = ask_back(tx, context, root, response.get("sender", root.decider), entries, questions)
    return response | {"questions": questions, "checkin": back and back.id}


def last_replacement(tx: Transaction, card: StoredCard) -> StoredCard:
    while card.replaced_by and (successor := cards.find(tx, card.replaced_by)):
        card = successor
    return card


def draw(tx: Transaction, response: Json) -> Reply:
    """Words a stored response from the cards as they are now. One from release 0.1.0 has fewer fields."""
    found = {card.id: card for card in cards.get(tx, [line["card"] for line in response["lines"]])}
    lines = [each for line in response["lines"] for each in _lines(tx, line, found[line["card"]])]
    parts = ("\n".join(line.text for line in lines), "\n".join(response["questions"]))
    back = checkins.get(tx, response["checkin"])
    return Reply(
        text="\n\n".join(filter(None, parts)),
        lines=lines,
        questions=response["questions"],
        checkin=back and checkin_of(tx, back),
        rest=response.get("rest", ""),
    )


def _lines(tx: Transaction, line: Json, card: StoredCard) -> list[Line]:
    """One for each change."""
    receipt, number = receipt_of(tx, card), line["number"]
    is_untouched = card.state is CardState.OPEN and not card.sentence
    status = _OPEN_AGAIN if line.get("reopened") else _STILL_OPEN
    *most, last = [f"{receipt.question} — {status}"] if is_untouched else lines_of(tx, card)
    last = " ".join(filter(None, (last, line["remark"], line.get("caveat"))))
    return [Line(number=number, text=one_line(f"{number}. {text}"), card=receipt) for text in (*most, last)]


def checkin_of(tx: Transaction, stored: StoredCheckin) -> Checkin:
    keys = {card.id: card.key for card in cards.get(tx, [entry.card_id for entry in stored.entries])}
    return Checkin(
        id=stored.name,
        decider=stored.decider,
        conversation=stored.conversation,
        text=stored.text,
        cards={entry.number: keys[entry.card_id] for entry in stored.entries},
    )
