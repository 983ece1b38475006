"""What a drill prints for each check."""

import json
from dataclasses import dataclass

from ledger.actions import Absent, Duplicated, Finding, Inconclusive, Json


@dataclass(frozen=True)
class DrillResult:
    check: str
    passed: bool | None  # None: it could not be run
    said: str = ""
    holds: str = ""
    cause: str | None = None


def show(found: Finding, record: Json | None = None) -> str:
    if isinstance(found, Absent):
        text = "nothing under the key"
    elif isinstance(found, Duplicated):
        text = f"{len(found.references)} records under the key"
    elif isinstance(found, Inconclusive):
        text = f"no usable answer ({found.reason})"
    else:
        text = " ".join(filter(None, (type(found).__name__.lower(), getattr(found, "reference", None))))
    return f"{text}; the record is {json.dumps(record, ensure_ascii=False)}" if record else text
