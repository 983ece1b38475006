"""The `trueup` command. Each subcommand parses, calls one function, and prints."""

import signal
from typing import Any

import click

from ledger import TrueupError
from worker.cli import act, decide, importing, look, resend, run, start, step_in, turns, verify
from worker.cli.common import escape


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            return super().invoke(ctx)
        except TrueupError as error:
            raise click.ClickException(escape(error)) from None
        except KeyboardInterrupt:
            raise click.ClickException(
                "Interrupted. What was recorded stands, and a sweep will still send or settle it."
            ) from None
        finally:
            signal.signal(signal.SIGTERM, previous)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--config", metavar="FILE", help="Settings file. Default: $TRUEUP_CONFIG, then ./trueup.toml.")
@click.version_option(package_name="trueup")
@click.pass_context
def main(ctx: click.Context, config: str | None) -> None:
    """Makes what a chatbot says agree with what happened.

    Exit codes: 0 all well, 1 could not do it, 2 wrong usage, 3 something is unresolved or unhealthy.
    """
    ctx.obj = config


for _module in (start, run, act, importing, look, step_in, resend, decide, turns, verify):
    for _command in _module.COMMANDS:
        main.add_command(_command)
