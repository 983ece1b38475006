"""Spoils a valid input, as a seed decides."""

import json
import re

RAW = "\0raw:"  # a JSON string that starts with this is written out as it is
NASTY_JSON = [
    *(None, True, False, 0, -1, 1.5, 2**31, 2**63, 10**400, -(10**30), "", " ", "x", "0", "٣", "²"),
    *("a\0b", "\ud800", "é" * 3000, [], {}, [None], [[]], [{}], {"": None}, {"id": []}),
    *(RAW + text for text in ("NaN", "-Infinity", "1e999", "9" * 5000, "[" * 200 + "]" * 200, "[" * 5000)),
]
NASTY_TEXT = [
    *"\0\ud800\udcff\ufeff\u202e\u0301\u2028\x85\x1c\r\n\t İſß²٣½①😀\"'`\\{}[]()<>,;|:=.-+/$%#&*?",
    *(
        "9" * 30,
        "9" * 5000,
        "0",
        "00",
        "-1",
        "1e999",
        "1E+99",
        "1E-99",
        "NaN",
        "null",
        "inf",
        "${",
        "[" * 5000,
    ),
    *("0001-01-01", "9999-12-31", "31 Feb", "24:00", "+99:99", "-23:59", "&#xd800;", "\\ud800", "\\u0000"),
]


def dumps(value):
    def unwrap(found):
        return json.loads(found[0]).removeprefix(RAW)

    return re.sub(r'"\\u0000raw:[^"]*"', unwrap, json.dumps(value))


def places(value, path=()):
    """The path to every part of a JSON value."""
    yield path
    if isinstance(value, dict | list):
        for step in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[step], (*path, step))


def at(value, path):
    return at(value[path[0]], path[1:]) if path else value


def put(value, path, new):
    if not path:
        return new
    copy = value.copy()
    copy[path[0]] = put(value[path[0]], path[1:], new)
    return copy


def mutate_text(text, random, others=()):
    for _ in range(random.randint(1, 4)):
        edges = [found.start() for found in re.finditer(r"\b|$", text[:2000])]
        start = random.choice(edges) if random.random() < 0.7 else random.randint(0, len(text))
        end = start + random.choice((0, 0, 1, 2, 4, 20))
        donor = random.choice([text, *others])
        cut = random.randint(0, len(donor))
        pieces = ("", text[start:end] * random.randint(2, 40), donor[cut : cut + random.randint(1, 30)])
        piece = random.choice(random.choice((pieces, NASTY_TEXT)))
        text = text[:start] + piece + text[end:]
    return text


def mutate_json(value, random):
    for _ in range(random.randint(1, 2)):
        path = random.choice(list(places(value)))
        old, new = at(value, path), random.choice(NASTY_JSON)
        if random.random() < 0.4:
            if isinstance(old, str) and not old.startswith(RAW):
                new = mutate_text(old, random)
            elif isinstance(old, dict):
                new = {name: item for name, item in old.items() if random.random() < 0.8}
            elif isinstance(old, list):
                new = old * 2
        value = put(value, path, new)
    return value


def mutate(sample, random, samples):
    """A text gives a text. Anything else gives its JSON, mostly well-formed."""
    if isinstance(sample, str):
        return mutate_text(sample, random, [each for each in samples if isinstance(each, str)])
    return (
        dumps(mutate_json(sample, random)) if random.random() < 0.85 else mutate_text(dumps(sample), random)
    )
