"""Starts the `trueup` command. It stands outside `worker`, since a bot may have a module of that name."""

import gc
import sys
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path


class _OursFirst:
    """PYTHONPATH, and the current folder under `python -m`, come before Trueup on the path."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name in ("trueup", "ledger", "executors", "worker"):
            return PathFinder.find_spec(name, [str(Path(__file__).parent)])
        return None


def main() -> None:
    gc.set_threshold(30_000)  # imports and batches make many objects and few cycles
    sys.meta_path.insert(0, _OursFirst)
    from worker import cli

    cli.main(prog_name="trueup")


if __name__ == "__main__":
    main()
