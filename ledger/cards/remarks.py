"""What a person is told when their message did not do what it asked."""

ALREADY = "This was no longer open, so this message changed nothing."
TOO_LATE = "This message came too late to stop or change that."
ALREADY_DONE = "That has been done already, so this message changed nothing."
CAN_BE_UNDONE = 'To take it back, say "undo".'
ONLY_THE_REST = "The steps that had not started are stopped. Those that were sent have not been undone."
WITH_YOU_AGAIN = "It is no longer put off or handed over."
NOT_UNDERSTOOD = 'This message changed nothing. To stop it, say "hold" and its number.'
NOT_A_CORRECTION = "That answer stands, and this different one changed nothing. Give it as a correction."
NOTE_TOO_LATE = "The answer had been given already, so the note was not passed on."
ASKED_AGAIN = "This message changed nothing. Please answer the new question."

NOT_CONFIRMED = "It cannot be changed until the outcome is known, so this message changed nothing."
CANNOT_UNDO = "That cannot be undone, so this message changed nothing."
NO_WAY_BACK = "There is no way to take {what} back from here, so this message changed nothing."
NOTHING_TO_UNDO = "There is nothing to undo, so this message changed nothing."
ALREADY_UNDONE = "That was undone already, so this message changed nothing."
REQUEST_ENDED = "This message changed nothing: that request has ended, and would have to be made again."
PAST_EXPIRY = "The time to decide this has passed, so this message changed nothing."
ERASED = "Part of this has been erased, so it cannot be decided again."
EARLIER_STANDS = "What was done before stands."
ON_ITS_OWN_CARD = "This message changed nothing: only the card that asked for that can change it."
STANDS = "The earlier change ({answers}) stands."

ANOTHERS = "Only {decider} can change somebody else's answer, so this message changed nothing."
ONLY_DECIDER = "Only {decider} can do that, so this message changed nothing."
NO_DELEGATE = "This cannot be handed to that person, so this message changed nothing."
BAD_TIME = "A reminder must be in the future, and within a year, so this message changed nothing."
EXPIRES_SOON = "This expires within the hour, so it was not put off."
EXPIRES_FIRST = (
    "It would have expired by the time you asked for, so the reminder comes an hour before it does."
)


def other_spelling(name: str, other: str) -> str:
    return f"There are cards for {other!r}, which differs from {name!r} in letter case. Names must match."
