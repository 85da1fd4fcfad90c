"""Workbooks of any format. Each sheet is a page, and each cell keeps the number that is stored."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.domain.document import Heading, Paragraph
from tieout.ingest import limits
from tieout.ingest.readers import Declared, RawBlock, Reading, UnreadableError
from tieout.ingest.readers.progress import report_progress
from tieout.ingest.readers.sheet import sheet_blocks
from tieout.ingest.readers.workbook import edgar
from tieout.ingest.readers.workbook.hidden import all_hidden, as_items, with_hidden
from tieout.ingest.readers.workbook.worksheet import NOT_CALCULATED, Worksheet
from tieout.ingest.tables.entries import Entry
from tieout.ingest.tables.grid import Grid
from tieout.ingest.tables.matrix.pieces import names_units
from tieout.text.clean import tidy
from tieout.text.units import read_units

_DEFAULT_NAME = re.compile(
    r"(?:sheet|table|tabelle|feuil|hoja|foglio|blad|planilha|ark) ?\d*", re.I
)
_NAMED_CELLS = 10


def check_sheet_count(count: int) -> None:
    if count > limits.PAGES:
        raise UnreadableError(f"it has {count:,} sheets, and the limit is {limits.PAGES:,}")


def workbook_reading(sheets: Sequence[Worksheet]) -> Reading:
    """What a person sees is laid out as if nothing else were there. The rest is marked hidden."""
    views = [sheet.entries() for sheet in sheets]
    is_filing = edgar.is_from_edgar(entry for shown, _ in views for entry in shown)
    blocks: list[RawBlock] = []
    for page, (sheet, (shown, everything)) in enumerate(zip(sheets, views, strict=True), start=1):
        own = _blocks(page, sheet, shown, is_filing)
        own = as_items(own, sheet.labels_without_figures())
        if len(shown) < len(everything):
            whole = _blocks(page, sheet, everything, is_filing)
            own = with_hidden(page, own, whole, everything) if shown else all_hidden(whole)
        blocks += (*own, *(Paragraph(page, text, marks=marks) for text, marks in sheet.asides))
        report_progress(page, len(sheets))
    if not blocks:
        is_struck = any(sheet.struck for sheet in sheets)
        cause = "all its text is struck out" if is_struck else "no cell holds anything"
        raise UnreadableError(f"the workbook is empty: {cause}")
    declared = edgar.declared_on(views[0][0]) if is_filing else Declared()
    return Reading(len(sheets), blocks, tuple(_warnings(sheets)), declared)


def _blocks(page: int, sheet: Worksheet, entries: list[Entry], is_filing: bool) -> list[RawBlock]:
    if not entries:
        return []
    if is_filing and edgar.is_report(entries):
        return list(edgar.report_blocks(page, entries, sheet.bold))
    return _named(page, tidy(sheet.name), sheet_blocks(page, _under_stated_scale(entries)))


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


def _warnings(sheets: Sequence[Worksheet]) -> Iterator[str]:
    if struck := list(dict.fromkeys(place for sheet in sheets for place in sheet.struck)):
        yield f"text that is struck out was left out, in {_listed(struck)}"
    faults = [fault for sheet in sheets for fault in sheet.faults]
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
