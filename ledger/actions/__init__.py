"""The port: all that an executor needs to know of Trueup."""

from ledger.actions import http
from ledger.actions.call import Call, Exchange, Trouble
from ledger.actions.findings import (
    Absent,
    Duplicated,
    Failed,
    Finding,
    Inconclusive,
    NotSent,
    Pending,
    Rejected,
    Succeeded,
)
from ledger.actions.functions import Functions, action
from ledger.actions.listing import Listed, Page
from ledger.actions.port import Action, Contract, FollowUp, Intent, Params, Proposal, Provider
from ledger.actions.verdicts import Allowed, NeedsApproval, Refused, Undecided, Verdict
from ledger.actions.webhooks import Signal, Webhook
from ledger.model.errors import BadSignature
from ledger.model.money import Amount, Currency, format_money
from ledger.model.operation import Json, Operation
from ledger.model.section import Duration, Secret
from ledger.model.settings import ProviderSettings
from ledger.model.states import Outcome, State, Stuck

__all__ = [
    "Absent",
    "Action",
    "Allowed",
    "Amount",
    "BadSignature",
    "Call",
    "Contract",
    "Currency",
    "Duplicated",
    "Duration",
    "Exchange",
    "Failed",
    "Finding",
    "FollowUp",
    "Functions",
    "Inconclusive",
    "Intent",
    "Json",
    "Listed",
    "NeedsApproval",
    "NotSent",
    "Operation",
    "Outcome",
    "Page",
    "Params",
    "Pending",
    "Proposal",
    "Provider",
    "ProviderSettings",
    "Refused",
    "Rejected",
    "Secret",
    "Signal",
    "State",
    "Stuck",
    "Succeeded",
    "Trouble",
    "Undecided",
    "Verdict",
    "Webhook",
    "action",
    "format_money",
    "http",
]
