"""However short or odd a text is, it comes back as it was written."""

import io
import itertools
import tracemalloc

import pytest

from ledger.model.decoding import decode_text
from worker.importing.files import choose_encoding
from worker.oncall.keys import read_keys

WORDS = [
    *["x", "é", "ÉÉ", "café", "€5", "£", "½°", "Šž", "naïve", "Müller", "Ærø", "ß", "“so” – on…", "Ã x"],
    *["返金", "上", "возврат", "שלום", "✓", "😊", "😊😊😊", "한국어" * 30],
    *["a\xa0", "a\x1a", "a\x1b[0m", "+AGE-", "~{ab~}", '<meta charset="windows-1252">é'],
]
LAYOUTS = [
    "k{}",
    "BMW {}",
    "key,action,state\nk1,stripe.refund,{}",
    "key;state\r\n" + "k;{0}\r\n" * 20,
    '{{"key":"{}"}}',
    '# {}\ntick = "3s"',
    ",,,,\n{}\nkey,state",
]
MARKED = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]
UNMARKED = ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


def samples(encoding):
    layouts = [*LAYOUTS, "{}"] if encoding in MARKED else LAYOUTS[1:]
    for layout, word, end in itertools.product(layouts, WORDS, ["", "\n", "\r\n", " \r\n"]):
        text = layout.format(word) + end
        if (raw := text.encode(encoding, "ignore")).decode(encoding) == text:
            yield raw, text


@pytest.mark.parametrize("encoding", MARKED + UNMARKED)
def test_a_small_file_is_read_as_it_was_written(encoding):
    for raw, text in samples(encoding):
        assert decode_text(raw) == decode_text(raw, "latin-1") == text
        assert raw.decode(choose_encoding(io.BytesIO(raw))) == text


def test_an_empty_file_is_empty_text():
    assert [decode_text("".encode(encoding)) for encoding in MARKED] == [""] * len(MARKED)


def test_what_is_no_known_text_is_refused_unless_only_its_keys_matter():
    raw = "key,summary\nk1,reçu".encode("mac-roman")
    with pytest.raises(UnicodeError):
        decode_text(raw)
    assert read_keys(raw) == {"k1": None}


@pytest.mark.parametrize("encoding", [*MARKED, *UNMARKED])
@pytest.mark.parametrize("shift", range(4))
def test_one_accent_far_into_an_import_is_found_in_flat_memory(encoding, shift):
    file = io.BytesIO(("k" * (2**21 + shift) + "€\n").encode(encoding))
    tracemalloc.start()
    try:
        assert choose_encoding(file) == encoding
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()
