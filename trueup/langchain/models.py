"""A chat model that stands in for the bot's own, and gives only checked text.

Every kind of stream and event feed is fed by callbacks. They see this model, and never the one inside it.
"""

import contextlib
from collections.abc import AsyncIterator, Iterator, Sequence
from contextvars import ContextVar
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, SystemMessage
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult
from langchain_core.runnables import Runnable, RunnableBinding, ensure_config
from langchain_core.runnables.config import var_child_runnable_config
from langchain_core.tracers.context import _configure_hooks, tracing_v2_callback_var
from langsmith import tracing_context
from pydantic import Field

from trueup.errors import InvalidRequest
from trueup.langchain.replies import Reply, as_chunk
from trueup.langchain.turns import Options, TurnIds, find_turn
from trueup.threads import in_thread

_CARRIED_OVER = ("name", "tags", "metadata", "callbacks", "profile")


class CheckedModel(BaseChatModel):
    model: Any = Field(exclude=True, repr=False)
    options: Any = Field(exclude=True, repr=False)
    ids: Any = Field(default=None, exclude=True, repr=False)  # without them, they are read from the prompt
    structured: bool = False
    streaming: bool = False  # `BaseChatModel` reads it, if it was set

    @property
    def _llm_type(self) -> str:
        return str(getattr(self.model, "_llm_type", "checked"))

    def _get_ls_params(self, stop: list[str] | None = None, **kwargs: Any) -> Any:
        return getattr(self.model, "_get_ls_params", super()._get_ls_params)(stop=stop, **kwargs)

    def bind_tools(self, tools: Sequence[Any], **kwargs: Any) -> "CheckedModel":
        return self.model_copy(update={"model": self.model.bind_tools(tools, **kwargs)})

    def _generate(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **kwargs: Any
    ) -> ChatResult:
        reply, prompt = self._begin(messages)
        with _unobserved():
            draft = self.model.invoke(prompt, stop=stop, **kwargs)
        return self._check(reply, draft, kwargs)

    async def _agenerate(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **kwargs: Any
    ) -> ChatResult:
        reply, prompt = await in_thread(self._begin, messages)
        with _unobserved():
            draft = await self.model.ainvoke(prompt, stop=stop, **kwargs)
        return await in_thread(self._check, reply, draft, kwargs)

    def _stream(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **kwargs: Any
    ) -> Iterator[ChatGenerationChunk]:
        if self._is_structured(kwargs):
            yield _in_one_chunk(self._generate(messages, stop, **kwargs))
            return
        reply, prompt = self._begin(messages)
        chunks = self.model.stream(prompt, stop=stop, **kwargs)
        while True:
            with _unobserved():
                chunk = next(chunks, None)
            if chunk is None:
                break
            yield reply.add(_require_message(chunk))
        yield reply.end()

    async def _astream(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **kwargs: Any
    ) -> AsyncIterator[ChatGenerationChunk]:
        if self._is_structured(kwargs):
            yield _in_one_chunk(await self._agenerate(messages, stop, **kwargs))
            return
        reply, prompt = await in_thread(self._begin, messages)
        chunks = self.model.astream(prompt, stop=stop, **kwargs)
        while True:
            with _unobserved():
                chunk = await anext(chunks, None)
            if chunk is None:
                break
            yield await reply.aadd(_require_message(chunk))
        yield await in_thread(reply.end)

    def _begin(self, messages: list[BaseMessage]) -> tuple[Reply, list[BaseMessage]]:
        reply = Reply(self.options, self.ids or find_turn(messages))
        return reply, _with_digest(messages, reply.turn.digest())

    def _check(self, reply: Reply, draft: object, kwargs: dict[str, Any]) -> ChatResult:
        message = reply.whole(_require_message(draft), structured=self._is_structured(kwargs))
        return ChatResult(generations=[ChatGeneration(message=message)])

    def _is_structured(self, kwargs: dict[str, Any]) -> bool:
        settings = (kwargs, getattr(self.model, "kwargs", None), getattr(self.model, "model_kwargs", None))
        return self.structured or any(isinstance(each, dict) and asks_for_json(each) for each in settings)


def checked(
    model: Runnable[Any, Any], options: Options, ids: TurnIds | None = None, *, structured: bool = False
) -> Runnable[Any, AIMessage]:
    """The model's own callbacks and tags move to the outside, where the text has been checked."""
    binding = model if isinstance(model, RunnableBinding) else None
    inner = binding.bound if binding else model
    own = (
        {name: getattr(inner, name, None) for name in _CARRIED_OVER}
        if isinstance(inner, BaseChatModel)
        else {}
    )
    if isinstance(inner, BaseChatModel) and inner.callbacks:
        inner = inner.model_copy(update={"callbacks": None})
    if getattr(inner, "streaming", None) is True:
        own["streaming"] = True
    config = binding.config if binding else {}
    if binding:
        inner = binding.model_copy(update={"bound": inner, "config": config | {"callbacks": None}})
    outer = CheckedModel(model=inner, options=options, ids=ids, structured=structured, cache=False, **own)
    return outer.with_config(config) if config else outer


def asks_for_json(settings: dict[str, Any]) -> bool:
    return settings.get("response_format") not in (None, {"type": "text"})


@contextlib.contextmanager
def without_callbacks() -> Iterator[None]:
    """An empty list in a call's config is not enough: a binding merges the inherited ones back in."""
    token = var_child_runnable_config.set(ensure_config() | {"callbacks": None})
    try:
        yield
    finally:
        var_child_runnable_config.reset(token)


@contextlib.contextmanager
def _unobserved() -> Iterator[None]:
    """Tracers and usage counters also attach through the context, and would count the tokens twice."""
    with contextlib.ExitStack() as stack:
        stack.enter_context(without_callbacks())
        stack.enter_context(tracing_context(enabled=False))
        variables: list[ContextVar[Any]] = [tracing_v2_callback_var, *(hook[0] for hook in _configure_hooks)]
        for variable in variables:
            stack.callback(variable.reset, variable.set(None))
        yield


def _with_digest(messages: list[BaseMessage], digest: str) -> list[BaseMessage]:
    """Some providers take one system message only."""
    if not digest:
        return messages
    if not (messages and isinstance(system := messages[0], SystemMessage)):
        return [SystemMessage(digest), *messages]
    given = system.content
    content = f"{given}\n\n{digest}" if isinstance(given, str) else [*given, {"type": "text", "text": digest}]
    return [system.model_copy(update={"content": content}), *messages[1:]]


def _require_message(answer: object) -> AIMessage:
    if not isinstance(answer, AIMessage):
        raise InvalidRequest("`checked` takes a chat model. Put a parser after it, and not inside it.")
    return answer


def _in_one_chunk(result: ChatResult) -> ChatGenerationChunk:
    return ChatGenerationChunk(message=as_chunk(_require_message(result.generations[0].message)))
