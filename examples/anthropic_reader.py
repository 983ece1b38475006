"""Reads replies in any language, on the Anthropic SDK. It needs trueup.toml, ANTHROPIC_API_KEY and MODEL."""

import os
import sys
import uuid

import anthropic

import trueup
from trueup import Proposals, ReaderRequest

client = anthropic.Anthropic(timeout=12, max_retries=0)


def read(request: ReaderRequest) -> Proposals | None:
    response = client.messages.parse(
        model=os.environ["MODEL"],
        max_tokens=2048,
        system=request.instructions,
        messages=[{"role": "user", "content": request.prompt}],
        output_format=Proposals,
    )
    return response.parsed_output


if __name__ == "__main__":
    checkins, decider = trueup.open().checkins, sys.argv[1]
    checkin = checkins.create(decider=decider, conversation="terminal")
    print(checkin.text, flush=True)
    for line in sys.stdin:
        reply = checkins.reply(checkin.id, line, sender=decider, message_id=uuid.uuid4().hex, reader=read)
        print(reply.text, flush=True)
