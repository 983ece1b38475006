"""An earlier success, for a client that holds every success to the tool's `outputSchema`."""

from types import SimpleNamespace

import jsonschema
import pytest

from worker.gateway.results import earlier_success

TEXT = {"type": "string"}
TICKET = {"properties": {"number": {"type": "integer"}}, "required": ["number"]}


@pytest.mark.parametrize(
    ("schema", "kept", "structured"),
    [
        (TICKET, {"number": 7}, {"number": 7}),
        (TICKET, None, None),
        (TICKET, {"number": "[forgotten]"}, None),
        ({"properties": {"result": TEXT}, "required": ["result"]}, None, {"result": "DONE"}),
        ({"properties": {"id": TEXT}, "required": ["id"]}, None, None),
        ({"properties": {"id": TEXT}}, None, {"trueup": "DONE"}),
        ({"properties": {"id": TEXT}, "additionalProperties": False}, None, None),
    ],
)
def test_it_fits_the_schema_or_is_flagged_and_holds_no_made_up_data(schema, kept, structured):
    done = SimpleNamespace(confirmed=kept)
    result = earlier_success({"id": 1}, "DONE", done, {"outputSchema": schema})["result"]
    assert result.get("structuredContent") == structured
    assert result["isError"] == (structured is None)
    assert result["content"][0]["text"].startswith("DONE")
    if structured:
        jsonschema.validate(structured, schema)
