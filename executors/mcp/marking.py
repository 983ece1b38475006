"""Puts the marker into a call's arguments. Where it does not fit, the arguments stay as they are."""

import re
from dataclasses import dataclass, field
from typing import Any

from ledger.actions import Json

from .places import MISSING, changed_at
from .recipes import McpRecipe

LIST = "[]"  # ends a place that holds a list of texts


@dataclass
class Marked:
    arguments: Json = field(repr=False)
    texts: list[str] = field(default_factory=list, repr=False)  # each text that got the marker, as it is now
    keys: int = 0  # how many places got it as a key


def mark(recipe: McpRecipe, arguments: Json, marker: str) -> Marked:
    marked = Marked(arguments)

    def add_marker(value: Any) -> Any:
        if (changed := _with_marker(recipe, value, marker)) is None:
            return value
        marked.texts.append(changed[-1] if isinstance(changed, list) else changed)
        return changed

    def set_key(value: Any) -> Any:
        if not _is_text(value):
            return value
        marked.keys += 1
        return marker

    for place, change in ((recipe.marker, add_marker), (recipe.key, set_key)):
        if place:
            marked.arguments = changed_at(marked.arguments, place.removesuffix(LIST).split("."), change)
    return marked


def without_key(recipe: McpRecipe, arguments: Json) -> Json:
    if not recipe.key:
        return arguments
    bare: Json = changed_at(arguments, recipe.key.split("."), lambda v: MISSING if _is_text(v) else v)
    return bare


def _is_text(value: Any) -> bool:
    return value is MISSING or isinstance(value, str | None)


def _with_marker(recipe: McpRecipe, value: Any, marker: str) -> str | list[str] | None:
    token, is_list = (recipe.marker_as or "{marker}").replace("{marker}", marker), LIST in str(recipe.marker)
    if value is MISSING or value is None:
        value = [] if is_list else ""
    if isinstance(value, list):
        return [*value, token] if all(isinstance(each, str) for each in value) else None
    if is_list or not isinstance(value, str):
        return None
    end = len(value)
    if recipe.marker_after:
        if not (found := re.search(recipe.marker_after, value)):
            return None
        end = found.end()
    elif value and not recipe.marker_as:
        token = f"\n\n{token}"
    text = value[:end] + token + value[end:]
    return None if len(text) > (recipe.marker_limit or len(text)) else text
