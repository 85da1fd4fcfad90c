"""Small PDFs made into scans of themselves."""

import pypdfium2
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas


def picture_of(path, dpi=200, crop=(0, 0, 0, 0)):
    """The first page. `crop` takes points off its left, bottom, right and top."""
    with pypdfium2.PdfDocument(path) as pdf:
        return pdf[0].render(dpi / 72, crop=crop, grayscale=True).to_pil().convert("L")


def scan_of(path, *, turn=0.0, crop=(0, 0, 0, 0)):
    """A PDF that holds only a picture of the first page, turned to the left by some degrees."""
    picture = picture_of(path, 200, crop)
    picture = picture.rotate(turn, Image.Resampling.BICUBIC, expand=turn % 90 == 0, fillcolor=255)
    size = [side * 72 / 200 for side in picture.size]
    scan = path.with_name(f"scan of {path.name}")
    canvas = Canvas(str(scan), size)
    canvas.drawImage(ImageReader(picture), 0, 0, *size)
    canvas.save()
    return scan
