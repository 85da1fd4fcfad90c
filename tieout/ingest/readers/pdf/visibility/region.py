"""Pictures of a part of a page, to be compared with each other."""

from contextlib import closing

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from tieout.ingest.readers.pdf.frame import Edges, Frame
from tieout.ingest.readers.pdf.render import scale_for

Colours = NDArray[np.uint8]

_DPI = 144
_WHITE = 0xFFFFFFFF


class Region:
    """The part of the upright page that lies around some boxes."""

    def __init__(self, page: pdfium.PdfPage, frame: Frame, boxes: Edges) -> None:
        self._page = page
        self._rotation = (-frame.turns - page.get_rotation() // 90) % 4
        self.scale = scale_for(page, _DPI) if all(page.get_size()) else 0.0
        self._page_size = np.rint(np.array(frame.size) * self.scale).astype(int)
        corners = [boxes[:, :2].min(axis=0) - 1, boxes[:, 2:].max(axis=0) + 1]
        self._start, end = np.clip(np.array(corners) * self.scale, 0, self._page_size).astype(int)
        self._size = end - self._start

    def render(self, *, annotations: bool = True) -> Colours:
        """Rows of blue, green, red and a fourth byte that means nothing."""
        width, height = self._size.tolist()
        if not width or not height:
            return np.zeros((0, 0, 4), np.uint8)
        with closing(pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGRx)) as bitmap:
            raw.FPDFBitmap_FillRect(bitmap.raw, 0, 0, width, height, _WHITE)
            place = *(-self._start).tolist(), *self._page_size.tolist()
            flags = raw.FPDF_RENDER_NO_SMOOTHIMAGE | (raw.FPDF_ANNOT if annotations else 0)
            raw.FPDF_RenderPageBitmap(bitmap.raw, self._page.raw, *place, self._rotation, flags)
            return np.array(bitmap.to_numpy())

    def windows(self, boxes: Edges) -> list[tuple[slice, slice]]:
        """The rows and columns of each box in a render."""
        pixels = boxes * self.scale - np.tile(self._start, 2)
        outward = np.hstack([np.floor(pixels[:, :2]), np.ceil(pixels[:, 2:])])
        edges = np.clip(outward, 0, np.tile(self._size, 2)).astype(int).tolist()
        return [(slice(top, bottom), slice(left, right)) for left, top, right, bottom in edges]


def difference(one: Colours, other: Colours) -> Colours:
    """For each pixel, in the channel that differs most."""
    apart = np.maximum(one, other) - np.minimum(one, other)
    return np.asarray(np.maximum(np.maximum(apart[..., 0], apart[..., 1]), apart[..., 2]))


def grey(colours: Colours) -> NDArray[np.int16]:
    blue, green, red = (colours[..., channel].astype(np.int16) for channel in range(3))
    return np.asarray((blue + 6 * green + 3 * red) // 10)
