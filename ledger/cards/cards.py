"""`ledger.cards`: adding and listing cards, and what a person's buttons do to them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from datetime import UTC, date, timedelta
from functools import partial
from typing import Any, TypeAlias, cast

from pydantic import ValidationError

from ledger.actions import runtime
from ledger.cards import (
    amending,
    answering,
    arguments,
    carrying,
    execution,
    history,
    postponing,
    records,
    recovery,
    remarks,
    stopping,
)
from ledger.cards.editor import CardEditor
from ledger.cards.transition import receipt_of, receipts_of
from ledger.model.callers import Caller, Mode
from ledger.model.cards import Card, CardState, StoredCard
from ledger.model.errors import InvalidRequest, KeyConflict, NotFound, list_problems, log
from ledger.operations.context import Context
from ledger.operations.request import require_key, require_name
from ledger.receipts.cards import one_line, plain_line, voice_of_card
from ledger.store import Transaction, cards
from ledger.wording import check_locale
from trueup.cards import Answer, CardReceipt, Kind
from trueup.cleaning import clean

MAX_LISTED = 1000
Outcome: TypeAlias = tuple[StoredCard, str | None]  # the card to show, and a remark
Receipts: TypeAlias = list[CardReceipt]


class Cards:
    def __init__(self, context: Context, mode: Mode = Mode.WAITING) -> None:
        self._mode = mode  # of whoever gives an answer
        self._context = context
        self._store = context.store

    def validate(self, card: Card | Mapping[str, Any]) -> Card:
        """Raises `InvalidRequest` for a card that `add` would refuse, such as one that nobody can execute."""
        try:
            card = Card.model_validate(card)
        except ValidationError as error:
            raise InvalidRequest(clean(f"Bad card: {list_problems(error)}.")) from None
        require_key(card.key)
        require_name("decider", card.decider)
        for name in card.delegates:
            require_name("delegate", name)
        if card.conversation is not None:
            require_name("conversation", card.conversation)
        options = tuple(records.check_option(self._context, option) for option in card.options)
        locale = None if card.locale is None else check_locale(card.locale)
        return card.model_copy(
            update={"question": one_line(clean(card.question)), "options": options, "locale": locale}
        )

    def add(self, card: Card | Mapping[str, Any]) -> CardReceipt:
        """Adding the same card again changes nothing, whatever has become of it."""
        valid = self.validate(card)
        targets = records.targets_of(self._context, valid.options)
        shown = runtime.run(records.read(self._context, list(targets.values()), valid.decider))

        def store(tx: Transaction) -> CardReceipt:
            tx.lock(f"card/{valid.key}")
            if known := cards.find(tx, valid.key):
                if fields := differences(known, StoredCard.of(valid, tx.now)):
                    raise KeyConflict(valid.key, fields)
                return self._receipt(tx, known)
            if valid.expires_at and valid.expires_at <= tx.now:
                raise InvalidRequest("Bad card: expires_at: it is in the past.")
            given = valid.expires_at and valid.expires_at.astimezone(UTC)  # PostgreSQL refuses some offsets
            expires_at = tx.now + valid.expires_in if valid.expires_in else given
            new = replace(StoredCard.of(valid, tx.now), written=shown, shown=shown, expires_at=expires_at)
            new = replace(new, locale=tx.wording.locale(new.own_locale))
            editor = CardEditor(tx, self._context, Caller("bot", Mode.WAITING))
            return self._receipt(tx, editor.open(new, notify=False))

        return self._store.write(store)

    def get(self, key: str) -> CardReceipt:
        return self._store.read(lambda tx: self._receipt(tx, _require(tx, key)))

    def answer(
        self,
        key: str,
        kind: str,
        value: date | str | None = None,
        *,
        sender: str,
        conversation: str | None = None,
        defer: bool = False,
        note: str | None = None,
        amend: bool = False,
    ) -> CardReceipt:
        """Stores an answer from the bot's own buttons, and carries it out. With `defer`, only stores it.

        A second, different answer changes nothing and says so, unless it is given with `amend`, or is a "no"
        to what has not been sent. The receipt is that of the card whose answer holds.
        """
        if conversation is not None:
            require_name("conversation", conversation)
        answer = Answer(cast(Kind, kind), arguments.as_date(value) if kind == "reschedule" else value)
        note = arguments.as_note(note)

        def change(editor: CardEditor, card: StoredCard) -> Outcome:
            option = card.require_option(answer)
            card, remark = answering.take_answer(
                editor,
                card,
                answer,
                corrected=amend,
                shown=card.shown,
                words=None,
                conversation=conversation,
                note=note,
            )
            if note and option.note and card.state is CardState.ANSWERED:
                execution.drafts_of(self._context, card)  # raises if the action cannot take the note
            return card, None if remark is remarks.ALREADY and answer in card.answers else remark

        return self._decide(key, sender, change, defer=defer)

    def undo(self, key: str, *, sender: str) -> CardReceipt:
        """Takes the last decision back, on a new card. If it cannot, the receipt's `remark` says why."""
        return self._decide(key, sender, partial(amending.undo, words=None, conversation=None))

    def snooze(self, key: str, until: date | timedelta | str, *, sender: str) -> CardReceipt:
        """Leaves the card out of check-ins until then, and then reminds. A date means 09:00 UTC."""

        def change(editor: CardEditor, card: StoredCard) -> Outcome:
            return postponing.snooze(editor, card, arguments.as_moment(until, editor.tx.now))

        return self._decide(key, sender, change)

    def delegate(self, key: str, to: str, *, sender: str) -> CardReceipt:
        """Hands the card to one of its `delegates`, or back to its decider."""
        require_name("delegate", to)

        def change(editor: CardEditor, card: StoredCard) -> Outcome:
            if sender != card.decider:
                raise InvalidRequest(f"Only the card's decider can delegate {key!r}. Nothing was stored.")
            if not card.may_answer(to):
                raise InvalidRequest(f"{to!r} is not among the delegates of {key!r}.{_case_hint(card, to)}")
            return postponing.delegate(editor, card, to)

        return self._decide(key, sender, change)

    def withdraw(self, key: str, *, by: str = "bot") -> CardReceipt:
        """Closes a card, unless something has been sent for it. The receipt's state says which."""
        require_name("name in `by`", by)

        def store(tx: Transaction) -> CardReceipt:
            editor = CardEditor(tx, self._context, Caller(by, Mode.WAITING))
            card = editor.current(cards.lock(tx, [_require(tx, key).id])[0])
            card = history.lock_latest(editor, card) if card.amended_by else card
            return self._receipt(tx, stopping.close(editor, card) or card)

        self._look_before_closing(key, by=by)
        return self._store.write(store)

    def list(
        self,
        *,
        decider: str | None = None,
        state: str | Iterable[str] | None = None,
        after: str | None = None,
        limit: int = 100,
    ) -> Receipts:
        """Oldest first, with those that were delegated to `decider`. `after` is the last key of a page."""
        if decider is not None:
            require_name("decider", decider)
        if type(limit) is not int or not 1 <= limit <= MAX_LISTED:
            raise InvalidRequest(f"The limit must be from 1 to {MAX_LISTED}.")
        states = arguments.as_states(state)

        def read(tx: Transaction) -> Receipts:
            if decider and after is None and cards.other_spelling(tx, decider):
                log.warning(
                    "cards.list: there are open cards for that decider's name in another letter case."
                )
            start = 0 if after is None else _require(tx, after).id
            return receipts_of(
                tx, cards.page(tx, start, limit, person=decider, states=states), self._context.registry
            )

        return self._store.read(read)

    def _decide(
        self,
        key: str,
        sender: str,
        change: Callable[[CardEditor, StoredCard], Outcome],
        *,
        defer: bool = False,
    ) -> CardReceipt:
        """Stores what a person does to a card, and carries out the answer that then holds."""
        require_name("sender", sender)

        def store(tx: Transaction) -> Outcome:
            [card] = cards.lock(tx, [_require(tx, key).id])
            if not card.may_answer(sender):
                who = "decider or a delegate" if card.delegates else "decider"
                raise InvalidRequest(
                    f"Only the card's {who} can answer {key!r}. Nothing was stored.{_case_hint(card, sender)}"
                )
            editor = CardEditor(tx, self._context, Caller(sender, self._mode))
            return change(editor, editor.current(card))

        self._look_before_closing(key, by=sender, ask=not defer)
        card, remark = self._store.write(store)
        if not defer:
            runtime.run(carrying.carry_out(self._context, [card.id], by=sender, mode=self._mode))
        receipt = self.get(card.key)
        if not remark:
            return receipt
        remark = plain_line(voice_of_card(self._store.wording, card, None, self._context.registry)(remark))
        return receipt.model_copy(update={"text": f"{receipt.text} {remark}", "remark": remark})

    def _receipt(self, tx: Transaction, card: StoredCard) -> CardReceipt:
        return receipt_of(tx, card, self._context.registry)

    def _look_before_closing(self, key: str, *, by: str, ask: bool = True) -> None:
        card = self._store.read(lambda tx: history.latest(tx, _require(tx, key)))
        if card.operation_id or card.answer:
            runtime.run(recovery.look_before_closing(self._context, [card.id], by=by, ask=ask))


def differences(known: StoredCard, card: StoredCard) -> list[str]:
    compared = ("decider", "question", "options", "remind_every")
    differing = [name for name in compared if getattr(known, name) != getattr(card, name)]
    return differing + ["delegates"] * (set(known.delegates) != set(card.delegates))


def _require(tx: Transaction, key: str) -> StoredCard:
    require_key(key)
    if card := cards.find(tx, key):
        return card
    raise NotFound(f"No card has the key {key!r}. `trueup cards list` shows the keys.")


def _case_hint(card: StoredCard, name: str) -> str:
    alike = (each for each in (card.decider, *card.delegates) if each.casefold() == name.casefold())
    return next((f" {remarks.other_spelling(name, each)}" for each in alike), "")
