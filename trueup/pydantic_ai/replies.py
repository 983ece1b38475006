"""Checks the text where it leaves the model. That feeds the history, and every way to run an agent."""

from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import datetime
from itertools import chain, pairwise
from typing import Any

from pydantic_ai import (
    FinalResultEvent,
    InstructionPart,
    ModelMessage,
    ModelResponse,
    ModelResponsePart,
    ModelResponseStreamEvent,
    ModelSettings,
    PartDeltaEvent,
    PartStartEvent,
    RequestUsage,
    RunContext,
    TextPart,
    TextPartDelta,
    ThinkingPart,
    ToolCallPart,
)
from pydantic_ai.models import CompletedStreamedResponse, Model, ModelRequestParameters, StreamedResponse
from pydantic_ai.models.wrapper import WrapperModel

from trueup.adapting import AgentTurn
from trueup.pydantic_ai.history import Pass, add_note
from trueup.streaming import ReplyStream
from trueup.threads import in_thread


class CheckedModel(WrapperModel):
    def __init__(self, wrapped: Model, turn: AgentTurn, current: Pass) -> None:
        super().__init__(wrapped)
        self._turn, self._pass = turn, current

    async def request(
        self,
        messages: list[ModelMessage],
        model_settings: ModelSettings | None,
        model_request_parameters: ModelRequestParameters,
    ) -> ModelResponse:
        parameters = await self._with_digest(model_request_parameters)
        response = await self.wrapped.request(messages, model_settings, parameters)
        whole = CompletedStreamedResponse(response, model_request_parameters=parameters)
        checked = CheckedStream(whole, self._turn, self._pass)
        async for _ in checked:
            pass
        return checked.get()

    @asynccontextmanager
    async def request_stream(
        self,
        messages: list[ModelMessage],
        model_settings: ModelSettings | None,
        model_request_parameters: ModelRequestParameters,
        run_context: RunContext[Any] | None = None,
    ) -> AsyncGenerator[StreamedResponse]:
        parameters = await self._with_digest(model_request_parameters)
        async with self.wrapped.request_stream(messages, model_settings, parameters, run_context) as stream:
            yield CheckedStream(stream, self._turn, self._pass)

    async def _with_digest(self, parameters: ModelRequestParameters) -> ModelRequestParameters:
        """Instructions from a hook are saved in the history. These are not."""
        if not (digest := await in_thread(self._turn.digest)):
            return parameters
        parts = [*(parameters.instruction_parts or ()), InstructionPart(digest, dynamic=True)]
        return replace(parameters, instruction_parts=parts)


class CheckedStream(StreamedResponse):
    """Text parts that follow one another become one, since a sentence may run across them."""

    def __init__(self, raw: StreamedResponse, turn: AgentTurn, current: Pass) -> None:
        super().__init__(raw.model_request_parameters)
        self._raw, self._pass, self._reply = raw, current, ReplyStream(turn)
        self._is_json: bool | None = None if self.model_request_parameters.output_object else False
        self._calls_tools = False
        self._indexes: dict[int, int] = {}  # ours by the model's, for the parts that are not text
        self._lengths: dict[int, int] = {}  # of the model's text parts, so far
        self._covers: list[int] = []  # for each of our texts, how many of the model's had begun by its end
        self._in_text = False

    def __aiter__(self) -> AsyncIterator[ModelResponseStreamEvent]:
        if self._event_iterator is None:
            self._event_iterator = self._without_false_end(super().__aiter__())
        return self._event_iterator

    async def _without_false_end(
        self, events: AsyncIterator[ModelResponseStreamEvent]
    ) -> AsyncIterator[ModelResponseStreamEvent]:
        """`run_stream` would take text before a call for the reply, and run the tool with no receipt."""
        async for event in events:
            if isinstance(event, FinalResultEvent) and self._calls_tools and self._in_text:
                self.final_result_event = None
            else:
                yield event

    async def _get_event_iterator(self) -> AsyncIterator[ModelResponseStreamEvent]:
        async for event in self._raw_events():
            if isinstance(event, PartStartEvent) and isinstance(event.part, TextPart):
                new = event.part.content[self._lengths.setdefault(event.index, 0) :]  # a part may start twice
                events = self._text(await self._check(event.index, new))
            elif isinstance(event, PartDeltaEvent) and isinstance(event.delta, TextPartDelta):
                events = self._text(await self._check(event.index, event.delta.content_delta))
            elif isinstance(event, PartStartEvent):
                self._calls_tools |= self._is_function(event.part)
                inside_sentence = isinstance(event.part, ThinkingPart) or event.index in self._indexes
                rest = "" if inside_sentence else await self._reply.aend(receipts=False)
                events = chain(self._text(rest), self._other(event))
            else:
                events = self._other(event) if isinstance(event, PartDeltaEvent) else iter(())
            for each in events:
                yield each
        if not (self.cancelled or self._is_json):
            for each in self._text(await self._reply.aend(receipts=self._is_reply())):
                yield each

    async def _raw_events(self) -> AsyncIterator[ModelResponseStreamEvent]:
        """A response that was complete from the start gives no events."""
        async for event in self._raw:
            yield event
        if not (self._lengths or self._indexes):
            for index, part in enumerate(self._raw.get().parts):
                yield PartStartEvent(index=index, part=part)

    async def _check(self, index: int, text: str) -> str:
        self._lengths[index] += len(text)
        if self._is_json is None and text.strip():
            self._is_json = text.lstrip().startswith(("{", "[", "`"))
        return text if self._is_json else await self._reply.aadd(text)

    def _text(self, text: str) -> Iterator[ModelResponseStreamEvent]:
        if text:
            if not self._in_text:
                self._covers.append(0)
            self._in_text, self._covers[-1] = True, len(self._lengths)
            yield from self._parts_manager.handle_text_delta(
                vendor_part_id=("text", len(self._covers)), content=text
            )

    def _other(self, event: PartStartEvent | PartDeltaEvent) -> Iterator[ModelResponseStreamEvent]:
        if event.index not in self._indexes:
            self._in_text, self._indexes[event.index] = False, len(self._indexes) + len(self._covers)
        event = replace(event, index=self._indexes[event.index])
        self._parts_manager.apply_event(event)
        yield event

    def _is_function(self, part: ModelResponsePart) -> bool:
        tools = self.model_request_parameters.function_tools
        return isinstance(part, ToolCallPart) and any(t.name == part.tool_name and not t.defer for t in tools)

    def _is_reply(self) -> bool:
        parameters, raw = self.model_request_parameters, self._raw.get()
        is_prose = parameters.allow_text_output and not parameters.output_object
        return is_prose and not raw.tool_calls and raw.state != "suspended"

    def get(self) -> ModelResponse:
        raw = self._raw.get()
        texts = [part for part in raw.parts if isinstance(part, TextPart)]
        sources = (texts[start:end] for start, end in pairwise([0, *self._covers]))
        others = (part for part in raw.parts if not isinstance(part, TextPart))
        parts = [
            _with_details(part.content, next(sources)) if isinstance(part, TextPart) else next(others, part)
            for part in self._parts_manager.get_parts()
        ]
        response = replace(raw, parts=[*parts, *others] if self._finished else parts)
        if raw.state == "complete" and not self._finished:
            response.state = "interrupted" if self.cancelled else "incomplete"
        if self.failed_attempts:
            response.failed_attempts = [*self.failed_attempts, *(raw.failed_attempts or ())]
        if self._finished:
            self._pass.see(response)
        add_note(response, message_id=self._pass.message_id, run=self._pass.run)
        return response

    async def close_stream(self) -> None:
        self._cancelled = True  # the agent closes a stream without calling `cancel`
        await self._raw.cancel()

    def get_stream_cancel_errors(self) -> tuple[type[BaseException], ...]:
        return self._raw.get_stream_cancel_errors()

    def _response_without_parts(self) -> ModelResponse:
        return self._raw._response_without_parts()

    @property
    def usage(self) -> RequestUsage:
        return self._raw.usage

    @property
    def model_name(self) -> str:
        return self._raw.model_name

    @property
    def provider_name(self) -> str | None:
        return self._raw.provider_name

    @property
    def provider_url(self) -> str | None:
        return self._raw.provider_url

    @property
    def timestamp(self) -> datetime:
        return self._raw.timestamp


def _with_details(text: str, sources: list[TextPart]) -> TextPart:
    """Keeps the provider's id and signature. A citation keeps its place only where the text has not moved."""
    citations = [
        citation if text.startswith(source.content.rstrip()) else replace(citation, anchor=None)
        for source in sources
        for citation in source.citations or ()
    ]
    return replace(sources[0], content=text, citations=citations or None) if sources else TextPart(text)
