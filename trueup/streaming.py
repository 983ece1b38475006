"""Lets a reply go sentence by sentence, each once it has been checked."""

import re
from abc import ABC, abstractmethod
from collections.abc import AsyncIterable, AsyncIterator, Iterable, Iterator, Sequence
from dataclasses import replace

from trueup.claims import ClaimsRequest, DraftClaims, Extractor, as_claims
from trueup.errors import InvalidRequest
from trueup.receipts import Record
from trueup.threads import in_thread
from trueup.turns import MAX_DRAFT, ClaimFinding, TurnReply

_MAY_END = re.compile(r"[.!?…]\W{0,12}\s|\n\S")  # only a hint: the ledger says where sentences end
_LOOK_BACK = 14
_LONG = 2000  # of text that is held, such as a list. From here it is offered again only as it grows by half.


class Part(Record):
    """The first `used` characters have been checked, and `text` is what may go of them."""

    text: str
    used: int
    findings: list[ClaimFinding]


class Streaming(ABC):
    """What a turn needs for `stream`, whether its ledger is in this process or behind a server."""

    _extractor: Extractor

    @abstractmethod
    def for_claims(self, draft: str) -> ClaimsRequest | None:
        """What to ask the bot's own model of a draft. None if the draft is empty, or too long for that."""

    def _extract(self, draft: str, given: object = None) -> DraftClaims | None:
        """The claims that are `given`, or else those that the turn's `claims` function finds."""
        if given is not None or self._extractor.function is None:
            return as_claims(given)
        return self._extractor.consult(self.for_claims(draft))

    @abstractmethod
    def check_part(self, held: str, *, last: bool = False, extracted: object = None) -> Part:
        """Checks the whole sentences at the start of a draft that is still growing. It writes nothing."""

    @abstractmethod
    def end_stream(
        self, draft: str, wording: str, findings: Sequence[ClaimFinding], *, extracted: object = None
    ) -> TurnReply:
        """Stores a reply whose `wording` has been checked in parts, and has gone."""

    def stream(self, chunks: Iterable[str]) -> Iterator[str]:
        """Each sentence once it is checked, and then the receipts. Joined, they are the saved reply."""
        reply = ReplyStream(self)
        yield from filter(None, map(reply.add, chunks))
        yield from filter(None, [reply.end()])

    async def astream(self, chunks: AsyncIterable[str] | Iterable[str]) -> AsyncIterator[str]:
        """`stream`, to await."""
        reply = ReplyStream(self)
        async for chunk in chunks if isinstance(chunks, AsyncIterable) else _one_by_one(chunks):
            if text := await reply.aadd(chunk):
                yield text
        if text := await reply.aend():
            yield text


class ReplyStream:
    """One message of the model. `add` and `end` return the text that may go now, which is often none.

    With a `claims` function, the message is held to its end, so that the model is asked once.
    """

    def __init__(self, turn: Streaming) -> None:
        self._turn = turn
        self._checked: list[str] = []
        self._gone: list[str] = []
        self._findings: list[ClaimFinding] = []
        self._held: list[str] = []
        self._extracted: list[DraftClaims | None] = []  # for each part that holds text
        self._tail = ""
        self._used = self._length = self._offered = 0

    @property
    def text(self) -> str:
        """All that has been let go."""
        return "".join(self._gone)

    def add(self, chunk: str | None) -> str:
        return self._release(last=False) if self._hold(chunk) else ""

    def end(self, *, receipts: bool = True) -> str:
        """The rest. A message that goes on to call tools is not the reply, and takes no `receipts`."""
        rest = self._release(last=True) if self._length > self._used else ""
        if not receipts:
            return rest
        claims = [claim for each in self._extracted if each for claim in each.claims]
        whole = DraftClaims(claims=claims) if self._extracted and all(self._extracted) else None
        reply = self._turn.end_stream("".join(self._checked), self.text, self._findings, extracted=whole)
        lines = "\n".join(reply.lines)
        self._gone.append(f"\n\n{lines}" if lines and self.text else lines)
        return rest + self._gone[-1]

    async def aadd(self, chunk: str | None) -> str:
        return await in_thread(self._release, last=False) if self._hold(chunk) else ""

    async def aend(self, *, receipts: bool = True) -> str:
        return await in_thread(self.end, receipts=receipts)

    def _hold(self, chunk: str | None) -> bool:
        """Returns whether a sentence may have ended. SDKs give None for a chunk that holds no text."""
        if (
            not isinstance(chunk := "" if chunk is None else chunk, str)
            or self._length + len(chunk) > MAX_DRAFT
        ):
            raise InvalidRequest(f"A draft must be text of {MAX_DRAFT:,} characters at most.")
        self._held.append(chunk)
        self._length += len(chunk)
        if self._turn._extractor.function is not None:
            return False
        may_end = any(end.end() > len(self._tail) for end in _MAY_END.finditer(self._tail + chunk))
        self._tail = (self._tail + chunk)[-_LOOK_BACK:]
        return may_end and (self._offered < _LONG or self._length - self._used > 1.5 * self._offered)

    def _release(self, *, last: bool) -> str:
        held, start = "".join(self._held), self._used
        extracted = self._turn._extract(held)
        self._extracted += [extracted] if held.strip() else []
        part = self._turn.check_part(held, last=last, extracted=extracted)
        self._findings += [replace(f, start=start + f.start, end=start + f.end) for f in part.findings]
        self._checked.append(held[: part.used])
        self._held, self._offered, self._used = [held[part.used :]], len(held) - part.used, start + part.used
        text = part.text if self._gone else part.text.lstrip()
        self._gone += filter(None, [text])
        return text


async def _one_by_one(chunks: Iterable[str]) -> AsyncIterator[str]:
    for chunk in chunks:
        yield chunk
