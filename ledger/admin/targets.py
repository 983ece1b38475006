"""An operator's word that a change of a provider's settings was meant: its work moves to the new target."""

from dataclasses import dataclass, field, replace

from ledger.actions.targets import differing_parts
from ledger.cards.editor import CardEditor
from ledger.model.acts import Who
from ledger.model.callers import Caller
from ledger.model.cards import CardState, StoredCard
from ledger.model.errors import InvalidRequest, suggest
from ledger.model.operation import Json, Operation
from ledger.model.plans import has_steps
from ledger.model.states import State, Stuck
from ledger.operations.context import Context
from ledger.operations.transition import Change, transition
from ledger.store import Transaction, cards, operations
from ledger.store.operations import Choice
from trueup.cards import Option

_PAGE = 500


@dataclass
class Retargeted:
    operations: int = 0
    cards: int = 0
    left: dict[str, str] = field(default_factory=dict)  # by key: why open work stays where it is


def bind_open_work(context: Context) -> None:
    """Work from release 0.1.0 has no target. It gets the one that the settings have at the upgrade."""
    for provider, target in context.registry.targets.items():
        context.store.write(operations.bind_if_unbound, provider, target)
    context.store.write(cards.bind_if_unbound, context.registry.targets)


def retarget(
    context: Context,
    who: Who,
    provider: str,
    *,
    to: str | None = None,
    same_records: bool = False,
    dry_run: bool = False,
) -> Retargeted:
    """`to` is the provider's new name. What was sent moves only to a target that holds the same records."""
    known = context.registry.providers
    if (name := to or provider) not in known:
        hint = suggest(name, known) if to else " If it was renamed, give its new name with --to."
        raise InvalidRequest(f"The settings have no provider {name!r}.{hint}")
    if provider in known and name != provider:
        raise InvalidRequest(f"The provider {provider!r} is still in the settings, so it was not renamed.")
    known[name].prepare()  # a part of the target that cannot be read would be left unbound
    move = _Move(context, who, provider, name, same_records, dry_run)
    result, transact = Retargeted(), context.store.read if dry_run else context.store.write
    for step in (move.operations_after, move.cards_after):
        last = 0
        while done := transact(step, last):
            last, moved = done
            result.operations += moved.operations
            result.cards += moved.cards
            result.left |= moved.left
    return result


@dataclass
class _Move:
    context: Context
    who: Who
    old_name: str
    name: str
    same_records: bool
    dry_run: bool

    @property
    def _target(self) -> Json:
        return self.context.registry.targets[self.name]

    def operations_after(self, tx: Transaction, after: int) -> tuple[int, Retargeted] | None:
        """The last id of the next page, and what became of that page."""
        page = operations.page(tx, Choice(provider=self.old_name), after=after, limit=_PAGE)
        ids = [each.id for each in page if self._differs(each.target)]
        changes, left = [], {}
        for each in (operations.get if self.dry_run else operations.lock)(tx, ids):
            if why := self._refusal(each):
                if each.next_check_at or each.stuck:
                    left[each.key] = why
                continue
            act = self.who.act("retarget", tx.now, to=self.name)
            changes.append(Change(each, self._moved(tx, each), act=act))
        if not self.dry_run:
            transition(tx, self.context, changes, by=self.who.operator)
        return (page[-1].id, Retargeted(operations=len(changes), left=left)) if page else None

    def cards_after(self, tx: Transaction, after: int) -> tuple[int, Retargeted] | None:
        page = cards.page(tx, after, _PAGE, states=(*cards.BEFORE_EXECUTION, CardState.EXECUTING))
        ids = [
            card.id
            for card in page
            if self.old_name in card.providers
            and self._differs((card.targets or {}).get(self.old_name))
            and (card.state is not CardState.EXECUTING or has_steps(card))
        ]
        for card in [] if self.dry_run else cards.lock(tx, ids):
            CardEditor(tx, self.context, Caller(self.who.operator)).write(card, self._moved_card(card))
        return (page[-1].id, Retargeted(cards=len(ids))) if page else None

    def _differs(self, bound: Json | None) -> bool:
        return self.name != self.old_name or bool(differing_parts(bound, self._target))

    def _refusal(self, operation: Operation) -> str | None:
        if operation.state is State.SUBMITTING:
            return "It is being sent. Run this again when its sender has reported."
        if not self.context.registry.find(self._renamed(operation.action, ".")):
            return f"The provider {self.name} has no action {operation.verb}."
        if (
            operation.attempts
            and not self.same_records
            and (parts := differing_parts(operation.target, self._target))
        ):
            return (
                f"It was sent under another {' and '.join(parts)}. If the new target holds the same records, "
                "add --same-records. Otherwise check the old one, and resolve it."
            )
        return None

    def _moved(self, tx: Transaction, operation: Operation) -> Operation:
        """The new lease token fences off whoever is still asking the old target."""
        mended = operation.stuck is Stuck.NO_EXECUTOR or (
            operation.moved and operation.stuck is Stuck.MISMATCH
        )
        return replace(
            operation,
            provider=self.name,
            action=self._renamed(operation.action, "."),
            target=self._target,
            moved=False,
            stuck=None if mended else operation.stuck,
            next_check_at=tx.now if operation.stuck or operation.leased(tx.now) else operation.next_check_at,
            lease_until=None,
            lease_token=operation.lease_token + 1,
            holds_subject=False,
        )

    def _moved_card(self, card: StoredCard) -> StoredCard:
        return replace(
            card,
            options=tuple(map(self._moved_option, card.options)),
            targets=(card.targets or {}) | {self.name: self._target},
            written={self._renamed(name, "/"): record for name, record in card.written.items()},
            shown={self._renamed(name, "/"): record for name, record in card.shown.items()},
        )

    def _moved_option(self, option: Option) -> Option:
        steps = tuple(
            each.model_copy(update={"action": self._renamed(each.action, ".")}) for each in option.steps
        )
        action = option.action and self._renamed(option.action, ".")
        return option.model_copy(update={"action": action, "steps": steps})

    def _renamed(self, name: str, separator: str) -> str:
        provider, _, rest = name.partition(separator)
        return f"{self.name}{separator}{rest}" if provider == self.old_name else name
