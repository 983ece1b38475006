"""/v1/jobs."""

from tests.support.api import serving

RESOLVE = {"verb": "resolve", "as": "failed", "states": ["unknown"], "operator": "dana"}


def test_a_job_is_previewed_started_and_read(world):
    world.lose(3, "drop")
    with serving(world) as api:
        made = api.post("/v1/jobs", RESOLVE, role="operator")
        assert (made["state"], made["created_by"], made["tallies"]) == (
            "ready",
            "dana via operator",
            [{"state": "todo", "result": None, "count": 3, "totals": {"usd": 3600}}],
        )
        job = f"/v1/jobs/{made['id']}"
        assert api.post(f"{job}/start", {"reason": "Gone."}, role="operator")["state"] == "running"
        world.sweep()
        assert api.post(f"{job}/stop", role="operator")["state"] == "done"
        rows = api.get(f"{job}/rows?state=done&after=1&limit=1", role="viewer").json
        assert [(row["key"], row["result"]) for row in rows] == [("k1", "Resolved as failed.")]
        assert api.get("/v1/jobs", role="viewer").json == {
            "jobs": [api.get(job, role="viewer").json],
            "older": None,
        }


def test_roles_and_bad_requests(pg):
    pg.lose(1)
    with serving(pg) as api:
        note = {"verb": "note", "snooze": "1h", "keys": {"k0": None}}
        assert api.post("/v1/jobs", note, role="operator")["id"] == 1
        posts = {"/v1/jobs": note, "/v1/jobs/1/start": {"reason": "r"}, "/v1/jobs/1/stop": {}}
        assert {
            api.post(*each, role=role).status for each in posts.items() for role in ("bot", "viewer")
        } == {403}
        assert {api.get(path).status for path in ("/v1/jobs", "/v1/jobs/1", "/v1/jobs/1/rows")} == {403}

        changes = [{"as": None}, {"states": []}, {"states": ["lost"]}, {"snooze": "1h"}, {"provider": "a\0b"}]
        changes += [{"keys": {"a\0": 1}}, {"conversation": "\ud83d"}, {"operator": "a\0"}, {"limit": 10**30}]
        assert {api.post("/v1/jobs", RESOLVE | each, role="operator").status for each in changes} == {422}
        huge = 10**30
        paths = (
            f"/v1/jobs/{huge}",
            "/v1/jobs/2/rows",
            f"/v1/jobs?before={huge}",
            f"/v1/jobs/1/rows?after={huge}",
        )
        assert [api.get(path, role="viewer").status for path in paths] == [404, 404, 200, 200]
        assert api.post("/v1/jobs/1/start", {"reason": "a\0"}, role="operator").status == 422
        assert api.post("/v1/jobs/1/stop", role="operator")["state"] == "stopped"
        assert api.post("/v1/jobs/1/start", {"reason": "r"}, role="operator").status == 409
