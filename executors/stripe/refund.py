"""The `refund` action."""

from collections.abc import AsyncGenerator, Mapping, Sequence
from datetime import datetime, timedelta
from functools import partial
from urllib.parse import quote

from executors.stripe.api import Api, digest
from executors.stripe.check import check_refund
from executors.stripe.currencies import to_stripe
from executors.stripe.reading import key_of, read_error, read_refund, summarise
from executors.stripe.settings import RefundParams, StripeSettings
from ledger.actions import (
    Absent,
    Action,
    Call,
    Contract,
    Duplicated,
    Finding,
    Inconclusive,
    Intent,
    Listed,
    NotSent,
    Page,
    Trouble,
    Verdict,
)
from ledger.model.money import format_money
from ledger.model.operation import Json, Operation
from ledger.model.states import Outcome

_MOST_OTHERS = 20  # the newest


class Refund(Action[RefundParams]):
    params = RefundParams
    description = "Refund a payment, in whole or in part."
    scans = True
    contract = Contract(
        key_lifetime=timedelta(hours=24),
        lookup_lag=timedelta(seconds=5),  # Stripe states none. The key, not this wait, makes a resend safe.
        undo_window=timedelta(days=30),
    )

    def __init__(self, api: Api, settings: StripeSettings) -> None:
        self._api = api
        self._settings = settings

    def subject(self, params: RefundParams) -> str:
        return params.payment

    def summary(self, params: RefundParams) -> str:
        return f"the refund of {format_money(params.amount, params.currency)}"

    def words(self, intent: Intent[RefundParams]) -> str | None:
        params, operation = intent.params, intent.operation
        asked = format_money(params.amount, params.currency)
        if operation.outcome is Outcome.DONE:
            return f"The refund of {asked} was issued. It can take several days to reach the account."
        if operation.outcome is Outcome.PARTIAL and operation.confirmed:
            paid = operation.confirmed["amount"]
            return (
                f"Only {format_money(paid, params.currency)} of the {asked} refund was issued. "
                f"The other {format_money(params.amount - paid, params.currency)} was not."
            )
        return None

    async def check(
        self, intent: Intent[RefundParams], in_flight: Sequence[Operation], call: Call
    ) -> Verdict:
        return await check_refund(self._api, self._settings, intent.params, in_flight, call)

    def payload(self, intent: Intent[RefundParams]) -> Json:
        params = intent.params
        return {
            params.payment_field: params.payment,
            "amount": to_stripe(params.amount, params.currency),
            "metadata": {self._settings.key_field: intent.key},
        } | ({"reason": params.reason} if params.reason else {})

    async def submit(self, intent: Intent[RefundParams], call: Call) -> Finding:
        body = intent.operation.submitted or self.payload(intent)
        try:
            reply = await self._api.request(call, "post", "/v1/refunds", body, key=intent.key)
        except Trouble as trouble:
            return Inconclusive(trouble.reason) if trouble.reached else NotSent(trouble.reason)
        if reply.error is not None:
            return read_error(reply.status, reply.error, replayed=reply.replayed)
        finding = self.interpret(intent, reply.body)
        if reply.replayed and (reference := getattr(finding, "reference", None)):
            # A replay shows the refund as it was when it was made.
            try:
                finding = await self._retrieve(intent, reference, call)
            except Trouble as trouble:
                return Inconclusive(trouble.reason, reference)
            return Inconclusive("not_read_back", reference) if isinstance(finding, Absent) else finding
        return finding

    def interpret(self, intent: Intent[RefundParams], answer: object) -> Finding:
        refund = answer.to_dict() if hasattr(answer, "to_dict") else answer
        if not isinstance(refund, dict) or key_of(refund, self._key_field(intent)) not in (intent.key, None):
            return Inconclusive("unreadable_answer")
        return read_refund(refund, intent.params)

    def read_signal(self, intent: Intent[RefundParams], record: Json) -> Finding:
        return read_refund(record, intent.params)

    async def lookup(self, batch: Sequence[Intent[RefundParams]], call: Call) -> Mapping[str, Finding]:
        findings = {}
        for intent in batch:
            reference = intent.operation.reference
            find = self._retrieve(intent, reference, call) if reference else self._search(intent, call)
            findings[intent.key] = await find
        return findings

    def scan(self, since: datetime | None, until: datetime | None, call: Call) -> AsyncGenerator[Page, None]:
        bounds = {name: max(0, int(at.timestamp())) for name, at in (("gte", since), ("lte", until)) if at}
        return self._list({"created": bounds} if bounds else {}, call)

    def read_listed(self, intent: Intent[RefundParams], record: Json | None) -> Finding | None:
        if self._key_field(intent) != self._settings.key_field:
            return None
        return Absent() if record is None else read_refund(record, intent.params)

    async def _list(self, filters: Json, call: Call) -> AsyncGenerator[Page, None]:
        field = self._settings.key_field
        async for page, reply in self._api.refunds(call, filters):
            records = [Listed(each["id"], key_of(each, field), digest(each, field)) for each in page]
            rest = partial(self._list, filters | {"starting_after": page[-1]["id"]}) if page else None
            yield Page(records, reply.body["has_more"], reply.date, rest)

    async def _retrieve(self, intent: Intent[RefundParams], reference: str, call: Call) -> Finding:
        reply = await self._api.request(call, "get", f"/v1/refunds/{quote(reference, safe='')}", {})
        if reply.missing:
            return Absent()
        if reply.require().get("id") != reference:
            return Inconclusive("unreadable_answer")
        return read_refund(reply.body, intent.params)

    async def _search(self, intent: Intent[RefundParams], call: Call) -> Finding:
        """Reads every page, even after a match: a second match is a duplicate."""
        field = self._key_field(intent)
        ours: dict[str, Json] = {}
        others: list[Json] = []
        async for page, reply in self._api.refunds_of(call, intent.params):
            matches = [refund for refund in page if key_of(refund, field) == intent.key]
            reply.exchange.answer["ours"] = [digest(refund, field) for refund in matches]
            ours.update((refund["id"], refund) for refund in matches)
            others += [summarise(r) for r in page if r.get("status") not in ("failed", "canceled")]
        if len(ours) > 1:
            return Duplicated(tuple(sorted(ours)))
        return (
            read_refund(ours.popitem()[1], intent.params)
            if ours
            else Absent(tuple(others[:_MOST_OTHERS]) or None)
        )

    def _key_field(self, intent: Intent[RefundParams]) -> str:
        """The field that the key was sent in, which the settings may no longer name."""
        return str(
            next(iter((intent.operation.submitted or {}).get("metadata", ())), self._settings.key_field)
        )
