"""A support chatbot on the Anthropic SDK. It needs a trueup.toml, ANTHROPIC_API_KEY and MODEL."""

import os
import sys
import uuid
from typing import Any

import anthropic

from ledger import Ledger

INSTRUCTIONS = "You are a support agent. Use stripe_refund to refund a payment."
MOST_ROUNDS = 8

client = anthropic.Anthropic()
ledger = Ledger.open()


def respond(conversation: str, message_id: str, text: str, history: list[Any]) -> str:
    turn = ledger.turn(conversation=conversation, message_id=message_id, actor="support-bot", text=text)
    tools = turn.fit(ledger.tools.definitions("anthropic"), {"instructions": ["stripe_refund"]}, 24_000).tools
    # The history keeps no tool output. The digest stands in for it.
    system = "\n".join([INSTRUCTIONS, "On record:", *ledger.digest(conversation)])
    messages = [*history, {"role": "user", "content": text}]
    for _ in range(MOST_ROUNDS):
        response = client.messages.create(
            model=os.environ["MODEL"], max_tokens=1024, system=system, tools=tools, messages=messages
        )
        # A response that was cut short may hold half of a call's arguments.
        if response.stop_reason != "tool_use":
            break
        results = [turn.dispatch(block) for block in response.content if block.type == "tool_use"]
        messages += [{"role": "assistant", "content": response.content}, {"role": "user", "content": results}]
    reply = turn.reply("".join(block.text for block in response.content if block.type == "text")).text
    history += [{"role": "user", "content": text}, {"role": "assistant", "content": reply}]
    return reply


if __name__ == "__main__":
    chat, history = uuid.uuid4().hex, list[Any]()
    for number, line in enumerate(sys.stdin):
        print(respond(chat, str(number), line.strip(), history), flush=True)
