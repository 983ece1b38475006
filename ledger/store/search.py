"""What a search for part of a name matches.

No index serves it and nothing is copied for it, so it adds nothing to a write, and `forget` has no copy to
erase. It reads each row that it tests, which is why `browsing` bounds it.
"""

import functools
from typing import Any

import sqlalchemy as sa

from ledger.model.states import Stuck
from ledger.store import tables
from trueup.cleaning import MAX_NAME, UNSTORABLE

Test = sa.ColumnElement[bool]

MAX_SEARCH = 2 * MAX_NAME
_MOST_FOLDS = 16  # each nests the SQL deeper, and SQLite's parser has a small stack
_JSON_MARKS = frozenset('[]{}",:\\')

_o, _alias, _card = tables.operations.c, tables.aliases.c, tables.cards.c


def in_operation(text: str) -> Test:
    # An alias with no key of its own is stored under its operation's id, a tab and its conversation.
    alias_key = sa.case((_alias.key.contains("\t"), ""), else_=_alias.key)
    evidence = tables.evidence.c
    tests = [
        contains(text, _o.key, _o.reference, _o.subject, _o.conversation, _o.approver),
        _has(_alias.operation_id, contains(text, alias_key, _alias.conversation)),
        _has(_card.operation_id, contains(text, _card.decider)),
    ]
    if _JSON_MARKS.isdisjoint(text):  # lists are read as text, and their punctuation must match nothing
        duplicates = contains(text, _o.grounds[Stuck.DUPLICATE.value].as_string())
        tests.append(sa.and_(_o.grounds.is_not(None), duplicates))
        # A check learns the subject's other names, such as the charge of a payment.
        named = contains(text, evidence.detail["same_as"].as_string())
        tests.append(_has(evidence.operation_id, evidence.step == "check", named))
    return sa.or_(*tests)


def in_card(text: str) -> Test:
    return contains(text, _card.key, _card.decider, _card.conversation)


def contains(text: str, *columns: sa.ColumnElement[Any]) -> Test:
    """One of the columns holds the text, in any letter case."""
    if len(text) > MAX_SEARCH or UNSTORABLE.search(text):
        return sa.false()
    filled = (sa.func.coalesce(column, sa.literal_column("''"), type_=sa.Text) for column in columns)
    joined: sa.ColumnElement[str] = functools.reduce(lambda left, right: left + "\x1f" + right, filled)
    for letter, small in _folds(text):
        joined, text = sa.func.replace(joined, letter, small, type_=sa.Text), text.replace(letter, small)
    return joined.icontains(text, autoescape=True)


def spellings(text: str) -> list[str]:
    """The whole names that an index is asked for."""
    return [] if UNSTORABLE.search(text) else sorted({text, text.lower(), text.upper(), text.title()})


def _folds(text: str) -> list[tuple[str, str]]:
    """SQLite folds only ASCII, as does PostgreSQL in the C locale, so other letters are folded by hand."""
    folds: dict[str, str] = {}
    for letter in (each for each in text if not each.isascii()):
        capital = letter.upper() if len(letter.upper()) == 1 else letter
        small, final = capital.lower(), f"a{capital}".lower()[1:]  # a Greek word ends in another sigma
        folds |= {form: small for form in (letter, capital, final) if form != small and len(small) == 1}
    return list(folds.items())[:_MOST_FOLDS]


def _has(owner: sa.Column[Any], *tests: Test) -> Test:
    """As a value, since PostgreSQL may answer an EXISTS by reading the whole of the other table."""
    query = sa.select(owner).where(owner == _o.id, *tests).correlate(tables.operations)
    return query.limit(sa.literal_column("1")).scalar_subquery().is_not(None)
