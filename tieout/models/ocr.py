"""RapidOCR's two bundled models: one finds lines of print, the other reads them."""

from importlib.util import find_spec


def is_installed() -> bool:
    return find_spec("rapidocr") is not None
