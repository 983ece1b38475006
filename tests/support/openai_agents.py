"""Agents of the OpenAI Agents SDK with scripted models, and the ways to run them."""

import asyncio
import itertools

from agents import Agent, RunConfig, Runner, function_tool, set_tracing_disabled
from agents.testing import ScriptedModel, assistant_message, function_call

from tests.support import desk

set_tracing_disabled(True)
LAMP = {"title": "Lamp", "body": "Broken"}
CLAIM = "I've created the ticket."
DONE = "✓ create_ticket reported success (1)."
_ids = itertools.count()


def call(arguments=LAMP, name="create_ticket"):
    return function_call(name, arguments, call_id=f"call_{next(_ids)}")


def script(*steps):
    """A step is a text, an item, a list of these, or whatever else a `ScriptedModel` takes."""

    def items(step):
        if isinstance(step, str) or hasattr(step, "type"):
            step = [step]
        if isinstance(step, list):
            return [assistant_message(each) if isinstance(each, str) else each for each in step]
        return step

    return ScriptedModel(map(items, steps))


def support(*steps, name="Support", **fields):
    return Agent(name, **{"model": script(*steps), "tools": [function_tool(desk.create_ticket)]} | fields)


async def arun(agent, given="My lamp is broken", *, streamed=False, **options):
    """The result. That of a stream has its `events`."""
    options.setdefault("run_config", RunConfig(group_id="c1"))
    if not streamed:
        return await Runner.run(agent, given, **options)
    result = Runner.run_streamed(agent, given, **options)
    result.events = [event async for event in result.stream_events()]
    return result


def run(*args, **options):
    return asyncio.run(arun(*args, **options))


def outputs(result):
    return [item.output for item in result.new_items if item.type == "tool_call_output_item"]


def raw(result, kind=None):
    events = (event.data for event in result.events if event.type == "raw_response_event")
    return [event for event in events if kind is None or event.type == f"response.{kind}"]


def deltas(result):
    return [event.delta for event in raw(result, "output_text.delta")]
