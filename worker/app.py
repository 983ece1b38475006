"""The Celery app. Its messages only say "look now", so one that is lost, late or repeated does no harm."""

import logging
import re
import threading
from collections.abc import Callable

from celery import Celery

from ledger import DatabaseUnavailable, SettingsError
from ledger.model.errors import describe
from ledger.model.settings import Settings
from worker.sweeps import Sweeper

log = logging.getLogger("trueup")

QUEUE = "trueup"
TICK = "trueup.tick"
DRAIN = "trueup.drain"


def make_app(settings: Settings) -> Celery:
    tick = settings.tick.total_seconds()
    if settings.broker_url:
        url, options = (
            settings.broker_url.reveal(),
            {
                "global_keyprefix": settings.broker_prefix,
                "socket_timeout": 5,
                "socket_connect_timeout": 5,
                "socket_keepalive": True,
            },
        )
        if not re.fullmatch(
            r"rediss?://([^/\s]*@)?(\[[0-9a-fA-F:]+\]|[\w.-]*)(:\d{1,5})?(/\d*)?(\?\S*)?", url
        ):
            raise SettingsError("Bad settings: broker_url: write it as redis://host:port/0.")
    else:
        # With no host, kombu logs a warning for each connection.
        url, options = "memory://localhost", {"polling_interval": 0.05}
    app = Celery("trueup", set_as_current=False)
    app.conf.update(
        # The chatbot's own CELERY_BROKER_URL would override the plain broker_url setting.
        broker_read_url=url,
        broker_write_url=url,
        broker_transport_options=options,
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        broker_channel_error_retry=True,  # a failover answers with an error, which would end the worker
        task_default_queue=QUEUE,
        task_ignore_result=True,
        task_publish_retry=False,  # the next tick is the retry
        worker_prefetch_multiplier=0,  # the thread pool acknowledges late, so a limit would stall a backlog
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        beat_schedule={"tick": {"task": TICK, "schedule": tick, "options": {"expires": _lifetime(settings)}}},
    )
    return app


def add_tasks(app: Celery, settings: Settings, sweeper: Sweeper) -> None:
    ticking = threading.Lock()

    def ask_for_drain(lane: str) -> None:
        app.send_task(DRAIN, args=[lane], expires=_lifetime(settings), ignore_result=True)

    def fan_out() -> None:
        if not ticking.acquire(blocking=False):
            return  # the tick that is running will find the same work
        try:
            for lane in sweeper.tick():
                ask_for_drain(lane)
        finally:
            ticking.release()

    def drain_and_pass_on(lane: str) -> None:
        if sweeper.drain(lane, on_backlog=lambda: _logged(lane, lambda: ask_for_drain(lane))):
            fan_out()

    @app.task(name=TICK, shared=False)
    def tick() -> None:
        _logged("tick", fan_out)

    @app.task(name=DRAIN, shared=False)
    def drain(lane: str) -> None:
        _logged(lane, lambda: drain_and_pass_on(lane))


def _lifetime(settings: Settings) -> float:
    """Long enough to allow for hosts whose clocks differ."""
    return max(10.0, 2 * settings.tick.total_seconds())


def _logged(name: str, job: Callable[[], None]) -> None:
    """Celery would log the exception's text, which may hold a person's words."""
    try:
        job()
    except DatabaseUnavailable as error:
        log.warning("job=%s: %s", name, error)
    except Exception as error:  # noqa: BLE001 - the next tick tries again
        log.error("job=%s: it failed: %s", name, describe(error))
