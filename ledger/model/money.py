"""Money is an integer in ISO 4217 minor units, beside a lower-case currency code."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated

from annotated_types import Gt, Lt
from pydantic import AfterValidator, Strict, StringConstraints

_SYMBOLS = {"usd": "$", "eur": "€", "gbp": "£", "jpy": "¥"}


@cache
def decimals(currency: str) -> int:
    import iso4217

    units = str(iso4217.raw_table.get(currency.upper(), {}).get("CcyMnrUnts"))
    if not units.isdigit():
        raise ValueError("not an ISO 4217 currency code, such as 'usd'")
    return int(units)


def is_currency(code: object) -> bool:
    try:
        return isinstance(code, str) and len(code) == 3 and decimals(code) >= 0
    except ValueError:
        return False


def _currency(code: str) -> str:
    decimals(code)
    return code.lower()


Currency = Annotated[str, StringConstraints(pattern="^[A-Za-z]{3}$"), AfterValidator(_currency)]
# No `Field` in an alias: in pydantic 2.9, one model's default for it would become the next model's.
Amount = Annotated[int, Strict(), Gt(0), Lt(10**15)]


def format_money(amount: int, currency: str) -> str:
    places = decimals(currency)
    whole, fraction = divmod(amount, 10**places)
    number = f"{whole:,}.{fraction:0{places}d}" if places else f"{whole:,}"
    return _SYMBOLS[currency] + number if currency in _SYMBOLS else f"{number} {currency.upper()}"


def format_totals(totals: Mapping[str, int]) -> str:
    return " + ".join(format_money(amount, currency) for currency, amount in sorted(totals.items()))
