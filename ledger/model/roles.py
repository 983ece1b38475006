"""Which of an action's parameters hold its money, its date and its person."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class ParamRoles:
    """Names of parameters. Totals, cards and the claim check find their values by these."""

    money: str = "amount"  # an integer, in minor units of the currency
    currency: str = "currency"
    date: str = "due"  # filled by a card's "move to"
    person: str = "owner"  # filled by a card's "give to"
