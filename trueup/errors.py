"""Faults, and how they are logged. An outcome, however bad, is a receipt and never one of these."""

import logging
import traceback
from collections.abc import Sequence
from pathlib import Path

# Only this logger's arguments reach the JSON log and Sentry. Give it no secret, and nobody's words.
log = logging.getLogger("trueup")


class TrueupError(Exception):
    """The base of every error. Its message is one line, holds no secret, and says what to do next."""


class SettingsError(TrueupError):
    """The settings cannot be read, or ask for something that does not exist."""


class InvalidRequest(TrueupError, ValueError):
    """A call's arguments are malformed. Nothing was recorded or sent."""


class NotFound(TrueupError, LookupError):
    """The ledger holds nothing under that name."""


class NotAllowed(TrueupError):
    """An operator's act does not fit how things stand. Nothing was changed."""


class KeyConflict(TrueupError):
    """The key already names another intent. `fields` lists what differs."""

    def __init__(self, key: str, fields: Sequence[str]) -> None:
        super().__init__(key, fields)
        self.key = key
        self.fields = list(fields)

    def __str__(self) -> str:
        return (
            f"The key {self.key!r} was already used with a different {', '.join(self.fields)}. "
            "Repeat the original request, or give a new intent a new key."
        )


class DatabaseError(TrueupError):
    """The database refused a statement."""


class DatabaseUnavailable(DatabaseError):
    """The database cannot be used just now. A commit that was under way may or may not have happened."""


class SchemaMismatch(DatabaseUnavailable):
    """The ledger's tables are missing, older than this code, or newer."""


class ServerUnreachable(DatabaseUnavailable):
    """The server gave no usable answer. The message says whether the request may have been recorded."""


def describe(error: BaseException) -> str:
    """An exception, fit for a log. Of a foreign one, whose message may quote secrets: its type and place."""
    if isinstance(error, TrueupError):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)
    place = f" at {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else ""
    return type(error).__name__ + place
