"""What a conversation's record holds: as steps for a turn, as facts for the claim check, as a digest."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from ledger.model.errors import NotFound
from ledger.model.operation import Operation
from ledger.model.states import UNRESOLVED, Outcome
from ledger.model.turns import StepKind, StoredStep, StoredTurn
from ledger.operations.request import require_name
from ledger.receipts.steps import Step
from ledger.store import Transaction, operations, turns
from ledger.turns.claims import ClaimFinding, Fact, check_claims

MOST_FACTS = 100
_MOST_READS = 20
_MOST_REPEATED = 3
_ROOM = 300

Entry = tuple[StoredStep, Operation | None]


def require_turn(tx: Transaction, conversation: str, message_id: str) -> StoredTurn:
    require_name("conversation", conversation)
    require_name("message id", message_id)
    if turn := turns.find(tx, conversation, message_id):
        return turn
    raise NotFound(f"There is no turn for the message {message_id!r} in {conversation!r}.")


def with_operations(tx: Transaction, steps: Sequence[StoredStep]) -> list[Entry]:
    found = {o.id: o for o in operations.get(tx, [step.operation_id for step in steps if step.operation_id])}
    return [(step, found.get(step.operation_id or 0)) for step in steps]


def steps_of(tx: Transaction, turn: StoredTurn) -> list[Step]:
    return [Step.of(*entry) for entry in with_operations(tx, turns.steps_of(tx, [turn.id]))]


def history(tx: Transaction, conversation: str, limit: int = MOST_FACTS) -> list[Entry]:
    """The writes of a conversation, oldest first, whether or not a turn made them."""
    entries: dict[object, Entry] = {
        operation.id: (StoredStep(turn_id=0, kind="operation", name=operation.action), operation)
        for operation in operations.in_conversation(tx, conversation, limit)
    }
    for step, operation in with_operations(tx, turns.newest_steps(tx, conversation, limit, reads=False)):
        entries[operation.id if operation else ("step", step.id)] = (step, operation)
    started = {
        turn.id: turn.created_at for turn in turns.by_ids(tx, {step.turn_id for step, _ in entries.values()})
    }

    def when(entry: Entry) -> datetime:
        return entry[1].created_at if entry[1] else started[entry[0].turn_id]

    return sorted(entries.values(), key=when)


def strays(tx: Transaction, turn: StoredTurn) -> list[StoredStep]:
    """Steps that a turn owes: operations made beside it, and older ones that are still unconfirmed."""
    owed, end = [], turns.start_of_next(tx, turn) or tx.now
    for step, operation in history(tx, turn.conversation):
        if operation is None or step.turn_id == turn.id:
            continue
        beside = turn.created_at <= operation.created_at <= end and not step.turn_id
        if beside or operation.outcome is Outcome.UNCONFIRMED:
            kind: StepKind = "operation" if beside else "earlier"
            owed.append(
                StoredStep(turn_id=turn.id, kind=kind, name=operation.action, operation_id=operation.id)
            )
    return owed


def contradicted(tx: Transaction, turn: StoredTurn, findings: Sequence[ClaimFinding]) -> list[StoredStep]:
    """Steps that repeat the earlier receipts that a draft got wrong, so that those can speak."""
    sentences = {(each.kind, each.text) for each in findings[:10] if each.kind != "unsupported"}
    known = {(step.name, step.reference) for step in turns.steps_of(tx, [turn.id])}
    owed = []
    for step, operation in history(tx, turn.conversation) if sentences else []:
        fact = _fact(step, operation, this_turn=False)
        # With no fact at all, some sentences are flagged as well. Those are about none of them.
        if not any(_kinds(text, [fact]) == [kind] != _kinds(text, []) for kind, text in sentences):
            continue
        if operation:
            owed.append(
                StoredStep(turn_id=turn.id, kind="earlier", name=step.name, operation_id=operation.id)
            )
        elif (step.name, step.reference) not in known:
            owed.append(replace(step, turn_id=turn.id, kind="earlier", returned=None, shown=None))
    return owed[-_MOST_REPEATED:]


def _kinds(sentence: str, facts: Sequence[Fact]) -> list[str]:
    return [finding.kind for finding in check_claims(sentence, facts)]


def facts(tx: Transaction, turn: StoredTurn) -> list[Fact]:
    own = {
        step.operation_id
        for step in (*turns.steps_of(tx, [turn.id]), *strays(tx, turn))
        if step.kind == "operation"
    }
    reads = with_operations(tx, turns.newest_steps(tx, turn.conversation, _MOST_READS, reads=True))
    bad_calls = [(step, None) for step in turns.steps_of(tx, [turn.id]) if step.kind == "bad_call"]
    return [
        _fact(step, operation, this_turn=operation.id in own if operation else step.turn_id == turn.id)
        for step, operation in (*history(tx, turn.conversation), *reads, *bad_calls)
    ]


def digest(tx: Transaction, conversation: str, limit: int, about: str = "") -> list[str]:
    """The newest facts. What is unresolved is kept first, since that is what a model must not repeat."""
    entries = history(tx, conversation, max(MOST_FACTS, limit))
    lines = [(Step.of(*entry).fact(_ROOM), entry[1]) for entry in entries]
    words = about.casefold().split()[:20]

    def rank(index: int) -> tuple[int, bool, int]:
        line, operation = lines[index]
        haystack = f"{line} {operation.key} {operation.subject}" if operation else line
        matches = sum(word in haystack.casefold() for word in words)
        return matches, operation is not None and operation.state in UNRESOLVED, index

    if len(lines) <= limit and not words:
        return [line for line, _ in lines]
    kept = sorted(range(len(lines)), key=rank, reverse=True)[: max(1, limit - (len(lines) > limit))]
    chosen = [lines[index][0] for index in (kept if words else sorted(kept))]
    if kept and rank(kept[0])[0] < len(words):
        return ["NO EXACT MATCH | Check that any of these is what you mean:", *chosen]
    return chosen + ["Other actions of this conversation are not listed."] * (
        len(chosen) < min(limit, len(lines))
    )


def _fact(step: StoredStep, operation: Operation | None, *, this_turn: bool) -> Fact:
    drawn, result = Step.of(step, operation), step.returned
    returned = result if isinstance(result, Mapping) else {"result": result} if result else {}
    return Fact(
        name=step.name,
        outcome=drawn.outcome,
        this_turn=this_turn,
        read_only=step.kind == "read",
        text=drawn.text,
        summary=operation.summary if operation else step.summary or "",
        requested=operation.requested if operation else step.arguments or {},
        confirmed=(operation.confirmed or {}) if operation else dict(returned),
        before=(operation.before or {}) if operation else {},
        reference=drawn.reference,
        url=drawn.url,
    )
