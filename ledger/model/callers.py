"""Who is making a change. It decides who sends, and whether the change has to be announced."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Self


class Mode(Enum):
    BACKGROUND = auto()  # a worker or an operator. The person hears of the change by an announcement.
    WAITING = auto()  # a bot that is handed the receipt, and tells the person itself
    OWN_CALL = auto()  # a waiting bot that also makes the call to the provider
    RELAYING = auto()  # a waiting bot that passes on the answer to its own request for approval


@dataclass(frozen=True, slots=True)
class Caller:
    name: str
    mode: Mode = Mode.BACKGROUND

    @property
    def waits(self) -> bool:
        return self.mode is not Mode.BACKGROUND

    def in_background_if(self, condition: bool) -> Self:
        """The caller is not handed the receipt of such a change, so it has to be announced."""
        return type(self)(self.name) if condition else self

    def towards_operation(self, approves: bool) -> Self:
        """An approver is handed the card. Whoever made the request has still to be told of the operation."""
        return self.in_background_if(approves and self.mode is not Mode.RELAYING)


WORKER = Caller("worker")
