"""PDFs written operator by operator, for what reportlab cannot draw."""

import zlib

import numpy as np
from reportlab.pdfbase.pdfmetrics import stringWidth

FONTS = "/Font << /F1 << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >>"


def text(x, y, words, size=10):
    escaped = words.replace("(", r"\(").replace(")", r"\)")
    return f"BT /F1 {size} Tf {x} {y} Td ({escaped}) Tj ET "


def letter_by_letter(x, y, words, size=10):
    """As web browsers print."""
    starts = (x + width(words[:at], size) for at in range(len(words)))
    return "".join(
        text(start, y, letter, size) for start, letter in zip(starts, words, strict=True)
    )


def width(words, size=10):
    return stringWidth(words, "Helvetica", size)


class RawPdf:
    """One page. `resources`, `page` and `catalog` are further entries of those dictionaries."""

    def __init__(self):
        self.objects, self.annotations, self.drawn = [], [], []
        self.resources = self.page = self.catalog = ""

    def add(self, body):
        self.objects.append(body.encode("latin-1") if isinstance(body, str) else body)
        return f"{len(self.objects)} 0 R"

    def stream(self, content, entries=""):
        content = content.encode("latin-1") if isinstance(content, str) else content
        head = f"<< {entries} /Length {len(content)} >>\nstream\n"
        return self.add(head.encode() + content + b"\nendstream")

    def form(self, content, box="0 0 612 792", entries=""):
        form = f"/Type /XObject /Subtype /Form /BBox [{box}] /Resources << {FONTS} >>"
        return self.stream(content, f"{form} {entries}")

    def draw(self, xobject):
        self.drawn.append(f"/X{len(self.drawn)} {xobject}")
        return f"/X{len(self.drawn) - 1} Do "

    def image(self, grey, x, y, wide, high):
        rows, columns = np.shape(grey)
        image = self.stream(
            zlib.compress(np.asarray(grey, np.uint8).tobytes()),
            f"/Type /XObject /Subtype /Image /Width {columns} /Height {rows} "
            "/ColorSpace /DeviceGray /BitsPerComponent 8 /Filter /FlateDecode",
        )
        return f"q {wide} 0 0 {high} {x} {y} cm {self.draw(image)} Q "

    def annotate(self, kind, box, entries="", shows=None):
        """What it `shows` is drawn in the page's coordinates."""
        appearance = "" if shows is None else f"/AP << /N {self.form(shows, box)} >>"
        own = f"/Type /Annot /Subtype /{kind} /Rect [{box}]"
        self.annotations.append(self.add(f"<< {own} {appearance} {entries} >>"))
        return self.annotations[-1]

    def showing(self, content):
        contents = self.stream(content)
        pages = f"{len(self.objects) + 2} 0 R"
        page = self.add(
            f"<< /Type /Page /Parent {pages} /MediaBox [0 0 612 792] /Contents {contents} "
            f"/Resources << {FONTS} /XObject << {' '.join(self.drawn)} >> {self.resources} >> "
            f"/Annots [{' '.join(self.annotations)}] {self.page} >>"
        )
        self.add(f"<< /Type /Pages /Kids [{page}] /Count 1 >>")
        root = self.add(f"<< /Type /Catalog /Pages {pages} {self.catalog} >>")
        file, table = b"%PDF-1.7\n", "0000000000 65535 f \n"
        for number, body in enumerate(self.objects, start=1):
            table += f"{len(file):010} 00000 n \n"
            file += b"%d 0 obj\n%s\nendobj\n" % (number, body)
        size = len(self.objects) + 1
        trailer = f"trailer\n<< /Size {size} /Root {root} >>\nstartxref\n{len(file)}\n%%EOF\n"
        return file + f"xref\n0 {size}\n{table}{trailer}".encode()
