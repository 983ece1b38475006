"""Stores what a reply says, in one transaction, and later says what became of each item."""

from dataclasses import dataclass, field, replace

from ledger.cards import answering
from ledger.cards.editor import CardEditor
from ledger.cards.listing import write_item
from ledger.cards.routing import Message, Routed
from ledger.cards.transition import receipt_of
from ledger.model.cards import CardState, StoredCard
from ledger.model.checkins import Entry, StoredCheckin, new_code
from ledger.model.operation import Json
from ledger.operations.context import Context
from ledger.receipts.cards import one_line
from ledger.store import Transaction, cards, checkins
from trueup.cards import Answer, Checkin, Line, Reply
from trueup.cleaning import clean

_STILL_OPEN = "This is still open. Nothing was changed."


@dataclass
class Recorder:
    """Applies one routed reply. Its result is stored under the message id, so that a repeat does nothing."""

    editor: CardEditor
    routed: Routed
    message: Message
    _lines: list[Json] = field(default_factory=list)
    _asked: list[tuple[Entry, StoredCard, str | None]] = field(default_factory=list)

    def record(self) -> Json:
        tx, routed, reading = self.editor.tx, self.routed, self.routed.reading
        general = [ask.text for ask in reading.asks if ask.number not in routed.entries]
        if routed.root is None or reading.ignored:
            return {"lines": [], "questions": general, "checkin": None}
        mentioned = routed.mentioned
        locked = {card.id: card for card in cards.lock(tx, mentioned.values())}
        for number, card_id in sorted(mentioned.items()):
            self._take(routed.entries[number], self.editor.current(locked[card_id]))
        if general and not mentioned:
            still_open = (routed.entries[number] for number in routed.still_open)
            self._asked += [(replace(e, proposal=None), routed.cards[e.card_id], None) for e in still_open]
        entries = [entry for entry, _, _ in self._asked]
        questions = general + [write_item(self.editor.context, *asked) for asked in self._asked]
        back = ask_back(tx, self.editor.context, routed.root, entries, questions)
        return {"lines": self._lines, "questions": questions, "checkin": back and back.id}

    def _take(self, entry: Entry, card: StoredCard) -> None:
        editor, reading, number = self.editor, self.routed.reading, entry.number
        ask = next((ask for ask in reading.asks if ask.number == number), None)
        remark = None
        # A "no" to a question that was asked again is a no to the new card too.
        if card.replaced_by and reading.answers.get(number) == Answer("reject"):
            [new] = cards.lock(editor.tx, [_latest(editor.tx, card).id])
            card = (
                editor.current(new) if new.state is CardState.OPEN and new.options == card.options else card
            )
        if note := reading.notes.get(number):
            card = editor.write(card, replace(card, note=clean(note)))
        if answer := reading.answers.get(number):
            card, remark = answering.take_answer(
                editor,
                card,
                answer,
                corrected=number in reading.corrected,
                shown=entry.shown,
                words=clean(self.message.text),
                conversation=self.routed.root.conversation if self.routed.root else None,
            )
        elif number in reading.held:
            card, remark = answering.hold(editor, card)
        elif ask and ask.amount and editor.can_stop(card):
            card = answering.lower_amount(editor, card, ask.amount)
        elif ask and card.state is not CardState.OPEN:
            card, remark = answering.take_doubt(editor, card)
        if ask and card.state is CardState.OPEN:
            self._asked.append((replace(entry, proposal=ask.proposal), card, ask.text))
            return
        self._lines.append({"number": number, "card": card.id, "remark": remark})


def ask_back(
    tx: Transaction, context: Context, root: StoredCheckin, entries: list[Entry], questions: list[str]
) -> StoredCheckin | None:
    back = None
    if questions:
        new = replace(
            root,
            entries=tuple(entries),
            created_at=tx.now,
            root_id=root.id,
            asked_back_id=None,
            code=new_code(context.random()),
        )
        back = checkins.insert(tx, new, lambda _: "\n".join(questions))
    checkins.set_asked_back(tx, root.id, back.id if back else None)
    return back


def add_new_questions(tx: Transaction, context: Context, root: StoredCheckin, response: Json) -> Json:
    """Asks the cards that have taken the place of the reply's own, under the same numbers."""
    earlier = checkins.get(tx, response["checkin"])
    entries, questions = list(earlier.entries if earlier else ()), list(response["questions"])
    known = len(entries)
    for line in response["lines"]:
        card = _latest(tx, cards.get(tx, [line["card"]])[0])
        if (
            card.id != line["card"]
            and card.state is CardState.OPEN
            and line["number"] not in [e.number for e in entries]
        ):
            entries.append(entry := Entry(line["number"], card.id, card.shown))
            questions.append(write_item(context, entry, card))
    if len(entries) == known:
        return response
    back = ask_back(tx, context, root, entries, questions)
    return response | {"questions": questions, "checkin": back and back.id}


def _latest(tx: Transaction, card: StoredCard) -> StoredCard:
    while card.replaced_by and (successor := cards.find(tx, card.replaced_by)):
        card = successor
    return card


def draw(tx: Transaction, response: Json) -> Reply:
    """Words a stored response from the cards as they are now."""
    found = {card.id: card for card in cards.get(tx, [line["card"] for line in response["lines"]])}
    lines = []
    for line in response["lines"]:
        card = receipt_of(tx, found[line["card"]])
        text = f"{card.question} — {_STILL_OPEN}" if card.state is CardState.OPEN else card.text
        text = one_line(f"{line['number']}. {text} {line['remark'] or ''}")
        lines.append(Line(number=line["number"], text=text, card=card))
    parts = ("\n".join(line.text for line in lines), "\n".join(response["questions"]))
    back = checkins.get(tx, response["checkin"])
    return Reply(
        text="\n\n".join(filter(None, parts)),
        lines=lines,
        questions=response["questions"],
        checkin=back and checkin_of(tx, back),
    )


def checkin_of(tx: Transaction, stored: StoredCheckin) -> Checkin:
    keys = {card.id: card.key for card in cards.get(tx, [entry.card_id for entry in stored.entries])}
    return Checkin(
        id=stored.name,
        decider=stored.decider,
        conversation=stored.conversation,
        text=stored.text,
        cards={entry.number: keys[entry.card_id] for entry in stored.entries},
    )
