"""Holds recipes against what a server says of its tools. Pure."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ledger.actions import Json, did_you_mean

from .marking import LIST
from .places import EACH, value_at
from .recipes import OWN_PLACEHOLDERS, PLACEHOLDER, Lookup, McpRecipe, conditions

Recipes = Mapping[str, Sequence[McpRecipe]]

_DEEPEST = 8  # references and choices within each other


class _NoSuchPlace(Exception):
    pass


def problems_of(name: str, recipes: Recipes, tools: Mapping[str, Json]) -> Iterator[str]:
    """Each starts with the setting that it is about."""
    if name not in tools:
        yield f"{name}: the server has no such tool.{did_you_mean(name, tools)}"
        return
    for recipe in recipes[name]:
        named = [(place, "when") for place, _ in conditions(recipe.when)]
        named += recipe.named_arguments().items()
        if recipe.lookup:
            named += [(each, "lookup") for each in sorted(recipe.lookup.placeholders - {*OWN_PLACEHOLDERS})]
            yield from (f"{name}.lookup: {each}" for each in _lookup(recipe.lookup, recipes, tools))
        for place, setting in named:
            try:
                found = schemas_at(tools[name], place.removesuffix(LIST))
            except _NoSuchPlace as error:
                yield f"{name}.{setting}: {error}"
                continue
            if setting in ("marker", "key") and (
                problem := _unfit(place, setting, found, recipe, tools[name])
            ):
                yield f"{name}.{setting}: {place!r} {problem}."


def lookup_writes(lookup: Lookup, recipes: Recipes, tools: Mapping[str, Json]) -> bool:
    """A recipe overrules the annotations. A tool that has neither is taken at the word of the lookup."""
    fixed = {n: v for n, v in lookup.arguments.items() if not PLACEHOLDER.fullmatch(str(v))}
    for recipe in recipes.get(lookup.tool, ()):
        # An argument that the call fills in could fit any recipe.
        is_open = any(place in lookup.arguments.keys() - fixed.keys() for place, _ in conditions(recipe.when))
        if recipe.writes and (is_open or recipe.fits(fixed)):
            return True
        if recipe.read_only and recipe.fits(fixed):
            return False
    hints = tools.get(lookup.tool, {}).get("annotations")
    reads, destroys = value_at(hints, "readOnlyHint"), value_at(hints, "destructiveHint")
    return reads is False or (destroys is True and reads is not True)


def _lookup(lookup: Lookup, recipes: Recipes, tools: Mapping[str, Json]) -> Iterator[str]:
    if (tool := tools.get(lookup.tool)) is None:
        yield f"the server has no tool {lookup.tool!r}.{did_you_mean(lookup.tool, tools)}"
        return
    if lookup_writes(lookup, recipes, tools):
        yield f"{lookup.tool} may write. If it does not, give it a recipe with read_only = true."
    for name in required_by(tool):
        if name not in lookup.arguments:
            yield f"{lookup.tool} needs the argument {name!r}."
    for name in lookup.arguments:
        try:
            schemas_at(tool, name)
        except _NoSuchPlace as error:
            yield str(error)


def _unfit(place: str, setting: str, schemas: list[Json], recipe: McpRecipe, tool: Json) -> str | None:
    """Why the marker could make the argument invalid."""
    if setting == "marker" and (lists := _of_type(schemas, "array")) and not _of_type(schemas, "string"):
        if not (place.endswith(LIST) or "." in place or place in required_by(tool)):
            return f'is a list that may be left out, so write it as "{place}{LIST}"'
        if any("maxItems" in each for each in lists):
            return "takes only so many members"
        schemas = [found for each in lists for found in _choices(tool, each.get("items", {}))]
    elif place.endswith(LIST) and not _of_type(schemas, "array"):
        return "is not a list"
    if not (texts := _of_type(schemas, "string")):
        return "is not text"
    if all(each.keys() & {"enum", "const", "format"} for each in texts):
        return "does not take free text"
    if setting == "marker" and all("pattern" in each for each in texts) and not recipe.marker_after:
        return "must match a pattern, which the marker may break"
    limit = min((n for each in texts if type(n := each.get("maxLength")) is int), default=None)
    if limit is not None and setting == "marker" and (recipe.marker_limit or limit + 1) > limit:
        return f"takes {limit} characters at most, so set marker_limit = {limit}"
    return "is too short for the marker" if limit is not None and limit < 24 else None


def takes_marker(tool: Json, name: str) -> bool:
    try:
        return not _unfit(name, "key", schemas_at(tool, name), McpRecipe(), tool)
    except _NoSuchPlace:
        return False


def required_by(tool: Json) -> list[str]:
    names = value_at(tool, "inputSchema.required")
    return [name for name in names if isinstance(name, str)] if isinstance(names, list) else []


def schemas_at(tool: Json, place: str) -> list[Json]:
    """Each shape that the argument may have. Where the schema leaves that open, it is an empty one."""
    schemas = _choices(tool, tool.get("inputSchema"))
    for name in place.split("."):
        inner, known = list[Any](), list[str]()
        for schema in schemas:
            fields = schema.get("properties")
            if name == EACH or name.isdigit():
                inner += [schema.get("items", {})] if _of_type([schema], "array") else []
            elif isinstance(fields, dict) and name in fields:
                inner.append(fields[name])
            elif _of_type([schema], "object"):
                known += fields if isinstance(fields, dict) else ()
                others = schema.get("additionalProperties", fields is None)
                inner += [] if others is False else [others]
        if not inner:
            raise _NoSuchPlace(f"{tool['name']} has no argument {place!r}.{did_you_mean(name, known)}")
        schemas = [found for each in inner for found in _choices(tool, each)]
    return schemas


def _choices(tool: Json, schema: Any, depth: int = 0) -> list[Json]:
    if not isinstance(schema, dict) or depth > _DEEPEST:
        return [{}]
    if isinstance(pointer := schema.get("$ref"), str):
        return _choices(
            tool, value_at(tool, pointer.replace("#", "inputSchema").replace("/", ".")), depth + 1
        )
    parts = next((v for n in ("anyOf", "oneOf", "allOf") if isinstance(v := schema.get(n), list)), None)
    if not parts or "properties" in schema:
        return [schema]
    return [found for each in parts for found in _choices(tool, each, depth + 3)]


def _of_type(schemas: list[Json], kind: str) -> list[Json]:
    kinds = (each.get("type", kind) for each in schemas)
    return [
        s for s, k in zip(schemas, kinds, strict=True) if k == kind or (isinstance(k, list) and kind in k)
    ]
