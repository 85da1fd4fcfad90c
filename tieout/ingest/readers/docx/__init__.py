"""Word documents. Page headers, footers and comments are left out, and tracked changes accepted."""

import zipfile
from collections.abc import Iterator

from tieout.ingest.readers import Reading, UnreadableError
from tieout.ingest.readers.docx.backdrop import Backdrop, has_artwork
from tieout.ingest.readers.docx.body import BodyReader
from tieout.ingest.readers.docx.notes import Notes
from tieout.ingest.readers.docx.numbering import Numbering
from tieout.ingest.readers.docx.pages import Pages
from tieout.ingest.readers.docx.styles import Styles
from tieout.ingest.readers.flow import flow_blocks
from tieout.ingest.readers.flow.unseen import ALL_STRUCK, hidden_warning
from tieout.ingest.readers.office_xml import Element
from tieout.ingest.readers.package import (
    check_parts,
    elements,
    open_package,
    relations,
    wrong_format,
)

_FORMAT = "a Word document"


class DocxReader:
    version = "docx/4"

    def read(self, content: bytes) -> Reading:
        package = open_package(content, _FORMAT)
        mains = (r.part for r in relations(package).values() if r.kind == "officeDocument")
        main = next(mains, "")
        check_parts(package)
        for body in elements(package, main, "body") if main else ():
            return _reading(package, main, body)
        raise wrong_format(content, _FORMAT)


def _reading(package: zipfile.ZipFile, main: str, body: Element) -> Reading:
    related = {relation.kind: relation.part for relation in relations(package, main).values()}

    def parts(kind: str, *names: str) -> Iterator[Element]:
        if kind in related:
            yield from elements(package, related[kind], *names)

    styles = Styles(parts("styles", "docDefaults", "style"))
    numbering = Numbering(parts("numbering", "abstractNum", "num"))
    notes = Notes(note for kind in ("footnote", "endnote") for note in parts(f"{kind}s", kind))
    edges = (r.part for r in relations(package, main).values() if r.kind in ("header", "footer"))
    drawings = (drawing for part in edges for drawing in elements(package, part, "anchor"))
    backdrop = Backdrop(body, styles, has_artwork=has_artwork(drawings))
    reader = BodyReader(body, styles, numbering, notes, backdrop)
    blocks = flow_blocks(list(reader.items()), reader.pages.last)
    embedded = sum(1 for _ in body.iter("{*}OLEObject", "{*}altChunk"))
    if blocks:
        losses = (*reader.losses.warnings(), *hidden_warning(blocks))
        return Reading(reader.pages.last, blocks, (*_warnings(embedded, reader.pages), *losses))
    if reader.losses.first_struck_page:
        raise UnreadableError(ALL_STRUCK)
    if embedded or next(body.iter("{*}drawing", "{*}pict"), None) is not None:
        raise UnreadableError("it holds only pictures or embedded files; save it as a PDF")
    raise UnreadableError("the file is empty: it holds no text")


def _warnings(embedded: int, pages: Pages) -> Iterator[str]:
    if embedded:
        yield (
            f"embedded files, such as workbooks, are not read, and it has {embedded:,}; "
            "save it as a PDF to include them"
        )
    if pages.estimated_from and pages.estimated_from <= pages.last:
        yield (
            f"page numbers from {pages.estimated_from:,} on are estimates, as the file does not "
            "record where those pages end; save it as a PDF for exact ones"
        )
