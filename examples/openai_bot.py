"""An async support chatbot on the OpenAI SDK. It needs a trueup.toml, OPENAI_API_KEY and MODEL."""

import asyncio
import os
import sys
import uuid
from typing import Any

import openai

from ledger import Ledger

INSTRUCTIONS = "You are a support agent. Use stripe_refund to refund a payment."
MOST_ROUNDS = 8

client = openai.AsyncOpenAI()
ledger = Ledger.open().aio


async def respond(conversation: str, message_id: str, text: str, history: list[Any]) -> str:
    turn = await ledger.turn(conversation=conversation, message_id=message_id, actor="support-bot", text=text)
    fit = await turn.fit(ledger.tools.definitions("openai"), {"instructions": ["stripe_refund"]}, 24_000)
    # The history keeps no tool output. The digest stands in for it.
    system = "\n".join([INSTRUCTIONS, "On record:", *await ledger.digest(conversation)])
    messages = [{"role": "system", "content": system}, *history, {"role": "user", "content": text}]
    for _ in range(MOST_ROUNDS):
        response = await client.chat.completions.create(
            model=os.environ["MODEL"], tools=fit.tools, messages=messages
        )
        message = response.choices[0].message
        if not message.tool_calls:
            break
        messages += [message, *[await turn.dispatch(call) for call in message.tool_calls]]
    reply = (await turn.reply(message.content)).text
    history += [{"role": "user", "content": text}, {"role": "assistant", "content": reply}]
    return reply


async def main() -> None:
    chat, history = uuid.uuid4().hex, list[Any]()
    for number, line in enumerate(sys.stdin):
        print(await respond(chat, str(number), line.strip(), history), flush=True)


if __name__ == "__main__":
    asyncio.run(main())
