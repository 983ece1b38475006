"""Reads "not now", "not me", "not at all" and "take it back". Each must be all that is said of its item."""

import re
from datetime import date
from itertools import pairwise

from ledger.language.english.replies import cautions, questions
from ledger.language.english.replies import vocabulary as v
from ledger.language.english.replies.atoms import BREAKS, QUIET, Atom
from ledger.language.english.replies.dates import DatePhrase
from ledger.language.english.replies.offer import OfferedAnswers
from ledger.language.english.replies.outcomes import Decision, ItemResult
from ledger.language.english.replies.reasons import words_in
from ledger.language.english.text import word_set, words
from trueup.cards import Answer

_LONGEST = 30  # atoms
_IT = (
    r"(?: (?:it|this|that|these|them)(?: one)?| (?:the|this|that) (?:decision|call|question|card|item|task))?"
)
_POLITE = (
    r"please|pls|plz|kindly|do|just|lets|(?:can|could|would|will) (?:you|we)|[uwy]\w* can|you may|ok|okay|for"
    r"|on|re|as for|and|so"
)
_NOT_NOW = rf"not (?:now|yet|today)|later|(?:hold|skip|park|leave){_IT}(?: for now)?"
_NOT_ME = r"not (?:me|mine|my \w+)"
_MOOT = (
    r"(?:its |thats |this is |is )?(?:no longer (?:needed|relevant|required|applies|happening)|moot"
    r"|obsolete|(?:not (?:needed|relevant|required|happening)|doesnt matter) any ?more|irrelevant(?: now)?"
    r"|(?:were |we are )?not doing (?:it|this|that)(?: any ?more)?)"
)


def _sentence(core: str, *lead_ins: str) -> re.Pattern[str]:
    leads = "|".join((_POLITE, *lead_ins))
    return re.compile(
        rf"(?:(?:{leads}) ){{0,5}}(?:{core})(?: (?:please|pls|plz|then|too|on|for|about|with)){{0,2}}"
    )


_WHEN = r"(?: (?:on|for|until|till|til|to|early|by))? WHEN"
_ABOUT = rf"(?: again)?(?: (?:about|on|of|re|with))?{_IT}(?: again)?"
_REMIND = (
    r"(?:remind|ask|ping|nudge|chase|bug|poke|try|(?:come|get|check|circle) back (?:to|with)"
    rf"|follow up with) me|(?:ask|try)(?= again)|snooze|revisit|resurface|(?:bring|raise){_IT} (?:back|up"
    r"|again)(?: (?:to|with) me)?|(?:come|check|circle) back(?: to)?|(?:set |send me )?(?:a )?reminder|remind"
)
_SNOOZE = _sentence(
    rf"(?:{_REMIND}){_ABOUT}(?P<when>{_WHEN})?{_ABOUT}"
    rf"|(?:on |(?:hold|park){_IT} (?:until|till) |ill (?:decide"
    rf"|look) (?:on )?)?WHEN (?:and )?remind me{_ABOUT}",
    _NOT_NOW,
    _NOT_ME,
)
_WHO = r"(?P<who>\w+(?: \w+){0,7}?)"
_DECIDE = (
    rf"(?:decides?|choose|pick|rule|answer|makes? (?:the|that|this) (?:call|decision)|call it)(?: on)?{_IT}"
)
_DELEGATE = [
    _sentence(
        core, _NOT_ME, "ill|i will|id|i|im|its|thats|th(?:is|at) ones?|this is|is|happy (?:for|to)|i am"
    )
    for core in (
        rf"(?:ask|tell|get|(?:give|pass|send|hand|forward|leave){_IT}(?: over| on)? (?:to|for|with)|over to"
        r"|to|(?:one )?for) "
        rf"{_WHO} to {_DECIDE}",
        rf"(?:let|have) {_WHO} {_DECIDE}",
        rf"ask {_WHO} (?:its )?(?:his|her|their) (?:call|decision)",
        rf"{_WHO} (?:(?:can|should|will|to|gets to) {_DECIDE}|decides{_IT})",
        rf"(?:up to|(?:defer|leave){_IT}(?: on| about)? (?:up )?to"
        rf"|(?:one|a question|a decision) for) {_WHO}",
        rf"{_WHO}(?<=s) (?:call|decision|to decide)(?: not mine)?",
    )
]
# These give a task a new owner too, so they delegate only where the name cannot be that.
_HAND_OVER = _sentence(
    rf"(?:(?P<plainly>delegate)|give|pass|hand|forward|refer|route|punt|kick|escalate|over){_IT}(?: over| on"
    rf"| off)? to {_WHO}",
    _NOT_ME,
)
_CONSULT = _sentence(rf"ask {_WHO}(?: about{_IT})?(?: instead)?", _NOT_ME)
_VALUE = _sentence(_WHO, "no|yes|make (?:it|that)|say|try|to|until|till")
_DROP = _sentence(
    rf"(?:(?P<no>no|nope|nah) (?=drop))?(?:(?P<verb>drop|dismiss|withdraw|remove|delete|bin|ditch|kill){_IT}"
    r"|(?P<loose>scrap|forget(?: about)?) (?:it|this one)|can be dropped|cancel th(?:e|is) task"
    r"|(?:take|drop|remove"
    rf"|get){_IT} (?:off|from) (?:of )?(?:my|the|this) (?:list|plate)|(?:stop asking|(?:dont|do not"
    rf"|no need to) ask)(?: me)?(?: about)?{_IT}(?: again| any ?more)?)(?: altogether| entirely"
    rf"| completely| for good)?(?: {_MOOT})?|(?P<moot>{_MOOT})",
    _MOOT,
)
_NOT_DONE = r"(?:its |it is |thats |is )?(?:not|isnt|wasnt) (?:done|finished|complete)(?: yet| after all)?"
_SLIP = (
    r"(?:(?:i )?marked(?: it)? (?:as )?done|that was) (?:by mistake|by accident|a mistake|too soon|too early)"
)
_UNDO = _sentence(
    rf"(?:(?P<reopen>re ?open|un ?complete|unmark|mark{_IT}(?: as)? (?:not done|open|incomplete))"
    rf"|(?P<undo>undo|un ?approve|revert|reverse|roll{_IT} back|(?:put|move|change|switch|set){_IT} back)"
    rf"|scratch|retract|(?:i )?take{_IT} back){_IT}(?: (?:my |the |that )?(?:last )?(?:answer|approval"
    rf"|decision|change|move)(?: to)?| to the (?:original|old) \w+)?(?: {_NOT_DONE}| {_SLIP})?",
    _NOT_DONE,
    _SLIP,
    "no|wait",
)
_NOBODY = (
    v.QUALIFIERS | v.NEGATIONS | v.SCOPES | {"i", "ill", "me", "we", "you", "it", "its", "thats", "who", "to"}
)
_ANSWERING = {"approve", "yes", "ok", "done", "move", "later", "give", "halt", "same"}
_BEYOND_EXCUSES = (
    cautions.SUBORDINATING
    | cautions.TERMS
    | v.SCOPES
    | word_set("kidding joking said say says told wants wrote should maybe might")
) - {"better", "either", "first"}


def _said(atoms: list[Atom]) -> str:
    """The words, with WHEN for a date. It is empty if anything that is not a word might matter."""
    parts: list[str] = []
    for atom in atoms:
        spoken = [word for word in words(atom.text) if word.isalnum()]
        if atom.sense in ("word", "unclear", "yes", "no") and not spoken:
            return ""
        if atom.text == "?" and parts[:1] not in (["can"], ["could"], ["would"], ["will"]):
            return ""
        if atom.sense not in ("courtesy", "correct", "marker") or atom.text in ("make that", "task"):
            parts += ["WHEN"] if atom.when else spoken
    return " ".join(parts)


def asks_to_undo(atoms: list[Atom]) -> bool:
    """Whether the words ask for that in so many words. "Scratch that" may be a plea to stop."""
    found = _UNDO.fullmatch(_said(atoms)) if len(atoms) <= _LONGEST else None
    return bool(found and (found["reopen"] or found["undo"]))


def read(atoms: list[Atom], offer: OfferedAnswers, today: date, led: bool) -> ItemResult | None:
    """`led` means that some of the words stand before the item's number."""
    if len(atoms) > _LONGEST:
        return None
    said = _said(atoms)
    if found := _UNDO.fullmatch(said):
        return _undo(found, offer)
    if whole := _put_off(said, atoms, offer, today) or _follow_up(said, atoms, offer, today):
        return whole
    # Why they do not decide now may come first, in any words: "no time to look, remind me Friday".
    for cut in (n for n, atom in enumerate(atoms) if n and not led and atom.sense in BREAKS | {"dash"}):
        if _is_excuse(atoms[:cut]) and (said := _said(atoms[cut:])):
            named = [word for word in words_in(atoms[:cut]) if offer.delegates_called((word,))]
            said = re.sub(r"\b(?:him|her)\b", named[0], said) if len(named) == 1 else said
            if isinstance(tail := _put_off(said, atoms[cut:], offer, today), Decision):
                return tail
    return None


def _follow_up(said: str, atoms: list[Atom], offer: OfferedAnswers, today: date) -> ItemResult | None:
    """A day or a name alone, which answers "when?" or "who?", or corrects a snooze or a hand-over."""
    item, corrects = offer.item, any(atom.sense == "correct" or atom.text == "no" for atom in atoms)
    meant = {item.about, *(item.put_off if corrects else ())}
    if meant.isdisjoint({"snooze", "delegate"}) or not (found := _VALUE.fullmatch(said)):
        return None
    if "snooze" in meant and found["who"] == "WHEN":
        return _snooze(next(atom.when for atom in atoms if atom.when), offer, today)
    if "delegate" not in meant or not (known := offer.delegates_called(tuple(found["who"].split()))):
        return None
    sure = item.about == "delegate" and len(known) == 1
    return Decision(delegate=known.pop()) if sure else questions.who_decides(offer, known)


def _is_excuse(atoms: list[Atom]) -> bool:
    said = words_in(atoms)
    answers = any(
        atom.sense in _ANSWERING
        or (atom.text == "no" and after.sense != "word")
        or not (words_in([atom]) or atom.sense in QUIET | {"question"})
        for atom, after in pairwise([*atoms, Atom("line")])
    )
    return (
        not answers
        and said[-1:] not in ([], ["dont"], ["not"], ["never"])
        and _BEYOND_EXCUSES.isdisjoint(said)
    )


def _put_off(said: str, atoms: list[Atom], offer: OfferedAnswers, today: date) -> ItemResult | None:
    if found := _DROP.fullmatch(said):
        return _drop(found, offer)
    said = re.sub(r" the (\w+)$", lambda noun: "" if noun[1] in offer.keywords else noun[0], said)
    if found := _SNOOZE.fullmatch(said):
        whens = [atom.when for atom in atoms if atom.when]
        dated = found["when"] or re.search("WHEN (?:and )?remind me", said)
        return _snooze(whens[-1] if dated else None, offer, today)
    return _delegate(said, offer)


def _snooze(when: DatePhrase | None, offer: OfferedAnswers, today: date) -> ItemResult:
    days = () if when is None else when.span.after(today) if when.span else when.dates
    sure = when is not None and (when.period or (when.sure and len(days) == 1))
    ahead = [day for day in days if day > today]
    # Said on a Monday, "Monday" can only be the next one.
    if ahead and (
        (sure and ahead[0] == days[0]) or (today in days and len(days) == 2 and not (when and when.period))
    ):
        return Decision(snooze=ahead[0])
    return questions.again(offer, questions.REMIND_WHEN)


def _drop(found: re.Match[str], offer: OfferedAnswers) -> ItemResult:
    if offer.item.answer:
        return "held"
    # To "Cancel the plan?", "drop it" may well mean yes.
    if (found["verb"] or found["loose"]) and not v.ENDINGS.isdisjoint(offer.question_words[:3]):
        return questions.again(offer, questions.DROP_WHAT)
    if "approve" in offer.kinds and (
        found["verb"] in ("ditch", "kill") or found["loose"] == "scrap" or found["moot"]
    ):
        return questions.again(offer, questions.DROP_WHAT)  # or no
    refuses = found["no"] and "approve" in offer.kinds
    return Decision((Answer("reject"),)) if refuses else Decision(ends="dropped")


def _undo(found: re.Match[str], offer: OfferedAnswers) -> ItemResult:
    answer = offer.item.answer
    if answer is None and not (found["undo"] or (found["reopen"] or "").startswith("re")):
        return "held"
    if found["reopen"] and answer and answer.kind in ("reschedule", "reassign"):
        return questions.again(offer, questions.NOT_CLOSED)
    return Decision(ends="undone")


def _delegate(said: str, offer: OfferedAnswers) -> ItemResult | None:
    for pattern in _DELEGATE:
        if found := pattern.fullmatch(said):
            who = tuple(found["who"].split())
            known = offer.delegates_called(who) or offer.delegates_called(
                (*who[:-1], who[-1].removesuffix("s"))
            )
            if len(known) == 1:
                return Decision(delegate=known.pop())
            if known or (len(who) < 3 and _NOBODY.isdisjoint(who)):
                return questions.who_decides(offer, known)
    if re.fullmatch(_NOT_ME, said):
        return questions.who_decides(offer)
    found = _HAND_OVER.fullmatch(said) or _CONSULT.fullmatch(said)
    if not found:
        return None
    who = tuple(found["who"].split())
    known, plainly = offer.delegates_called(who), found.groupdict().get("plainly")
    if not known:
        return questions.who_decides(offer) if plainly and not offer.people and len(who) < 3 else None
    if found.re is _HAND_OVER and who in offer.names:
        return questions.again(offer, questions.TASK_OR_DECISION) if plainly else None
    sure = found.re is _HAND_OVER and len(known) == 1 and offer.parties.isdisjoint(who)
    return (
        Decision(delegate=known.pop())
        if sure and (plainly or not offer.people)
        else questions.who_decides(offer, known)
    )
