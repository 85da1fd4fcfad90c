"""Page numbers, from the breaks that the author set and those that Word last laid out."""

from tieout.ingest.readers.office_xml import Element, attribute, child

# A page's room, and what a line takes of it beyond its text, in characters of 10-point type.
_ROOM = 5600
_LINE = 130


class Pages:
    """`last` is the last page that holds any text.

    Only Word records its layout, and it may stop part of the way. From there on a page is turned
    when it seems full, and `estimated_from` is the first page that began so.
    """

    def __init__(self, body: Element) -> None:
        self.current = self.last = 1
        self.estimated_from: int | None = None
        self._has_text = False
        self._filled = 0.0
        self._recorded = sum(1 for _ in body.iter("{*}lastRenderedPageBreak"))
        sections = (s for s in body.iter("{*}sectPr") if not [*s.iterancestors("{*}sectPrChange")])
        kinds = [attribute(child(section, "type")) for section in sections]
        # A section states how it starts at its own end, so each end looks at the next one's kind.
        self._later_kinds = iter(kinds[1:])

    def note_text(self, length: int, size: float) -> None:
        self._has_text, self.last = True, self.current
        self._filled += length * (size / 10) ** 2

    def note_hidden_text(self) -> None:
        self.last = self.current

    def note_recorded_break(self) -> None:
        self._recorded -= 1

    def start_line(self) -> None:
        """A paragraph or a table's row."""
        while not self._recorded and self._filled > _ROOM:
            overflow = self._filled - _ROOM
            self.turn()
            self._filled, self.estimated_from = overflow, self.estimated_from or self.current
        self._filled += _LINE

    def turn(self) -> None:
        self.current, self._has_text, self._filled = self.current + 1, False, 0.0

    def start_anew(self) -> None:
        """A break that is the one just counted, if no text has come since."""
        if self._has_text:
            self.turn()

    def end_section(self) -> None:
        if next(self._later_kinds, "") not in ("continuous", "nextColumn"):
            self.start_anew()
