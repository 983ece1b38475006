"""Stripe's amounts are not always in ISO 4217 minor units. See docs.stripe.com/currencies."""

from fractions import Fraction

from ledger.actions import currency_decimals

# Not ISK and UGX: they have no minor unit, but Stripe wants them in hundredths.
_NO_DECIMALS = {
    "bif", "clp", "djf", "gnf", "jpy", "kmf", "krw", "mga", "pyg", "rwf", "vnd", "vuv", "xaf", "xof", "xpf",
}  # fmt: skip
_THREE_DECIMALS = {"bhd", "jod", "kwd", "omr", "tnd"}


def _scale(currency: str) -> Fraction:
    places = 0 if currency in _NO_DECIMALS else 3 if currency in _THREE_DECIMALS else 2
    return Fraction(10) ** (places - currency_decimals(currency))


def to_stripe(amount: int, currency: str) -> int | None:
    """None if Stripe cannot take this exact amount. It is never rounded."""
    wire = amount * _scale(currency)
    step = 10 if currency in _THREE_DECIMALS else 1
    return int(wire) if wire % step == 0 else None


def from_stripe(wire: int, currency: str) -> int:
    return int(wire / _scale(currency))
