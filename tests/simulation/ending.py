"""What must hold once the faults have stopped and the workers have caught up."""

from tests.simulation import sentences
from tests.simulation.record import UNRESOLVED

_CARD_STATES = {"succeeded": ("executed",), "failed": ("failed", "refused")}


def check(world):
    record, person = world.record, world.person
    for event in record.events.values():
        if event["uid"] not in person.delivered:
            world.fail("P6 missing announcement", f"{event['type']} of {event['subject']} never arrived")
    for operation in record.operations.values():
        _operation(world, operation)
    for card in record.cards.values():
        _card(world, card)


def _operation(world, row):
    key, bank, claim = row["key"], world.banks[row["provider"]], sentences.read(row["text"])
    truth = next((payment.course[-1][1] for payment in bank.under(key)), None)
    if truth and claim.status != truth:
        # A flag is no excuse here: the bank has a final answer, and gives it to whoever asks.
        world.fail("P10 never settled", f"{key} says {row['text']!r}, and the bank has it as {truth}")
    if row["outcome"] == "queued" or row["state"] == "submitting":
        world.fail("P10 never settled", f"{key} is still {row['state']}")
    elif row["state"] in UNRESOLVED and row["state"] != "requested" and not row["stuck"]:
        world.fail("P10 never flagged", f"{key} is {row['state']}, and no person has been asked to look")
    news = [sentences.read(event["text"]).status for event in world.record.changes(key) if event["notify"]]
    card = world.record.cards.get(key.removeprefix("card:"))
    asked_again = not news and card and "too old to act on" in card["sentence"]  # the new card tells it
    if news[-1:] != [claim.status] and not asked_again:
        world.fail("P7 left untold", f"{key} says {row['text']!r}, and the news so far is {news}")


def _card(world, card):
    operation = world.record.operation_of(card)
    if card["state"] == "answered" or (card["state"] == "executing" and not card["stuck"]):
        world.fail("P8 answer dropped", f"{card['key']} is still {card['state']}, with no flag")
    if card["state"] in ("executing", "executed", "failed") and (
        card["state"] not in _CARD_STATES.get(operation["state"], ("executing",))
        or card["sentence"] != operation["text"]
    ):
        world.fail("P8 card and operation disagree", f"{card['key']} says {card['sentence']!r}")
