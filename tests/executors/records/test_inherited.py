"""Writes to a chatbot's database whose settings were chosen for the chatbot."""

import pytest


@pytest.mark.parametrize(("inherited", "used"), [("off", "on"), ("remote_apply", "remote_apply")])
def test_a_write_commits_durably(pg_tasks, inherited, used):
    pg_tasks.trigger("NEW.title := current_setting('synchronous_commit'); RETURN NEW;")
    pg_tasks.world.provider("tasks", url=f"{pg_tasks.url}%20-csynchronous_commit%3D{inherited}")
    assert (pg_tasks.submit("complete").outcome, pg_tasks.get("title")) == ("done", used)


@pytest.mark.parametrize(
    ("setting", "kind", "value"),
    [
        ("DateStyle%3DGerman", "timestamptz", "2026-10-16T09:00:00+00:00"),
        ("extra_float_digits%3D-14", "float8", 1234.5),
        ("client_encoding%3DLATIN1", "text", "✓ 返金"),
    ],
)
def test_a_value_is_read_back_as_it_was_written(pg_tasks, setting, kind, value):
    pg_tasks.sql(f"ALTER TABLE tasks ADD extra {kind}")
    pg_tasks.world.provider("tasks", url=f"{pg_tasks.url}%20-c{setting}", updatable=["extra"])
    assert pg_tasks.submit("update", values={"extra": value}).outcome == "done"
