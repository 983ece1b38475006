"""Many processes on one thread, under a clock that jumps from each happening to the next.

A process is an event loop, and its threads are greenlets. Nothing runs but in the order of one queue, so
whoever picks the waits decides every race.
"""

import asyncio
import heapq
import itertools
import math

from greenlet import getcurrent, greenlet


class Killed(BaseException):
    """Meets a dead process wherever it would touch the world, so none of its tidying has any effect."""


class Scheduler:
    def __init__(self):
        self.now = 0.0
        self.halted = False
        self.hub = getcurrent()
        self.outside = self.current = Process(self, "world")
        self._queue = []
        self._order = itertools.count()

    def push(self, when, process, handle):
        heapq.heappush(self._queue, (max(when, self.now), next(self._order), process, handle))
        return handle

    def run(self, seconds=None, until=lambda: False):
        """Runs for so long, or until the condition holds, or until nothing is left to run."""
        end = math.inf if seconds is None else self.now + seconds
        try:
            while self._queue and self._queue[0][0] <= end and not until():
                when, _, process, handle = heapq.heappop(self._queue)
                if handle.cancelled():
                    continue
                if process.frozen_until > when:
                    self.push(process.frozen_until, process, handle)
                    continue
                self.now, self.current = when, process
                asyncio._set_running_loop(process)
                handle._run()
        finally:
            asyncio._set_running_loop(None)
            self.current = self.outside
        if seconds is not None:
            self.now = end

    def halt(self):
        """Kills every process, and lets each unwind."""
        self.halted = True
        self.run()


class Process(asyncio.AbstractEventLoop):
    def __init__(self, scheduler, name):
        self.scheduler = scheduler
        self.name = name
        self.frozen_until = 0.0
        self.stalled = 0.0  # seconds lost to freezes and slow commits
        self._killed = False

    @property
    def alive(self):
        return not (self._killed or self.scheduler.halted)

    def require_alive(self):
        if not self.alive:
            raise Killed

    def kill(self):
        self._killed = True

    def freeze(self, seconds):
        self.frozen_until = self.time() + seconds
        self.stalled += seconds

    def spawn(self, function, *args):
        """Starts a thread, and returns its future."""
        future = self.create_future()

        def body():
            try:
                settle, value = future.set_result, function(*args)
            except (Exception, Killed) as error:  # noqa: BLE001 - handed to whoever waits
                settle, value = future.set_exception, error
            if not future.done():
                settle(value)

        self.call_soon(greenlet(body, self.scheduler.hub).switch)
        return future

    def sleep(self, seconds):
        """Blocks the calling thread."""
        self.call_later(seconds, getcurrent().switch)
        self.scheduler.hub.switch()

    def wait(self, job):
        """Blocks the calling thread while a coroutine runs on the loop."""
        task, thread = self.create_task(job), getcurrent()
        task.add_done_callback(lambda _: thread.switch())
        self.scheduler.hub.switch()
        return task.result()

    # What asyncio needs of a loop.

    def time(self):
        return self.scheduler.now

    def call_soon(self, callback, *args, context=None):
        return self.scheduler.push(self.time(), self, asyncio.Handle(callback, args, self, context))

    call_soon_threadsafe = call_soon

    def call_at(self, when, callback, *args, context=None):
        return self.scheduler.push(when, self, asyncio.TimerHandle(when, callback, args, self, context))

    def call_later(self, delay, callback, *args, context=None):
        return self.call_at(self.time() + delay, callback, *args, context=context)

    def create_future(self):
        return asyncio.Future(loop=self)

    def create_task(self, coro, **options):
        return asyncio.Task(coro, loop=self, **options)

    def run_in_executor(self, executor, func, *args):
        return self.spawn(func, *args)

    def get_debug(self):
        return False

    def is_running(self):
        return True

    def call_exception_handler(self, context):
        # The other reports come from the garbage collector, whose timing no seed decides.
        if "handle" in context:
            raise context["exception"]

    def _timer_handle_cancelled(self, handle):
        pass
