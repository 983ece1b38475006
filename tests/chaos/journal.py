"""A file of JSON lines that outlives a SIGKILL of its writer."""

import json
import os


class Journal:
    def __init__(self, path):
        self._file = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
        os.write(self._file, b"\n")  # ends a line that a kill has torn

    def __enter__(self):
        return self

    def __exit__(self, *_):
        os.close(self._file)

    def add(self, **entry):
        os.write(self._file, json.dumps(entry).encode() + b"\n")


def read(path):
    entries = []
    for line in path.read_bytes().splitlines() if path.exists() else ():
        try:
            entries.append(json.loads(line))
        except ValueError:
            continue  # torn, so its writer never went on to act on it
    return entries
