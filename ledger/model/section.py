"""What every table of settings is made from: durations, secrets, and strict names."""

import os
import re
from collections.abc import Mapping
from datetime import timedelta
from typing import Annotated, Any, ClassVar, Self, get_args

from annotated_types import Gt
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator
from pydantic_core import CoreSchema, core_schema

from ledger.model.errors import SettingsError, list_problems, suggest

_VARIABLE = re.compile(r"\$\{([A-Za-z_][A-Za-z0-9_]*)\}")
_PART = re.compile(r"(\d{1,9}(?:\.\d{1,6})?) ?(ms|s|m|h|d) ?", re.ASCII)
_SECONDS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": 86400}
_LONGEST = timedelta(days=3650)


def parse_duration(value: object) -> timedelta:
    if isinstance(value, timedelta):
        return value
    text = value.strip().lower() if isinstance(value, str) else ""
    if not text or len(text) > 60 or _PART.sub("", text):
        raise ValueError('write a duration with its unit, such as "500ms", "10s", "5m", "1h30m" or "7d"')
    seconds = sum(float(number) * _SECONDS[unit] for number, unit in _PART.findall(text))
    if seconds > _LONGEST.total_seconds():
        raise ValueError("a duration can be ten years at most")
    return timedelta(seconds=seconds)


Duration = Annotated[timedelta, BeforeValidator(parse_duration)]
Interval = Annotated[timedelta, Gt(timedelta(0)), BeforeValidator(parse_duration)]


def durations(*texts: str) -> tuple[timedelta, ...]:
    return tuple(parse_duration(text) for text in texts)


def expand(value: Any) -> Any:
    """Replaces each ${NAME} in a text, or in a list of them, from the environment."""

    def read(match: re.Match[str]) -> str:
        if not (found := os.environ.get(match[1], "").strip()):
            raise SettingsError(f"The settings need the environment variable {match[1]}, which is not set.")
        return found

    if isinstance(value, list):
        return [expand(item) for item in value]
    return _VARIABLE.sub(read, value) if isinstance(value, str) else value


def variables_in(value: Any) -> set[str]:
    """The names of the variables that a setting, or a table of them, reads."""
    if isinstance(value, Secret):
        return variables_in(value._template)
    if isinstance(value, Mapping | Section):
        return variables_in(list(dict(value).values()))
    if isinstance(value, list | tuple):
        return set().union(*map(variables_in, value))
    return set(_VARIABLE.findall(value)) if isinstance(value, str) else set()


class Secret:
    """A setting that never prints, and whose ${NAME} is read only when it is needed."""

    def __init__(self, template: str) -> None:
        self._template = template

    def reveal(self) -> str:
        return str(expand(self._template))

    @property
    def literal(self) -> bool:
        return not _VARIABLE.search(self._template)

    def __repr__(self) -> str:
        return "Secret(...)"

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> CoreSchema:
        return core_schema.no_info_after_validator_function(cls, core_schema.str_schema(min_length=1))


class Section(BaseModel):
    """A table of settings. A name that it does not know is an error."""

    model_config = ConfigDict(frozen=True, hide_input_in_errors=True, defer_build=True)
    _templates: ClassVar[tuple[str, ...]] = ()  # settings in which "${amount}" is a price, not a variable

    @classmethod
    def read(cls, table: Mapping[str, Any], place: str = "") -> Self:
        try:
            return cls.model_validate(table)
        except ValidationError as error:
            raise SettingsError(f"Bad settings: {list_problems(error, place)}") from None

    @model_validator(mode="before")
    @classmethod
    def _check_names_and_expand(cls, table: Any) -> Any:
        if not isinstance(table, Mapping):
            raise ValueError("should be a table of settings")
        values = {}
        for name, value in table.items():
            if name not in cls.model_fields:
                raise ValueError(f"there is no setting {name!r}.{suggest(name, cls.model_fields)}")
            kind = cls.model_fields[name].annotation
            values[name] = (
                value if Secret in (kind, *get_args(kind)) or name in cls._templates else expand(value)
            )
        return values

    def reveal_secrets(self, but: str = "") -> None:
        """Fails now, in place of halfway through a job, if the environment lacks a variable."""
        for name, value in self:
            if isinstance(value, Secret) and name != but:
                value.reveal()
