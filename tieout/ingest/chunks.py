"""Chunks of at most so many tokens. None crosses a page, so a hit has one page to cite."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import PurePosixPath

from tieout.domain.document import (
    PATH_SEPARATOR,
    UNPRINTED,
    Cell,
    Chunk,
    Document,
    Heading,
    Mark,
    Paragraph,
    Row,
    Table,
    unprinted_mark,
)
from tieout.text.sentences import sentences

DEFAULT_CHUNK_TOKENS = 254  # What the built-in embedder reads at once.


class Chunker:
    """Each chunk opens with whose report and which section it is from: its text seldom says.

    Hidden text and annotations get chunks of their own, which open by saying so.
    """

    def __init__(self, count_tokens: Callable[[str], int], window: int) -> None:
        self._count = count_tokens
        self._window = window

    def chunks(self, document: Document) -> list[Chunk]:
        source = _source(document)
        chunks: list[Chunk] = []
        headings: list[Heading] = []
        unshown: list[Heading] = []
        runs = groupby(enumerate(document.blocks), lambda item: (type(item[1]), item[1].page))
        for (_, page), run in runs:
            blocks = dict(run)
            if new := [block for block in blocks.values() if isinstance(block, Heading)]:
                headings = [h for h in headings if h.level < new[0].level][-1:] + new
                unshown += new
                continue
            chunks += self._heading_chunks(source, [h for h in unshown if h not in headings[-3:]])
            unshown = []
            section = PATH_SEPARATOR.join(heading.text for heading in headings[-3:])
            opening = self._clip(" · ".join(filter(None, [source, section])), self._window // 5)
            prose = {at: block for at, block in blocks.items() if isinstance(block, Paragraph)}
            for mark in (None, *UNPRINTED):
                own = {at: p for at, p in prose.items() if unprinted_mark(p.marks) == mark}
                chunks += self._prose_chunks(page, _labelled(opening, mark), own)
            for position, table in blocks.items():
                for mark, part in _parts(table) if isinstance(table, Table) else []:
                    texts = self._table_texts(_labelled(opening, mark), part)
                    chunks += (Chunk(part.page, text, (position,)) for text in texts)
        return [*chunks, *self._heading_chunks(source, unshown)]

    def _heading_chunks(self, source: str, headings: list[Heading]) -> Iterator[Chunk]:
        """Headings that open no chunk may be facts themselves: "Exit charge: none"."""
        opening = self._clip(source, self._window // 5)
        for page, run in groupby(headings, lambda heading: heading.page):
            lines = {at: Paragraph(page, heading.text) for at, heading in enumerate(run)}
            yield from (replace(c, covers=()) for c in self._prose_chunks(page, opening, lines))

    def _prose_chunks(
        self, page: int, opening: str, prose: dict[int, Paragraph]
    ) -> Iterator[Chunk]:
        room = self._window - self._count(opening)
        pieces = [(at, text) for at, p in prose.items() for text in self._split(p.text, room)]
        for group in self._pack([text for _, text in pieces], room):
            covers = tuple(dict.fromkeys(pieces[index][0] for index in group))
            texts = [opening, *(pieces[index][1] for index in group)]
            yield Chunk(page, "\n".join(filter(None, texts)), covers)

    def _table_texts(self, opening: str, table: Table) -> Iterator[str]:
        """Whole rows under their headers. Only a table too wide for that is cut between columns."""
        caption = self._clip(table.caption, self._window // 5, keep_end=True)
        top = "\n".join(filter(None, [opening, caption]))
        room = self._window - self._count(top)
        for columns in self._column_groups(table, table.columns, room):
            header = self._clip(table.render_header(columns), room * 3 // 4)
            left = room - self._count(header)
            lines = [line for row in table.rows for line in self._split(row.render(columns), left)]
            for group in self._pack(lines, left):
                yield "\n".join(filter(None, [top, header, *(lines[index] for index in group)]))

    def _column_groups(self, table: Table, columns: range, room: int) -> Iterator[range]:
        header = self._count(table.render_header(columns))
        widest = max(self._count(row.render(columns)) for row in table.rows)
        if len(columns) == 1 or (header + widest <= room and header <= room * 3 // 4):
            yield columns
        else:
            middle = len(columns) // 2
            yield from self._column_groups(table, columns[:middle], room)
            yield from self._column_groups(table, columns[middle:], room)

    def _pack(self, texts: Iterable[str], room: int) -> Iterator[list[int]]:
        """Runs of consecutive texts that fit. Word pieces never span a space, so counts add up."""
        group: list[int] = []
        used = 0
        for index, size in enumerate(map(self._count, texts)):
            if group and used + size > room:
                yield group
                group, used = [], 0
            group.append(index)
            used += size
        if group:
            yield group

    def _split(self, text: str, room: int) -> list[str]:
        """A text in pieces that fit: cut between sentences, else words, else characters."""
        if self._count(text) <= room:
            return [text]
        parts = sentences(text)
        parts = parts if len(parts) > 1 else text.split()
        if len(parts) == 1:
            middle = len(text) // 2
            return self._split(text[:middle], room) + self._split(text[middle:], room)
        parts = [piece for part in parts for piece in self._split(part, room)]
        return [" ".join(parts[index] for index in group) for group in self._pack(parts, room)]

    def _clip(self, text: str, room: int, *, keep_end: bool = False) -> str:
        """A caption keeps its end, where the scale is stated."""
        if not keep_end:
            return self._split(text, room)[0]
        backwards = self._split(" ".join(reversed(text.split())), room)[0]
        return " ".join(reversed(backwards.split()))


def _labelled(opening: str, mark: Mark | None) -> str:
    return f"{UNPRINTED[mark]} {opening}".strip() if mark else opening


def _parts(table: Table) -> Iterator[tuple[Mark | None, Table]]:
    """What is shown of a table, page by page, and then what is hidden."""

    def noted(cell: Cell) -> Cell:
        label = UNPRINTED["annotation"]
        return replace(cell, text=f"{cell.text} {label}") if "annotation" in cell.marks else cell

    shown = table.shown
    if rows := tuple(Row(row.label, tuple(map(noted, row.cells))) for row in shown.rows):
        yield from ((None, part) for part in _by_page(replace(shown, rows=rows)))
    hidden = tuple(
        Row(row.label, cells)
        for row in table.rows
        if (cells := tuple(cell for cell in row.cells if "hidden" in cell.marks))
    )
    if hidden:
        yield from (("hidden", part) for part in _by_page(replace(table, rows=hidden)))


def _by_page(table: Table) -> list[Table]:
    """A table's rows on each of its pages. A group's label goes with the rows below it."""
    pages: dict[int, list[Row]] = {}
    waiting: list[Row] = []
    for row in table.rows:
        waiting.append(row)
        if row.cells:
            pages.setdefault(row.cells[0].page, []).extend(waiting)
            waiting = []
    pages.setdefault(max(pages, default=table.page), []).extend(waiting)
    return [replace(table, page=page, rows=tuple(rows)) for page, rows in pages.items()]


def _source(document: Document) -> str:
    profile = document.profile
    if profile.type == "collection":
        return ""
    if profile.company and profile.period:
        return f"{profile.company} {profile.period.label.replace('FY', '')}"
    named = " ".join(filter(None, [profile.company, profile.title]))
    return named or PurePosixPath(document.name).stem
