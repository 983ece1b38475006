"""`ledger.cards`: adding, answering and withdrawing cards."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import Any, cast

from pydantic import ValidationError

from ledger.actions import runtime
from ledger.cards import answering, carrying, records, recovery
from ledger.cards.editor import CardEditor
from ledger.cards.transition import receipt_of
from ledger.model.callers import Caller, Mode
from ledger.model.cards import Card, StoredCard
from ledger.model.errors import InvalidRequest, KeyConflict, NotFound, list_problems
from ledger.operations.context import Context
from ledger.operations.request import parse_params, require_key, require_name
from ledger.receipts.cards import one_line
from ledger.store import Transaction, cards
from trueup.cards import Answer, CardReceipt, Kind, Option
from trueup.cleaning import Cleaner, clean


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
        if card.conversation is not None:
            require_name("conversation", card.conversation)
        options = tuple(self._as_stored(option) for option in card.options)
        return card.model_copy(update={"question": one_line(clean(card.question)), "options": options})

    def add(self, card: Card | Mapping[str, Any]) -> CardReceipt:
        """Adding the same card again changes nothing, whatever has become of it."""
        valid = self.validate(card)
        targets = records.targets_of(self._context, valid.options)
        shown = runtime.run(records.read(self._context, list(targets.values())))

        def store(tx: Transaction) -> CardReceipt:
            tx.lock(f"card/{valid.key}")
            if known := cards.find(tx, valid.key):
                if fields := differences(known, valid):
                    raise KeyConflict(valid.key, fields)
                return receipt_of(tx, known)
            if valid.expires_at and valid.expires_at <= tx.now:
                raise InvalidRequest("Bad card: expires_at: it is in the past.")
            expires_at = tx.now + valid.expires_in if valid.expires_in else valid.expires_at
            new = replace(StoredCard.of(valid, tx.now), written=shown, shown=shown, expires_at=expires_at)
            editor = CardEditor(tx, self._context, Caller("bot", Mode.WAITING))
            return receipt_of(tx, editor.open(new, notify=False))

        return self._store.write(store)

    def get(self, key: str) -> CardReceipt:
        return self._store.read(lambda tx: receipt_of(tx, _require(tx, key)))

    def answer(
        self,
        key: str,
        kind: str,
        value: date | str | None = None,
        *,
        sender: str,
        conversation: str | None = None,
        defer: bool = False,
    ) -> CardReceipt:
        """Stores an answer from the bot's own buttons, and carries it out. With `defer`, only stores it.

        A second answer changes nothing, except that a "no" stops what has not been sent. The receipt's
        `answer` is the one that holds.
        """
        require_name("sender", sender)
        if conversation is not None:
            require_name("conversation", conversation)
        answer = Answer(cast(Kind, kind), _as_date(value) if kind == "reschedule" else value)

        def store(tx: Transaction) -> StoredCard:
            [card] = cards.lock(tx, [_require(tx, key).id])
            if sender != card.decider:
                raise InvalidRequest(f"Only the card's decider can answer {key!r}. Nothing was stored.")
            card.require_option(answer)
            editor = CardEditor(tx, self._context, Caller(sender, self._mode))
            return answering.take_answer(
                editor,
                editor.current(card),
                answer,
                corrected=False,
                shown=card.shown,
                words=None,
                conversation=conversation,
            )[0]

        self._look_before_closing(key, by=sender, ask=not defer)
        card = self._store.write(store)
        if not defer:
            runtime.run(carrying.carry_out(self._context, [card.id], by=sender, mode=self._mode))
        return self.get(key)

    def withdraw(self, key: str, *, by: str = "bot") -> CardReceipt:
        """Closes a card, unless something has been sent for it. The receipt's state says which."""
        require_name("name in `by`", by)

        def store(tx: Transaction) -> CardReceipt:
            editor = CardEditor(tx, self._context, Caller(by, Mode.WAITING))
            card = editor.current(cards.lock(tx, [_require(tx, key).id])[0])
            return receipt_of(tx, editor.withdraw(card) if editor.can_stop(card) else card)

        self._look_before_closing(key, by=by)
        return self._store.write(store)

    def _look_before_closing(self, key: str, *, by: str, ask: bool = True) -> None:
        if (card := self._store.read(_require, key)).operation_id or card.answer:
            runtime.run(recovery.look_before_closing(self._context, [card.id], by=by, ask=ask))

    def _as_stored(self, option: Option) -> Option:
        filled = records.filled_by_answer(self._context, option)
        if filled in option.params:
            raise InvalidRequest(f"Bad card: the answer fills `{filled}`, so the option's params must not.")
        cleaner = Cleaner()
        cleaner.json([option.label, option.people])
        if cleaner.changed:
            raise InvalidRequest("Bad card: a label or a name holds NUL or broken text.")
        if option.action is None:
            return option
        _, params = parse_params(
            self._context.registry, option.action, records.params_for(self._context, option)
        )
        return option.model_copy(update={"params": {name: v for name, v in params.items() if name != filled}})


def differences(known: StoredCard, card: Card | StoredCard) -> list[str]:
    return [
        name for name in ("decider", "question", "options") if getattr(known, name) != getattr(card, name)
    ]


def _require(tx: Transaction, key: str) -> StoredCard:
    require_key(key)
    if card := cards.find(tx, key):
        return card
    raise NotFound(f"No card has the key {key!r}. `trueup cards list` shows the keys.")


def _as_date(value: object) -> date:
    try:
        return date.fromisoformat(str(value))
    except ValueError:
        raise InvalidRequest("The value of a reschedule is a date, as in 2026-10-16.") from None
