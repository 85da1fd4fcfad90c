"""Page size, colours and type. The fonts are PDF's built-in ones, so none is embedded."""

from dataclasses import dataclass

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.styles import ParagraphStyle

MARGIN = 66
REGULAR, BOLD = "Helvetica", "Helvetica-Bold"
INK, GREY = HexColor("#1d2530"), HexColor("#66707c")


@dataclass(frozen=True)
class Theme:
    page: tuple[float, float]
    brand: Color
    accent: Color
    tint: Color

    @property
    def text_width(self) -> float:
        return self.page[0] - 2 * MARGIN

    def heading(self, level: int) -> ParagraphStyle:
        size, space_before = {1: (19, 20), 2: (12, 11)}[level]
        return ParagraphStyle(
            f"heading{level}",
            fontName=BOLD,
            fontSize=size,
            leading=size * 1.25,
            textColor=self.brand,
            spaceBefore=space_before,
            spaceAfter=5,
            keepWithNext=True,
        )


REPORT = Theme(LETTER, HexColor("#12304f"), HexColor("#e8862e"), HexColor("#edf2f7"))
SHEET = Theme(A4, HexColor("#17503f"), HexColor("#b8963e"), HexColor("#edf4f0"))

BODY = ParagraphStyle(
    "body",
    fontName="Times-Roman",
    fontSize=11,
    leading=14.6,
    textColor=INK,
    spaceAfter=7,
    allowWidows=0,
)
CAPTION = ParagraphStyle(
    "caption", BODY, fontName="Helvetica-Oblique", fontSize=9, textColor=GREY, keepWithNext=True
)
