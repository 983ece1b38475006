"""What a caller is handed."""

from ledger.model.operation import Operation
from trueup.cleaning import without_controls
from trueup.receipts import Receipt


def as_receipt(operation: Operation) -> Receipt:
    # Release 0.1.0 stored sentences with their line breaks.
    return Receipt.model_validate(
        vars(operation) | {"text": without_controls(operation.text), "basis": operation.basis}
    )
