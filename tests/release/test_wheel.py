"""The wheel holds all that runs, and nothing else."""

import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
PACKAGES = ("trueup", "ledger", "executors", "worker")


def test_the_wheel_holds_every_file_of_the_packages_and_no_tests(tmp_path):
    build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", tmp_path, ROOT]
    built = subprocess.run(build, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        held = set(wheel.namelist())
    metadata = {name for name in held if ".dist-info/" in name}
    files = (path for package in PACKAGES for path in (ROOT / package).rglob("*") if path.is_file())

    assert held - metadata == {"trueup_command.py"} | {
        str(path.relative_to(ROOT)) for path in files if "__pycache__" not in path.parts
    }
    assert held >= {
        "ledger/store/migrations/versions/0001_ledger.py",
        "worker/web/console/templates/parts.html",
        "worker/cli/trueup.toml",
        *(f"{package}/py.typed" for package in ("trueup", "ledger", "executors")),
    }
    assert any(name.endswith("/LICENSE") for name in metadata)
