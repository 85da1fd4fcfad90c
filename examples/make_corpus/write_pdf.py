"""Set a document as PDF."""

from pathlib import Path
from xml.sax.saxutils import escape

from blocks import Block, Document, Heading, PageBreak, Paragraph, Statement, TextTable
from pdf_pages import draw_page
from pdf_tables import statement_table, text_table
from pdf_theme import BODY, CAPTION, MARGIN, REPORT, SHEET, Theme
from reportlab import platypus


def write_pdf(document: Document, path: Path) -> None:
    theme = REPORT if document.cover else SHEET
    frame = platypus.Frame(
        MARGIN, 56, theme.text_width, theme.page[1] - 106, leftPadding=0, rightPadding=0
    )
    page = platypus.PageTemplate(
        frames=[frame], onPage=lambda canvas, _: draw_page(canvas, document, theme)
    )
    story = [platypus.PageBreak()] if document.cover else []
    story += [_flowable(block, theme) for block in document.blocks]
    platypus.BaseDocTemplate(
        str(path),
        pagesize=theme.page,
        pageTemplates=[page],
        title=f"{document.issuer} {document.title}",
        author=document.issuer,
        subject="A fictional document from the tieout demo corpus",
        invariant=1,  # no timestamps, so the same inputs give the same bytes
    ).build(story)


def _flowable(block: Block, theme: Theme) -> platypus.Flowable:
    match block:
        case Heading(level, text):
            return platypus.Paragraph(escape(text), theme.heading(level))
        case Paragraph(text) if text.startswith("*"):
            return platypus.Paragraph(escape(text.strip("*")), CAPTION)
        case Paragraph(text):
            return platypus.Paragraph(escape(text), BODY)
        case Statement():
            return statement_table(block, theme)
        case TextTable():
            return text_table(block, theme)
        case PageBreak():
            return platypus.PageBreak()
