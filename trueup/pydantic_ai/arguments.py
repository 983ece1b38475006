"""A call's validated arguments by the names in the tool's schema, and the way back with the marker."""

import copy
import dataclasses
from collections.abc import Collection, Mapping
from typing import Any

from pydantic import BaseModel, Secret, SecretBytes, SecretStr

from trueup.adapting import fingerprint
from trueup.results import as_json


class Arguments:
    def __init__(self, validated: dict[str, Any], schema: Mapping[str, Any]) -> None:
        self._validated, self._schema = validated, schema
        self._properties: Mapping[str, Any] = schema.get("properties", {})
        self._single = self._single_object()

    @property
    def accepts(self) -> list[str] | None:
        return None if self._schema.get("additionalProperties") else list(self._properties) or None

    def as_data(self, given: Collection[str] | None) -> dict[str, Any]:
        """Without what a `default_factory` made up, such as a new id, by which a retry would look new.

        `given` names the arguments that the model gave.
        """
        data = _data(self._validated[self._single] if self._single else self._validated, whole=True)
        optional = self._properties.keys() - self._schema.get("required", ())
        made_up = {
            n
            for n in optional
            if "default" not in self._properties[n] and given is not None and n not in given
        }
        return {name: value for name, value in data.items() if name not in made_up}

    def marked(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        if not (self._single and changes):
            return self._validated | dict(changes)
        held = self._validated[self._single]
        if isinstance(held, dict):
            return {self._single: held | dict(changes)}
        attributes = _attributes(held)
        changes = {attributes.get(name, name): value for name, value in changes.items()}
        if isinstance(held, BaseModel):
            return {self._single: held.model_copy(update=changes)}
        held = copy.copy(held)
        for name, value in changes.items():
            object.__setattr__(held, name, value)  # it may be frozen
        return {self._single: held}

    def _single_object(self) -> str | None:
        """The name of a function's only argument, if the schema shows that object's fields in its place."""
        if len(self._validated) != 1 or not self._properties:
            return None
        [(name, value)] = self._validated.items()
        if isinstance(value, dict):
            return None if name in self._properties else name
        is_object = isinstance(value, BaseModel) or dataclasses.is_dataclass(value)
        return name if is_object and self._properties.keys() != {name} else None


def _attributes(held: Any) -> dict[str, str]:
    """Each field's name in the schema, with its attribute."""
    if not isinstance(held, BaseModel):
        return {each.name: each.name for each in dataclasses.fields(held)}
    aliases = {name: field.validation_alias for name, field in type(held).model_fields.items()}
    return {alias if isinstance(alias, str) else name: name for name, alias in aliases.items()}


def _data(value: Any, *, whole: bool = False) -> Any:
    """A model's own dump would hide excluded fields and mask secrets, and two calls would look equal."""
    if isinstance(value, Secret | SecretStr | SecretBytes):
        return f"secret {fingerprint(value.get_secret_value())}"
    if isinstance(value, BaseModel):
        kept = {n: a for n, a in _attributes(value).items() if whole or a in value.model_fields_set}
        return _data({name: getattr(value, each) for name, each in kept.items()} | (value.model_extra or {}))
    if dataclasses.is_dataclass(value):
        return {name: _data(getattr(value, name)) for name in _attributes(value)}
    if isinstance(value, Mapping):
        return as_json({name: _data(item) for name, item in value.items()})
    if isinstance(value, set | frozenset):
        return sorted(map(_data, value), key=repr)  # a set's order differs between processes
    return [_data(each) for each in value] if isinstance(value, list | tuple) else as_json(value)
