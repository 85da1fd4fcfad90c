"""Footnotes and endnotes, numbered in one series in the order that the text cites them."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass

from tieout.ingest.readers.office_xml import Element, attribute, name_of


@dataclass(frozen=True, slots=True)
class Note:
    mark: int
    page: int
    element: Element


class Notes:
    """`parts` are "footnote" and "endnote" elements. `waiting` are cited, and not yet shown."""

    def __init__(self, parts: Iterable[Element]) -> None:
        self.waiting: dict[str, list[Note]] = {"footnote": [], "endnote": []}
        self._uncited = {(name_of(part), attribute(part, "id")): deepcopy(part) for part in parts}
        self._count = 0

    def cite(self, reference: Element, page: int) -> str:
        """The mark to show where a note is referred to."""
        kind = name_of(reference).removesuffix("Reference")
        element = self._uncited.pop((kind, attribute(reference, "id")), None)
        if element is None:
            return ""
        self._count += 1
        self.waiting[kind].append(Note(self._count, page, element))
        return f"{self._count},"

    def take(self, kind: str, count: int | None) -> list[Note]:
        taken = self.waiting[kind][:count]
        del self.waiting[kind][:count]
        return taken
