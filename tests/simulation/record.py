"""What the database holds, read in plain SQL on a connection of its own: so only what is committed."""

import copy
import json
from collections import defaultdict

_OPERATIONS = (
    "SELECT id, key, provider, amount, state, outcome, revision, text, reference, stuck, dismissed, grounds,"
    " actor, distinct_intent, own_call, unseen, next_check_at IS NOT NULL AS scheduled"
    " FROM operations ORDER BY id"
)
_CARDS = (
    "SELECT key, state, revision, sentence, approves, operation_id, stuck, earlier_steps, replaced_by,"
    " answered_by, delegated_to, amends, amended_by,"
    " next_check_at IS NOT NULL AS scheduled FROM cards ORDER BY id"
)

UNRESOLVED = ("requested", "submitting", "unknown", "pending")


def _document(value):
    return json.loads(value) if isinstance(value, str) else value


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
            data = _document(row["data"])
            event = row | data | {"at": now, "text": data["receipt"]["text"]}
            event["notice"] = row["type"].removeprefix("trueup.notice.") in ("stuck", "reminder", "delegated")
            # For operators alone: it has a revision, and repeats the state and the sentence.
            last = self.revisions(row["subject"])[-1:]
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

    def changes_since(self, key, moment):
        """Each that has been on record at some time since then."""
        changes = self.changes(key)
        return changes[max(0, sum(event["at"] < moment for event in changes) - 1) :]

    def texts_since(self, key, moment):
        return [event["text"] for event in self.changes_since(key, moment)]

    def amounts_offered(self, key):
        options = self.about[key][0]["receipt"]["options"]
        return [
            write["params"]["amount"]
            for each in options
            for write in (each, *each["steps"])
            if write["action"]
        ]

    def has_steps(self, card):
        return bool(self.about[card["key"]][-1]["receipt"]["steps"])

    def steps_of(self, card):
        ids = [*(_document(card["earlier_steps"]) or ()), card["operation_id"]]
        return [row for row in self.operations.values() if row["id"] in ids]

    def operation_of(self, card):
        return next((row for row in self.operations.values() if row["id"] == card["operation_id"]), None)

    def acts(self, operation, kind):
        """What named operators did to it, for a reason."""
        rows = self._rows(f"SELECT kind, operator, reason FROM acts WHERE operation_id = {operation['id']}")
        return [row for row in rows if row["kind"] == kind and row["operator"] and row["reason"]]
