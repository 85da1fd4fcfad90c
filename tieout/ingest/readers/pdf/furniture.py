"""Running heads, footers and page numbers: what pages repeat and readers skip."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tieout.ingest.readers.pdf.layout import Line, Page
from tieout.text.periods import is_period
from tieout.text.units import is_unit_note

_MARGIN_LINES = 3
_SHARE_OF_PAGES = 0.3
_PAGE_NUMBER = re.compile(r"(?:page )?[-– ]*(?:[A-Z]-)?\d{1,3}[-– ]*(?: of \d+)?", re.I)


def without_furniture(pages: Sequence[Page]) -> list[Page]:
    """The first page keeps its running head, which may be the only place that names the issuer."""
    seen = Counter(key for page in pages for key in {_key(line) for line in _margins(page)})
    often = max(3, _SHARE_OF_PAGES * len(pages))

    def is_furniture(line: Line) -> bool:
        if seen[_key(line)] < often or sum(phrase.is_figure for phrase in line.phrases) > 1:
            return False
        return not any(is_unit_note(p.text) or is_period(p.text) for p in line.phrases)

    cleaned = []
    for page in pages:
        lines = list(page.lines)
        for end in (-1, 0):
            if len(lines) > 1 and _is_page_number(lines[end], lines[end + 1 if end == 0 else -2]):
                lines.pop(end)
            while page.number > 1 and lines and is_furniture(lines[end]):
                lines.pop(end)
        cleaned.append(replace(page, lines=lines))
    return cleaned


def _margins(page: Page) -> list[Line]:
    return page.lines[:_MARGIN_LINES] + page.lines[-_MARGIN_LINES:]


def _key(line: Line) -> str:
    return " ".join(re.sub(r"\d+", " ", line.text.lower()).split())


def _is_page_number(line: Line, neighbour: Line) -> bool:
    apart = max(line.gap_below(neighbour), neighbour.gap_below(line)) > 0.6
    return apart and bool(_PAGE_NUMBER.fullmatch(line.text))
