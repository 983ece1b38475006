"""No event of a stream carries unchecked text."""

import asyncio
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from agents import (
    ModelBehaviorError,
    OpenAIChatCompletionsModel,
    OpenAIResponsesModel,
    RunHooks,
    Runner,
)
from agents.testing import ModelStep, assistant_message
from agents.testing.model import _stream_events_for_step
from openai import AsyncOpenAI
from openai.types.responses import (
    ResponseFailedEvent,
    ResponseIncompleteEvent,
    ResponseOutputRefusal,
    ResponseOutputText,
    ResponseReasoningItem,
)

from tests.support.openai_agents import CLAIM, DONE, LAMP, call, deltas, raw, run, support
from trueup.openai_agents import guarded

DRAFT = f"Sorry about that. {CLAIM} Anything else?"
CHECKED = "Sorry about that. Anything else?\n\n○ No changes made."


def events_of(*items):
    """As a model sends them, three characters at a time."""
    for event in _stream_events_for_step(ModelStep(output=items), preserve_raw_usage=False):
        if event.type == "response.output_text.delta":
            for start in range(0, len(event.delta), 3):
                yield event.model_copy(update={"delta": event.delta[start : start + 3]})
        else:
            yield event


def text(words, **more):
    return ResponseOutputText(**{"type": "output_text", "text": words, "annotations": []} | more)


def message(*parts):
    return assistant_message("").model_copy(update={"content": list(parts)})


def assert_only_checked(result, expected):
    items = [event.item.raw_item for event in result.events if event.type == "run_item_stream_event"]
    assert "created the" not in str([raw(result), items, result.raw_responses, result.to_input_list()])
    assert "".join(deltas(result)) == result.final_output == expected
    assert [event.sequence_number for event in raw(result)][:3] == [0, 1, 2]


def test_every_event_item_and_hook_carries_the_checked_reply(lite):
    class Hooks(RunHooks):
        async def on_llm_end(self, context, agent, response):
            seen.append(response.output[0].content[0].text)

    seen, logprobs = [], [{"token": "created the", "bytes": [], "logprob": 0, "top_logprobs": []}]
    step = ModelStep.stream(list(events_of(message(text(DRAFT, logprobs=logprobs)))))
    result = run(guarded(support(step), lite.ledger, message_id="m1"), streamed=True, hooks=Hooks())
    assert_only_checked(result, CHECKED)
    *_, done, part, item, completed = raw(result)
    wholes = [done.text, part.part.text, item.item.content[0].text, completed.response.output_text, *seen]
    assert wholes == [lite.ledger.saved_turn("c1", "m1").saved().text] * 5 == [CHECKED] * 5


def test_a_sentence_goes_before_the_model_has_finished(lite):
    async def main():
        heard, pieces = asyncio.Event(), []

        async def model(_):
            for event in events_of(assistant_message(DRAFT)):
                if event.type == "response.output_text.done":
                    await heard.wait()
                yield event

        result = Runner.run_streamed(guarded(support(ModelStep.stream(model)), lite.ledger), "Hello")
        async for event in result.stream_events():
            if event.type == "raw_response_event" and event.data.type == "response.output_text.delta":
                pieces.append(event.data.delta)
                heard.set()
        return pieces

    pieces = asyncio.run(main())
    assert (pieces[0].strip(), "".join(pieces)) == ("Sorry about that.", CHECKED)


@pytest.mark.parametrize(
    "missing",
    [("delta",), ("delta", "text.done"), ("delta", "done"), ("delta", "done", "added"), ("output",)],
)
def test_a_model_that_leaves_events_out_is_still_checked(lite, missing):
    events = [each for each in events_of(assistant_message(DRAFT)) if not each.type.endswith(missing)]
    if "output" in missing:
        events[-1].response.output = []
    assert_only_checked(run(guarded(support(ModelStep.stream(events)), lite.ledger), streamed=True), CHECKED)


@pytest.mark.parametrize("end", ["incomplete", "failed", "cut"])
def test_a_stream_that_breaks_lets_nothing_unchecked_go(lite, end):
    *events, last = events_of(assistant_message(DRAFT))
    kinds = {"incomplete": ResponseIncompleteEvent, "failed": ResponseFailedEvent}
    if end in kinds:
        events.append(kinds[end](type=f"response.{end}", response=last.response, sequence_number=0))
    seen = []

    async def main():
        agent = guarded(support(ModelStep.stream(events)), lite.ledger)
        async for event in Runner.run_streamed(agent, "Hello").stream_events():
            seen.append(getattr(event, "data", None))

    with pytest.raises(ModelBehaviorError):
        asyncio.run(main())
    assert ("Sorry about that." in str(seen), "created the" in str(seen)) == (True, False)


def test_a_claim_cannot_hide_between_parts_or_in_an_earlier_message(lite, streamed):
    items = message(text(f"Hello. {CLAIM}")), message(text("Well. I've crea"), text("ted the ticket. Bye."))
    result = run(guarded(support(list(items)), lite.ledger), streamed=streamed)
    said = ["".join(part.text for part in item.raw_item.content) for item in result.new_items]
    assert said == ["Hello.", "Well. Bye.\n\n○ No changes made."]
    assert not streamed or "".join(deltas(result)) == "".join(said)
    assert not streamed or "".join(each.text for each in raw(result, "output_text.done")) == "".join(said)


def test_text_beside_a_call_takes_no_receipts_and_other_content_survives(lite, desk, streamed):
    draft = f"{CLAIM} See the guide."
    link = {"type": "url_citation", "title": "Guide", "url": "https://example.com"}
    cited = [link | {"start_index": start, "end_index": start + 5} for start in (0, draft.index("guide"))]
    thought = ResponseReasoningItem(id="rs_1", type="reasoning", summary=[])
    refusal = ResponseOutputRefusal(type="refusal", refusal="Not that.")
    first = [thought, message(text(draft, annotations=cited), refusal), call()]
    result = run(guarded(support(first, CLAIM), lite.ledger), streamed=streamed)
    kept, (said, refused) = result.new_items[0].raw_item, result.new_items[1].raw_item.content
    assert (kept, said.text, refused) == (thought, "See the guide.", refusal)
    assert [said.text[each.start_index : each.end_index] for each in said.annotations] == ["guide"]
    assert not streamed or "".join(deltas(result)) == f"See the guide.{CLAIM}\n\n{DONE}"


@pytest.mark.parametrize("last", [[], [""], [message()]])
def test_a_model_that_says_nothing_still_gives_the_receipts(lite, desk, streamed, last):
    result = run(guarded(support(call(), last), lite.ledger), streamed=streamed)
    assert result.final_output == DONE
    assert not streamed or deltas(result) == [DONE]


def test_a_progress_message_is_not_the_reply(lite, desk, streamed):
    progress = ModelStep(output=[assistant_message("Nearly there.")], end_turn=False)
    result = run(guarded(support(call(), progress, CLAIM), lite.ledger), streamed=streamed)
    assert (str(result.to_input_list()).count(DONE), result.final_output) == (1, f"{CLAIM}\n\n{DONE}")


@pytest.fixture
def openai_api():
    """Speaks both of OpenAI's protocols. It calls the tool, and then says `DRAFT`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            requests.append(request)
            first = len(requests) == 1
            if self.path.endswith("responses"):
                events = list(events_of(call() if first else assistant_message(DRAFT)))
                chunks, whole = [each.to_dict() for each in events], events[-1].response.to_dict()
            else:
                function = {"name": "create_ticket", "arguments": json.dumps(LAMP)}
                calls = {"tool_calls": [{"index": 0, "id": "c", "type": "function", "function": function}]}
                said = [calls] if first else [{"content": letter} for letter in DRAFT]
                top = {"id": "1", "created": 1, "model": "m"}
                chunks = [top | {"choices": [{"index": 0, "delta": each}]} for each in said]
                chunks.append(top | {"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]})
                reply = {"role": "assistant"} | (calls if first else {"content": DRAFT})
                whole = top | {"choices": [{"index": 0, "message": reply, "finish_reason": "stop"}]}
            stream = "".join(f"data: {json.dumps(each)}\n\n" for each in chunks)
            self.send_response(200)
            self.send_header(
                "Content-Type", "text/event-stream" if request.get("stream") else "application/json"
            )
            self.end_headers()
            self.wfile.write((stream if request.get("stream") else json.dumps(whole)).encode())

    requests = []
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield AsyncOpenAI(api_key="test", base_url=f"http://127.0.0.1:{server.server_port}"), requests
        server.shutdown()


@pytest.mark.parametrize("kind", [OpenAIResponsesModel, OpenAIChatCompletionsModel])
def test_the_sdks_own_models_are_checked(lite, desk, openai_api, streamed, kind):
    client, requests = openai_api
    desk.script("lose")
    result = run(guarded(support(model=kind("m", client)), lite.ledger), streamed=streamed)
    assert result.final_output.startswith("Sorry about that. Anything else?\n\n? The create_ticket call")
    assert ["really done" in str(request) for request in requests] == [False, True]
    if streamed:
        assert_only_checked(result, result.final_output)
        assert raw(result, "output_item.done")[-1].item.content[0].text == result.final_output
