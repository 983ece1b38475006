"""Checks the text of a model's message, whole or chunk by chunk, and keeps all else that it holds."""

from collections.abc import Iterator
from typing import Any

from langchain_core.messages import AIMessage, AIMessageChunk
from langchain_core.outputs import ChatGenerationChunk

from trueup.adapting import AgentTurn
from trueup.langchain.turns import STAMP, Options, TurnIds
from trueup.streaming import ReplyStream

Content = str | list[str | dict[Any, Any]]


class Reply:
    def __init__(self, options: Options, ids: TurnIds) -> None:
        self.turn, self._ids = options.open(AgentTurn, ids), ids
        self._stream = ReplyStream(self.turn)
        self._id: str | None = None
        self._calls_tools = False
        self._text_block: dict[str, Any] | None = None  # where the last sentence and the receipts go

    def whole(self, message: AIMessage, *, structured: bool = False) -> AIMessage:
        """A `structured` answer is JSON. To drop a sentence or add a line would break it."""
        content, calls_tools = message.content, bool(message.tool_calls)
        if calls_tools or not structured:
            checked = self._stream.add(_text_in(content))
            checked += self._stream.end(receipts=self._ids.replies and not calls_tools)
            content = _with_text(content, checked)
        elif self._ids.replies:
            self.turn.finish()
        metadata = message.response_metadata | {STAMP: self._ids.stamp}
        return message.model_copy(update={"content": content, "response_metadata": metadata})

    def add(self, chunk: AIMessage) -> ChatGenerationChunk:
        return self._pass_on(as_chunk(chunk), self._stream.add(_text_in(chunk.content)))

    async def aadd(self, chunk: AIMessage) -> ChatGenerationChunk:
        return self._pass_on(as_chunk(chunk), await self._stream.aadd(_text_in(chunk.content)))

    def end(self) -> ChatGenerationChunk:
        rest = self._stream.end(receipts=self._ids.replies and not self._calls_tools)
        content: Content = [self._text_block | {"text": rest}] if rest and self._text_block else rest
        metadata = {STAMP: self._ids.stamp}
        return ChatGenerationChunk(
            message=AIMessageChunk(
                content=content, id=self._id, chunk_position="last", response_metadata=metadata
            )
        )

    def _pass_on(self, chunk: AIMessageChunk, checked: str) -> ChatGenerationChunk:
        self._id = self._id or chunk.id
        self._calls_tools |= bool(chunk.tool_call_chunks)
        content = checked if isinstance(chunk.content, str) else list(self._blocks(chunk.content, checked))
        update = {"content": content, "chunk_position": None, "id": self._id}
        return ChatGenerationChunk(message=chunk.model_copy(update=update))

    def _blocks(self, blocks: list[str | dict[Any, Any]], checked: str) -> Iterator[dict[str, Any]]:
        for block in map(_as_block, blocks):
            if _is_text(block):
                self._text_block = {name: block[name] for name in ("type", "index") if name in block}
                block["text"], checked = checked, ""
            # Providers refuse empty text in the history. A block that brings citations or an id must stay.
            if not _is_text(block) or block["text"] or block.keys() - {"type", "index", "text"}:
                yield block


def as_chunk(message: AIMessage) -> AIMessageChunk:
    """A model that cannot stream gives its message whole."""
    if isinstance(message, AIMessageChunk):
        return message
    return AIMessageChunk(**{name: value for name, value in message if name != "type"})


def _as_block(block: str | dict[str, Any]) -> dict[str, Any]:
    return {"type": "text", "text": block} if isinstance(block, str) else dict(block)


def _is_text(block: str | dict[str, Any]) -> bool:
    return isinstance(block, str) or block.get("type") == "text"


def _text_in(content: Content) -> str:
    blocks = [content] if isinstance(content, str) else filter(_is_text, content)
    return "".join(block if isinstance(block, str) else block.get("text") or "" for block in blocks)


def _with_text(content: Content, checked: str) -> Content:
    """While nothing is dropped, each block keeps its own text, and so its citations."""
    if isinstance(content, str):
        return checked
    blocks: list[Any] = list(map(_as_block, content))
    texts, draft = list(filter(_is_text, blocks)), _text_in(content)
    if not texts:
        return [*blocks, {"type": "text", "text": checked}] if checked else blocks
    if checked.startswith(draft):
        texts[-1]["text"] = texts[-1].get("text", "") + checked.removeprefix(draft)
    else:
        for block in texts:
            block["text"] = checked if block is texts[0] else ""
    return [block for block in blocks if not _is_text(block) or block.get("text")]
