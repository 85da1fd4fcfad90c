"""Draw what lies outside the text frame: the cover and the running footer."""

from itertools import pairwise

from blocks import Cover, Document
from pdf_theme import BOLD, GREY, MARGIN, REGULAR, Theme
from reportlab.lib.colors import white
from reportlab.pdfgen.canvas import Canvas

ARM_JOINTS = ((470, 150), (505, 290), (400, 385), (305, 335))


def draw_page(canvas: Canvas, document: Document, theme: Theme) -> None:
    canvas.saveState()
    if document.cover and canvas.getPageNumber() == 1:
        _draw_cover(canvas, document, document.cover, theme)
    else:
        _draw_footer(canvas, document, theme)
    canvas.restoreState()


def _draw_cover(canvas: Canvas, document: Document, cover: Cover, theme: Theme) -> None:
    width, height = theme.page
    canvas.setFillColor(theme.brand)
    canvas.rect(0, 110, width, height - 110, stroke=0, fill=1)
    _draw_robot_arm(canvas, theme)
    for text, font, size, colour, y in (
        (document.issuer, BOLD, 38, white, 640),
        (document.title, REGULAR, 26, theme.accent, 596),
        (cover.period, REGULAR, 13, white, 564),
        (cover.tagline, "Times-Italic", 18, white, 150),
        (cover.notice, REGULAR, 10, GREY, 56),
    ):
        canvas.setFont(font, size)
        canvas.setFillColor(colour)
        canvas.drawString(MARGIN, y, text)


def _draw_robot_arm(canvas: Canvas, theme: Theme) -> None:
    canvas.setStrokeColor(theme.accent)
    canvas.setFillColor(theme.accent)
    canvas.rect(415, 110, 110, 24, stroke=0, fill=1)
    canvas.setLineCap(1)
    for thickness, (start, end) in zip((44, 34, 24), pairwise(ARM_JOINTS), strict=True):
        canvas.setLineWidth(thickness)
        canvas.line(*start, *end)
    x, y = ARM_JOINTS[-1]
    canvas.setLineWidth(8)
    canvas.arc(x - 28, y - 68, x + 28, y - 12, -35, 250)
    canvas.setFillColor(white)
    canvas.rect(x - 15, y - 72, 30, 30, stroke=0, fill=1)
    canvas.setFillColor(theme.brand)
    for radius, joint in zip((11, 10, 8, 5), ARM_JOINTS, strict=True):
        canvas.circle(*joint, radius, stroke=0, fill=1)


def _draw_footer(canvas: Canvas, document: Document, theme: Theme) -> None:
    width, height = theme.page
    canvas.setFillColor(theme.brand)
    canvas.rect(0, height - 14, width, 14, stroke=0, fill=1)
    canvas.setStrokeColor(theme.accent)
    canvas.line(MARGIN, 48, width - MARGIN, 48)
    canvas.setFont(REGULAR, 8)
    canvas.setFillColor(GREY)
    canvas.drawString(MARGIN, 35, f"{document.issuer}  |  {document.title}")
    canvas.drawRightString(width - MARGIN, 35, str(canvas.getPageNumber()))
