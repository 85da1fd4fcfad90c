"""Page numbers, from the breaks that the author set and those that Word last laid out."""

from tieout.ingest.readers.docx.wordml import Element, attribute, child


class Pages:
    """`last` is the last page that holds any text."""

    def __init__(self, body: Element) -> None:
        self.current = self.last = 1
        self._has_text = False
        sections = (s for s in body.iter("{*}sectPr") if not [*s.iterancestors("{*}sectPrChange")])
        kinds = [attribute(child(section, "type")) for section in sections]
        # A section states how it starts at its own end, so each end looks at the next one's kind.
        self._later_kinds = iter(kinds[1:])

    def note_text(self) -> None:
        self._has_text, self.last = True, self.current

    def turn(self) -> None:
        self.current, self._has_text = self.current + 1, False

    def start_anew(self) -> None:
        """A break that is the one just counted, if no text has come since."""
        if self._has_text:
            self.turn()

    def end_section(self) -> None:
        if next(self._later_kinds, "") not in ("continuous", "nextColumn"):
            self.start_anew()
