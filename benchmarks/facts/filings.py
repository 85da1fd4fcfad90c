"""Inline XBRL filings read without their tags, each figure beside what its filer's tag says.

A filing is read as HTML, or printed to PDF by Chromium. Four of the companies are held out.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import gettempdir

from lxml import etree, html

from benchmarks.cells.printing import LINK, link_places, print_to_pdf
from tieout.domain.document import Cell, Document, Table
from tieout.domain.tag import Tag
from tieout.ingest.assemble import assemble
from tieout.ingest.readers import Reading, reader_for

HELD_OUT = ("aeon", "googl", "nke", "orcl")
_SERIAL = "@"


@dataclass(frozen=True)
class Figure:
    """A tagged figure of a table. `truth` is its cell as read with the tags, and `cell` without."""

    tag: Tag
    truth: Cell
    cell: Cell | None
    table: Table | None


@dataclass(frozen=True)
class Filing:
    """`reading` and `document` are without the tags, and `tagged` is with them."""

    name: str
    reading: Reading
    document: Document
    tagged: Document
    figures: list[Figure]


def arguments(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder that holds tagged/filings")
    parser.add_argument("--held-out", action="store_true", help="measure; else the tuning part")
    parser.add_argument("--pdf", action="store_true", help="as printed to PDF; else as HTML")
    parser.add_argument("--only", default="", help="the start of a file's name")
    parser.add_argument("--failures", action="store_true", help="list those of the tuning part")
    parser.add_argument("--keep", type=Path, default=Path(gettempdir(), "tieout-printed"))
    return parser


def filings(given: argparse.Namespace) -> Iterator[Filing]:
    if given.held_out and given.failures:
        raise SystemExit("the failures of the held-out companies stay unread")
    for path in sorted((given.data / "tagged" / "filings").glob(f"{given.only}*")):
        if (path.name.partition("-")[0] in HELD_OUT) == given.held_out:
            yield _filing(path, given.keep if given.pdf else None)


def _filing(path: Path, pdf_folder: Path | None) -> Filing:
    page = _page(path)
    for serial, element in enumerate(page.iter("ix:nonfraction")):
        element.set("name", f"{element.get('name')}{_SERIAL}{serial}")
    tagged = assemble("filing.html", read(".html", html.tostring(page)))
    if pdf_folder:
        pdf = printed(path, pdf_folder)
        reading = read(".pdf", pdf.read_bytes())
    else:
        reading = read(".html", html.tostring(_without_tags(_page(path))))
    document = assemble("filing", reading)
    truths = [cell for table in tagged.tables for cell in table.cells if cell.xbrl]
    found = _by_place(document, truths, pdf) if pdf_folder else _by_order(document, tagged)
    figures = [Figure(_bare(c.xbrl), c, *found.get(c.xbrl.concept, (None, None))) for c in truths]
    return Filing(path.stem, reading, document, tagged, figures)


def read(suffix: str, content: bytes) -> Reading:
    return reader_for(suffix).read(content)


def printed(path: Path, folder: Path) -> Path:
    """Each tagged figure is made a link first, so that the PDF says where it came to lie."""
    folder.mkdir(exist_ok=True)
    if not (pdf := folder / f"{path.stem}.pdf").exists():
        page = _page(path)
        for serial, element in enumerate(list(page.iter("ix:nonfraction"))):
            element.tag = "a"
            element.attrib.update({"href": f"{LINK}{serial}", "style": "all: unset"})
        print_to_pdf(_without_tags(page), pdf.with_suffix(".part"))
        pdf.with_suffix(".part").rename(pdf)
    return pdf


def _page(path: Path) -> html.HtmlElement:
    return html.document_fromstring(path.read_bytes(), html.HTMLParser(encoding="utf-8"))


def _without_tags(page: html.HtmlElement) -> html.HtmlElement:
    etree.strip_elements(page, "ix:header", with_tail=False)
    etree.strip_tags(page, *{e.tag for e in page.iter("*") if e.tag.startswith("ix:")})
    return page


def _bare(tag: Tag) -> Tag:
    return replace(tag, concept=tag.concept.partition(_SERIAL)[0])


def _by_order(document: Document, tagged: Document) -> dict[str, tuple[Cell, Table]]:
    """By numbered concept: the cell that has the same text and place in the order of its page."""

    def keyed(of: Document) -> dict[tuple[object, ...], tuple[Cell, Table]]:
        counts: Counter[object] = Counter()
        cells = {}
        for table in of.tables:
            for cell in table.cells:
                counts[key := (cell.page, cell.text)] += 1
                cells[key, counts[key]] = cell, table
        return cells

    plain = keyed(document)
    with_tags = ((key, cell.xbrl) for key, (cell, _) in keyed(tagged).items())
    return {tag.concept: plain[key] for key, tag in with_tags if tag and key in plain}


def _by_place(document: Document, truths: list[Cell], pdf: Path) -> dict[str, tuple[Cell, Table]]:
    """By numbered concept: the cell whose box holds the figure's link."""
    places, on_page = link_places(pdf), defaultdict(list)
    for table in document.tables:
        for cell in table.cells:
            on_page[cell.page].append((cell, table))
    found = {}
    for truth in truths:
        page, (x, y) = places.get(int(truth.xbrl.concept.rpartition(_SERIAL)[2]), (0, (0, 0)))
        for cell, table in on_page[page]:
            if (box := cell.bbox) and box.left <= x <= box.right and box.top <= y <= box.bottom:
                found[truth.xbrl.concept] = cell, table
    return found
