"""Stops and restarts a provider's writes or lookups, or announcements, in every process at once."""

import dataclasses
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal, get_args

from ledger.model.acts import KINDS, Pause, Who, name_of
from ledger.model.errors import InvalidRequest, NotAllowed, suggest
from ledger.operations import paused_queue
from ledger.operations.context import Context
from ledger.operations.paused_queue import HELD, Load, PausedQueue
from ledger.operations.transition import Change, transition
from ledger.store import Transaction, acts, pauses

TooOld = Literal["hold", "send", "fail"]
_BATCH = 500
_FATES = {"send": "are sent all the same.", "fail": "fail, and each person is told."}


@dataclass(frozen=True, slots=True, kw_only=True)
class Paused(Pause):
    """The pause that is now in force, and what became of the one before it."""

    change: Literal["paused", "extended", "kept", "replaced"]
    previous: Pause | None
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Resumed(Pause):
    """A pause that has ended, with the writes that waited under it. See `PausedQueue`."""

    waiting: Load
    too_old: Load
    held: Load  # those of the too old that still wait for a choice
    lapsed: Load
    choice: TooOld
    seen_at: datetime
    text: str


def pause(
    tx: Transaction,
    context: Context,
    who: Who,
    what: str,
    name: str | None,
    length: timedelta | None,
    *,
    replace: bool = False,
    seen_at: datetime | None = None,
) -> Paused:
    """With no name, it covers every provider or receiver. The longer pause stands, unless `replace`.

    A pause that was made after `seen_at` is not shortened, since the operator cannot know of it.
    """
    settings = context.settings
    lane = _lane(what, name, settings.announce if what == "announcements" else settings.providers)
    if length is not None and length <= timedelta(0):
        raise InvalidRequest("A pause must be longer than 0s. To end one, resume it.")

    until, stored = tx.now + length if length is not None else None, pauses.lock(tx)
    new = Pause(what=what, name=name, operator=who.operator, reason=who.reason, at=tx.now, until=until)
    old = next((each for each in stored if each.lane == lane and each.end() > tx.now), None)
    if old and replace and seen_at and old.at > seen_at and new.end() < old.end():
        raise NotAllowed(
            f"{old.operator} has paused {name_of(lane)} {_until(old)} since you looked. Look again."
        )
    text = f"Paused {name_of(lane)} {_until(new)}."
    change: Literal["paused", "extended", "kept", "replaced"] = "paused"
    if old and (replace or new.end() > old.end()):
        change = "replaced" if replace else "extended"
        text += f" That has {change} the pause by {old.operator} {_until(old)}."
    elif old:
        change, new = "kept", old
        text = (
            f"Nothing was changed: {old.operator} has paused {name_of(lane)} {_until(old)}, and that stands."
        )
    for wider in stored:
        if wider.lane != lane and wider.covers(lane) and wider.end() > new.end():
            text += f" The pause of all {what} by {wider.operator} lasts longer, {_until(wider)}."
    pauses.set_locked(tx, [*(each for each in stored if each.lane != lane), new])
    detail = {"until": new.until and new.until.isoformat(), "change": change if old else None}
    acts.add(tx, [(None, who.act("pause", tx.now, what=name_of(lane), **detail))])
    return Paused(**_fields(new), change=change, previous=old, text=text)


def resume(
    context: Context,
    who: Who,
    what: str,
    name: str | None,
    *,
    too_old: TooOld = "hold",
    dry_run: bool = False,
    seen_at: datetime | None = None,
) -> list[Resumed]:
    """Returns the pauses that it ended. With no name, those are all of that kind.

    `too_old` is for writes that the pause has kept past `send_within`. Those that are held can be sent or
    failed by a later call. With the `seen_at` of a dry run, the choice holds for those that it counted, and
    what has grown too old since is held. A send also takes in what does so within the time to catch up.
    """
    lane = _lane(what, name, None)
    if too_old not in get_args(TooOld):
        raise InvalidRequest(f"The choices for what is too old are: {', '.join(get_args(TooOld))}.")

    def end(tx: Transaction) -> tuple[list[Resumed], list[str], datetime]:
        stored = pauses.stored(tx) if dry_run else pauses.lock(tx)
        ended = _in_force(stored, what, name, tx.now)
        everyones = paused_queue.read(tx, context) if what == "writes" else []
        queues = [each for each in everyones if not name or name == each.provider]
        if not (ended or (queues and (dry_run or too_old != "hold"))):
            more = " What it left too old waits for a choice: send or fail." if queues else ""
            raise NotAllowed(
                f"There is no pause of {name_of(lane) if name else what}.{more} See `trueup status`."
            )
        under: dict[Pause, list[PausedQueue]] = {each: [] for each in ended}
        for queue in queues:
            if last := paused_queue.last_pause(queue.provider, stored):
                own = last if queue.paused else dataclasses.replace(last, name=queue.provider)
                under.setdefault(own, []).append(queue)
        bound = min(seen_at or tx.now, tx.now) + (pauses.CATCHING_UP if too_old == "send" else timedelta(0))
        chosen = [] if too_old == "hold" else paused_queue.read(tx, context, min(bound, tx.now))
        decided = {each.provider: each.too_old for each in chosen}
        results = [_resumed(each, some, decided, too_old, tx.now, dry_run) for each, some in under.items()]
        if not dry_run:
            pauses.set_locked(tx, [dataclasses.replace(p, until=tx.now) if p in ended else p for p in stored])
            acts.add(tx, [(None, who.act("resume", tx.now, **_detail(each))) for each in results])
        return results, [each.provider for each in queues], bound

    results, providers, bound = (context.store.read if dry_run else context.store.write)(end)
    # After the commit, and in pages. If this is cut short, the rest is held, and a second call finishes it.
    for provider in () if dry_run or too_old == "hold" else providers:
        after = 0
        while after := context.store.write(_decide, context, who, provider, too_old, bound, after):
            pass
    return results


def _in_force(stored: list[Pause], what: str, name: str | None, now: datetime) -> list[Pause]:
    found = [each for each in stored if each.what == what and each.end() > now]
    if name and any(each.name is None for each in found):
        raise NotAllowed(f"All {what} are paused. Resume them with no name, then pause those that must wait.")
    return [each for each in found if not name or each.name == name]


def _decide(
    tx: Transaction, context: Context, who: Who, provider: str, choice: str, bound: datetime, after: int
) -> int:
    """Sets one page's deadlines, and returns its last id. The worker then sends or fails each."""
    if not (queue := paused_queue.queue_of(tx, context, provider, pauses.stored(tx))):
        return 0
    sends = choice == "send"
    page = pauses.lock_too_old(tx, queue, bound, after, _BATCH)
    changes = []
    for each in page:
        decided = dataclasses.replace(
            each,
            send_until=tx.now + queue.send_within if sends else tx.now,
            reason=None if each.reason == HELD else each.reason,
            next_check_at=each.next_check_at if each.leased(tx.now) else tx.now,
        )
        changes.append(
            Change(each, decided, act=who.act("send late" if sends else "fail as too old", tx.now))
        )
    transition(tx, context, changes, by=who.operator)
    return page[-1].id if page else 0


def _resumed(
    ended: Pause,
    queues: list[PausedQueue],
    decided: Mapping[str, Load],
    choice: TooOld,
    now: datetime,
    dry_run: bool,
) -> Resumed:
    waiting, old, lapsed = (
        sum((getattr(each, part) for each in queues), Load()) for part in ("waiting", "too_old", "lapsed")
    )
    chosen = sum((decided.get(each.provider, Load()) for each in queues), Load())
    named, held = name_of(ended.lane), old - chosen
    verb = "Would resume" if dry_run else "Resumed"
    parts = [f"{verb} {named}." if ended.end() > now else f"The pause of {named} has ended."]
    if ended.what == "writes":
        parts += [f"Waiting: {waiting}.", f"Of those, too old to send: {old}."]
    if chosen.count:
        parts.append(f"{f'The {chosen} that you saw' if held.count else 'They'} {_FATES[choice]}")
    if held.count:
        command = " ".join(filter(None, ("trueup resume writes", ended.name, "--too-old")))
        which = "They" if choice == "hold" else f"The {held} that grew too old since you looked"
        parts.append(f"{which} are held, until `{command} send` or `{command} fail`.")
    if lapsed.count:
        parts.append(f"Refused in any case, as their decision or the bot's own call has expired: {lapsed}.")
    text = " ".join(parts) + " Nothing was changed." * dry_run
    return Resumed(
        **_fields(ended),
        waiting=waiting,
        too_old=old,
        held=held,
        lapsed=lapsed,
        choice=choice,
        seen_at=now,
        text=text,
    )


def _detail(resumed: Resumed) -> dict[str, object]:
    count = (resumed.too_old if resumed.choice == "hold" else resumed.too_old - resumed.held).count
    old = {"too_old": count, "choice": resumed.choice} if count else {}
    return {"what": name_of(resumed.lane), "waiting": resumed.waiting.count or None, **old}


def _fields(found: Pause) -> dict[str, Any]:
    return {field.name: getattr(found, field.name) for field in dataclasses.fields(Pause)}


def _until(found: Pause) -> str:
    return f"until {found.until:%Y-%m-%d %H:%M:%S}Z" if found.until else "until `trueup resume`"


def _lane(what: str, name: str | None, known: Collection[str] | None) -> str:
    if what not in KINDS:
        raise InvalidRequest(f"What can be paused is: {', '.join(KINDS)}.")
    if name is not None and known is not None and name not in known:
        kind = "receiver" if what == "announcements" else "provider"
        raise InvalidRequest(f"There is no {kind} {name!r}.{suggest(name, known)}")
    return f"{KINDS[what]}:{name or '*'}"
