"""Running the reconciler: run, worker, beat, sweep."""

import contextlib
import logging
import time
from collections import Counter

import click

from ledger.model.operation import Operation
from worker import telemetry
from worker.cli.common import UNRESOLVED_EXIT, json_option, open_ledger, print_json, progress, settings
from worker.oncall.status import read_status
from worker.sweeps import Sweeper

log = logging.getLogger("trueup")


@click.command()
def run() -> None:
    """Run a worker and beat in this process. Needs no broker."""
    _serve(worker=True, beat=True)


@click.command()
def worker() -> None:
    """Run a Celery worker on the Redis broker."""
    _serve(worker=True, beat=False)


@click.command()
def beat() -> None:
    """Run Celery beat on the Redis broker."""
    _serve(worker=False, beat=True)


@click.command()
@json_option
def sweep(as_json: bool) -> None:
    """Do what is due, once, in this process."""
    ledger = open_ledger()
    handled = Counter[str]()
    with progress() as bar:
        task = bar.add_task("Sweeping", total=None)

        def count(operation: Operation) -> None:
            handled[operation.state] += 1
            bar.advance(task)

        Sweeper(ledger, count).sweep()
    status = read_status(ledger)
    if as_json:
        print_json({"handled": handled, "unresolved": status.unresolved, "problems": status.problems})
    else:
        tally = ", ".join(f"{number} {state}" for state, number in sorted(handled.items()))
        click.echo(
            f"Handled {handled.total()}{f' ({tally})' if tally else ''}. Unresolved: {status.unresolved}."
        )
        for problem in status.problems:
            click.echo(problem)
    if status.unresolved or status.problems:
        raise SystemExit(UNRESOLVED_EXIT)


def _serve(*, worker: bool, beat: bool) -> None:
    from worker.service import Service

    loaded = settings()
    if not (loaded.broker_url or (worker and beat)):
        raise click.ClickException(
            "Separate processes need a broker_url in the settings. Or use `trueup run`."
        )
    telemetry.start(loaded)
    with contextlib.suppress(KeyboardInterrupt), Service(loaded, worker=worker, beat=beat) as service:
        log.info("Started %s.", " and ".join(name for name, on in (("worker", worker), ("beat", beat)) if on))
        while not (part := service.stopped_part()):
            time.sleep(0.5)
        raise click.ClickException(f"The Celery {part} stopped by itself. The log above says why.")
    log.info("Stopped.")


COMMANDS = (run, worker, beat, sweep)
