"""Cards, check-ins, and the replies to them."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field, WithJsonSchema

from ledger import Card, CardReceipt, Checkin, Reply
from ledger.cards.checkins import MAX_ITEMS
from ledger.language import Reading
from ledger.model.section import Interval
from trueup.cards import Kind
from worker.web.access import ANY_ROLE, BOT, TokenHolder
from worker.web.common import Aio, Name, RequestBody
from worker.web.paths import KEY, LAST_KEY

router = APIRouter(prefix="/v1", tags=["cards"])


class NewCard(Card):
    """A question for one person."""

    model_config = ConfigDict(defer_build=False)

    # Pydantic would describe it as an ISO 8601 duration.
    expires_in: Annotated[Interval, WithJsonSchema({"type": "string", "examples": ["3d"]})] | None = None


class Valid(BaseModel):
    valid: bool = True


class CardAnswer(RequestBody):
    kind: Kind
    value: str | None = Field(default=None, description="A date, a key of `people`, or a choice's label.")
    sender: Name
    conversation: Name | None = None
    defer: bool = False


class Withdrawal(RequestBody):
    by: Name | None = Field(default=None, description="It is recorded beside the token's name.")


class NewCheckin(RequestBody):
    decider: Name
    conversation: Name
    timezone: Name = "UTC"
    limit: int = Field(default=20, ge=1, le=MAX_ITEMS)


class ReplyText(RequestBody):
    checkin: Name | None = Field(default=None, description="If it is not threaded, give `conversation`.")
    text: str
    sender: Name
    sent_at: datetime | None = Field(default=None, strict=False)
    conversation: Name | None = None
    headers: dict[str, str] | None = Field(default=None, description="A mail's, to spot automatic replies.")


class NewReply(ReplyText):
    message_id: Name
    defer: bool = False


@router.post("/cards", dependencies=[BOT])
async def add_card(body: NewCard, ledger: Aio) -> CardReceipt:
    """Adding the same card again changes nothing, whatever has become of it."""
    return await ledger.cards.add(body)


@router.post("/card-checks", dependencies=[BOT])
async def validate_card(body: NewCard, ledger: Aio) -> Valid:
    """Refuses a card as adding it would, such as one that nobody can execute. It writes nothing."""
    await ledger.cards.validate(body)
    return Valid()


@router.get(f"/cards/{LAST_KEY}", dependencies=[ANY_ROLE])
async def get_card(key: str, ledger: Aio) -> CardReceipt:
    """The card as it stands."""
    return await ledger.cards.get(key)


@router.post(f"/cards/{KEY}/answer", dependencies=[BOT])
async def answer_card(key: str, body: CardAnswer, ledger: Aio) -> CardReceipt:
    """Stores an answer from the bot's own buttons, and carries it out. With `defer`, only stores it."""
    return await ledger.cards.answer(key, **dict(body))


@router.post(f"/cards/{KEY}/withdraw")
async def withdraw_card(
    key: str, caller: Annotated[TokenHolder, BOT], ledger: Aio, body: Withdrawal | None = None
) -> CardReceipt:
    """Closes a card in the token's name, unless something has been sent for it."""
    return await ledger.cards.withdraw(key, by=caller.signed(body.by if body else None))


@router.post("/checkins", dependencies=[BOT])
async def create_checkin(body: NewCheckin, ledger: Aio) -> Checkin:
    """Freezes a numbered list of the decider's oldest open cards. Send its `text`, and keep its `id`."""
    return await ledger.checkins.create(**dict(body))


@router.get("/checkins/{checkin}", dependencies=[ANY_ROLE])
async def get_checkin(checkin: str, ledger: Aio) -> Checkin:
    """The list as it was sent."""
    return await ledger.checkins.get(checkin)


@router.post("/replies/preview", dependencies=[BOT])
async def preview_reply(body: ReplyText, ledger: Aio) -> Reading:
    """How a reply would be read. It writes nothing."""
    return await ledger.checkins.preview(**dict(body))


@router.post("/replies", dependencies=[BOT])
async def reply_to_checkin(body: NewReply, ledger: Aio) -> Reply:
    """Stores the answers, carries them out, and says what became of each. A repeat does nothing more."""
    return await ledger.checkins.reply(**dict(body))
