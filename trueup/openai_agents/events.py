"""Rewrites the events of one streamed response, so that each carries only checked text."""

import itertools
from typing import Any

from openai.types import responses

from trueup.openai_agents.messages import (
    Checking,
    is_final,
    is_json,
    new_message,
    texts_of,
    with_text,
    with_texts,
)
from trueup.streaming import ReplyStream

_ENDS = ("response.completed", "response.incomplete", "response.failed")


class _Message:
    def __init__(self, checking: Checking, item_id: str, index: int) -> None:
        self.checking, self.item_id, self.index = checking, item_id, index
        self.reply = ReplyStream(checking.turn)
        self.drafts: dict[int, str] = {}  # by the index of the part
        self.gone: dict[int, str] = {}
        self.ended = False

    @property
    def draft(self) -> str:
        return "".join(self.drafts.values())

    async def add(self, part: int, text: str) -> list[Any]:
        self.drafts[part] = self.drafts.get(part, "") + text
        self.gone.setdefault(part, "")
        if self.checking.structured:  # what is not JSON waits, since it may yet be the final output
            return self._release(self._rest()) if is_json(self.draft) else []
        return self._release(await self.reply.aadd(text))

    async def catch_up(self, texts: list[str]) -> list[Any]:
        """A model may give a whole text with no deltas before it."""
        whole, draft = "".join(texts), self.draft
        missed = whole[len(draft) :] if whole.startswith(draft) else ""
        return await self.add(max(self.drafts, default=0), missed) if missed else []

    async def end(self, *, final: bool) -> list[Any]:
        if self.checking.structured:
            if final or self.ended or is_json(self.draft):
                return self._release(self._rest()) if not self.ended else []
            self.ended = True
            return self._release(await self.reply.aadd(self.draft) + await self.reply.aend(receipts=False))
        return self._release(await self.reply.aend(receipts=final and self.checking.receipts))

    def _rest(self) -> str:
        return self.draft[sum(map(len, self.gone.values())) :]

    def _release(self, text: str) -> list[Any]:
        if not text:
            return []
        part = max(self.gone, default=0)
        self.gone[part] = self.gone.get(part, "") + text
        place = {"item_id": self.item_id, "output_index": self.index, "content_index": part}
        delta = {"type": "response.output_text.delta", "delta": text, "logprobs": [], "sequence_number": 0}
        return [responses.ResponseTextDeltaEvent.model_validate(place | delta)]


class CheckedEvents:
    """The events that close a text are held until it is known whether the receipts go at its end."""

    def __init__(self, checking: Checking) -> None:
        self._checking = checking
        self._messages: dict[int, _Message] = {}  # by the index of the item
        self._held: list[Any] = []
        self._done: list[Any] = []  # the items, which some servers leave out of the last event
        self._numbers = itertools.count()

    async def take(self, event: Any) -> list[Any]:
        """The events that may go now."""
        events = await self._end(event) if event.type in _ENDS else await self._step(event)
        return [each.model_copy(update={"sequence_number": next(self._numbers)}) for each in events]

    async def _step(self, event: Any) -> list[Any]:
        kind, item, part = event.type.removeprefix("response."), *_contents(event)
        if kind == "output_item.done":
            self._done.append(item)
        if kind == "output_text.delta" or (kind == "content_part.added" and part.type == "output_text"):
            message = self._message(event.item_id, event.output_index)
            before = await self._flush(but=message) if event.content_index not in message.drafts else []
            if kind == "content_part.added":
                await message.add(event.content_index, "")
                return [*before, event.model_copy(update={"part": with_text(part, "")})]
            return before + await message.add(event.content_index, event.delta)
        if kind == "output_item.done" and item.type == "message":
            message = self._message(item.id, event.output_index)
            self._held.append(event)
            events = await message.catch_up(texts_of(item))
            return events if self._checking.structured else events + await message.end(final=False)
        if kind == "output_text.done" or (kind == "content_part.done" and part.type == "output_text"):
            message = self._message(event.item_id, event.output_index)
            before = [text for n, text in message.drafts.items() if n < event.content_index]
            self._held.append(event)
            return await message.catch_up([*before, (part or event).text])
        if kind == "output_item.added" and item.type == "function_call":
            return [*await self._flush(), event]
        if kind == "output_item.added" and item.type == "message":
            self._message(item.id, event.output_index)
            event = event.model_copy(update={"item": with_texts(item, [])})
        elif response := getattr(event, "response", None):
            output = [with_texts(each, []) if texts_of(each) else each for each in response.output or ()]
            event = event.model_copy(update={"response": response.model_copy(update={"output": output})})
        if self._held and not kind.endswith("error"):
            self._held.append(event)
            return []
        return [event]

    async def _end(self, event: Any) -> list[Any]:
        output, events = list(event.response.output or self._done), []
        # Indexes in the last event may differ from those in the stream, but the order of messages does not.
        known = iter(list(self._messages.values()))
        placed = {
            n: next(known, None) or self._message(item.id, -1 - n)
            for n, item in enumerate(output)
            if item.type == "message"
        }
        for n, message in placed.items():
            message.index = message.index if message.index >= 0 else n
        control = getattr(event, "_agents_control", None)
        goes_on = control and (control.end_turn is False or control.checkpoint_reason or control.rejected)
        final = event.type == "response.completed" and not goes_on and is_final(output)
        spoken = [n for n in placed if texts_of(output[n])]
        for n in spoken:
            events += await placed[n].catch_up(texts_of(output[n]))
            events += await placed[n].end(final=final and n == spoken[-1])
            output[n] = with_texts(output[n], list(placed[n].gone.values()))
        events += self._let_go()
        if final and not spoken and (lines := await self._checking.receipts_alone(output)):
            events += _events_of(said := new_message(lines), len(output))
            output.append(said)
        return [
            *events,
            event.model_copy(update={"response": event.response.model_copy(update={"output": output})}),
        ]

    def _message(self, item_id: str, index: int) -> _Message:
        if index not in self._messages:
            self._messages[index] = _Message(self._checking, item_id, index)
        return self._messages[index]

    async def _flush(self, but: _Message | None = None) -> list[Any]:
        """More follows, so what is held does not end the reply."""
        closed = {event.output_index for event in self._held if event.type.endswith(".done")}
        ending = [each for n, each in self._messages.items() if n in closed and each is not but]
        return [event for each in ending for event in await each.end(final=False)] + self._let_go()

    def _let_go(self) -> list[Any]:
        held, self._held = self._held, []
        return list(map(self._rewritten, held))

    def _rewritten(self, event: Any) -> Any:
        item, part = _contents(event)
        if event.type == "response.output_item.done" and item.type == "message":
            gone = self._messages[event.output_index].gone
            return event.model_copy(update={"item": with_texts(item, list(gone.values()))})
        if event.type == "response.output_text.done":
            text = self._messages[event.output_index].gone.get(event.content_index, "")
            return event.model_copy(update={"text": text, "logprobs": []})
        if event.type == "response.content_part.done" and part.type == "output_text":
            text = self._messages[event.output_index].gone.get(event.content_index, "")
            return event.model_copy(update={"part": with_text(part, text)})
        return event


def _contents(event: Any) -> tuple[Any, Any]:
    return getattr(event, "item", None), getattr(event, "part", None)


def _events_of(message: Any, index: int) -> list[Any]:
    """A message of our own, as a model would stream it."""
    [part] = message.content
    item: dict[str, Any] = {"output_index": index, "sequence_number": 0}
    text = item | {"item_id": message.id, "content_index": 0}
    empty = message.model_copy(update={"content": [], "status": "in_progress"})
    return [
        responses.ResponseOutputItemAddedEvent(type="response.output_item.added", item=empty, **item),
        responses.ResponseContentPartAddedEvent(
            type="response.content_part.added", part=with_text(part, ""), **text
        ),
        responses.ResponseTextDeltaEvent(
            type="response.output_text.delta", delta=part.text, logprobs=[], **text
        ),
        responses.ResponseTextDoneEvent(
            type="response.output_text.done", text=part.text, logprobs=[], **text
        ),
        responses.ResponseContentPartDoneEvent(type="response.content_part.done", part=part, **text),
        responses.ResponseOutputItemDoneEvent(type="response.output_item.done", item=message, **item),
    ]
