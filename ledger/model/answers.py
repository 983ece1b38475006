"""What a card offers, and what a person chose."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

Kind: TypeAlias = Literal["approve", "reject", "complete", "reschedule", "reassign", "choice"]
Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


@dataclass(frozen=True)
class Answer:
    """`value` is a date for `reschedule`, a key of `people` for `reassign`, and the label for `choice`."""

    kind: Kind
    value: date | str | None = None


class Option(BaseModel):
    """Its `kind` says which words choose it. With no action, it records a ruling and nothing more."""

    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True, defer_build=True)

    kind: Kind
    action: str | None = None
    params: dict[str, Any] = Field(default_factory=dict)
    label: Label | None = None
    people: dict[Label, Label] = Field(default_factory=dict, max_length=1000)

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if self.kind == "choice" and self.label is None:
            raise ValueError("a choice needs a label")
        if (self.kind == "reassign") != bool(self.people):
            raise ValueError("`people` is needed for reassign, and is for nothing else")
        if self.params and self.action is None:
            raise ValueError("`params` need an action")
        return self
