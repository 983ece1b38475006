import contextlib
import json
import shutil
from pathlib import Path

import pytest

from tests.support import node
from tests.support.api import SECRETS, serving

HERE = Path(__file__).parent


class Scripts:
    """Runs the body of an async function in a new Node process, and gives what it returns."""

    def __init__(self, world, servers, program, *modules, mode=""):
        self.world, self._servers, self._program, self._modules = world, servers, program, modules
        self._mode, self._api, self.log = mode, None, ""
        for each in HERE.glob("*.mjs"):
            shutil.copy(each, world.folder)
        node.install(world.folder, "trueup-client", "ai", "zod", "@ai-sdk/mcp")

    def recipe(self, **more):
        """Comes before the first script, which starts the server."""
        recipe = {"subject": "{title}", "marker": "body"} | more
        self.world.configure(tools={"create_ticket": recipe})

    def __call__(self, body, **given):
        self._api = self._api or self._servers.enter_context(serving(self.world))
        lines = [f"Object.assign(globalThis, await import('{each}'));" for each in self._modules]
        lines += [f"const {name} = {json.dumps(value)};" for name, value in given.items()]
        lines += [f"const returned = await (async () => {{{body}\n}})();"]
        lines += ["process.stdout.write(JSON.stringify(returned ?? null), () => process.exit());"]
        (self.world.folder / "script.mjs").write_text("\n".join(lines))
        environment = {"TRUEUP_URL": self._api.url, "BOT_TOKEN": SECRETS["bot"], "MODE": self._mode}
        environment["NODE_COMPILE_CACHE"] = str(self.world.folder.parent / "node-cache")
        ran = node.run([self._program, "script.mjs"], self.world.folder, **environment)
        self.log += ran.stderr
        return json.loads(ran.stdout)


@pytest.fixture
def servers(lite):
    with contextlib.ExitStack() as stack:
        yield stack


@pytest.fixture
def js(lite, servers):
    """With the client alone, on the Node of the PATH, which may be Node 20."""
    return Scripts(lite, servers, node.program("node"), "trueup-client", "./rig.mjs")


def _with_sdk(world, servers, mode):
    modules = ("ai", "trueup-client/ai", "./rig.mjs", "./agent.mjs")
    return Scripts(world, servers, node.recent("node"), *modules, mode=mode)


@pytest.fixture
def sdk(lite, servers):
    return _with_sdk(lite, servers, "generate")


@pytest.fixture(params=["generate", "stream"])
def both(request, lite, servers):
    """Runs the test through `generateText` and through `streamText`."""
    return _with_sdk(lite, servers, request.param)
