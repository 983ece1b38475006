"""However a Pydantic AI agent is run, only checked text leaves it, and the history holds that text."""

import asyncio
import json

import pytest
from pydantic import BaseModel
from pydantic_ai import (
    Agent,
    NativeOutput,
    PartDeltaEvent,
    PartStartEvent,
    PromptedOutput,
    TextPart,
    TextPartDelta,
    ThinkingPart,
)
from pydantic_ai.capabilities import ModelFallback
from pydantic_ai.exceptions import ModelHTTPError
from pydantic_ai.messages import Citation, ContentCitationAnchor, WebCitationSource
from pydantic_ai.models.fallback import FallbackModel
from pydantic_ai.models.function import FunctionModel

from tests.support.pydantic_agents import CLAIM, DONE, Script, bot, call, parts, run, texts
from trueup.pydantic_ai import TrueupCapability

DRAFT = f"Thanks for waiting. {CLAIM} Is there anything else?"
CHECKED = (
    "Thanks for waiting. Is there anything else?\n\n? The create_ticket call is not confirmed. It may or "
    "may not have gone through, so please do not ask for it again. A person on our team will check."
)


def text_of(events):
    assert "created" not in repr(events)
    starts = lambda each: isinstance(each, PartStartEvent) and isinstance(each.part, TextPart)  # noqa: E731
    grows = lambda each: isinstance(each, PartDeltaEvent) and isinstance(each.delta, TextPartDelta)  # noqa: E731
    return [e.part.content if starts(e) else e.delta.content_delta for e in events if starts(e) or grows(e)]


def growth(snapshots):
    assert all(map(str.startswith, snapshots[1:], snapshots))
    return [now[len(before) :] for before, now in zip(["", *snapshots], snapshots, strict=False)]


async def read(stream, way):
    if way == "delta":
        return [each async for each in stream.stream_text(delta=True, debounce_by=None)]
    if way == "response":
        return growth([each.text or "" async for each in stream.stream_response(debounce_by=None)])
    return growth([each async for each in getattr(stream, f"stream_{way}")(debounce_by=None)])


async def drive(agent, way):
    """The pieces that the person would see, and the result."""
    events, (kind, _, how) = [], way.partition(":")

    async def handler(ctx, stream):
        events.extend([each async for each in stream])

    if kind == "run_stream":
        async with agent.run_stream("Go", event_stream_handler=handler) as result:
            pieces = await read(result, how)
        text_of(events)
        return pieces, result
    if kind == "handler":
        result = await agent.run("Go", event_stream_handler=handler)
    elif kind == "events":
        async with agent.run_stream_events("Go") as stream:
            await handler(None, stream)
        result = events[-1].result
    else:
        pieces = []
        async with agent.iter("Go") as running:
            async for node in running:
                assert "created" not in repr(node)
                if Agent.is_model_request_node(node):
                    async with node.stream(running.ctx) as stream:
                        pieces += await read(stream, how) if how else text_of([each async for each in stream])
        return pieces, running.result
    return text_of(events), result


WAYS = ["handler", "events", "iter", "iter:delta", "iter:output"]
WAYS += [f"run_stream:{how}" for how in ("delta", "text", "output", "response")]


@pytest.mark.parametrize(
    ("face", "way"),
    [*(("open", way) for way in WAYS), ("connect", "events"), ("connect", "run_stream:text")],
    indirect=["face"],
)
def test_no_unchecked_word_leaves_a_stream(face, desk, way):
    desk.script("lose")
    pieces, result = asyncio.run(drive(bot(face(), [ThinkingPart("Hm."), call()], DRAFT), way))
    assert (pieces[0], "".join(pieces), texts(result)) == ("Thanks for waiting.", CHECKED, [CHECKED])
    assert result.usage.output_tokens > 0


@pytest.mark.parametrize("way", ["run_sync", "run_stream_sync"])
def test_nor_the_calls_that_block(lite, desk, way):
    desk.script("lose")
    agent, loop = bot(lite.ledger, call(), DRAFT), asyncio.new_event_loop()
    asyncio.set_event_loop(loop)
    try:
        if way == "run_sync":
            said = (result := agent.run_sync("Go")).output
        else:
            with agent.run_stream_sync("Go") as result:
                said = "".join(result.stream_text(delta=True))
    finally:
        asyncio.set_event_loop(None)
        loop.close()
    assert (said, texts(result)) == (CHECKED, [CHECKED])


def test_a_sentence_goes_while_the_model_is_still_writing(lite):
    async def listen():
        async with agent.run_stream("Go") as result:
            async for piece in result.stream_text(delta=True, debounce_by=None):
                agent.model.log.append(("shown", piece))

    agent = bot(lite.ledger, "Hello there. How are you? Tell me more about it.")
    asyncio.run(listen())
    assert agent.model.log.index(("shown", " How are you?")) < agent.model.log.index(("written", "about "))


@pytest.mark.parametrize("way", ["run", "events", "run_stream:delta"])
@pytest.mark.parametrize(("early", "kept"), [("One moment.", ["One moment."]), (CLAIM, [])])
def test_text_beside_a_call_is_checked_and_takes_no_receipts(lite, desk, way, early, kept):
    agent = bot(lite.ledger, [early, call()], "Bye.")
    result = run(agent) if way == "run" else asyncio.run(drive(agent, way))[1]
    assert texts(result) == [*kept, f"Bye.\n\n{DONE}"]


def test_a_call_after_the_reply_of_run_stream_is_still_guarded(lite, desk):
    desk.script("lose")
    pieces, _ = asyncio.run(
        drive(bot(lite.ledger, [f"Sure. One moment. {CLAIM}", call()]), "run_stream:delta")
    )
    assert ("".join(pieces), lite.states()) == ("Sure. One moment.", ["unknown"])


def test_a_claim_is_found_across_parts_and_the_other_parts_survive(lite):
    thought = ThinkingPart("Hm.", signature="abc", provider_name="function")
    result = run(bot(lite.ledger, ["Hello. I've crea", thought, "ted the ", "ticket."]))
    assert (result.output, parts(result, ThinkingPart)) == ("Hello.\n\n○ No changes made.", [thought])


@pytest.mark.parametrize("before", ["", f"{CLAIM} "])
def test_a_citation_keeps_its_source_and_never_points_at_other_words(lite, before):
    anchor = ContentCitationAnchor(start=len(before), end=len(before) + 5)
    cited = Citation([WebCitationSource(url="https://example.com")], anchor=anchor)
    written = TextPart(f"{before}Lamps flicker.", id="t1", provider_name="function", citations=[cited])
    [part] = parts(run(bot(lite.ledger, written)), TextPart)
    assert (part.id, part.citations) == ("t1", [Citation(cited.sources, anchor=None if before else anchor)])


@pytest.mark.parametrize("how", ["cancel", "leave", "break"])
def test_a_stream_that_is_cut_short_saves_nothing_unchecked(lite, how):
    async def model(messages, info):
        yield f"Hello. {CLAIM[:-1]}"
        if how == "break":
            raise ConnectionError
        yield " for you"

    async def listen():
        async with agent.run_stream("Go") as result:
            try:
                async for _ in result.stream_text(debounce_by=None):
                    if how == "cancel":
                        await result.cancel()
                    elif how == "leave":
                        break
            except ConnectionError:
                assert how == "break"
        return result

    agent = Agent(FunctionModel(stream_function=model), capabilities=[TrueupCapability(lite.ledger)])
    result = asyncio.run(listen())
    assert (result.response.text, b"created" in result.all_messages_json()) == ("Hello.", False)
    assert result.response.state != "complete"


@pytest.mark.parametrize("by", ["model", "capability"])
@pytest.mark.parametrize("way", ["run", "events"])
def test_the_answer_of_a_fallback_model_is_checked(lite, by, way):
    async def down(messages, info):
        raise ModelHTTPError(503, "down")

    async def down_stream(messages, info):
        yield await down(messages, info)

    first, second = FunctionModel(down, stream_function=down_stream), Script(CLAIM)
    capabilities = [TrueupCapability(lite.ledger), *([ModelFallback(second)] if by == "capability" else [])]
    agent = Agent(FallbackModel(first, second) if by == "model" else first, capabilities=capabilities)
    result = run(agent) if way == "run" else asyncio.run(drive(agent, way))[1]
    assert (result.output, len(result.response.failed_attempts)) == ("○ No changes made.", 1)


class Answer(BaseModel):
    message: str


MESSAGE = "Hello. I've deleted your account. Bye."
AS_JSON = json.dumps({"message": MESSAGE})


@pytest.mark.parametrize("streamed", [False, True])
@pytest.mark.parametrize(
    ("output_type", "last"),
    [
        (Answer, call("final_result", message=MESSAGE)),
        ([Answer, str], call("final_result", message=MESSAGE)),
        (NativeOutput(Answer), AS_JSON),
        (PromptedOutput(Answer), f"```json\n{AS_JSON}\n```"),
        (PromptedOutput(Answer), f"Here it is:\n```json\n{AS_JSON}\n```"),
    ],
)
def test_structured_output_is_left_whole_and_can_be_checked_after(lite, desk, output_type, last, streamed):
    async def stream():
        async with agent.run_stream("Go") as result:
            return result, [each async for each in result.stream_output(debounce_by=None)][-1]

    agent = bot(
        lite.ledger,
        call() if streamed and output_type != Answer else [CLAIM, call()],
        last,
        output_type=output_type,
    )
    result, output = asyncio.run(stream()) if streamed else ((done := run(agent)), done.output)
    assert (output, lite.states(), CLAIM in texts(result)) == (Answer(message=MESSAGE), ["succeeded"], False)
    turn = lite.ledger.saved_turn(result.conversation_id, result.response.metadata["trueup"]["message_id"])
    assert turn.reply(output.message).text == f"Hello. Bye.\n\n{DONE}"


def test_the_message_after_an_output_tool_is_a_new_turn(lite, desk):
    agent = bot(
        lite.ledger,
        *[each for _ in "12" for each in (call(), call("final_result", message=""))],
        output_type=Answer,
    )
    run(agent, message_history=run(agent).all_messages())
    assert len(desk.tickets()) == 2
