"""Turns the tokens of Slack, Teams, Discord, Google Chat, Telegram and WhatsApp into what their user saw."""

import re
from collections.abc import Container

# "@3pm" is a time and "@2" an item, but "@15550100" is somebody.
MENTION = re.compile(r"(?<![^\W_])@(?=[^\W\d]|\d{5})\w++(?:[.'/@-]\w++)*+")
LINK = re.compile(r"(?:https?://|www\.)[^\s<>]*[^\s<>.,;:!?)]", re.I)

_MENTIONS = (
    re.compile(r"<@[!&]?(?P<id>[^\s<>|]*+)(?:\|(?P<label>[^<>\n]*+))?>"),
    re.compile(r"<(?P<id>users/[^\s<>|]++)(?:\|(?P<label>[^<>\n]*+))?>"),
    re.compile(r"<!(?:subteam\^)?(?P<id>\w++)(?:\|(?P<label>[^<>\n]*+))?>"),
    re.compile(r"\[(?P<label>[^][\n]++)\]\(tg://user\?id=(?P<id>\d++)\)"),
    re.compile("@\u2068(?P<id>)(?P<label>[^\u2068\u2069\n]++)\u2069"),
)
_ADDRESS = r"(?:https?://|mailto:|tel:)"
_TOKENS = [
    (re.compile(pattern), shown)
    for pattern, shown in (
        (rf"<(?:{_ADDRESS}|!date\^)[^<>|\n]*+\|([^<>\n]*+)>", r"\1"),
        (rf"\[([^][\n]*+)\]\(<?{_ADDRESS}[^\s()\[]*+\)", r"\1"),
        # Outlook's plain text puts the target of a link straight after its words.
        (rf"(?<=[^\s(:])<{_ADDRESS}[^\s<>]*+>", ""),
        (r"<(?:mailto:|tel:|(?=https?://))([^\s<>]++)>", r"\1"),
        (r"<#\w++\|([^<>\n]++)>", r"#\1"),
        (r"<#\w++\|?>", "#channel"),
        (r"<a?(:\w++:)\d++>", r"\1"),
        (r"</(\w[\w -]*+):\d++>", r"/\1"),
        (r"(?<!\S)(/\w++)(@\w++)", r"\2 \1"),
        (r"\[(?:cid:|image: )[^][\n]*+\]|\ufffc|<This message was edited>|(?m: \(edited\)$)", ""),
        (r":skin-tone-\d:|_tone[1-5](?=:)|```", ""),
    )
]
# Strokes (`~`) stay, since they cancel their words.
_EMPHASIS = re.compile(
    r"(?<![^\W_])(?<!\*)(\*{1,3}|(?<!_)_{1,2}|`|\|\|)([^\s*_`|][^*_`|\n]*+)(?<! )\1(?![^\W_])"
)
_EMOJI_NAME = re.compile(r":[a-z0-9_+-]{1,60}:")


def as_shown(text: str, ids: Container[str]) -> str:
    def mention(found: re.Match[str]) -> str:
        known = found["id"] in ids
        name = found["id"] if known else found["label"] or found["id"].removeprefix("users/")
        name = "_".join(re.findall(r"\w+(?:[.'/@-]\w+)*", name.replace("\u2019", "'")))
        # The spaces keep it apart from a word that was typed against it.
        before = found.string[found.start() - 1 : found.start()]
        after = found.string[found.end() : found.end() + 1]
        token = f"@{name}" if MENTION.match(f"@{name}") else f"@_{name}"
        return " " * before.isalnum() + token + " " * after.isalnum()

    for _ in range(2):  # bold italics
        text = _EMPHASIS.sub(r"\2", text)
    for pattern in _MENTIONS:
        text = pattern.sub(mention, text)
    for pattern, shown in _TOKENS:
        text = pattern.sub(shown, text)
    return _EMOJI_NAME.sub(lambda name: _emoji(name[0]), text)


def _emoji(name: str) -> str:
    """The character, or the name again if it is a workspace's own."""
    from rich.emoji import Emoji  # its table is slow to load, and most replies need none of it

    return Emoji.replace(name)
