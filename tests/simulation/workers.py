"""Beat, a broker that loses, repeats and delays, and two workers that are restarted when they die."""

from worker.sweeps import Sweeper


class Workers:
    def __init__(self, world):
        self.world = world
        self.lanes = []  # every message that the broker has carried
        self._running = {}

    def tick(self, *, announce_last=False):
        def job(sweeper):
            lanes = sweeper.tick()
            work = [lane for lane in lanes if not lane.startswith("announce:")]
            for lane in (announce_last and work) or lanes:
                self._post(lane)

        self._run(job)

    def sweep(self):
        self.world.start("sweep", lambda: Sweeper(self.world.ledger).sweep())

    def drain(self, lane):
        def job(sweeper):
            self.world.log(f"drains {lane}")
            sweeper.drain(lane)

        self._run(job)

    def _post(self, lane):
        world, faults = self.world, self.world.faults
        world.scheduler.current.require_alive()
        self.lanes.append(lane)
        if not faults.fires("broker message lost"):
            for _ in range(1 + faults.fires("broker message repeated")):
                late = world.random.uniform(1, 120) if faults.fires("broker message late") else 0
                world.scheduler.outside.call_later(late, self.drain, lane)

    def _run(self, job):
        number = self.world.random.randrange(2)
        if number not in self._running or not self._running[number][0].alive:
            self._running[number] = self.world.process("worker"), Sweeper(self.world.ledger)
        process, sweeper = self._running[number]
        self.world.start(process, lambda: job(sweeper))
