"""Each wheel holds all that runs and nothing else, and works outside the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from pathlib import Path

import pytest

from tests.support.api import SECRETS, serving

ROOT = Path(__file__).parents[2]
PACKAGES = ("trueup", "ledger", "executors", "worker")
CLIENT = "clients/python"

GUARD = """
turn = ledger.turn(conversation="c1", message_id="m1", actor="bot", text="My lamp is broken")
print(turn.guard("create_ticket", {"title": "Lamp"}, lambda title: {"id": 7}).receipt.text)
"""
GUARDED = "create_ticket reported success (7).\n"


def run(*command, cwd=None, **environment):
    given = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | environment
    done = subprocess.run(command, cwd=cwd, env=given, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The files as they are now, committed or not, in a repository of their own."""
    folder = tmp_path_factory.mktemp("repository")
    for name in (*PACKAGES, CLIENT):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore", "trueup_command.py"):
        shutil.copy(ROOT / name, folder)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], ["commit", "-m", "All"]):
        run(*git, *command, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def backend(tmp_path_factory):
    """It is installed once, where each build would install it again."""
    folder = tmp_path_factory.mktemp("backend")
    run(sys.executable, "-m", "pip", "install", "--no-compile", "--target", folder, "hatchling>=1.27")
    return str(folder)


def build(project, folder, backend):
    """Returns the wheel that is made from the source archive, and the files that both wheels hold."""
    held = []
    for name, options in {"direct": ["--wheel"], "from_sdist": []}.items():
        command = [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder / name, *options]
        run(*command, project, PYTHONPATH=backend)
        with zipfile.ZipFile(wheel := next((folder / name).glob("*.whl"))) as archive:
            held.append({each: archive.read(each) for each in archive.namelist() if "/RECORD" not in each})
    assert held[0] == held[1]
    assert any(name.endswith("/LICENSE") for name in held[0])
    return wheel, {name for name in held[0] if ".dist-info/" not in name}


def files_of(*packages):
    files = (path for package in packages for path in (ROOT / package).rglob("*") if path.is_file())
    return {str(path.relative_to(ROOT)) for path in files if "__pycache__" not in path.parts}


def install(folder, *what):
    """Makes a fresh environment, and returns its Python and its site-packages."""
    venv.create(folder, symlinks=True)
    python = folder / "bin" / "python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", *what)
    return python, next(folder.glob("lib/*/site-packages"))


def lend_libraries(site):
    """They come after its own. A plain path runs no .pth file, so the checkout stays out of sight."""
    (site / "libraries.pth").write_text(sysconfig.get_path("purelib"))


def test_the_whole_installs_from_a_file_and_from_git(tmp_path, repository, backend):
    wheel, held = build(repository, tmp_path, backend)
    assert held == {"trueup_command.py"} | files_of(*PACKAGES)
    assert held >= {
        "ledger/store/migrations/versions/0001_ledger.py",
        "worker/web/console/templates/parts.html",
        "worker/cli/trueup.toml",
        *(f"{package}/py.typed" for package in ("trueup", "ledger", "executors")),
    }
    for name, source in {"file": wheel, "git": f"git+{repository.as_uri()}"}.items():
        python, site = install(tmp_path / name, "--no-deps", source)
        lend_libraries(site)
        code = f"import trueup\nledger = trueup.open()\n{GUARD}\nprint(trueup.__file__)"
        assert run(python, "-c", code, cwd=tmp_path / name) == f"{GUARDED}{site}/trueup/__init__.py\n"
    assert "Usage: trueup" in run(python.with_name("trueup"), "--help", cwd=tmp_path)

    (tmp_path / "ledger.py").write_text("raise SystemExit('the bot has run')")
    assert f"which {tmp_path / 'ledger.py'} hides" in open_fails(python, tmp_path)


def open_fails(python, folder):
    code = "import trueup\ntry: trueup.open()\nexcept trueup.SettingsError as error: print(error)"
    return run(python, "-c", code, cwd=folder)


def test_the_client_installs_from_a_file_and_from_git_beside_a_bots_own_modules(
    tmp_path, repository, backend, lite
):
    wheel, held = build(repository / CLIENT, tmp_path, backend)
    assert held == files_of("trueup")
    bot = tmp_path / "bot"
    (bot / "ledger").mkdir(parents=True)
    for name in ("ledger/__init__.py", "worker.py"):
        (bot / name).write_text("OWNER = 'the bot'")

    python, site = install(tmp_path / "file", wheel)
    assert len(list(site.glob("*.dist-info"))) <= 10
    with serving(lite) as api:
        code = "import ledger, worker, trueup\nassert ledger.OWNER == worker.OWNER\n"
        code += f"ledger = trueup.connect({api.url!r}, {SECRETS['bot']!r})\n{GUARD}"
        assert run(python, "-c", code, cwd=bot) == GUARDED
    for folder in (bot, tmp_path):
        assert "only its client is installed" in open_fails(python, folder)

    _, from_git = install(tmp_path / "git", "--no-deps", f"git+{repository.as_uri()}#subdirectory={CLIENT}")
    assert all((from_git / name).read_bytes() == (site / name).read_bytes() for name in held)


def test_the_two_projects_agree():
    whole, client = (tomllib.loads((ROOT / each / "pyproject.toml").read_text()) for each in (".", CLIENT))
    for name in ("version", "requires-python", "license"):
        assert client["project"][name] == whole["project"][name]
    assert set(client["project"]["dependencies"]) < set(whole["project"]["dependencies"])
    assert (ROOT / CLIENT / "LICENSE").read_text() == (ROOT / "LICENSE").read_text()
