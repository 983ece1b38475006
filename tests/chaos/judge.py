"""Compares the provider's books, the ledger, what the bots were told and what was announced.

It imports nothing from Trueup. Each check yields (key, what is wrong).
"""

from collections import Counter, defaultdict
from datetime import datetime

from tests.chaos import sentences

_CARD_STATE = {"succeeded": "executed", "failed": "failed", "unknown": "executing"}
_LAST_WORD = {"succeeded": ("issued",), "failed": ("failed", "reversed", "nothing ever")}


def judge(records):
    """For each kind of violation, a line for each case."""
    case = _Case(records)
    checks = {
        "duplicate effects": case.duplicate_effects,
        "false sentences": case.false_sentences,
        "lost operations": case.lost_operations,
        "missing or extra events": case.wrong_events,
        "events out of order": case.disorder,
    }
    return {name: [f"{key}: {wrong}" for key, wrong in check()] for name, check in checks.items()}


def _grouped(rows, by):
    groups = defaultdict(list)
    for row in rows:
        groups[by(row)].append(row)
    return groups


class _Case:
    def __init__(self, records):
        self.records = records
        self.steps = {step["key"]: step for step in records.plan}
        self.wanted = {key: step for key, step in self.steps.items() if step["approves"]}
        self.key_of = {step["card"] or key: key for key, step in self.steps.items()}
        self.refunds = _grouped(records.refunds, lambda refund: refund["metadata"].get("operation_key"))
        self.changes = _grouped(records.changes, lambda change: change["refund"])
        self.operations = {row["key"]: row for row in records.operations}
        self.events = _grouped(records.events, lambda event: event["topic"])
        self.first_arrivals = {}
        for arrival in records.received:
            self.first_arrivals.setdefault(arrival["event"]["id"], arrival)

    def refund(self, key):
        return next(iter(self.refunds.get(key, ())), None)

    def truth(self, key):
        refund = self.refund(key)
        since = {change["status"]: change["at"] for change in self.changes[refund["id"]]} if refund else {}
        return sentences.Truth(self.steps[key]["amount"], refund and refund["amount"], since)

    def duplicate_effects(self):
        for key, refunds in self.refunds.items():
            if len(refunds) > 1:
                yield key, f"{len(refunds)} refunds"
            if key not in self.wanted or refunds[0]["payment_intent"] != self.wanted[key]["payment"]:
                yield key, "a refund that nobody asked for"
        # The provider's idempotency would hide a second send, so the requests are counted too.
        recorded = Counter(e["subject"] for e in self.records.events if e["type"].endswith(".submitting"))
        for key, sends in Counter(self.records.sends).items():
            if sends > recorded[key]:
                yield key, f"{sends} sends, of which the ledger recorded {recorded[key]}"
            elif sends > 1 and self.steps.get(key, {}).get("provider") == "once":
                yield key, f"{sends} sends, though resending is off"

    def false_sentences(self):
        said = [(e["key"], e["receipt"], e["since"], e["until"]) for e in self.records.told if "receipt" in e]
        last_news = {}
        for arrival in self.first_arrivals.values():
            event = arrival["event"]
            key, receipt = self.key_of.get(event["subject"], event["subject"]), event["data"]["receipt"]
            said.append((key, receipt, datetime.fromisoformat(event["time"]).timestamp(), arrival["at"]))
            if event["data"]["notify"]:
                last_news[event["subject"]] = receipt["text"]
        for key, receipt, since, until in said:
            for text in (each["text"] for each in (receipt, receipt.get("operation")) if each):
                if key not in self.steps or not sentences.is_true(text, self.truth(key), since, until):
                    yield key, f"{text!r}, said at {until:.3f}"
        for key, row in self.operations.items():
            last = last_news.get(key, "")
            if last != row["text"] or sentences.read(last)[0] not in _LAST_WORD.get(
                row["state"], ["no claim"]
            ):
                yield key, f"it ended {row['state']}, and the last news was {last!r}"

    def lost_operations(self):
        heard = {entry["key"] for entry in self.records.told if "receipt" in entry}
        cards = {row["key"]: row for row in self.records.cards}
        yield from ((e["key"], f"the bot got {e['error']}") for e in self.records.told if "error" in e)
        yield from ((key, "nobody asked for it") for key in self.operations.keys() - self.wanted.keys())
        yield from ((key, "nobody added this card") for key in cards.keys() - self.key_of.keys())
        for key, step in self.steps.items():
            row, refund = self.operations.get(key), self.refund(key)
            if key not in heard:
                yield key, "the bot never got an answer"
            if step["approves"] and not row:
                yield key, "it is not in the ledger"
            elif row and not self._ended_well(step, row, refund):
                yield key, f"the ledger has {row}, and the provider {refund}"
            elif step["card"]:
                refused = row and row["outcome"] == "refused"
                state = "refused" if refused else _CARD_STATE[row["state"]] if row else "recorded"
                card = cards.get(step["card"], {})
                if (card.get("state"), card.get("operation_id")) != (state, row and row["id"]):
                    yield key, f"its card should be {state}, and is {card}"

    @staticmethod
    def _ended_well(step, row, refund):
        if refund:
            same = (row["state"], row["reference"]) == (refund["status"], refund["id"])
            return same and row["state"] != "pending"
        if step["fate"] == "too_much":
            return (row["state"], row["outcome"]) == ("failed", "refused")
        # Nothing shows whether it was sent, and it may not be sent again: that is for a person.
        return step["provider"] == "once" and row["state"] == "unknown" and row["stuck"] is not None

    def wrong_events(self):
        rows = {f"operation/{row['id']}": row for row in self.records.operations}
        rows |= {f"card/{row['id']}": row for row in self.records.cards}
        yield from ((topic, "events about nothing") for topic in self.events.keys() - rows.keys())
        for topic, row in rows.items():
            yield from ((row["key"], wrong) for wrong in self._gaps(row, self.events.get(topic, [])))

        stored = {event["uid"]: event for event in self.records.events}
        yield from (
            (stored[uid]["subject"], f"{uid} never came") for uid in stored.keys() - self.first_arrivals
        )
        for arrival in self.records.received:
            event = arrival["event"]
            row = stored.get(event["id"], {})
            came = {name: event[name] for name in ("type", "subject", "data")}
            if not (came | {"position": int(event["sequence"])}).items() <= row.items():
                yield event["subject"], f"{event['id']} came, and the ledger has no such event"

        # A commit that was acknowledged and then lost shows as a receipt with no event.
        states = {(e["subject"], e["revision"]): e["data"]["to"] for e in self.records.events}
        for receipt in (entry["receipt"] for entry in self.records.told if "receipt" in entry):
            if states.get((receipt["key"], receipt["revision"])) != receipt["state"]:
                yield receipt["key"], f"a bot was handed revision {receipt['revision']}, which has no event"

    @staticmethod
    def _gaps(row, events):
        changes = [event for event in events if event["revision"] is not None]
        if (revisions := [event["revision"] for event in changes]) != list(range(1, row["revision"] + 1)):
            yield f"it is at revision {row['revision']}, with events for {revisions}"
        states = [None, *(event["data"]["to"] for event in changes)]
        if [event["data"]["from"] for event in changes] != states[:-1] or states[-1] != row["state"]:
            yield f"its events do not lead step by step to {row['state']}"
        if row.get("stuck") and not any(event["type"] == "trueup.notice.stuck" for event in events):
            yield "it is flagged, with no notice"
        news = [event["data"]["receipt"]["text"] for event in changes if event["data"]["notify"]]
        if len(news) != len(set(news)):
            yield f"the same news was announced twice: {news}"

    def disorder(self):
        """A delivery may be repeated at any time, so it is first arrivals that must be in order."""
        events = (arrival["event"] for arrival in self.first_arrivals.values())
        for subject, chain in _grouped(events, lambda event: event["subject"]).items():
            order = [(int(event["sequence"]), event["data"]["revision"]) for event in chain]
            if any(list(column) != sorted(column) for column in zip(*order, strict=True)):
                yield subject, f"(sequence, revision) came as {order}"
