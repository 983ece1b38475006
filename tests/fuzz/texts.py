"""The parsers of what people, models and tools write."""

import io
import json
from datetime import UTC, datetime

from ledger import InvalidRequest, SettingsError
from ledger.actions.http import parse_json
from ledger.actions.registry import Registry
from ledger.admin.importing import BadRow
from ledger.language import Fact
from ledger.language.english.claims.check import check_claims
from ledger.language.english.claims.sentences import drop
from ledger.language.english.replies.reply import read_reply
from ledger.model.section import parse_duration
from ledger.model.settings import load_settings
from ledger.model.states import Outcome
from tests.fuzz.parser import Parser, as_bytes
from tests.ledger.language.english.replies.lists import SHEET, TODAY
from trueup.cleaning import UNSTORABLE, clean
from trueup.results import read_result
from worker.delivery.receivers import load_receivers
from worker.importing import files, values
from worker.importing.options import BadValue, Options
from worker.importing.rows import Drafter
from worker.oncall.keys import read_keys

SETTINGS = """tick = "1s§"
§
[cards]
answer_max_age§ = "3d"
[providers.stripe]
type = "stripe"
api_key = "sk_test_1"
api_base = "http://127.0.0.1:1"
limits = { usd = 50000 }
recheck_unknown = ["2s", "1h30m"]
[providers.tasks]
type = "records"
url = "sqlite:///tasks.db"
table = "tasks"
columns = { id = "id", status = "status", due = "due", owner = "owner" }
done_value = "done"
[providers.hub]
type = "github"
token = "t"
repository = "acme/hub§"
api_base = "http://127.0.0.1:1§"
[providers.chat]
type = "slack"
api_base = "http://127.0.0.1:1"
token = "t"
names = { support = "C000SUPPORT" }
[providers.shop]
type = "http"
webhook_secret = "webhook-secret"
webhook_header = "x-hub-signature-256"
base_url = "http://127.0.0.1:1§"
[providers.shop.actions.credit]
params = { order = "string", amount = "amount", currency = "currency" }
subject = "{order}"
summary = "the credit of {amount}§"
submit = { path = "/orders/{order}§", body = { k = "{key}", a = "{amount}" }, refused = { 404 = "no" } }
lookup = { path = "/credits", query = { key = "{key}" }, at = "data", complete = true }
webhook_at = "data"
[providers.shop.actions.credit.answer]
status = "status"
key = "key"
reference = "id"
amount = "amount"
currency = "currency"
url = "url"
succeeded = ["done"]
"""
REFUND = {"payment": "pi_1", "amount": 1200, "currency": "usd"}
FACTS = [
    Fact(name="stripe.refund", outcome=Outcome.UNCONFIRMED, this_turn=True, requested=REFUND),
    Fact(
        name="tasks.reschedule",
        outcome=Outcome.DONE,
        this_turn=True,
        confirmed={"id": 7, "due": "2026-10-16"},
    ),
    Fact(name="tasks.reassign", outcome=Outcome.DONE, this_turn=False, confirmed={"id": 8, "owner": "sam"}),
]
CLAUSES = "I refunded it. |I refunded it and |has been |$1 |not |*|`|.|- a\n|a-|A|a@|and |: |!|_|#"
OPTIONS = Options(amounts="minor", date_order="day-first")


def storable(value):
    """Asserts that both databases would take it as JSON."""
    text = json.dumps(value, allow_nan=False, ensure_ascii=False)
    assert not UNSTORABLE.search(text)
    assert "\\u0000" not in text.replace("\\\\", "")


def reply(text):
    return read_reply(text, SHEET, TODAY).answers


def claims(text):
    drop(text, findings := check_claims(text, FACTS))
    return findings


def tool_result(text):
    result = read_result(parse_json(as_bytes(text)) or text)
    storable(clean([result.value, result.reference, result.url]))
    return result.reference


def text_parsers(ledger, folder):
    def settings(text):
        (folder / "fuzzed.toml").write_bytes(as_bytes(text))
        loaded = load_settings(folder / "fuzzed.toml")
        return Registry(loaded).actions, load_receivers(loaded)

    drafter = Drafter(ledger, OPTIONS, datetime(2027, 1, 1, tzinfo=UTC))

    def imported(text):
        file = io.BytesIO(as_bytes(text))
        rows = list(files.read_rows(file, files.choose_encoding(file), OPTIONS))
        drafts = [drafter.draft(row) for row in rows if not isinstance(row, BadRow)]
        storable([[getattr(d, name, None) for name in ("key", "reference", "question")] for d in drafts])
        return drafts

    return [
        Parser(
            "replies",
            reply,
            [
                "1 yes§, 2 no because§ it is too much\n3 done, 4 B, 5 give to Priya",
                "Hi,\n\napprove all except 3, 4 and 5\n\nThanks,\nDana§\n\nOn Tue, Bot wrote:§\n> 1. Pay?",
                '<div><ol start="1"><li>yes</li><li §>no &amp; thanks</li></ol></div>',
            ],
            (InvalidRequest,),
            ["1 yes, ", "1 yes\n", "> ", "1-5 ", "not ", "<p>", "thanks ", "On ", "*", "@", "a.", "A"],
            size=900,  # ten times this is still read as one line
        ),
        Parser(
            "dates in replies",
            lambda text: reply(f"3 move to {text}"),
            [
                "Friday§ the 16th at 5pm",
                "Oct 30th§, 2026",
                "in 3§ days",
                "2026-10-30",
                "first Monday of November",
            ],
            (InvalidRequest,),
            ["Friday ", "next ", "1/", "in 2 days ", "Oct 3 ", "twenty "],
            size=900,
        ),
        Parser(
            "claims",
            claims,
            [
                "I've§ refunded $12.00§ to your card, and moved task 7 to Oct 16, 2026 at 5pm.§",
                "Done:\n- **Refund**§ of 1,200.50 EUR has been issued (#4)\n2. All 3 were given to Sam ✅",
                "§The refund failed. See https://shop.test/§ or ```code```, and ask 'again' in 5 days.",
            ],
            (),
            CLAUSES.split("|"),
        ),
        Parser(
            "tool results",
            tool_result,
            [
                {
                    "content": [{"type": "text", "text": '{"number": 4, "url": "https://a.test/4"}'}],
                    "isError": False,
                },
                {"jsonrpc": "2.0", "result": {"ok": True, "errors": ["late"], "id": 7}},
                "Created #4 at https://a.test/§4 [output truncated§]",
            ],
            (),
            ["http://", "#", '{"a":', "[truncated "],
        ),
        Parser(
            "import, CSV",
            imported,
            [
                "§key,action,state,payment,amount,currency,reference,submitted_at§\n"
                'k1,stripe.refund§,pending,pi_1,"1 200§",usd,re_1§,16/10/2026§ 09:30 +02:00\n§',
                "key;decider;question;action;id;answer;value\n"
                "c1;dana;When?§;tasks.reschedule;7;reschedule;2026-10-16",
            ],
            (BadValue,),
            [",", ",x", "k2,stripe.refund,unknown,pi_1,5,usd,,\n"],
        ),
        Parser(
            "import, JSON Lines",
            imported,
            [
                {"key": "k1", "action": "stripe.refund", "state": "unknown", "params": REFUND}
                | {"submitted_at": 1792143000},
                {"key": "c1", "decider": "dana", "question": "Who?", "expires_at": "2026-10-16T09:30:00Z"}
                | {"answer": {"kind": "reassign", "value": "sam"}}
                | {
                    "options": [
                        {
                            "kind": "reassign",
                            "action": "tasks.reassign",
                            "params": {"id": 7},
                            "people": {"sam": "Sam"},
                        }
                    ]
                },
            ],
            (BadValue,),
        ),
        Parser(
            "import, times",
            lambda text: values.read_time(text, OPTIONS),
            [
                "2026-10-16T09:30:00.1§+02:00",
                "16/10/26§ 9:30 pm",
                "Fri, 16 Oct 2026 09:30:00 GMT+2",
                "1792143000",
            ],
            (ValueError,),
        ),
        Parser(
            "import, numbers",
            lambda text: values.read_number(text, OPTIONS),
            ["1,200§.50", "-1 200,5", "1.25E+2"],
            (BadValue,),
            [",000"],
        ),
        Parser(
            "key files",
            lambda text: read_keys(as_bytes(text)),
            ["k1§\nk2\n", '§key;revision\n"k1§";3\n', {"key": "k1", "revision": 3}],
            (InvalidRequest,),
            ["k\n", ",", ',"key'],
        ),
        Parser("durations", parse_duration, ["1h§30m", "1.5§ s", "500ms"], (ValueError,), ["1s"]),
        # Python's TOML reader takes quadratic time over the parts of one dotted name.
        Parser("settings", settings, [SETTINGS], (SettingsError,), ["{", "${", "{a}"], spared=["1."]),
    ]
