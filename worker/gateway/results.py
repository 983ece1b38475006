"""The gateway's own answers to a `tools/call`.

Every client shows a model the text of an `isError` result. Some hide a JSON-RPC error, or a success's text.
"""

from executors.mcp.wire.messages import is_modern, part
from ledger.actions import FORGOTTEN, Json, Operation
from ledger.actions.tools import texts_in
from ledger.model.errors import DatabaseError, InvalidRequest, SettingsError
from trueup.cleaning import CUT

_TEXT_FIELDS = ("result", "content")  # in which servers wrap a plain text for their `outputSchema`


def text_result(request: Json, text: str, *, is_error: bool, **more: object) -> Json:
    result = {"content": [{"type": "text", "text": text}], "isError": is_error, **more}
    kind = {"resultType": "complete"} if is_modern(request) else {}
    return {"jsonrpc": "2.0", "id": request["id"], "result": kind | result}


def not_sent(request: Json, tool: str, why: str) -> Json:
    text = f"NOT DONE (REFUSED) | {tool[:100]} | This call was not sent: {why} Do not say that it was done."
    return text_result(request, text, is_error=True)


def as_refusal(response: Json, text: str) -> Json:
    result = response["result"]
    content = result["content"] if isinstance(result.get("content"), list) else []
    return response | {
        "result": result | {"content": [*content, {"type": "text", "text": text}], "isError": True}
    }


def not_recorded(request: Json, tool: str, error: Exception | None) -> Json:
    """No write goes without its record. Where the database is, the log says, and not the model."""
    if isinstance(error, InvalidRequest | SettingsError):
        return not_sent(request, tool, str(error))
    why = "Trueup could not check and record it in time." if error is None else "Trueup could not record it."
    why += " Its database cannot be used just now. Reads still work." * isinstance(error, DatabaseError)
    return not_sent(request, tool, f"{why} This says nothing about an earlier call.")


def earlier_success(request: Json, text: str, done: Operation, tool: Json) -> Json:
    """A success that breaks the tool's `outputSchema` crashes some clients, and we make no data up for it."""
    if not (schema := part(tool, "outputSchema")):
        return text_result(request, text, is_error=False)
    fields, required = part(schema, "properties"), schema.get("required") or []
    kept = done.confirmed or {}
    is_whole = not any(each == FORGOTTEN or each.endswith(CUT) for each in texts_in(kept))
    if kept and is_whole and isinstance(required, list) and all(str(name) in kept for name in required):
        return text_result(request, text, is_error=False, structuredContent=kept)
    for name in _TEXT_FIELDS:
        if required == [name] and part(fields, name).get("type") == "string":
            return text_result(request, text, is_error=False, structuredContent={name: text})
    if not required and schema.get("additionalProperties", True) is True:
        return text_result(request, text, is_error=False, structuredContent={"trueup": text})
    return text_result(
        request, f"{text} This is no error: it succeeded, and its result was lost.", is_error=True
    )
