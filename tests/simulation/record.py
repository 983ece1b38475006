"""What the database holds, read in plain SQL on a connection of its own: so only what is committed."""

import copy
import json
from collections import defaultdict

_OPERATIONS = (
    "SELECT id, key, provider, amount, state, outcome, revision, text, reference, stuck, dismissed, grounds,"
    " distinct_intent, own_call, unseen, next_check_at IS NOT NULL AS scheduled FROM operations ORDER BY id"
)
_CARDS = (
    "SELECT key, state, revision, sentence, approves, operation_id, stuck,"
    " next_check_at IS NOT NULL AS scheduled FROM cards ORDER BY id"
)

UNRESOLVED = ("requested", "submitting", "unknown", "pending")


class Record:
    def __init__(self, database):
        self._rows = database.rows
        self.operations = {}
        self.cards = {}
        self.events = {}  # by the id that receivers see
        self.about = defaultdict(list)  # the events of each operation or card, by its key
        self._last = 0

    def refresh(self, now):
        """Returns the events that are new."""
        self.operations = {row["key"]: row for row in self._rows(_OPERATIONS)}
        self.cards = {row["key"]: row for row in self._rows(_CARDS)}
        new = []
        for row in self._rows(
            "SELECT id, uid, type, subject, data, revision IS NOT NULL AS revises"
            f" FROM events WHERE id > {self._last} ORDER BY id"
        ):
            data = json.loads(row["data"]) if isinstance(row["data"], str) else row["data"]
            event = row | data | {"at": now, "text": data["receipt"]["text"]}
            event["notice"] = row["type"] == "trueup.notice.stuck"
            # For operators alone: it has a revision, and repeats the state and the sentence.
            last = self.about[row["subject"]][-1:]
            event["silent"] = any((e["to"], e["text"]) == (event["to"], event["text"]) for e in last)
            self.events[row["uid"]], self._last = event, row["id"]
            self.about[row["subject"]].append(event)
            new.append(event)
        return new

    def snapshot(self):
        return copy.deepcopy({name: value for name, value in vars(self).items() if name != "_rows"})

    def restore(self, snapshot):
        vars(self).update(snapshot)

    def open_and_not_due_by(self, moment):
        late = f"state IN {UNRESOLVED} AND next_check_at > '{moment:%Y-%m-%d %H:%M:%S}+00'"
        return [row["key"] for row in self._rows(f"SELECT key FROM operations WHERE {late}")]

    def changes(self, key):
        return [event for event in self.about[key] if not (event["notice"] or event["silent"])]

    def revisions(self, key):
        return [event for event in self.about[key] if event["revises"]]

    def texts_since(self, key, moment):
        """Each sentence that has been on record at some time since then."""
        changes = self.changes(key)
        first = max(0, sum(event["at"] < moment for event in changes) - 1)
        return [event["text"] for event in changes[first:]]

    def operation_of(self, card):
        return next((row for row in self.operations.values() if row["id"] == card["operation_id"]), None)

    def acts(self, operation, kind):
        """What named operators did to it, for a reason."""
        rows = self._rows(f"SELECT kind, operator, reason FROM acts WHERE operation_id = {operation['id']}")
        return [row for row in rows if row["kind"] == kind and row["operator"] and row["reason"]]
