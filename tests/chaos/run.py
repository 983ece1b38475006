"""One scenario from start to verdict: load and faults, then calm, then the judge."""

import itertools
import json
import random
import time
from collections import Counter
from dataclasses import asdict

from tests.chaos import faults, records
from tests.chaos.judge import judge
from tests.chaos.plan import FATES, PAID, make_plan

# With no progress for this long, something is stuck. A third resend waits 80 seconds.
PATIENCE = 200


class Load:
    """Lets the plan through in slices, so that each fault meets work under way on a machine of any speed."""

    def __init__(self, site, steps):
        self.site, self.steps = site, steps
        self._webhooks = itertools.cycle([site.webhooks, None, None])
        self.opened, self._done, self._prepared, self._read = 0, 0, set(), Counter()
        (site.folder / "plan.jsonl").write_text("".join(json.dumps(asdict(step)) + "\n" for step in steps))
        (site.folder / "gate").write_text("0")

    def open(self, upto):
        # Webhooks come for one slice in three. For the rest, looking up has to do.
        calls = [("send_webhooks", {"url": next(self._webhooks)})]
        for step in self.steps[self.opened : upto]:
            if step.payment not in self._prepared:
                calls.append(("add_payment", {"name": step.payment, "amount": PAID}))
            if step.key not in self._prepared and step.approves and (script := FATES[step.fate][1]):
                calls.append(("script", script | {"key": step.key}))
            self._prepared |= {step.payment, step.key}
        self.site.sandbox(*calls)
        (self.site.folder / "gate.new").write_text(str(upto))
        (self.site.folder / "gate.new").replace(self.site.folder / "gate")
        self.opened = upto

    def done(self):
        for path in self.site.folder.glob("told-*"):
            with path.open("rb") as file:
                file.seek(self._read[path])
                lines = file.read().rpartition(b"\n")[0]
            self._read[path] += len(lines)
            self._done += sum(
                line.startswith(b'{"done"') and line.endswith(b"}") for line in lines.split(b"\n")
            )
        return self._done


def run(site, operations, fault_count, say=lambda _: None):
    began, chance = time.monotonic(), random.Random(site.seed)
    load = Load(site, make_plan(site.seed, operations, site.bots))
    planned = faults.schedule(site.name, fault_count, site.seed)
    with site, faults.Faults(site) as firing:

        def wait(left, every=0.05):
            """Waits until `left()` is nothing, and returns it if it stops changing first."""
            seen, give_up = set(), 0
            while now := left():
                site.require_alive()
                firing.over()
                if str(now) not in seen:
                    seen.add(str(now))
                    give_up = time.monotonic() + PATIENCE
                if time.monotonic() > give_up:
                    break
                time.sleep(every)
            return now

        def answered(count):
            assert not wait(lambda: max(0, count - load.done())), "the bots get no more answers"

        site.start()
        for number, (kind, target) in enumerate(planned, 1):
            assert not wait(lambda target=target: not firing.over(target)), f"{target} did not come back"
            before, upto = load.done(), len(load.steps) * number // len(planned)
            load.open(upto)
            answered(before + int((upto - before) * chance.uniform(0.2, 0.5)))
            firing.fire(kind, target)
            say(f"{site.name}: fault {number} of {len(planned)}, {kind}, after {load.done()} requests")
        load.open(len(load.steps))
        assert not wait(lambda: not firing.over()), "a fault did not end"
        answered(len(load.steps))
        say(f"{site.name}: the faults are over, and it settles")
        unsettled = wait(lambda: records.work_left(site), every=0.5)
        site.require_recovered()
        site.require_alive()
        found = records.gather(site)

    fired = firing.fired()
    violations = judge(found)
    violations["unsettled"] = [f"{name}: {count}" for name, count in unsettled.items()]
    violations["faults that did not fire"] = list(Counter(kind for kind, _ in planned) - fired)
    fates, sent = {step.key: step.fate for step in load.steps}, set(found.sends)
    return {
        "scenario": site.name,
        "seed": site.seed,
        "seconds": round(time.monotonic() - began),
        "operations": len(found.operations),
        "requests": len(load.steps),
        "cards": len(found.cards),
        "refunds": len(found.refunds),
        "resends": len(found.sends) - len(sent),
        "webhooks": found.webhooks,
        "events": len(found.events),
        "deliveries": len(found.received),
        "receipts": len(found.told),
        "senders lost": sum(
            e["data"]["receipt"]["reason"] == "sender_lost" for e in found.events if e["revision"]
        ),
        "process faults": sum(count for kind, count in fired.items() if kind not in faults.OTHER_FAULTS),
        "faults": dict(sorted(fired.items())),
        "provider faults": dict(
            Counter(fates[key] for key in sorted(sent & fates.keys()) if fates[key] != "ok")
        ),
        "ended": dict(Counter(row["state"] for row in found.operations)),
        "violations": violations,
    }
