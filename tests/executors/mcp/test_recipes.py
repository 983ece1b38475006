"""Settings, the choice of a recipe, and where its marker goes."""

import tomllib
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from executors.mcp import Mcp, McpSettings
from ledger import SettingsError
from tests.executors.mcp.scripts import CREATE, LOOKUP, RECIPE, SEARCH, TEXT, tool

M = "tu0123456789abcdef012345"


def provider(tools=None, **settings):
    table = {"type": "mcp", "command": ["server"], "tools": tools or {}} | settings
    return Mcp("desk", McpSettings.read({n: v for n, v in table.items() if v is not None}, "desk"), Path())


def marked(recipe, arguments):
    return arguments | provider({"t": recipe}).tool("t", arguments).marked(arguments, M)


@pytest.mark.parametrize(
    ("recipe", "arguments", "sent"),
    [
        ({"marker": "body"}, {"body": "Hi"}, {"body": f"Hi\n\n{M}"}),
        ({"marker": "body"}, {}, {"body": M}),
        ({"marker": "labels[]"}, {}, {"labels": [M]}),
        ({"marker": "labels"}, {"labels": ["bug"]}, {"labels": ["bug", M]}),
        ({"marker": "a.*.b[]"}, {"a": [{"b": ["x"]}, 5, {}]}, {"a": [{"b": ["x", M]}, 5, {"b": [M]}]}),
        ({"marker": "a.0"}, {"a": ["", "y"]}, {"a": [M, "y"]}),
        ({"key": "p.metadata.id"}, {"p": {"n": 1}}, {"p": {"n": 1, "metadata": {"id": M}}}),
        ({"key": "key"}, {"key": "the model's"}, {"key": M}),
        (
            {"marker": "q", "marker_after": r"\(", "marker_as": "/*{marker}*/"},
            {"q": "(a)"},
            {"q": f"(/*{M}*/a)"},
        ),
    ],
)
def test_the_marker_goes_where_the_recipe_says(recipe, arguments, sent):
    assert marked(recipe, arguments) == sent


@pytest.mark.parametrize(
    ("recipe", "arguments"),
    [
        ({"marker": "body"}, {"body": {"text": "Hi"}}),
        ({"marker": "body"}, {"body": 0}),
        ({"marker": "body"}, {"body": [{"type": "paragraph"}]}),
        ({"marker": "body[]"}, {"body": "Hi"}),
        ({"marker": "a.*.b"}, {}),
        ({"marker": "a.*.b"}, {"a": []}),
        ({"marker": "body", "marker_limit": 27}, {"body": "Hi"}),
        ({"marker": "body", "marker_after": r"\("}, {"body": "Hi"}),
        ({"key": "p.metadata.id"}, {"p": '{"n": 1}'}),
        ({"key": "key"}, {"key": 5}),
    ],
)
def test_arguments_with_no_place_for_it_go_unchanged_and_are_not_looked_for(recipe, arguments):
    assert marked(recipe, arguments) == arguments
    assert not provider({"t": recipe | {"lookup": LOOKUP}}).tool("t", arguments).has_lookup


NAMES = st.sampled_from(["a", "b", "0", "*"])
VALUES = st.recursive(
    st.none() | st.integers() | st.sampled_from(["", "text"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(NAMES, inner, max_size=2),
)


@hypothesis_settings(deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from(["marker", "key"]),
    st.lists(NAMES, min_size=1, max_size=3),
    st.dictionaries(NAMES, VALUES),
)
def test_any_arguments_are_marked_or_left_alone_and_never_changed_in_place(setting, names, arguments):
    before = repr(arguments)
    sent = marked({setting: ".".join(names)}, arguments)
    assert repr(arguments) == before
    assert sent == arguments or M in repr(sent)


def test_a_models_own_key_is_no_part_of_the_intent_however_deep():
    keyed = provider({"t": {"key": "p.key"}}).tool("t")
    assert (
        keyed.without_key({"p": {"key": "x", "n": 1}})
        == keyed.without_key({"p": {"n": 1}})
        == {"p": {"n": 1}}
    )


def test_the_first_recipe_that_fits_is_used_and_a_call_that_fits_none_has_none():
    table = tomllib.loads(
        """
        t = [
            { when = { method = ["get", "list"] }, read_only = true },
            { when = { method = "post", p.draft = false }, summary = "sending" },
            { when = { method = { matches = "^p" } }, summary = "writing" },
        ]
        """
    )
    calls = [
        {"method": "list"},
        {"method": "post", "p": {"draft": False}},
        {"method": "post", "p": {"draft": 0}},
    ]
    recipes = [provider(table).tool("t", each).recipe for each in [*calls, {"method": 5}, {}]]
    assert [(each.read_only, each.summary) for each in recipes] == [
        *[(True, None), (False, "sending"), (False, "writing")],
        *[(None, None), (None, None)],
    ]


def test_a_users_table_adds_to_a_preset_or_takes_its_place():
    commit = {"repo_path": ".", "message": "Fix"}
    added = provider({"git_commit": {"approver": "lead"}}, preset="git").tool("git_commit", commit)
    assert (added.recipe.approver, added.has_lookup) == ("lead", True)
    assert (
        not provider({"git_commit": {"marker": "message"}}, preset="git")
        .tool("git_commit", commit)
        .has_lookup
    )
    guarded = provider({"read_query": {"approver": "lead"}}, preset="sqlite").tool("read_query", {}).recipe
    assert (guarded.approver, guarded.read_only) == ("lead", False)
    github = provider({"issue_write": {"approver": "lead"}}, preset="github")
    assert {github.tool("issue_write", {"method": each}).recipe.approver for each in ("create", "x")} == {
        "lead"
    }


@pytest.mark.parametrize(
    "query",
    ["CREATE TABLE IF NOT EXISTS t (a)", "CREATE TABLE t AS SELECT max(1)", "CREATE TABLE temp.t (a)"],
)
def test_a_table_that_may_keep_no_comment_gets_none(query):
    assert provider(preset="sqlite").tool("create_table", {"query": query}).marked({"query": query}, M) == {}


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"command": None}, "give either `command`"),
        ({"url": "http://127.0.0.1/mcp"}, "give either `command`"),
        ({"command": "python server.py"}, "desk.command"),
        ({"headers": {"a": "b"}}, "`headers` go with `url`"),
        ({"preset": "jira"}, "'memory', 'git', 'sqlite' or 'github'"),
        ({"tools": {"t": {"markr": "body"}}}, "Did you mean 'marker'?"),
        ({"tools": {"t": {"lookup": LOOKUP}}}, "needs a `marker` or a `key`"),
        ({"tools": {"t": {"marker": "b", "lookup": "desk:find"}}}, "lookup: should be a table"),
        ({"tools": {"t": {"marker": "b", "marker_after": "("}}}, "not a regular expression"),
        ({"tools": {"t": {"marker": "b", "marker_as": "x"}}}, "must hold {marker} once"),
        ({"tools": {"t": {"when": {"a": {"matches": "["}}}}}, "not a regular expression"),
        ({"tools": {"t": {"read_only": True, "marker": "b"}}}, "read_only takes no marker"),
        ({"tools": {"t": {"subject": "fixed"}}}, "must name an argument"),
        ({"tools": {"t": {"function": "a:b"}}}, "only for the bot's own tools"),
        ({"tools": {"t": [{"marker": "b"}, {"when": {"a": 1}}]}}, "only the last can go without `when`"),
    ],
)
def test_bad_settings_are_named(settings, said):
    with pytest.raises(SettingsError) as error:
        provider(**settings)
    assert said in str(error.value)


def test_secrets_are_read_when_the_server_is_reached_and_never_shown(monkeypatch):
    remote = provider(
        command=None, url="http://127.0.0.1/mcp", headers={"Authorization": "Bearer ${DESK_TOKEN}"}
    )
    with pytest.raises(SettingsError, match="DESK_TOKEN"):
        remote.prepare()
    monkeypatch.setenv("DESK_TOKEN", "hunter2")
    assert remote.upstream().headers == {"Authorization": "Bearer hunter2"}
    assert "hunter2" not in repr([remote.settings, remote.upstream(), remote.target()])
    with pytest.raises(SettingsError, match=r"desk\.url"):
        provider(command=None, url="ftp://127.0.0.1").prepare()


def with_body(schema, required=()):
    return [tool("create_ticket", {"title": TEXT, "body": schema}, required), SEARCH]


def looking(**changes):
    return RECIPE | {"lookup": LOOKUP | changes}


WRITING_SEARCH = tool("search_tickets", {"query": TEXT}, destructiveHint=True)


@pytest.mark.parametrize(
    ("recipes", "tools", "said"),
    [
        (
            {"create_tickt": RECIPE},
            None,
            "create_tickt: the server has no such tool. Did you mean 'create_ticket'?",
        ),
        ({"marker": "bodi"}, None, "marker: create_ticket has no argument 'bodi'. Did you mean 'body'?"),
        ({"marker": "body.text"}, None, "has no argument 'body.text'"),
        ({"subject": "{titel}"}, None, "subject: create_ticket has no argument 'titel'"),
        ({"when": {"kind": "bug"}}, None, "when: create_ticket has no argument 'kind'"),
        (RECIPE, with_body({"type": "integer"}), "'body' is not text"),
        (RECIPE, with_body({"type": "array", "items": {"type": "object"}}, ["body"]), "'body' is not text"),
        (RECIPE, with_body({"type": "array", "items": TEXT}), 'write it as "body[]"'),
        (RECIPE, with_body(TEXT | {"enum": ["a"]}), "does not take free text"),
        (RECIPE, with_body(TEXT | {"maxLength": 200}), "set marker_limit = 200"),
        (looking(tool="search"), None, "no tool 'search'. Did you mean 'search_tickets'?"),
        (looking(arguments={}), None, "search_tickets needs the argument 'query'"),
        (looking(arguments={"query": "{markr}"}), None, "has no argument 'markr'"),
        (looking(arguments={"query": "", "qery": ""}), None, "no argument 'qery'. Did you mean 'query'?"),
        (RECIPE, [CREATE, WRITING_SEARCH], "search_tickets may write"),
        ({"create_ticket": RECIPE, "search_tickets": {"approver": "lead"}}, None, "search_tickets may write"),
    ],
)
def test_a_recipe_is_checked_against_the_servers_tools(recipes, tools, said):
    recipes = recipes if any(name.startswith("create") for name in recipes) else {"create_ticket": recipes}
    [problem] = provider(recipes).check_recipes(tools or [CREATE, SEARCH])
    assert problem.startswith("providers.desk.tools.create_tick")
    assert said in problem


@pytest.mark.parametrize(
    ("more", "tools"),
    [
        ({}, [CREATE, tool("search_tickets", {"query": TEXT})]),
        ({"search_tickets": {"read_only": True}}, [CREATE, WRITING_SEARCH]),
        ({}, with_body({"anyOf": [TEXT, {"type": "null"}]})),
        ({}, with_body({"$ref": "#/properties/title"})),
        ({}, with_body({"$ref": "#/properties/body"})),
        ({}, [{"name": "create_ticket", "inputSchema": 5, "annotations": []}, SEARCH]),
    ],
)
def test_what_may_work_is_no_problem_nor_is_a_presets_tool_that_is_not_listed(more, tools):
    assert provider({"create_ticket": RECIPE} | more, preset="git").check_recipes(tools) == []
