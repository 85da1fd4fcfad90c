"""Excel workbooks. Each sheet is a page, and each cell keeps the number that the file stores."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.domain.document import Heading, Paragraph
from tieout.ingest import limits
from tieout.ingest.readers import Declared, RawBlock, Reading, UnreadableError
from tieout.ingest.readers.progress import report_progress
from tieout.ingest.readers.sheet import sheet_blocks
from tieout.ingest.readers.size import check_size
from tieout.ingest.readers.xlsx import edgar
from tieout.ingest.readers.xlsx.workbook import Workbook
from tieout.ingest.readers.xlsx.worksheet import NOT_CALCULATED, Worksheet
from tieout.ingest.tables.entries import Entry
from tieout.ingest.tables.grid import Grid
from tieout.ingest.tables.matrix.pieces import names_units
from tieout.text.clean import tidy
from tieout.text.units import read_units

_DEFAULT_NAME = re.compile(
    r"(?:sheet|table|tabelle|feuil|hoja|foglio|blad|planilha|ark) ?\d*", re.I
)
_ROWS_A_REPORT = 5000
_NAMED_CELLS = 10


class XlsxReader:
    version = "xlsx/2"

    def read(self, content: bytes) -> Reading:
        workbook = Workbook(content)
        sheets = _read_sheets(workbook)
        is_filing = edgar.is_from_edgar(sheets)
        blocks: list[RawBlock] = []
        for page, sheet in enumerate(sheets, start=1):
            if is_filing and edgar.is_report(sheet):
                blocks += edgar.report_blocks(page, sheet)
            elif sheet.entries:
                entries = _under_stated_scale(list(sheet.entries.values()))
                blocks += _named(page, tidy(sheet.tab.name), sheet_blocks(page, entries))
            blocks += (Paragraph(page, text) for text in workbook.text_boxes(sheet.tab) if text)
            report_progress(page, len(sheets))
        if not blocks:
            raise UnreadableError("the workbook is empty: no cell holds anything")
        declared = edgar.declared_on(sheets[0]) if is_filing else Declared()
        faults = [fault for sheet in sheets for fault in sheet.faults]
        return Reading(len(sheets), blocks, tuple(_warnings(faults)), declared)


def _read_sheets(workbook: Workbook) -> list[Worksheet]:
    if (count := len(workbook.tabs)) > limits.PAGES:
        raise UnreadableError(f"it has {count:,} sheets, and the limit is {limits.PAGES:,}")
    sheets = [Worksheet(workbook, tab) for tab in workbook.tabs]
    earlier = 0
    for sheet in sheets:
        for row, cells in enumerate(sheet.read()):
            check_size(cells=earlier + cells)
            if row % _ROWS_A_REPORT == 0:
                report_progress(0, count)
        earlier += len(sheet.entries)
    return sheets


def _under_stated_scale(entries: list[Entry]) -> Iterator[Entry]:
    """Where "in millions" heads figures that a format divides by 1,000, thousands are stored."""
    texts = (entry.text for entry in entries if not entry.stored and names_units(entry.text))
    least = min(filter(None, (read_units(text).scale for text in texts)), default=1)
    for entry in entries:
        figure = entry.stored
        if (
            figure
            and figure.scale
            and figure.scale < least
            and not re.search(r"[^\W\d]", entry.text)
        ):
            entry = replace(entry, stored=replace(figure, scale=None))
        yield entry


def _named(page: int, name: str, blocks: list[RawBlock]) -> list[RawBlock]:
    """A sheet's name heads it, unless it says nothing that the sheet's titles do not."""
    titles = []
    for block in blocks:
        if isinstance(block, Grid):
            break
        titles += _stems(block.text) if isinstance(block, Heading) else []
    if name and not _DEFAULT_NAME.fullmatch(name) and not set(_stems(name)) <= set(titles):
        return [Heading(page, name, 1), *blocks]
    if blocks and isinstance(blocks[0], Heading):
        return [replace(blocks[0], level=1), *blocks[1:]]
    return blocks


def _stems(text: str) -> list[str]:
    return [word[:4] for word in re.findall(r"\w+", text.lower())]


def _warnings(faults: Sequence[Entry]) -> Iterator[str]:
    if unsaved := [str(fault.address) for fault in faults if fault.text == NOT_CALCULATED]:
        yield (
            f"no value was saved for the formula in {_listed(unsaved)}; "
            "open the workbook in Excel and save it again"
        )
    if errors := [f"{f.address} ({f.text})" for f in faults if f.text != NOT_CALCULATED]:
        yield f"there is an error in place of a value in {_listed(errors)}"


def _listed(cells: list[str]) -> str:
    more = f" and {len(cells) - _NAMED_CELLS:,} more cells" if len(cells) > _NAMED_CELLS else ""
    return ", ".join(cells[:_NAMED_CELLS]) + more
