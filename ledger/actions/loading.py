"""Imports the functions that the settings name."""

import pkgutil
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ledger.model.errors import SettingsError, describe


def load_callable(path: str, folder: Path, place: str) -> Callable[..., Any]:
    if not callable(found := load(path, folder, place)):
        raise SettingsError(f"Bad settings: {place}: {path} cannot be called.")
    return found


def load(path: str, folder: Path, place: str) -> object:
    """Imports "module:attribute", from the installed packages or from beside the settings file."""
    if not re.fullmatch(r"[\w.]+:[\w.]+", path):
        raise SettingsError(f'Bad settings: {place}: write it as "module:attribute".')
    if re.match(r"worker[.:]", path):
        # It would load in a bot that has a worker.py, and then fail in the process that sweeps.
        raise SettingsError(
            f"Bad settings: {place}: in the `trueup` command, `worker` is Trueup's own package. "
            "Keep your worker.py, and move this to a module of another name."
        )
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    try:
        return pkgutil.resolve_name(path)
    except Exception as error:  # noqa: BLE001 - the user's module may raise anything
        cause = str(error) if isinstance(error, ImportError | AttributeError) else describe(error)
        problem = f"Bad settings: {place}: cannot load {path}: {cause.rstrip('.')}."
        if ours := re.search(r"(?:from|module|named) '(worker|ledger|executors)[.']", cause):
            problem += (
                f" In the `trueup` command, `{ours[1]}` is Trueup's own package. "
                "If you meant yours, move what is needed to a module of another name."
            )
        raise SettingsError(problem) from None
