"""Turns the bytes of a user's file into text: imports, lists of keys, settings and a command's input."""

import codecs
import json

import charset_normalizer

WINDOWS = "cp1252"


def find_encoding(raw: bytes, *others: str) -> str | None:
    """The form of Unicode that the first bytes show, else Windows-1252, else one of `others`.

    The library weighs no chunk of the text, so the first candidate that can read every byte wins. When it
    does weigh them, it takes short files with an accent or two for UTF-16, or for another code page.
    """
    candidates = [json.detect_encoding(raw).removesuffix("-sig"), WINDOWS, *others]
    found = charset_normalizer.from_bytes(
        raw, cp_isolation=candidates, steps=1, chunk_size=0, preemptive_behaviour=False
    ).best()
    if found is None:
        return None
    # The library reports UTF-8's byte order mark apart, and Python has it in the codec's name.
    return "utf-8-sig" if found.bom and found.encoding == "utf_8" else codecs.lookup(found.encoding).name


def decode_text(raw: bytes, *others: str) -> str:
    if not (encoding := find_encoding(raw, *others)):
        raise UnicodeError("It is not UTF-8, UTF-16 or Windows-1252 text.")
    return raw.decode(encoding)
