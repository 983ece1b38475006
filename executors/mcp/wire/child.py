"""A server that runs as our child and speaks on stdio. Neither it nor its own children outlive us."""

import asyncio
import contextlib
import os
import shutil
import signal
import subprocess
import sys
import threading

from executors.mcp.wire import messages, pipes
from executors.mcp.wire.connection import Answer, Cancel, Connection, Deliver, Upstream, log
from ledger.actions import Json, Trouble

_GRACE_SECONDS = 2
# It joins the child's group, whose id can then not be given to a stranger. Its input ends when we do,
# however that happens, and the child still has a few seconds to finish a write.
_GUARD = "trap '' HUP INT TERM; read line; sleep 4; kill -TERM 0; sleep 2; kill -KILL 0"

_guards: set[subprocess.Popen[bytes]] = set()


class Child(Connection):
    def __init__(self, upstream: Upstream, deliver: Deliver, flowing: asyncio.Event) -> None:
        super().__init__(upstream, deliver, flowing)
        self._process, stdin, stdout = _start(upstream)
        self._guard = _start_guard(self._process.pid)
        self._input = pipes.Writer(stdin)
        self._turn = asyncio.Lock()
        self._stopping = asyncio.Event()
        self._exited = asyncio.Event()
        self._reading = self.spawn(self._read(stdout))
        self._watching = self.spawn(self._watch())
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._wait, args=(loop,), name="trueup-mcp-child", daemon=True).start()

    @property
    def alive(self) -> bool:
        return not self._stopping.is_set() and not self._input.broken and self._process.returncode is None

    async def send(self, message: Json, raw: bytes) -> None:
        try:
            async with asyncio.timeout(self.upstream.timeout), self._turn:  # the lock keeps the order
                await self._input.room.wait()
        except TimeoutError:
            raise Trouble("server_not_reading", reached=False, outage=True) from None
        if not (self.alive and self._input.write(messages.one_line(raw))):
            self._stopping.set()
            raise Trouble("server_exited", reached=False, outage=True)

    async def close(self) -> None:
        self._stopping.set()
        await asyncio.shield(self._watching)

    async def retire(self) -> None:
        await self.close()

    async def _submit(self, request: Json, raw: bytes, answer: Answer) -> None:
        await self.send(request, raw)

    def _cancel(self, request: Json, cancel: Cancel) -> None:
        self._input.write(messages.one_line(cancel.raw))

    async def _read(self, stdout: int) -> None:
        try:
            async for line in pipes.read_lines(stdout):
                await self.receive(line)
        finally:
            os.close(stdout)
            self._stopping.set()
            self._fail_all("server_exited")

    def _wait(self, loop: asyncio.AbstractEventLoop) -> None:
        """The end of its output does not tell, since a grandchild may hold that open."""
        self._process.wait()
        with contextlib.suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(self._stopping.set)
            loop.call_soon_threadsafe(self._exited.set)

    async def _watch(self) -> None:
        try:
            await self._stopping.wait()
            self._input.close()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._exited.wait(), _GRACE_SECONDS)
            if self._process.returncode:
                log.warning("The MCP server exited with status %d.", self._process.returncode)
            self._signal(kill=False)
            # A launcher such as npx ends at once. The output stays open until the server itself has ended.
            await asyncio.wait([self._reading, exited := self.spawn(self._exit())], timeout=_GRACE_SECONDS)
            self._signal(kill=True)
            await asyncio.wait([exited], timeout=_GRACE_SECONDS)
            self._reading.cancel()
            await asyncio.wait([self._reading])
        finally:
            self._input.close()
            if self._guard:
                self._signal(kill=True)
                self._guard.communicate()
                _guards.discard(self._guard)

    async def _exit(self) -> None:
        await self._exited.wait()

    def _signal(self, *, kill: bool) -> None:
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL if kill else signal.SIGTERM)


def _start(upstream: Upstream) -> tuple[subprocess.Popen[bytes], int, int]:
    """Not the loop's own spawn: uvloop's runs our at-fork hooks, which stop the database."""
    ours = {*upstream.withheld, *(name for name in os.environ if name.upper().startswith("TRUEUP_"))}
    inherited = {name: value for name, value in os.environ.items() if name not in ours}
    program, *arguments = upstream.command or ()
    if sys.platform == "win32":  # it would not find npx.cmd by itself
        program = shutil.which(program) or program
    (its_input, stdin), (stdout, its_output) = os.pipe(), os.pipe()
    try:
        process = subprocess.Popen(  # noqa: S603 - the operator's own command
            [program, *arguments],
            stdin=its_input,
            stdout=its_output,
            env=inherited | dict(upstream.env),
            cwd=upstream.cwd,
            process_group=None if sys.platform == "win32" else 0,
        )
    except (OSError, ValueError) as error:
        os.close(stdin)
        os.close(stdout)
        log.error("The MCP server could not be started: %s.", getattr(error, "strerror", "a bad command"))
        raise Trouble("cannot_start", reached=False, outage=True) from None
    finally:
        os.close(its_input)
        os.close(its_output)
    return process, stdin, stdout


def _start_guard(group: int) -> subprocess.Popen[bytes] | None:
    try:
        guard = subprocess.Popen(  # noqa: S603
            ["/bin/sh", "-c", _GUARD],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={"PATH": os.environ.get("PATH", "") + os.pathsep + os.defpath},
            process_group=group,
        )
    except (OSError, ValueError):  # there is no shell, or this is Windows
        return None
    _guards.add(guard)
    return guard


def _release_guards() -> None:
    """A fork that kept the guards' input open would keep the children alive after us."""
    while _guards:
        if stdin := _guards.pop().stdin:
            stdin.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_release_guards)
