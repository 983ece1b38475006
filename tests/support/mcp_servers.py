"""Third-party MCP servers, and a relay that drops their answers. `scripts/mcp-servers` installs the servers.

As a program, it is that relay: `mcp_servers.py FOLDER COMMAND...`. It notes each request in FOLDER/requests.
While FOLDER/drop names a tool, the answer to that tool's next call is dropped, and the relay then ends.
"""

import contextlib
import json
import os
import sqlite3
import subprocess
import sys
import threading
from pathlib import Path

ROOT = Path(__file__).parents[2]


def relay(folder, command):
    server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    doomed, drop = [], folder / "drop"

    def forward():
        for line in sys.stdin.buffer:
            message = json.loads(line)
            with (folder / "requests").open("a") as requests:
                requests.write(json.dumps(message) + "\n")
            tool = message["params"]["name"] if message.get("method") == "tools/call" else None
            if drop.exists() and drop.read_text() == tool:
                drop.unlink()
                doomed.append(message["id"])
            server.stdin.write(line)
            server.stdin.flush()
        server.stdin.close()

    threading.Thread(target=forward, daemon=True).start()
    for line in server.stdout:
        message = json.loads(line)
        if "method" not in message and message.get("id") in doomed:
            server.kill()
            break
        sys.stdout.buffer.write(line)
        sys.stdout.flush()
    os._exit(server.wait() and 1)


class Server:
    """One server with its data in a folder, and a write to try on it."""

    preset = tool = ""
    env = None

    def __init__(self, folder):
        self.folder = folder

    def program(self):
        path = ROOT / f".venv/mcp-server-{self.preset}/bin/mcp-server-{self.preset}"
        assert path.exists(), "Run scripts/mcp-servers."
        return str(path)

    def configure(self, more=""):
        """Writes the settings, with the server behind the relay. `more` goes on in the provider's table."""
        command = [sys.executable, __file__, str(self.folder), *self.command()]
        lines = [f"[providers.{self.preset}]", 'type = "mcp"', f'preset = "{self.preset}"']
        lines += [
            f"command = {json.dumps(command)}",
            'timeout = "60s"',
            'close_after = "3s"',
            self.env or "",
            more,
        ]
        self.config = self.folder / "trueup.toml"
        self.config.write_text("\n".join(lines))
        return self.config

    def drop_next_answer(self, tool=None):
        (self.folder / "drop").write_text(tool or self.tool)

    def requests(self):
        return [json.loads(line) for line in (self.folder / "requests").read_text().splitlines()]

    def calls(self):
        return [each["params"]["name"] for each in self.requests() if each.get("method") == "tools/call"]


class Memory(Server):
    preset, tool = "memory", "create_entities"

    @property
    def env(self):
        return f"env = {{ MEMORY_FILE_PATH = {json.dumps(str(self.folder / 'memory.jsonl'))} }}"

    def command(self):
        script = ROOT / "tests/peers/node_modules/@modelcontextprotocol/server-memory/dist/index.js"
        assert script.exists(), "Run scripts/mcp-servers."
        return ["node", str(script)]

    def arguments(self, *names):
        return {
            "entities": [{"name": name, "entityType": "thing", "observations": ["new"]} for name in names]
        }

    def effects(self):
        return [json.loads(line)["name"] for line in (self.folder / "memory.jsonl").read_text().splitlines()]


class Git(Server):
    preset, tool = "git", "git_commit"

    def __init__(self, folder):
        super().__init__(folder)
        self.repository = folder / "repository"
        self.repository.mkdir()
        self.git("init", "--quiet")
        self.git("config", "user.name", "Ada")
        self.git("config", "user.email", "ada@example.com")
        self.git("commit", "--quiet", "--allow-empty", "--no-gpg-sign", "--message", "Start")

    def git(self, *words):
        return subprocess.check_output(["git", "-C", self.repository, *words], text=True)

    def command(self):
        return [self.program(), "--repository", str(self.repository)]

    def arguments(self, name):
        """It also stages a file to commit."""
        (self.repository / name).write_text(name)
        self.git("add", name)
        return {"repo_path": str(self.repository), "message": name}

    def effects(self):
        return self.git("log", "--reverse", "--format=%s").splitlines()[1:]


class Sqlite(Server):
    preset, tool = "sqlite", "create_table"

    def command(self):
        return [self.program(), "--db-path", "data.db"]

    def arguments(self, name):
        return {"query": f"CREATE TABLE {name} (item TEXT, note TEXT)"}

    def query(self, statement):
        with contextlib.closing(sqlite3.connect(self.folder / "data.db")) as database, database:
            return [row[0] for row in database.execute(statement)]

    def effects(self):
        return self.query("SELECT name FROM sqlite_master")


# A user's own recipe, for rows of a table that has a column to spare.
ORDERS = r"""
[providers.sqlite.tools.write_query]
when = { query = { matches = '''\AINSERT INTO orders \(item, note\) VALUES \('[^']*', '[^']*'\);?\Z''' } }
marker = "query"
marker_after = '''VALUES \('[^']*', '[^']*'''
marker_as = " {marker}"
lookup_lag = "0s"

[providers.sqlite.tools.write_query.lookup]
tool = "read_query"
arguments = { query = "SELECT rowid AS id, note FROM orders WHERE note LIKE '%{marker}%'" }
reference = "id"
"""

if __name__ == "__main__":
    relay(Path(sys.argv[1]), sys.argv[2:])
