"""Relations in a table's row. Figures by period are left to the metrics."""

from collections.abc import Iterator

from tieout.domain.answer import Citation
from tieout.domain.document import PATH_SEPARATOR
from tieout.domain.knowledge import VALUE
from tieout.ingest.enrich.entities.findings import Mention, Relation
from tieout.ingest.enrich.entities.lexicon import Lexicon, line_item
from tieout.ingest.enrich.entities.resolution import LINE_ITEM
from tieout.ingest.enrich.entities.spotting import Spotter
from tieout.ingest.enrich.entities.words import key_words, listed
from tieout.ingest.enrich.passages import Passage, Row
from tieout.text.numbers import is_placeholder

_LONGEST_VALUE = 80
_CELLS_A_ROW = 8
# A larger table of figures is data, where a smaller one lists a product's terms.
_MOST_CELLS_OF_TERMS = 200


def row_mention(row: Row, lexicon: Lexicon, spotter: Spotter) -> Mention | None:
    label = line_item(row.label)
    return _as_name(label, lexicon, spotter) or Mention(label, LINE_ITEM) if label else None


def row_relations(
    row: Row, subject: Mention | None, passage: Passage, lexicon: Lexicon, spotter: Spotter
) -> Iterator[Relation]:
    lists_terms = not lexicon.is_report and len(row.table.cells) <= _MOST_CELLS_OF_TERMS
    topic = lexicon.topic(passage)
    for cell in row.cells[:_CELLS_A_ROW]:
        is_lone = row.table.columns == 1 and cell.period is None
        is_figure = cell.value is not None
        if (is_placeholder(cell.text) and not cell.text.isalpha()) or len(
            cell.text
        ) > _LONGEST_VALUE:
            continue
        if is_figure and not (lists_terms or is_lone):
            continue
        stated, evidence = _stated(cell, lexicon, spotter), passage.quote_cells([cell])
        if is_lone and topic and row.label and (not subject or subject.type == LINE_ITEM):
            yield Relation(Mention(topic, "title"), row.label, stated, evidence)
        elif subject:
            yield Relation(subject, cell.column_label or "has", stated, evidence)
    heads = [*row.table.title.split(PATH_SEPARATOR)[-1:], *row.cells[0].row_path[:-1]]
    head = next(filter(None, map(line_item, reversed(heads))), None)
    if subject and head and any(cell.value is not None for cell in row.cells):
        evidence = passage.quotes[len(passage.sentences) + passage.rows.index(row)]
        yield Relation(subject, "is a line of", Mention(head, LINE_ITEM), evidence)


def _stated(cell: Citation, lexicon: Lexicon, spotter: Spotter) -> Mention:
    name = None if cell.value is not None else _as_name(cell.text, lexicon, spotter)
    return name or Mention(cell.text, VALUE)


def _as_name(text: str, lexicon: Lexicon, spotter: Spotter) -> Mention | None:
    """Any label opens with a capital, so a name needs a word that prose never has in lower case."""
    spots = spotter.spots(text)
    if len(spots) != 1 or spots[0].mention.text != text or spots[0].mention.type == LINE_ITEM:
        return None
    return (
        None if set(key_words(text)) <= lexicon.common_words | listed("vague") else spots[0].mention
    )
