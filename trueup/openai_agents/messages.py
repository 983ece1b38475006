"""Checks the messages of one response, and rebuilds them from the text that may go."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from agents.models.fake_id import FAKE_RESPONSES_ID
from openai.types.responses import ResponseOutputMessage, ResponseOutputText

from trueup.adapting import AgentTurn
from trueup.streaming import ReplyStream


@dataclass(frozen=True)
class Checking:
    turn: AgentTurn
    receipts: bool
    structured: bool  # the final message is data, which a dropped sentence or a receipt would corrupt

    async def whole(self, output: Sequence[Any], *, goes_on: bool) -> list[Any]:
        final, items = not goes_on and is_final(output), list(output)
        spoken = [n for n, item in enumerate(items) if texts_of(item)]
        for n in spoken:
            texts, last = texts_of(items[n]), final and n == spoken[-1]
            if self.structured and (last or is_json(texts[0])):
                continue
            reply = ReplyStream(self.turn)
            await reply.aadd(draft := "".join(texts))
            await reply.aend(receipts=last and self.receipts)
            if reply.text.startswith(draft):
                texts[-1] += reply.text[len(draft) :]
            else:
                texts = [reply.text]
            items[n] = with_texts(items[n], texts)
        if final and not spoken and (lines := await self.receipts_alone(output)):
            items.append(new_message(lines))
        return items

    async def receipts_alone(self, output: Sequence[Any]) -> str:
        """For a model that ends with nothing to say. After a hosted tool, the SDK asks it again."""
        silent = all(
            item.type == "reasoning" or (item.type == "message" and not item.content) for item in output
        )
        wanted = silent and self.receipts and not self.structured
        return await ReplyStream(self.turn).aend() if wanted else ""


def is_final(output: Sequence[Any]) -> bool:
    """Whether it leaves the SDK nothing to run. A hosted call has no `call_id`, or comes with its output."""
    answered = {getattr(item, "call_id", None) for item in output if item.type.endswith("_output")}
    called = {getattr(item, "call_id", None) for item in output if item.type.endswith("_call")}
    return called <= {None, *answered} and all(item.type != "mcp_approval_request" for item in output)


def is_json(text: str) -> bool:
    return text.lstrip().startswith("{")


def texts_of(item: Any) -> list[str]:
    parts = item.content or () if item.type == "message" else ()
    return [part.text for part in parts if part.type == "output_text"]


def with_texts(item: Any, texts: Sequence[str]) -> Any:
    """The message with these in its text parts, in order. The last part takes any that are left over."""
    left, count, content = list(texts), len(texts_of(item)), []
    for part in item.content or ():
        if part.type == "output_text":
            count -= 1
            taken = 1 if count else len(left)
            content.append(with_text(part, "".join(left[:taken])))
            del left[:taken]
        else:
            content.append(part)
    return item.model_copy(update={"content": content})


def with_text(part: Any, text: str) -> Any:
    """Log probabilities spell out the draft, so they go. A citation follows its words."""
    moved = (_moved(each, part.text, text) for each in part.annotations or ())
    changes = {"text": text, "annotations": [each for each in moved if each]}
    return part.model_copy(update=changes | ({"logprobs": []} if part.logprobs else {}))


def new_message(text: str) -> ResponseOutputMessage:
    """The SDK removes this id before it sends the history, since the API would not know a made-up one."""
    part = ResponseOutputText(type="output_text", text=text, annotations=[])
    return ResponseOutputMessage(
        id=FAKE_RESPONSES_ID, type="message", role="assistant", status="completed", content=[part]
    )


def _moved(annotation: Any, draft: str, text: str) -> Any:
    if not hasattr(annotation, "start_index") or text.startswith(draft[: annotation.end_index]):
        return annotation
    start = text.find(cited := draft[annotation.start_index : annotation.end_index])
    span = {"start_index": start, "end_index": start + len(cited)}
    return annotation.model_copy(update=span) if start >= 0 else None
