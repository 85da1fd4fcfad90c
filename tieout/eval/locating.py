"""From evidence as it is printed to its place in the graph."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import filterfalse, islice

from tieout.answer.spans import cite
from tieout.domain.answer import Citation
from tieout.domain.content import StoredTable
from tieout.domain.evidence import Prose
from tieout.domain.inventory import StoredDocument
from tieout.domain.search import Hit
from tieout.eval.dataset import Gold, GoldCell, Question, Quote
from tieout.eval.metrics.figures import numbers_in, telling_numbers
from tieout.eval.places import Page, Place, Target
from tieout.graph.chunks import Chunks
from tieout.graph.store import Store

Printed = Gold | GoldCell | Quote

_OF_AN_EXCERPTS_FIGURES = 0.8
_OF_A_CHUNKS_WORDS = 0.8
_ENOUGH_TO_FIND = 30


class Locator:
    """It reads each page once."""

    def __init__(self, store: Store, documents: Mapping[str, StoredDocument]) -> None:
        self._store, self._documents = store, documents
        self._chunks: dict[Page, list[Hit]] = {}
        self._numbers: dict[Page, set[str]] = {}
        self._covered: dict[str, list[str]] = {}
        self._tables: dict[str, StoredTable] = {}
        self._paragraphs: dict[Page, list[Prose]] = {}

    def targets(self, questions: Sequence[Question]) -> list[Target]:
        self._fetch((e.document, e.page) for q in questions for e in q.evidence if e.page)
        return list(map(self._target, questions))

    def place(self, printed: Printed) -> Place:
        if isinstance(printed, Gold):
            return self._whole(printed)
        found = self._cell(printed) if isinstance(printed, GoldCell) else self._quote(printed)
        lost = printed.document, printed.page, printed.text
        return found or Place("cell" if isinstance(printed, GoldCell) else "span", *lost)

    def chunks_on(self, document: str, page: int | None) -> list[Hit]:
        self._fetch([(document, page)])
        return self._chunks[document, page]

    def _target(self, question: Question) -> Target:
        exact = [[self.place(each) for each in (cell, *cell.also)] for cell in question.cells]
        exact += [[self.place(quote)] for quote in question.quotes]
        wholes = [self.place(gold) for gold in question.gold]
        # A page says nothing more where a cell or quote on it is known.
        wholes = [w for w in wholes if not any(w.holds(place) for item in exact for place in item)]
        items = [*exact, *([whole] for whole in wholes)]
        figures = telling_numbers(question.answer or "")
        if figures:
            pages = {(each.document, each.page) for each in question.evidence}
            figures = {f for f in figures if any(f in self._numbers_on(*page) for page in pages)}
        is_lost = any(not any(map(self._is_there, item)) for item in items)
        is_lost |= any(map(self._is_garbled, question.gold))
        chunks = (c for w in wholes if w.page for c in self.chunks_on(w.document, w.page))
        return Target(items, frozenset(figures), is_lost, "\n".join(c.text for c in chunks))

    def _is_there(self, place: Place) -> bool:
        return bool(place.chunks if place.kind == "page" else place.node)

    def _is_garbled(self, gold: Gold) -> bool:
        figures = telling_numbers(gold.excerpt)
        kept = figures and figures & self._numbers_on(gold.document, gold.page)
        return len(kept) < _OF_AN_EXCERPTS_FIGURES * len(figures)

    def _whole(self, gold: Gold) -> Place:
        document = self._documents.get(gold.document)
        node = document.id if document and (gold.page or 1) <= document.pages else None
        if gold.page is None:
            return Place("document", gold.document, node=node)
        chunks = self.chunks_on(gold.document, gold.page)
        chunks = [chunk for chunk in chunks if gold.excerpt and _overlap(chunk, gold)] or chunks
        return Place("page", gold.document, gold.page, node=node, chunks=_ids(chunks))

    def _cell(self, gold: GoldCell) -> Place | None:
        tables = self._tables_printing(gold)
        alike = [
            cell
            for table in tables
            for cell in table.cells
            if gold.page in (None, cell.page) and _letters(cell.text) == _letters(gold.text)
        ]
        labelled = _under(_under(alike, gold.row_label, "row"), gold.column_label, "column")
        if not labelled and (header := _header(gold, tables)):
            return self._in_its_block(header, header.node, gold, header.text)
        if not (found := labelled or alike[: len(alike) == 1]):
            return None
        cell = found[min(gold.nth, len(found) - 1)]
        table, label = cell.id.rpartition(":")[0], "".join(cell.row_path[-1:])
        return self._in_its_block(Place.of(cell), table, gold, label, cell.text)

    def _quote(self, gold: Quote) -> Place | None:
        chunks = self.chunks_on(gold.document, gold.page)
        words = re.compile(r"\s*".join(map(re.escape, gold.text.split())), re.I)
        found = [(p, at) for p in self._prose_on(gold) for at in words.finditer(p.text) if at[0]]
        if not found:  # It may be a heading, a table's row, or several paragraphs.
            start = _letters(gold.text)[:_ENOUGH_TO_FIND]
            is_printed = _letters(gold.text) in "".join(_letters(body_of(c)) for c in chunks)
            first = next((c for c in chunks if is_printed and start in _letters(c.text)), None)
            return self._whole(Gold(gold.document, first.page, gold.text)) if first else None
        before = "".join(gold.before.split())

        def misfit(pair: tuple[Prose, re.Match[str]]) -> tuple[bool, bool]:
            lead = "".join(pair[0].text[: pair[1].start()].split())
            return not lead.endswith(before), pair[1][0] != gold.text

        prose, at = min(found, key=misfit)
        place = Place.of(cite(prose, *at.span()))
        return self._in_its_block(place, prose.id, gold, at[0][:_ENOUGH_TO_FIND])

    def _tables_printing(self, gold: GoldCell) -> list[StoredTable]:
        on_the_page = self.chunks_on(gold.document, gold.page)
        chunks = [
            c for c in on_the_page if _letters(gold.text) in _letters(c.text) and "|" in c.text
        ]
        self._read_covers(on_the_page)
        blocks = list(dict.fromkeys(block for c in chunks for block in self._covered[c.id]))
        if unread := [block for block in blocks if block not in self._tables]:
            self._tables |= {table.id: table for table in self._store.sources.tables(unread)}
        return [self._tables[block] for block in blocks if block in self._tables]

    def _prose_on(self, gold: Quote) -> list[Prose]:
        page = gold.document, gold.page
        if page not in self._paragraphs:
            ids = [chunk.id for chunk in self.chunks_on(*page)]
            by_id = {document.id: document for document in self._documents.values()}
            self._paragraphs[page] = self._store.sources.under(ids, by_id)[1]
        return self._paragraphs[page]

    def _in_its_block(self, place: Place, block: str | None, gold: Printed, *texts: str) -> Place:
        self._read_covers(chunks := self.chunks_on(gold.document, gold.page))
        own = [chunk for chunk in chunks if block in self._covered[chunk.id]]
        printing = [chunk for chunk in own if all(text in chunk.text for text in texts)]
        return replace(place, chunks=_ids(printing or own), block=_ids(own))

    def _read_covers(self, chunks: Sequence[Hit]) -> None:
        if unread := [chunk.id for chunk in chunks if chunk.id not in self._covered]:
            self._covered |= Chunks(self._store.connection).covered(unread)

    def _numbers_on(self, document: str, page: int | None) -> set[str]:
        if (document, page) not in self._numbers:
            text = "\n".join(chunk.text for chunk in self.chunks_on(document, page))
            self._numbers[document, page] = numbers_in(text)
        return self._numbers[document, page]

    def _fetch(self, pages: Iterable[Page]) -> None:
        """Either some pages, or whole documents."""
        missing: dict[Page, list[Hit]] = {page: [] for page in pages if page not in self._chunks}
        wanted: dict[str, list[int]] = defaultdict(list)
        for name, page in missing:
            if name in self._documents:
                wanted[self._documents[name].id] += [page] if page else []
        if wanted:
            asked = {document: own or None for document, own in wanted.items()}
            for chunk in Chunks(self._store.connection).on_pages(asked):
                page_key = chunk.document or "", chunk.page
                missing[page_key if page_key in missing else (page_key[0], None)].append(chunk)
        self._chunks |= missing


def _under(cells: Sequence[Citation], label: str, side: str) -> list[Citation]:
    """Those with just that label, or else those that have it in theirs."""
    if not label:
        return list(cells)
    paths = [cell.row_path if side == "row" else cell.column_path for cell in cells]
    pairs = [
        (c, [*map(_letters, ["".join(p), *p[-1:]])]) for c, p in zip(cells, paths, strict=True)
    ]
    exact = [cell for cell, own in pairs if _letters(label) in own]
    return exact or [cell for cell, own in pairs if _letters(label) in own[0]]


def _header(gold: GoldCell, tables: Sequence[StoredTable]) -> Place | None:
    labels = [(t, label) for t in tables for c in t.cells for label in c.row_path + c.column_path]
    fitting = [pair for pair in labels if _letters(gold.text) in _letters(pair[1])]
    if not fitting:
        return None
    table, label = min(fitting, key=lambda pair: len(pair[1]))
    cells = frozenset(c.id for c in table.cells if label in c.row_path + c.column_path)
    return Place("label", gold.document, gold.page or table.page, label, table.id, cells=cells)


def _overlap(chunk: Hit, gold: Gold) -> bool:
    """Spaces are left out, as extractions differ in them."""

    def lies_in(text: str, other: str) -> bool:
        words = _words(text)
        missing = filterfalse(_letters(other).__contains__, words)
        allowed = len(words) - math.ceil(_OF_A_CHUNKS_WORDS * len(words))
        return next(islice(missing, allowed, None), None) is None

    return lies_in(body_of(chunk), gold.excerpt) or lies_in(gold.excerpt, chunk.text)


def body_of(chunk: Hit) -> str:
    """Its first line only says where it is from."""
    return chunk.text.partition("\n")[2] or chunk.text


def _ids(chunks: Iterable[Hit]) -> frozenset[str]:
    return frozenset(chunk.id for chunk in chunks)


@lru_cache(maxsize=4096)
def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


@lru_cache(maxsize=4096)
def _letters(text: str) -> str:
    return "".join(_words(text)) or text.strip()
