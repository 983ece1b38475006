"""What every server of the console has to agree on: who has signed out, and which forms have acted."""

from dataclasses import dataclass

from ledger.model.operation import Json
from ledger.store import Store, visits


@dataclass(frozen=True)
class Visits:
    _store: Store

    def sign_out(self, session: str, expires: int, expired_before: int) -> None:
        self._store.write(visits.sign_out, session, expires, expired_before)

    def is_signed_out(self, session: str) -> bool:
        return self._store.read(visits.is_signed_out, session)

    def claim_form(self, form: str) -> bool:
        """True for only one caller, who then has to set the result."""
        return self._store.write(visits.claim_form_if_new, form)

    def set_result(self, form: str, result: Json) -> None:
        self._store.write(visits.set_result, form, result)

    def result_of(self, form: str) -> Json | None:
        return self._store.read(visits.result_of, form)
