"""What every server of the console has to agree on: who has signed out, and which forms have acted."""

from functools import partial

from ledger.store import Store, visits


class Visits:
    def __init__(self, store: Store) -> None:
        self.sign_out = partial(store.write, visits.sign_out)
        self.is_signed_out = partial(store.read, visits.is_signed_out)
        self.claim_form = partial(store.write, visits.claim_form_if_new)
        self.set_result = partial(store.write, visits.set_result)
        self.result_of = partial(store.read, visits.result_of)
