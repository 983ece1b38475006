"""An action's `params` table, and the model that is made from it."""

from collections.abc import Mapping
from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    StrictBool,
    StrictInt,
    StrictStr,
    create_model,
    model_validator,
)

from ledger.actions import Amount, Currency, Params, SettingsTable

_TYPES: dict[str, Any] = {
    "string": StrictStr,
    "strings": list[StrictStr],
    "integer": StrictInt,
    "number": Annotated[float, Field(strict=True, allow_inf_nan=False)],
    "boolean": StrictBool,
    "date": date,
    "amount": Amount,
    "currency": Currency,
}
_DESCRIPTIONS = {
    "amount": "In minor units of the currency: 1200 is $12.00, and also ¥1,200.",
    "currency": "An ISO 4217 code, such as usd.",
}


class Parameter(SettingsTable):
    type: Literal["string", "strings", "integer", "number", "boolean", "date", "amount", "currency"]
    description: str | None = None
    optional: bool = False
    choices: tuple[str, ...] = ()
    personal: bool = False

    @model_validator(mode="after")
    def _fits_its_type(self) -> Self:
        if self.choices and self.type != "string":
            raise ValueError("only a string has choices")
        if self.personal and (self.choices or self.type not in ("string", "strings")):
            raise ValueError("only free text can be personal: a string with no choices, or strings")
        if self.optional and self.type in ("amount", "currency"):
            raise ValueError("money cannot be optional")
        return self


def _spell_out(value: object) -> object:
    return {"type": value} if isinstance(value, str) else value


def _check_together(params: dict[str, Parameter]) -> dict[str, Parameter]:
    if taken := params.keys() & {"key", "keys", "reference"}:
        raise ValueError(f"the name {min(taken)!r} is taken by Trueup's own placeholder")
    kinds = [param.type for param in params.values()]
    if not kinds.count("amount") <= kinds.count("currency") <= 1:
        raise ValueError("money is one parameter of type 'amount' and one of type 'currency'")
    return params


Parameters = Annotated[
    dict[
        Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_]{0,62}$")],
        Annotated[Parameter, BeforeValidator(_spell_out)],
    ],
    AfterValidator(_check_together),
]


def build_model(params: Mapping[str, Parameter]) -> type[Params]:
    fields: dict[str, Any] = {}
    for name, param in params.items():
        kind: Any = Literal[param.choices] if param.choices else _TYPES[param.type]
        description = param.description or _DESCRIPTIONS.get(param.type)
        # Under an alias, so that a parameter may be called "json" or "copy", as pydantic's methods are.
        fields[f"param_{name}"] = (
            kind | None if param.optional else kind,
            Field(None if param.optional else ..., alias=name, description=description),
        )
    return create_model("Parameters", __base__=Params, **fields)
