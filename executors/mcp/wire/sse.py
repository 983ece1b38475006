"""Server-sent events, read in bounded memory."""

import re
from collections.abc import Iterator

from executors.mcp.wire.messages import MAX_MESSAGE, Oversized
from executors.mcp.wire.pipes import Bounded

_LINE_END = re.compile(rb"\r\n|\r|\n")


class EventReader:
    """Feed it a stream's chunks, and it gives the data of each event that has any."""

    def __init__(self) -> None:
        self.last_id: str | None = None
        self.retry: float | None = None  # the seconds to wait before resuming
        self.restart()

    def restart(self) -> None:
        """Forgets the event that a broken stream left unfinished."""
        self._line, self._data = Bounded(MAX_MESSAGE + len(b"data: ")), Bounded()
        self._oversized: Oversized | None = None
        self._id = self.last_id
        self._has_data = self._after_return = False

    def feed(self, chunk: bytes) -> Iterator[bytes | Oversized]:
        *whole, rest = _LINE_END.split(chunk.removeprefix(b"\n") if self._after_return else chunk)
        self._after_return = chunk.endswith(b"\r")
        for piece in whole:
            self._line.add(piece)
            if line := self._line.take():
                self._read_field(line)
                continue
            data = self._data.take()
            data, self._oversized = self._oversized or data, None
            self.last_id, self._has_data = self._id, False
            if data:
                yield data
        self._line.add(rest)

    def _read_field(self, line: bytes | Oversized) -> None:
        if isinstance(line, Oversized):
            self._oversized = Oversized(line.head.removeprefix(b"data:"), line.tail)
            return
        name, _, value = line.removeprefix(b"\xef\xbb\xbf").partition(b":")
        value = value.removeprefix(b" ")
        if name == b"data":
            self._data.add(b"\n" + value if self._has_data else value)
            self._has_data = True
        elif name == b"id" and re.fullmatch(rb"[ -~]{0,1024}", value):
            self._id = value.decode() or None
        elif name == b"retry" and re.fullmatch(rb"\d{1,9}", value):
            self.retry = int(value) / 1000


def event(raw: bytes) -> bytes:
    """One message as an event."""
    return b"event: message\ndata: " + _LINE_END.sub(b"\ndata: ", raw) + b"\n\n"
