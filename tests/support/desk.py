"""A help desk in a SQLite file, and a bot's own tools for it. Other processes see the same tickets."""

import contextlib
import json
import os
import sqlite3

RECIPE = {"subject": "{title}", "marker": "body", "lookup": f"{__name__}:find", "lookup_lag": "0s"}


class BadRequest(Exception):
    def __init__(self, status, message):
        super().__init__(message)
        self.status = status


def _run(statement, *values):
    with contextlib.closing(sqlite3.connect(os.environ["DESK_FILE"], timeout=30)) as db, db:
        return db.execute(statement, values).fetchall()


def open_desk(folder, monkeypatch):
    monkeypatch.setenv("DESK_FILE", str(folder / "desk.db"))
    _run("CREATE TABLE tickets (id INTEGER PRIMARY KEY, title, body)")
    _run("CREATE TABLE faults (id INTEGER PRIMARY KEY, fault)")


def script(*faults):
    """For the next calls of `create_ticket`: "lose", "drop", "400", or ["write" or "skip", its answer]."""
    for fault in faults:
        _run("INSERT INTO faults (fault) VALUES (?)", json.dumps(fault))


def tickets():
    return [dict(zip(("id", "title", "body"), row, strict=True)) for row in _run("SELECT * FROM tickets")]


def create_ticket(title: str, body: str = ""):
    """Open a help desk ticket."""
    taken = _run("DELETE FROM faults WHERE id = (SELECT min(id) FROM faults) RETURNING fault")
    fault = json.loads(taken[0][0]) if taken else None
    if fault == "400":
        raise BadRequest(400, "the title is too long")
    if fault == "drop":
        raise ConnectionError
    if isinstance(fault, list) and fault[0] == "skip":
        return fault[1]
    [(number,)] = _run("INSERT INTO tickets (title, body) VALUES (?, ?) RETURNING id", title, body)
    if fault == "lose":
        raise TimeoutError(f"no answer for {title}: {body}")
    return fault[1] if fault else {"id": number, "title": title}


def search_tickets(query: str):
    """Find help desk tickets."""
    return [each for each in tickets() if query in each["title"] + each["body"]]


def find(marker, arguments):
    return next((each["id"] for each in search_tickets(marker)), None)


def is_bad_request(error):
    return isinstance(error, BadRequest) and error.status == 400
