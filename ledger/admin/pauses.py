"""Stops and restarts a provider's writes or lookups, or announcements, in every process at once."""

from collections.abc import Collection
from datetime import timedelta

from ledger.model.acts import KINDS, Pause, Who, name_of
from ledger.model.errors import InvalidRequest, NotAllowed, suggest
from ledger.operations.context import Context
from ledger.store import Transaction, acts


def pause(
    tx: Transaction, context: Context, who: Who, what: str, name: str | None, length: timedelta | None
) -> Pause:
    """With no name, it covers every provider or receiver. A second pause replaces the first."""
    settings = context.settings
    lane = _lane(what, name, settings.announce if what == "announcements" else settings.providers)
    if length is not None and length <= timedelta(0):
        raise InvalidRequest("A pause must be longer than 0s. To end one, resume it.")

    until = tx.now + length if length is not None else None
    new = Pause(what=what, name=name, operator=who.operator, reason=who.reason, at=tx.now, until=until)
    acts.set_pauses_locked(tx, [*(each for each in acts.lock_pauses(tx) if each.lane != lane), new])
    acts.add(tx, [(None, who.act("pause", tx.now, what=name_of(lane), until=until and until.isoformat()))])
    return new


def resume(tx: Transaction, context: Context, who: Who, what: str, name: str | None) -> list[Pause]:
    """Returns the pauses that it ended. With no name, those are all of that kind."""
    lane, pauses = _lane(what, name, None), acts.lock_pauses(tx)
    work = lane.partition(":")[0]
    if name and any(each.lane == f"{work}:*" for each in pauses):
        raise NotAllowed(f"All {what} are paused. Resume them with no name, then pause those that must wait.")
    ended = [each for each in pauses if each.lane == lane or (not name and each.lane.startswith(f"{work}:"))]
    if not ended:
        raise NotAllowed(f"There is no pause of {name_of(lane) if name else what}. See `trueup status`.")
    acts.set_pauses_locked(tx, [each for each in pauses if each not in ended])
    acts.add(tx, [(None, who.act("resume", tx.now, what=name_of(each.lane))) for each in ended])
    return ended


def _lane(what: str, name: str | None, known: Collection[str] | None) -> str:
    if what not in KINDS:
        raise InvalidRequest(f"What can be paused is: {', '.join(KINDS)}.")
    if name is not None and known is not None and name not in known:
        kind = "receiver" if what == "announcements" else "provider"
        raise InvalidRequest(f"There is no {kind} {name!r}.{suggest(name, known)}")
    return f"{KINDS[what]}:{name or '*'}"
