"""What import-linter cannot see: an attribute that reaches past the ledger's faces."""

import ast
from pathlib import Path

import worker

# These run the engine. The last is the part of a sweep that raises alerts.
MAY_HOLD_A_CONTEXT = {
    "sweeps.py",
    "delivery/courier.py",
    "gateway/gateway.py",
    "telemetry/watch.py",
}


def test_only_what_runs_the_engine_holds_a_context():
    root = Path(worker.__file__).parent
    holders = {
        path.relative_to(root).as_posix()
        for path in root.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute) and node.attr == "context"
    }
    assert holders == MAY_HOLD_A_CONTEXT
