"""The words by which a statement speaks for an answer, or against it."""

import re

# Set phrases whose words would be marks of doubt.
_FIGURES = {
    "yes": r"^(?:with pleasure|gladly)$|money well spent|(?:really |very much )?looking forward to \w+"
    r"|^no need to (?:run it|check|come back|ask|wait|confirm)\b.*|cant wait|no brainer|(?:should|will|itll"
    r"|would) be (?:fun|great|good)"
    r"|(?:would |should )?(?:be (?:lost|stuck|sunk|stranded|helpless)|riot|revolt|mutiny) without \w+"
    r"|(?:error|mistake) was ours|(?:could"
    r"|can) (?:really )?(?:use|do with) (?:it|this|a break)|cant (?:\w+ ){1,2}without \w+"
    r"|(?:with)?in (?:the )?budget|(?:in|for) may|^may(?= is| works)|^(?:discussed|agreed)$|depends on it"
    r"|our (?:own )?(?:mistake|error)|worth (?:the|every) \w+|(?:good|great|fair) price|price down",
    "no": r"^(?:(?:lets|well|we can|we will|maybe|can) )?(?:(?:revisit|try again|look again|reconsider)"
    r"(?: it| this)? )?(?:next (?:year|quarter|time)|in (?:q \d|the (?:new year|spring|summer|autumn|fall)))$"
    r"|(?:wrong|bad) tim(?:e|ing)|right now|in \w+ condition|^(?:a |such a )?(?:shame|pity)$|(?:in|for) may"
    r"|^may(?= is)|not our (?:mistake|error|problem)",
    "choice": r"^(?:just|only) (?=(?:too |a bit )?(?:pricey|expensive))\D+|(?:close|tough|hard"
    r"|easy) (?:call|one|choice|decision)(?: tho| though)?$|no contest"
    r"|^both (?=were|are)|not an easy \w+",
    "done": r"^(?:thanks|credit|kudos|props) to \w+$",
    "reassign": r"^(?:it |itll )?(?:will |would )?be good \w+",
    "reschedule": r"(?:needs?|wants?) (?:a (?:few|bit|little|couple) |the )?(?:more|extra|another) \w+",
}
FIGURE = {given: re.compile(rf"\b(?:{form})\b") for given, form in _FIGURES.items()}
SETTLED = re.compile(
    r"\b(?:(?:last|every|all|this) (?:day|week|month|quarter|year|time|night|morning)|yesterday|signed off"
    r"|talked|discussed|agreed|reviewed|checked|looks?(?= (?:\w+ )?(?:good|great|solid|strong|fair))"
    r"|something else|seem(?:s|ed) to(?= understand| get)"
    r"|after (?:such an?|that|an? (?=long|tough|hard|rough|brutal))(?: ?(?:long|tough|hard|rough|brutal))?"
    r" (?:quarter|year|winter|slog)|seem(?:s|ed)(?= fair| reasonable| legit| pleased| happy)|(?:will"
    r"|theyll) (?:love"
    r"|enjoy)|q \d|all the time|of them"
    r"|(?:(?<=have )|(?<=are )|(?<=we )|(?<=they ))(?:all|both)|first rate|(?:will|itll) (?:be"
    r"|do \w+)(?= good| great)|youll (?:find|see)|rather(?= \w+ed| busy))\b"
)
# A step that is still to come, another person's say, or a question with no mark.
OPEN = re.compile(
    r"\b(?:(?:needs?|has|have|had|got|wants?|supposed|meant|going|due|about|up|down|yet) to|will|ill|id"
    r"|theyll|itll|can|gonna|gotta|prefer\w*|what|who|where|which|how|tho|wrote|asked|asking|wants|reckons"
    r"|feels that|clue|torn|lean\w*|chang\w+|(?:the|an) ?other|elsewhere|soon|sake|insist\w*|forced|wished"
    r"|sorry|lie"
    r"|kid|toddler|autocorrect|thumb|finger|go with|better (?:ask|go|not|get|do|be|leave|let|make|keep))\b"
    r"|\b(?:hinges?|rests|its with|nice try|good one)\b|^worth \w+ing|^(?:good|best|better) (?:to |\w+ it\b)"
    r"|^well |^(?:that|this) was (?:me|my|for|last|the)\b"
)
# What people say of themselves is often about their answer, so its verb must be one that cannot be.
OF_ONESELF = re.compile(
    r"^i (?:really |just |already |do )?+(?!am|ha[vd]|was|do|cant|wont|need|l[io][kv]e|enjoy|trust|use|know"
    r"|saw|see"
    r"|met|spoke|talk|discuss|agree|review|check|went|sen[dt]|shar|submit|fil|upload|email|sign|post|present"
    r"|deliver|finish|wrapped|did|paid|told|land|leave|fly|get (?:in|back)|find)"
)
SOUR = re.compile(
    r"\b(?:short|hat(?:e|ed|es)|dislike\w*|wast\w+|dumb|stupid|silly|ridiculous|absurd|crazy|insane|mad|nuts"
    r"|terribl\w|awful|horribl\w|bad|wors\w+|poor|weak|(?:use|point|worth|hope)less|expensive|pric[ei]y"
    r"|steep|high|costly|(?<!sent it )(?<!sent )over(?:priced|kill)?|outrageous|too \w+|dup(?:e|licate)"
    r"|twice|scam|fishy|dodgy"
    r"|suspicious|odd|weird|nervous|reluctant|s[kc]eptic\w+|against|oppos\w+|regret\w*|tight|burn\w*"
    r"|(?:un|dis)(?!derst|til|it|count|cuss)\w{3,}|miss(?:ing)?|lack\w*|late|factor|mess|nightmare|boring"
    r"|reservations|qualms|misgivings|(?:a lot|deal) (?:of|to))\b"
)
GONE = re.compile(
    r"\b(?:dead|off|out|gone|away|drop\w*|fell|broke|bust|quit|left|leaving|closed|full|fully|expired|ended"
    r"|mov(?:ed|ing)|switch\w+|replac\w+|pull\w+|tabled|binned|axed|canned|toast|history|air|limbo)\b"
)
IRONY = re.compile(
    r"\b(?:clearly|surely|pigs?|hell|dreams?|hole|trees|made of|yacht|exactly|another|last thing|like i"
    r"|like we|nothing|yeah|thrilled|joy|love (?:\w+ing|to))\b"
)
SWEET = re.compile(
    r"\b(?:fine|right|correct|accurate|good|great|love\w*|like|keep\w*|stay\w*|essential|worth|fair|valid"
    r"|reasonable|needs?|want|deserve\w*|happy|owe\w*|entitled|renew|go(?:ing)? (?:with|for) (?:it|this|them)"
    r"|bargain|(?:uses?|rely on|relies on) (?:it|this|them)|doing it|on$)\b"
)
WARM = re.compile(
    r"\b(?:good|great|nice\w*|best|better|excellent|brilliant|lovely|solid|strong\w*|fair|happy|glad|keen"
    r"|lov\w+|lik(?:e|ed|es)|worth|overdue|essential|critical|vital|core|key|loyal|valu\w+|deserv\w+|earn\w+"
    r"|excit\w+|stoked|pumped|pleas(?:ed|ure)|delight\w+|impress\w+|amazing|awesome|fantastic|perfect|superb"
    r"|fun|enjoy\w*|morale|hard|use[sd]?|useful|helpful|reli\w+|rely|lives? (?:in|on)|daily|needs?|needed"
    r"|reasonable|legit\w*|valid|cheap\w*|nailed|killed it|crushed|won|wins|stood out|gets? (?:us|it|our)|fit"
    r"|fault|damaged|broken|faulty|defective|overcharged|spoke (?:to|with)|went through|underst(?:oo|an)d"
    r"|know us"
    r"|(?:clos|bigg|easi|simpl|fast|sharp|bold|fresh|clean|saf|clear)(?:er|est)?|more (?!or|than)\w+"
    r"|creative|first rate|relief|weight off|improvement|boost|quality|favou?rite)\b"
)
FINISHED = re.compile(
    r"\b(?:\w{2,}ed|sent|went|got|did|gave|took|live|ha(?:s|ve) (?:it|the|a copy)|its (?:out|up)|drive|folder"
    r"|inbox|wiki|channel|portal|your desk|notion|slack|sharepoint|dropbox)\b"
)
WANTING = re.compile(
    r"\bneed(?:s|ed)?\b(?! (?:it|this|them|an? (?:break|boost|lift|win)|the (?:help|break|seats|time))\b)"
)
UNDER_WAY = re.compile(
    r"\b(?:im|am|is|are|were|hes|shes|theyre|its|been) (?:\w+ )?(?!amaz|excit)\w+ing\b|^\w+ing "
)
UNFINISHED = re.compile(
    r"\b(?:start\w*|beg[au]n|almost|nearly|mostly|basically|practically|partly|draft|outline|rough|left|more"
    r"|remain\w*|back|mov\w+|push\w+|tomorrow|tonight|next|apolog\w+|gave up|done with|head|dreams?|ish"
    r"|halfway)\b"
)
AWAY = re.compile(
    r"\b(?:out|away|off|ooo|sick|busy|swamped|slammed|overloaded|stretched|tied up|travell?ing|leaving|left"
    r"|on (?:leave|holiday|vacation|pto)|at capacity|in (?:meetings|workshops)|too much|plate|underwater"
    r"|buried|maxed|packed|back|available|(?:no|have the) (?:time|bandwidth|capacity))\b"
)
HANDED = re.compile(r"\b(?:tak(?:es?|ing)|own(?:s|er)?|handl\w+|gets|giv\w+|has it|his|hers|works?)\b")
CONCEDED = re.compile(r"\b(?:was|were) (?:also )?(?:good|fine|decent|strong)$")
RIVALS = re.compile(r"\b(?:best|(?!over|other)\w+er|\w+est|more|lov\w+|lik\w+|wins?|won|pick|choice|one)\b")
