"""Whether a claim gives another reference, amount, date or person than the facts that it is about."""

import re
from collections.abc import Sequence
from decimal import Decimal

from ledger.language.english.claims.claim import Claim
from ledger.language.english.claims.fact_words import FactWords
from ledger.language.english.claims.figures import Figures, shape
from ledger.language.english.claims.words import stem, topics, words_of

_OWNER = re.compile(
    r"\b(?:to|(?i:emailed|messaged|notified|pinged|texted|told)) ([A-Z][a-z]+)\b(?!')|^([A-Z][a-z]+)"
    r"(?: \w+)? (?:now owns|is now the)"
)
_MOST_COMBINED = 5  # writes that are combined with each read
_MEASURE = re.compile(r"\d{1,4}-?[a-z]{1,6}")  # "64gb", "2-piece"


def wrong_reference(claim: Claim, ours: Figures, pool: Sequence[FactWords]) -> bool:
    known = {reference for each in pool for reference in each.figures.references}
    shapes = {shape(reference) for each in pool for reference in each.identifiers}
    for each in ours.references - known:
        former = re.search(rf"\b(?:from|instead of) (?:(?!to )\S+ ){{0,2}}#?{re.escape(each)}", claim.lower)
        if (
            shape(each) in shapes
            and not (former and " to " in claim.lower)
            and _is_reference(claim, each, pool)
        ):
            return True
    return False


def _is_reference(claim: Claim, number: str, pool: Sequence[FactWords]) -> bool:
    """A plain number is a reference only after "#" or the name of the thing that the fact is about."""
    if not number.isdigit():
        return not _MEASURE.fullmatch(number)
    found = re.search(rf"([a-z]+):? (#?)(?:\d+(?:,|,? and) )*{number}\b", claim.lower)
    if not found:
        return len(number) > 4 or f"#{number}" in claim.text
    noun = topics(found[1]) - {claim.verb}
    about = any(noun & each.topics for each in pool) or found[1] in ("number", "id", "is", "reference")
    return about or (bool(found[2]) and not noun)


def wrong_amount(
    claim: Claim, said: set[Decimal], pool: Sequence[FactWords], reads: Sequence[FactWords], *, exact: bool
) -> bool:
    """If `exact`, one amount of the claim must follow from the writes alone, whatever the reads showed."""
    if not said or not any(each.amounts for each in pool):
        return False
    right = {amount for amount in said if any(amount in each.figures.amounts for each in pool)}
    if right != said:
        sums = pool[0].sums(*pool[1:], counted=not exact)
        right |= {amount for amount in said if amount in sums}
    if right == said or (right and re.search(r"\b(?:of|from|total)\b", claim.text)):
        return False
    if exact and not right:
        return True
    first, *others = pool[-_MOST_COMBINED:]
    priced = [read for read in reads if read.amounts]
    return not all(any(amount in first.sums(*others, read) for read in priced) for amount in said - right)


def wrong_date(ours: Figures, pool: Sequence[FactWords]) -> bool:
    for kind in ("days", "ordinals", "weekdays", "times"):
        if said := getattr(ours, kind):
            moments = {moment for each in pool for moment in getattr(each.figures, kind)}
            if moments and not said & moments:
                return True
    return False


def wrong_person(claim: Claim, pool: Sequence[FactWords], *, assigns: bool) -> bool:
    if not (found := _OWNER.search(claim.text)):
        return False
    name = words_of(found[1] or found[2])[0]
    owners = {owner for each in pool for owner in each.owners}
    if any(name in owner or (len(owner) > 2 and name.startswith(owner)) for owner in owners):
        return False
    return bool(owners) and (assigns or all(stem(name) not in each.topics for each in pool))
