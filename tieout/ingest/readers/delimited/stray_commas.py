"""Commas that were typed without quotes, and so push a row's figures under the wrong headers."""

import re
from collections.abc import Iterable, Iterator

from tieout.ingest.readers import UnreadableError
from tieout.ingest.readers.delimited.records import Record

_AMOUNT = re.compile(r"[-($€£ ]*(?!(?:19|20)\d\d$)\d[\d.]*\)?%? *")
_CUT_FIGURE = re.compile(r"(?<![^,])[-($€£ ]*\d{1,3},(?:\d{3}(?:\.\d+)?\)?|\d\d)(?![^,])")


def without_stray_commas(rows: Iterable[Record]) -> Iterator[Record]:
    """Of the rows that outgrow their header, mends those that it can and refuses the doubtful."""
    width = 0
    for record in rows:
        fields = record.fields
        if not any(fields):
            width = 0
        elif len(fields) > width and not any(map(_AMOUNT.fullmatch, fields)):
            is_title = len(fields) == 2 and fields[1].startswith(" ")  # Halden, Inc.
            width = 0 if is_title else len(fields)
        elif 1 < width < len(fields) and any(map(_AMOUNT.fullmatch, fields[width:])):
            record = _mended(record, width)
        yield record


def _mended(record: Record, width: int) -> Record:
    fields = record.fields
    # "Selling, general and administrative": only a comma in text has a space after it.
    joined = fields[:1]
    for field in fields[1:]:
        if re.match(r" +[^\W\d]", field):
            joined[-1] += f",{field}"
        else:
            joined.append(field)
    if len(joined) == width:
        return record._replace(fields=joined)
    if cut := _CUT_FIGURE.search(",".join(field.replace(",", "'") for field in fields)):
        doubt = f"if {cut[0].strip()} is one figure"
    elif len(fields) > 2 and re.match(r" *[^\W\d]", fields[1]) and width > 2 and fields[0]:
        doubt = "if a text holds a comma"
    else:
        return record
    raise UnreadableError(
        f"line {record.line} has {len(fields)} fields where the header has {width}; "
        f"{doubt}, put it in double quotes, or else give each column a header"
    )
