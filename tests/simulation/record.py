"""What the database holds, read in plain SQL on a connection of its own: so only what is committed."""

import json
import pickle
from collections import Counter, defaultdict

_OPERATIONS = (
    "SELECT id, key, provider, amount, state, outcome, revision, text, reference, stuck, dismissed, grounds,"
    " actor, distinct_intent, own_call, reason, unseen, next_check_at IS NOT NULL AS scheduled"
    " FROM operations ORDER BY id"
)
_CARDS = (
    "SELECT key, state, revision, sentence, approves, operation_id, stuck, earlier_steps, replaced_by,"
    " answered_by, delegated_to, amends, amended_by, awaits_release,"
    " next_check_at IS NOT NULL AS scheduled FROM cards ORDER BY id"
)
_DELIVERIES = "SELECT uid, state FROM deliveries d JOIN events e ON e.position = d.position ORDER BY e.id"
_EVIDENCE = "SELECT e.id, key, finding, late FROM evidence e JOIN operations o ON o.id = operation_id"
_CALLS = (
    "SELECT t.message_id, o.key FROM steps s JOIN turns t ON t.id = s.turn_id"
    " JOIN operations o ON o.id = s.operation_id"
)
_ERASED_AMOUNT = "$[forgotten]"

UNRESOLVED = ("requested", "submitting", "unknown", "pending")


def _document(value):
    return json.loads(value) if isinstance(value, str) else value


def _cents(arguments):
    return arguments["amount"] if "amount" in arguments else round(float(arguments["dollars"]) * 100)


def _moment(moment):
    return f"'{moment:%Y-%m-%d %H:%M:%S}+00'"


class Record:
    """It also keeps what the checks remember of the ledger, since a restore takes that back too."""

    def __init__(self, database):
        self._database, self._rows = database, database.rows
        self.operations = {}
        self.cards = {}
        self.events = {}  # by the id that receivers see
        self.about = defaultdict(list)  # the events of each operation or card, by its key
        self.deliveries = {}  # the state of each, by its event
        self.given_up = set()  # events whose delivery has been dead
        self.pruned = set()
        self.off_the_feed = set()  # events that lie before the last pruned one, or are pruned
        self.jobs = {}  # the verdict that the operator had in mind for each
        self.shown = {}  # by bulk act or job: the keys and revisions that the operator saw
        self.ruled = set()  # bulk acts and jobs, each with a key that it has ruled on
        self.resent_by_jobs = Counter()
        self.forgotten = set()  # conversations
        self.erased = set()  # words that are gone, and that nobody has said since
        self.blanked = set()  # guarded calls whose arguments are erased
        self.arguments = {}  # of guarded calls, as they were first stored
        self._last = self._last_act = 0

    def refresh(self, now):
        """Returns the events that are new."""
        self.operations = {row["key"]: row for row in self._rows(_OPERATIONS)}
        for key, row in self.operations.items():
            if row["amount"] is None:
                if key not in self.arguments:
                    [stored] = self._rows(f"SELECT requested FROM operations WHERE id = {row['id']}")
                    self.arguments[key] = _document(stored["requested"])
                if _ERASED_AMOUNT in row["text"]:
                    self.blanked.add(key)
                row.update(amount=_cents(self.arguments[key]), text=self.unerased(key, row["text"]))
        self.cards = {row["key"]: row for row in self._rows(_CARDS)}
        for key, row in self.cards.items():
            row["sentence"] = self.unerased(key, row["sentence"])
        new = []
        for row in self._rows(
            "SELECT id, uid, type, subject, data, revision IS NOT NULL AS revises"
            f" FROM events WHERE id > {self._last} ORDER BY id"
        ):
            data = _document(row["data"])
            text = self.unerased(row["subject"], data["receipt"]["text"])
            event = row | data | {"id": len(self.events), "at": now, "text": text}
            event["notice"] = row["type"].removeprefix("trueup.notice.") in ("stuck", "reminder", "delegated")
            # For operators alone: it has a revision, and repeats the state and the sentence.
            last = self.revisions(row["subject"])[-1:]
            event["silent"] = any((e["to"], e["text"]) == (event["to"], event["text"]) for e in last)
            self.events[row["uid"]], self._last = event, row["id"]
            self.about[row["subject"]].append(event)
            new.append(event)
        return new

    def unerased(self, key, text):
        """`forget` takes the amount out of a guarded call's sentences. The checks read them with it."""
        given = self.arguments.get(key.removeprefix("approval:").partition("#")[0])
        return text.replace(_ERASED_AMOUNT, f"${given['dollars']}") if given else text

    def is_erased(self, operation):
        [stored] = self._rows(f"SELECT requested FROM operations WHERE id = {operation['id']}")
        return "[forgotten]" in _document(stored["requested"]).values()

    def reread_texts(self, now):
        """After `forget`. A sentence may be in somebody's hands as it was, so that is kept too."""
        for row in self._rows("SELECT uid, subject, data FROM events"):
            event = self.events[row["uid"]]
            text = self.unerased(row["subject"], _document(row["data"])["receipt"]["text"])
            if text != event["text"]:
                event.update(first_text=event.get("first_text", event["text"]), text=text, erased_at=now)

    def refresh_deliveries(self):
        self.deliveries = self.deliveries | {row["uid"]: row["state"] for row in self._rows(_DELIVERIES)}

    def newly_pruned(self):
        left = self._rows("SELECT id, uid, position <= (SELECT pruned_to FROM ledger) AS behind FROM events")
        self._last = max((row["id"] for row in left), default=0)  # SQLite gives the last ids out again
        gone = self.events.keys() - self.pruned - {row["uid"] for row in left}
        self.pruned |= gone
        self.off_the_feed |= gone | {row["uid"] for row in left if row["behind"]}
        return [event for uid, event in self.events.items() if uid in gone]

    def evidence(self):
        return self._rows(_EVIDENCE)

    def calls_by_message(self):
        return [(row["message_id"], row["key"]) for row in self._rows(_CALLS)]

    def new_acts(self):
        """Those of bulk acts and jobs, on operations."""
        rows = self._rows(
            "SELECT a.id, key, kind, batch FROM acts a JOIN operations o ON o.id = operation_id"
            f" WHERE a.id > {self._last_act} ORDER BY a.id"
        )
        self._last_act = rows[-1]["id"] if rows else self._last_act
        return [row for row in rows if (row["batch"] or "").startswith(("job:", "bulk-"))]

    def jobs_with_rows_done(self, now):
        live = f"state IN ('previewing', 'running') AND expires_at > {_moment(now)}"
        for job in self._rows(f"SELECT id, verb, state, {live} AS is_live FROM jobs ORDER BY id"):
            done = self._rows(
                "SELECT key FROM job_rows r JOIN operations o ON o.id = operation_id"
                f" WHERE job_id = {job['id']} AND r.state = 'done'"
            )
            yield job, {row["key"] for row in done}

    def holding(self, words):
        """Each column of the whole ledger that holds any of them."""
        tables = self._database.tables if words else ()
        cells = (
            (table, *cell)
            for table in tables
            for row in self._rows(f"SELECT * FROM {table}")
            for cell in row.items()
        )
        return sorted(
            {
                f"{table}.{name}"
                for table, name, value in cells
                if value and any(each in str(value) for each in words)
            }
        )

    def snapshot(self):
        kept = {name: value for name, value in vars(self).items() if name not in ("_database", "_rows")}
        return pickle.loads(pickle.dumps(kept))

    def restore(self, snapshot):
        vars(self).update(snapshot)

    def open_and_not_due_by(self, moment):
        late = f"state IN {UNRESOLVED} AND next_check_at > {_moment(moment)}"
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
        changes = self.changes_since(key, moment)
        unerased = [event["first_text"] for event in changes if event.get("erased_at", -1) >= moment]
        return [*unerased, *(event["text"] for event in changes)]

    def amounts_offered(self, key):
        if key.startswith("approval:"):
            return [self.operation_of(self.cards[key])["amount"]]
        options = self.about[key][0]["receipt"]["options"]
        return [
            _cents(write["params"]) for each in options for write in (each, *each["steps"]) if write["action"]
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
