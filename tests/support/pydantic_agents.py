"""Real Pydantic AI agents, on a model that follows a script."""

import asyncio
import itertools
import json
import os
import re

from pydantic_ai import (
    Agent,
    DeferredToolRequests,
    DeferredToolResults,
    ModelMessagesTypeAdapter,
    ModelResponse,
    TextPart,
    ThinkingPart,
    ToolCallPart,
    ToolReturnPart,
)
from pydantic_ai.models.function import DeltaThinkingPart, DeltaToolCall, FunctionModel

from tests.support import desk
from trueup.pydantic_ai import TrueupCapability

os.environ |= {"PYDANTIC_AI_NO_BANNER": "1", "PYDANTIC_AI_NO_VERSION_CHECK": "1"}

LAMP = {"title": "Lamp", "body": "Broken"}
CLAIM = "I've created the ticket."
DONE = "✓ create_ticket reported success (1)."
PAUSES = [str, DeferredToolRequests]


def call(name="create_ticket", /, **arguments):
    return ToolCallPart(name, arguments or (LAMP if name == "create_ticket" else {}))


class Script(FunctionModel):
    """Each response is a text, a part, or a list of those. It streams word by word."""

    def __init__(self, *responses):
        super().__init__(self.respond, stream_function=self.stream)
        self.responses, self.instructions, self.log = list(responses), [], []

    async def respond(self, messages, info):
        self.instructions.append(info.instructions)
        await asyncio.sleep(0)
        parts = self.responses.pop(0)
        parts = parts if isinstance(parts, list) else [parts]
        return ModelResponse([TextPart(each) if isinstance(each, str) else each for each in parts])

    async def stream(self, messages, info):
        for n, part in enumerate((await self.respond(messages, info)).parts):
            if isinstance(part, TextPart):
                for word in re.findall(r"\s*\S+\s*", part.content):
                    self.log.append(("written", word))
                    yield word
            elif isinstance(part, ThinkingPart):
                yield {n: DeltaThinkingPart(content=part.content)}
            else:
                text = json.dumps(part.args)
                yield {n: DeltaToolCall(part.tool_name, text[:5], tool_call_id=part.tool_call_id)}
                yield {n: DeltaToolCall(json_args=text[5:])}


def bot(ledger, *responses, tools=(desk.create_ticket,), trueup=None, beside=(), **options):
    capabilities = [*beside, TrueupCapability(ledger, **trueup or {})]
    return Agent(Script(*responses), tools=tools, capabilities=capabilities, **options)


def run(agent, prompt="Please open a ticket", **options):
    return asyncio.run(agent.run(prompt, **options))


def saved(result):
    """The history, as another process would load it."""
    return ModelMessagesTypeAdapter.validate_json(result.all_messages_json())


def resume(agent, paused, answer=True, prompt=None, **options):
    results = DeferredToolResults(approvals={each.tool_call_id: answer for each in paused.output.approvals})
    return run(agent, prompt, message_history=saved(paused), deferred_tool_results=results, **options)


def parts(result, kind):
    every = itertools.chain.from_iterable(message.parts for message in result.all_messages())
    return [part for part in every if isinstance(part, kind)]


def returns(result):
    return parts(result, ToolReturnPart)


def texts(result):
    return [part.content for part in parts(result, TextPart)]
