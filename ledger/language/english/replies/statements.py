"""Tells a statement from an order. A statement has a subject of its own, or is a fragment of opinion."""

import re

_PRONOUN = (
    r"i|im|ive|id|ill|we|were|weve|well(?= \w)|he|hes|she|shes|they|theyre|theyve|theyll|it|its|itll|thats"
    r"|youll|theres|everyones?|everybody|nobody|people|no one"
)
_DETERMINER = r"the|this|that|their|his|her|our|my|half|most"
_AUXILIARY = (
    r"is|are|was|were|has|had|does|did|will|would|isnt|arent|wasnt|werent|hasnt|havent|doesnt|didnt|wont|cant"
    r"|already|still|really|always|never"
)
_PAST = (
    r"\w{2,}[^e\W]ed|agreed|sent|went|got|gave|took|made|saw|met|spoke|came|left|won|wrote|built|ran|paid"
    r"|felt|knew|found|kept|lost|spent|been|had|did|was"
)
# What follows a verb, and seldom the plural object of an order.
_COMPLEMENT = r"it|them|this|that|us|me|the|an?|our|their|his|her|more|some|good|great|well|best"
_STATIVE = r"needs?|loves?|likes|knows|uses|lives|relies|depends|deserves|owns|works|looks|seems|sounds|feels"
_DEGREE = r"way|much|far|very|really|so|super|pretty|totally|well|long|a bit|a lot|not|no|an?"
_OPINION = (
    r"good|great|nice|best|better|excellent|brilliant|lovely|solid|strong|fair|easy|happy|glad|keen|worth"
    r"|overdue|essential|loyal|valued|key|bad|poor|wrong|too|more(?= \w)|love|(?:cheap|clos|nic|bigg|easi"
    r"|simpl"
    r"|fast|strong|sharp|bold|fresh|clean|saf)(?:er|est)|\w+(?:ful|less|ive|able|ous)"
)
_INTRANSITIVE = r"(?:helped|slipped|moved|switched|went|came|won|nailed)\b"
_VERB = rf"{_AUXILIARY}|{_STATIVE}|{_PAST}|have|would|need|use|love|rely|live"
_STATEMENT = re.compile(
    rf"(?:{_PRONOUN}) \w|our (?:fault|bad|mistake|error)|th(?:is|at) (?:{_VERB})\b"
    rf"|(?:{_DETERMINER}) (?:\w+ ){{1,3}}(?:(?:{_VERB})\b|\w+s \w)"
    rf"|(?:\w+ ){{1,2}}(?:{_AUXILIARY}|{_STATIVE}) \w|\w+ (?:\w+s|{_PAST}) (?:{_COMPLEMENT})\b"
    rf"|\w+s (?:too|been|so|very|really|got|in|on|out|away|\w+ed)\b|\w+ too \w|\w+ {_INTRANSITIVE}"
    rf"|(?:{_PAST}) \w|(?:(?:{_DEGREE}) ){{0,2}}(?:{_OPINION})\b|(?:looks|seems|sounds|feels) \w"
    r"|(?:still )?(?:waiting|running|travell?ing|moving|switching|consolidating) \w|(?:need|no|not) \w+ \w"
)
# These open an order or a question, whatever follows: "make sure Tom is happy", "is the price right".
_ORDER = re.compile(
    r"(?:make|get|have|let|lets|tell|ask|keep|see|give|take|put|send|do|dont|be|go|say|note|ensure|use|try"
    r"|set"
    r"|is|are|has|does|can|could|would|will|kindly|plz|remind|please|pls|(?:did|was|were) (?:you|we|they|it"
    r"|the|he|she|i))\b"
)


def is_statement(said: str) -> bool:
    return bool(_STATEMENT.match(said)) and not _ORDER.match(said)
