"""What every table is declared with."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from datetime import datetime
from enum import StrEnum
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import sqlalchemy as sa

from ledger.model.states import UNRESOLVED
from ledger.store.columns import Document, Id, Time, Word


def one_of(column: str, words: Iterable[str]) -> str:
    return f"{column} IN ({', '.join(repr(str(word)) for word in words)})"


# A planner uses a partial index only if the query repeats its condition, as a literal.
IS_UNRESOLVED = one_of("state", UNRESOLVED)
IS_DUE = "state = 'due'"


def partial_index(name: str, *columns: str, where: str, unique: bool = False) -> sa.Index:
    """Migrations make the indexes. Naming each dialect's own option here would import both dialects."""
    return sa.Index(name, *columns, unique=unique, info={"where": where})


def required(name: str, kind: Any, *more: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, *more, nullable=False)


def columns_of(model: Any, *special: sa.Column[Any], last: Sequence[str] = ()) -> list[sa.Column[Any]]:
    """A column for each field of a dataclass: as `special` has it, or else as its annotation implies.

    They stand in the order of the fields, except for those named in `last`.
    """
    columns = {field.name: _column_for(field.name, field.type) for field in fields(model)}
    columns |= {column.name: column for column in special}
    return [columns[name] for name in columns if name not in last] + [columns[name] for name in last]


def _column_for(name: str, annotation: Any) -> sa.Column[Any]:
    kind, *others = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else [annotation]
    plain = {str: sa.Text, Literal: sa.Text, int: sa.Integer, bool: sa.Boolean, datetime: Time}
    if isinstance(kind, type) and issubclass(kind, StrEnum):
        stored: Any = Word(kind)
    else:
        stored = Id if name == "id" and kind is int else plain.get(get_origin(kind) or kind, Document)
    return sa.Column(name, stored, primary_key=name == "id", nullable=NoneType in others or kind is Any)


metadata = sa.MetaData()


def table(name: str, *parts: Any) -> sa.Table:
    return sa.Table(name, metadata, *parts)
