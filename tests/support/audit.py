"""`trueup audit` in short: its exit code, the number of matches, and every other tally by key."""

import json


def audit(world, *more):
    result = world.cli("audit", "--json", *more)
    report = json.loads(result.stdout)
    differences = {each["key"]: each["tally"] for each in report["differences"]}
    return result.exit_code, report["counts"]["match"], differences
