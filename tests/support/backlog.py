"""Files of another system's operations and cards, and importing them into a world."""

import json

HEADER = "key,action,state,payment,amount,currency,conversation,reference,submitted_at"


def refund_row(key="k1", state="unknown", payment="pi_1", amount=1200, reference="", at=""):
    return f"{key},stripe.refund,{state},{payment},{amount},usd,c1,{reference},{at}"


def table(*rows, header=HEADER):
    return "\n".join([header, *rows]) + "\n"


def json_lines(*objects):
    return "".join(json.dumps(each) + "\n" for each in objects)


def write(world, content):
    path = world.folder / "backlog"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return str(path)


def load(world, content, *options):
    result = world.cli("import", write(world, content), "--json", *options)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def refuse(world, content, *options):
    """The message for a file that must change nothing."""
    before = len(list(world.ledger.events()))
    result = world.cli("import", write(world, content), *options)
    assert result.exit_code == 1, result.output
    assert "Nothing was imported." in result.stderr
    assert len(list(world.ledger.events())) == before
    return result.stderr
