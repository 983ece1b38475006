"""One request that reads, and the findings in its answer."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from ledger.actions import Absent, Call, Finding, Inconclusive, Json, Operation, Trouble, unexpected_status

from .reading import UNREADABLE, RecordFields, RecordReader, value_at
from .sender import RequestSender
from .settings import ReadSettings
from .templates import RequestTemplate, Unsendable


class LookupRequest:
    def __init__(
        self,
        sender: RequestSender,
        reader: RecordReader,
        settings: ReadSettings,
        names: Mapping[str, bool],
        place: str,
    ) -> None:
        self.template = RequestTemplate(settings, names, place)
        self._sender = sender
        self._reader = reader
        self._settings = settings
        self._filtered = bool(self.template.used & {"key", "keys", "reference"})

    async def find(self, operations: Sequence[Operation], values: Json, call: Call) -> dict[str, Finding]:
        keys = [operation.key for operation in operations]
        try:
            response, exchange = await self._sender.send(call, self.template.fill(values))
        except Unsendable:
            return dict.fromkeys(keys, Inconclusive("unsendable"))
        if response.status in self._settings.absent:
            return dict.fromkeys(keys, Absent())
        if not 200 <= response.status < 300:
            raise unexpected_status(response.status)
        body = response.json()
        found = value_at(body, self._settings.at)
        things = found if isinstance(found, list) else [found]
        if not all(isinstance(thing, dict) for thing in things):
            raise Trouble(UNREADABLE)

        ours = self._group_by_key([self._reader.record(thing) for thing in things], operations)
        # A batch's exchange is stored with each of its operations, so it must not hold any one's record.
        exchange.answer = {"records": len(things)} | ({"ours": ours[keys[0]]} if len(keys) == 1 else {})
        complete = (
            self._settings.complete
            and isinstance(found, list)
            and not (self._settings.more and value_at(body, self._settings.more))
            # A record that we did not ask for shows that the service ignored our filter.
            and not (self._filtered and sum(map(len, ours.values())) < len(things))
        )
        return {o.key: self._reader.read_matches(ours[o.key], o, complete=complete) for o in operations}

    @staticmethod
    def _group_by_key(
        records: Sequence[RecordFields], operations: Sequence[Operation]
    ) -> dict[str, list[RecordFields]]:
        keys = {operation.key for operation in operations}
        owners = {operation.reference: operation.key for operation in operations if operation.reference}
        ours: dict[str, list[RecordFields]] = defaultdict(list)
        for record in records:
            for key in keys & {record.get("key"), owners.get(record.get("reference", ""))}:
                ours[key].append(record)
        return ours
