"""Stores what a reply says of each item, in one transaction."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from zoneinfo import ZoneInfo

from ledger.cards import amending, answering, history, postponing, remarks
from ledger.cards.editor import CardEditor
from ledger.cards.listing import ItemText
from ledger.cards.reading import Message, Routed, worded
from ledger.cards.responses import ask_back, last_replacement
from ledger.language import Ask
from ledger.model.cards import UNDO, CardState, StoredCard
from ledger.model.checkins import Entry, StoredCheckin
from ledger.model.operation import Json
from ledger.receipts.cards import mentions
from ledger.receipts.plans import word_answers
from ledger.store import cards
from ledger.wording import in_turn, same, say
from trueup.cards import Answer, Option
from trueup.cleaning import clean


@dataclass
class Recorder:
    """Applies one routed reply. Its result is stored under the message id, so that a repeat does nothing."""

    editor: CardEditor
    routed: Routed
    root: StoredCheckin
    message: Message
    _lines: list[Json] = field(default_factory=list)
    _asked: list[tuple[Entry, StoredCard, str | None]] = field(default_factory=list)

    def record(self) -> Json:
        tx, context, routed = self.editor.tx, self.editor.context, self.routed
        general = [
            str(ask.text) for ask in worded(routed, tx.wording).asks if ask.number not in routed.entries
        ]
        mentioned = routed.mentioned
        locked = {card.id: card for card in cards.lock(tx, mentioned.values())}
        for number, card_id in sorted(mentioned.items()):
            self._take(routed.entries[number], self.editor.current(locked[card_id]))
        if general and not mentioned and not routed.which:
            to_confirm = [number for number in routed.still_open if routed.entries[number].proposal]
            self._asked += map(self._again, to_confirm if len(to_confirm) > 1 else routed.still_open)
        elif mentioned:  # if this question lapsed, the "yes" that was meant for it would approve
            waiting = (n for n in routed.still_open if routed.entries[n].delegate and n not in mentioned)
            self._asked += map(self._again, waiting)
        entries = [entry for entry, _, _ in self._asked]
        questions = general + [
            ItemText(context, self.root, entry, card).write(ask) for entry, card, ask in self._asked
        ]
        back = ask_back(tx, context, self.root, self.message.sender, entries, questions)
        return {"lines": self._lines, "questions": questions, "checkin": back and back.id}

    def _again(self, number: int) -> tuple[Entry, StoredCard, str | None]:
        """What waited to be confirmed still does, so that its note and its further changes are not lost."""
        entry, card = self.routed.entries[number], self.routed.cards[number]
        if entry.delegate:
            return entry, card, say("ask.delegate_to", name=entry.delegate)
        if not entry.proposal:
            return entry, card, None
        answer = word_answers(card, (entry.proposal, *entry.proposal_also))
        return entry, card, say("ask.mean_answer", answer=answer)

    def _take(self, entry: Entry, card: StoredCard) -> None:
        editor, reading, number = self.editor, self.routed.reading, entry.number
        ask = next((ask for ask in reading.asks if ask.number == number), None)
        answer, note = reading.answers.get(number), clean(reading.notes.get(number))
        caveats = [reading.caveats.get(number)]
        card = self._successor(number, card) if card.replaced_by else card
        declines = number in reading.remarks and bool(entry.proposal or entry.delegate)
        if (
            note
            and not answer
            and (card.state is CardState.OPEN or (number in reading.remarks and not declines))
        ):
            card = editor.write(card, replace(card, note=note))
        before = card
        if answer:
            card, remark, ask = self._answer(entry, card, (answer, *reading.also.get(number, ())), note)
            if note and card.answer_note == note and not mentions(caveats[0], note):
                caveats.append(_note_fate(card))
        elif ask:
            card, remark, ask = self._doubt(card, ask)
        else:
            card, remark = self._step_aside(number, card)
            ask = _ask_for_another_day(number, card, remark)
        if declines and card.state is not CardState.OPEN:
            caveats = [say("list.left")]
        if number in reading.snoozes and card.snoozed_until and card is not before:
            caveats.append(self._in_their_zone(card.snoozed_until))
        caveat = in_turn(*caveats)
        if ask:
            self._ask(entry, card, ask, caveat)
            return
        voice = editor.voice(card, self.routed.sent.locale)
        said = {"remark": remark, "caveat": caveat}
        line: Json = {"number": number, "card": card.id}
        line |= {name: clean(voice(text)) if text else None for name, text in said.items()}
        in_vain = remark and (number in reading.snoozes or number in reading.delegations)
        if (number in reading.held or in_vain) and card.state is CardState.OPEN and card.id == before.id:
            line["put_aside"] = True
        if number in reading.undone and card.state is CardState.OPEN and card.id != before.id:
            line["reopened"] = True
            self._asked.append((Entry(number, card.id, card.shown), card, None))
        self._lines.append(line)

    def _step_aside(self, number: int, card: StoredCard) -> tuple[StoredCard, str | None]:
        """Whatever else than an answer was said of the item. A query or a remark changes nothing."""
        editor, reading, place = self.editor, self.routed.reading, self.root.conversation
        if number in reading.held:
            return answering.hold(editor, card)
        if number in reading.undone:
            return amending.undo(editor, card, words=clean(self.message.text), conversation=place)
        if number in reading.dropped:
            return postponing.drop(editor, card)
        if day := reading.snoozes.get(number):
            until = postponing.morning_of(day, ZoneInfo(self.root.timezone))
            return postponing.snooze(editor, card, until, conversation=place)
        if delegate := reading.delegations.get(number):
            return postponing.delegate(editor, card, delegate)
        return card, None

    def _doubt(self, card: StoredCard, ask: Ask) -> tuple[StoredCard, str | None, Ask | None]:
        """A card that has been decided is asked about only if the answer could still change it."""
        editor = self.editor
        if ask.amount and editor.can_stop(card):
            card, remark = answering.lower_amount(editor, card, ask.amount), None
        elif self._may_amend(card, ask):
            return card, None, ask
        else:
            card, remark = answering.take_doubt(editor, card)
        return card, remark, ask if card.state is CardState.OPEN else None

    def _in_their_zone(self, moment: datetime) -> str | None:
        """A card knows no time zone, so its own sentence is in UTC."""
        local = moment.astimezone(ZoneInfo(self.root.timezone))
        words = say("list.local_time", time=f"{local:%H:%M}", day=local.date(), zone=self.root.timezone)
        return words if local.utcoffset() else None

    def _successor(self, number: int, card: StoredCard) -> StoredCard:
        """A "no" or a "drop it" to a question that was asked again is meant for the new card too."""
        reading, tx = self.routed.reading, self.editor.tx
        refuses = reading.answers.get(number) == Answer("reject")
        if not refuses and number not in reading.dropped:
            return card
        [new] = cards.lock(tx, [last_replacement(tx, card).id])
        asks_what_is_left = card.earlier_steps and [each.kind for each in new.options] == ["approve"]
        fits = not refuses or new.options == card.options or asks_what_is_left
        return self.editor.current(new) if new.state is CardState.OPEN and fits else card

    def _answer(
        self, entry: Entry, card: StoredCard, answers: tuple[Answer, ...], note: str | None
    ) -> tuple[StoredCard, str | None, Ask | None]:
        """A different answer with no word of correction may be a slip, so it is put to them first."""
        editor = self.editor
        final = any(card.option_for(each) in self._irreversible(entry.number) for each in answers)
        asked = entry.amends == card.id and (bool(entry.proposal) or not final)
        expected = asked or card.answer == UNDO or self._only_adds(card, answers)
        corrected = expected or entry.number in self.routed.reading.corrected
        after, remark = answering.take_answer(
            editor,
            card,
            answers[0],
            corrected=corrected,
            shown=entry.shown if card.id == entry.card_id else card.shown,
            words=clean(self.message.text),
            conversation=self.root.conversation,
            also=answers[1:],
            note=note,
        )
        if not same(remark, remarks.NOT_A_CORRECTION):
            return after, remark, None
        if answers == (Answer("reject"),) and not final:  # as a question, "no" would answer it both ways
            return after, None, Ask(entry.number, say("ask.say_no_again"))
        wanted = say("ask.changed_mind", answer=word_answers(after, answers))
        text = in_turn(wanted, say("ask.final") if final else None)
        return after, None, Ask(entry.number, text, answers[0], also=answers[1:], note=note)

    def _only_adds(self, card: StoredCard, answers: tuple[Answer, ...]) -> bool:
        """A new owner does not contradict a new date."""
        if card.state is not CardState.EXECUTED or len(answers) > 1:
            return False
        earlier = {
            each.kind for link in history.leading_to(self.editor.tx, card) or () for each in link.answers
        }
        return len(earlier) == 1 and earlier | {answers[0].kind} == {"reschedule", "reassign"}

    def _may_amend(self, card: StoredCard, ask: Ask) -> bool:
        if card.state not in (CardState.RECORDED, CardState.EXECUTED) or ask.amount:
            return False
        if ask.proposal:
            return amending.can_amend(self.editor, card, (ask.proposal, *ask.also))
        return not (card.approves or self.editor.cannot_be_undone(card))

    def _irreversible(self, number: int) -> tuple[Option, ...]:
        return next(item.irreversible for item in self.routed.sent.items if item.number == number)

    def _ask(self, entry: Entry, card: StoredCard, ask: Ask, caveat: str | None) -> None:
        # The answer to a question about a correction is one too. After unread words, it may not be.
        corrects = ask.proposal or (ask.why == "ambiguous" and not ask.about)
        # They still want to put it off, however many questions that takes.
        about = ask.about or (None if ask.proposal or ask.amount else entry.about)
        asked = replace(
            entry,
            proposal=ask.proposal,
            proposal_also=ask.also,
            proposal_note=clean(ask.note),
            about=about,
            delegate=ask.delegate,
            amends=card.id if corrects and card.state is not CardState.OPEN else None,
        )
        text = ask.text
        if entry.delegate and not (ask.about or ask.proposal or ask.amount):
            asked, text = replace(asked, delegate=entry.delegate), in_turn(text, self._again(entry.number)[2])
        self._asked.append((asked, card, in_turn(caveat, text)))


def _ask_for_another_day(number: int, card: StoredCard, remark: str | None) -> Ask | None:
    """After a reminder that is too far off, the date that they give next would be taken for the item's."""
    if card.state is CardState.OPEN and same(remark, remarks.BAD_TIME):
        return Ask(number, in_turn(remark, say("ask.remind_when")), about="snooze")
    return None


def _note_fate(card: StoredCard) -> str:
    options = (card.option_for(answer) for answer in card.answers)
    if any(option and option.note and option.writes for option in options):
        return say("list.note_passed_on")
    return say("list.note_kept")
