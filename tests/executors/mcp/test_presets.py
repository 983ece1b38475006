"""The presets, against the real servers."""

import json

import pytest

from ledger import Ledger, Outcome
from tests.support.cli import invoke
from tests.support.mcp_servers import ORDERS, Git, Memory, Sqlite


def drill(server, tool, params, other, *more):
    words = ["--params", json.dumps(params), "--other", json.dumps(other), "--yes", *more]
    return invoke(["--config", str(server.config), "drill", f"{server.preset}.{tool}", *words])


def passed(result):
    assert result.exit_code == 0, result.output
    return [line.removeprefix("passed: ") for line in result.stdout.splitlines() if line.startswith("passed")]


def submit(ledger, action, arguments, key):
    return ledger.submit(action, arguments, key=key, actor="ada", conversation="c")


CHECKS = ["do it and read it back", "look up a call that was never made", "lose the response"]
WITH_MISSING = [*CHECKS, "aim at a record that does not exist"]


def test_the_drill_proves_both_recipes_of_the_memory_server(tmp_path):
    server = Memory(tmp_path)
    server.configure()
    first, second = server.arguments("lamp", "desk"), server.arguments("chair", "shelf")
    assert passed(drill(server, "create_entities", first, second)) == CHECKS
    assert server.effects() == ["lamp", "desk", "chair", "shelf"]

    lamp, desk, ghost = (
        {"observations": [{"entityName": name, "contents": ["is broken"]}]}
        for name in ("lamp", "desk", "ghost")
    )
    assert (
        passed(drill(server, "add_observations", lamp, desk, "--missing", json.dumps(ghost))) == WITH_MISSING
    )


def test_an_entity_that_exists_is_not_reported_as_made(tmp_path):
    server = Memory(tmp_path)
    with Ledger.open(server.configure()) as ledger:
        outcomes = [
            submit(ledger, "memory.create_entities", server.arguments("lamp"), k).outcome for k in "ab"
        ]
    assert outcomes == [Outcome.DONE, Outcome.REFUSED]


def test_the_drill_proves_the_recipe_of_the_git_server_and_trailers_stay_trailers(tmp_path):
    server = Git(tmp_path)
    server.configure()
    first = server.arguments("lamp")
    second = first | {"message": "desk\n\nIt wobbled.\n\nSigned-off-by: Ada <ada@example.com>\n"}
    (server.repository / "desk").write_text("desk")
    stage = json.dumps({"repo_path": first["repo_path"], "files": ["desk"]})

    result = drill(server, "git_commit", first, second, "--between", "git_add", stage)

    assert passed(result) == CHECKS
    assert server.effects() == ["lamp", "desk"]
    assert server.git("log", "--format=%(trailers:keyonly)").split() == ["Signed-off-by", *2 * ["Trueup-Id"]]
    for commit in server.git("log", "-2", "--format=%H").split():
        assert f"({commit})" in result.stdout


def test_the_drill_proves_the_recipe_of_the_sqlite_server(tmp_path):
    server = Sqlite(tmp_path)
    server.configure()
    again = json.dumps(server.arguments("lamps"))
    result = drill(
        server, "create_table", server.arguments("lamps"), server.arguments("desks"), "--missing", again
    )
    assert passed(result) == WITH_MISSING
    assert server.effects() == ["lamps", "desks"]
    assert server.query("SELECT name FROM pragma_table_info('lamps')") == ["item", "note"]


def test_a_users_recipe_covers_their_own_inserts_and_no_other_statement_is_touched(tmp_path):
    server = Sqlite(tmp_path)
    server.configure(ORDERS)
    server.query("CREATE TABLE orders (item TEXT, note TEXT)")
    lamp, desk = (
        {"query": f"INSERT INTO orders (item, note) VALUES ('{n}', 'rush')"} for n in ("lamp", "desk")
    )
    assert passed(drill(server, "write_query", lamp, desk)) == CHECKS
    assert server.query("SELECT item FROM orders WHERE note LIKE 'rush tu%'") == ["lamp", "desk"]

    update = {"query": "UPDATE orders SET note = 'sent'"}
    assert "nothing to prove" in drill(server, "write_query", update, lamp).output
    with Ledger.open(server.config) as ledger:
        assert (
            submit(ledger, "sqlite.write_query", {"query": "DELETE FROM nil"}, "a").outcome is Outcome.REFUSED
        )
        server.drop_next_answer("write_query")
        lost = submit(ledger, "sqlite.write_query", update, "b")
    assert lost.outcome is Outcome.UNCONFIRMED
    assert "A person on our team will check" in lost.text
    assert server.query("SELECT note FROM orders") == ["sent", "sent"]


@pytest.mark.parametrize(
    ("recipe", "said"),
    [
        ('at = "rows"', "cannot be read as records"),
        ('arguments = { query = "SELECT 1 WHERE 0" }', "the marker does not survive"),
    ],
)
def test_the_drill_fails_a_recipe_that_finds_nothing(tmp_path, recipe, said):
    server = Sqlite(tmp_path)
    kept = ORDERS if recipe.startswith("at") else ORDERS.replace("arguments =", "# arguments =")
    server.configure(kept + recipe)
    server.query("CREATE TABLE orders (item TEXT, note TEXT)")
    lamp, desk = ({"query": f"INSERT INTO orders (item, note) VALUES ('{n}', '')"} for n in ("lamp", "desk"))
    result = drill(server, "write_query", lamp, desk)
    assert result.exit_code == 3
    assert said in result.stdout
