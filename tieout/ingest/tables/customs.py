"""How a whole document writes its money."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tieout.domain.document import Heading, Paragraph, Profile
from tieout.domain.fact import Source
from tieout.ingest.tables.grid import Grid
from tieout.ingest.tables.label_units import declared
from tieout.ingest.tables.sides import Book, book_of
from tieout.text.units import BARE_DOLLAR, DOLLAR_SIGNED, currency_of

_NAMED_DOLLAR = re.compile(r"(?:\b[A-Z][A-Za-z.]{0,3})\$")
_ROWS_READ = 200
# One table in so many shows a habit.
_COMMON = 4
_PASSING_MENTIONS = 3


@dataclass(frozen=True, slots=True)
class Customs:
    """`dollar` is what a bare "$" means. It has no source where it is USD by custom alone.

    Where columns as a rule state their scale, as "£000" does, `has_scaled_heads` is set, and one
    headed "£" is in whole pounds. Elsewhere such a head may stand under a note of thousands.
    """

    currency: str | None = None
    dollar: str | None = "USD"
    dollar_source: Source | None = None
    has_scaled_heads: bool = False
    book: Book | None = None


def customs_of(blocks: Sequence[Heading | Paragraph | Grid], profile: Profile) -> Customs:
    grids = [block for block in blocks if isinstance(block, Grid)]
    texts = [block.text for block in blocks if not isinstance(block, Grid)]
    heads = [text for grid in grids for path in grid.headers for text in path]
    has_scaled_heads = _COMMON * sum(map(_has_a_scaled_head, grids)) > len(grids)
    corner = grids[0].headers[0] if grids else ()
    return Customs(
        profile.currency or (BARE_DOLLAR if _prints_only_dollars(grids) else None),
        *_dollar(profile.currency, texts + heads),
        has_scaled_heads=has_scaled_heads,
        book=book_of([*corner, *texts]),
    )


def _has_a_scaled_head(grid: Grid) -> bool:
    """ "£000" is of its column, unlike "($ in millions)"."""
    paths = (path for path in grid.headers if not re.search(r"\bin\b", " ".join(path), re.I))
    return any(declared(path, "column").is_of_money for path in paths)


def _prints_only_dollars(grids: Sequence[Grid]) -> bool:
    cells = (cell for grid in grids for row in grid.rows[:_ROWS_READ] for cell in row.cells)
    signs = Counter(filter(None, (currency_of(cell.text) for cell in cells)))
    return 2 * signs[BARE_DOLLAR] > signs.total()


def _dollar(currency: str | None, texts: Sequence[str]) -> tuple[str | None, Source | None]:
    """What a bare "$" means. It is unknown in a document that otherwise writes "A$" or "C$"."""
    if currency in DOLLAR_SIGNED:
        return currency, "document"
    signs = (sign for text in texts if "$" in text for sign in _NAMED_DOLLAR.findall(text))
    named = Counter(code for code in map(currency_of, signs) if code in DOLLAR_SIGNED)
    if 2 * named["USD"] < named.total() > _PASSING_MENTIONS:
        return None, None
    return "USD", "document" if currency and named.keys() == {"USD"} else None
