"""The oldest releases that pyproject.toml allows are the ones tested, and their traps are avoided."""

import json
import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version
from pydantic import BaseModel, Field, ValidationError, create_model

from ledger.actions import Amount, Currency
from worker.web.common import Name

ROOT = Path(__file__).parents[1]
LOCK = (ROOT / "requirements-lowest.lock").read_text()


def test_the_lowest_lock_holds_each_lower_bound():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    locked = dict(re.findall(r"^([\w-]+)==(\S+)", LOCK, re.MULTILINE))
    for line in project["project"]["dependencies"] + project["dependency-groups"]["lowest"]:
        needed = Requirement(line)
        [bound] = needed.specifier
        assert bound.operator == ">=", line
        assert Version(locked[canonicalize_name(needed.name)]) == Version(bound.version), line


def test_the_lowest_lock_holds_only_pins():
    assert [line for line in LOCK.splitlines() if not re.fullmatch(r"[\w-]+==[\w.]+( ; [^:/]+)?", line)] == []


def test_each_path_of_the_slice_is_there():
    paths = (ROOT / "tests/lowest.txt").read_text().splitlines()
    assert [path for path in paths if not (path and (ROOT / path.partition("::")[0]).exists())] == []


@pytest.mark.parametrize(("kind", "default"), [(Amount, 100), (Currency, "usd"), (Name, "UTC")])
def test_one_models_default_does_not_become_anothers(kind, default):
    assert create_model("Tip", value=(kind, default))().value == default

    class Refund(BaseModel):
        value: kind = Field(description="It must be given.")

    with pytest.raises(ValidationError, match="Field required"):
        Refund()


def test_an_event_says_from_in_every_form(lite):
    lite.refund()
    event = lite.events()[-1]
    forms = (event.model_dump()["data"], json.loads(event.model_dump_json())["data"], event["data"])
    assert [(form["from"], "from_" in form) for form in forms] == [("submitting", False)] * 3
    assert event.data["from"] == event.data.from_ == "submitting"
    assert type(event).model_validate(event.model_dump(by_alias=False)) == event
