"""One request that reads, and the findings in its answer."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from executors.http.reading import UNREADABLE, Reader, Record, dig, steps
from executors.http.service import Service
from executors.http.settings import ReadSettings
from executors.http.templates import RequestTemplate, Unsendable
from ledger.actions import Absent, Call, Finding, Inconclusive, Trouble
from ledger.actions.call import UNAUTHORISED
from ledger.model.operation import Json, Operation


class Lookup:
    def __init__(
        self, service: Service, reader: Reader, settings: ReadSettings, names: Mapping[str, bool], place: str
    ) -> None:
        self.template = RequestTemplate(settings, names, place)
        self._service = service
        self._reader = reader
        self._settings = settings
        self._at, self._more = steps(settings.at), steps(settings.more)
        self._filtered = bool(self.template.used & {"key", "keys", "reference"})

    async def find(self, operations: Sequence[Operation], values: Json, call: Call) -> dict[str, Finding]:
        keys = [operation.key for operation in operations]
        try:
            response, exchange = await self._service.send(call, self.template.fill(values))
        except Unsendable:
            return dict.fromkeys(keys, Inconclusive("unsendable"))
        if response.status in self._settings.absent:
            return dict.fromkeys(keys, Absent())
        if not 200 <= response.status < 300:
            raise Trouble(UNAUTHORISED if response.status in (401, 403) else f"http_{response.status}")
        body = response.json()
        found = dig(body, self._at)
        things = found if isinstance(found, list) else [found]
        if not all(isinstance(thing, dict) for thing in things):
            raise Trouble(UNREADABLE)

        ours = self._share_out([self._reader.record(thing) for thing in things], operations)
        # A batch's exchange is stored with each of its operations, so it keeps no one's record.
        exchange.answer = {"records": len(things)} | ({"ours": ours[keys[0]]} if len(keys) == 1 else {})
        complete = (
            self._settings.complete
            and isinstance(found, list)
            and not (self._more and dig(body, self._more))
            # A record that was not asked for shows that the service answered some other question.
            and not (self._filtered and sum(map(len, ours.values())) < len(things))
        )
        return {o.key: self._reader.read_matches(ours[o.key], o, complete=complete) for o in operations}

    @staticmethod
    def _share_out(records: Sequence[Record], operations: Sequence[Operation]) -> dict[str, list[Record]]:
        keys = {operation.key for operation in operations}
        owners = {operation.reference: operation.key for operation in operations if operation.reference}
        ours: dict[str, list[Record]] = defaultdict(list)
        for record in records:
            for key in keys & {record.get("key"), owners.get(record.get("reference", ""))}:
                ours[key].append(record)
        return ours
