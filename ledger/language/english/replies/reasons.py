"""Recognises a reason given after a no. Unlike other words there, it leaves the answer valid."""

from ledger.language.english.replies import vocabulary as v
from ledger.language.english.replies.atoms import Atom
from ledger.language.english.replies.cautions import NEGATING
from ledger.language.english.text import word_set, words

# Reasons for a no: "too expensive". With a negation they are not: "not too late".
_FAULTS = word_set(
    """expensive pricey costly steep overpriced duplicate dupe already twice fraud fraudulent suspicious
    scam abuse expired ineligible unused unnecessary redundant switching switched replacing replaced
    dropping cutting cheaper freeze frozen risky wrong incorrect too outside against"""
)
# Reasons for a no only when they are said to be lacking: "no budget", "over budget", "never delivered".
_MERITS = word_set(
    """budget budgeted afford money policy window warranty eligible use used uses using need needed
    necessary worth value priority delivered received returned shipped receipt proof evidence justified
    interested headcount scope covered ordered"""
)
_BEYOND = frozenset({"over", "out", "past", "beyond"})
# Words by which a no leaves the matter open, or with someone else.
_UNDECIDED = word_set(
    """decide decided deciding decision seen read looked looking info information details time problem issue
    issues concern concerns worries objection matter fair reasonable great love essential stays"""
)
_RISKY = (v.QUALIFIERS | v.SCOPES | _UNDECIDED) - {"wrong", "year", "month", "week", "quarter", "need"}
_OPENERS = v.REASON_OPENERS | _FAULTS | NEGATING | _BEYOND | {"hiring", "spending"}
_OTHER_SENSES = word_set("approve yes ok move later earlier question hold halt correct give unclear unsure")
_LONGEST = 40


def words_in(atoms: list[Atom]) -> list[str]:
    return [word for atom in atoms for word in words(atom.text) if word.isalnum()]


def _sentence(atoms: list[Atom]) -> list[Atom] | None:
    """The atoms that say something, if they are one short sentence."""
    if len(atoms) > _LONGEST:
        return None
    spoken = [n for n, a in enumerate(atoms) if a.sense not in ("courtesy", "stop", "comma", "dash", "line")]
    if not spoken or any(atom.sense == "stop" for atom in atoms[spoken[0] : spoken[-1]]):
        return None
    return [atoms[n] for n in spoken]


def explains_no(atoms: list[Atom], foreign: set[str]) -> bool:
    """Whether the words give a known ground for refusing, and touch on no `foreign` item."""
    sentence = _sentence(atoms) or []
    reason = " ".join(words_in(sentence)).removesuffix(" right now").split()
    if not reason or reason[0] not in _OPENERS or not (_RISKY | foreign).isdisjoint(reason):
        return False
    if any(atom.sense in _OTHER_SENSES for atom in sentence):
        return False
    denials = sum(word in NEGATING for word in reason)
    if not _FAULTS.isdisjoint(reason[:-1] if reason[-1] == "too" else reason):
        return not denials and "need" not in reason
    lacking = denials + (not _BEYOND.isdisjoint(reason)) == 1
    return lacking and not _MERITS.isdisjoint(reason)
