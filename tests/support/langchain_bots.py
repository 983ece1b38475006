"""A scripted chat model that streams, and the same bot as an agent and as a hand-built graph."""

import asyncio
import json
import re
from uuid import uuid4

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AIMessageChunk, HumanMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult
from langchain_core.runnables import RunnableLambda
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from langgraph.types import Command
from pydantic import Field

from tests.support import desk
from trueup.langchain import TrueupMiddleware

LAMP = {"title": "Lamp", "body": "Broken"}
CLAIM = "I've created the ticket."
USAGE = {"input_tokens": 5, "output_tokens": 2, "total_tokens": 7}


def call(name="create_ticket", **arguments):
    return {"name": name, "args": arguments or (LAMP if name == "create_ticket" else {})}


class Scripted(BaseChatModel):
    """A step is text, a `call`, a list of those and of content blocks, or a function of the prompt."""

    steps: list = Field(default_factory=list, repr=False, exclude=True)
    prompts: list = Field(default_factory=list, repr=False, exclude=True)
    sent: list = Field(default_factory=list, repr=False, exclude=True)

    @property
    def _llm_type(self):
        return "scripted"

    def bind_tools(self, tools, **settings):
        return self.bind(**settings)

    def _next(self, prompt):
        self.prompts.append(prompt)
        step = self.steps[0](prompt) if callable(self.steps[0]) else self.steps.pop(0)
        if isinstance(step, Exception):
            raise step
        parts = step if isinstance(step, list) else [step]
        calls = [{"id": uuid4().hex} | each for each in parts if "args" in each and isinstance(each, dict)]
        blocks = [each for each in parts if isinstance(each, dict) and "type" in each]
        return blocks or "".join(each for each in parts if isinstance(each, str)), calls

    def _generate(self, messages, stop=None, run_manager=None, **settings):
        content, calls = self._next(messages)
        named = {"model_name": "scripted"}
        message = AIMessage(content, tool_calls=calls, usage_metadata=USAGE, response_metadata=named)
        return ChatResult(generations=[ChatGeneration(message=message)])

    def _stream(self, messages, stop=None, run_manager=None, **settings):
        content, calls = self._next(messages)
        for piece in _pieces(content):
            self.sent.append(piece)
            yield ChatGenerationChunk(message=AIMessageChunk(piece))
        calls = [each | {"args": json.dumps(each["args"]), "index": 9 + n} for n, each in enumerate(calls)]
        named = {"model_name": "scripted"}
        last = AIMessageChunk("", tool_call_chunks=calls, usage_metadata=USAGE, response_metadata=named)
        yield ChatGenerationChunk(message=last)


def _pieces(content):
    if isinstance(content, str):
        yield from re.findall(r"\s*\S+", content)
        return
    for index, block in enumerate(content):
        words = [{"text": word} for word in _pieces(block["text"])] if block["type"] == "text" else [{}]
        yield from ([block | word | {"index": index}] for word in words)


def as_agent(model, tools, trueup, checkpointer, before=(), after=(), **more):
    from langchain.agents import create_agent

    middleware = [*before, trueup, *after]
    return create_agent(model, tools, middleware=middleware, checkpointer=checkpointer, **more)


def as_graph(model, tools, trueup, checkpointer, **more):
    model = trueup.checked(model.bind_tools(tools))
    node = ToolNode(
        tools, wrap_tool_call=trueup.wrap_tool_call, awrap_tool_call=trueup.awrap_tool_call, **more
    )

    async def speak(state):
        return {"messages": [await model.ainvoke(state["messages"])]}

    graph = StateGraph(MessagesState)
    graph.add_node("model", RunnableLambda(lambda s: {"messages": [model.invoke(s["messages"])]}, speak))
    graph.add_node("tools", node)
    graph.add_edge(START, "model").add_conditional_edges("model", tools_condition).add_edge("tools", "model")
    return graph.compile(checkpointer=checkpointer)


class Bot:
    def __init__(self, ledger, *steps, build=as_agent, awaits=False, tools=None, options=None, **more):
        self.model, self.awaits = Scripted(steps=list(steps)), awaits
        self.config = {"configurable": {"thread_id": "c1"}}
        self.saver = more.pop("checkpointer", InMemorySaver())
        trueup = TrueupMiddleware(ledger, **options or {})
        self.graph = build(self.model, tools or [desk.create_ticket], trueup, self.saver, **more)

    def run(self, given, **more):
        if self.awaits:
            self.state = asyncio.run(self.graph.ainvoke(given, self.config, **more))
        else:
            self.state = self.graph.invoke(given, self.config, **more)
        return self.state["messages"][-1].text

    def say(self, text="My lamp is broken", message_id=None, **more):
        return self.run({"messages": [HumanMessage(text, id=message_id)]}, **more)

    def resume(self, answer):
        return self.run(Command(resume=answer))

    @property
    def pauses(self):
        return self.state.get("__interrupt__", [])

    @property
    def results(self):
        return [each for each in self.state["messages"] if isinstance(each, ToolMessage)]

    def saved(self):
        return self.graph.get_state(self.config).values["messages"]
