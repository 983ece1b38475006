"""What a caller is handed."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict

from ledger.model.cleaning import without_controls
from ledger.model.operation import Json, Operation
from ledger.model.states import Outcome, State, Stuck


class Record(BaseModel):
    """A value that reads the same in Python as in its JSON: `record.key` or `record["key"]`."""

    model_config = ConfigDict(frozen=True, serialize_by_alias=True, validate_by_name=True, defer_build=True)

    def __getitem__(self, name: str) -> Any:
        return self.model_dump(mode="json")[name]


class Receipt(Record):
    """An operation as it stands. `text` is the sentence to show."""

    key: str
    action: str
    state: State
    outcome: Outcome
    reference: str | None
    url: str | None
    text: str
    requested: Json
    confirmed: Json | None
    before: Json | None
    after: Json | None
    reason: str | None
    stuck: Stuck | None
    revision: int

    @classmethod
    def of(cls, operation: Operation) -> Self:
        # Release 0.1.0 stored sentences with their line breaks.
        return cls.model_validate(vars(operation) | {"text": without_controls(operation.text)})
