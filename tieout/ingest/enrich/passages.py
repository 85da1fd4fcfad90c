"""Each chunk as the sentences and table rows that it holds, so that all of it can be quoted."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from tieout.domain.answer import Citation
from tieout.domain.content import Content, StoredChunk, StoredParagraph, StoredTable
from tieout.domain.document import PATH_SEPARATOR, UNPRINTED, VALUE_IN_DOUBT
from tieout.domain.knowledge import Place, Quote
from tieout.text.sentences import sentence_spans
from tieout.text.units import SCALE_NAMES

_CELLS_A_QUOTE = 3
_ENOUGH_TO_FIND = 40


@dataclass(frozen=True, slots=True)
class Sentence:
    paragraph: StoredParagraph
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Row:
    table: StoredTable
    cells: tuple[Citation, ...]

    @property
    def label(self) -> str:
        return "".join(self.cells[0].row_path[-1:])


@dataclass
class Passage:
    """`section` is the heading above it, which in a collection is the title of its record."""

    chunk: StoredChunk
    section: str = ""
    sentences: list[Sentence] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)

    @cached_property
    def quotes(self) -> list[Quote]:
        rows = (self.quote_cells(row.cells[:_CELLS_A_QUOTE]) for row in self.rows)
        return [*map(self.quote, self.sentences), *rows]

    def quote(self, first: Sentence, last: Sentence | None = None) -> Quote:
        """One sentence, or a run of them in one paragraph."""
        paragraph, start, end = first.paragraph, first.start, (last or first).end
        return Quote(paragraph.text[start:end], (Place(paragraph.id, start, end),), self.chunk.id)

    def quote_cells(self, cells: Sequence[Citation]) -> Quote:
        """Cells of one row, read out with their labels and scale."""
        text = ": ".join(filter(None, [cells[0].row_label, "; ".join(map(_read_out, cells))]))
        return Quote(text, tuple(Place(c.id, 0, len(c.text)) for c in cells), self.chunk.id)


def read_passages(content: Content) -> list[Passage]:
    """In reading order. A chunk of headings alone has nothing to quote, and is left out."""
    passages = [Passage(c) for c in content.chunks if not c.text.startswith(UNPRINTED["hidden"])]
    covering: dict[str, list[Passage]] = defaultdict(list)
    for passage in passages:
        for block in passage.chunk.covers:
            covering[block].append(passage)
    for paragraph in content.paragraphs:
        _place_sentences(paragraph, covering[paragraph.id])
    for table in content.tables:
        _place_rows(table, covering[table.id])
    return [passage for passage in passages if passage.sentences or passage.rows]


def _place_sentences(paragraph: StoredParagraph, passages: list[Passage]) -> None:
    for start, end in sentence_spans(paragraph.text) if passages else ():
        sentence = Sentence(paragraph, start, end, paragraph.text[start:end])
        if len(passages) > 1:
            passages = _from_first_holding(sentence.text[:_ENOUGH_TO_FIND], passages)
        passages[0].sentences.append(sentence)
        passages[0].section = paragraph.section


def _place_rows(table: StoredTable, passages: list[Passage]) -> None:
    for row in _rows(table) if passages else ():
        if len(passages) > 1:
            passages = _from_first_holding(_start_of_line(row, passages), passages)
        passages[0].rows.append(row)
        passages[0].section = table.section


def _rows(table: StoredTable) -> Iterator[Row]:
    """A cell whose text is known or feared to be misread is not quoted, nor is an annotation."""
    unsound = {*VALUE_IN_DOUBT, *UNPRINTED}
    sound = (
        cell
        for cell in table.cells
        if cell.text and not cell.correction and unsound.isdisjoint(cell.marks)
    )
    return (Row(table, tuple(cells)) for _, cells in groupby(sound, lambda cell: cell.row))


def _start_of_line(row: Row, passages: list[Passage]) -> str:
    figure = f"| {row.cells[0].text[:_ENOUGH_TO_FIND]}"
    whole = f"\n{row.label} {figure}"
    return whole if any(whole in passage.chunk.text for passage in passages) else figure


def _from_first_holding(text: str, passages: list[Passage]) -> list[Passage]:
    return passages[next((at for at, p in enumerate(passages) if text in p.chunk.text), 0) :]


def _read_out(cell: Citation) -> str:
    is_bare = cell.value is not None and not any(map(str.isalpha, cell.text))
    scale = SCALE_NAMES.get(cell.scale, "") if is_bare else ""
    return " ".join(
        filter(None, [cell.column_label.replace(PATH_SEPARATOR, " "), cell.text, scale])
    )
