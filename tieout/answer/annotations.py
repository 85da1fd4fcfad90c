"""Annotations that give another figure than their document prints for the same item."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tieout.answer.lines.phrasing import LIGHT_WORDS
from tieout.answer.memo.assertion import Assertion
from tieout.answer.memo.sentence import Setting, assertions_in
from tieout.answer.quantity import Quantity
from tieout.answer.rounding import agrees, readings
from tieout.answer.spans import sentences_of, sentences_under
from tieout.domain.answer import Citation, Source, Span
from tieout.domain.document import UNPRINTED, Box, unprinted_mark
from tieout.domain.evidence import Evidence, Found, Prose
from tieout.domain.search import Scope
from tieout.graph.content import read_boxes
from tieout.graph.store import Store
from tieout.text.labels import OPTIONAL
from tieout.text.numbers import Figure
from tieout.text.terms import terms

_MOST_CHUNKS = 1000
_NEAR = 24  # Points; less than the space between two columns.
_OF_A_REMARK = terms(
    "actual actually adjust amend amended change check correct corrected correction draft figure "
    "final must new note now please read really restated revised should update updated"
)


class _Statement(NamedTuple):
    """A figure, the terms of each way to read its item, and its year and quarter if known."""

    figure: Figure
    items: list[frozenset[str]]
    year: int | None
    quarter: int | None


def disputes(store: Store, sources: Sequence[Source], found: Found) -> dict[Source, str]:
    """The doubt about each source for whose item and period an annotation has another figure."""
    figures = [source for source in sources if source.value is not None and source.id in found]
    if not figures:
        return {}
    documents = {found[source.id].document.id: found[source.id].document for source in figures}
    label, scope = UNPRINTED["annotation"], Scope(tuple(d.name for d in documents.values()))
    # Chunks label their annotations, so the index finds these without a walk over every cell.
    hits = [
        hit.id for hit in store.matching_chunks(label, _MOST_CHUNKS, scope) if label in hit.text
    ]
    if not hits:
        return {}
    tables, paragraphs = store.sources.under(hits, documents)
    notes = [prose for prose in paragraphs if unprinted_mark(prose.marks) == "annotation"]
    noted = [
        (cell.document, cell.text, _of_a_cell(cell))
        for table in store.sources.tables(tables)
        for cell in table.cells
        if cell.value is not None and unprinted_mark(cell.marks) == "annotation"
    ]
    noted += [
        (prose.document.name, sentence.text, _of_an_assertion(assertion))
        for prose in notes
        for sentence in sentences_of(prose)
        for assertion in _assertions(sentence.text, prose)
        if assertion.role == "level"
    ]
    boxes = read_boxes(store.connection, (prose.id for prose in notes))
    beside: dict[Source, str] = {
        cell: f"an annotation beside it says “{prose.text}”"
        for cell in figures
        for prose in notes
        if isinstance(cell, Citation) and _overwrites(prose, boxes.get(prose.id), cell)
    }
    return beside | {
        source: f"an annotation in {document} says “{text}”"
        for source in figures
        for own in _statements(source, found[source.id])
        for document, text, other in noted
        if document == source.document and _differs(other, own)
    }


def _overwrites(note: Prose, box: Box | None, cell: Citation) -> bool:
    """Whether a note on the cell's line, and next to it, has figures and not the cell's."""
    own = cell.bbox
    if not box or not own or (note.document.name, note.page) != (cell.document, cell.page):
        return False
    is_on_its_line = box.top < (own.top + own.bottom) / 2 < box.bottom
    is_near = max(box.left - own.right, own.left - box.right) < _NEAR
    printed = _of_a_cell(cell).figure
    written = [amount.figure for s in sentences_of(note) for amount in s.figures]
    is_other = bool(written) and all(_is_another(figure, printed) for figure in written)
    return is_on_its_line and is_near and is_other


def _statements(source: Source, stored: Evidence | Prose) -> Iterator[_Statement]:
    if isinstance(stored, Evidence):
        yield _of_a_cell(stored.cell)
    elif isinstance(source, Span):
        for sentence in sentences_under(stored, source.start, source.end):
            for assertion in _assertions(sentence.text, stored):
                if sentence.start + assertion.start == source.start and assertion.role == "level":
                    yield _of_an_assertion(assertion)


def _assertions(sentence: str, prose: Prose) -> list[Assertion]:
    known = tuple(filter(None, [prose.document.profile.company]))
    return assertions_in(sentence, Setting(known, mark=prose.decimal_mark))


def _of_a_cell(cell: Citation) -> _Statement:
    assert cell.value is not None
    items = [_key(label) for label in (cell.row_label, *cell.row_path[-1:])]
    figure = Figure(cell.value, cell.unit, cell.scale if cell.scale > 1 else None)
    when = (cell.period.fiscal_year, cell.period.quarter) if cell.period else (None, None)
    return _Statement(figure, items, *when)


def _of_an_assertion(assertion: Assertion) -> _Statement:
    period = assertion.period
    year, quarter = (period.years[0], period.quarter) if period and period.years else (None, None)
    return _Statement(assertion.figure, list(map(_key, assertion.items)), year, quarter)


def _key(item: str) -> frozenset[str]:
    return terms(item) - LIGHT_WORDS - OPTIONAL - _OF_A_REMARK


def _differs(noted: _Statement, printed: _Statement) -> bool:
    """An annotation that names no period may mean any."""
    is_undated = noted.year is None or printed.year is None
    return (
        any(item and item in printed.items for item in noted.items)
        and (is_undated or (noted.year, noted.quarter) == (printed.year, printed.quarter))
        and _is_another(noted.figure, printed.figure)
    )


def _is_another(noted: Figure, printed: Figure) -> bool:
    """Whether it is the same kind of figure, with another value."""
    quantity = Quantity(printed.value, printed.unit, printed.scale or 1)
    is_the_same = agrees(noted, quantity) or abs(noted.value) == abs(printed.value)
    return bool(readings(noted, quantity)) and not is_the_same
