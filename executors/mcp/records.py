"""Finds the marker in one answer to a lookup. Pure.

A search may repeat its query, so the marker counts only in a record. An answer proves absence only if it is
understood to its end.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ledger.actions import Json
from ledger.actions.tools import texts_in

from .answers import as_data, is_error, reference_in, result_of, texts_of, why_no_outcome
from .places import MISSING, value_at
from .recipes import Lookup

_QUERY = re.compile(
    r"q|jql|sql|(.*_?)(query|search|filter|keyword|term|request)s?(_?(text|string|term|url))?"
)
_REMARKS = ("errors", "warnings", "messages", "notes", "hints", "suggestions")
_NOTHING = re.compile(
    r"\b(?:no|0|zero) (?:\w+ ){0,2}(?:results?|match(?:es)?|hits?|records?|found|matching|matched)\b"
    r"|\b(?:nothing (?:was )?(?:found|match\w*)|found (?:nothing|0|no)\b)",
    re.IGNORECASE,
)
_FAULT = re.compile(r"error|fail|time[d ]*out|unavailable|denied|rate limit|try again", re.IGNORECASE)
_CUT = re.compile(r"truncated|next page|more (?:results|available)|\d+ more\b|cursor", re.IGNORECASE)
_MORE = re.compile(
    r"has(more|next)\w*|more|(is)?truncated|incomplete\w*|next(page|cursor|link|url|offset|token)*"
)
_ERRORS = ("error", "errors", "errormessage", "errormessages", "errorcode", "iserror", "timedout")
_BAD_STATUS = re.compile(r"[45]\d\d|error|failed|failure")
_TOTALS = ("total", "totalcount", "totalresults", "totalsize", "count")
_LIMITS = ("limit", "perpage", "pagesize", "maxcount", "maxresults", "first")
_SHORTEST_BESIDE = 4
_CONTEXT = 40  # letters and digits before the marker, by which a write's text is told from a query


@dataclass
class Page:
    references: list[str | None] = field(default_factory=list)  # one for each record that holds the marker
    doubt: str | None = None  # why it proves no absence
    more: bool = False
    cursor: Any = None
    records: int = 0


@dataclass(frozen=True)
class Reader:
    lookup: Lookup
    marker: str
    asked: Json = field(repr=False)  # the lookup's arguments
    written: list[str] = field(repr=False)  # the texts that carried the marker
    seen: int = 0  # records on the pages before
    beside: Sequence[str] = field(default=(), repr=False)  # all the texts of the write

    def read(self, response: Json) -> Page:
        if is_error(response) or why_no_outcome(response):
            return Page(doubt="lookup_error")
        # The text and the structured content are two views of the same records.
        views = [[as_data(text) for text in texts_of(response)]]
        if (structured := result_of(response).get("structuredContent")) is not None:
            views.insert(0, [self._unwrapped(structured)])
        pages = [self._read_view(view) for view in views if view] or [Page(doubt="no_records_in_answer")]
        best = max(pages, key=lambda page: (len(page.references), page.doubt != "no_records_in_answer"))
        best.more = any(page.more for page in pages)
        return best

    @property
    def _may_echo(self) -> bool:
        return self._holds(self.asked)

    def _holds(self, value: Any) -> bool:
        return any(self.marker in text for text in texts_in(value))

    def _unwrapped(self, structured: Any) -> Any:
        """The Python SDK puts whatever is no table under `result`."""
        is_wrapped = isinstance(structured, dict) and structured.keys() == {"result"}
        if not is_wrapped or (self.lookup.at or "").partition(".")[0] == "result":
            return structured
        return as_data(inner) if isinstance(inner := structured["result"], str) else inner

    def _read_view(self, documents: list[Any]) -> Page:
        page, data = Page(), [each for each in documents if not isinstance(each, str)]
        prose = "\n".join(each for each in documents if isinstance(each, str))
        for document in data:
            self._read_data(document, page)
        if not data:
            self._read_prose(prose, page)
        elif _FAULT.search(prose) or _CUT.search(prose):
            page.doubt = "lookup_error"
        limits = (v for name, v in self.asked.items() if _plain(name) in _LIMITS and type(v) is int)
        size = self.lookup.page_size or next(limits, None)
        page.more |= bool(size and page.records >= size)
        return page

    def _read_data(self, document: Any, page: Page) -> None:
        records = self._records_in(document)
        around = dict(_fields_around(document)) if records != [document] else {}
        unnamed = [each for each in records or () if not (self._reference(each) or self._is_written_in(each))]
        if any(map(_says_error, unnamed if records == [document] else [document, *unnamed])):
            page.doubt = "lookup_error"
            return
        if records is None:
            page.doubt = "no_records_in_answer"
            return
        page.records += len(records)
        for record in filter(self._holds, records):
            self._read_record(record, page)
        if not self.lookup.at and self._holds([v for n, v in around.items() if not self._is_echo(n, v)]):
            page.doubt = "marker_outside_records"
        totals = (v for name, v in around.items() if name in _TOTALS and type(v) is int)
        page.more |= any(value and _MORE.fullmatch(name) for name, value in around.items())
        page.more |= around.get("islast") is False or max(totals, default=0) > self.seen + len(records)
        if self.lookup.cursor:
            page.cursor = None if (cursor := value_at(document, self.lookup.cursor)) is MISSING else cursor

    def _records_in(self, document: Any) -> list[Any] | None:
        if self.lookup.at:
            found = value_at(document, self.lookup.at)
            # Go writes an empty list as null.
            return [found] if isinstance(found, dict) else [] if found is None else _if_list(found)
        if not isinstance(document, dict):
            return _if_list(document)
        lists = [v for name, v in document.items() if isinstance(v, list) and name not in _REMARKS]
        # Beside a list, the id may be the search's own.
        named = self.lookup.reference and self._reference(document) and not (self._may_echo and lists)
        members = [each for found in lists for each in found if isinstance(each, dict)]
        if named or (self._holds(document) and not (self._may_echo or self._holds(members))):
            return [document]
        if self._is_written_in(list(dict(_fields_around(document)).values())):
            return [document]
        return members if members or [] in lists else None

    def _read_record(self, record: Any, page: Page) -> None:
        reference = self._reference(record)
        if self._may_echo and not self._is_written_in(record):
            if isinstance(record, dict):
                record = {name: v for name, v in record.items() if not self._is_echo(_plain(name), v)}
                if not self._holds(record):
                    return
            # A bare remark, such as {"message": "Searched for tu12"}, is no record.
            if not (reference or (self.lookup.at and not self.lookup.reference and isinstance(record, dict))):
                page.doubt = "marker_outside_records"
                return
        page.references.append(reference)

    def _read_prose(self, text: str, page: Page) -> None:
        lookup = self.lookup
        starts = [m.start() for m in re.finditer(lookup.record_pattern or "(?!)", text, re.MULTILINE)]
        records = [text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=False)]
        page.records, page.more = len(records), bool(_CUT.search(text[-200:]))
        if lookup.empty_pattern:
            is_empty = bool(re.search(lookup.empty_pattern, text))
        else:
            is_empty = bool(_NOTHING.search(text[:200]) and not (lookup.at or _FAULT.search(text)))
        for record in filter(self._holds, records if lookup.record_pattern else [text]):
            if not self._may_echo or self._is_written_in(record):
                page.references.append(reference_in(record, None, lookup.reference_pattern))
            elif not is_empty:
                page.doubt = "marker_outside_records"
        if not (starts or is_empty or page.references):
            page.doubt = "no_records_in_answer"

    def _is_written_in(self, value: Any) -> bool:
        """Whether the marker follows the words that it followed in the write. No query held those."""
        if not (said := [_plain(text) for text in texts_in(value) if self.marker in text]):
            return False
        before = [_plain(text.rpartition(self.marker)[0])[-_CONTEXT:] for text in self.written]
        if not any(before):  # it stood alone, so in a record it follows another argument, such as the title
            before = [_plain(text)[-_CONTEXT:] for text in self.beside if len(text) >= _SHORTEST_BESIDE]
        asked = _plain("".join(texts_in(self.asked)))
        tails = [words + self.marker for words in before if words and words + self.marker not in asked]
        return any(tail in text for tail in tails for text in said)

    def _is_echo(self, name: str, value: Any) -> bool:
        return bool(_QUERY.fullmatch(name) or (isinstance(value, str) and _NOTHING.search(value)))

    def _reference(self, record: Any) -> str | None:
        if self.lookup.reference or self.lookup.reference_pattern:
            return reference_in(record, self.lookup.reference, self.lookup.reference_pattern)
        return next(
            filter(None, (reference_in(record, name, None) for name in ("number", "key", "id"))), None
        )


def _if_list(value: Any) -> list[Any] | None:
    return value if isinstance(value, list) else None


def _says_error(value: Any) -> bool:
    fields = {_plain(name): each for name, each in value.items()} if isinstance(value, dict) else {}
    status = str(fields.get("status", fields.get("statuscode")))
    lowered = fields.get("ok") is False or fields.get("success") is False
    return lowered or any(map(fields.get, _ERRORS)) or bool(_BAD_STATUS.fullmatch(status))


def _fields_around(document: Any, depth: int = 4) -> list[tuple[str, Any]]:
    """What an answer says outside its lists, such as whether there is another page."""
    fields: list[tuple[str, Any]] = []
    for name, value in document.items() if isinstance(document, dict) and depth else ():
        if isinstance(value, dict) and not _QUERY.fullmatch(_plain(name)):
            fields += [(_plain(name), bool(value)), *_fields_around(value, depth - 1)]
        elif not isinstance(value, list) or all(isinstance(each, str) for each in value):
            fields.append((_plain(name), value))
    return fields


def _plain(text: str) -> str:
    """Only its letters and digits, so that spelling and escaped line breaks make no difference."""
    return re.sub(r"\\[nrt]|[\W_]", "", text).lower()
