"""The tables that describe a service and its actions."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Annotated, Any, Literal, Self

from annotated_types import Gt
from pydantic import AfterValidator, BeforeValidator, Field, JsonValue, StringConstraints, model_validator

from ledger.actions import Contract, Duration, ParamRoles, ProviderSettings, Secret, SettingsTable

from .params import Parameters


def _header_name(name: str) -> str:
    if name.lower() in ("host", "content-length", "transfer-encoding"):
        raise ValueError("this header cannot be set")
    return name.lower()


def _refusal(code: int) -> int:
    if not 400 <= code < 500 or code in (408, 409, 429):
        raise ValueError("only a 4xx other than 408, 409 and 429 can be a final answer")
    return code


def _absence(code: int) -> int:
    if code in (401, 403):
        raise ValueError("being denied does not show that a record is absent")
    return _refusal(code)


def _no_variables(value: Any, place: str = "") -> Any:
    """An action's request is stored, so it must not take secrets from the environment."""
    if isinstance(value, Mapping | list):
        for name, item in value.items() if isinstance(value, Mapping) else enumerate(value):
            _no_variables(item, f"{place}.{name}".lstrip("."))
    elif isinstance(value, str) and "${" in value:
        raise ValueError(f"{place}: ${{NAME}} is read only in the provider's own table")
    return value


HeaderName = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_.-]+$"), AfterValidator(_header_name)]
Place = Annotated[str, StringConstraints(pattern=r"^[^.]+(\.[^.]+)*$")]  # in an answer, such as "data.0.id"
Text = Annotated[str, StringConstraints(min_length=1)]
Verb = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_-]{0,62}$")]
Interval = Annotated[Duration, Gt(timedelta(0))]
Scalar = str | bool | int


class RequestSettings(SettingsTable):
    method: str
    path: str
    query: dict[str, Scalar] = Field(default_factory=dict)
    headers: dict[HeaderName, Scalar] = Field(default_factory=dict)
    body: JsonValue = None
    form: dict[str, Scalar] | None = None
    at: Place | None = None

    @model_validator(mode="after")
    def _has_one_body_at_most(self) -> Self:
        if self.body is not None and self.form is not None:
            raise ValueError("give body or form, not both")
        if self.method == "GET" and (self.body is not None or self.form is not None):
            raise ValueError('a body or form needs method = "POST"')
        return self


class SubmitSettings(RequestSettings):
    method: Literal["POST", "PUT", "PATCH", "DELETE"] = "POST"
    refused: dict[Annotated[int, AfterValidator(_refusal)], Text] = Field(default_factory=dict)


class ReadSettings(RequestSettings):
    method: Literal["GET", "POST"] = "GET"
    absent: tuple[Annotated[int, AfterValidator(_absence)], ...] = ()
    complete: bool = False
    more: Place | None = None


class LookupSettings(ReadSettings):
    batch: int | None = Field(default=None, ge=1, le=1000)

    @model_validator(mode="after")
    def _one_code_speaks_for_one_key(self) -> Self:
        if self.batch and self.absent:
            raise ValueError("a batch takes complete, not absent: one HTTP code cannot speak for each key")
        return self


class AnswerSettings(SettingsTable):
    status: Place | None = None
    reference: Place | None = None
    key: Place | None = None
    amount: Place | None = None
    currency: Place | None = None
    url: Place | None = None
    succeeded: tuple[Scalar, ...] = ()
    pending: tuple[Scalar, ...] = ()
    failed: tuple[Scalar, ...] = ()
    record_means: Literal["succeeded", "pending"] | None = None

    @model_validator(mode="after")
    def _says_what_success_is(self) -> Self:
        statuses = [str(each).lower() for each in (*self.succeeded, *self.pending, *self.failed)]
        if self.record_means and (self.status or statuses or not (self.key or self.reference)):
            raise ValueError("record_means needs key or reference, and takes the place of every status")
        if not self.record_means and not (self.status and statuses):
            raise ValueError("give status and the values that it takes, or record_means if there is none")
        if len(set(statuses)) < len(statuses):
            raise ValueError("a status can stand only once in succeeded, pending and failed")
        return self


class ContractSettings(SettingsTable):
    key_lifetime: Interval | None = None
    lookup_lag: Duration = Contract().lookup_lag
    undo_window: Interval | None = None


class ActionSettings(SettingsTable):
    description: str = ""
    params: Parameters = Field(default_factory=dict)
    subject: Text
    subject_is_content: bool = False
    summary: Text
    irreversible: bool = True
    date: str = ParamRoles.date
    person: str = ParamRoles.person
    decimal_amount: bool = False
    upper_case_currency: bool = False
    submit: SubmitSettings
    lookup: LookupSettings | None = None
    lookup_by_reference: ReadSettings | None = None
    webhook_at: Place | None = None
    answer: AnswerSettings
    contract: ContractSettings = Field(default_factory=ContractSettings)

    def named(self, kind: str) -> str | None:
        """The name of the parameter of this type."""
        return next((name for name, param in self.params.items() if param.type == kind), None)

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        if self.lookup and not self.answer.key:
            raise ValueError("lookup needs answer.key, since only our key shows that a record is ours")
        if self.lookup_by_reference and not self.answer.reference:
            raise ValueError("lookup_by_reference needs answer.reference")
        if self.lookup_by_reference and self.lookup and self.lookup.batch:
            raise ValueError("lookup_by_reference is never used beside lookup.batch")
        if self.contract.undo_window and not (self.lookup or self.lookup_by_reference):
            raise ValueError("contract.undo_window needs a lookup to read a success again")
        for kind in ("amount", "currency"):
            if getattr(self.answer, kind) and not self.named(kind):
                raise ValueError(f"answer.{kind} needs a parameter of type {kind!r} to be compared with")
        return self


class HttpSettings(ProviderSettings):
    base_url: Secret
    headers: dict[HeaderName, Secret] = Field(default_factory=dict)
    query: dict[str, Secret] = Field(default_factory=dict)
    signing_secret: Secret | None = None
    webhook_header: HeaderName | None = None
    actions: dict[Verb, Annotated[ActionSettings, BeforeValidator(_no_variables)]] = Field(min_length=1)
