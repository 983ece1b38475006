"""Invented, model-labelled replies and dates, in `labelled/`, and the lists they answer.

A line is `reply | right answers`. `?1=yes` may be taken or asked. Any answer not listed is a wrong action.
`1=confirm`, `1=note` and `rest` are expected too, but are no actions.
`@name` selects a list, `@2027-03-08` a day of sending, and `⏎` is a line break.
"""

from dataclasses import replace
from datetime import date

from ledger.language import Item, SentList
from ledger.language.english.replies.reply import read_reply
from trueup.cards import Answer, Option

PEOPLE = {
    "mei": "Mei Tanaka",
    "omar": "Omar Haddad",
    "jl": "Jordan Lee",
    "jp": "Jordan Price",
    "will": "Will Baker",
    "zoe": "Zoë Martin",
}
TASK = (Option(kind="complete"), Option(kind="reschedule"), Option(kind="reassign", people=PEOPLE))
YES_NO = (Option(kind="approve"),)
SAY_TASK = (
    'Say "done" to mark it done, "move to" and a date to change its date, or "give to" and a name '
    f"({', '.join(sorted(PEOPLE.values()))}) to reassign it."
)


def pays(number, question, cents):
    return Item(number, question, (Option(kind="approve", action="refund"),), money=(cents, "usd"))


def choices(*labels):
    return tuple(Option(kind="choice", label=label) for label in labels)


def hint(item):
    if item.options == TASK:
        return SAY_TASK
    if item.options[0].kind == "choice":
        return (
            "Say "
            + ", or ".join(f'"{a}" for {o.label}' for a, o in zip("ABC", item.options, strict=False))
            + "."
        )
    effect = "go ahead with the refund" if item.options[0].action else "record your approval"
    return f'Say "yes" to {effect}, or "no" to close this with no change.'


def listed(*items):
    body = "\n".join(f"{item.number}. {item.question}\n   {hint(item)}" for item in items)
    footer = "Reply with each number and your answer. What you leave out stays open."
    return SentList(items, f"Check-in M4: {len(items)} decisions are waiting for you.\n\n{body}\n\n{footer}")


LISTS = {
    "mixed": listed(
        pays(1, "Refund $45.50 to Dana Whitfield for order 9082?", 4550),
        Item(2, "Security audit, due Wed 10 Mar", TASK, due=date(2027, 3, 10)),
        pays(3, "Approve the $2,400.00 invoice from Northwind?", 240000),
        Item(4, "Which payroll provider?", choices("Gusto", "Rippling", "Stay with ADP")),
        Item(5, "Hire a second designer?", YES_NO),
        Item(6, "Board deck, due Fri 19 Mar", TASK, due=date(2027, 3, 19)),
    ),
    "money": listed(
        pays(1, "Approve a $300.00 refund on order 771?", 30000),
        pays(2, "Pay the $89.99 hosting bill?", 8999),
        Item(3, "Cancel the newsletter tool?", YES_NO),
        Item(4, "Extend the trial for Acme?", YES_NO),
    ),
    "one": listed(pays(1, "Approve a $75.00 refund on order 310?", 7500)),
    "task": listed(Item(1, "Tax filing", TASK)),
}

TEAM = ("tom.reed@example.com", "Grace Obi")
OFFICE = (
    Item(1, "Approve the offsite budget of $8,000?", YES_NO, delegates=TEAM),
    Item(2, "Board deck, due Wed 10 Mar", TASK, due=date(2027, 3, 10), delegates=TEAM),
    replace(REFUND := pays(3, "Refund $120.00 to Acme on order 4417?", 12000), irreversible=REFUND.options),
    Item(4, "Venue for the summer party", choices("Lakeside", "Downtown Loft"), delegates=TEAM),
    Item(5, "Renew the Figma subscription?", YES_NO, delegates=TEAM),
    Item(6, "Q2 hiring plan, due Fri 19 Mar", TASK, due=date(2027, 3, 19)),
)
GIVEN = {
    1: Answer("approve"),
    2: Answer("reschedule", date(2027, 3, 12)),
    4: Answer("choice", "Downtown Loft"),
    6: Answer("complete"),
}
DECIDED = tuple(replace(item, answer=GIVEN.get(item.number)) for item in OFFICE)
LISTS |= {
    "office": listed(*OFFICE),
    "decided": listed(*DECIDED),
    "moved": listed(DECIDED[1]),
    "finished": listed(DECIDED[5]),
    "offsite": listed(OFFICE[0]),
    "studio": listed(
        Item(1, "Approve Maya Chen's travel to the Lisbon conference ($1,850)?", YES_NO, delegates=("tom",)),
        Item(2, 'Task "Update the pricing page", owned by Omar, due Thu 11 Mar', TASK, due=date(2027, 3, 11)),
        Item(
            3,
            "Which logo should we use?",
            choices("Blue", "Green", "Keep the current one"),
            delegates=("tom",),
        ),
        Item(4, "Sign the 12-month lease for the Austin warehouse?", YES_NO, delegates=("tom",)),
        Item(5, "Send the investor update (due Mon 15 Mar)", TASK, due=date(2027, 3, 15)),
        Item(6, "Buy 10 new laptops for the support team?", YES_NO),
    ),
    "alike": listed(
        pays(1, "Refund $40.00 to Acme?", 4000),
        pays(2, "Refund $95.00 to Globex?", 9500),
        Item(3, "Approve the finance offsite?", YES_NO),
        Item(4, "Offsite venue", choices("Lakeside", "Downtown")),
        Item(5, "Vendor contract, owned by Omar", TASK),
        Item(6, "Cancel the Zoom plan?", YES_NO),
    ),
}


def cases(path):
    name, today = "mixed", date(2027, 3, 8)  # a Monday
    for line in path.read_text(encoding="utf-8").splitlines():
        if line[:2] == "@2":
            today = date.fromisoformat(line[1:])
        elif line[:1] == "@" and line[1:] in LISTS:
            name = line[1:]
        elif line:
            reply, _, right = line.rpartition("|")
            yield reply.strip().replace("⏎", "\n"), LISTS[name], today, set(right.split())


def taken(reply, sheet, today):
    def short(value):
        return str(value).removeprefix(f"{today.year}-").split()[-1].split(".")[0]

    def word(answer):
        return short({"approve": "y", "reject": "n", "complete": "done"}.get(answer.kind, answer.value))

    read = read_reply(reply, sheet, today)
    found = {
        f"{n}={word(each)}" for n, first in read.answers.items() for each in (first, *read.also.get(n, ()))
    }
    found |= {f"{n}=remind:{short(day)}" for n, day in read.snoozes.items()}
    found |= {f"{n}=ask:{short(name)}" for n, name in read.delegations.items()}
    return found | {f"{n}=undo" for n in read.undone} | {f"{n}=drop" for n in read.dropped}


def beside(reply, sheet, today):
    read = read_reply(reply, sheet, today)
    found = {f"{ask.number}=confirm" for ask in read.asks if ask.proposal}
    found |= {f"{n}=note" for n in read.notes if n in read.answers}
    return found | ({"rest"} if read.rest else set())
