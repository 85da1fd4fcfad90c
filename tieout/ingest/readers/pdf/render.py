"""A page as pixels, of bounded size."""

import math
from contextlib import closing
from dataclasses import dataclass

import numpy as np
import pypdfium2 as pdfium

from tieout.models.ocr import Pixels

POINTS_AN_INCH = 72
_LETTER_AREA = 612 * 792
_LONGEST_SIDE = 8_000


@dataclass(frozen=True, slots=True)
class Picture:
    """`scale` is in pixels a point."""

    pixels: Pixels
    scale: float


def render(page: pdfium.PdfPage, dpi: int) -> Picture:
    """In grey. A page of more than twice the usual area gets no more pixels than that."""
    scale = scale_for(page, dpi)
    with closing(page.render(scale, grayscale=True)) as bitmap:
        return Picture(np.array(bitmap.to_numpy()).reshape(bitmap.height, bitmap.width), scale)


def scale_for(page: pdfium.PdfPage, dpi: int) -> float:
    width, height = page.get_size()
    shrink = min(1.0, math.sqrt(2 * _LETTER_AREA / (width * height)))
    return float(min(dpi / POINTS_AN_INCH * shrink, _LONGEST_SIDE / max(width, height)))
