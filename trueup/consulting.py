"""Calls a function of the bot that asks its own model: in limited time, and taking any usual answer."""

import asyncio
import inspect
import json
import re
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import Future, wait
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict

from trueup import threads
from trueup.errors import InvalidRequest, log
from trueup.receipts import Json

M = TypeVar("M", bound=BaseModel)

TIMEOUT = 15.0
MOST_OVERDUE = 16  # a thread cannot be stopped, so with this many still hanging no more are started
LONGEST_TIMEOUT = 600
_FENCE = re.compile(r"\A\s*```(?:json)?|```\s*\Z")


def _require_all(schema: Json) -> None:
    schema["required"] = list(schema["properties"])
    for each in schema["properties"].values():
        each.pop("default", None)


# Strict output modes want every field required, though a function may leave the nulls out.
ANSWER = ConfigDict(
    extra="forbid", frozen=True, hide_input_in_errors=True, defer_build=True, json_schema_extra=_require_all
)


def require_timeout(name: str, timeout: object) -> None:
    if not isinstance(timeout, int | float) or not 0 < timeout <= LONGEST_TIMEOUT:
        raise InvalidRequest(f"`{name}` must be over 0 and at most {LONGEST_TIMEOUT} seconds.")


def ask(who: str, function: Callable[[], object], timeout: float, overdue: set[Future[Any]]) -> object:
    """What the function gives. None if it fails, or is not done in time: it is then kept in `overdue`."""
    if len(overdue) >= MOST_OVERDUE:
        log.warning("%s was not called: %d earlier calls still hang. Give it a timeout.", who, MOST_OVERDUE)
        return None
    loop = threads.waiting_loop()

    def call() -> object:
        if not inspect.isawaitable(result := function()):
            return result
        limited = _within(result, timeout)
        return asyncio.run_coroutine_threadsafe(limited, loop).result() if loop else asyncio.run(limited)

    running = threads.start(call)
    if not wait([running], timeout).done:
        overdue.add(running)
        running.add_done_callback(overdue.discard)
        log.warning("%s gave no answer in %g s.", who, timeout)
        return None
    if error := running.exception():
        log.warning("%s raised %s.", who, type(error).__name__)  # its message may quote the person
        return None
    return running.result()


async def _within(result: Awaitable[object], timeout: float) -> object:
    return await asyncio.wait_for(result, timeout)


def parse(who: str, given: object, shape: type[M], entries: str, most: int) -> M | None:
    """Takes a model, a mapping or JSON text, or only the list `entries`, or one of them.

    None if any part of it does not fit the schema.
    """
    if given is None:
        return None
    try:
        if isinstance(given, str | bytes):
            given = json.loads(_FENCE.sub("", given.decode() if isinstance(given, bytes) else given))
        given = _plain(given)
        if isinstance(given, Mapping) and entries not in given:
            given = [given]
        whole = {entries: given} if isinstance(given, list | tuple) else given
        found = whole.get(entries) if isinstance(whole, Mapping) else None
        if isinstance(whole, Mapping) and isinstance(found, list | tuple) and len(found) <= most:
            return shape.model_validate({**whole, entries: [*map(_plain, found)]})
    except (ValueError, TypeError, RecursionError):
        pass
    log.warning("%s's result does not fit the schema, and was not used.", who)
    return None


def _plain(value: object) -> object:
    return value.model_dump(mode="json") if isinstance(value, BaseModel) else value
