"""One company's metrics, and the series that they give."""

from collections import defaultdict
from collections.abc import Callable, Container, Mapping, Sequence
from datetime import date
from typing import get_args

from tieout.answer.series.joining import joined
from tieout.answer.series.points import Printing, printing_of
from tieout.domain.answer import Citation
from tieout.domain.inventory import StoredDocument
from tieout.domain.metric import Frequency, Wording

CellReader = Callable[[Sequence[str]], Mapping[str, Sequence[Citation]]]


class Books:
    """`wordings` run from the latest report. Cells are read as they are needed."""

    def __init__(
        self,
        documents: Sequence[StoredDocument],
        wordings: Sequence[Wording],
        read_cells: CellReader,
    ) -> None:
        self.wordings = wordings
        self._interim = {
            d.name for d in documents if d.profile.period and d.profile.period.is_interim
        }
        self._shifts = _year_shifts(documents, self._interim)
        self._read_cells = read_cells
        self._cells: dict[str, Sequence[Citation]] = {}
        self._by_item: dict[str, list[Wording]] = defaultdict(list)
        for wording in wordings:
            self._by_item[wording.metric.item].append(wording)

    def frequencies(self, items: Sequence[str]) -> list[Frequency]:
        """The most fitting first: years, unless only interim reports give them."""
        own = [wording for item in items for wording in self._by_item[item]]
        has = {wording.metric.frequency for wording in own}
        found = [frequency for frequency in get_args(Frequency) if frequency in has]
        annual = {w.document for w in own if w.metric.frequency == "year"} - self._interim
        return found if annual else sorted(found, key=lambda frequency: frequency == "year")

    def line(self, item: str, frequency: Frequency, alike: Container[str] = ()) -> list[Printing]:
        """Each report's figures of an item, also where it goes by another wording.

        That may be any line of the same statement, or one of the items that are `alike`.
        """
        own = self._by_item[item]
        statements = {wording.metric.statement for wording in own if wording.is_primary}
        covered = {wording.document for wording in own}
        others = [
            wording
            for wording in self.wordings
            if wording.document not in covered
            and (
                wording.metric.item in alike
                or (wording.is_primary and wording.metric.statement in statements)
            )
        ]
        return joined(self._printings(own, frequency), self._printings(others, frequency))

    def _printings(self, wordings: Sequence[Wording], frequency: Frequency) -> list[Printing]:
        def is_wanted(wording: Wording) -> bool:
            kinds = wording.metric.statement, wording.metric.frequency, frequency
            return kinds[1] == frequency or kinds == ("balance", "year", "quarter")

        wanted = list(filter(is_wanted, wordings))
        if unread := {wording.metric.id for wording in wanted} - self._cells.keys():
            self._cells |= self._read_cells(sorted(unread))
        merged: dict[tuple[str, str], Printing] = {}
        for wording in sorted(wanted, key=lambda wording: wording.metric.frequency != frequency):
            cells, shift = self._cells[wording.metric.id], self._shifts[wording.document]
            printing = printing_of(wording, cells, frequency, shift)
            first = merged.setdefault((wording.document, wording.metric.item), printing)
            first.cells.update(printing.cells | first.cells)
        return list(merged.values())


def _year_shifts(documents: Sequence[StoredDocument], interim: set[str]) -> dict[str, int]:
    """The year to January 2024 is "2023" to some, and not each of their reports says so.

    All of a company's reports follow its latest annual one.
    """

    def authority(document: StoredDocument) -> tuple[bool, date, str]:
        period = document.profile.period
        is_annual = period is not None and document.name not in interim
        return is_annual, (period and period.end) or date.min, document.name

    ruling = max(documents, key=authority).profile.calendar
    calendars = {document.name: document.profile.calendar for document in documents}
    return {
        name: (own.named_for_start - ruling.named_for_start) * (own.end_month == ruling.end_month)
        for name, own in calendars.items()
    }
