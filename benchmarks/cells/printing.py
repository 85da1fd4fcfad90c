"""An HTML page printed by headless Chromium, and where its links came to lie."""

import ctypes
import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from lxml import etree, html

LINK = "fact:"
_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --no-pdf-header-footer"
).split()


def print_to_pdf(page: html.HtmlElement, pdf: Path) -> None:
    if not (browser := shutil.which("chromium") or shutil.which("google-chrome")):
        raise SystemExit("printing the filings needs chromium on PATH")
    etree.strip_elements(page, "script", "img", "link", with_tail=False)  # Nothing is fetched.
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    with TemporaryDirectory() as folder:
        source = Path(folder) / "filing.html"
        source.write_bytes(html.tostring(page))
        places = [f"--user-data-dir={folder}/profile", f"--print-to-pdf={pdf}", source.as_uri()]
        subprocess.run([browser, *_FLAGS, *as_root, *places], check=True, capture_output=True)


def link_places(pdf: Path) -> dict[int, tuple[int, tuple[float, float]]]:
    """The page and centre of each numbered link, in points from the top left."""
    places = {}
    with pdfium.PdfDocument(pdf) as document:
        for number, page in enumerate(document, start=1):
            position, link, box = ctypes.c_int(), raw.FPDF_LINK(), raw.FS_RECTF()
            while raw.FPDFLink_Enumerate(page, position, link):
                target = ctypes.create_string_buffer(64)
                raw.FPDFAction_GetURIPath(document, raw.FPDFLink_GetAction(link), target, 64)
                if (uri := target.value.decode()).startswith(LINK):
                    raw.FPDFLink_GetAnnotRect(link, box)
                    x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
                    places[int(uri.removeprefix(LINK))] = number, (x, page.get_height() - y)
    return places
