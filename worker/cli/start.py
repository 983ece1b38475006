"""Getting started: demo, init, migrate, sandbox."""

import contextlib
import os
import threading
from importlib.resources import files
from pathlib import Path

import click

from ledger import admin
from ledger.model.settings import DEFAULT_FILE
from trueup.cleaning import escape
from worker.cli import output
from worker.cli.common import PORT, existing_settings, settings
from worker.cli.output import WithJson

_VERDICTS = {True: ("ok", "green"), False: ("problem", "red"), None: ("unknown", None)}


@click.command(cls=WithJson)
@click.option("--console", "browse", is_flag=True, help="Serve the console on a night's data, until Ctrl-C.")
@click.option("--port", type=PORT, metavar="N", help="For --console. Default: a free one.")
def demo(browse: bool, port: int | None) -> None:
    """Watch lost responses get settled, against a local sandbox."""
    if browse and output.wants_json():
        raise click.UsageError("--console and --json do not go together.")
    if port is not None and not browse:
        raise click.UsageError("--port needs --console.")
    from worker.demo import play
    from worker.demo.console import serve_until_interrupted

    out = output.console()
    if browse:
        with contextlib.suppress(KeyboardInterrupt):
            serve_until_interrupted(out, port or 0)
        return
    out.quiet = output.wants_json()
    report = play(out)
    output.as_json(report)
    if report.differences:
        raise click.ClickException(f"The ledger and the books differ: {'; '.join(report.differences)}.")


@click.command()
@click.pass_obj
def init(config: str | None) -> None:
    """Write a settings file to start from."""
    path = Path(config or os.environ.get("TRUEUP_CONFIG") or DEFAULT_FILE).expanduser()
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(files("worker.cli").joinpath("trueup.toml").read_text(encoding="utf-8"))
    except FileExistsError:
        raise click.ClickException(f"{path} exists already, and was left as it is.") from None
    except OSError as error:
        raise click.ClickException(f"Cannot write {path}: {error.strerror}.") from None
    click.echo(f"Wrote {path}. Next, in two terminals: `trueup sandbox` and `trueup run`.")


@click.command(cls=WithJson)
def migrate() -> None:
    """Create or upgrade the ledger's tables."""
    before, after = admin.migrate(settings())
    text = f"The ledger is {'already' if before == after else 'now'} at version {after}."
    output.result({"from": before, "to": after}, text)


@click.command()
@click.option("--port", type=PORT, default=8420, show_default=True, help="0: any free one.")
@click.option(
    "--payment",
    "payments",
    multiple=True,
    metavar="ID:AMOUNT:CURRENCY",
    help="Repeatable. Default: pi_1 to pi_100, each of $100.00.",
)
@click.option("--fault", "faults", multiple=True, metavar="NAME", help="For the next refund. Repeatable.")
@click.option("--host", default="127.0.0.1", show_default=True, help="Its controls take no token.")
@click.option("--webhooks", metavar="URL", help="Post each change of a refund there.")
def sandbox(
    port: int, payments: tuple[str, ...], faults: tuple[str, ...], host: str, webhooks: str | None
) -> None:
    """Serve a fake Stripe on loopback, with faults to order."""
    from executors.testing import Sandbox

    with contextlib.ExitStack() as stack:
        try:
            server = stack.enter_context(Sandbox(port, host))
        except OSError as error:
            cause = os.strerror(error.errno or 0)
            raise click.ClickException(f"Cannot listen on port {port}: {cause}. Try --port.") from None
        server.send_webhooks(webhooks)
        for payment in payments or [f"pi_{n}:10000:usd" for n in range(1, 101)]:
            match payment.split(":"):
                case [name, amount, currency] if amount.isdecimal() and name.startswith(("pi_", "ch_")):
                    server.add_payment(name, int(amount), currency.lower())
                case _:
                    raise click.BadParameter("write it as pi_1:10000:usd.", param_hint="--payment")
        try:
            for fault in faults:
                server.script(fault)
        except ValueError as error:
            raise click.BadParameter(str(error), param_hint="--fault") from None
        with contextlib.suppress(KeyboardInterrupt):
            click.echo(f"The sandbox is at {server.url} and takes the API key {server.api_key}")
            if webhooks:
                click.echo(f"It signs its webhooks with {server.webhook_secret}")
            threading.Event().wait()


@click.command(cls=WithJson)
def doctor() -> None:
    """Check settings, schema, broker, providers, workers and deliveries. It changes nothing."""
    from worker.doctor import examine

    checks = []
    for check in examine(existing_settings):
        checks.append(check)
        if not output.wants_json():
            word, colour = _VERDICTS[check.ok]
            click.echo(click.style(f"{word:<9}", fg=colour) + escape(f"{check.name}: {check.found}"))
        if check.fix:
            output.lines(f"{'':9}Fix: {check.fix}")
    healthy = all(check.ok is not False for check in checks)
    output.as_json({"healthy": healthy, "checks": checks})
    output.exit_if_unresolved(not healthy)
