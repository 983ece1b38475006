"""The port: all that an executor needs to know of Trueup."""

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
from ledger.actions.functions import action
from ledger.actions.listing import Listed, Page
from ledger.actions.port import Action, Contract, FollowUp, Intent, Params, Proposal, Provider
from ledger.actions.verdicts import Allowed, NeedsApproval, Refused, Undecided, Verdict
from ledger.actions.webhooks import Signal, Webhook
from ledger.model.section import Secret
from ledger.model.settings import ProviderSettings

__all__ = [
    "Absent",
    "Action",
    "Allowed",
    "Call",
    "Contract",
    "Duplicated",
    "Exchange",
    "Failed",
    "Finding",
    "FollowUp",
    "Inconclusive",
    "Intent",
    "Listed",
    "NeedsApproval",
    "NotSent",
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
    "Succeeded",
    "Trouble",
    "Undecided",
    "Verdict",
    "Webhook",
    "action",
]
