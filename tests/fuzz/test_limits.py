"""Each number on the page of limits is the code's."""

import csv
import pkgutil
import re
from datetime import timedelta
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from ledger import InvalidRequest
from ledger.model.money import Amount
from ledger.model.settings import Settings
from ledger.operations.request import require_key, require_name
from ledger.store.dialects import choose_dialect

ROOT = Path(__file__).parents[2]
UNITS = {"MiB": 2**20, "minute": 60, "hour": 3600, "day": 86400}
ROWS = re.findall(r"^\| ([^|]+) \| ([\d,]+)(?: (\w+?)s?)? \|", (ROOT / "docs/limits.md").read_text(), re.M)
STATED = {name: int(number.replace(",", "")) * UNITS.get(unit, 1) for name, number, unit in ROWS}

READERS_LIMIT = "ledger.language.english.replies.reply:MAX_BYTES"

# A constant, or a model with the path to a bound in its JSON schema.
SOURCES = {
    "Text in a parameter": "trueup.cleaning:MAX_TEXT",
    "All parameters": "trueup.cleaning:MAX_TOTAL",
    "Nesting of parameters": "trueup.cleaning:MAX_DEPTH",
    "Template of a sentence": "ledger.wording.templates:MAX_TEMPLATE",
    "A row's title or value in a sentence": "executors.records.phrases:_LONGEST",
    "Draft of a reply": "ledger.turns.turn:MAX_DRAFT",
    "Slack message": "executors.slack.settings:MAX_TEXT",
    "GitHub title": "executors.github.settings:NewIssueParams title maxLength",
    "GitHub body": "executors.github.settings:NewIssueParams body maxLength",
    "GitHub assignees": "executors.github.settings:NewIssueParams assignees maxItems",
    "GitHub labels": "executors.github.settings:NewIssueParams labels maxItems",
    "Body, once unpacked": "ledger.actions.http:MAX_BODY",
    "Names and values in a JSON body": "ledger.actions.http:MAX_VALUES",
    "Text in evidence": "trueup.cleaning:MAX_TEXT",
    "One entry of evidence": "trueup.cleaning:MAX_TOTAL",
    "Nesting of evidence": "trueup.cleaning:MAX_DEPTH",
    "Reference": "trueup.cleaning:MAX_NAME",
    "Pages of a Stripe list": "executors.stripe.api:MAX_PAGES",
    "Pages of a GitHub list": "executors.github.api:MAX_PAGES",
    "Pages of a Slack history": "executors.slack.api:MAX_PAGES",
    "Pages of an `http` lookup": "executors.http.request_settings:PagesSettings limit maximum",
    "Candidates that an `http` lookup reads": "executors.http.lookup:MOST_CANDIDATES",
    "Labels of one record in an `http` webhook": "executors.http.webhooks:_MOST_LABELS",
    "Slack channels that `doctor` reads": "executors.slack.probe:_MOST_READS",
    "Wait for a token endpoint's answer": "ledger.actions.credentials.renewal:PATIENCE",
    "Wait for a process that died while it renewed a token": "ledger.actions.credentials.renewal:LEASE",
    "Actors whose tokens a process keeps": "ledger.actions.credentials.keyring:_MOST_HELD",
    "`Retry-After`": "ledger.actions.http:MAX_RETRY_AFTER",
    "Age of a webhook's signature": "ledger.actions.webhooks:TOLERANCE_SECONDS",
    "Webhooks read for one operation": "ledger.store.webhooks:_MOST",
    "Automatic attempts under one key": "ledger.operations.resends:MAX_ATTEMPTS",
    "A repeat's wait for the first caller": "ledger.flow:_OVERLAP_SECONDS",
    "Wait for a sender that never reported": "ledger.operations.judge:MAY_WAKE",
    "Wait between tries of a queued operation": "ledger.operations.schedule:_LONGEST_QUEUED_WAIT",
    "Operations in a row that meet an outage": "ledger.operations.pace:DOWN_AFTER",
    "Wait between tries of a provider that is down": "ledger.operations.pace:LONGEST_BACK_OFF",
    "`Retry-After` that `reconcile` waits for": "ledger.operations.lookup.reconcile:_LONGEST_WAIT",
    "Operations in a batch": "ledger.operations.leases:MAX_BATCH",
    "Operations sought in one scan of a list": "ledger.operations.lookup.scans:MOST_TARGETS",
    "Calls of one function that run past their timeout": "ledger.actions.user_calls:MAX_OVERDUE",
    "Such calls with the same arguments": "ledger.actions.user_calls:MAX_OVERDUE_ALIKE",
    "Messages that wait in the broker": "worker.app:MAX_WAITING",
    "`concurrency`": "worker.delivery.receivers:ReceiverSettings concurrency maximum",
    "A duration in the settings": "ledger.model.section:_LONGEST",
    "Wait for a lock in the database": "ledger.store.dialects.base:WAIT_SECONDS",
    "Tries of a transaction that meets a deadlock": "ledger.store.database:_TRIES",
    "Question": "ledger.model.cards:Card question maxLength",
    "Options of a card": "ledger.model.cards:Card options maxItems",
    "Label, or a person's name": "trueup.cards:Option people additionalProperties maxLength",
    "People in an option": "trueup.cards:Option people maxProperties",
    "Items in a check-in": "ledger.cards.checkins:MAX_ITEMS",
    "Reply": "ledger.cards.checkins:MAX_REPLY_BYTES",
    "Lines of a reply, with its quotations": "ledger.language.english.replies.quotes:_MOST_LINES",
    "Line of a reply": "ledger.language.english.replies.quotes:_LONGEST_LINE",
    "Lines that the person wrote in a reply": "ledger.language.english.replies.reply:_MOST_LINES",
    "Words and punctuation marks in those lines": "ledger.language.english.replies.scanner:MOST_ATOMS",
    "Clause of a note or request": "ledger.language.english.replies.asides:_LONGEST",
    "Sentence of a banner or footer": "ledger.language.english.replies.boilerplate:_LONGEST",
    "Lines of a signature": "ledger.language.english.replies.signature:_MOST_LINES",
    "Distance of a date in a reply": "ledger.language.english.replies.calendar:MOST_YEARS",
    "Items of the last message that a correction with no number may be about": (
        "ledger.cards.exchange:_MOST_TO_CORRECT"
    ),
    "Steps of an option": "trueup.cards:Option steps maxItems",
    "Delegates of a card": "ledger.model.cards:Card delegates maxItems",
    "Note on a button's answer": "ledger.model.cards:MAX_NOTE",
    "A snooze, or `remind_every`": "ledger.model.cards:LONGEST_WAIT",
    "Cards in one `cards.list`": "ledger.cards.cards:MAX_LISTED",
    "Reply that goes to your own reader": "ledger.cards.proposing:LONGEST_TEXT",
    "`reader_timeout`": "trueup.consulting:LONGEST_TIMEOUT",
    "`claims_timeout`": "trueup.consulting:LONGEST_TIMEOUT",
    "Draft that goes to `claims=`": "trueup.claims:LONGEST_DRAFT",
    "Claims that `claims=` may return": "trueup.claims:MOST_EXTRACTED",
    "Calls of readers that still hang": "trueup.reader:MOST_OVERDUE",
    "Proposals for one reply": "trueup.reader:MOST_PROPOSALS",
    "Calls of `claims=` that still hang": "trueup.consulting:MOST_OVERDUE",
    "Note kept from a reply": "ledger.language.english.replies.reading:_NOTE_LENGTH",
    "Check-ins tried for a reply with no thread": "ledger.cards.routing:_RECENT_LISTS",
    "Age of a check-in for an answer with no thread or number": "ledger.cards.routing:_BARE_ANSWER_AGE",
    "Writes of a conversation that the claim check sees": "ledger.turns.record:MOST_FACTS",
    "Reads that the claim check sees": "ledger.turns.record:_MOST_READS",
    "Claims read in one draft": "ledger.language.english.claims.check:MOST_CLAIMS",
    "Silence on a PostgreSQL connection": "ledger.store.dialects.silence:QUIET_SECONDS",
    "Silence while PostgreSQL cannot be asked why": "ledger.store.dialects.silence:PATIENCE_SECONDS",
    "Wait before a first send": "ledger.model.operation:LONG_WAIT",
    "Trueup's text for the model": "ledger.receipts.steps:MAX_FOR_MODEL",
    "Request body, a webhook's too": "worker.web.limits:MAX_BYTES",
    "Nesting of a request": "worker.web.limits:MAX_DEPTH",
    "Time to send a body": "worker.web.limits:BODY_SECONDS",
    "Time to send a request's head": "worker.web.connections:HEAD_SECONDS",
    "Open connections": "worker.web.connections:MAX_CONNECTIONS",
    "Idle connection": "worker.web.server:_KEEP_ALIVE_SECONDS",
    "Events in one answer": "worker.web.events:FeedQuery limit maximum",
    "Wait for an event": "worker.web.events:FeedQuery wait maximum",
    "Line of a file": "worker.importing.files:MAX_LINE",
    "Lines searched for the header": "worker.importing.files:_TITLE_LINES",
    "Number or date in a cell": "worker.importing.values:_LONGEST",
    "Problems listed": "ledger.admin.importing:LISTED",
    "Operations in a job": "ledger.model.jobs:MAX_ROWS",
    "Search text": "ledger.store.search:MAX_SEARCH",
    "A receiver's `Retry-After`": "ledger.actions.http:MAX_RETRY_AFTER",
    "A second click's wait for the first one's result": "worker.web.console.forms:WAIT_SECONDS",
    "Fields in a console form": "worker.web.console.guard:_MOST_FIELDS",
    "Lines of a timeline on a page": "worker.web.console.rendering:MOST_LINES",
    "References kept for a duplicate": "ledger.operations.schedule:_MOST_GROUNDS",
    "A message, either way": "executors.mcp.wire.messages:MAX_MESSAGE",
    "Members of a batch": "executors.mcp.wire.messages:MAX_BATCH",
    "A tool's name": "worker.gateway.gateway:_LONGEST_NAME",
    "Open requests on HTTP": "worker.web.mcp.endpoints:MAX_OPEN",
    "Sessions of one command": "worker.web.mcp.children:MAX_SESSIONS",
    "Idle session of a command": "worker.web.mcp.children:IDLE_SECONDS",
    "Bytes that a client on HTTP has not read": "worker.web.mcp.reply:MAX_UNREAD",
    "Streams on HTTP that a client can resume": "worker.web.mcp.resuming:MAX_STREAMS",
    "Wait for a write's late answer": "ledger.operations.judge:MAY_WAKE",
    "Tasks that are followed": "worker.gateway.gateway:_MOST_TASKS",
    "Starts in a row of a server that answers nothing": "executors.mcp.wire.session:_FREE_STARTS",
    "Age of the list of tools": "worker.gateway.catalog:_TRUSTED_SECONDS",
    "Pages of a lookup": "executors.mcp.lookup:_MOST_PAGES",
}


def value_of(source):
    name, *path = source.split()
    value = pkgutil.resolve_name(name)
    if path:
        value = value.model_json_schema()["properties"]
    for step in path:
        value = value[step]
    return value.total_seconds() if isinstance(value, timedelta) else value


def longest_taken(require):
    for length in range(1, 10_000):
        try:
            require("a" * length)
        except InvalidRequest:
            return length - 1
    return None


def test_the_page_states_the_limits_of_the_code():
    postgresql = choose_dialect(Settings.read({"database_url": "postgresql://127.0.0.1/never-opened"}))
    assert {name: value_of(source) for name, source in SOURCES.items()} | {
        "Key": longest_taken(require_key),
        "Actor, conversation or other name": longest_taken(lambda name: require_name("actor", name)),
        "Amount": len(str(TypeAdapter(Amount).json_schema()["exclusiveMaximum"] - 1)),
        "PostgreSQL connections of a process": postgresql.engine.pool.size(),
        "Cell of a CSV file": csv.field_size_limit(),
    } == STATED
    assert (len(STATED), STATED["Reply"]) == (len(ROWS), value_of(READERS_LIMIT))


@pytest.mark.parametrize("package", ["ledger", "executors", "worker"])
def test_no_named_maximum_is_missing_from_the_page(package):
    named = {
        f"{'.'.join(file.relative_to(ROOT).with_suffix('').parts)}:{name}"
        for file in (ROOT / package).rglob("*.py")
        for name in re.findall(r"^(MAX_\w+) =", file.read_text(), re.M)
    }
    assert named - {*SOURCES.values(), READERS_LIMIT} == set()
