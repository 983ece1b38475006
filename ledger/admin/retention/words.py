"""Takes free text out of parameters, and out of what was made from them. Pure."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from ledger.actions import Action
from ledger.actions.guarded import GuardedTool
from ledger.actions.port import FORGOTTEN
from ledger.model.operation import Json
from ledger.receipts.cards import one_line, plain_line
from ledger.receipts.plans import among_others
from trueup.cleaning import clean, texts_in, without_controls

# A shorter text, such as "sent", may stand in a sentence or a record without having been copied there.
_DISTINCTIVE = 12


@dataclass
class Swaps:
    """Pieces of text, each with what is to stand in its place."""

    pairs: dict[str, str] = field(default_factory=dict, repr=False)

    def add(self, old: str | None, new: str | None) -> None:
        if old and old != new:
            for shape in (str, without_controls, one_line, plain_line, among_others):
                was, now = shape(old), shape(new or FORGOTTEN)
                self.pairs |= {was[:1].upper() + was[1:]: now[:1].upper() + now[1:], was: now}
            self.pairs.pop("", None)

    def add_quotes(self, texts: Iterable[str | None]) -> None:
        for text in texts:
            if text and len(text.strip()) >= _DISTINCTIVE:
                self.add(text.strip(), FORGOTTEN)
                self.add(quote(text, safe=""), FORGOTTEN)

    def apply(self, value: Any) -> Any:
        """To a text, or to each one in a document. Longest first, and in one pass."""
        if isinstance(value, dict):
            return {
                self.pairs.get(name, name) if "/" in name else name: self.apply(v)
                for name, v in value.items()
            }
        if isinstance(value, list):
            return [self.apply(item) for item in value]
        found = [old for old in self.pairs if old in value] if isinstance(value, str) else []
        if not found:
            return value
        pattern = "|".join(map(re.escape, sorted(found, key=len, reverse=True)))
        return re.sub(pattern, lambda match: self.pairs[match[0]], value)


def free_text_in(action: Action[Any], params: Json) -> list[str]:
    """The names of the parameters that still hold words."""
    without = blanked(action, params)
    return sorted(name for name in params if _is_free(action, name) and params[name] != without[name])


def blanked(action: Action[Any], value: Any) -> Any:
    """A document with nothing under the names of the action's free text, however deep."""
    if isinstance(
        action, GuardedTool
    ):  # nothing says which arguments are harmless, and a number may be a PIN
        return dict.fromkeys(value, FORGOTTEN) if isinstance(value, dict) else value
    if isinstance(value, dict):
        return {n: _blank(v) if n in action.free_text else blanked(action, v) for n, v in value.items()}
    return [blanked(action, item) for item in value] if isinstance(value, list) else value


def learn(swaps: Swaps, action: Action[Any], provider: str, params: Json) -> tuple[str, str]:
    """Adds what was made from the parameters. Returns the subject and the summary without the free text."""
    old, new = (action.params.model_validate(each) for each in (params, blanked(action, params)))
    was, subject = (clean(action.subject(each)[:500]) for each in (old, new))
    summary = clean(action.summary(new))
    swaps.add_quotes(text for name in params if _is_free(action, name) for text in texts_in(params[name]))
    swaps.add(clean(action.summary(old)), summary)
    swaps.add(f"{provider}/{was}", f"{provider}/{subject}")  # how a card names a snapshot
    swaps.add(f"on {was}, requested", f"on {subject}, requested")  # how it asks for approval
    if isinstance(action, GuardedTool):
        swaps.add(action.shown(params).strip(), action.shown(blanked(action, params)).strip())
    return subject, summary


def _is_free(action: Action[Any], name: str) -> bool:
    return isinstance(action, GuardedTool) or name in action.free_text


def _blank(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _blank(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_blank(item) for item in value]
    return FORGOTTEN if isinstance(value, str) and value else value
