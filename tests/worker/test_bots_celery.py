"""Trueup's Celery and the chatbot's own share an environment and a process, and nothing else."""

import json

import pytest

from tests.support.servers import free_port, wait_for

RUN = """
import json, os, sys
os.environ.update(json.loads(sys.argv[1]))
from worker.cli import main
main(sys.argv[2:])
"""

BOT = """
from celery import Celery, shared_task

app = Celery("bot")

@app.task(name="bot.own")
def own(): ...

@shared_task(name="bot.shared")
def shared(): ...

def tell(event):
    if event.data.to == "succeeded":
        own.delay()
        shared.delay()
"""


def variables():
    nowhere = f"redis://127.0.0.1:{free_port()}/0"
    return {
        "CELERY_BROKER_URL": nowhere,
        "CELERY_BROKER_READ_URL": nowhere,
        "CELERY_BROKER_WRITE_URL": nowhere,
        "CELERY_RESULT_BACKEND": "django-db",
        "CELERY_CONFIG_MODULE": "bot.missing",
        "CELERY_LOADER": "bot.missing:Loader",
        "CELERY_CUSTOM_WORKER_POOL": "bot.missing:Pool",
        "CELERY_TRACE_APP": "1",
        "CELERY_BENCH": "1",
        "CELERY_BENCH_EVERY": "often",
        "CELERY_WORKER_REVOKES_MAX": "many",
        "DJANGO_SETTINGS_MODULE": "bot.missing",
        "FORKED_BY_MULTIPROCESSING": "1",
    }


@pytest.mark.parametrize("commands", [["run"], ["beat", "worker"]], ids=" and ".join)
def test_none_of_the_bots_variables_reaches_our_commands(lite, redis, commands):
    lite.configure(tick="100ms", broker_url=None if commands == ["run"] else redis.url)
    lite.refund(defer=True)
    processes = [lite.start(json.dumps(variables()), command, code=RUN) for command in commands]
    wait_for(lambda: lite.states() == ["succeeded"] or any(each.poll() for each in processes), seconds=30)
    assert lite.states() == ["succeeded"], [each.output() for each in processes]
    doctor = lite.start(json.dumps(variables()), "doctor", code=RUN)
    assert doctor.wait(60) == 0, doctor.output()
    for process in processes:
        process.terminate()
        assert process.wait(30) == 0
        assert {json.loads(line)["level"].lower() for line in process.output().splitlines()} == {"info"}


def test_the_bots_tasks_go_to_the_bots_broker_from_inside_our_worker(lite, redis):
    (lite.folder / "bots_tasks.py").write_text(BOT)
    lite.configure(tick="100ms", announce={"bot": {"type": "python", "function": "bots_tasks:tell"}})
    lite.refund(defer=True)
    lite.start(json.dumps({"CELERY_BROKER_URL": redis.url}), "run", code=RUN)
    wait_for(lambda: redis.client.llen("celery") == 2, seconds=20)
    sent = [json.loads(each)["headers"]["task"] for each in redis.client.lrange("celery", 0, -1)]
    assert (sent, redis.client.keys("*trueup*")) == (["bot.shared", "bot.own"], [])
