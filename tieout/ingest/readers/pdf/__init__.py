"""PDF: words from PDFium or from OCR, and our own lines, tables and headings."""

from tieout.ingest.readers import Reading
from tieout.ingest.readers.pdf.attachments import attachment_warnings, refuse_placeholder
from tieout.ingest.readers.pdf.file import PdfFile
from tieout.ingest.readers.pdf.pages import read_pages, reading_of


class PdfReader:
    version = "pdf/4"

    def read(self, content: bytes) -> Reading:
        with PdfFile(content) as file:
            refuse_placeholder(file)
            return reading_of(list(read_pages(file)), attachment_warnings(file))
