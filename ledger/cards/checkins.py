"""`ledger.checkins`: numbered lists of a person's open cards, and the replies to them."""

import re
from collections.abc import Mapping
from datetime import datetime
from zoneinfo import ZoneInfo

from ledger.actions import runtime
from ledger.cards import carrying, records, recovery, replying, routing
from ledger.cards.editor import CardEditor
from ledger.cards.listing import write_checkin
from ledger.cards.routing import Message, Routed
from ledger.language import Reading
from ledger.model.callers import Caller, Mode
from ledger.model.cards import CardState
from ledger.model.checkins import Entry, StoredCheckin, new_code
from ledger.model.errors import InvalidRequest
from ledger.model.operation import Json
from ledger.operations.context import Context
from ledger.operations.request import require_name
from ledger.store import Transaction, cards, checkins
from trueup.cards import Checkin, Reply
from trueup.cleaning import clean

MAX_ITEMS = 99
MAX_REPLY_BYTES = 100_000

# RFC 3834, and the headers that mail servers used before it.
_AUTOMATIC = {
    "auto-submitted": r"(?!no\b)",
    "precedence": r"bulk|junk|auto_reply",
    "x-autoreply": "",
    "x-autorespond": "",
}


class Checkins:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store

    def create(self, *, decider: str, conversation: str, timezone: str = "UTC", limit: int = 20) -> Checkin:
        """Freezes a numbered list of the decider's oldest open cards. Send its `text`, and keep its `id`."""
        require_name("decider", decider)
        require_name("conversation", conversation)
        _require_zone(timezone)
        if not isinstance(limit, int) or not 1 <= limit <= MAX_ITEMS:
            raise InvalidRequest(f"The limit must be from 1 to {MAX_ITEMS}.")
        context = self._context
        waiting, _ = self._store.read(cards.open_for, decider, limit)
        targets = records.targets_of(context, (option for card in waiting for option in card.options))
        fresh = runtime.run(records.read(context, list(targets.values())))

        def freeze(tx: Transaction) -> Checkin:
            listed, total = cards.open_for(tx, decider, limit)
            entries = []
            for number, card in enumerate(listed, 1):
                own = {
                    name: fresh[name] for name in records.targets_of(context, card.options) if name in fresh
                }
                entries.append(Entry(number, card.id, card.shown | own))
            new = StoredCheckin(
                decider=decider,
                conversation=conversation,
                timezone=timezone,
                date_order=context.settings.cards.date_order,
                entries=tuple(entries),
                created_at=tx.now,
                code=new_code(context.random()),
            )
            by_id = {card.id: card for card in listed}
            return replying.checkin_of(
                tx, checkins.insert(tx, new, lambda c: write_checkin(context, c, by_id, total))
            )

        return self._store.write(freeze)

    def get(self, checkin: str) -> Checkin:
        return self._store.read(lambda tx: replying.checkin_of(tx, routing.require_checkin(tx, checkin)))

    def preview(
        self,
        checkin: str | None,
        text: str,
        *,
        sender: str,
        sent_at: datetime | None = None,
        conversation: str | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Reading:
        """How `reply` would read the text. It writes nothing."""
        message = _message(text, sender, sent_at, headers)
        return routing.route(self._context, self._thread(checkin), conversation, message).reading

    def reply(
        self,
        checkin: str | None,
        text: str,
        *,
        sender: str,
        message_id: str,
        sent_at: datetime | None = None,
        conversation: str | None = None,
        headers: Mapping[str, str] | None = None,
        defer: bool = False,
    ) -> Reply:
        """Stores the answers, carries them out, and says what became of each. With `defer`, only stores.

        For a message that is not threaded to a check-in, pass None and the `conversation`.
        """
        message = _message(text, sender, sent_at, headers)
        require_name("message id", message_id)
        if checkin is None:
            require_name("conversation of a reply that names no check-in", conversation)
        thread = self._thread(checkin)
        place = thread.conversation if thread else conversation or ""
        routed = routing.route(self._context, thread, conversation, message)
        started = [
            n for n in routed.mentioned.values() if routed.cards[n].operation_id or routed.cards[n].answer
        ]
        if started:
            runtime.run(recovery.look_before_closing(self._context, started, by=sender, ask=not defer))
        if routed.lowered and not defer:
            runtime.run(recovery.look_before_replacing(self._context, routed.lowered, by=sender))
        response = self._store.write(self._record, place, message_id, message, routed)
        if not defer and response["root"]:
            runtime.run(carrying.carry_out(self._context, response["answered"], by=sender))
        return self._store.write(self._respond, place, message_id)

    def _thread(self, checkin: str | None) -> StoredCheckin | None:
        return None if checkin is None else self._store.read(routing.require_checkin, checkin)

    def _record(self, tx: Transaction, place: str, message_id: str, message: Message, routed: Routed) -> Json:
        tx.lock(f"reply/{place}")
        if response := checkins.response_to(tx, place, message_id):
            return response
        response = replying.Recorder(
            CardEditor(tx, self._context, Caller(message.sender, Mode.WAITING)), routed, message
        ).record()
        listed = cards.get(tx, [line["card"] for line in response["lines"]])
        answered = [card.id for card in listed if card.state in (CardState.ANSWERED, CardState.EXECUTING)]
        response |= {"root": routed.root and routed.root.id, "answered": answered}
        checkins.add_reply(
            tx,
            conversation=place,
            message_id=message_id,
            sender=message.sender,
            text=clean(message.text),
            response=response,
        )
        return response

    def _respond(self, tx: Transaction, place: str, message_id: str) -> Reply:
        tx.lock(f"reply/{place}")
        response = checkins.response_to(tx, place, message_id) or {}
        if root := checkins.get(tx, response["root"]):
            response = replying.add_new_questions(tx, self._context, root, response)
            checkins.set_response(tx, place, message_id, response)
        return replying.draw(tx, response)


def _message(text: object, sender: str, sent_at: object, headers: Mapping[str, str] | None) -> Message:
    require_name("sender", sender)
    if not isinstance(text, str):
        raise InvalidRequest("The reply must be text.")
    if len(text) > MAX_REPLY_BYTES or len(text.encode(errors="replace")) > MAX_REPLY_BYTES:
        raise InvalidRequest("The reply is over 100 kB, and was not read. Ask for the answers alone.")
    if sent_at is not None and not (isinstance(sent_at, datetime) and 1970 <= sent_at.year < 9000):
        raise InvalidRequest(
            "`sent_at` must be a datetime. One with no zone is taken to be in the decider's."
        )
    automatic = any(
        name.lower() in _AUTOMATIC and re.match(_AUTOMATIC[name.lower()], str(value).strip().lower())
        for name, value in (headers or {}).items()
    )
    return Message(text, sender, sent_at, automatic)


def _require_zone(timezone: str) -> None:
    try:
        ZoneInfo(timezone)
    except (KeyError, ValueError, TypeError, OSError):
        raise InvalidRequest(f"There is no time zone {timezone!r}. Write it as in 'Europe/London'.") from None
