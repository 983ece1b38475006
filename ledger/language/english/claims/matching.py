"""Finds the facts that a claim is about, and the figures in which it differs from them."""

import re
from collections.abc import Callable, Sequence

from ledger.language.english.claims import words
from ledger.language.english.claims.fact_words import FactWords
from ledger.language.english.claims.figures import figures_of, shape
from ledger.language.english.claims.grammar import Claim, core, head
from ledger.language.english.claims.patterns import Form
from ledger.language.english.claims.words import FAMILIES, families, senses, spellings, stem, topics, words_of
from ledger.language.port import FindingKind

_VAGUE = topics(
    "change request action update detail information operation following work process attempt status "
    "dollar first second third last other remaining rest full partial entire whole"
)
_OWNER = re.compile(
    r"\b(?:to|(?i:emailed|messaged|notified|pinged|texted|told)) ([A-Z][a-z]+)\b(?!')|^([A-Z][a-z]+)"
    r"(?: \w+)? (?:now owns|is now the)"
)
_PEOPLE = re.compile(r"\s*(?:you|him|her|them|the team)\b")
_FOR_APPROVAL = re.compile(r"\bfor (?:\w+ )?(?:approval|review|sign-off)\b")


def _best(pool: list[FactWords], rank: Callable[[FactWords], int]) -> list[FactWords]:
    if len(pool) < 2:
        return pool
    ranks = [rank(each) for each in pool]
    best = max(ranks)
    return [each for each, own in zip(pool, ranks, strict=True) if own == best]


class Match:
    """One claim, and the writes on record that it may be about (`related`).

    It is `named` if it says what was acted on, `light` if its verb says little ("processed"), and `bare`
    if it is light and gives neither a thing nor an amount ("Done!").
    """

    def __init__(self, claim: Claim, writes: list[FactWords]) -> None:
        self.claim = claim
        self.figures = figures_of(claim.text)
        self.families = FAMILIES.get(claim.verb, frozenset())
        self.things = {each for each in topics(claim.thing) - _VAGUE if not figures_of(each).weekdays}
        self.topics = (topics(claim.text) - _VAGUE - {claim.verb}) | self.things
        self._core = topics(core(claim.thing)) & self.things
        self.named = bool(self._core)
        self.noun = head(claim.thing)
        self.acts = families(self.things if claim.form is not Form.DONE else {self.noun})
        self.light = not claim.verb or claim.verb in words.LIGHT or bool(_FOR_APPROVAL.search(claim.text))
        self.light |= claim.verb == "send" and self.noun == "request"
        self.bare = not self.named and self.light and not self.figures.amounts
        self._of_money = bool(self.figures.amounts) or "refund" in self.acts or self.noun == "fund"
        self._spellings = spellings(self.topics)
        self._near = set[str]().union(*(words.NEIGHBOURS.get(family, ()) for family in self.families))
        if self.bare:
            self.related = [each for each in writes if each.this_turn and not claim.looks_back] or writes
        else:
            self.related = [each for each in writes if self._is_about(each)]
        self.related_now = [each for each in self.related if each.this_turn]

    def _is_about(self, write: FactWords) -> bool:
        theirs = write.families
        same_act = self.claim.verb in write.verbs or not self.families.isdisjoint(theirs)
        if same_act and not self.named:
            return True
        if self.claim.form in (Form.NOT_DONE, Form.FAILED) and same_act:
            return self.same_noun(write) or self._shared_figures(write) > 0
        if same_act and self.families & theirs & {"refund", "navigate", "escalate"}:
            return True
        money = self._of_money and ("refund" in theirs or "pay" in theirs)
        if self.light:
            if money or self.acts & theirs:
                return True
            # "The cancellation was processed" is about cancelling, whatever was cancelled.
            if self.acts & {"refund", "cancel", "pay"} and not write.shows(self.noun):
                return False
            return self._same_thing(write)
        if money and self.families & {"send", "add", "move", "pay"} and "send" not in self.acts:
            return True
        if same_act:
            return self._same_thing(write) or bool(self.acts & theirs & words.WHOLE_ACTS) or self._to_people()
        return self._same_thing(write) and self._could_describe(write)

    def _could_describe(self, write: FactWords) -> bool:
        """Whether a verb of another family may still mean what was done to the same thing."""
        verb, theirs = self.claim.verb, write.families
        # A verb or a tool of no known family can only be matched by its object.
        generic = not theirs or theirs & {"update", "run"}
        vague = (self.named and not theirs) or (generic and not self.families)
        switches = "update" in theirs and self.families & {"enable", "disable"}
        if vague or self._near & theirs or (switches and self.families & families(write.topics)):
            return True
        return write.shows(verb) or (verb == "approv" and "refund" in self.acts & theirs)

    def same_noun(self, write: FactWords) -> bool:
        return write.mentions(self._spellings) and bool(senses({self.noun}) & write.topics)

    def _to_people(self) -> bool:
        return "send" in self.families and bool(_PEOPLE.match(self.claim.thing))

    def _same_thing(self, write: FactWords) -> bool:
        if not self.named or (write.mentions(self._spellings) and self.topics & write.topics):
            return True
        return write.mentions(self.figures.references) and self.cites(write)

    def cites(self, write: FactWords) -> bool:
        return not self.figures.references.isdisjoint(write.figures.references)

    def _shared_figures(self, write: FactWords) -> int:
        ours = self.figures
        if not (ours.references or ours.amounts or ours.days):
            return 0
        theirs = write.figures
        references = len(ours.references & theirs.references)
        return 2 * references + len(ours.amounts & theirs.amounts) + len(ours.days & theirs.days)

    def closest(self) -> list[FactWords]:
        """The related facts that share most with the claim. Ties go to this turn, unless it looks back."""
        pool = _best(self.related, self._shared_figures)
        if self._core:
            pool = _best(pool, lambda each: len(self._core & each.topics))
        return _best(pool, lambda each: each.this_turn != self.claim.looks_back)

    def difference(self, pool: Sequence[FactWords]) -> FindingKind | None:
        """A figure in the claim is wrong only if the facts hold other figures of the same kind."""
        ours, text = self.figures, self.claim.text
        if ours.references:
            pool = [each for each in pool if self.cites(each)] or pool
            known = {reference for each in pool for reference in each.figures.references}
            shapes = {shape(reference) for each in pool for reference in each.identifiers}
            lookalikes = (each for each in ours.references - known if shape(each) in shapes)
            if any(self._is_reference(each, pool) for each in lookalikes):
                return "wrong_reference"
        if ours.amounts and (amounts := [amount for each in pool for amount in each.figures.amounts]):
            right = ours.amounts & {*amounts, sum(amounts)}
            if not right or (right != ours.amounts and not re.search(r"\b(?:of|from|total)\b", text)):
                return "wrong_amount"
        for kind in ("days", "ordinals", "weekdays", "times"):
            if said := getattr(ours, kind):
                moments = {moment for each in pool for moment in getattr(each.figures, kind)}
                if moments and not said & moments:
                    return "wrong_date"
        return "wrong_owner" if self._names_other_person(pool) else None

    def _is_reference(self, number: str, pool: Sequence[FactWords]) -> bool:
        """A plain number is a reference only after "#" or the name of the thing that the fact is about."""
        found = re.search(rf"([a-z]+):? (#?)(?:\d+(?:,|,? and) )*{re.escape(number)}\b", self.claim.lower)
        if not number.isdigit() or not found:
            return True
        noun = topics(found[1]) - {self.claim.verb}
        about = any(noun & each.topics for each in pool) or found[1] in ("number", "id", "is", "reference")
        return about or (bool(found[2]) and not noun)

    def _names_other_person(self, pool: Sequence[FactWords]) -> bool:
        found = _OWNER.search(self.claim.text)
        assigns = "assign" in self.families or self.noun in ("owner", "assigne")
        if not found or not (assigns or "send" in self.families):
            return False
        name = words_of(found[1] or found[2])[0]
        owners = {owner for each in pool for owner in each.owners}
        if any(name in owner or (len(owner) > 2 and name.startswith(owner)) for owner in owners):
            return False
        return bool(owners) and (assigns or all(stem(name) not in e.topics for e in pool))
