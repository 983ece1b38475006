"""An operator's acts. Each calls what the command of the same name calls, and then shows the page again."""

import json
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from fastapi import Request, Response

from ledger import InvalidRequest, Ledger, State
from ledger.actions import runtime
from ledger.admin import pauses, resend, rulings
from ledger.aio import in_thread
from ledger.model.acts import KINDS, Who
from ledger.model.errors import NotAllowed
from ledger.model.operation import Operation
from ledger.model.section import parse_duration
from ledger.operations.leases import require_running
from ledger.operations.lookup.reconcile import Reconciler
from ledger.operations.transition import Change, transition
from ledger.store import Transaction, operations
from worker.web.common import Plain
from worker.web.console.guard import Fields, Form, Visitor, make_router, operators_form
from worker.web.console.pages import require_operation, show_operation, show_pauses
from worker.web.console.rendering import ROOT, go, link, render
from worker.web.console.sessions import same

router = make_router(operators_form)


@router.post(f"{ROOT}/recheck")
async def recheck(request: Request, ledger: Plain, session: Visitor, form: Form) -> Response:
    def act() -> str:
        operation = _record_lookup(ledger, session.who(form["reason"]), form["key"], "recheck")
        [result] = runtime.run(Reconciler(ledger.context, by=session.name).run([operation]))
        return "recheck" if result.finding else "no-lookup"

    return await _on_operation(request, ledger, form, act)


@router.post(f"{ROOT}/preview")
async def preview(request: Request, ledger: Plain, session: Visitor, form: Form) -> Response:
    """A POST, because it asks the provider and stores the answer."""

    def act() -> Response:
        operation = _record_lookup(ledger, session.who(form["reason"]), form["key"], "resend preview")
        [seen] = runtime.run(resend.preview(ledger.context, [operation], despite_others=True))
        if seen.refusal:
            raise NotAllowed(f"Not sent. {seen.refusal}")
        shown = json.dumps([seen.operation.revision, [other["reference"] for other in seen.others]])
        seal = session.seal("resend", operation.key, shown)
        return render(request, "resend.html", seen=seen, shown=shown, seal=seal, reason=form["reason"])

    return await _on_operation(request, ledger, form, act)


@router.post(f"{ROOT}/resend")
async def resend_previewed(request: Request, ledger: Plain, session: Visitor, form: Form) -> Response:
    def act() -> str:
        if not same(form["seal"], session.seal("resend", form["key"], form["shown"])):
            raise NotAllowed("Not sent. Preview it first.")
        (revision, others), who = json.loads(form["shown"]), session.who(form["reason"])
        if others and not form["despite_others"]:
            raise NotAllowed(f"Not sent. {resend.OTHERS}")
        operation = ledger.operation(form["key"])
        rulings.require_revision(operation, revision)
        seen = resend.Previewed(operation, None, [{"reference": each} for each in others])
        _require_done(runtime.run(resend.resend(ledger.context, who, [seen])))
        return "resend"

    return await _on_operation(request, ledger, form, act)


@router.post(f"{ROOT}/resolve")
async def resolve(request: Request, ledger: Plain, session: Visitor, form: Form) -> Response:
    def act() -> str:
        if form["as"] not in rulings.VERDICTS:
            raise InvalidRequest("Choose what happened.")
        who, reference = session.who(form["reason"]), form["reference"].strip() or None
        _require_done(rulings.resolve(ledger.context, who, _as_shown(form), State(form["as"]), reference))
        return "resolve"

    return await _on_operation(request, ledger, form, act)


@router.post(f"{ROOT}/cancel")
async def cancel(request: Request, ledger: Plain, session: Visitor, form: Form) -> Response:
    def act() -> str:
        _require_done(rulings.cancel(ledger.context, session.who(form["reason"]), _as_shown(form)))
        return "cancel"

    return await _on_operation(request, ledger, form, act)


@router.post(f"{ROOT}/note")
async def note(request: Request, ledger: Plain, session: Visitor, form: Form) -> Response:
    def act() -> str:
        who, snooze = session.who(form["reason"]), _length(form["snooze"])
        _require_done(rulings.note(ledger.context, who, {form["key"]: None}, snooze))
        return "note"

    return await _on_operation(request, ledger, form, act)


@router.post(f"{ROOT}/pause")
async def pause(request: Request, ledger: Plain, session: Visitor, form: Form) -> Response:
    def act(tx: Transaction) -> None:
        who = session.who(form["reason"])
        pauses.pause(tx, ledger.settings, who, *_what_and_name(form["lane"]), _length(form["length"]))

    return await _on_pauses(request, ledger, form, act, "pause")


@router.post(f"{ROOT}/resume")
async def resume(request: Request, ledger: Plain, session: Visitor, form: Form) -> Response:
    def act(tx: Transaction) -> None:
        pauses.resume(tx, session.who(form["reason"]), *_what_and_name(form["lane"]))

    return await _on_pauses(request, ledger, form, act, "resume")


async def _on_operation(
    request: Request, ledger: Ledger, form: Fields, act: Callable[[], str | Response]
) -> Response:
    try:
        result = await in_thread(act)
    except (NotAllowed, InvalidRequest) as error:
        return await show_operation(request, ledger, form["key"], **_refused(form, error))
    return go(link("/operation", key=form["key"], done=result)) if isinstance(result, str) else result


async def _on_pauses(
    request: Request, ledger: Ledger, form: Fields, act: Callable[[Transaction], None], done: str
) -> Response:
    try:
        await in_thread(ledger.context.store.write, act)
    except (NotAllowed, InvalidRequest) as error:
        return await show_pauses(request, ledger, **_refused(form, error))
    return go(link("/pauses", done=done))


def _refused(form: Fields, error: Exception) -> dict[str, Any]:
    """The page comes back as things now stand, with the reason that was typed."""
    code = 409 if isinstance(error, NotAllowed) else 422
    return {"code": code, "error": str(error), "typed": {form["form"]: form["reason"]}}


def _record_lookup(ledger: Ledger, who: Who, key: str, kind: str) -> Operation:
    """Evidence names who asked for a lookup, and has no place for why."""

    def record(tx: Transaction) -> Operation:
        [held] = operations.lock(tx, [require_operation(tx, key).id])
        require_running(tx, f"lookup:{held.provider}")
        change = Change(held, held, act=who.act(kind, tx.now))
        return transition(tx, ledger.context, [change], by=who.operator)[0]

    return ledger.context.store.write(record)


def _require_done(results: list[rulings.Ruled]) -> None:
    [result] = results
    result.require_operation()
    if result.refusal:
        raise NotAllowed(result.refusal)


def _as_shown(form: Fields) -> rulings.Named:
    try:
        return {form["key"]: int(form["revision"])}
    except ValueError:
        raise InvalidRequest("The form does not say which revision you saw.") from None


def _length(text: str) -> timedelta | None:
    try:
        return parse_duration(text) if text else None
    except ValueError as error:
        raise InvalidRequest(f"Bad length: {error}.") from None


def _what_and_name(lane: str) -> tuple[str, str | None]:
    work, _, name = lane.partition(":")
    what = next((what for what, each in KINDS.items() if each == work), "")
    return what, None if name == "*" else name
