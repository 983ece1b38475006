"""Which of a process's threads may use a SQLite file: one writer, and any number of readers beside it."""

import contextlib
import threading
import time
from collections.abc import Iterator

_POLL_SECONDS = 0.002


class FileAccess:
    def __init__(self) -> None:
        self._writer = threading.Lock()  # SQLite's own lock is polled for, which wastes time between writers
        self._door = threading.Lock()  # readers only pass through it
        self._readers: set[object] = set()

    @contextlib.contextmanager
    def writing(self, seconds: float) -> Iterator[bool]:
        """Gives False if the turn did not come in time."""
        granted = self._writer.acquire(timeout=seconds)
        try:
            yield granted
        finally:
            if granted:
                self._writer.release()

    @contextlib.contextmanager
    def reading(self) -> Iterator[None]:
        reader = object()
        try:
            with self._door:
                self._readers.add(reader)
            yield
        finally:
            self._readers.discard(reader)

    @contextlib.contextmanager
    def alone(self) -> Iterator[None]:
        """Shuts out every other thread. New reads are stopped only once the writer has finished."""
        with self._writer, self._door:
            self.wait_for_reads_under_way()
            yield

    def wait_for_reads_under_way(self) -> None:
        under_way = self._readers.copy()
        while under_way & self._readers:
            time.sleep(_POLL_SECONDS)
