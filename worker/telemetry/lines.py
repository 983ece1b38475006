"""What may be repeated of a log record. Our own are written to be safe; any other may quote anything."""

import functools
import logging
import re
import sys
import traceback
from dataclasses import dataclass

from ledger.model.errors import describe, log

_FIELDS = re.compile(r"(?:\w+=%s[:,]? ?)*")
_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[-#0-9.]*[a-z]")


@dataclass(frozen=True, slots=True)
class LogLine:
    template: str  # the same for every row that meets the same fault
    message: str
    fields: dict[str, str]
    error: BaseException | None


def read(record: logging.LogRecord) -> LogLine:
    """Call it in the thread that is logging, whose stack and current exception it looks at."""
    args = record.args if isinstance(record.args, tuple) else ()
    attached = record.exc_info[1] if record.exc_info else None
    error = attached or next((each for each in args if isinstance(each, BaseException)), None)
    if record.name == log.name:
        template = str(record.msg)
        args = tuple(describe(each) if isinstance(each, BaseException) else each for each in args)
        message = template % args if args else template
        fields = dict(zip(_field_names(template), map(str, args), strict=False))
        if not error and (current := sys.exception()) and describe(current) in args:
            error = current
    else:
        template = message = _fixed_text(record) or f"Text withheld, from {record.filename}:{record.lineno}"
        fields = {}
    if error and describe(error) not in message:
        message = f"{message.rstrip('.: ')}: {describe(error)}"
    return LogLine(template, message, fields, error)


@functools.lru_cache(256)
def _field_names(template: str) -> list[str]:
    leading = _FIELDS.match(template)
    return re.findall(r"(\w+)=", leading[0] if leading else "")


def _fixed_text(record: logging.LogRecord) -> str | None:
    """The text without its arguments, if it is a constant. One that was put together may hold a value."""
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
    caller = next((frame for frame in frames if frame.f_code.co_filename == record.pathname), None)
    if caller is None:
        return None
    # Celery keeps texts in module variables, and passes them as arguments. A user's may be secrets.
    named = list(caller.f_globals.values()) if record.name.startswith("celery.") else []
    if not _is_one_of(record.msg, [*caller.f_code.co_consts, *named]):
        return None
    args = (str(each) if _is_one_of(each, named) else "_" for each in record.args or ())
    return " ".join(_PLACEHOLDER.sub(lambda _: next(args, "_"), record.msg).split())


def _is_one_of(text: object, constants: list[object]) -> bool:
    return isinstance(text, str) and any(text is each for each in constants)
