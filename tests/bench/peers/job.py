"""The peers' tables, and their one statement: state, evidence and event in one commit."""

import json

TABLES = """
DROP SCHEMA IF EXISTS peer CASCADE;
CREATE SCHEMA peer;
CREATE TABLE peer.operations (
    id bigserial PRIMARY KEY, key text UNIQUE NOT NULL, params jsonb NOT NULL, state text NOT NULL,
    revision int NOT NULL, reference text, since timestamptz NOT NULL DEFAULT now());
CREATE INDEX ON peer.operations (id) WHERE state = 'unknown';
CREATE TABLE peer.evidence (
    id bigserial PRIMARY KEY, operation_id bigint NOT NULL REFERENCES peer.operations, answer jsonb NOT NULL,
    at timestamptz NOT NULL DEFAULT now());
CREATE TABLE peer.events (
    id bigserial PRIMARY KEY, operation_id bigint NOT NULL, revision int NOT NULL, data jsonb NOT NULL,
    at timestamptz NOT NULL DEFAULT now(), UNIQUE (operation_id, revision));
"""

SETTLE = """
WITH settled AS (
    UPDATE peer.operations SET state = $2, reference = $3, revision = revision + 1, since = now()
    WHERE key = $1 AND state = 'unknown' RETURNING id, revision
), noted AS (INSERT INTO peer.evidence (operation_id, answer) SELECT id, $4 FROM settled)
INSERT INTO peer.events (operation_id, revision, data) SELECT id, revision, $5 FROM settled
"""


def arguments(key, body):
    [record] = json.loads(body)["data"]
    event = {"key": key, "from": "unknown", "to": record["status"], "reference": record["id"]}
    return key, record["status"], record["id"], json.dumps(record), json.dumps(event)


def add(connection, count):
    connection.execute(TABLES)
    rows = connection.execute(
        """INSERT INTO peer.operations (key, params, state, revision)
           SELECT 'lost-' || n * 2654435761 %% 4294967296, '{"amount": 1200, "currency": "usd"}', 'unknown', 3
           FROM generate_series(1, %s::bigint) n RETURNING key""",
        [count],
    )
    return [key for (key,) in rows]


def all_settled(connection):
    return not connection.execute("SELECT 1 FROM peer.operations WHERE state = 'unknown' LIMIT 1").fetchone()


def verify(connection, count):
    right = connection.execute(
        """SELECT count(*), count(DISTINCT o.id) FROM peer.operations o
           JOIN peer.evidence v ON v.operation_id = o.id JOIN peer.events e ON e.operation_id = o.id
           WHERE o.state = 'succeeded' AND o.reference = 're_' || o.key
           AND v.answer->>'id' = o.reference AND e.data->>'reference' = o.reference"""
    )
    assert right.fetchone() == (count, count)
