"""The settings of a Stripe provider, and the parameters of a refund."""

from typing import Annotated, Literal

from pydantic import Field

from ledger.actions import Amount, Currency, Params, ProviderSettings, Secret


class StripeSettings(ProviderSettings):
    api_key: Secret
    api_base: Secret = Secret("https://api.stripe.com")
    key_field: str = Field(default="operation_key", pattern=r"^[A-Za-z0-9_.-]{1,40}$")
    limits: dict[Currency, Annotated[int, Field(strict=True, ge=0)]] | None = None
    approver: str | None = Field(default=None, min_length=1, max_length=255)


class RefundParams(Params):
    payment: str = Field(
        pattern=r"^(pi|ch|py)_[A-Za-z0-9_-]{1,250}$", description="The PaymentIntent or Charge to refund."
    )
    amount: Amount = Field(description="In minor units of the currency: 1200 is $12.00, and also ¥1,200.")
    currency: Currency = Field(description="The payment's ISO 4217 code, such as usd.")
    # Not "fraudulent": that puts the card on Stripe's block lists, which no model should choose.
    reason: Literal["requested_by_customer", "duplicate"] | None = None

    @property
    def payment_field(self) -> str:
        return "payment_intent" if self.payment.startswith("pi_") else "charge"
