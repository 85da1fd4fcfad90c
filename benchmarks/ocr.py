"""OCR against the text layer: statement pages of born-digital filings, scanned in imitation.

Both readings go through the same table finder, so this measures what OCR loses, not what the
finder gets wrong.
"""

import argparse
import io
import math
import random
import re
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
from PIL import Image, ImageFilter

from tieout.domain.document import Cell
from tieout.ingest.assemble import assemble
from tieout.ingest.readers.pdf import PdfReader

TITLE = re.compile(
    r"^.{0,40}(statements? of \w|(income|flows?) statements?|balance sheets?"
    r"|bilanz|verlustrechnung)[^.\n]{0,50}$",
    re.I | re.M,
)
FEWEST_FIGURES = 25
OUTCOMES = ("right", "other label", "withheld", "missed", "wrong")


class Scanner(NamedTuple):
    name: str
    dpi: int
    most_skew: float
    is_bitonal: bool


SCANNERS = (
    Scanner("300 dpi, black and white", 300, 0.7, True),
    Scanner("200 dpi, grey JPEG", 200, 1.5, False),
    Scanner("150 dpi, grey JPEG", 150, 2.5, False),
)


def statement_pages(pdf: pdfium.PdfDocument) -> Iterator[int]:
    for index, page in enumerate(pdf):
        text = page.get_textpage().get_text_range()
        figures = re.findall(r"\d[.,]\d+", text)
        is_table = len(figures) >= max(FEWEST_FIGURES, len(text.split()) / 10)
        if is_table and TITLE.search(text):
            yield index


def alone(pdf: pdfium.PdfDocument, index: int) -> bytes:
    single, content = pdfium.PdfDocument.new(), io.BytesIO()
    single.import_pages(pdf, [index])
    single.save(content)
    return content.getvalue()


def scanned(page: pdfium.PdfPage, scanner: Scanner, skew: float) -> bytes:
    image = page.render(scanner.dpi / 72, grayscale=True).to_pil().convert("L")
    image = image.rotate(skew, Image.Resampling.BICUBIC, fillcolor=255)
    pixels = np.array(image.filter(ImageFilter.GaussianBlur(0.5)), float)
    noise = np.random.default_rng(0)
    pixels = 20 + 0.88 * pixels + noise.normal(0, 10, pixels.shape)
    for y, x in noise.integers(0, pixels.shape, (150, 2)):
        pixels[y : y + scanner.dpi // 100, x : x + scanner.dpi // 100] = 0
    image = Image.fromarray(
        pixels > 150 if scanner.is_bitonal else pixels.clip(0, 255).astype("u1")
    )
    content = io.BytesIO()
    image.save(content, "PDF", resolution=scanner.dpi)
    return content.getvalue()


def cells_of(content: bytes) -> list[Cell]:
    document = assemble("page.pdf", PdfReader().read(content))
    return [cell for table in document.tables for cell in table.cells]


def at_its_place(
    truth: Cell, read: list[Cell], size: tuple[float, float], skew: float
) -> Cell | None:
    """The cell whose box holds the last digits of the true one, once the page is turned."""
    _, top, right, bottom = truth.bbox
    x, y = right - 3 - size[0] / 2, (top + bottom - size[1]) / 2
    sin, cos = math.sin(math.radians(skew)), math.cos(math.radians(skew))
    x, y = size[0] / 2 + x * cos + y * sin, size[1] / 2 - x * sin + y * cos
    holders = (c for c in read if c.bbox.left - 3 < x < c.bbox.right + 3)
    near = [(abs((c.bbox.top + c.bbox.bottom) / 2 - y), n, c) for n, c in enumerate(holders)]
    return min(near)[2] if near and min(near)[0] < (bottom - top) / 2 else None


def labels(cell: Cell) -> list[str]:
    """The row's own label and the whole column path, but for case, spaces and punctuation."""
    texts = ("".join(cell.row_path[-1:]), cell.column_label)
    return [re.sub(r"[\W_]", "", text.casefold()) for text in texts]


def outcome(truth: Cell, read: Cell | None) -> str:
    if read is None:
        return "missed"
    if read.value is None:
        return "withheld"
    if read.value != truth.value:
        return "wrong"
    return "right" if labels(read) == labels(truth) else "other label"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("filings", type=Path, nargs="+")
    parser.add_argument(
        "--pages", type=int, default=3, help="of each filing, a scanner each in turn"
    )
    parser.add_argument("--errors", action="store_true", help="list the cells that are not right")
    options = parser.parse_args()
    counts = {scanner.name: Counter() for scanner in SCANNERS}
    for path in options.filings:
        pdf, chance = pdfium.PdfDocument(path), random.Random(path.name)
        indices = list(statement_pages(pdf))
        chance.shuffle(indices)
        for turn, index in enumerate(indices[: options.pages]):
            scanner = SCANNERS[turn % len(SCANNERS)]
            skew = chance.uniform(-scanner.most_skew, scanner.most_skew)
            scan, started = scanned(pdf[index], scanner, skew), time.process_time()
            read = cells_of(scan)
            counts[scanner.name].update(pages=1, seconds=time.process_time() - started)
            for truth in (cell for cell in cells_of(alone(pdf, index)) if cell.value is not None):
                found = at_its_place(truth, read, pdf[index].get_size(), skew)
                counts[scanner.name].update(["cells", result := outcome(truth, found)])
                if options.errors and result != "right":
                    seen = [(c.text, *labels(c)) for c in (truth, found) if c]
                    print(path.stem, index + 1, scanner.dpi, result, *seen)
    report({**counts, "all": sum(counts.values(), Counter())})


def report(counts: dict[str, Counter]) -> None:
    print(f"{'':26}{'pages':>6}{'cells':>7}", *(f"{name:>12}" for name in OUTCOMES), " CPU s/page")
    for name, count in counts.items():
        if count["cells"]:
            shares = (f"{count[o]:>5} {count[o] / count['cells']:6.1%}" for o in OUTCOMES)
            seconds = count["seconds"] / count["pages"]
            print(f"{name:26}{count['pages']:6}{count['cells']:7}", *shares, f"{seconds:11.1f}")


if __name__ == "__main__":
    main()
