"""What the bots will ask for, and what the provider will do with it. The seed decides all of it."""

import random
from dataclasses import dataclass

PAID = 10**9  # so much that a second refund would never be stopped by the balance
WAYS = {"inline": 30, "deferred": 25, "http": 20, "http_deferred": 10, "button": 8, "reply": 7}
REPEATED = 0.15
DECLINED = 0.1

# A name, its weight, and the sandbox's script for the first request with that key.
FATES = {
    "ok": (60, None),
    "too_much": (1, None),
    "lost_response": (10, {"fault": "disconnect"}),
    "cut_response": (2, {"fault": "cut"}),
    "bad_gateway": (2, {"fault": "bad_gateway"}),
    "late_response": (1, {"fault": "ok", "delay": 1.5}),
    "lagging": (2, {"fault": "lag", "lag": 2}),
    "lost_request": (3, {"fault": "drop"}),
    "pending": (8, {"fault": "slow", "after": 2}),
    "pending_and_lost": (2, {"fault": "slow", "after": 2, "respond": "disconnect"}),
    "pending_then_failed": (2, {"fault": "pending", "then": "failed", "after": 2}),
    "failed": (2, {"fault": "fail"}),
    "partial": (2, {"fault": "partial"}),
    "reversed": (2, {"fault": "reverse", "after": 2}),
}


@dataclass(frozen=True)
class Step:
    """One request by one bot. A repeat is a second step with the same key."""

    key: str
    provider: str  # `stripe` may resend. `once` may not, so a second request there is a fault.
    payment: str
    amount: int
    fate: str
    way: str
    bot: int
    card: str | None = None
    approves: bool = True
    defer: bool = False


def make_plan(seed, operations, bots):
    """Steps for this many operations, and for some declined cards on top."""
    chance, steps, made = random.Random(seed), [], 0
    while made < operations:
        name = f"k{len(steps)}"
        [way] = chance.choices(list(WAYS), list(WAYS.values()))
        [fate] = chance.choices(list(FATES), [weight for weight, _ in FATES.values()])
        card = name if way in ("button", "reply") else None
        step = {
            "key": f"card:{name}" if card else name,
            "provider": "once" if chance.random() < 0.25 else "stripe",
            "payment": f"pi_{(made + chance.randrange(12)) // 3}",  # neighbours contend for a payment
            "amount": PAID + 1 if fate == "too_much" else chance.randrange(100, 200_000),
            "fate": fate,
            "card": card,
            "approves": not card or chance.random() > DECLINED,
        }
        defer = chance.random() < 0.5 if card else "deferred" in way
        steps.append(Step(**step, way=way, bot=chance.randrange(bots), defer=defer))
        made += step["approves"]
        if chance.random() < REPEATED:
            way = "button" if card else chance.choice([way for way in WAYS if way not in ("button", "reply")])
            steps.append(Step(**step, way=way, bot=chance.randrange(bots), defer="deferred" in way))
    return steps
