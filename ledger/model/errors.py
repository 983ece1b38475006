"""The faults that a bot sees too, those that only the ledger meets, and help in wording them."""

import difflib
from collections.abc import Iterable

from pydantic import ValidationError

from trueup.errors import DatabaseError as DatabaseError
from trueup.errors import DatabaseUnavailable as DatabaseUnavailable
from trueup.errors import InvalidRequest as InvalidRequest
from trueup.errors import KeyConflict as KeyConflict
from trueup.errors import NotAllowed as NotAllowed
from trueup.errors import NotFound as NotFound
from trueup.errors import SchemaMismatch as SchemaMismatch
from trueup.errors import SettingsError as SettingsError
from trueup.errors import TrueupError as TrueupError
from trueup.errors import describe as describe
from trueup.errors import log as log


class BadSignature(TrueupError):
    """A webhook's signature is missing, wrong or too old. Nothing was stored."""


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that names the nearest known word, or nothing when there are none."""
    nearest = difflib.get_close_matches(word, list(known), n=1, cutoff=0)
    return f" Did you mean {nearest[0]!r}?" if nearest else ""


def list_problems(error: ValidationError, prefix: str = "") -> str:
    """Names each bad field. Pydantic's own text repeats the input, which may be a secret."""
    problems = []
    for problem in error.errors(include_input=False, include_url=False):
        place = ".".join(str(part) for part in (prefix, *problem["loc"]) if part not in ("", "[key]"))
        message = problem["msg"].removeprefix("Value error, ")
        problems.append(f"{place}: {message}" if place else message)
    return "; ".join(problems)
