"""`trueup recipe`, and `doctor` on recipes."""

import re
import tomllib

import pytest

from tests.executors.mcp.scripts import COMMAND, CREATE, RECIPE, SEARCH, TEXT, tool
from tests.support.cli import invoke


def run(world, *words):
    return invoke(["--config", str(world.config), *words])


def uncommented(text):
    return re.sub(r"^# (?=\[providers\.|\w+ = )", "", text, flags=re.MULTILINE)


def test_a_starting_recipe_loads_as_printed_and_its_guesses_fit_the_server(server, lite, monkeypatch):
    monkeypatch.chdir(lite.folder)
    pay = tool("pay", {"amount": {"type": "integer"}, "idempotencyKey": TEXT})
    server.script([CREATE, tool("list_users", {}), SEARCH, pay, tool("close_ticket", {"id": TEXT})])
    command = [*COMMAND, "${UNSET}", "--help"]

    printed = invoke(["recipe", "--name", "desk", "--", *command]).stdout

    assert tomllib.loads(printed) == {
        "providers": {"desk": {"type": "mcp", "command": command, "literal": True}}
    }
    guessed = tomllib.loads(uncommented(printed))["providers"]["desk"]["tools"]
    lookup = {"tool": "search_tickets", "arguments": {"query": "{marker}"}}
    assert guessed["create_ticket"] == {"marker": "body", "lookup": lookup}
    assert (guessed["list_users"], guessed["close_ticket"]) == ({"read_only": True}, {})
    assert guessed["pay"]["key"] == "idempotencyKey"
    assert server.requests("tools/call") == []
    for text in (printed, uncommented(printed)):
        lite.config.write_text(text)
        assert "All that they name is there." in run(lite, "doctor").stdout


def test_a_servers_text_stays_text(server, lite):
    odd = 'x"]\nevil = 1\n[providers.evil]\x1b[2J\u2028\\ \x7f\ud800'
    server.script([tool(odd, {odd: TEXT, "body": TEXT}) | {"description": odd}, SEARCH | {"name": odd + "2"}])
    server.configure()
    printed = run(lite, "recipe", "desk").stdout
    assert tomllib.loads(printed) == {}
    assert printed.replace("\n", "").isprintable()
    name = odd.replace("\ud800", "\ufffd")
    [(found, guess)] = tomllib.loads(uncommented(printed))["providers"]["desk"]["tools"].items()
    assert (found, guess["lookup"]["tool"]) == (name, name + "2")


def test_a_tool_that_has_a_recipe_gets_no_guess(server, lite):
    server.configure(RECIPE)
    assert "# create_ticket(title, body)\n# It has a recipe." in run(lite, "recipe", "desk").stdout


@pytest.mark.parametrize(
    ("words", "code", "said"),
    [
        (["dsk"], 1, "Did you mean 'desk'?"),
        (["python", "server.py"], 2, "put -- before a command"),
        (["--name", "a.b", "--", "server"], 2, "start with a letter"),
        (["--", "no-such-program"], 1, "The server did not list its tools"),
    ],
)
def test_bad_usage_is_named(server, lite, words, code, said):
    server.configure()
    result = run(lite, "recipe", *words)
    assert (result.exit_code, result.stdout) == (code, "")
    assert said in result.output


def test_doctor_fails_on_a_bad_recipe_and_calls_no_tool(server, lite):
    server.configure(RECIPE)
    lite.sweep()
    assert run(lite, "doctor").exit_code == 0
    server.configure(RECIPE | {"marker": "bodi"})
    result = run(lite, "doctor")
    assert result.exit_code == 3
    assert "create_ticket has no argument 'bodi'. Did you mean 'body'?" in " ".join(result.stdout.split())
    drilled = run(lite, "drill", "desk.create_ticket", "--params", "{}", "--other", '{"title": "a"}', "--yes")
    assert "Did you mean 'body'?" in drilled.output
    assert server.requests("tools/call") == []


def test_doctor_fails_on_a_server_that_does_not_start(server, lite):
    server.configure(command=["no-such-program"])
    [found] = [each for each in lite.ledger.admin.diagnose_providers() if each.name == "provider desk"]
    assert found.ok is False
