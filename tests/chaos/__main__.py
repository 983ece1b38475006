"""The command behind scripts/chaos."""

import json
import math
import random
import shutil
import signal
import tempfile
from pathlib import Path

import click

from tests.chaos.run import run
from tests.chaos.sites import Embedded, Production

_ENDING = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@click.command(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.option("--operations", metavar="N", type=click.IntRange(1), default=20_000, help="On PostgreSQL.")
@click.option("--faults", metavar="N", type=click.IntRange(0), default=100, help="Process faults there.")
@click.option("--seed", metavar="S", type=int, help="Decides the load and the faults. Default: a new one.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def main(operations, faults, seed, as_json):
    """Breaks real processes under load, and judges what came of it.

    The embedded default then gets a tenth as many operations and faults. Exits 1 on any violation.
    """
    for number in _ENDING:
        signal.signal(number, _interrupt)
    seed = random.randrange(10**6) if seed is None else seed
    root, reports = Path(tempfile.mkdtemp(prefix="trueup-chaos-")), []
    _say(f"Seed {seed}. The logs are in {root}, and stay there unless all goes well.")
    for kind, share in ((Production, 1), (Embedded, 10)):
        (folder := root / kind.name).mkdir()
        sizes = math.ceil(operations / share), math.ceil(faults / share)
        reports.append(run(kind(folder, seed), *sizes, _say))
        if not as_json:
            _show(reports[-1])
    passed = not any(cases for report in reports for cases in report["violations"].values())
    if as_json:
        click.echo(json.dumps({"passed": passed, "scenarios": reports}))
    if not passed:
        raise click.ClickException(f"It failed. --seed {seed} repeats the load and faults, not their timing.")
    shutil.rmtree(root)


def _interrupt(*_):
    for number in _ENDING:
        signal.signal(number, lambda *_: None)  # a second Ctrl-C must not cut the cleaning up short
    raise KeyboardInterrupt


def _say(text):
    click.echo(text, err=True)


def _show(report):
    for name, value in report.items():
        if name != "violations":
            shown = (
                ", ".join(f"{n} {what}" for what, n in value.items()) if isinstance(value, dict) else value
            )
            click.echo(f"{name:26}{shown}")
    for name, cases in report["violations"].items():
        click.echo("\n    ".join([f"{name:26}{len(cases)}", *cases[:10]]))
    click.echo()


main(prog_name="scripts/chaos")
