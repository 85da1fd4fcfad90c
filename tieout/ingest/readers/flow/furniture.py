"""Running heads, page numbers and links back to the contents, where they are part of the text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tieout.ingest.readers.flow.items import Item, Passage, passages_in
from tieout.ingest.tables.matrix.pieces import names_period
from tieout.text.units import read_units

_EDGE_LINES = 4
_LONGEST = 150
_PAGE_NUMBER = re.compile(
    r"(?:page |seite )?[-–— ]*(?:(?:[A-Z]-)?\d{1,3}|[ivx]{1,5})[-–— ]*(?:(?:of|von|/) ?\d+)?", re.I
)
_EDGE_NUMBER = re.compile(r"^\d{1,3}\b(?![.,])|(?<![\w.,])\d{1,3}(?=(?: of \d+)?$)")
_FOOTER = re.compile(r"(.*\w.*(?:[|·•]|\b[Pp]age)|Page) (\d{1,3})( of \d+)?")
_FEWEST_FOOTERS = 4
_BACK_LINK = re.compile(r"(?:(?:back|return) to )?(?:(?:table of )?contents|top|index)", re.I)


def without_furniture(items: Sequence[Item]) -> list[Item]:
    pages: dict[int, list[int]] = defaultdict(list)
    for at, item in enumerate(items):
        if first := next(passages_in([item]), None):
            pages[first.page].append(at)
    dropped = {at for at, item in enumerate(items) if _is_back_link(item)}
    if len(pages) == 1:
        dropped.update(_stray_footers(items))
    repeats: dict[tuple[str, int | None], dict[int, int]] = defaultdict(dict)
    for page, places in pages.items() if len(pages) > 1 else ():
        for at in (*places[:_EDGE_LINES], *places[-_EDGE_LINES:]):
            item = items[at]
            if not isinstance(item, Passage) or item.tagged or len(item.text) > _LONGEST:
                continue
            if at in (places[0], places[-1]) and _PAGE_NUMBER.fullmatch(item.text):
                dropped.add(at)
            elif not read_units(item.text).scale and not names_period(item.text):
                repeats[_pattern(item)][page] = at
    for (text, offset), found in repeats.items():
        is_numbered = offset is not None and not re.fullmatch(r"\w+ ", text.removeprefix("Page "))
        if is_numbered and len(found) >= 3:
            dropped.update(found.values())
        elif offset is None and len(found) >= max(3, 0.3 * len(pages)):
            # The first stays, since it may be all that names the company.
            dropped.update(list(found.values())[1:])
    return [item for at, item in enumerate(items) if at not in dropped]


def _stray_footers(items: Sequence[Item]) -> Iterator[int]:
    """A converter that drops page breaks leaves "Annual report | 7" wherever a page ended."""
    found: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for at, item in enumerate(items):
        if not isinstance(item, Passage) or item.level or item.tagged:
            continue
        if len(item.text) <= _LONGEST and (footer := _FOOTER.fullmatch(item.text)):
            found[footer[1]].append((at, int(footer[2])))
    for footers in found.values():
        steps = [later - page for (_, page), (_, later) in pairwise(footers)]
        if len(footers) >= _FEWEST_FOOTERS and 2 * steps.count(1) > len(steps):
            yield from (at for at, _ in footers)


def _is_back_link(item: Item) -> bool:
    return isinstance(item, Passage) and item.look.is_link and bool(_BACK_LINK.fullmatch(item.text))


def _pattern(passage: Passage) -> tuple[str, int | None]:
    """A line less its page number, and how far that number is from the count of pages."""
    number = _EDGE_NUMBER.search(passage.text)
    if not number:
        return passage.text, None
    return _EDGE_NUMBER.sub("", passage.text, count=1), int(number[0]) - passage.page
