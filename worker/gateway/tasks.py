"""Reads the answers that are no outcome: a request for input, and a task with its later news. Pure."""

from executors.mcp.wire.messages import INTERNAL_ERROR, error, part
from ledger.actions import Json

METHODS = ("tasks/get", "tasks/result", "tasks/cancel")
NOTIFICATIONS = ("notifications/tasks", "notifications/tasks/status")


def asks_for_input(response: Json) -> bool:
    return part(response, "result").get("resultType") == "input_required"


def handle_in(response: Json) -> str | None:
    """The task's id, if the answer is a task in place of a result."""
    result = part(response, "result")
    legacy = {} if result.get("content") else part(result, "task")
    return id_in(result if result.get("resultType") == "task" else legacy)


def id_in(task: Json) -> str | None:
    return task["taskId"] if isinstance(task.get("taskId"), str) else None


def outcome_in(task: Json) -> Json | None:
    """What the call would have answered, once its task has ended.

    Until 2026-07-28 a task's status came without its result, which only `tasks/result` gives.
    """
    if task.get("status") == "cancelled":  # it may have written before it stopped
        return error(None, INTERNAL_ERROR, "The task was cancelled.")
    ended = {name: task[name] for name in ("result", "error") if isinstance(task.get(name), dict)}
    return (
        {"jsonrpc": "2.0", "id": None} | ended
        if ended and task.get("status") in ("completed", "failed")
        else None
    )


def outcome_of(request: Json, response: Json) -> Json | None:
    if request["method"] != "tasks/result":
        return outcome_in(part(response, "result"))
    # An error may be the call's own, or say that the task is unknown by now. So it proves nothing.
    return error(None, INTERNAL_ERROR, "The task gave an error.") if "error" in response else response
