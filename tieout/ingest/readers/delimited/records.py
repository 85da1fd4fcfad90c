"""Delimited text cut into fields.

The csv module takes an unclosed quote for a field that runs to the next quote, and drops the
spaces that indent a label if it is to allow any before a quote.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tieout.ingest.readers import UnreadableError


class Record(NamedTuple):
    line: int
    fields: list[str]


def records(text: str, delimiter: str) -> Iterator[Record]:
    line, position = 1, 0
    while position < len(text):
        end = text.find("\n", position)
        end = len(text) if end < 0 else end
        if '"' in (plain := text[position:end]):
            fields, end = _quoted_fields(text, position, delimiter, line)
        else:
            fields = plain.split(delimiter)
        yield Record(line, fields)
        line += text.count("\n", position, end) + 1
        position = end + 1


def _quoted_fields(text: str, start: int, delimiter: str, line: int) -> tuple[list[str], int]:
    """The fields of the record at `start`, and where it ends."""
    stop = re.escape(delimiter) + r"\n"
    quoted = re.compile(rf' *"((?:[^"]++|"")*+)" *(?![^{stop}])')
    # A quote inside a field, or around its first word, is only text: "Other" income.
    bare = re.compile(rf'(?:="[^"\n]*"| *"[^"{stop}]*"|(?! *"))[^{stop}]*')
    # Some programs put a backslash before a quote, or nothing, where they should double it.
    escaped = re.compile(rf' *"((?:[^"\\\n]++|\\.|"[^"{stop}]+"(?! *[{stop}]))*+)" *(?![^{stop}])')
    fields, position = [], start
    while True:
        if match := quoted.match(text, position):
            fields.append(match[1].replace('""', '"'))
        elif match := escaped.match(text, position):
            fields.append(match[1].replace('\\"', '"'))
        elif match := bare.match(text, position):
            fields.append(match[0])
        else:
            line += text.count("\n", start, position)
            raise UnreadableError(
                f"the quote that opens field {len(fields) + 1} on line {line} is never closed; "
                "close it or, if the file was cut off, copy it again"
            )
        if not text.startswith(delimiter, match.end()):
            return fields, match.end()
        position = match.end() + 1
