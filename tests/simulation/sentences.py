"""Reads a sentence as a person would, and holds it against the bank's books. It imports nothing of Trueup."""

import functools
import re
from dataclasses import dataclass

# The first that matches. A sentence that matches none fails its history.
_MEANINGS = (
    ("imported paid", r"^Our earlier records say that .* went through\.$"),
    ("imported pending", r"^Our earlier records say that .* was pending\.$"),
    ("imported failed", r"^Our earlier records say that .* failed\.$"),
    ("attested paid", r"has attested that .* (went through|was successful)\.$"),
    ("attested pending", r"has attested that .* is still pending\.$"),
    ("attested failed", r"has attested that .* did not go through\.$"),
    ("unconfirmed", r"is not confirmed( yet)?\."),
    ("not yet", r"Nothing has been (sent|changed|run) yet\.$|until an operator releases it\.$"),
    (
        "never",
        r"Nothing (else )?was (sent|changed|run)\.$|The request was turned down\.$",
    ),
    ("never", r"set aside, and will not be acted on\.$"),
    ("never", r"a second time: the earlier request went through after all\.$"),
    (
        "hedged never",
        r"We (are checking that it had not been sent earlier|have no record that it was sent)\.$",
    ),
    ("no question", r"this needs no answer\.$|was too old to act on\.$"),
    ("pending", r"is still pending\.$"),
    ("partial", r"went through only in part\.$"),
    ("paid", r"went through\.$|(reported success|is confirmed)( \(\S+\))?\.$"),
    ("reversed", r"^It has since failed\.$"),
    ("failed", r"failed(: the bank declined it|: it was turned down)?\.$|was refused\.$"),
)
_CORRECTION = re.compile(
    r"Correction: we told you earlier that .*? (?:had )?"
    r"(gone through in part|gone through|failed|was not made|was confirmed|not gone ahead)(?: with .*?)?\. "
)
_CONTEXT = re.compile(
    r" (This was answered by \w+|This (undoes|takes the place of) the earlier decision"
    r"|A later decision has been made about this)\."
)
_NOTHING = re.compile(r" Nothing (was|has been) sent( yet)?\.$")
_TO_COME = re.compile(r"Step (\d+) of \d+ \(.*?\) (was not started|is waiting for its turn)\.")
_EARLIER = {
    "gone through": {"paid"},
    "gone through in part": {"partial"},
    "failed": {"failed"},
    "was not made": {"never"},
    "was confirmed": {"paid"},
    "not gone ahead": {"never", "failed"},  # a tool's refusal, too
}


@dataclass(frozen=True)
class Claim:
    status: str | None  # unconfirmed, not yet, never, no question, pending, partial, paid or failed
    attested: bool  # it is given as the word of a person or a file, and not as the bank's
    imported: bool
    hedged: bool  # it says that it is still being checked
    corrects: set | None  # what it says that the person was told before
    amounts: frozenset


@functools.lru_cache(4096)
def read(text):
    amounts = frozenset(int(whole + cents) for whole, cents in re.findall(r"\$(\d+)\.(\d\d)", text))
    correction = _CORRECTION.match(text)
    rest = text[correction.end() :] if correction else text
    meaning = next((name for name, pattern in _MEANINGS if re.search(pattern, rest)), "")
    status = re.sub("^(attested|imported|hedged) ", "", meaning).replace("reversed", "failed") or None
    return Claim(
        status,
        meaning.startswith(("attested", "imported")),
        meaning.startswith("imported"),
        meaning.startswith("hedged"),
        correction and _EARLIER[correction[1]],
        amounts,
    )


def step_of(claim, bank, key):
    """How far along its payment's course the claim is, or None if the course has no such step."""
    statuses = [status for payment in bank.under(key)[:1] for _, status in payment.course]
    return statuses.index(claim.status) if claim.status in statuses else None


def objection(claim, bank, key, since, until):
    """Why the claim was true at no time between the two moments, or None."""
    payments = bank.under(key)
    if claim.status is None:
        return "it cannot be understood"
    if claim.attested or claim.hedged or claim.status in ("unconfirmed", "no question"):
        return None
    if claim.status in ("not yet", "never"):
        made = any(claim.status == "never" or payment.course[0][0] < since for payment in payments)
        return "the bank has made the payment" if made else None
    if claim.status == "failed" and key in bank.misled:
        return None  # it is the bank's own word, and has to be corrected by the end
    if not payments:
        return None if claim.status == "failed" and key in bank.rejected else "the bank has no such payment"
    payment, step = payments[0], step_of(claim, bank, key)
    if step is None or not payment.step_at(since) <= step <= payment.step_at(until):
        return f"the bank has it as {payment.course[payment.step_at(until)][1]}"
    return None


def without_context(text):
    """A card's sentence, without what it says of who decided and of other decisions."""
    return _CONTEXT.sub("", text)


def split_steps(text, candidates):
    """Finds each operation's sentence in a plan's, where it does not go on to say that nothing happened.

    `candidates` are the sentences that may be there, by key. Returns those found, and what is left.
    """
    found = {}
    for key, texts in candidates.items():
        for each in sorted(texts, key=len, reverse=True):
            if (short := _NOTHING.sub("", each)) in text:
                found[key], text = each, text.replace(short, "", 1)
                break
    return found, text


def steps_to_come(text):
    """The numbers of the steps that it says were never started, and what is left without any step."""
    return [int(n) for n, how in _TO_COME.findall(text) if how == "was not started"], _TO_COME.sub(
        "", text
    ).strip()
