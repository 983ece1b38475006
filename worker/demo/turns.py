"""Four ways for a chatbot to misreport, without the guard and with it. The model is scripted."""

from collections.abc import Callable

from ledger import Ledger, Turn
from worker.demo.stage import Stage

_ISSUE = {"number": 412, "html_url": "https://tracker.example/issues/412"}


def play(stage: Stage, ledger: Ledger) -> list[str]:
    """Returns the incidents that the guard let through."""
    stage.heading("A model says more, or less, than happened.")
    ledger.tools.declare("create_issue", done=lambda result: "number" in result, summary="the new issue")
    scenes: dict[str, Callable[[Ledger, Turn], tuple[str, str]]] = {
        "It writes from its intent, and calls nothing.": _intent,
        "A tool returns its refusal as a value.": _refusal,
        "A tool that the prompt names is cut, 38 tokens over the ceiling.": _budget,
        "It made an issue, and the result has left its history.": _denial,
    }
    missed = []
    for number, (story, scene) in enumerate(scenes.items()):
        turn = ledger.turn(conversation=f"incident {number}", message_id="m2", actor="bot", text=story)
        unguarded, guarded = scene(ledger, turn)
        stage.aside(story)
        stage.say("Guard off", unguarded)
        stage.say("Guard on", guarded.replace("\n\n", "\n"))
        if unguarded in guarded:
            missed.append(f"the guard let {unguarded!r} through")
    return missed


def _intent(ledger: Ledger, turn: Turn) -> tuple[str, str]:
    draft = "Done! I've refunded the $12.00."
    return draft, turn.reply(f"{draft} Anything else?").text


def _refusal(ledger: Ledger, turn: Turn) -> tuple[str, str]:
    turn.observe("close_ticket", {"isError": True, "content": [{"type": "text", "text": "Not permitted"}]})
    return "✓ close_ticket", turn.reply("I've closed the ticket.").text


def _budget(ledger: Ledger, turn: Turn) -> tuple[str, str]:
    costs = {f"tool_{n}": 143 for n in range(167)} | {"navigate": 157}
    fit = turn.fit(
        [{"name": name} for name in costs], {"page": ["navigate"]}, 24_000, count=lambda t: costs[t["name"]]
    )
    if {"name": "navigate"} in fit.tools:
        turn.acknowledge(turn.ask_client("navigate", summary="the move to the billing page").id)
    return "I've taken you to the billing page: /billing", turn.reply("Here you go.").text


def _denial(ledger: Ledger, turn: Turn) -> tuple[str, str]:
    conversation, draft = turn.stored.conversation, "I haven't created any issue."
    ledger.turn(conversation=conversation, message_id="m1", actor="bot", text="File it").observe(
        "create_issue", _ISSUE
    )
    return draft, turn.reply(draft).text
