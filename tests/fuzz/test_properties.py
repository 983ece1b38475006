"""What is written is read back the same, and what is read as a success is one."""

import csv
import io
import json
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from executors.stripe.reading import read_refund
from executors.stripe.settings import RefundParams
from ledger.actions import Succeeded
from ledger.model.dates import format_date
from ledger.model.section import parse_duration
from tests.fuzz.answers import STRIPE
from tests.fuzz.texts import REFUND, reply, storable
from tests.ledger.language.english.replies.lists import TODAY
from trueup.cleaning import MAX_TOTAL, Cleaner, clean
from trueup.results import read_result
from worker.importing import files, values
from worker.importing.options import Options
from worker.oncall import export
from worker.oncall.keys import read_keys

repeatable = settings(derandomize=True, deadline=None, database=None, max_examples=80)
texts = st.text(st.characters(exclude_categories=()) | st.sampled_from("\0\ud800"), max_size=8)
scalars = st.none() | st.booleans() | st.integers() | st.floats() | texts
anything = st.recursive(scalars, lambda x: st.lists(x) | st.dictionaries(texts, x), max_leaves=6)
keys = st.text(st.characters(min_codepoint=33, max_codepoint=126), min_size=1, max_size=12)


@repeatable
@given(anything, st.sampled_from([1, 3000]))
def test_a_cleaned_value_is_storable_and_bounded_and_says_if_it_changed(value, copies):
    cleaner, given = Cleaner(), [value] * copies
    storable(kept := cleaner.json(given))
    assert cleaner.changed == (kept != given)
    assert len(json.dumps(kept, ensure_ascii=False)) < 8 * MAX_TOTAL


@repeatable
@given(st.tuples(*[st.integers(0, 999)] * 5), st.sampled_from(["", " "]))
def test_a_duration_is_the_sum_of_its_parts(parts, gap):
    text = gap.join(f"{n}{unit}" for n, unit in zip(parts, ("d", "h", "m", "s", "ms"), strict=True))
    names = ("days", "hours", "minutes", "seconds", "milliseconds")
    assert parse_duration(text) == timedelta(**dict(zip(names, parts, strict=True)))


@repeatable
@given(st.dates(TODAY + timedelta(2), date(2027, 10, 1)), st.sampled_from([format_date, date.isoformat]))
def test_a_date_that_we_wrote_is_read_back_from_a_reply(day, write):
    assert reply(f"3 move to {write(day)}")[3].value == day


@repeatable
@given(
    st.datetimes(datetime(1971, 1, 1), datetime(2100, 1, 1)),  # noqa: DTZ001
    st.integers(-48, 56),
    st.sampled_from(["%Y-%m-%dT%H:%M:%S%z", "%a, %d %b %Y %H:%M:%S %z", "%d/%m/%Y %H:%M:%S %z"]),
)
def test_an_imported_time_is_the_one_written(moment, quarters, layout):
    moment = moment.replace(microsecond=0, tzinfo=timezone(timedelta(minutes=15 * quarters)))
    assert values.read_time(f"{moment:{layout}}", Options(date_order="day-first")) == moment.astimezone(UTC)


@repeatable
@given(st.integers(-(10**15), 10**15), st.sampled_from([",.", ".,", " ,", "'."]))
def test_an_imported_number_is_the_one_written(cents, marks):
    text = f"{Decimal(cents).scaleb(-2):,}".translate(str.maketrans(",.", marks))
    assert values.read_number(text, Options()) == Decimal(cents).scaleb(-2)


def as_csv(rows, delimiter, encoding):
    csv.writer(out := io.StringIO(), delimiter=delimiter).writerows(rows)
    return out.getvalue().encode(encoding)


@repeatable
@given(
    st.lists(st.text("aé,;\t\"' \n{", max_size=8).map("<{}>".format), min_size=1, max_size=3),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_a_cell_survives_any_delimiter_and_encoding(cells, delimiter, encoding):
    file = io.BytesIO(as_csv([("key", "state"), *(("k", cell) for cell in cells)], delimiter, encoding))
    rows = files.read_rows(file, files.choose_encoding(file), Options())
    assert [row.cells["state"] for row in rows] == cells


@repeatable
@given(st.dictionaries(keys, st.integers(1, 999), min_size=1, max_size=3))
def test_exported_keys_are_read_back(revisions):
    lines = export.as_csv(("key", "revision"), revisions.items())
    assert read_keys("\n".join(lines).encode("utf-16")) == revisions


@repeatable
@given(st.sampled_from(["status", "amount", "currency"]), anything | st.integers(-1, 1300))
def test_a_refund_is_a_success_only_as_stripe_states_it(field, value):
    refund = STRIPE | {field: value}
    if isinstance(found := read_refund(refund, RefundParams(**REFUND)), Succeeded):
        assert (refund["status"], refund["currency"].lower()) == ("succeeded", "usd")
        assert 0 < found.confirmed["amount"] == refund["amount"] <= 1200
        assert (found.outcome == "done") == (refund["amount"] == 1200)


@repeatable
@given(anything, st.sampled_from(["content", "structuredContent", "result", "errors", "id"]))
def test_a_tool_that_flags_an_error_is_never_believed(value, place):
    result = read_result({place: value, "isError": True})
    storable(clean(result.value))
    assert result.problem in ("tool_error", "unverified")
