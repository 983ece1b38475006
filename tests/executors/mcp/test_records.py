"""What one answer to a lookup shows."""

import pytest

from executors.mcp.recipes import Lookup
from executors.mcp.records import Reader
from tests.executors.mcp.scripts import fails, says

M = "tu0123456789abcdef012345"
BODY = f"It is broken\n\n{M}"
OURS, OTHER = {"number": 7, "body": BODY, "labels": []}, {"number": 6, "body": "Fine"}
AT = {"at": "tickets", "reference": "number"}
PROSE = {"record_pattern": r"^Ticket \d+", "reference_pattern": r"\d+"}


def read(response, lookup, asked=None):
    page = Reader(Lookup.read({"tool": "t"} | lookup), M, asked or {"query": M}, [BODY]).read(response)
    return page.references or ("unsure" if page.doubt or page.more else "absent")


@pytest.mark.parametrize(
    ("response", "lookup", "references"),
    [
        (says({"query": M, "tickets": [OTHER, OURS]}), AT, ["#7"]),
        (says(structuredContent={"tickets": [OURS]}), AT, ["#7"]),
        (says({"tickets": [OURS]}, structuredContent={"tickets": [OURS]}), AT, ["#7"]),
        (says({"tickets": [OURS]}, structuredContent={"tickets": [{"number": 7}]}), AT, ["#7"]),
        (says("Found 1.", {"tickets": [OURS], "has_more": True}), AT, ["#7"]),
        (says(repr({"tickets": [OURS | {"done": None}]})), AT, ["#7"]),
        (says(structuredContent={"result": repr({"tickets": [OURS]})}), AT, ["#7"]),
        (says({"tickets": [{"number": 7, "body": M}]}), AT, ["#7"]),
        (says({"tickets": [OURS, OURS | {"number": 8}]}), AT, ["#7", "#8"]),
        (says({"data": {"tickets": [OURS]}}), {"at": "data.tickets"}, ["#7"]),
        (says(OTHER, OURS, structuredContent={"result": [OTHER, OURS]}), {}, ["#7"]),
        (says([OURS]), {}, ["#7"]),
        (says(OURS), {}, ["#7"]),
        (says({"query": M, "hits": [OURS]}), {}, ["#7"]),
        (says([{"id": "re_1", "metadata": {"trueup": M}}]), {}, ["re_1"]),
        (says(f"Results for {M}:\nTicket 6\nFine\nTicket 7\n{BODY}"), PROSE, ["7"]),
        (says(f"Results for {M}: 1. Lamp: It is broken {M}"), {}, [None]),
        (says(f"#7 Lamp: {BODY}"), AT, [None]),
    ],
)
def test_a_record_that_holds_the_marker_is_found(response, lookup, references):
    assert read(response, lookup) == references


@pytest.mark.parametrize(
    ("response", "lookup"),
    [
        (says({"query": M, "tickets": []}), AT),
        (says({"query": M, "tickets": []}), {}),
        (says({"id": "request-1", "query": M, "tickets": [OTHER]}), {}),
        (says({"tickets": [], "message": f"No results for {M}"}), {}),
        (says({"tickets": [OTHER | {"matched_query": M}]}), AT),
        (says({"tickets": None, "total": 0, "next": None}), AT),
        (says({"tickets": [OTHER], "totalCount": 1, "pageInfo": {"hasNextPage": False}}), AT),
        (says(structuredContent={"result": []}), {}),
        (says("[]"), {}),
        (says(f"No results for {M}"), {}),
        (says(f"No results for {M}"), AT),
        (says(f"Results for {M}:\nTicket 6\nFine"), PROSE),
        (says("Tickets:\n"), PROSE | {"empty_pattern": r"\ATickets:\s*\Z"}),
    ],
)
def test_an_echo_of_the_query_is_no_find(response, lookup):
    expected = "unsure" if lookup is AT and "No results" in str(response) else "absent"
    assert read(response, lookup) == expected


@pytest.mark.parametrize(
    ("response", "lookup"),
    [
        (fails(-32603, f"Cannot search for {M}"), {}),
        (says(f"No results for {M}", isError=True), {}),
        (says({"tickets": [OURS]}, isError=True), AT),
        (says({"error": f"Search for {M} failed", "tickets": []}), AT),
        (says({"id": 3, "errors": [{"message": f"Bad query {M}"}], "tickets": []}), {}),
        (says([{"message": f"Searched for {M}"}]), {}),
        (says([{"error": "Rate limit reached"}]), {}),
        (says({"tickets": [{"input": M}]}), AT),
        (says({"input": M, "hits": []}), {}),
        (says({"id": "search-1", "message": f"Searched for {M}", "hits": []}), {"reference": "id"}),
        (says("Database error: locked"), {}),
        (says("No results: the search timed out"), {}),
        (says(f"Searching for {M} ..."), {}),
        (says(f"Ticket 6\nFine\nThat is all for {M}"), PROSE),
        (says("Please sign in"), PROSE),
        (says(), {}),
        (says({}), {}),
        (says({"items": []}), AT),
        (says({"tickets": "none"}), AT),
        (says('{"tickets": [{"number": 6, "bo'), AT),
        (says("[" * 100_000), {}),
        (says(resultType="input_required"), {}),
        ({"result": {"content": 5}}, {}),
        (says({"tickets": [], "nextCursor": "2"}), AT),
        (says({"tickets": [OTHER], "total_count": 2}), AT),
        (says({"tickets": [OTHER], "pageInfo": {"hasNextPage": True}}), AT),
        (says({"tickets": [OTHER]}), AT | {"page_size": 1}),
        (says("Ticket 6\nFine\n[truncated]"), PROSE),
    ],
)
def test_an_error_an_unreadable_answer_or_a_page_that_is_not_the_last_proves_nothing(response, lookup):
    assert read(response, lookup) == "unsure"


def test_a_page_that_is_as_full_as_was_asked_may_not_be_the_last():
    assert read(says([OTHER]), {}, {"per_page": 1}) == "unsure"
    assert read(says([OTHER]), {}, {"per_page": 2}) == "absent"


def test_a_lookup_that_does_not_send_the_marker_cannot_echo_it():
    assert read(says(f"Note: {M}"), {}, {"id": 7}) == [None]
    assert read(says({"id": 7, "note": M, "labels": []}), {}, {"id": 7}) == ["7"]


@pytest.mark.parametrize(("said", "found"), [(f"#7 Lamp: {M}", [None]), (f"#6 Lamp\n1 result for {M}", [])])
def test_in_prose_a_marker_that_stood_alone_counts_only_right_after_the_writes_own_words(said, found):
    reader = Reader(Lookup.read({"tool": "t"}), M, {"query": M}, [M], beside=["Lamp"])
    assert reader.read(says(said)).references == found
