"""Which of a topic's due events need not be delivered. Pure."""

from collections.abc import Sequence

from ledger.store.replays import TopicEvent


def superseded(history: Sequence[TopicEvent]) -> set[int]:
    """Due events that a later message for the person replaces. A correction stays, with what it corrects."""
    news = [each for each in history if each.notify]
    coming = max((each.revision for each in news if each.state in ("due", None)), default=0)
    needed = set()
    for correction in history:
        if correction.corrects is not None:
            # The revision that it names may have been silent, as when a provider bears out an operator.
            told = [each for each in news if each.revision <= correction.corrects]
            needed |= {correction, *told[-1:]}
    return {
        old.position for old in history if old.state == "due" and old.revision < coming and old not in needed
    }
