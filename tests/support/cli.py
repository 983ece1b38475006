"""Runs the `trueup` command in this process."""

import inspect

from click.testing import CliRunner, Result

from worker.cli import main

# Click 8.1 mixes the two streams unless it is told not to. Later releases have no such option.
_OLD = "mix_stderr" in inspect.signature(CliRunner).parameters


class _BothStreams(Result):
    @property
    def output(self):
        return self.stdout + self.stderr


def invoke(*arguments, **options):
    """Takes what `CliRunner.invoke` takes after the command. The result's `output` holds both streams."""
    if _OLD:
        return _BothStreams(**vars(CliRunner(mix_stderr=False).invoke(main, *arguments, **options)))
    return CliRunner().invoke(main, *arguments, **options)
