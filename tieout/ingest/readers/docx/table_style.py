"""What a table and its style set in each cell: shading, and the look of its text."""

from collections.abc import Iterator

from tieout.ingest.readers.docx.styles import Styles
from tieout.ingest.readers.docx.wordml import Properties, is_on, properties
from tieout.ingest.readers.office_xml import Element, attribute, child

_LOOK_BITS = {"firstRow": 5, "lastRow": 6, "firstColumn": 7, "lastColumn": 8}
_LOOK_BITS |= {"noHBand": 9, "noVBand": 10}
_USUAL_LOOK = 0x04A0


class TableStyle:
    def __init__(self, table: Element, styles: Styles, rows: int) -> None:
        self._styles, self._rows = styles, rows
        self._own = properties(child(table, "tblPr"))
        self._flags = _flags(child(table, "tblPr", "tblLook"))
        self._bands = styles.band_sizes(self._own)
        self._known: dict[tuple[str, ...], Properties] = {}

    def of_cell(self, row: int, column: int, columns: int, own: Properties) -> Properties:
        """`column` counts the row's cells, of which there are `columns`.

        Every row that repeats as a header is styled as the first.
        """
        found: Properties = {}
        if key := self._own.get("tblStyle"):
            parts = tuple(self._parts(0 if is_on(own, "tblHeader") else row, column, columns))
            if parts not in self._known:
                self._known[parts] = self._styles.of_table(key, parts)
            found = self._known[parts]
        direct = self._own | own
        return found | {name: direct[name] for name in ("tblPr.shd", "tcPr.shd") if name in direct}

    def _parts(self, row: int, column: int, columns: int) -> Iterator[str]:
        """The parts of the table that a cell lies in. A later one's formatting wins."""
        flags = self._flags
        top, bottom = row == 0 and "firstRow" in flags, row == self._rows - 1 and "lastRow" in flags
        left = column == 0 and "firstColumn" in flags
        right = column == columns - 1 and "lastColumn" in flags
        yield "wholeTable"
        if "noVBand" not in flags and not (left or right):
            yield f"band{(column - ('firstColumn' in flags)) // self._bands[1] % 2 + 1}Vert"
        if "noHBand" not in flags and not (top or bottom):
            yield f"band{(row - ('firstRow' in flags)) // self._bands[0] % 2 + 1}Horz"
        edges = {"firstCol": left, "lastCol": right, "firstRow": top, "lastRow": bottom}
        edges |= {"nwCell": top and left, "neCell": top and right}
        edges |= {"swCell": bottom and left, "seCell": bottom and right}
        yield from (part for part, holds in edges.items() if holds)


def _flags(look: Element | None) -> set[str]:
    """Word 2007 gives them as bits of one number, and later versions by name too."""
    try:
        bits = int(attribute(look), 16)
    except ValueError:
        bits = _USUAL_LOOK
    named = {
        name: attribute(look, name) or str(bits >> bit & 1) for name, bit in _LOOK_BITS.items()
    }
    return {name for name, value in named.items() if value in ("1", "true", "on")}
