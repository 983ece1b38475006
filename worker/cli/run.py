"""Running the reconciler: run, worker, beat, serve, sweep."""

import contextlib
import json
import logging
import os
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NoReturn

import click

from ledger.model.errors import log
from ledger.model.operation import Operation
from ledger.model.settings import Settings
from worker import garbage, telemetry
from worker.cli import output
from worker.cli.common import PORT, open_ledger, settings
from worker.cli.output import WithJson
from worker.sweeps import Sweeper

_LOOPBACK = "127.0.0.1"


@click.command()
@click.option("--port", type=PORT, metavar="N", help="Serve the HTTP API too, on this port.")
@click.option("--host", metavar="ADDRESS", help=f"The address for --port. Default: {_LOOPBACK}.")
def run(port: int | None, host: str | None) -> None:
    """Run a worker and beat in this process. Needs no broker."""
    if host and port is None:
        raise click.UsageError("--host needs --port.")
    _serve(worker=True, beat=True, address=None if port is None else (host or _LOOPBACK, port))


@click.command()
@click.option("--port", type=PORT, metavar="N", default=8400, help="Default: 8400. With 0, a free one.")
@click.option("--host", metavar="ADDRESS", help=f"The address to listen on. Default: {_LOOPBACK}.")
@click.option("--openapi", is_flag=True, help="Print the OpenAPI document, and start nothing.")
def serve(port: int, host: str | None, openapi: bool) -> None:
    """Serve the HTTP API, beside a worker and beat that run elsewhere."""
    if openapi:
        from worker.web.app import describe_api

        click.echo(json.dumps(describe_api(), indent=2))
    else:
        _serve(worker=False, beat=False, address=(host or _LOOPBACK, port))


@click.command()
def worker() -> None:
    """Run a Celery worker on the Redis broker."""
    _serve(worker=True, beat=False)


@click.command()
def beat() -> None:
    """Run Celery beat on the Redis broker."""
    _serve(worker=False, beat=True)


@click.command(cls=WithJson)
def sweep() -> None:
    """Do what is due, once, in this process."""
    ledger = open_ledger()
    handled = Counter[str]()
    with output.progress() as bar:
        task = bar.add_task("Sweeping", total=None)

        def count(done: Sequence[Operation]) -> None:
            handled.update(each.state for each in done)
            bar.advance(task, len(done))

        Sweeper(ledger, count).sweep()
    status = ledger.admin.status()
    output.as_json({"handled": handled, "unresolved": status.unresolved, "problems": status.problems})
    tally = ", ".join(f"{number} {state}" for state, number in sorted(handled.items()))
    summary = f"Handled {handled.total()}{f' ({tally})' if tally else ''}. Unresolved: {status.unresolved}."
    output.lines(summary, *status.problems)
    output.exit_if_unresolved(status.unresolved or status.problems)


def _serve(*, worker: bool, beat: bool, address: tuple[str, int] | None = None) -> None:
    loaded = settings()
    if worker != beat and not loaded.broker_url:
        raise click.ClickException(
            "Separate processes need a broker_url in the settings. Or use `trueup run`."
        )
    telemetry.start(loaded)
    server = service = failure = None
    with contextlib.suppress(KeyboardInterrupt), contextlib.ExitStack() as stack:
        watched: list[Callable[[], str | None]] = []
        if address:
            from worker.web.server import WebServer

            ledger = stack.enter_context(open_ledger())  # closed here, since `_exit_without` closes nothing
            server = WebServer(ledger, *address)  # binds now, so that a taken port starts nothing
        if worker or beat:
            from worker.service import Service

            service = stack.enter_context(Service(loaded, worker=worker, beat=beat))
            watched.append(service.stopped_part)
            names = (name for name, on in (("worker", worker), ("beat", beat)) if on)
            log.info("Started %s.", " and ".join(names))
        if server:
            watched.append(stack.enter_context(server).stopped_part)
            log.info("Started the HTTP API at %s", server.url)
        garbage.collect_regularly()
        # A transaction waits this long after each round trip, while the event loop is busy with a backlog.
        sys.setswitchinterval(0.001)
        if address or worker:
            # A large bot takes long to read. This thread must only wait: a finalizer would swallow a signal.
            threading.Thread(target=_warn_of_wrong_imports, args=[loaded], daemon=True).start()
        while not (stopped := [part for stopped_part in watched if (part := stopped_part())]):
            time.sleep(0.5)
        failure = click.ClickException(f"The {stopped[0]} stopped by itself. The log above says why.")
    if service and (part := service.running_part()):
        _exit_without(part, failure)
    if failure:
        raise failure
    log.info("Stopped.")


def _warn_of_wrong_imports(loaded: Settings) -> None:
    from worker.clashes import wrong_imports

    for problem in wrong_imports(loaded):  # only a warning, since that line may never run here
        log.warning("%s: %s %s", problem.name, problem.found, problem.fix)


def _exit_without(part: str, failure: click.ClickException | None) -> NoReturn:
    """All work has been stored. Python's own exit would wait for that thread, or for a lock that it holds."""
    log.info("Stopped, without waiting longer for the %s.", part)
    if failure:
        failure.show()
    logging.shutdown()
    os._exit(failure.exit_code if failure else 0)
