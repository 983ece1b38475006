"""Which turn a run belongs to. Pydantic AI's messages have no ids, so each response carries a note of ours.

The note is in the response's `metadata`, which is saved with the history and never sent to the model.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic_ai import ModelMessage, ModelRequest, ModelResponse, RunContext, ToolReturnPart, UserPromptPart

from trueup.adapting import fingerprint


@dataclass
class Pass:
    """One pass of the model over a message. It lasts through pauses, while `run_id` changes with each."""

    message_id: str
    text: str
    run: str | None = None

    def see(self, response: ModelResponse) -> None:
        if self.run is None and (calls := response.tool_calls):
            self.run = fingerprint(calls[0].tool_call_id, calls[0].tool_name, calls[0].args_as_dict())


def note_of(message: ModelMessage | None) -> dict[str, Any]:
    return dict(((message and message.metadata) or {}).get("trueup", {}))


def add_note(message: ModelMessage, **more: object) -> None:
    """Makes new dicts, since the old ones may be shared with the history that the caller holds."""
    message.metadata = (message.metadata or {}) | {"trueup": note_of(message) | more}


def last_response(messages: Sequence[ModelMessage]) -> ModelResponse | None:
    return next((each for each in reversed(messages) if isinstance(each, ModelResponse)), None)


def waiting_calls(messages: Sequence[ModelMessage]) -> dict[str, dict[str, Any]]:
    """The calls of the last response that have paused, by their ids."""
    for message in reversed(messages):
        if "waiting" in (note := note_of(message)) or isinstance(message, ModelResponse):
            return dict(note.get("waiting", {}))
    return {}


def note_waiting(ctx: RunContext[Any], call_id: str, wait: dict[str, Any]) -> None:
    """A conversation store only appends, so a call that pauses a second time is noted on a new message."""
    waiting = waiting_calls(ctx.messages) | {call_id: wait}
    if not ctx.messages or ctx.messages[-1].run_id != ctx.run_id:
        ctx.messages.append(ModelRequest([], run_id=ctx.run_id, conversation_id=ctx.conversation_id))
    add_note(ctx.messages[-1], waiting=waiting)


def is_from_person(message: ModelMessage) -> bool:
    """A prompt beside a tool's result is that tool's `ToolReturn.content`."""
    kinds = [
        isinstance(p, UserPromptPart) for p in message.parts if isinstance(p, UserPromptPart | ToolReturnPart)
    ]
    return bool(kinds) and all(kinds)


def new_pass(messages: Sequence[ModelMessage], conversation: str | None) -> Pass:
    """For the last message. The same words in answer to the same response are the same message."""
    prompts = [part for part in messages[-1].parts if isinstance(part, UserPromptPart)] if messages else []
    if not prompts:
        return Pass(fingerprint([(each.run_id, each.timestamp) for each in messages[-1:]]), "")
    text, before = "\n".join(_words(prompts)), last_response(messages)
    # Examples that start every run are no part of the conversation, and say nothing of when this was sent.
    answers = before and note_of(before) and before.conversation_id == conversation
    when = before.timestamp if before and answers else prompts[-1].timestamp
    return Pass(fingerprint(when.timestamp(), [_content(each) for each in prompts]), text)


def resumed_pass(messages: Sequence[ModelMessage], conversation: str | None) -> Pass:
    start = max((n + 1 for n, each in enumerate(messages) if is_from_person(each)), default=0)
    found = new_pass(messages[:start], conversation)
    if "message_id" in (note := note_of(last_response(messages))):
        return Pass(note["message_id"], found.text, note["run"])
    for message in messages[start:]:
        if isinstance(message, ModelResponse):
            found.see(message)
    return found


def _words(prompts: Iterable[UserPromptPart]) -> Iterable[str]:
    for prompt in prompts:
        for item in [prompt.content] if isinstance(prompt.content, str) else prompt.content:
            if isinstance(text := getattr(item, "content", item), str):
                yield text


def _content(prompt: UserPromptPart) -> list[object]:
    """A file counts by its identifier, which Pydantic AI derives from its bytes or its address."""
    files = (
        []
        if isinstance(prompt.content, str)
        else [getattr(each, "identifier", None) for each in prompt.content]
    )
    return [*_words([prompt]), *filter(None, files)]
