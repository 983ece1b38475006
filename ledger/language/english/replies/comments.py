"""Recognises a statement that only explains the answer before it.

What explains one answer takes back another: "she is away" is a reason for a new date, and none for a yes.
"""

import re

from ledger.language.english.replies import cautions
from ledger.language.english.replies import vocabulary as v
from ledger.language.english.replies.offer import OfferedAnswers
from ledger.language.english.text import word_set

_BECAUSE = re.compile(r"(?:because|since|as|cos|bc) (?!of|long|soon|if|an? )")
_SOMEONE = r"(?:\w+ ){0,3}"
_AWAY = (
    r"(?:out|away|off|ooo|sick|ill|busy|swamped|slammed|overloaded|stretched|tied up|travell?ing|leaving"
    r"|on (?:leave|holiday|vacation|pto)|at capacity|in (?:meetings|workshops))\b"
)
_ABSENCE = (
    rf"(?:{_SOMEONE}(?:is|are|am|will be|ill be)|im|were|hes|shes|theyre) (?:still |too |really )?{_AWAY}.*"
)
_THANKS = (
    r"(?:great|good|nice|excellent|brilliant) (?:idea|work|job|find|effort|plan|hire)"
    r"(?: (?:on|by|from|with|getting) .*)?"
)
_GROUNDS = {
    "yes": (
        rf"{_THANKS}|{_SOMEONE}(?:deserves?|(?:has |have )?earned|will (?:love|enjoy)|lives? in|relies on"
        r"|rely on|(?<!who )(?:needs?|uses?)) it|(?:i|ive|we|weve) (?:spoke|spoken|talked|discussed"
        r"|agreed|reviewed|checked|went through)(?: (?:it|this|to|with|about|the|already|earlier"
        r"|yesterday|last week)| (?<=to )\w+| (?<=with )\w+| (?<=the )\w+)+|(?:as )?(?:discussed"
        rf"|agreed)(?: (?:yesterday|earlier|last week))?|{_SOMEONE}(?:arrived|was|were|came) (?:damaged"
        rf"|broken|faulty|defective|double charged|overcharged)|{_SOMEONE}(?:s|is|are|has been|have been"
        r"|looks?|been) (?:an? )?(?:really |very )?(?:great|excellent|solid|strong|loyal|reasonable"
        r"|essential|reliable|useful|valuable)(?: \w+)?"
    ),
    "no": (
        r"(?:we|were|we are|weve|we have) (?:moving|moved|switching|switched|migrating|migrated"
        r"|consolidating|going with)\b(?! it| this| them| ahead).*|(?:\w+ ){0,3}too (?:high|long|much"
        r"|steep|big)\b.*|(?:we have|weve got|we use) (?:enough .*|(?!it|this|them|to)\w+)|(?:(?:lets|well"
        r"|we can|we will|maybe|can) )?(?:(?:revisit|try again|look again|reconsider)(?: it"
        r"| this)? )?(?:next (?:year|quarter)|in (?:q \d|the new year|the spring))"
    ),
    "done": (
        rf"{_THANKS}|{_SOMEONE}(?:sent|shared|submitted|filed|uploaded|emailed|signed|posted|delivered"
        r"|presented|circulated|published|shipped|went (?:out|live))(?: it| this"
        r"| the \w+(?: \w+)?)?(?: over| out| off)?(?: (?:to|with|by|in|at) (?:the "
        r"|your )?\w+(?: \w+)??)?(?: (?:last|this|on) \w+| yesterday| today| earlier| already)?"
        r"|\w+ (?:helped(?: a lot)?|did a (?:great|good) job)|(?:its|it is|the \w+ is|link is) (?:in"
        r"|on) (?:the|your|my|our) (?:\w+ )?(?:drive|folder|inbox|wiki|channel|portal|desk)|its (?:live"
        r"|out|up|published)|\w+ has (?:it|the final \w+)"
    ),
    "reschedule": (
        rf"{_ABSENCE}|{_SOMEONE}(?:waiting (?:on|for)|needs? (?:more|extra|a bit more) time"
        r"|running (?:late|behind)|slipped|(?:is|are) (?:late|behind|delayed))\b.*|(?!that"
        rf"|this){_SOMEONE}(?:isnt|arent|not|wont be|hasnt|havent) (?:\w+ )?(?:ready|in|back|arrived"
        r"|landed|available)\b.*"
    ),
    "reassign": (
        rf"(?!he|she|they){_ABSENCE}|(?:he|she|they) (?:knows?|owns?|runs?|leads?|wrote|built|offered"
        r"|volunteered|ha(?:s|ve) (?:more |the )?(?:bandwidth|capacity|time|context|background))\b.*"
        r"|(?:hes|shes|theyre) (?:closer|better placed|the right person|already)\b.*|(?:its|thats) (?:his"
        r"|her|their) \w+"
    ),
    "choice": (
        r"(?:(?:its|it is|it has|they have|theyre|much) ){0,2}(?:better|closer|cheaper|nicer|bigger|easier"
        r"|simpler|faster|great|more convenient)(?: \w+| (?:to|for) (?:the )?\w+)?|(?:we|the team|everyone"
        r"|people) (?:loved|liked) it\b.*"
    ),
}
# So common after a yes, and so plain, that even an action that cannot be undone needs no confirmation.
PRAISE = re.compile(
    r"(?:because |since |as )?(?:"
    r"(?:(?:shes|hes|theyre|its|thats|this is|(?:she|he|it) is|they are) )?(?:an? )?(?:very |really )?"
    r"(?:good|great|loyal|valued|long time|key|fair|valid) (?:customer|client|vendor|tool|deal|idea|price"
    r"|claim)|(?:(?:it|this|that) (?:was|is) |its |thats )?(?:clearly )?our (?:fault|mistake|error)"
    r"|(?:its |thats )?(?:well )?(?:worth it|worth the money|(?:with)?in (?:the )?budget|budgeted)"
    r"|(?:long )?overdue|(?:we|the team) (?:really |still )?(?:uses?|needs?|rely on|relies on"
    r"|loves?) (?:it|this|them)(?: daily| a lot| every day| heavily| all the time| constantly)?"
    r"|(?:(?:that |it )?(?:seems|looks|sounds)|thats|its) (?:fair|reasonable|legit|legitimate|valid))"
)
_FORMS = {given: re.compile(form) for given, form in _GROUNDS.items()}
# The marks of caution that belong to these grounds.
_ALLOWED = {
    "yes": word_set("needs already talked discussed agreed reviewed checked looks look price"),
    "no": word_set("already maybe revisit again look reconsider"),
    "done": word_set("signed final legal all already"),
    "reschedule": cautions.NEGATING
    | word_set("needs still yet until waiting review legal delayed input final all budget quote"),
    "reassign": word_set("until already all account budget better"),
    "choice": word_set("cheaper better price rate terms"),
}
_PENDING = re.compile(
    r"\b(?:(?:needs?|has|have|had|supposed|meant|going|due|about) to|will|ill(?! be)|the other|elsewhere)\b"
)
_OWN_REASON = re.compile(
    r"(?:the|i|im|ill|we|were|its|it|thats|he|hes|she|shes|they|not|no longer|need|want|waiting|too) .*"
)
_LONGEST = 20


def explains(said: str, given: str, offer: OfferedAnswers) -> bool:
    because = _BECAUSE.match(said)
    said = said[because.end() :] if because else said
    found = said.split()
    if len(found) > _LONGEST or given not in (*_FORMS, "deferred"):
        return False
    if given == "yes" and PRAISE.fullmatch(said):
        return True
    if given == "deferred":
        # Nothing is decided, so they may well have doubts. Only a condition or another answer matters.
        marks = (cautions.SUBORDINATING | v.SCOPES | word_set("actually instead kidding joking")) - {
            "first",
            "until",
        }
        answers = any(v.PHRASES.get((word,)) in ("yes", "approve", "ok") for word in found)
        return bool(because or _OWN_REASON.fullmatch(said)) and marks.isdisjoint(found) and not answers
    other_choice = offer.labels and any((word,) in offer.names for word in found if len(word) > 1)
    if (
        other_choice
        or _PENDING.search(said.replace("will love", "").replace("will be", ""))
        or not _FORMS[given].fullmatch(said)
    ):
        return False
    if given in ("yes", "choice") and (
        cautions.names_a_time(re.sub(r"last \w+|yesterday", "", said)) or "too" in found
    ):
        return False
    return not cautions.may_qualify(said, _ALLOWED[given] | (offer.keywords - cautions.TERMS))
