"""What chat and mail put into a message, whatever its language."""

import html
import re
from collections.abc import Container

from ledger.language.channel.chat import LINK, MENTION, as_shown
from ledger.language.channel.markup import without_markup

__all__ = ["LINK", "MENTION", "typed_lines"]


def typed_lines(text: str, ids: Container[str] = ()) -> list[str]:
    """The lines that the writer saw. A mention is `@label`, or `@id` if it has no label or is in `ids`."""
    text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), without_markup(text))
    return re.split(r"\r\n|[\r\n\u2028\u2029]", as_shown(text, ids))
