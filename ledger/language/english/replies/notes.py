"""Recognises an instruction that changes nothing in its answer: whom to tell, or where to book the cost."""

import re

from ledger.language.english.replies import cautions
from ledger.language.english.replies.errands import VERBS
from ledger.language.english.text import word_set

_WHO = r"(?!me\b)(?:the |my |our )?\w+(?: \w+)??(?: and \w+)?"
_ORDERED = re.compile(
    rf"(?:tell|ask|remind|get) {_WHO} to (?!have fun|enjoy)(?P<what>.+)|have {_WHO} (?P<bare>(?:{VERBS}) .+)"
)
_TOLD = re.compile(
    rf"(?:(?:tell|inform|notify|email|ping|message|remind) {_WHO}|let {_WHO} know)(?: about (?:it|this))?"
    r"(?: today| asap| now)?"
    r"(?:(?: that| to)? (?P<what>(?:have fun|enjoy|i|im|ill|ive|we|were|well|weve|it|its|this|hes|shes|he"
    r"|she|they|theyre|the|why|thanks|thank|sorry|congrats|good|great|nice)\b.*))?"
)
# After a yes, any other message may be the catch: "tell Sam it's on ice".
_KIND_WORDS = re.compile(
    r"(?:i said )?(?:thanks|thank you|(?:im |were |we are )?sorry|we apologi[sz]e|congrats|well done"
    r"|good luck|have fun|enjoy(?: it| the \w+)?|(?:good|great|nice) (?:job|work))(?: (?:for|about|on"
    r"|with|from) (?P<for>.*))?|(?:its|it is|the \w+ is) (?:on (?:its|the) way|coming|good to go)|why"
    r"|it comes out of \w+(?: budget)?"
)
_OUTCOME = re.compile(
    r"(?:it|its|this|i|ive|we|weve)(?: is| has been| been)? (?:a )?(?P<verdict>\w+)(?: it)?"
)
_OUTCOMES = (
    dict.fromkeys(("approved", "yes", "go"), "yes")
    | dict.fromkeys(("declined", "rejected", "no"), "no")
    | dict.fromkeys(("done", "finished", "complete"), "done")
)
_COURTESY = re.compile(
    rf"(?:cc|bcc|copy|copy in|loop in) {_WHO}(?: on (?:it|this|the \w+))?|(?:loop|keep) {_WHO} (?:in"
    rf"|posted|informed|updated)|give {_WHO} a heads up|wish {_WHO} (?:luck|well)|(?:(?:thank|congratulate"
    rf"|apologi[sz]e to) {_WHO}|(?:say|with|pass on) (?:my |our |an? )?(?:thanks|sorry|hi|congrats"
    r"|well done|apology|apologies)|(?:send|include|add)(?: \w+){0,2} (?:an?|my|our"
    r"|the) (?:\w+ )?(?:apology|apologies|thanks|note|receipt|confirmation|copy|remittance))(?: (?:to|for"
    r"|from|about)(?: \w+){1,4}){0,2}"
)
_REPORT_BACK = re.compile(
    r"(?:let me know|lmk|tell me|ping me|text me) (?:when|once) (?:it|its|thats|this is|that is)(?: is"
    r"| has)? (?:done|sent|paid|through|gone(?: through| out)?|goes (?:through|out)|lands|booked|processed)"
)
_BOOKS = (
    r"(?:budget|cost cent(?:re|er)|code|po|project|ledger|line|(?:company|corporate) card|amex|opex|capex)"
)
_IT = r"(?: it| this| that| them| this one)?"
_BOOKKEEPING = re.compile(
    rf"(?:(?:charge|bill|code|expense|allocate){_IT} (?:to|under|against|as)|(?:book|file|log|tag|record"
    rf"|put){_IT} (?:under|against)) (?P<head>.+)|(?:use|quote|reference|(?:book|put|take|pay|fund"
    rf"|charge){_IT}(?: (?:to|on|from|out of))?) (?P<book>(?:\w+ ){{0,4}}{_BOOKS}(?: \w+){{0,3}})"
)
_FILING = re.compile(
    rf"(?:forward|share|circulate)(?: it| this)? (?:to|with) {_WHO}"
    r"|(?:put|add) (?:it|this) (?:in|on|to) (?:the|my) (?:calendar|diary)"
    r"|send (?:it |this )?(?:on )?to (?:finance|accounts|accounting|ap|payroll|procurement)"
)
_SEQUELS = {"no": r"(?:look (?:at|for|into)|find) ", "reassign": r"(?:call|ping|see|take|get) "}
_OPTIONS = word_set("look cheaper better alternatives")
_SEE_THAT = re.compile(
    r"make sure (?:that )?(?:\w+ ){1,2}?(?P<verb>cod|charg|book|us|bill|send|tell|thank)e?s (?P<object>.+)"
)
_ENQUIRY = re.compile(r"ask (?:them |the \w+ )?(?:about|for) .+")
_CARRY_OUT = re.compile(
    rf"(?:go ahead(?: and \w+)?|proceed|pay|process|set (?:it|them) up|{VERBS})(?: it| them)?(?: today"
    r"| asap| now| right away)?"
)


def is_note(said: str, given: str) -> bool:
    """`given` is the kind of answer that it follows."""
    if found := _SEE_THAT.fullmatch(said):
        verb = found["verb"] + "e" * (found["verb"] in ("cod", "charg", "us"))
        said = f"{verb} {found['object']}"
    return keeps_books(said) or _passes_word(said, given)


def is_plain(said: str, allowed: frozenset[str] = frozenset(), *, figures: bool = False) -> bool:
    """A note is about the item, so a time or a figure in it may be a term of the answer."""
    counts = not figures and re.search(r"\d", said)
    return not (counts or cautions.names_a_time(said) or cautions.may_qualify(said, allowed | {"them"}))


def is_plain_remark(said: str) -> bool:
    """For words that the person has called a note."""
    return keeps_books(said) or is_plain(said.replace("cost cent", "cent"))


def keeps_books(said: str) -> bool:
    found = _BOOKKEEPING.fullmatch(re.sub(r"^(?=cost cent|budget code|project code)", "use ", said))
    where = re.sub(r"\bq \d\b", "", found["head"] or found["book"]) if found else ""
    return bool(found) and is_plain(where, word_set("budget cost card account legal"), figures=True)


def _passes_word(said: str, given: str) -> bool:
    """Whether it asks that someone be told, thanked, or set to work on what was decided."""
    if given == "yes" and re.fullmatch(r"(?:book|order|send) (?:it|them) (?:today|asap)", said):
        return True
    if _REPORT_BACK.fullmatch(said):
        return given != "done"
    if given == "choice" and (
        said in ("book it", "book that", "go ahead and book it") or _ENQUIRY.fullmatch(said)
    ):
        return is_plain(said.removeprefix("ask them").removeprefix("go ahead"))
    if ordered := _ORDERED.fullmatch(said):
        what = ordered["what"] or ordered["bare"]
        errand = re.match(rf"(?:{VERBS}) (?!over|back)", what) and is_plain(what)
        errand = errand or (
            given in _SEQUELS and re.match(_SEQUELS[given], what) and is_plain(what, _OPTIONS)
        )
        carries_out = given in ("yes", "choice") and _CARRY_OUT.fullmatch(what)
        return is_plain(said.removesuffix(what)) and bool(carries_out or errand or is_note(what, given))
    if told := _TOLD.fullmatch(said):
        outcome = _OUTCOME.fullmatch(what := told["what"] or "")
        if outcome and (kind := _OUTCOMES.get(outcome["verdict"])):
            return kind == given and is_plain(said.removesuffix(what))
        if kind_words := _KIND_WORDS.fullmatch(what):
            ground = (kind_words["for"] or "").split()
            return is_plain(said.removesuffix(what)) and cautions.SUBORDINATING.isdisjoint(ground)
        return (not what or given not in ("yes", "choice", "")) and is_plain(said)
    if _FILING.fullmatch(said) or (
        given == "done" and re.fullmatch(rf"send it (?:on |out )?to {_WHO}", said)
    ):
        return is_plain(said)
    return bool(_COURTESY.fullmatch(said)) and is_plain(said, word_set("say wish confirmation"))
