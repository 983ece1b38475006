"""A turn, over HTTP."""

import contextlib
import re
import secrets
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from pydantic import BaseModel

from trueup.adapting import fingerprint
from trueup.calling import BegunCall, Calling
from trueup.claims import NO_EXTRACTOR, ClaimsRequest, Extractor, as_claims
from trueup.cleaning import clean, require_name
from trueup.errors import InvalidRequest
from trueup.fitting import Promises, as_cost, estimate_tokens, name_of, read_promises
from trueup.guarding import Guarded, Guarding, Permit
from trueup.receipts import Json, Receipt
from trueup.remote.bodies import as_stored, bounded, of_guarded, of_observed
from trueup.remote.server import Server, path_of
from trueup.results import as_json
from trueup.streaming import Part, Streaming
from trueup.tools import Declarations, parse_arguments
from trueup.turns import Checked, ClaimFinding, Fit, Rule, Step, ToolResult, TurnReply

T = TypeVar("T")


class RemoteTurn(Calling, Guarding, Streaming):
    def __init__(
        self,
        server: Server,
        tools: Declarations,
        conversation: str,
        message_id: str,
        run: str | None,
        extractor: Extractor = NO_EXTRACTOR,
    ) -> None:
        self._extractor = extractor
        self._server, self.tools = server, tools
        self._path = path_of("/turns/{}/{}", conversation, message_id)
        self.run = run or secrets.token_hex(8)
        self._run_id = self.run if re.fullmatch("[0-9a-f]{16}", str(self.run)) else fingerprint(run)

    def _post(self, shape: type[T], route: str, body: Json, **options: bool) -> T:
        return self._server.post(shape, f"{self._path}/{route}", body, **options)

    def submit(
        self,
        action: str,
        params: Mapping[str, Any] | BaseModel,
        key: str | None = None,
        *,
        confirmation: str | None = None,
        distinct: bool = False,
        defer: bool = False,
        metadata: Mapping[str, Any] | None = None,
    ) -> Receipt:
        options = {"confirmation": confirmation, "distinct": distinct, "defer": defer, "metadata": metadata}
        body = {"action": action, "params": params, "key": key, "run": self._run_id}
        return self._post(Receipt, "submit", body | options, slow=True)

    def begin_guard(
        self,
        tool: str,
        arguments: Mapping[str, Any] | None = None,
        *,
        accepts: Collection[str] | None = None,
        read_only: bool = False,
        call_id: str | None = None,
        approved: bool | None = None,
        start: bool = True,
        nonce: str | None = None,
    ) -> Permit:
        given = parse_arguments(arguments)
        try:
            given = as_json(given)
        except (ValueError, RecursionError):
            raise InvalidRequest(
                f"The arguments of {tool} cannot be written as JSON, so it was not run."
            ) from None
        body = {
            "tool": tool,
            "arguments": given,
            "accepts": None if accepts is None else list(accepts),
            "read_only": bool(read_only or self.rule_for(tool).read_only),
            "call_id": call_id,
            "approved": approved,
            "start": start,
            "nonce": nonce or secrets.token_hex(16),
            "run": self._run_id,
        }
        return self._post(Permit, "guard", body, slow=True)

    def report_guard(
        self,
        permit: Permit,
        answer: object,
        *,
        arguments: Mapping[str, Any] | None = None,
        refused: bool | None = None,
        done: bool | None = None,
    ) -> Guarded:
        body = {"tool": permit.step.tool, "attempt": permit.attempt, "done": done}
        body |= {} if permit.attempt else {"arguments": bounded(arguments)[0]}
        body |= of_guarded(answer, refused)
        return self._post(Guarded, "guard/report", body, slow=True)

    def rule_for(self, tool: str) -> Rule:
        return self.tools.rule_for(tool)

    def begin_call(
        self, name: str, arguments: object, *, own: Collection[str], misfit: str | None, rule: Rule
    ) -> BegunCall:
        # The ledger only keeps a record of the arguments of the bot's own tool.
        body = {
            "name": name,
            "arguments": _on_record(arguments) if name in own else arguments,
            "run": self._run_id,
        }
        body |= {"own": list(own), "misfit": misfit} | _declared(rule)
        # A repeat would find the step of the first request, and take the write for made.
        return self._post(BegunCall, "call", body, slow=True, repeatable=name not in own)

    def report_call(self, step: int, name: str, answer: object, *, said: str, rule: Rule) -> ToolResult:
        body = {"step": step, "tool": name, "said": clean(said)} | _declared(rule)
        return self._post(ToolResult, "call/report", body | of_observed(answer, rule))

    def begin(
        self, tool: str, arguments: Mapping[str, Any] | None = None, *, rule: Rule | None = None
    ) -> Step:
        body = {"tool": tool, "arguments": _on_record(arguments)} | _declared(self._rule(tool, rule))
        return self._post(Step, "begin", body, repeatable=False)

    def observe(
        self,
        tool: str,
        result: object,
        *,
        arguments: Mapping[str, Any] | None = None,
        shown: str | None = None,
        confirmed: bool | None = None,
        step: int | None = None,
        rule: Rule | None = None,
    ) -> Step:
        rule = self._rule(tool, rule)
        body = {"tool": tool, "arguments": _on_record(arguments), "shown": as_stored(shown), "step": step}
        body |= {"confirmed": confirmed} | _declared(rule) | of_observed(result, rule)
        return self._post(Step, "observe", body, repeatable=step is not None)

    def _rule(self, tool: str, rule: Rule | None) -> Rule:
        require_name("name of a tool", tool)
        if not isinstance(rule, Rule | None):
            raise InvalidRequest("`rule` must be a `Rule`.")
        return rule or self.rule_for(tool)

    def fit(
        self,
        tools: Sequence[Any],
        promised: Promises,
        budget: int,
        *,
        count: Callable[[Any], int] = estimate_tokens,
    ) -> Fit:
        if not (isinstance(tools, Iterable) and callable(count)):
            raise InvalidRequest("`tools` is a list of definitions, and `count` a function of one.")
        named = [(name_of(tool), tool) for tool in tools]
        # Names and costs are all that the ledger needs, and the definitions may be large.
        body: Json = {"tools": [{"name": name} for name, _ in named], "promised": read_promises(promised)}
        body |= {"budget": budget, "costs": {name: as_cost(count(tool)) for name, tool in named}}
        fit = self._post(Fit, "fit", body)
        return replace(fit, tools=[tool for name, tool in named if name not in fit.dropped])

    def ask_client(self, name: str, *, summary: str | None = None) -> Step:
        return self._post(Step, "ask-client", {"name": name, "summary": summary})

    def acknowledge(self, step: int, *, ok: bool = True) -> Step:
        return self._post(Step, "acknowledge", {"step": step, "ok": ok is True})

    def for_claims(self, draft: str) -> ClaimsRequest | None:
        return self._post(dict[str, ClaimsRequest | None], "for-claims", {"draft": draft})["request"]

    def check(self, draft: str, *, extracted: object = None) -> Checked:
        return self._post(Checked, "check", {"draft": draft} | _extracted(self._extract(draft, extracted)))

    def reply(self, draft: str | None = None, *, extracted: object = None) -> TurnReply:
        draft = "" if draft is None else draft
        return self._post(TurnReply, "reply", {"draft": draft} | _extracted(self._extract(draft, extracted)))

    def check_part(self, held: str, *, last: bool = False, extracted: object = None) -> Part:
        return self._post(Part, "stream", {"held": held, "last": last} | _extracted(extracted))

    def end_stream(
        self, draft: str, wording: str, findings: Sequence[ClaimFinding], *, extracted: object = None
    ) -> TurnReply:
        body = {"draft": draft, "wording": wording, "findings": [vars(each) for each in findings]}
        return self._post(TurnReply, "stream/end", body | _extracted(extracted))

    def saved(self) -> TurnReply:
        return self._server.get(TurnReply, self._path)


def _extracted(given: object) -> Json:
    return {"extracted": found} if (found := as_claims(given)) else {}


def _declared(rule: Rule) -> Json:
    return {"read_only": bool(rule.read_only), "summary": (rule.summary or "")[:255] or None}


def _on_record(arguments: object) -> Any:
    """As a step stores them. The server refuses what is not an object."""
    with contextlib.suppress(InvalidRequest):
        arguments = None if arguments is None else parse_arguments(arguments)
    return clean(arguments)
