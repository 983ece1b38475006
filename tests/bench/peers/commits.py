"""The least that recording a write takes: one commit before the call and one after, in a bare driver."""

import contextlib
import json
import sqlite3
from functools import partial

from tests.bench.peers import job

# The tables of `job.TABLES`.
_ON_SQLITE = """
PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;
CREATE TABLE operations (
    id integer PRIMARY KEY, key text UNIQUE NOT NULL, params text NOT NULL, state text NOT NULL,
    revision int NOT NULL, reference text, since text NOT NULL DEFAULT CURRENT_TIMESTAMP);
CREATE INDEX unknown ON operations (id) WHERE state = 'unknown';
CREATE TABLE evidence (
    id integer PRIMARY KEY, operation_id int NOT NULL REFERENCES operations, answer text NOT NULL,
    at text NOT NULL DEFAULT CURRENT_TIMESTAMP);
CREATE TABLE events (
    id integer PRIMARY KEY, operation_id int NOT NULL, revision int NOT NULL, data text NOT NULL,
    at text NOT NULL DEFAULT CURRENT_TIMESTAMP, UNIQUE (operation_id, revision));
"""
_STATEMENTS = (
    "INSERT INTO operations (key, params, state, revision) VALUES (?, ?, 'submitting', 1) RETURNING id",
    "UPDATE operations SET state = 'succeeded', revision = 2, since = CURRENT_TIMESTAMP WHERE id = ?",
    "INSERT INTO evidence (operation_id, answer) VALUES (?, ?)",
    "INSERT INTO events (operation_id, revision, data) VALUES (?, ?, ?)",
)


def _record(connection, statements, text):
    add_operation, succeed, add_evidence, add_event = statements
    data = json.dumps({"text": text})
    [(row,)] = connection.execute(add_operation, [text, data])
    connection.execute(add_event, [row, 1, data])
    connection.commit()
    connection.execute(succeed, [row])
    connection.execute(add_evidence, [row, data])
    connection.execute(add_event, [row, 2, data])
    connection.commit()


@contextlib.contextmanager
def on_sqlite(folder):
    """A file beside the ledger's. Yields a function that records one write."""
    with contextlib.closing(sqlite3.connect(folder / "bare.db")) as connection:
        connection.executescript(_ON_SQLITE)
        yield partial(_record, connection, _STATEMENTS)


@contextlib.contextmanager
def on_postgresql(server):
    with server.connect(autocommit=False) as connection:
        connection.execute(f"{job.TABLES} SET search_path = peer; SET synchronous_commit = on")
        connection.commit()
        yield partial(_record, connection, [each.replace("?", "%s") for each in _STATEMENTS])
