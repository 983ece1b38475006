"""The lists that the tests reply to, and a short notation for readings."""

from datetime import date

from ledger.language import Item, SentList
from ledger.language.english.replies.reply import read_reply
from trueup.cards import Option

TODAY = date(2026, 10, 14)  # a Wednesday
PEOPLE = {"sam": "Sam Ortiz", "priya": "Priya Nair", "akim": "Alex Kim", "aroy": "Alex Roy"}
TASK = (Option(kind="complete"), Option(kind="reschedule"), Option(kind="reassign", people=PEOPLE))
REFUND = Option(kind="approve", action="refund", params={"amount": 12000, "currency": "usd"})
VENUES = (Option(kind="choice", label="Lakeside"), Option(kind="choice", label="Downtown"))
ITEMS = (
    Item(1, "Approve a $120.00 refund on order 4417?", (REFUND,), money=(12000, "usd")),
    Item(2, "Renew the analytics subscription?", (Option(kind="approve"),)),
    Item(3, "Q4 plan, due Thu 15 Oct", TASK, due=date(2026, 10, 15)),
    Item(4, "Offsite venue", VENUES),
    Item(5, "Vendor contract", TASK),
)
TASK_HINT = 'Say "done" to mark it done, "move to" and a date to change its date, or "give to" and a name.'
HINTS = {
    1: 'Say "yes" for the refund of $120.00, or "no" to close this with no change.',
    2: 'Say "yes" or "no".',
    3: TASK_HINT,
    4: 'Say "A" for Lakeside or "B" for Downtown.',
    5: TASK_HINT,
}


def sheet_of(*items, **settings):
    listed = "\n".join(f"{item.number}. {item.question}\n   {HINTS[item.number]}" for item in items)
    footer = "Reply with each number and your answer. What you leave out stays open."
    return SentList(items, f"Check-in K7: decisions are waiting for you.\n\n{listed}\n\n{footer}", **settings)


SHEET = sheet_of(*ITEMS)


def brief(text, sheet=SHEET):
    """A reading as "1=yes 3=10-16 4:ask". A question about no one item is "ask"."""
    reading = read_reply(text, sheet, TODAY)
    parts = {ask.number: ":ask" for ask in reading.asks if ask.number}
    for name in ("held", "queries", "remarks"):
        parts |= dict.fromkeys(getattr(reading, name), f":{name}")
    for number, answer in reading.answers.items():
        word = {"approve": "yes", "reject": "no", "complete": "done"}.get(answer.kind, answer.value)
        parts[number] = "=" + str(word).removeprefix("2026-")
    general = ["ask"] * any(ask.number is None for ask in reading.asks) + ["ignored"] * reading.ignored
    return " ".join([f"{number}{part}" for number, part in sorted(parts.items())] + general)
