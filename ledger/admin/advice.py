"""What to do about a stuck group, given how its provider stands. Each command runs as it is printed."""

import shlex
from dataclasses import dataclass
from datetime import datetime

from ledger.admin.provider_status import ProviderStatus
from ledger.admin.spans import span
from ledger.model.states import Stuck
from ledger.store import Transaction

_LIST = "list {chosen}"
_RECONCILE = "reconcile {chosen}"


@dataclass(frozen=True, slots=True)
class Advice:
    meaning: str
    command: str  # after "trueup". `{chosen}` stands for the group's filters.
    verb: str  # the act on the whole group that fits, or "resume"


@dataclass(kw_only=True)
class Members:
    """What a group holds that bears on the advice."""

    operations: int = 0
    queued: int = 0
    too_old: int = 0  # queued, and held since a pause has made them too old
    resendable: int = 0
    of_tools: bool = False
    lacking_action: bool = False  # some card's action is not in this process's settings


_USUAL = {
    Stuck.LOOKUP_ERRORS: Advice("Lookups get no usable answer.", _RECONCILE, "reconcile"),
    Stuck.NOT_FOUND: Advice(
        "The provider answers, and has no record of them.", "resend {chosen} --dry-run", "resend"
    ),
    Stuck.OVERDUE: Advice("They are taking longer than they should.", _RECONCILE, "reconcile"),
    Stuck.NO_EXECUTOR: Advice("The workers' settings lack the action.", "doctor", "note"),
    Stuck.MISMATCH: Advice(
        "The provider's record differs from what was asked, or its settings point elsewhere now.",
        _LIST,
        "note",
    ),
    Stuck.DUPLICATE: Advice("More than one record carries the key.", _LIST, "note"),
    Stuck.UNRECOGNISED_STATUS: Advice("The provider reports a status that is not known here.", _LIST, "note"),
    Stuck.CONTRADICTED: Advice("The provider contradicts what a person was told.", _LIST, "note"),
}
# A tool remembers no key, so a resend is no remedy.
_ON_TOOLS = {
    Stuck.NOT_FOUND: Advice(
        "The lookup finds nothing. Check the system, and resolve each: see `trueup resolve --help`.",
        _LIST,
        "resolve",
    ),
    Stuck.OVERDUE: Advice(
        "A lost call has no lookup: check the system, and resolve it (see `trueup resolve --help`). "
        "An approved one waits for the bot to make it.",
        _LIST,
        "resolve",
    ),
}
_CANNOT_RESEND = Advice(
    "The provider has no record of them, and they cannot safely be sent again. Check it, and resolve each.",
    _LIST,
    "resolve",
)
_STILL_QUEUED = Advice("They have not been sent yet. Each one's reason says what holds it up.", _LIST, "note")
_NO_ACTION = Advice(
    "The settings lack the action that these answers ask for. Put its provider back and restart the workers, "
    "or withdraw the cards.",
    "doctor",
    "note",
)
_FAULTY_CARDS = Advice(
    "A worker could not carry these answers out. It lacks the action, or its log names the fault.",
    "doctor",
    "note",
)


def command(*words: str) -> str:
    return shlex.join(["trueup", *words])


def resume_command(tx: Transaction, what: str, name: str | None) -> str:
    """A preview, since the act needs a name and a reason. A pause of all is ended only as a whole."""
    of_all = any(pause.what == what and pause.name is None for pause in tx.pauses)
    return command("resume", what, *([] if of_all or name is None else [name]), "--dry-run")


def advise(
    tx: Transaction, name: str, reason: Stuck, members: Members, provider: ProviderStatus | None
) -> Advice:
    """With its command in full."""
    advice = provider and _for_the_cause(tx, name, reason, members, provider)
    advice = advice or _for_the_members(reason, members)
    chosen = f"--provider {shlex.quote(name)} --stuck {reason}"
    words = advice.command.removeprefix("trueup ").replace("{chosen}", chosen)
    return Advice(advice.meaning, f"trueup {words}", advice.verb)


def _for_the_members(reason: Stuck, members: Members) -> Advice:
    if reason is Stuck.NO_EXECUTOR and not members.operations:
        return _NO_ACTION if members.lacking_action else _FAULTY_CARDS
    if members.of_tools and reason in _ON_TOOLS:
        return _ON_TOOLS[reason]
    if reason is Stuck.OVERDUE and 0 < members.operations == members.queued:
        return _STILL_QUEUED
    if reason is Stuck.NOT_FOUND and members.operations and not members.resendable:
        return _CANNOT_RESEND
    return _USUAL[reason]


def _for_the_cause(
    tx: Transaction, name: str, reason: Stuck, members: Members, provider: ProviderStatus
) -> Advice | None:
    """A pause or an outage comes first: until it ends, the usual remedy does nothing, or does harm."""
    if reason not in (Stuck.OVERDUE, Stuck.NOT_FOUND, Stuck.LOOKUP_ERRORS):
        return None
    sends, lookups = provider.sends, provider.lookups
    to_resend = reason is Stuck.NOT_FOUND and members.resendable > 0
    to_send = to_resend or (reason is Stuck.OVERDUE and members.queued > 0)
    for what, held in (("writes", sends.paused and to_send), ("lookups", lookups.paused)):
        if held:
            meaning = f"They wait because {what} are paused. Resume when the reason for that has passed."
            return Advice(meaning, resume_command(tx, what, name), "resume")
    if members.too_old:
        meaning = (
            "A pause has left them too old to go by themselves. Choose between sending and failing them."
        )
        return Advice(meaning, resume_command(tx, "writes", name), "resume")
    if provider.standing == "denied":
        return Advice("The provider is refusing our credentials. Mend those first.", "doctor", "note")
    since = lookups.failing_since or provider.down_since
    if since and not (members.of_tools and reason is Stuck.OVERDUE):
        meaning = f"The provider has answered no lookup {_age(since, tx.now)}, and Trueup keeps asking."
        if members.queued == members.operations:
            return Advice(f"{meaning} These are queued, and go by themselves once it is back.", _LIST, "note")
        return Advice(f"{meaning} Once it is back, look them up.", _RECONCILE, "reconcile")
    if not (sends.failing_since and to_send):
        return None
    failing = f"Sends have been failing {_age(sends.failing_since, tx.now)}"
    if not to_resend:
        return Advice(f"{failing}. These are queued, and go by themselves once it is back.", _LIST, "note")
    if sends.last_failure and sends.is_quiet(tx.now):
        meaning = (
            f"The provider has no record of them. Sends failed when last tried, "
            f"{span(tx.now - sends.last_failure)} ago, so try one before the rest."
        )
        return Advice(meaning, "resend {chosen} --limit 1 --dry-run", "resend_one")
    meaning = f"The provider has no record of them. {failing}, so wait until one has gone through."
    return Advice(meaning, _LIST, "note")


def _age(since: datetime, now: datetime) -> str:
    return f"for {span(now - since)}"
