"""The recipe of an MCP tool, as the settings give it."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, JsonValue, field_validator, model_validator

from ledger.actions import Json, SettingsTable
from ledger.actions.tools import Recipe, texts_in

from .places import MISSING, value_at

PLACEHOLDER = re.compile(r"\{([\w.-]+)\}")
OWN_PLACEHOLDERS = ("marker", "since", "page", "cursor")


def _compiles(pattern: str) -> str:
    try:
        re.compile(pattern)
    except (re.error, RecursionError, OverflowError) as error:
        raise ValueError(f"is not a regular expression: {error}") from None
    return pattern


Text = Annotated[str, Field(min_length=1, max_length=255)]
Pattern = Annotated[str, Field(min_length=1, max_length=2000), AfterValidator(_compiles)]


class Lookup(SettingsTable):
    tool: Text
    arguments: dict[str, JsonValue] = Field(default_factory=dict)
    at: Text | None = None  # where the records are
    reference: Text | None = None  # a place in a record
    reference_pattern: Pattern | None = None  # or its first group, in a record's text
    record_pattern: Pattern | None = None  # in prose, what each record starts with
    empty_pattern: Pattern | None = None  # prose that says that there are no records
    several: bool = False  # one call makes any number of records
    page_size: int | None = Field(default=None, ge=1)  # a page so full may not be the last
    cursor: Text | None = None  # where an answer holds the next {cursor}

    @property
    def placeholders(self) -> set[str]:
        return {name for text in texts_in(self.arguments) for name in PLACEHOLDER.findall(text)}

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if bool(self.cursor) != ("cursor" in self.placeholders):
            raise ValueError("`cursor` and an argument with {cursor} need each other")
        if self.at and self.record_pattern:
            raise ValueError("`at` is for data and `record_pattern` for prose, so give one of them")
        return self


class McpRecipe(Recipe):
    when: dict[str, JsonValue] = Field(default_factory=dict)
    lookup: Lookup | None = None  # type: ignore[assignment]
    marker_after: Pattern | None = None  # where in the text the marker goes, if not at the end
    marker_as: Text | None = None  # such as "/* {marker} */"
    marker_limit: int | None = Field(default=None, ge=1)  # the most characters that the argument takes
    reference_pattern: Pattern | None = None
    errors: tuple[Text, ...] = ()  # texts that name an error which arrives as a success
    refused: tuple[Text, ...] | None = None

    @field_validator("action", "function", mode="before")
    @classmethod
    def _only_for_own_tools(cls, _: object) -> None:
        raise ValueError("is only for the bot's own tools")

    @field_validator("when")
    @classmethod
    def _has_patterns(cls, when: Json) -> Json:
        for place, wanted in conditions(when):
            if isinstance(wanted, dict):
                if not isinstance(wanted.get("matches"), str):
                    raise ValueError(f'{place} should be a value, a list, or {{ matches = "PATTERN" }}')
                _compiles(wanted["matches"])
        return when

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if self.read_only and self.model_fields_set <= {"read_only", "when"}:
            return self
        if self.read_only:
            extra = min(self.model_fields_set - {"read_only", "when"})
            raise ValueError(f"a tool that is read_only takes no {extra}")
        super()._fits_together()  # type: ignore[operator]
        if self.lookup and not (self.marker or self.key):
            raise ValueError(
                "a lookup needs a `marker` or a `key`, since only that shows a record to be ours"
            )
        if not self.marker and (self.marker_after or self.marker_as or self.marker_limit):
            raise ValueError("marker_after, marker_as and marker_limit need a `marker`")
        if self.marker_as and self.marker_as.count("{marker}") != 1:
            raise ValueError("marker_as must hold {marker} once")
        if any("" in place.split(".") for place in (self.marker, self.key) if place):
            raise ValueError('write a place as "body" or "entities.*.observations[]"')
        return self

    @property
    def writes(self) -> bool:
        """Whatever the tool's annotations say."""
        return not self.read_only and bool(self.model_fields_set - {"when"})

    def fits(self, arguments: Json) -> bool:
        return all(_fits(value_at(arguments, place), wanted) for place, wanted in conditions(self.when))


def conditions(when: Json, above: str = "") -> Iterator[tuple[str, Any]]:
    """Each place with what it must hold. TOML reads a dotted name as tables within each other."""
    for name, wanted in when.items():
        if isinstance(wanted, dict) and wanted and wanted.keys() != {"matches"}:
            yield from conditions(wanted, f"{above}{name}.")
        else:
            yield f"{above}{name}", wanted


def _fits(value: Any, wanted: Any) -> bool:
    if isinstance(wanted, dict):
        return isinstance(value, str) and re.search(wanted["matches"], value) is not None
    choices = wanted if isinstance(wanted, list) else [wanted]
    same = (each == value and isinstance(each, bool) == isinstance(value, bool) for each in choices)
    return value is not MISSING and any(same)
